//! One logged battle under one set of rules, and every way that a move can go in it.

use mokepon_engine::battle::{Action, BySide, Event, Lineup, Outcome, Side};
use mokepon_engine::log::Saying;
use mokepon_rules::game::{Game, Hole, ItemId, Message, Stat, TerrainId};

use super::hidden::{self, Unknowns};
use super::text::Agreement;
use super::{Cursor, Flow, Forcing, KnownBattle, Move, Play, Visit, go_on_if};
use crate::phrase::{BattleNames, Phrasebook, tidy};
use crate::read::{LogLine, LoggedBattle};

/// A game, ready to check battles with.
#[derive(Clone, Debug)]
pub struct Ruleset {
    pub game: Game,
    pub book: Phrasebook,
    /// The stats that a side starts with at their top, whatever its creature. No data can say that.
    pub at_top: Vec<(Side, Stat)>,
}

/// A logged battle with its rules, creatures and terrain settled.
#[derive(Clone)]
pub struct Scenario<'a> {
    pub game: &'a Game,
    pub book: &'a Phrasebook,
    at_top: &'a [(Side, Stat)],
    pub lineup: Lineup,
    /// The lineup's terrain, and the others that give its creatures the same stats.
    pub terrains: Vec<TerrainId>,
    pub(super) names: BattleNames<'a>,
    pub(super) lines: &'a [LogLine],
    /// The number of lines up to the last one that is not foreign.
    pub(super) matter: usize,
    /// Whether a side may have more than one member.
    pub(super) has_teams: bool,
    unknowns: Unknowns,
    /// Whether a side's members are only known once they come in.
    pub hides_bench: BySide<bool>,
    /// Whether to try what is seldom so: items and newcomers that print nothing, and no room for a
    /// drop.
    pub(super) far_fetched: bool,
}

impl Ruleset {
    pub fn new(game: Game) -> Self {
        Self { book: Phrasebook::new(&game), game, at_top: Vec::new() }
    }
}

impl<'a> Scenario<'a> {
    pub fn new(
        rules: &'a Ruleset,
        logged: &'a LoggedBattle,
        lineup: Lineup,
        terrains: Vec<TerrainId>,
    ) -> Self {
        let (Ruleset { game, book, at_top }, lines) = (rules, &logged.lines);
        let hides_bench = book.hides_bench();
        let may_break = logged.has_break
            || book.is_silent(Message::Broke)
            || game.settings().enemy_items && book.is_silent(Message::EnemyBroke);
        Self {
            game,
            book,
            at_top,
            names: BattleNames::new(game, lineup.leads, lineup.terrain),
            lineup,
            terrains,
            lines,
            matter: lines.iter().rposition(|line| !line.is_foreign).map_or(0, |last| last + 1),
            has_teams: !logged.benched.is_empty() || hides_bench != BySide::default(),
            unknowns: Unknowns { may_draw: logged.has_draw, may_break },
            hides_bench,
            far_fetched: false,
        }
    }

    /// The same with far-fetched guesses allowed, if there are any to make.
    pub fn widened(&self) -> Option<Self> {
        let Self { game, book, .. } = *self;
        let hides_anything = |side| {
            let is_silent =
                |&item: &ItemId| book.is_silent(Saying::heading_of_item(game, side, item).topic);
            self.hides_bench[side] || hidden::items(game, side).iter().any(is_silent)
        };
        let has_any = Side::BOTH.into_iter().any(hides_anything)
            || self.lineup.members(Side::Enemy).any(|id| game[id].loot.is_some());
        has_any.then(|| Self { far_fetched: true, ..self.clone() })
    }

    /// Gives `visit` every way that a move can go, always in the same order, with its probability.
    pub fn each_way(&self, battle: Option<&KnownBattle>, play: (Move, &Forcing), visit: Visit) {
        _ = match battle.map(|battle| play.0.in_battle(self.game, battle)) {
            None => self.each_start(visit),
            Some(Some((battle, act))) => self.each_sequel(&battle, (act, play.1), visit),
            Some(None) => return,
        };
    }

