//! What can come next in a battle, and which of that the text could be telling of.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::hidden::{self, Unknowns};
use super::text::{Agreement, Cursor, Text};
use crate::battle::{Action, Battle, BySide, Event, Fact, Outcome, Side};
use crate::game::{CreatureId, Game, Message, SkillId, Stat, TerrainId};
use crate::log::Saying;
use crate::replay::phrase::{Cast, Phrasebook};
use crate::replay::read::LoggedBattle;

/// The hp of a fighter that plays on after it should have fainted. It may then faint at any time.
pub(crate) const LOOSE_HP: u16 = u16::MAX;

/// A logged battle with its creatures and terrain settled.
#[derive(Clone)]
pub(crate) struct Stage<'a> {
    pub game: &'a Game,
    pub(super) text: Text<'a>,
    pub creatures: BySide<CreatureId>,
    pub terrain: TerrainId,
    unknowns: Unknowns,
    /// Whether to try what is seldom so: items that print nothing, and no room for a drop.
    far_fetched: bool,
    pub quirks: &'a [Quirk],
}

/// A way in which a program is taken to depart from the rules, that no data can say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Quirk {
    /// A side starts with this stat, whatever its creature.
    Start(Side, Stat, u16),
    /// A skill needs its cost, and takes it twice.
    PaidTwice(SkillId),
}

/// What takes a battle from one state to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Move {
    Begin,
    Act(Side, Action),
}

/// What an action is played with, beyond the rules.
#[derive(Clone, Default)]
pub(super) struct Forcing<'g> {
    pub facts: SmallVec<[Fact<'g>; 2]>,
    pub hp: BySide<Option<u16>>,
}

impl<'a> Stage<'a> {
    pub fn new(
        game: &'a Game,
        book: &'a Phrasebook,
        logged: &'a LoggedBattle,
        creatures: BySide<CreatureId>,
        terrain: TerrainId,
    ) -> Self {
        let text = Text::new(&logged.lines, book, Cast::new(game, creatures, terrain));
        let may_break = logged.has_break || book.wordings(Message::Broke).is_empty();
        let unknowns = Unknowns { may_draw: logged.has_draw, may_break };
        Self { game, text, creatures, terrain, unknowns, far_fetched: false, quirks: &[] }
    }

    /// The same with far-fetched guesses allowed, if there are any to make.
    pub fn widened(&self) -> Option<Self> {
        let is_silent = |item| {
            self.text
                .book
                .wordings(Saying::heading_of_item(self.game, Side::Player, item).topic)
                .is_empty()
        };
        let has_any =
            self.game.items().any(is_silent) || self.game[self.creatures.enemy].loot.is_some();
        has_any.then(|| Self { far_fetched: true, ..self.clone() })
    }

    /// The moves that the rules allow, without those that the text here cannot be telling of.
    pub(super) fn lawful_moves(
        &self,
        battle: Option<&Battle>,
        at: Option<Cursor>,
    ) -> SmallVec<[Move; 4]> {
        let Some(battle) = battle else { return [Move::Begin][..].into() };
        let Some(side) = battle.to_act() else { return SmallVec::new() };
        let is_told = |action| at.map_or(Some(true), |at| self.is_told(battle, (side, action), at));
        let skills = battle.usable_skills(self.game);
        let own = skills
            .iter()
            .copied()
            .map(Action::Skill)
            .chain(skills.is_empty().then_some(Action::Pass));
        let own = own.filter(|&action| is_told(action).unwrap_or(true));
        // The inventory is unknown, so any item may come.
        let items = if side == Side::Player { self.game.items_in_battle_order() } else { &[] };
        let items = items.iter().copied().map(Action::Item).filter(|&item| {
            is_told(item).unwrap_or(self.far_fetched) && self.refusal(battle, item).is_none()
        });
        own.chain(items).map(|action| Move::Act(side, action)).collect()
    }

    /// Why the rules refuse an action of the side to act.
    pub fn refusal(&self, battle: &Battle, action: Action) -> Option<crate::Refusal> {
        hidden::guesses(self.game, battle, action, Unknowns::default())[0]
            .check(self.game, action)
            .err()
    }

    /// Whether the text here starts as an action does. `None` if nothing is said at its start.
    pub(super) fn is_told(&self, battle: &Battle, act: (Side, Action), at: Cursor) -> Option<bool> {
        self.text.starts_with(&Saying::heading(self.game, battle, act.0, act.1), at)
    }

