//! Reads lists of steps: `[if CONDITION then] [chance P] VERB … [on WHOM]`.

use super::field::Field;
use super::section::Section;
use crate::game::placeholders::{OF_EFFECT, OF_ITEM, OF_SKILL, OF_STEPS};
use crate::game::{
    Amount, Deed, EffectId, EffectKind, Fraction, Names, Stat, Step, Trigger, TypeId, Verb, Who,
};
use crate::limits;

/// The most that a power can be: 10000%.
pub(super) const POWER: u32 = 100;

/// What steps need to know of types, and of effects, which may refer to one another in any order.
pub(super) struct StepIndex {
    pub types: Names<TypeId>,
    pub effects: Names<EffectId>,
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

const TARGETS: &[(&str, Who)] = &[("self", Who::Own), ("foe", Who::Foe), ("applier", Who::Applier)];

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

pub(super) fn starts_a_step(text: Field) -> bool {
    let word = text.first_word().0;
    word.is("chance") || WORDS.iter().any(|&(verb, _)| word.is(verb))
}

/// Reads the steps and wordings of one owner.
pub(super) struct StepReader<'e> {
    pub index: &'e StepIndex,
    pub owner: Owner,
}

impl StepReader<'_> {
    /// `section` has the keys of its wordings.
    pub fn deed(&self, does: Option<Field>, section: &Section) -> Deed {
        let placeholders = self.placeholders();
        let steps = does.map_or_else(Vec::new, |list| list.list(limits::LIST));
        let line = |number: &str| {
            let step = number.parse::<u8>().ok()?.checked_sub(1)?;
            steps.get(usize::from(step))?;
            Some((step, section.get(&format!("says.{number}"))?.template(&placeholders)?))
        };
        let numbers = section.table.ids(&format!("{}.says", section.prefix));
        Deed {
            lines: numbers.into_iter().filter_map(line).collect(),
            steps: steps.into_iter().filter_map(|step| self.step(step)).collect(),
            says: section.get("says").map_or_else(Vec::new, |says| says.templates(&placeholders)),
        }
    }

    pub fn placeholders(&self) -> String {
        let subjects = match self.owner {
            Owner::Skill => OF_SKILL,
            Owner::Item => OF_ITEM,
            Owner::Effect(_) => OF_EFFECT,
        };
        format!("{subjects} {OF_STEPS}")
    }

    /// As many of `words` as this owner may use. The last is only for an effect.
    pub fn allowed<'w, T>(&self, words: &'w [T]) -> &'w [T] {
        match self.owner {
            Owner::Effect(_) => words,
            Owner::Skill | Owner::Item => &words[..words.len() - 1],
        }
    }

    fn step(&self, mut text: Field) -> Option<Step> {
        if text.text.contains(';') {
            return text.fail("is not one step", "put `|` between steps");
        }
        let (mut chance, mut condition) = (None, None);
        loop {
            let (word, rest) = text.first_word();
            let opens_condition = word.is("if") || word.is("unless");
            if word.is("chance") && chance.is_none() {
                let (odds, rest) = rest.first_word();
                (chance, text) = (Some(odds.fraction(1)?), rest);
            } else if opens_condition && condition.is_none() {
                let (read, rest) = self.condition(text)?;
                (condition, text) = (Some(read), rest);
            } else if opens_condition {
                return text.fail("is a second condition", "a step has at most one");
            } else {
                break;
            }
        }
        let late = ["if", "unless", "else"].into_iter().find(|word| text.around(word).is_some());
        // An effect's name may have such a word in it.
        if let Some(word) = late.filter(|word| !self.is_in_a_name(word)) {
            let help = "a step has one condition, at its start, as in `if foe has bleeding then heal 5`; \
                        for the other case add a step with `unless`";
            return text.fail(&format!("has `{word}` after its verb"), help);
        }
        let mut on = None;
        let (rest, whom) = text.last_word();
        let (rest, word) = rest.last_word();
        if word.is("on") && !self.has_on_in_its_effect(text) {
            (on, text) = (Some(self.whom(whom)?), rest);
        }
        let verb = self.verb(text)?;
        let usual = match self.owner {
            Owner::Effect(trigger) if !trigger.is_of_attack() => Who::Own,
            Owner::Effect(_) | Owner::Skill | Owner::Item => {
                verb.usual_target(|effect| self.index.kinds[effect.index()])
            }
        };
        let chance = chance.filter(|&chance| chance != Fraction::ONE);
        Some(Step { verb, on: on.unwrap_or(usual), chance, condition })
    }

    /// Whether a step ends as `apply Hold On 3` does, and cannot be read with a target.
    fn has_on_in_its_effect(&self, step: Field) -> bool {
        let is_effect = |name: Field| self.index.effects.get(name.text).is_some();
        let object = step.first_word().1;
        let (up_to_on, whom) = object.last_word();
        let has_target =
            is_effect(up_to_on.last_word().0) && TARGETS.iter().any(|&(word, _)| whom.is(word));
        !has_target && (is_effect(object) || is_effect(up_to_on))
    }

    fn is_in_a_name(&self, word: &str) -> bool {
        self.index.effects.spellings().any(|name| name.split('-').any(|part| part == word))
    }

    fn whom(&self, word: Field) -> Option<Who> {
        word.keyword("target", self.allowed(TARGETS))
    }

    fn verb(&self, text: Field) -> Option<Verb> {
        let (word, rest) = text.first_word();
        if text.around("then").is_some() && !starts_a_step(text) {
            return word.fail("does not start a condition", "write `if` or `unless`");
        }
        let word = word.keyword("step", WORDS)?;
        if rest.text.is_empty() {
            return text.fail(
                "is not a whole step",
                "say how much or what, as in `damage 50%` or `heal 20`",
            );
        }
        Some(match word {
            Word::Damage if rest.around("of").is_some() => {
                return rest.fail("is not a power", "for a share of a number, write `hurt`");
            }
            Word::Damage => Verb::Damage(rest.fraction(POWER)?),
            Word::Hurt => Verb::Hurt(self.amount(rest)?),
            Word::Heal => Verb::Raise(Stat::Hp, self.amount(rest)?),
            Word::Block => Verb::Block(self.amount(rest)?),
            Word::Stat(verb) => {
                let (stat, amount) = rest.first_word();
                verb(stat.stat()?, self.amount(amount)?)
            }
            Word::Apply => {
                let (effect, amount) = self.effect_and_amount(rest)?;
                let usual = Amount::Fixed(self.index.amounts[effect.index()]);
                Verb::Apply(effect, amount.unwrap_or(usual))
            }
            Word::Reduce => {
                let (effect, amount) = self.effect_and_amount(rest)?;
                Verb::Reduce(effect, amount.unwrap_or(Amount::Fixed(1)))
            }
            Word::Remove => Verb::Remove(rest.id(&self.index.effects)?),
        })
    }
}
