//! Rules in a few words, for lists and menus.

use super::{
    Adjustment, Amount, AnyStat, Condition, Countdown, Deed, EffectId, EffectKind, Expr, Fact,
    FighterFact, FormulaId, Game, Holder, ItemId, ItemKind, Modifier, Prevented, Price, Reaction,
    Share, SkillId, Stacking, Step, Verb, Who,
};
use crate::limits;
use crate::prose::counted;

impl Game {
    /// What a skill does, such as `damage 50%, Bleeding (2 turns)`.
    pub fn describe_skill(&self, id: SkillId) -> String {
        let skill = &self[id];
        let regain = (skill.cost < 0).then(|| format!("regain {} energy", -skill.cost));
        let gain =
            || Some(format!("gain {}", self.describe_price(skill.price?).strip_prefix('-')?));
        let regain = regain.or_else(gain);
        let steps = join(regain.into_iter().chain(self.describe_steps(&skill.deed, false)), ", ");
        let numbers = self
            .numbers_of(id)
            .filter(|(name, _)| !["cost", "accuracy", "priority"].contains(name));
        let terms = [
            skill.uses.map(|uses| counted(uses.into(), "use")),
            (skill.cooldown > 0).then(|| format!("cooldown {}", skill.cooldown)),
            skill.requires.map(|it| format!("requires {}", self[it.test].text)),
            skill
                .accuracy
                .fixed()
                .is_none()
                .then(|| format!("accuracy {}", self.percent(skill.accuracy))),
            skill
                .on_miss
                .as_ref()
                .map(|it| format!("on a miss: {}", join(self.describe_steps(it, false), ", "))),
        ];
        let numbers = numbers.map(|(name, formula)| format!("{name} {}", formula.text));
        join([steps].into_iter().chain(numbers).chain(terms.into_iter().flatten()), "; ")
    }

    /// A cost, such as `6 mana`.
    pub fn describe_price(&self, Price { stat, amount }: Price) -> String {
        format!("{} {}", self.number(amount), stat.name(self))
    }

    /// What an item does.
    pub fn describe_item(&self, item: ItemId) -> String {
        match &self[item].kind {
            ItemKind::Consumable { deed, needs_appetite } => {
                let appetite = needs_appetite.then(|| "not at full hp".to_owned());
                join(self.describe_steps(deed, false).chain(appetite), ", ")
            }
            ItemKind::Tool(tool) => {
                let types: Vec<&str> =
                    tool.suits.iter().map(|&id| self[id].name.as_str()).collect();
                let suited = if types.is_empty() {
                    String::new()
                } else {
                    let bonus = tool.bonus_against_any(&tool.suits);
                    format!(" (+{bonus} against {})", types.join(", "))
                };
                format!(
                    "attacks +{}{suited}, {} uses, level {}",
                    tool.damage, tool.uses, tool.level
                )
            }
        }
    }

    /// What an effect does while it lasts.
    pub fn describe_effect(&self, effect: EffectId) -> String {
        let effect = &self[effect];
        let modifiers = effect
            .modifiers
            .iter()
            .map(|&modifier| self.describe_modifier(modifier, effect.compounds));
        join(
            modifiers.chain(effect.reactions.iter().filter_map(|r| self.describe_reaction(r))),
            "; ",
        )
    }

    /// How long an effect lasts and how it stacks, such as `2 turns, separate`.
    pub fn describe_duration(&self, effect: EffectId) -> String {
        let length = match self[effect].countdown {
            Countdown::Never => "permanent".to_owned(),
            Countdown::TurnEnd | Countdown::AfterActing | Countdown::Time => {
                self.describe_amount(effect, self[effect].amount)
            }
        };
        let stacking = match self[effect].stacking {
            Stacking::Add => "adds up",
            Stacking::Separate => "separate",
            Stacking::Refresh => "refreshes",
        };
        let bench = match self[effect].holder {
            Holder::Fighter if self[effect].stays_on_bench => ", stays on the bench",
            Holder::Fighter => "",
            Holder::Side => ", on its side",
            Holder::Field => ", on the field",
        };
        format!("{length}, {stacking}{bench}")
    }

    /// An effect's amount in its own unit: `2 turns`, `1 action`, `3 s`, or a bare number.
    pub fn describe_amount(&self, effect: EffectId, amount: u16) -> String {
        let plural = if amount == 1 { "" } else { "s" };
        match self[effect].countdown {
            Countdown::TurnEnd => format!("{amount} turn{plural}"),
            Countdown::AfterActing => format!("{amount} action{plural}"),
            Countdown::Time => format!("{} s", f64::from(amount) / 1000.0),
            Countdown::Never => amount.to_string(),
        }
    }

    fn describe_reaction(&self, reaction: &Reaction) -> Option<String> {
        let when = reaction.trigger.when();
        let chance = reaction.chance.map(|c| format!(", {}", self.percent(c))).unwrap_or_default();
        let scale = reaction.damage.map(|factor| format!("damage × {}", self.factor(factor)));
        let on_owner = !reaction.trigger.is_of_attack();
        let parts: Vec<_> =
            scale.into_iter().chain(self.describe_steps(&reaction.deed, on_owner)).collect();
        (!parts.is_empty()).then(|| format!("{when}{chance}: {}", parts.join(", ")))
    }

    fn describe_steps(&self, deed: &Deed, on_owner: bool) -> impl Iterator<Item = String> {
        let steps = deed.steps.iter().filter(|_| deed.script.is_none());
        steps.map(move |step| self.describe_step(step, on_owner)).chain(deed.script.clone())
    }

