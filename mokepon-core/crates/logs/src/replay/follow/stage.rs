//! One logged battle under one set of rules, and every way that a move can go in it.

use std::ops::ControlFlow;

use mokepon_engine::battle::{Action, BySide, Ending, Event, Fact, Outcome, Side, Standing};
use mokepon_engine::log::Saying;
use mokepon_rules::game::{Game, Hole, ItemId, Message, SkillId, Stat, TerrainId};
use smallvec::SmallVec;

use super::hidden::{self, Unknowns};
use super::moves::Move;
use super::seating::Seating;
use super::text::{Agreement, Cursor, Text};
use crate::replay::phrase::{Cast, Phrasebook, tidy};
use crate::replay::read::LoggedBattle;

/// A logged battle with its creatures and terrain settled.
#[derive(Clone)]
pub(crate) struct Stage<'a> {
    pub game: &'a Game,
    pub(super) text: Text<'a>,
    pub seating: Seating,
    pub terrain: TerrainId,
    unknowns: Unknowns,
    /// Whether a side's members are only known once they come in.
    pub hides_bench: BySide<bool>,
    /// Whether to try what is seldom so: items and newcomers that print nothing, and no room for a
    /// drop.
    pub(super) far_fetched: bool,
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

/// What an action is played with, beyond the rules.
#[derive(Clone, Default)]
pub(super) struct Forcing<'g> {
    pub facts: SmallVec<[Fact<'g>; 2]>,
    pub hp: BySide<Option<u16>>,
}

impl<'a> Stage<'a> {
    pub fn new(
        (game, book): (&'a Game, &'a Phrasebook),
        logged: &'a LoggedBattle,
        seating: Seating,
        terrain: TerrainId,
    ) -> Self {
        let text = Text::new(logged, book, Cast::new(game, seating.leads, terrain));
        let is_silent = |message| book.wordings(message).is_empty();
        let may_break = logged.has_break
            || is_silent(Message::Broke)
            || game.settings().enemy_items && is_silent(Message::EnemyBroke);
        Self {
            game,
            text,
            seating,
            terrain,
            unknowns: Unknowns { may_draw: logged.has_draw, may_break },
            hides_bench: book.hides_bench(),
            far_fetched: false,
            quirks: &[],
        }
    }

    /// The same with far-fetched guesses allowed, if there are any to make.
    pub fn widened(&self) -> Option<Self> {
        let game = self.game;
        let hides_anything = |side| {
            let is_silent =
                |&item: &ItemId| self.is_silent(Saying::heading_of_item(game, side, item));
            self.hides_bench[side] || hidden::items(game, side).iter().any(is_silent)
        };
        let has_any = Side::BOTH.into_iter().any(hides_anything)
            || self.seating.members(Side::Enemy).any(|id| game[id].loot.is_some());
        has_any.then(|| Self { far_fetched: true, ..self.clone() })
    }

    fn is_silent(&self, saying: Saying) -> bool {
        self.text.book.wordings(saying.topic).is_empty()
    }

    /// Gives `visit` every way that a move can go, always in the same order, with its probability.
    #[inline]
    pub(super) fn each_way(
        &self,
        battle: Option<&Standing>,
        (next, forcing): (Move, &Forcing),
        events: &mut Vec<Event>,
        mut visit: impl FnMut(f64, Standing, &[Event]) -> ControlFlow<()>,
    ) {
        _ = match battle {
            None => self.each_start(visit),
            Some(battle) => {
                let Some((battle, act)) = next.in_battle(self.game, battle) else { return };
                self.each_sequel(&battle, (act, forcing), events, &mut visit)
            }
        };
    }

