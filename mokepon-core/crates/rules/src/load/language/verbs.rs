//! One step: `VERB … [on WHOM]`.

use std::ops::RangeInclusive;

use super::expression::FUNCTIONS;
use super::facts::NAMES;
use super::steps::{Draft, HIT};
use super::values::POWER;
use super::{Bounds, Cursor, Needs, Owner, Reader};
use crate::game::{Amount, AnyStat, Control, EffectId, Group, Id, Trigger, Verb, Who};
use crate::limits;
use crate::text::{UnknownName, fold};

#[derive(Clone, Copy)]
enum Word {
    Damage,
    Strike,
    OfAmount(fn(Amount) -> Verb),
    OfStat(fn(AnyStat, Amount) -> Verb),
    Apply,
    Reduce,
    Remove,
    Let,
    Say,
    Alone(Control),
}

const WORDS: &[(&str, Word)] = &[
    ("damage", Word::Damage),
    ("strike", Word::Strike),
    ("hurt", Word::OfAmount(Verb::Hurt)),
    ("heal", Word::OfAmount(|amount| Verb::Raise(AnyStat::HP, amount))),
    ("raise", Word::OfStat(Verb::Raise)),
    ("lower", Word::OfStat(Verb::Lower)),
    ("set", Word::OfStat(Verb::Set)),
    ("block", Word::OfAmount(Verb::Block)),
    ("apply", Word::Apply),
    ("reduce", Word::Reduce),
    ("remove", Word::Remove),
    ("let", Word::Let),
    ("say", Word::Say),
    ("stop", Word::Alone(Control::Stop)),
    ("cancel", Word::Alone(Control::Cancel)),
    ("draw", Word::Alone(Control::Draw)),
];
const OPENINGS: [&str; 6] = ["if", "unless", "chance", "always", "repeat", "do"];
const TARGETS: &[(&str, Who)] = &[("self", Who::Own), ("foe", Who::Foe), ("applier", Who::Applier)];
/// What can follow all that a verb takes.
const AFTER_VERB: &[&str] = &["", "|", ",", ")", "on", "else"];
const AMOUNTS: RangeInclusive<i32> = 0..=limits::AMOUNT as i32;