    fn describe_step(&self, step: &Step, on_owner: bool) -> String {
        let number = |amount| self.number(amount);
        let what = match step.verb {
            Verb::Damage(power) => format!("damage {}", self.percent(power)),
            Verb::Strike(amount) => format!("strike {}", number(amount)),
            Verb::StrikeExactly(amount) => format!("strike exactly {}", number(amount)),
            Verb::Hurt(amount) => format!("hurt by {}", number(amount)),
            Verb::Raise(AnyStat::HP, amount) => format!("heal {}", number(amount)),
            Verb::Raise(stat, amount) => format!("{} +{}", stat.name(self), number(amount)),
            Verb::Lower(stat, amount) => format!("{} -{}", stat.name(self), number(amount)),
            Verb::Set(stat, amount) => format!("{} to {}", stat.name(self), number(amount)),
            Verb::Block(amount) => format!("block {}", number(amount)),
            Verb::Apply(effect, Amount::Fixed(amount)) => {
                format!("{} ({})", self[effect].name, self.describe_amount(effect, amount))
            }
            Verb::Apply(effect, amount) => format!("{} ({})", self[effect].name, number(amount)),
            Verb::Reduce(effect, amount) => format!("{} -{}", self[effect].name, number(amount)),
            Verb::Remove(effect) => format!("remove {}", self[effect].name),
            // Only a script has one.
            Verb::Control(_) => String::new(),
        };
        let usual = if on_owner { Who::Own } else { step.verb.usual_target(|id| self[id].kind) };
        let whom = match step.on {
            on if on == usual => "",
            Who::Own => " on self",
            Who::Foe => " on foe",
            Who::Applier => " on applier",
        };
        let chance = step.chance.map(|c| format!("{} chance of ", self.percent(c)));
        let condition = step.condition.map(|it| self.describe_condition(it)).unwrap_or_default();
        format!("{}{what}{whom}{condition}", chance.unwrap_or_default())
    }

    fn describe_condition(&self, Condition { test, wanted }: Condition) -> String {
        let text = &self[test].text;
        let whose = || text.split_whitespace().next().unwrap_or_default().to_lowercase();
        let test = match self[test].expr {
            Expr::Fact(Fact::Fighter(_, FighterFact::Has(effect)), _) => {
                format!("{} has {}", whose(), self[effect].name)
            }
            Expr::Fact(Fact::Fighter(_, FighterFact::Is(creature_type)), _) => {
                format!("{} is {}", whose(), self[creature_type].name)
            }
            Expr::Number(_)
            | Expr::Fact(..)
            | Expr::Lookup(..)
            | Expr::Unary(..)
            | Expr::Binary(..)
            | Expr::Choice(_) => text.clone(),
        };
        format!(" {} {test}", if wanted { "if" } else { "unless" })
    }

    fn number(&self, amount: Amount) -> String {
        match amount {
            Amount::Fixed(limits::AMOUNT) => "max".to_owned(),
            Amount::Fixed(number) => number.to_string(),
            Amount::Between(low, high) => format!("{low}..{high}"),
            Amount::Worked(id) => self.in_words(id),
            Amount::WorkedBetween(low, high) => format!("{}..{}", self[low].text, self[high].text),
        }
    }

    fn in_words(&self, id: FormulaId) -> String {
        match &self[id] {
            short if short.is_short => {
                let text = short.text.to_lowercase();
                text.replace("amount", "its amount").replace("dealt", "the damage dealt")
            }
            formula => formula.text.clone(),
        }
    }

    fn percent(&self, share: Share) -> String {
        match share {
            Share::Fixed(share) => share.percent(),
            Share::Worked(id) => format!("({})", self[id].text),
        }
    }

    fn factor(&self, share: Share) -> String {
        share.fixed().map_or_else(|| self.percent(share), |factor| factor.to_string())
    }

    fn describe_modifier(&self, modifier: Modifier, compounds: bool) -> String {
        let each = if compounds { " (compounds)" } else { "" };
        let change = |adjustment| match adjustment {
            Adjustment::Plus(by) => format!("+ {}", self.number(by)),
            Adjustment::Minus(by) => format!("- {}", self.number(by)),
            Adjustment::Times(by) => format!("× {}", self.factor(by)),
        };
        let adjusted = |kind, how: &str, adjustment| {
            let effects = match kind {
                EffectKind::Buff => "buffs",
                EffectKind::Debuff => "debuffs",
            };
            format!("{effects} {how} {}", change(adjustment))
        };
        match modifier {
            Modifier::DamageDealt(by) => format!("damage dealt × {}{each}", self.factor(by)),
            Modifier::DamageTaken(by) => format!("damage taken × {}{each}", self.factor(by)),
            Modifier::MissChance(chance) => format!("miss chance {}{each}", self.percent(chance)),
            Modifier::AttackBonus(by) => format!("attacks + {}", self.number(by)),
            Modifier::BlockBonus(by) => format!("block + {}", self.number(by)),
            Modifier::Gives(kind, adjustment) => adjusted(kind, "given", adjustment),
            Modifier::Receives(kind, adjustment) => adjusted(kind, "received", adjustment),
            Modifier::Prevents(Prevented::Acting) => "cannot act".to_owned(),
            Modifier::Prevents(Prevented::Defending) => "defending triggers do not fire".to_owned(),
            Modifier::Prevents(Prevented::Effects) => "takes no effects".to_owned(),
            Modifier::Prevents(Prevented::Switching) => "cannot switch".to_owned(),
            Modifier::Stat(stat, by) => format!("{} {}{each}", stat.name(self), change(by)),
            Modifier::Forces(Some(skill)) => format!("must use {}", self[skill].name),
            Modifier::Forces(None) => "must use its last skill again".to_owned(),
        }
    }
}

fn join(parts: impl Iterator<Item = String>, separator: &str) -> String {
    let text = parts.collect::<Vec<_>>().join(separator);
    if text.is_empty() { "nothing".to_owned() } else { text }
}
