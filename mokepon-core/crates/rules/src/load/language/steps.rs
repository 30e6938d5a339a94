//! Lists of steps, with their blocks: `[always] [if C then] [chance P] STEP [else STEP]`.

use super::{Bounds, Cursor, Owner, Reader, Vocabulary};
use crate::game::{Control, Deed, Fraction, Share, Step, StepLine, Trigger, Verb, Who};
use crate::limits;
use crate::load::field::Field;
use crate::load::section::Section;

/// The name under which a `beforeHit` trigger finds the damage, in the first place of what is kept.
pub(super) const HIT: &str = "hit";

/// A deed as far as it has been read.
#[derive(Default)]
pub(super) struct Draft {
    pub deed: Deed,
    /// Whether these steps are within an `always`.
    pub always: bool,
    pub is_repeated: bool,
    /// The keys of the named steps that are being read.
    within: Vec<String>,
    /// Past a limit, nothing more is read.
    is_too_long: bool,
}

impl Draft {
    pub fn push(&mut self, verb: Verb, on: Who) {
        self.deed.steps.push(Step { always: self.always, ..Step::new(verb, on) });
    }

    pub fn push_control(&mut self, control: Control) {
        self.push(Verb::Control(control), Who::Own);
    }

    /// Gives the latest step a line.
    pub fn add_line(&mut self, key: String, text: Field, owner: Owner) -> Option<()> {
        // A named line may be said by skills and by effects.
        let either = if key.starts_with("line.") { " user target owner foe" } else { "" };
        let template = text.template(&(owner.placeholders() + either))?;
        self.deed.lines.push(StepLine { step: self.deed.steps.len() as u16 - 1, key, template });
        Some(())
    }

    /// Puts a step before those from `start` on, which are its block.
    fn enclose(&mut self, start: usize, step: Step) {
        let always = step.always || self.deed.steps[start..].iter().any(|inner| inner.always);
        self.deed.steps.insert(start, Step { always, ..step });
        let later = self.deed.lines.iter_mut().filter(|line| usize::from(line.step) >= start);
        later.for_each(|line| line.step += 1);
    }

    /// Whether the steps from `start` on are one that can take a condition and a chance itself.
    fn is_bare(&self, start: usize) -> bool {
        matches!(&self.deed.steps[start..], [only] if only.condition.is_none() && only.chance.is_none())
    }

    fn count_from(&self, start: usize) -> u16 {
        (self.deed.steps.len() - start) as u16
    }
}

impl<'t> Vocabulary<'t> {
    /// `section` has the keys of its wordings. `first` are steps that no list names.
    pub fn deed(
        &self,
        does: Option<Field<'t>>,
        section: &Section<'t>,
        owner: Owner,
        first: Option<Step>,
    ) -> Deed {
        let mut draft = Draft::default();
        draft.deed.steps.extend(first);
        if let Some(does) = does {
            let mut reader = self.reader(does, owner);
            if owner == Owner::Trigger(Trigger::BeforeHit) {
                reader.kept.push((HIT.to_owned(), Reader::any_kept()));
            }
            reader.whole_list(&mut draft, Some(section));
            let is_script =
                draft.deed.steps.iter().any(|it| it.always || it.verb.control().is_some());
            draft.deed.script =
                is_script.then(|| does.text.split_whitespace().collect::<Vec<_>>().join(" "));
        }
        let says = section.get("says").map(|says| says.templates(&owner.placeholders()));
        Deed { says: says.unwrap_or_default(), ..draft.deed }
    }
}