    fn each_start(&self, visit: Visit) -> Flow {
        let names_it = self.book.lines(Message::EnemyHolding).any(|it| it.has(Hole::Thing));
        let enemy_may_hold = |tool: ItemId| {
            let name = tidy(&self.game[tool].name);
            !names_it || self.lines.iter().any(|line| line.text.contains(&*name))
        };
        let mut is_beaten = BySide::<bool>::default();
        // A trait can make a fighter faint before anyone acts.
        for spares in [&[][..], &[Side::Player], &[Side::Enemy], &Side::BOTH] {
            if !spares.iter().all(|&side| is_beaten[side] && self.may_have_spare(side)) {
                continue;
            }
            let mut lineup = self.lineup.clone();
            lineup.benched.retain(|(side, _)| !spares.contains(side));
            lineup.benched.extend(spares.iter().map(|&side| (side, self.lineup.leads[side])));
            let starts = hidden::starts(self.game, &lineup, &enemy_may_hold);
            for Outcome { probability, mut battle, events } in starts {
                if spares.iter().any(|&side| battle.fighter(side).hp() > 0) {
                    continue;
                }
                for side in Side::BOTH.into_iter().filter(|_| battle.ending().is_some()) {
                    is_beaten[side] |= battle.fighter(side).hp() == 0;
                }
                for &(side, stat) in self.at_top {
                    battle.set_stat(side, stat, self.game.settings().stat_caps[stat]);
                }
                // Lines that name nobody were matched with stand-ins.
                for side in Side::BOTH.into_iter().filter(|&side| self.hides_bench[side]) {
                    battle.truncate_bench(side, 0);
                }
                visit(probability, &mut battle.into(), &events)?;
            }
        }
        Flow::Continue(())
    }

    fn each_sequel(&self, battle: &KnownBattle, play: Play, visit: Visit) -> Flow {
        let game = self.game;
        let mut guesses = hidden::guesses(game, battle, play.0, self.unknowns);
        let likely = guesses.len();
        if self.far_fetched {
            let full = guesses.iter().filter_map(|it| hidden::without_room_for_drop(game, it));
            guesses = guesses.iter().cloned().chain(full).collect();
        }
        for (index, guess) in guesses.iter().enumerate() {
            let mut visit = |chance, after: &mut KnownBattle, events: &[Event]| {
                if index >= likely && after.ending().is_none() && !after.is_replacing() {
                    return Flow::Continue(());
                }
                // Guesses that make no difference must not add to an outcome's chance.
                visit(if index == 0 { chance } else { 1e-6 * chance }, after, events)
            };
            let mut is_beaten = BySide::<bool>::default();
            guess.each_way(game, play, &mut |chance, after, events| {
                for side in Side::BOTH.into_iter().filter(|_| after.ending().is_some()) {
                    is_beaten[side] |= after.fighter(side).hp() == 0;
                }
                visit(chance, after, events)
            })?;
            for sides in [&[Side::Player][..], &[Side::Enemy], &Side::BOTH] {
                if sides.iter().all(|&side| is_beaten[side] && self.may_have_spare(side)) {
                    guess.each_spared_way(game, sides, play, &mut visit)?;
                }
            }
        }
        Flow::Continue(())
    }

    /// Whether a side that seems beaten may have a member that the log has not shown.
    fn may_have_spare(&self, side: Side) -> bool {
        let sent = Saying::switch(side, self.lineup.leads[side], true, 0);
        let would_show =
            || [sent, Saying::faint(side)].iter().any(|it| !self.book.is_silent(it.topic));
        self.hides_bench[side] && (self.far_fetched || would_show())
    }

    /// The lines that the rules allow where a log leaves them, each with whether an item's use
    /// starts with it. `from` is where the action starts.
    pub fn allowed(
        &self,
        battle: Option<&KnownBattle>,
        from: Cursor,
        at: Cursor,
    ) -> Vec<(String, bool)> {
        /// With many hidden rolls, the first few tell enough.
        const MOST: usize = 2_000;
        let (mut allowed, mut tried) = (Vec::new(), 0);
        let is_at_start = self.past_foreign(from) >= at;
        for next in self.lawful_moves(battle, (!is_at_start).then_some(from)) {
            let is_item = is_at_start && matches!(next, Move::Act(_, Action::Item(_)));
            self.each_way(battle, (next, &Forcing::default()), &mut |_, after, events| {
                if let Agreement::Until(until, saying, line) =
                    self.agreement((events, after), from, &mut None)
                    && self.past_foreign(until) == self.past_foreign(at)
                {
                    allowed.push((self.render(&saying, line), is_item));
                }
                tried += 1;
                go_on_if(tried < MOST && !is_at_start)
            });
        }
        allowed
    }
}
