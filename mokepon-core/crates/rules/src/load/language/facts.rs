//! The names in an expression.

use super::cursor::Cursor;
use super::expression::FUNCTIONS;
use super::{Bounds, Needs, Owner, Proof, Reader, Term};
use crate::game::{
    AnyStat, Binary, Expr, Fact, FighterFact, Fraction, Group, Mention, Ratio, SkillFact,
    SkillKind, Whose,
};
use crate::limits;
use crate::load::guesses;
use crate::text::{UnknownName, fold, nearest, quote};

#[derive(Clone, Copy)]
pub(super) enum Name {
    Fighter(Whose),
    Skill,
    Terrain,
    Formula,
    Table,
    Power,
    DamageScale,
    Dealt,
    Amount,
    OfStep(fn(AnyStat) -> FighterFact),
}

pub(super) const NAMES: &[(&str, Name)] = &[
    ("self", Name::Fighter(Whose::Own)),
    ("foe", Name::Fighter(Whose::Foe)),
    ("applier", Name::Fighter(Whose::Applier)),
    ("skill", Name::Skill),
    ("terrain", Name::Terrain),
    ("formula", Name::Formula),
    ("table", Name::Table),
    ("power", Name::Power),
    ("damageScale", Name::DamageScale),
    ("dealt", Name::Dealt),
    ("amount", Name::Amount),
    ("max", Name::OfStep(FighterFact::Max)),
    ("current", Name::OfStep(FighterFact::Current)),
];

/// What can follow a name at the end of a condition.
const AFTER_CONDITION: &[&str] = &["", "|", ",", ")", "then", "else", "and", "or"];