impl<'t> Reader<'_, 't> {
    pub(super) fn any_kept() -> Bounds {
        Bounds::whole(-limits::KEPT_NUMBER, limits::KEPT_NUMBER)
    }

    fn whole_list(&mut self, draft: &mut Draft, lines: Option<&Section<'t>>) {
        self.list(draft, lines);
        if self.text.is_at(&[")"]) {
            self.finish();
        }
    }

    /// Reads up to a `)` or the end. An entry with an error is passed over, to find the next.
    fn list(&mut self, draft: &mut Draft, lines: Option<&Section<'t>>) {
        for number in 1.. {
            while self.text.eat("|") || self.text.eat(",") {}
            if self.text.is_at(&["", ")"]) {
                return;
            }
            let (before, start) = (self.text, draft.deed.steps.len());
            let line = lines.and_then(|it| {
                Some((format!("{}.says.{number}", it.prefix), it.get(&format!("says.{number}"))?))
            });
            if number > limits::LIST {
                self.text.skip_step();
                let help =
                    format!("this list has at most {} entries; put some in brackets", limits::LIST);
                self.text.since(before.rest).fail::<()>("is one too many", help);
                draft.is_too_long = true;
            } else if self.step(draft, line).and_then(|()| self.end_of_step()).is_none() {
                draft.deed.steps.truncate(start);
                draft.deed.lines.retain(|line| usize::from(line.step) < start);
                self.text = before;
                self.text.skip_step();
            }
            if draft.is_too_long {
                return self.text.skip(self.text.rest.len());
            }
        }
    }

    fn end_of_step(&self) -> Option<()> {
        let next = self.text.peek();
        let help = match &*next.text.to_lowercase() {
            "" | "|" | "," | ")" => return Some(()),
            "if" | "unless" => {
                "a condition goes before its step, as in `if foe has bleeding then heal 5`"
            }
            "else" => {
                "it needs one `if` or `chance` before it, with no `|` in between; brackets make several steps one"
            }
            ".." => "a step has one roll; keep another under a name, as in `let roll = 1..6`",
            _ => "put `|` between steps, and a sign such as `*` between numbers",
        };
        next.fail("cannot stand here", help)
    }

    /// `line` is the key and the text of a line that is said when it happens.
    fn step(&mut self, draft: &mut Draft, line: Option<(String, Field<'t>)>) -> Option<()> {
        let (first, start, outer) = (self.text.peek(), draft.deed.steps.len(), draft.always);
        self.work += 1;
        draft.is_too_long |= self.words.count_part(first).is_none();
        self.check_work(draft, first)?;
        let read = self.within(|it| it.guarded(draft, start, line));
        draft.always = outer;
        read.and_then(|()| self.check_work(draft, first))
    }

    fn check_work(&self, draft: &mut Draft, place: Field) -> Option<()> {
        if self.work > limits::DEED_WORK && !std::mem::replace(&mut draft.is_too_long, true) {
            let help = format!(
                "a skill, item or trigger has at most {} steps and parts of expressions, counted in every round of a `repeat`",
                limits::DEED_WORK
            );
            place.fail::<()>("makes these steps too much work", help);
        }
        (!draft.is_too_long).then_some(())
    }

    fn guarded(
        &mut self,
        draft: &mut Draft,
        start: usize,
        line: Option<(String, Field<'t>)>,
    ) -> Option<()> {
        let (mut condition, mut chance) = (None, None);
        // An `always` after `then` is not for what follows `else`.
        let mut is_all_always = draft.always;
        self.stat = None;
        loop {
            if self.text.eat("always") {
                draft.always = true;
                is_all_always |= condition.is_none() && chance.is_none();
            } else if chance.is_none() && self.text.eat("chance") {
                chance = Some(self.chance()?);
                self.text.eat("then");
            } else if condition.is_none() && self.text.is_at(&["if", "unless"]) {
                let wanted = self.text.take().is("if");
                condition = Some(self.condition(wanted)?);
                self.text.expect("then", "write it as in `if foe has bleeding then damage 50%`")?;
            } else {
                break;
            }
        }
        let is_guarded_again = self.text.is_at(&["if", "unless", "chance"]);
        if is_guarded_again {
            self.step(draft, None)?
        } else {
            self.unguarded(draft)?
        }
        if let Some((key, text)) = line {
            if draft.count_from(start) != 1 {
                draft.push_control(Control::Say(None));
            }
            draft.add_line(key, text, self.owner)?;
        }

        draft.always = is_all_always;
        let steps = draft.count_from(start);
        let has_one_guard = condition.is_some() != chance.is_some() && !is_guarded_again;
        let has_else = has_one_guard && self.text.eat("else");
        let chance = chance.filter(|&chance| chance != Share::Fixed(Fraction::ONE));
        if has_else {
            self.step(draft, None)?;
        } else if condition.is_none() && chance.is_none() {
            return Some(());
        } else if draft.is_bare(start) {
            draft.deed.steps[start] = Step { condition, chance, ..draft.deed.steps[start] };
            return Some(());
        }
        let verb =
            Verb::Control(Control::Branch { steps, otherwise: draft.count_from(start) - steps });
        draft.enclose(start, Step { verb, on: Who::Own, condition, chance, always: draft.always });
        Some(())
    }

    fn unguarded(&mut self, draft: &mut Draft) -> Option<()> {
        if self.text.eat("(") {
            self.list(draft, None);
            (!draft.is_too_long).then_some(())?;
            self.close()
        } else if self.text.eat("repeat") {
            self.repeat(draft)
        } else if self.text.eat("do") {
            self.named_steps(draft)
        } else {
            self.verb(draft)
        }
    }

    fn repeat(&mut self, draft: &mut Draft) -> Option<()> {
        let (times, bounds) = self.amount(0..=limits::REPEATS.into())?;
        self.text.eat("times");
        // A later round sees what an earlier one kept, so nothing more is known of it.
        self.kept.iter_mut().for_each(|(_, bounds)| *bounds = Self::any_kept());
        let (start, before) = (draft.deed.steps.len(), self.work);
        let outer = std::mem::replace(&mut draft.is_repeated, true);
        let read = self.step(draft, None);
        draft.is_repeated = outer;
        read?;
        let rounds = bounds.high.clamp(1.0, limits::REPEATS.into()) as u32;
        self.work = before + (self.work - before) * rounds;
        let verb = Verb::Control(Control::Repeat { steps: draft.count_from(start), times });
        draft.enclose(start, Step { always: draft.always, ..Step::new(verb, Who::Own) });
        Some(())
    }

    /// They are read afresh each time, as if they were written out here.
    fn named_steps(&mut self, draft: &mut Draft) -> Option<()> {
        let name = self.text.rest;
        let (key, field) = self.defined_under("steps")?;
        if draft.within.contains(&key) {
            let help = "steps cannot `do` themselves, not even through others; use `repeat`";
            return self.text.since(name).fail("is done by itself", help);
        }
        draft.within.push(key);
        let outer = (std::mem::replace(&mut self.text, Cursor::new(field)), self.skill.take());
        self.whole_list(draft, None);
        (self.text, self.skill) = outer;
        draft.within.pop();
        Some(())
    }
}
