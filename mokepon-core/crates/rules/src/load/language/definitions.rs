//! What expressions refer to by name: formulas, tables and skills' numbers. Each is read when it is
//! first named, so one that nothing uses is left to be reported.

use std::sync::Arc;

use super::{Bounds, Needs, Owner, Proof, Reader, Term, Vocabulary};
use crate::game::{Expr, Fact, Formula, FormulaId, Formulas, Lookup, Ratio, SkillFact};
use crate::limits;
use crate::load::diagnostic::{Diagnostic, Severity};
use crate::load::field::Field;
use crate::load::keys::normalise;
use crate::load::section::Section;
use crate::text::{UnknownName, is_blank, nearest, quote};

/// The engine has these two compiled in.
const CLASSIC_DAMAGE: &str = "power*self.strength*damageScale/foe.defence";
const CLASSIC_HIT: &str = "self.accuracy^2/(self.accuracy^2+foe.dodge^2)";

#[derive(Clone)]
pub(super) enum Defined {
    BeingRead,
    /// Its error has been reported.
    Faulty,
    Fact(Fact, Proof),
    Table(Arc<Lookup>, Bounds),
}

impl<'t> Reader<'_, 't> {
    pub(super) fn named_formula(&mut self, start: &'t str) -> Option<Term> {
        let (words, (key, field)) = (self.words, self.definition("formula")?);
        let read = || {
            let (id, proof) = words.formula(field, Owner::Shared)?;
            Some(Defined::Fact(Fact::Formula(id), proof))
        };
        let Defined::Fact(fact, proof) = words.define(&key, self.text.since(start), read)? else {
            return None;
        };
        self.proved(fact, Proof { work: proof.work + 1, is_short: false, ..proof }, start)
    }

    pub(super) fn table_entry(&mut self, start: &'t str) -> Option<Term> {
        let (words, (key, field)) = (self.words, self.definition("table")?);
        let name = self.text.since(start);
        let Defined::Table(table, bounds) =
            words.define(&key, name, || words.lookup(&key, field))?
        else {
            return None;
        };
        self.text.expect("(", &format!("say which entry, as in `{key}(self.level)`"))?;
        let Term { expr, proof } = self.expression()?;
        self.close()?;
        let proof = Proof { bounds, work: proof.work + 1, ..proof };
        self.sized(Term { expr: Expr::Lookup(table, Box::new(expr)), proof }, name)
    }

    /// Reads `.NAME`, and gives the key of that kind and its value.
    fn definition(&mut self, kind: &'static str) -> Option<(String, Field<'t>)> {
        self.text.expect(".", &format!("write `{kind}.NAME`"))?;
        self.defined_under(kind)
    }

    pub(super) fn defined_under(&mut self, kind: &'static str) -> Option<(String, Field<'t>)> {
        if !self.text.rest.starts_with(super::cursor::is_in_word) {
            return self.text.unexpected("a name", &format!("a key `{kind}.NAME` defines one"));
        }
        let table = self.words.table;
        let found = self.text.key(|name| {
            let key = format!("{kind}.{}", normalise(name));
            table.get(&key).map(|field| (key, field))
        });
        let what = if kind == "steps" { "list of steps" } else { kind };
        found
            .map_or_else(|it| it.unknown(|| UnknownName::new(what, it.text, table.ids(kind))), Some)
    }

    /// What follows `skill.`.
    pub(super) fn skill_number(&mut self, start: &'t str) -> Option<Term> {
        let words = self.words;
        let has = |skill: usize, name: &str| {
            words.table.value(&format!("{}.{name}", words.skills[skill].section.prefix)).is_some()
        };
        let name = self.text.key(|name| {
            let name = normalise(name);
            let is_known = words.seen.defined.borrow().contains_key(&format!("skill.{name}"));
            let is_number = !crate::load::keys::is_skill_word(&name);
            (is_known || is_number && (0..words.skills.len()).any(|it| has(it, &name)))
                .then_some(name)
        });
        let name = name.map_or_else(|word| words.unknown_number(word), Some)?;
        let place = self.text.since(start);
        let key = format!("skill.{name}");
        let Defined::Fact(fact, proof) =
            words.define(&key, place, || words.column(&name, place))?
        else {
            return None;
        };
        if let Some(skill) = self.skill.filter(|skill| !has(skill.index(), &name)) {
            let key = format!("{}.{name} = …", words.skills[skill.index()].section.prefix);
            let help = format!("add a line {}", quote(&key));
            return place.fail("is not a number of this skill", help);
        }
        self.proved(fact, proof, start)
    }
}

