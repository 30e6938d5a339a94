//! Rules in a few words, for lists and menus.

use super::{
    Adjustment, Amount, Bonus, Condition, Countdown, Deed, EffectId, EffectKind, Game, ItemId,
    ItemKind, Modifier, Prevented, Reaction, SkillId, Stacking, Stat, Step, Test, Trigger, Verb,
    Who, Whole,
};

impl Game {
    /// What a skill does, such as `damage 50%, Bleeding (2 turns)`.
    pub fn describe_skill(&self, skill: SkillId) -> String {
        let skill = &self[skill];
        let regain = (skill.cost < 0).then(|| format!("regain {} energy", -skill.cost));
        join(regain.into_iter().chain(self.describe_steps(&skill.deed, false)), ", ")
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
                let suited = match tool.suits.first() {
                    Some(&id) => {
                        format!(" (+{} against {})", tool.bonus_against(id), types.join(", "))
                    }
                    None => String::new(),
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
        let modifiers =
            effect.modifiers.iter().map(|&modifier| describe_modifier(modifier, effect.compounds));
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
        let bench = if self[effect].stays_on_bench { ", stays on the bench" } else { "" };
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
        let when = match reaction.trigger {
            Trigger::Attack => "when attacking",
            Trigger::Attacked => "when attacked",
            Trigger::TurnEnd => "each turn's end",
            Trigger::Apply => "when applied",
            Trigger::Modify => "when that counts",
            Trigger::Remove => "when removed",
        };
        let chance = reaction.chance.map(|c| format!(", {}", c.percent())).unwrap_or_default();
        let scale = reaction.damage.map(|factor| format!("damage × {factor}"));
        let on_owner = !reaction.trigger.is_of_attack();
        let parts: Vec<_> =
            scale.into_iter().chain(self.describe_steps(&reaction.deed, on_owner)).collect();
        (!parts.is_empty()).then(|| format!("{when}{chance}: {}", parts.join(", ")))
    }

    fn describe_steps(&self, deed: &Deed, on_owner: bool) -> impl Iterator<Item = String> {
        deed.steps.iter().map(move |step| self.describe_step(step, on_owner))
    }

    fn describe_step(&self, step: &Step, on_owner: bool) -> String {
        let what = match step.verb {
            Verb::Damage(power) => format!("damage {}", power.percent()),
            Verb::Hurt(amount) => format!("hurt by {}", number(amount)),
            Verb::Raise(Stat::Hp, amount) => format!("heal {}", number(amount)),
            Verb::Raise(stat, amount) => format!("{stat} +{}", number(amount)),
            Verb::Lower(stat, amount) => format!("{stat} -{}", number(amount)),
            Verb::Set(stat, amount) => format!("{stat} to {}", number(amount)),
            Verb::Block(amount) => format!("block {}", number(amount)),
            Verb::Apply(effect, Amount::Fixed(amount)) => {
                format!("{} ({})", self[effect].name, self.describe_amount(effect, amount))
            }
            Verb::Apply(effect, amount) => format!("{} ({})", self[effect].name, number(amount)),
            Verb::Reduce(effect, amount) => format!("{} -{}", self[effect].name, number(amount)),
            Verb::Remove(effect) => format!("remove {}", self[effect].name),
        };
        let usual = if on_owner { Who::Own } else { step.verb.usual_target(|id| self[id].kind) };
        let whom =
            if step.on == usual { String::new() } else { format!(" on {}", fighter(step.on)) };
        let chance = step.chance.map(|c| format!("{} chance of ", c.percent())).unwrap_or_default();
        let condition = step.condition.map(|it| self.describe_condition(it)).unwrap_or_default();
        format!("{chance}{what}{whom}{condition}")
    }

    fn describe_condition(&self, Condition { of, test, wanted }: Condition) -> String {
        let test = match test {
            Test::Has(effect) => format!("has {}", self[effect].name),
            Test::Is(creature_type) => format!("is {}", self[creature_type].name),
            Test::Below(stat, share) => format!("{stat} below {}", share.percent()),
        };
        format!(" {} {} {test}", if wanted { "if" } else { "unless" }, fighter(of))
    }
}

fn join(parts: impl Iterator<Item = String>, separator: &str) -> String {
    let text = parts.collect::<Vec<_>>().join(separator);
    if text.is_empty() { "nothing".to_owned() } else { text }
}

fn number(amount: Amount) -> String {
    match amount {
        Amount::Fixed(number) => number.to_string(),
        Amount::Between(low, high) => format!("{low}..{high}"),
        Amount::OfEffect => "its amount".to_owned(),
        Amount::Dealt => "the damage dealt".to_owned(),
        Amount::Max => "max".to_owned(),
        Amount::Share(share, whole) => {
            let whole = match whole {
                Whole::Max | Whole::Current => whole.name().to_owned(),
                Whole::Dealt => number(Amount::Dealt),
                Whole::OfEffect => number(Amount::OfEffect),
            };
            format!("{} of {whole}", share.percent())
        }
    }
}

fn fighter(who: Who) -> &'static str {
    match who {
        Who::Own => "self",
        Who::Foe => "foe",
        Who::Applier => "applier",
    }
}

fn describe_modifier(modifier: Modifier, compounds: bool) -> String {
    let each = if compounds { " (compounds)" } else { "" };
    let bonus = |bonus| match bonus {
        Bonus::Fixed(fixed) => number(Amount::Fixed(fixed)),
        Bonus::OfEffect => number(Amount::OfEffect),
    };
    let adjusted = |kind, how: &str, adjustment| {
        let effects = match kind {
            EffectKind::Buff => "buffs",
            EffectKind::Debuff => "debuffs",
        };
        match adjustment {
            Adjustment::Plus(by) => format!("{effects} {how} + {}", bonus(by)),
            Adjustment::Minus(by) => format!("{effects} {how} - {}", bonus(by)),
            Adjustment::Times(factor) => format!("{effects} {how} × {factor}"),
        }
    };
    match modifier {
        Modifier::DamageDealt(factor) => format!("damage dealt × {factor}{each}"),
        Modifier::DamageTaken(factor) => format!("damage taken × {factor}{each}"),
        Modifier::MissChance(chance) => format!("miss chance {}{each}", chance.percent()),
        Modifier::AttackBonus(by) => format!("attacks + {}", bonus(by)),
        Modifier::BlockBonus(by) => format!("block + {}", bonus(by)),
        Modifier::Gives(kind, adjustment) => adjusted(kind, "given", adjustment),
        Modifier::Receives(kind, adjustment) => adjusted(kind, "received", adjustment),
        Modifier::Prevents(Prevented::Acting) => "cannot act".to_owned(),
        Modifier::Prevents(Prevented::Defending) => "defending triggers do not fire".to_owned(),
        Modifier::Prevents(Prevented::Effects) => "takes no effects".to_owned(),
        Modifier::Prevents(Prevented::Switching) => "cannot switch".to_owned(),
        Modifier::Speed(factor) => format!("speed × {factor}{each}"),
    }
}