    fn each_start(
        &self,
        mut visit: impl FnMut(f64, Standing, &[Event]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let holding = self.text.book.wordings(Message::EnemyHolding).iter().flatten();
        let names_it = holding.into_iter().any(|phrase| phrase.has(Hole::Thing));
        let enemy_may_hold = |tool: ItemId| {
            let name = tidy(&self.game[tool].name);
            !names_it || self.text.lines.iter().any(|line| line.text.contains(&*name))
        };
        let mut starts = hidden::starts(self.game, &self.seating, self.terrain, enemy_may_hold);
        starts.try_for_each(|Outcome { probability, mut battle, events }| {
            for quirk in self.quirks {
                if let Quirk::Start(side, stat, value) = *quirk {
                    battle.force_stat(side, stat, value);
                }
            }
            // Lines that name nobody were matched with stand-ins.
            for side in Side::BOTH.into_iter().filter(|&side| self.hides_bench[side]) {
                battle.force_bench_size(side, 0);
            }
            visit(probability, battle.into(), &events)
        })
    }

    #[inline]
    fn each_sequel(
        &self,
        battle: &Standing,
        (act, forcing): ((Side, Action), &Forcing),
        events: &mut Vec<Event>,
        visit: &mut impl FnMut(f64, Standing, &[Event]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let game = self.game;
        let mut guesses = hidden::guesses(game, battle, act, self.unknowns);
        let likely = guesses.len();
        if self.far_fetched {
            let full = guesses.iter().filter_map(|it| hidden::without_room_for_drop(game, it));
            let full: Vec<_> = full.collect();
            guesses.extend(full);
        }
        for (index, guess) in guesses.iter_mut().enumerate() {
            for side in Side::BOTH {
                forcing.hp[side].inspect(|&hp| guess.force_hp(side, act, hp));
            }
            let mut visit = |chance, mut after: Standing, events: &[Event]| {
                self.pay_again(&mut after, act);
                if index >= likely && after.ending().is_none() && !after.is_replacing() {
                    return ControlFlow::Continue(());
                }
                // Guesses that make no difference must not add to an outcome's chance.
                visit(if index == 0 { chance } else { 1e-6 * chance }, after, events)
            };
            let mut has_won = BySide::<bool>::default();
            guess.each_way(game, act, &forcing.facts, events, |chance, after, events| {
                after.ending().and_then(Ending::winner).inspect(|&side| has_won[side] = true);
                visit(chance, after, events)
            })?;
            for side in Side::BOTH.into_iter().filter(|&side| has_won[side.other()]) {
                if self.may_have_spare(side) {
                    let play = (act, &forcing.facts[..]);
                    hidden::each_way_with_spare(game, guess, side, play, events, &mut visit)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Whether a side that seems beaten may have a member that the log has not shown.
    fn may_have_spare(&self, side: Side) -> bool {
        let sent = Saying::switch(side, self.seating.leads[side], true, 0);
        let would_show = || !self.is_silent(sent) || !self.is_silent(Saying::faint(side));
        self.hides_bench[side] && (self.far_fetched || would_show())
    }

    fn pay_again(&self, after: &mut Standing, (side, action): (Side, Action)) {
        if let Action::Skill(skill) = action
            && self.quirks.contains(&Quirk::PaidTwice(skill))
        {
            let cost = self.game[skill].cost.unsigned_abs();
            let left = after.fighter(side).energy().saturating_sub(cost);
            after.force_stat(side, Stat::Energy, left);
        }
    }

    /// The lines that the rules allow where a log leaves them, each with whether an item's use
    /// starts with it. `from` is where the action starts.
    pub fn allowed(
        &self,
        battle: Option<&Standing>,
        from: Cursor,
        at: Cursor,
    ) -> Vec<(String, bool)> {
        /// With many hidden rolls, the first few tell enough.
        const MOST: usize = 2_000;
        let (mut allowed, mut events, mut tried) = (Vec::new(), Vec::new(), 0);
        let is_at_start = self.text.past_foreign(from) >= at;
        for next in self.lawful_moves(battle, (!is_at_start).then_some(from)) {
            let is_item = is_at_start && matches!(next, Move::Act(_, Action::Item(_)));
            self.each_way(battle, (next, &Forcing::default()), &mut events, |_, after, events| {
                if let Agreement::Until(until, saying, line) =
                    self.text.agreement((events, &after), from)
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

    /// Whether the text here starts with a saying.
    pub fn tells(&self, saying: &Saying, at: Cursor) -> bool {
        self.text.starts_with(saying, at) == Some(true)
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