impl<'t> Vocabulary<'t> {
    /// What a key stands for, which `read` finds the first time. `name` is where it is named now.
    fn define(
        &self,
        key: &str,
        name: Field,
        read: impl FnOnce() -> Option<Defined>,
    ) -> Option<Defined> {
        let known = self.seen.defined.borrow().get(key).cloned();
        match known {
            Some(Defined::BeingRead) => name.fail(
                "is defined by itself",
                "a formula cannot use itself, not even through another",
            ),
            Some(defined) => Some(defined),
            None => {
                self.seen.defined.borrow_mut().insert(key.to_owned(), Defined::BeingRead);
                let defined = self.nested(name, read).unwrap_or(Defined::Faulty);
                self.seen.defined.borrow_mut().insert(key.to_owned(), defined.clone());
                Some(defined)
            }
        }
    }

    /// A value that is one expression.
    pub(super) fn formula(&self, field: Field<'t>, owner: Owner) -> Option<(FormulaId, Proof)> {
        let mut reader = self.reader(field, owner);
        let (term, text) = reader.formula(Reader::expression)?;
        reader.finish()?;
        match owner {
            Owner::HitFormula => super::values::check_is_share(&term, text)?,
            Owner::DamageFormula if !term.proof.needs.intersects(Needs::POWER | Needs::SKILL) => {
                let message = "with no `power`, `damage 200%` deals as much as `damage 100%`";
                let help = "use it, as in `max(1, power * self.strength - foe.defence)`";
                text.warn(message.to_owned(), help);
            }
            _ => {}
        }
        if term.constant().is_some() {
            text.note_named_number();
        }
        let proof = term.proof;
        Some((self.store(term, text), proof))
    }

    pub(super) fn store(&self, Term { expr, proof }: Term, text: Field) -> FormulaId {
        let all = &mut self.seen.formulas.borrow_mut().all;
        let (key, text) = (text.own_key(), text.text.to_owned());
        let Proof { work, is_short, .. } = proof;
        all.push(Formula { key, text, expr, work, is_short, compiled: Default::default() });
        FormulaId(all.len() as u32 - 1)
    }

