//! Reads lists of steps: `[chance P] VERB … [on WHOM]`.

use super::field::Field;
use crate::game::placeholders::{OF_EFFECT, OF_ITEM, OF_SKILL, OF_STEPS};
use crate::game::{
    Amount, Deed, EffectId, EffectKind, Fraction, Names, Stat, Step, Trigger, Verb, Who,
};
use crate::limits;
use crate::text::fold;

/// The most that a power can be: 10000%.
const POWER: u32 = 100;

/// What steps need to know of effects, which may refer to one another in any order.
pub(super) struct EffectIndex {
    pub names: Names<EffectId>,
    pub kinds: Vec<EffectKind>,
    pub amounts: Vec<u16>,
}

/// Whose steps these are.
#[derive(Clone, Copy)]
pub(super) enum Owner {
    Skill,
    Item,
    Effect(Trigger),
}

#[derive(Clone, Copy)]
enum Word {
    Damage,
    Hurt,
    Heal,
    Stat(fn(Stat, Amount) -> Verb),
    Block,
    Apply,
    Reduce,
    Remove,
}

const WORDS: &[(&str, Word)] = &[
    ("damage", Word::Damage),
    ("hurt", Word::Hurt),
    ("heal", Word::Heal),
    ("raise", Word::Stat(Verb::Raise)),
    ("lower", Word::Stat(Verb::Lower)),
    ("set", Word::Stat(Verb::Set)),
    ("block", Word::Block),
    ("apply", Word::Apply),
    ("reduce", Word::Reduce),
    ("remove", Word::Remove),
];

/// Reads the steps and wordings of one owner.
pub(super) struct StepReader<'e> {
    pub effects: &'e EffectIndex,
    pub owner: Owner,
}

impl StepReader<'_> {
    pub fn deed(&self, does: Option<Field>, says: Option<Field>) -> Deed {
        let subjects = match self.owner {
            Owner::Skill => OF_SKILL,
            Owner::Item => OF_ITEM,
            Owner::Effect(_) => OF_EFFECT,
        };
        let placeholders = format!("{subjects} {OF_STEPS}");
        let steps = does.map_or_else(Vec::new, |list| list.list(limits::LIST));
        Deed {
            steps: steps.into_iter().filter_map(|step| self.step(step)).collect(),
            says: says.map_or_else(Vec::new, |says| says.templates(&placeholders)),
        }
    }

    fn step(&self, mut text: Field) -> Option<Step> {
        if text.text.contains(';') {
            return text.fail("is not one step", "put `|` between steps");
        }
        let mut chance = None;
        let (word, rest) = text.first_word();
        if fold(word.text) == "chance" {
            let (odds, rest) = rest.first_word();
            chance = Some(odds.fraction(1)?).filter(|&chance| chance != Fraction::ONE);
            text = rest;
        }
        let mut on = None;
        let (rest, whom) = text.last_word();
        let (rest, word) = rest.last_word();
        if fold(word.text) == "on" {
            on = Some(self.whom(whom)?);
            text = rest;
        }
        let verb = self.verb(text)?;
        let usual = match self.owner {
            Owner::Effect(trigger) if !trigger.is_of_attack() => Who::Own,
            Owner::Effect(_) | Owner::Skill | Owner::Item => {
                verb.usual_target(|effect| self.effects.kinds[effect.index()])
            }
        };
        Some(Step { verb, on: on.unwrap_or(usual), chance })
    }

    fn whom(&self, word: Field) -> Option<Who> {
        let all = [("self", Who::Own), ("foe", Who::Foe), ("applier", Who::Applier)];
        let possible = if matches!(self.owner, Owner::Effect(_)) { &all[..] } else { &all[..2] };
        word.keyword("target", possible)
    }

    fn verb(&self, text: Field) -> Option<Verb> {
        let (word, rest) = text.first_word();
        let word = word.keyword("step", WORDS)?;
        if rest.text.is_empty() {
            return text.fail(
                "is not a whole step",
                "say how much or what, as in `damage 50%` or `heal 20`",
            );
        }
        let names = &self.effects.names;
        Some(match word {
            Word::Damage => Verb::Damage(rest.fraction(POWER)?),
            Word::Hurt => Verb::Hurt(self.amount(rest)?),
            Word::Heal => Verb::Raise(Stat::Hp, self.amount(rest)?),
            Word::Block => Verb::Block(self.amount(rest)?),
            Word::Stat(verb) => {
                let (stat, amount) = rest.first_word();
                verb(
                    stat.keyword("stat", &Stat::ALL.map(|stat| (stat.name(), stat)))?,
                    self.amount(amount)?,
                )
            }
            Word::Apply => {
                let (effect, amount) = rest.id_and_rest(names)?;
                Verb::Apply(effect, self.amount_or(amount, self.effects.amounts[effect.index()])?)
            }
            Word::Reduce => {
                let (effect, amount) = rest.id_and_rest(names)?;
                Verb::Reduce(effect, self.amount_or(amount, 1)?)
            }
            Word::Remove => Verb::Remove(rest.id(names)?),
        })
    }

    fn amount_or(&self, text: Option<Field>, default: u16) -> Option<Amount> {
        text.map_or(Some(Amount::Fixed(default)), |text| self.amount(text))
    }

    fn amount(&self, text: Field) -> Option<Amount> {
        if text.text.starts_with(char::is_alphabetic) {
            let all =
                [("max", Amount::Max), ("dealt", Amount::Dealt), ("amount", Amount::OfEffect)];
            let possible =
                if matches!(self.owner, Owner::Effect(_)) { &all[..] } else { &all[..2] };
            return text.keyword("word for a number here", possible);
        }
        let Some((low, high)) = text.text.split_once("..") else {
            return text.number(0..=limits::AMOUNT).map(Amount::Fixed);
        };
        let low = text.piece(low).number(0..=limits::AMOUNT)?;
        match text.piece(high).number(0..=limits::AMOUNT)? {
            high if high < low => text.fail("runs backwards", "put the lower number first"),
            high if high == low => Some(Amount::Fixed(low)),
            high => Some(Amount::Between(low, high)),
        }
    }
}