impl<'t> Reader<'_, 't> {
    pub(super) fn verb(&mut self, draft: &mut Draft) -> Option<()> {
        let first = self.text.peek();
        let Some(word) = self.text.eat_one_of(WORDS) else { return self.unknown_verb() };
        if !matches!(word, Word::Alone(_)) && self.text.is_at(&["", "|", ",", ")"]) {
            let help = "say how much or what, as in `damage 50%` or `heal 20`";
            return first.fail("is not a whole step", help);
        }
        self.stat = Some(AnyStat::HP);
        let verbs = match word {
            Word::Damage => vec![self.damage()?],
            Word::Strike => {
                let verb =
                    if self.text.eat("exactly") { Verb::StrikeExactly } else { Verb::Strike };
                vec![verb(self.amount(AMOUNTS)?.0)]
            }
            Word::OfAmount(verb) => vec![verb(self.amount(AMOUNTS)?.0)],
            Word::OfStat(verb) => vec![self.of_stat(verb, first.is("set"))?],
            Word::Apply => {
                let (effect, amount) = self.effect_and_amount()?;
                let usual = Amount::Fixed(self.words.effects.amounts[effect.index()]);
                vec![Verb::Apply(effect, amount.unwrap_or(usual))]
            }
            Word::Reduce => {
                let (effect, amount) = self.effect_and_amount()?;
                vec![Verb::Reduce(effect, amount.unwrap_or(Amount::Fixed(1)))]
            }
            Word::Remove => self.effects_to_remove()?.into_iter().map(Verb::Remove).collect(),
            Word::Let => return self.keep(draft),
            Word::Say => return self.say(draft),
            Word::Alone(control) => {
                let can_cancel = matches!(
                    self.owner,
                    Owner::Trigger(Trigger::BeforeAction | Trigger::BeforeHit)
                );
                if control == Control::Cancel && !can_cancel {
                    let help =
                        "only `beforeAction` and `beforeHit` can cancel; `stop` ends any steps";
                    return first.fail("has nothing to cancel", help);
                }
                if control == Control::Draw && self.owner == Owner::Trigger(Trigger::Faint) {
                    return first
                        .fail("cannot undo a faint", "`hurt max on foe` takes the foe along");
                }
                draft.push_control(control);
                return Some(());
            }
        };
        let on = if self.text.eat("on") { Some(self.target()?) } else { None };
        self.work += verbs.len() as u32 - 1;
        for verb in verbs {
            let usual = match self.owner {
                Owner::Trigger(trigger) if !trigger.is_of_attack() => Who::Own,
                _ => verb.usual_target(|effect| self.words.effects.kinds[effect.index()]),
            };
            draft.push(verb, on.unwrap_or(usual));
        }
        Some(())
    }

    fn unknown_verb(&mut self) -> Option<()> {
        if !self.text.rest.starts_with(super::cursor::is_in_word) {
            return self.text.unexpected("a step", "write one such as `damage 50%` or `heal 20`");
        }
        let word = self.text.take();
        let mut rest = self.text;
        rest.skip_step();
        if rest.since(self.text.rest).around("then").is_some() {
            return word.fail("does not start a condition", "write `if` or `unless`");
        }
        if self.words.stat(word.text).is_some() {
            return word.fail(
                "is a stat, and no step",
                format!("write `raise {0} 3`, `lower {0} 3` or `set {0} 3`", word.text),
            );
        }
        if word.is("else") {
            let help = "it follows its step with no `|` in between, as in `if foe is ICE then heal 5 else heal 1`";
            return word.fail("starts no step", help);
        }
        if self.words.table.value(&format!("steps.{}", fold(word.text))).is_some() {
            return word.fail("is a list of steps", format!("write `do {}`", word.text));
        }
        word.unknown(|| {
            UnknownName::new("step", word.text, WORDS.iter().map(|it| it.0).chain(OPENINGS))
        })
    }

    fn target(&mut self) -> Option<Who> {
        let is_of_effect = matches!(self.owner, Owner::Trigger(_));
        let targets = &TARGETS[..if is_of_effect { 3 } else { 2 }];
        if self.text.is_at(&["", "|", ",", ")"]) {
            return self.text.unexpected("`self` or `foe`", "say whom the step is done to");
        }
        let word = self.text.take();
        if word.is("ally") {
            let help = "one fighter of a side fights at a time, so write `on self`; an effect with \
                        `of = side` passes to each member that comes in";
            return word.fail("is no target", help);
        }
        word.keyword("target", targets)
    }

    fn damage(&mut self) -> Option<Verb> {
        let start = self.text.rest;
        let power = self.share(POWER, limits::POWER)?;
        let text = self.text.since(start);
        if text.around("of").is_some() {
            return text
                .fail("is not a power", "for a share of a number, write `hurt` or `strike`");
        }
        Some(Verb::Damage(power))
    }

    fn of_stat(&mut self, verb: fn(AnyStat, Amount) -> Verb, is_set: bool) -> Option<Verb> {
        let (words, before) = (self.words, self.text);
        let Ok(stat) = self.text.key(|name| words.stat(name)) else {
            self.text = before;
            if self.text.is_at(&["self", "foe"]) {
                let help =
                    "name the stat alone, and say whose at the end, as in `lower defence 5 on foe`";
                return before.peek().fail("cannot stand here", help);
            }
            return self.unknown_stat();
        };
        if stat == AnyStat::Uses && !self.owner.offers().contains(Needs::SKILL) {
            return before.peek().fail("needs a skill", "no skill is at hand at this moment");
        }
        self.stat = Some(stat);
        let range = match stat {
            AnyStat::Own(_) if is_set => -limits::OWN_STAT..=limits::OWN_STAT,
            AnyStat::Own(_) => 0..=limits::OWN_STAT,
            AnyStat::Classic(_) | AnyStat::Uses => AMOUNTS,
        };
        Some(verb(stat, self.amount(range)?.0))
    }

    /// Takes the name of an effect, which may end in `on` itself.
    fn object<T>(&mut self, find: impl Fn(&str) -> Option<T>) -> Option<T> {
        let has_target = |mut after: Cursor| {
            after.eat("on") && after.eat_one_of(TARGETS).is_some() && after.is_at(AFTER_VERB)
        };
        self.text.name(find, has_target).or_else(|| {
            let name =
                self.text.unknown_name(&["on", "else", "max", "dealt", "amount", "self", "foe"]);
            name.unknown(|| self.words.effects.names.unknown(name.text))
        })
    }

    fn effect_and_amount(&mut self) -> Option<(EffectId, Option<Amount>)> {
        let effects = &self.words.effects.names;
        let effect = self.object(|name| effects.get(name))?;
        let has_amount = !self.text.is_at(AFTER_VERB) && !self.text.is_at(&["if", "unless", ";"]);
        Some((effect, if has_amount { Some(self.amount(AMOUNTS)?.0) } else { None }))
    }

    /// One effect, or all of a group.
    fn effects_to_remove(&mut self) -> Option<Vec<EffectId>> {
        let index = &self.words.effects;
        self.object(|name| {
            index.names.get(name).map(|effect| vec![effect]).or_else(|| {
                let group = Some(Group(index.group_names.get(name)? as u16));
                let members = (0..index.groups.len()).filter(|&it| index.groups[it] == group);
                Some(members.map(EffectId::at).collect())
            })
        })
    }

    fn keep(&mut self, draft: &mut Draft) -> Option<()> {
        const GRAMMAR: [&str; 9] =
            ["if", "then", "else", "and", "or", "not", "of", "on", "exactly"];
        let word = self.text.take();
        let mut taken =
            NAMES.iter().map(|it| it.0).chain(FUNCTIONS.iter().map(|it| it.0)).chain(GRAMMAR);
        if !word.text.starts_with(char::is_alphabetic) || taken.any(|it| word.is(it)) {
            return word.fail(
                "cannot be a name here",
                "write one word that expressions do not use already",
            );
        }
        self.text.expect("=", "write it as in `let roll = 1..6`")?;
        self.stat = None;
        let (name, start) = (fold(word.text), self.text.rest);
        let read = self.amount(-limits::KEPT_NUMBER..=limits::KEPT_NUMBER);
        // Even after an error it has its place, so that its uses bring no more errors.
        let place = self.kept.iter().position(|(it, _)| *it == name).unwrap_or_else(|| {
            self.kept.push((name.clone(), Bounds::whole(0, 0)));
            self.kept.len() - 1
        });
        let (amount, bounds) = read?;
        if !bounds.is_whole() {
            let help =
                "`let` keeps a whole number; round it with `floor( )`, `ceil( )` or `round( )`";
            return self.text.since(start).fail("could be a fraction", help);
        }
        if place >= limits::KEPT {
            let help = format!("a skill, item or trigger keeps at most {} numbers", limits::KEPT);
            return word.fail("is one name too many", help);
        }
        let (any, known) = (Self::any_kept(), self.kept[place].1.or(bounds));
        let held = Bounds::whole(known.low.max(any.low), known.high.min(any.high));
        self.kept[place].1 = if draft.is_repeated { any } else { held };
        if (name.as_str(), self.owner) != (HIT, Owner::Trigger(Trigger::BeforeHit)) {
            self.words.seen.kept.borrow_mut().entry(name).or_insert(Some(word));
        }
        draft.push_control(Control::Let(place as u8, amount));
        Some(())
    }

    fn say(&mut self, draft: &mut Draft) -> Option<()> {
        let (key, text) = self.defined_under("line")?;
        self.stat = None;
        let amount = if self.text.is_at(AFTER_VERB) { None } else { Some(self.amount(AMOUNTS)?.0) };
        draft.push_control(Control::Say(amount));
        draft.add_line(key, text, self.owner)
    }
}