    pub fn formulas_so_far(&self) -> std::cell::Ref<'_, Formulas> {
        self.seen.formulas.borrow()
    }

    fn lookup(&self, key: &str, field: Field<'t>) -> Option<Defined> {
        let entry = |entry: Field<'t>| {
            let mut reader = self.reader(entry, Owner::Shared);
            let number = reader.expression()?.constant();
            if !reader.text.rest.is_empty() {
                return reader.text.unexpected("`|`", "a table has bars between its entries");
            }
            number.or_else(|| entry.fail("is not a plain number", "a table's entries never change"))
        };
        let entries: Vec<_> =
            field.between_bars(limits::DEFINITIONS).into_iter().map(entry).collect();
        let entries: Vec<Ratio> = entries.into_iter().collect::<Option<_>>()?;
        let bounds = entries.iter().copied().map(Bounds::of).reduce(Bounds::or);
        let bounds = bounds.or_else(|| field.fail("is an empty table", "give it a number"))?;
        if !bounds.fits() {
            return field.fail("has entries too large and too fine to keep exact", "round some");
        }
        let from = Section::new(self.table, key).get("from");
        let from =
            from.map_or(Some(0), |from| from.plain_number(-limits::OWN_STAT..=limits::OWN_STAT))?;
        Some(Defined::Table(Arc::new(Lookup { from, entries, range: bounds.range() }), bounds))
    }

    /// What every skill has under one name. One that has nothing has 0, or for its accuracy 100%.
    fn column(&self, name: &str, place: Field) -> Option<Defined> {
        // With no skill at hand it is 0.
        let bounds = Bounds::whole(0, u8::from(name == "accuracy"));
        let mut proof = Proof { needs: Needs::SKILL, is_short: false, bounds, work: 1 };
        let (mut column, mut is_sound) = (Vec::new(), true);
        for skill in self.skills {
            let field = skill
                .section
                .get(name)
                .map(|it| if name == "cost" { self.split_cost(it).0 } else { it });
            let read = field.map(|field| self.formula(field, Owner::Skill));
            is_sound &= !matches!(read, Some(None));
            if let Some((_, its)) = read.flatten() {
                let work = proof.work.max(its.work + 1);
                proof = Proof { work, ..proof.and(its, proof.bounds.or(its.bounds)) };
            }
            column.push(read.flatten().map(|(id, _)| id));
        }
        let numbers = &mut self.seen.formulas.borrow_mut().skill_numbers;
        numbers.push((name.to_owned(), column));
        if numbers.len() > limits::DEFINITIONS {
            let help =
                format!("skills have at most {} names for their numbers", limits::DEFINITIONS);
            return place.fail("is one name too many", help);
        }
        if !proof.bounds.fits() {
            return place.fail("has values too large and too fine to keep exact", "round some");
        }
        is_sound.then_some(Defined::Fact(
            Fact::Skill(SkillFact::Number(numbers.len() as u16 - 1)),
            proof,
        ))
    }

    fn unknown_number<T>(&self, word: Field) -> Option<T> {
        word.flag_as(Severity::Error, || {
            let fields = self.skills.iter().flat_map(|skill| self.table.ids(&skill.section.prefix));
            let numbers = fields.filter(|field| !crate::load::keys::is_skill_word(field));
            let help = match nearest(word.text, numbers.chain(["chart", "sameType"])) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("give one a line such as `skill.ID.{} = 40`", word.text),
            };
            (format!("no skill has a number {}", quote(word.text)), help)
        });
        None
    }

    /// Reads the damage and hit formulas, unless they are the classic ones.
    pub fn read_battle_formulas(&self) {
        let is_multiplied = self
            .effects
            .multiplied
            .iter()
            .any(|stat| matches!(stat, crate::game::AnyStat::Classic(_)));
        let read = |key, classic: &str, owner| {
            let Some(field) = self.table.get(key) else {
                if is_multiplied {
                    let message =
                        format!("an effect changes a stat, so {} must be given", quote(key));
                    self.table.report.error(|| {
                        Diagnostic::new(message).help(format!("the classic one is `{classic}`"))
                    });
                }
                return None;
            };
            let is_classic = field.text.chars().filter(|&c| !is_blank(c)).eq(classic.chars());
            let is_compiled_in = is_classic && !is_multiplied;
            Some(if is_compiled_in {
                return None;
            } else {
                self.formula(field, owner)?.0
            })
        };
        let damage = read("formula.damage", CLASSIC_DAMAGE, Owner::DamageFormula);
        let hit = read("formula.hit", CLASSIC_HIT, Owner::HitFormula);
        let formulas = &mut *self.seen.formulas.borrow_mut();
        (formulas.damage, formulas.hit) = (damage, hit);
    }

    /// Warns of what nothing has read, since that is how a typo shows.
    pub fn into_formulas(self) -> Formulas {
        if self.table.report.has_errors() {
            return self.seen.formulas.take();
        }
        let (stats, tags) = (self.seen.stats.take(), self.seen.tags.take());
        for (_, stat) in
            self.stats.all.iter().enumerate().skip(1).filter(|it| !stats.contains(&it.0))
        {
            let Some(slot) = self.table.slot(&format!("stat.{}.default", stat.name)) else {
                continue;
            };
            let others = crate::game::Stat::ALL.map(|it| it.name()).into_iter().chain(["speed"]);
            let help = match nearest(&stat.name, others) {
                Some(near) => format!("did you mean `{near}`?"),
                None => {
                    format!("use `self.{}` in a formula or a step, or pay a cost in it", stat.name)
                }
            };
            let message = format!("nothing reads the stat {}", quote(&stat.name));
            self.table.report.warn(|| Diagnostic::new(message).at(slot.key_place()).help(help));
        }
        let listed = self.skills.iter().filter_map(|skill| skill.section.get("tags"));
        for tag in listed.flat_map(|list| list.list(limits::LIST)) {
            if self.tags.get(tag.text).is_some_and(|place| !tags.contains(&place)) {
                let help = format!("ask for it, as in `if skill has {} then …`", tag.text);
                tag.warn(format!("nothing reads the tag {}", quote(tag.text)), &help);
            }
        }
        for name in self.seen.kept.take().into_values().flatten() {
            let help = "use it in a later step, or check its spelling";
            name.warn(format!("nothing reads {}", quote(name.text)), help);
        }
        self.seen.formulas.take()
    }
}