impl<'t> Reader<'_, 't> {
    pub(super) fn name(&mut self) -> Option<Term> {
        let start = self.text.rest;
        let Some(name) = self.text.eat_one_of(NAMES) else { return self.kept_name() };
        let short = |term: Term| Term { proof: Proof { is_short: true, ..term.proof }, ..term };
        match name {
            Name::Fighter(whose) => self.of_fighter(whose, start),
            Name::Skill => self.of_skill(start),
            Name::Terrain => {
                self.text.expect("is", "write `terrain is NAME`")?;
                let terrains = self.words.terrains;
                let terrain = self.last_name(|it| terrains.get(it), |it| terrains.unknown(it))?;
                self.fact(Fact::Terrain(terrain), Bounds::TRUTH, Needs::BATTLE, start)
            }
            Name::Formula => self.named_formula(start),
            Name::Table => self.table_entry(start),
            Name::Power => {
                let below = Self::finest(limits::POWER);
                let bounds = Bounds { low: 0.0, high: limits::POWER.into(), below };
                self.fact(Fact::Power, bounds, Needs::POWER, start)
            }
            Name::DamageScale => {
                Some(Term::number(Ratio::whole(self.words.settings.damage_scale.into())))
            }
            Name::Dealt => {
                self.fact(Fact::Dealt, Bounds::whole(0, u32::MAX), Needs::BATTLE, start).map(short)
            }
            Name::Amount => {
                let bounds = Bounds::whole(0, limits::AMOUNT);
                self.fact(Fact::Amount, bounds, Needs::EFFECT, start).map(short)
            }
            Name::OfStep(fact) => {
                let Some(stat) = self.stat else {
                    let help = "say whose and of what, as in `self.hp` or `self.hp.max`";
                    return self.text.since(start).fail("is of the stat that a step changes", help);
                };
                self.fighter_fact(Whose::Target, fact(stat), start).map(short)
            }
        }
    }

    fn fact(&self, fact: Fact, bounds: Bounds, needs: Needs, start: &'t str) -> Option<Term> {
        self.proved(fact, Proof { bounds, work: 1, needs, is_short: false }, start)
    }

    /// The fact whose name has been read since `start`.
    pub(super) fn proved(&self, fact: Fact, proof: Proof, start: &'t str) -> Option<Term> {
        let name = self.text.since(start);
        let lacking = proof.needs.difference(self.owner.offers());
        if !lacking.is_empty() {
            let (what, help) = if self.owner == Owner::Creature {
                (
                    "a battle",
                    "a creature's stat is worked out from its other stats, as in `5 * self.level`",
                )
            } else if lacking.contains(Needs::POWER) {
                (
                    "the power of a `damage` step",
                    "only `formula.damage` has that; a skill's own number is `skill.power`",
                )
            } else if lacking.contains(Needs::EFFECT) {
                (
                    "an effect",
                    "only an effect's own keys have `amount` and `applier`; `self.effect.ID` is the amount of any",
                )
            } else {
                ("a skill", "no skill is at hand at this moment")
            };
            return name.fail(&format!("needs {what}"), help);
        }
        let from = (self.origin.len() - start.len()) as u32;
        let span = [from, from + name.text.len() as u32];
        let expr = Expr::Fact(fact, Mention { span, range: proof.bounds.range() });
        self.sized(Term { expr, proof }, name)
    }

    fn kept_name(&mut self) -> Option<Term> {
        let (start, word) = (self.text.rest, self.text.take());
        let name = fold(word.text);
        if let Some(place) = self.kept.iter().position(|(it, _)| *it == name) {
            self.words.seen.kept.borrow_mut().insert(name, None);
            return self.fact(Fact::Kept(place as u8), self.kept[place].1, Needs::BATTLE, start);
        }
        let has_it = |skill: &crate::load::section::Named| {
            self.words.table.value(&format!("{}.{name}", skill.section.prefix)).is_some()
        };
        let stats = self.words.stat_names();
        let known = NAMES.iter().map(|it| it.0).chain(FUNCTIONS.iter().map(|it| it.0));
        let help = if self.words.stat(&name).is_some() {
            format!("say whose, as in `self.{name}` or `foe.{name}`")
        } else if self.words.table.value(&format!("formula.{name}")).is_some() {
            format!("did you mean `formula.{name}`?")
        } else if self.words.skills.iter().any(has_it) {
            format!("did you mean `skill.{name}`?")
        } else if self.words.table.value(&format!("table.{name}")).is_some() {
            format!("did you mean `table.{name}`?")
        } else if let Some(help) = guesses::of_name(&name) {
            help.to_owned()
        } else if FUNCTIONS.iter().any(|it| word.is(it.0)) {
            format!("write `{name}( )` around what it is of")
        } else if let Some(near) = nearest(&name, known.chain(self.kept.iter().map(|it| &*it.0))) {
            format!("did you mean `{near}`?")
        } else if let Some(near) =
            nearest(&name, stats).or((name == "attack").then_some("strength"))
        {
            format!("did you mean `self.{near}` or `foe.{near}`?")
        } else {
            "write a number such as `20`, `1..10` or `50% of max`, a stat such as `self.strength`, \
             or a name that an earlier `let` gave"
                .to_owned()
        };
        word.fail("is not a number or a known name", help)
    }

    fn of_fighter(&mut self, whose: Whose, start: &'t str) -> Option<Term> {
        let words = self.words;
        let fact = if self.text.eat(".") {
            self.member()?
        } else if self.text.eat("has") {
            let (effects, groups) = (&words.effects.names, &words.effects.group_names);
            let group = |name: &str| Some(FighterFact::HasOneOf(Group(groups.get(name)? as u16)));
            let find = |name: &str| effects.get(name).map(FighterFact::Has).or_else(|| group(name));
            self.last_name(find, |name| effects.unknown(name))?
        } else if self.text.eat("is") {
            let types = &words.types.names;
            FighterFact::Is(self.last_name(|name| types.get(name), |name| types.unknown(name))?)
        } else {
            return self.below(whose, start);
        };
        self.fighter_fact(whose, fact, start)
    }

    /// What follows `self.`.
    fn member(&mut self) -> Option<FighterFact> {
        const OTHERS: &[(&str, FighterFact)] = &[
            ("block", FighterFact::Block),
            ("reserves", FighterFact::Reserves),
            ("allUses", FighterFact::AllUses),
        ];
        let (words, before) = (self.words, self.text);
        if self.text.eat("effect") && self.text.eat(".") {
            let effects = &words.effects.names;
            let effect = self.text.key(|name| effects.get(name));
            let effect = effect.map_or_else(|it| it.unknown(|| effects.unknown(it.text)), Some);
            return effect.map(FighterFact::AmountOf);
        }
        self.text = before;
        let Ok(stat) = self.text.key(|name| words.stat(name)) else {
            self.text = before;
            return self.text.eat_one_of(OTHERS).or_else(|| self.unknown_stat());
        };
        if !self.text.eat(".") {
            return Some(FighterFact::Stat(stat));
        }
        let aspects = [("max", FighterFact::Max(stat)), ("first", FighterFact::First(stat))];
        let help = "a stat has a `max`, and a `first` value";
        self.text.eat_one_of(&aspects).or_else(|| self.text.unexpected("`max` or `first`", help))
    }

    pub(super) fn unknown_stat<T>(&mut self) -> Option<T> {
        if !self.text.rest.starts_with(super::cursor::is_in_word) {
            return self.text.unexpected("a stat", "name one, such as `strength`");
        }
        let word = self.text.take();
        let unknown = UnknownName::new("stat", word.text, self.words.stat_names());
        word.flag_as(crate::load::Severity::Error, || {
            let making = quote(&format!("stat.{}.default = 0", word.text));
            let name = fold(word.text);
            let help = match name.strip_prefix("max").and_then(|it| self.words.stat(it).map(|_| it))
            {
                Some(stat) => format!("did you mean `{}.max`?", stat.trim_start_matches('-')),
                None => format!("{}; {making} would make it", unknown.help()),
            };
            (format!("there is no stat {}", quote(word.text)), help)
        });
        None
    }

    /// `STAT below P`, which is short for `.STAT < P * self.STAT.max`.
    fn below(&mut self, whose: Whose, start: &'t str) -> Option<Term> {
        let (words, who, before) = (self.words, self.text.since(start), self.text);
        let Ok(stat) = self.text.key(|name| words.stat(name)) else {
            self.text = before;
            let known = words.stat_names().chain(["has", "is"]);
            let near =
                nearest(before.peek().text, known).map(|it| format!("did you mean `{it}`? "));
            let help = format!(
                "{0}write `{1} has EFFECT`, `{1} is TYPE`, `{1} STAT below P` or `{1}.STAT`",
                near.unwrap_or_default(),
                who.text
            );
            return self.text.unexpected("`has`, `is` or a stat", &help);
        };
        let (name, place) = (self.text.since(before.rest).text, self.text.peek());
        let now = self.fighter_fact(whose, FighterFact::Current(stat), start)?;
        let max = self.fighter_fact(whose, FighterFact::Max(stat), start)?;
        let help = format!(
            "write `{0} {name} below 50%`, or compare `{0}.{name}` with a number",
            who.text
        );
        self.text.expect("below", &help)?;
        let from = self.text.rest;
        let share = self.within(Self::sum)?;
        if share.constant().is_some() {
            self.text.since(from).fraction(1)?;
        }
        let part = self.binary(Binary::Times, [share, max], place)?;
        self.binary(Binary::Less, [now, part], place)
    }

    fn fighter_fact(&self, whose: Whose, fact: FighterFact, start: &'t str) -> Option<Term> {
        let up_to = |most: usize| Bounds::whole(0, most as u32);
        let amount = usize::from(limits::AMOUNT);
        let (bounds, stat) = match fact {
            FighterFact::Stat(stat) => (self.words.multiplied_bounds(stat), Some(stat)),
            FighterFact::Current(stat) | FighterFact::Max(stat) | FighterFact::First(stat) => {
                (self.words.bounds(stat), Some(stat))
            }
            FighterFact::Has(_) | FighterFact::HasOneOf(_) | FighterFact::Is(_) => {
                (Bounds::TRUTH, None)
            }
            FighterFact::AmountOf(_) => (up_to(amount * limits::INSTANCES), None),
            FighterFact::Block => (up_to(amount), None),
            FighterFact::Reserves => (up_to(limits::TEAM), None),
            FighterFact::AllUses => (up_to(amount * limits::LIST), None),
        };
        stat.inspect(|&stat| self.words.note_reading(stat));
        let mut needs = Needs::empty();
        needs.set(Needs::BATTLE, whose != Whose::Own || !matches!(fact, FighterFact::Stat(_)));
        needs.set(Needs::EFFECT, whose == Whose::Applier);
        needs.set(Needs::SKILL, stat == Some(AnyStat::Uses));
        self.fact(Fact::Fighter(whose, fact), bounds, needs, start)
    }

    fn of_skill(&mut self, start: &'t str) -> Option<Term> {
        let (words, mut bounds) = (self.words, Bounds::TRUTH);
        let fact = if self.text.eat("is") {
            let of_type = |name: &str| words.types.names.get(name).map(SkillKind::OfType);
            let find = |name: &str| {
                of_type(name).or_else(|| words.skill_names.get(name).map(SkillKind::Just))
            };
            SkillFact::Is(self.last_name(find, |name| {
                let types = words.types.all.iter().map(|it| &*it.name);
                UnknownName::new(
                    "type or skill",
                    name,
                    types.chain(words.skills.iter().map(|it| &*it.name)),
                )
            })?)
        } else if self.text.eat("has") {
            let tag =
                self.last_name(|name| words.tags.get(name), |name| words.tags.unknown(name))?;
            words.seen.tags.borrow_mut().insert(tag);
            SkillFact::Is(SkillKind::Tagged(tag as u16))
        } else {
            self.text.expect(".", "write `skill.NUMBER`, `skill is TYPE` or `skill has TAG`")?;
            if self.text.eat("sameType") {
                SkillFact::SameType
            } else if self.text.eat("chart") {
                let place = if self.text.rest.starts_with('.') && self.text.eat(".") {
                    Some(self.text.take().plain_number(1..=limits::LIST as u8)? - 1)
                } else {
                    None
                };
                bounds = words.chart_bounds(place.is_some());
                SkillFact::Chart(place)
            } else {
                return self.skill_number(start);
            }
        };
        self.fact(Fact::Skill(fact), bounds, Needs::SKILL, start)
    }

    /// The name that ends a condition such as `foe has Pocket Sand`.
    fn last_name<T>(
        &mut self,
        find: impl Fn(&str) -> Option<T>,
        unknown: impl FnOnce(&str) -> UnknownName,
    ) -> Option<T> {
        let ends_well = |after: Cursor| after.is_at(AFTER_CONDITION);
        if let Some(found) = self.text.name(find, ends_well) {
            return Some(found);
        }
        if ends_well(self.text) {
            return self.text.unexpected("a name", "write it as in `foe has bleeding`");
        }
        if self.text.is_at(&["not", "no"]) {
            let help = "put `not` before the whole condition, as in `not foe is FIRE`";
            return self.text.peek().fail("cannot stand here", help);
        }
        let name = self.text.unknown_name(AFTER_CONDITION);
        name.unknown(|| unknown(name.text))
    }

    /// The largest denominator with which a [`Fraction`] holds any share up to `most`.
    pub(super) fn finest(most: u32) -> f64 {
        (u32::MAX / most).min(Fraction::FINEST_PRODUCT).into()
    }
}