    /// The actions that the text here announces, whether or not the rules allow them.
    pub fn announced(&self, battle: &Battle, at: Cursor) -> impl Iterator<Item = (Side, Action)> {
        let skills = self.game.skills().map(Action::Skill).chain([Action::Pass]);
        let acts = Side::BOTH
            .into_iter()
            .flat_map(move |side| skills.clone().map(move |action| (side, action)));
        let items = self.game.items().map(|item| (Side::Player, Action::Item(item)));
        acts.chain(items).filter(move |&act| self.is_told(battle, act, at) == Some(true))
    }

    /// Gives `visit` every way that a move can go, always in the same order, with its probability.
    #[inline]
    pub(super) fn each_way(
        &self,
        battle: Option<&Battle>,
        (next, forcing): (Move, &Forcing),
        events: &mut Vec<Event>,
        mut visit: impl FnMut(f64, Battle, &[Event]) -> ControlFlow<()>,
    ) {
        let (Move::Act(side, action), Some(battle)) = (next, battle) else {
            let mut starts = hidden::starts(self.game, self.creatures, self.terrain);
            _ = starts.try_for_each(|Outcome { probability, mut battle, events }| {
                for quirk in self.quirks {
                    if let Quirk::Start(side, stat, value) = *quirk {
                        battle.force_stat(side, stat, value);
                    }
                }
                visit(probability, battle, &events)
            });
            return;
        };
        let mut flow = ControlFlow::Continue(());
        let mut guesses = hidden::guesses(self.game, battle, action, self.unknowns);
        let likely = guesses.len();
        if self.far_fetched {
            let full: Vec<_> = guesses
                .iter()
                .filter_map(|guess| hidden::without_room_for_drop(self.game, guess))
                .collect();
            guesses.extend(full);
        }
        for (index, mut guess) in guesses.into_iter().enumerate() {
            for side in Side::BOTH {
                forcing.hp[side].inspect(|&hp| guess.force_stat(side, Stat::Hp, hp));
            }
            guess.each_way(
                self.game,
                (side, action),
                &forcing.facts,
                events,
                |chance, mut after, events| {
                    if let Action::Skill(skill) = action
                        && self.quirks.contains(&Quirk::PaidTwice(skill))
                    {
                        let left = after
                            .fighter(side)
                            .energy()
                            .saturating_sub(self.game[skill].cost.unsigned_abs());
                        after.force_stat(side, Stat::Energy, left);
                    }
                    if index < likely || after.ending().is_some() {
                        // Guesses that make no difference must not add to an outcome's chance.
                        flow =
                            visit(if index == 0 { chance } else { 1e-6 * chance }, after, events);
                    }
                    flow
                },
            );
            if flow.is_break() {
                return;
            }
        }
    }

    /// The lines that the rules allow where a log leaves them, each with whether an item's use
    /// starts with it. `from` is where the action starts.
    pub fn allowed(
        &self,
        battle: Option<&Battle>,
        from: Cursor,
        at: Cursor,
    ) -> Vec<(String, bool)> {
        /// With many hidden rolls, the first few tell enough.
        const MOST: usize = 2_000;
        let (mut allowed, mut events, mut tried) = (Vec::new(), Vec::new(), 0);
        let is_at_start = self.text.past_foreign(from) >= at;
        for next in self.lawful_moves(battle, (!is_at_start).then_some(from)) {
            let is_item = is_at_start && matches!(next, Move::Act(_, Action::Item(_)));
            self.each_way(battle, (next, &Forcing::default()), &mut events, |_, _, events| {
                if let Agreement::Until(until, saying, line) = self.text.agreement(events, from)
                    && self.text.past_foreign(until) == self.text.past_foreign(at)
                {
                    allowed.push((self.render(&saying, line), is_item));
                }
                tried += 1;
                if tried < MOST && !is_at_start {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
        }
        allowed
    }

    /// One line of a saying.
    pub fn render(&self, saying: &Saying, line: usize) -> String {
        self.text.book.phrases(saying)[line].render(saying, &self.text.cast)
    }

    /// The file's number for the line at a place, and the text from there.
    pub fn quote(&self, at: Cursor) -> (usize, &'a str) {
        let last = self.text.lines.last().map_or((1, ""), |line| (line.number, line.text.as_str()));
        self.text.lines.get(at.line).map_or(last, |line| (line.number, &line.text[at.at..]))
    }

    /// The file's numbers for the lines from a place on, without the foreign ones.
    pub fn line_numbers(&self, from: Cursor) -> impl Iterator<Item = usize> {
        self.text.lines[from.line..]
            .iter()
            .filter(|line| !line.is_foreign())
            .map(|line| line.number)
    }
}
