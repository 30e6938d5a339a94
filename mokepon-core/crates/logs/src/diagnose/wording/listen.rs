//! The likeliest way for a battle to have printed a stretch of lines, whatever their words.
//!
//! The rules may be off too, so any action may come, and a fighter may faint early or late.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use mokepon_engine::battle::{Action, BySide, Ending, Event, Lineup, Side};
use mokepon_engine::first_best;
use mokepon_engine::log::{Saying, Thing, Topic};
use mokepon_rules::game::{CreatureId, DamageRoll, Fraction, Game};

use super::battles::Stretch;
use super::benches::BenchShapes;
use super::costs::{Costs, Expectation};
use super::lexer::Meaning;
use super::roles::Occasion;
use crate::replay::follow::hidden::{self, Unknowns};
use crate::replay::follow::{KnownBattle, LOOSE_HP, Move, go_on_if};

/// The states that are kept at each place, and how much dearer than the best they may be.
const BEAM: usize = 4;
const WIDTH: f32 = 6.0;
/// The pieces that one action may take, and those from the end at which a battle may end early.
const REACH: usize = 14;
const NEAR_END: usize = 12;
/// The outcomes of one action that are tried.
const OUTCOMES: usize = 120;
/// The damage rolls that are looked through for each of those.
const ROLLS: usize = 16;

/// A saying, and the index of the piece that tells it, if any does.
pub(super) type Told = (Saying, Option<usize>);

pub(super) struct Listener<'l> {
    costs: &'l Costs<'l>,
    benches: &'l BenchShapes,
    expectations: BTreeMap<Topic, Expectation<'l>>,
}

#[derive(Clone)]
struct Account {
    battle: KnownBattle,
    cost: f32,
    /// The last entry of `Hearing::trail` on the way here.
    trail: Option<usize>,
}

/// The work on one stretch.
struct Hearing<'h> {
    listener: &'h Listener<'h>,
    game: &'h Game,
    stretch: &'h Stretch,
    beams: Vec<Vec<Account>>,
    trail: Vec<(Option<usize>, Vec<Told>)>,
}

impl<'l> Listener<'l> {
    pub fn new(costs: &'l Costs<'l>, benches: &'l BenchShapes) -> Self {
        let expectations =
            Topic::of_battles(costs.game).map(|topic| (topic, costs.expectation(topic)));
        Self { costs, benches, expectations: expectations.collect() }
    }

    /// The cost of the likeliest battle, and all that it says.
    pub fn hear(&self, stretch: &Stretch, creatures: BySide<CreatureId>) -> (f32, Vec<Told>) {
        let (game, length) = (self.costs.game, stretch.units.len());
        let beams = vec![Vec::new(); length + 1];
        let mut hearing = Hearing { listener: self, game, stretch, beams, trail: Vec::new() };
        for benched in self.benches.guesses(stretch) {
            hearing.begin(creatures, benched);
        }
        for at in 1..length {
            for state in std::mem::take(&mut hearing.beams[at]) {
                hearing.act(at, &state);
                // After the end, lines are more often the program's own.
                let skip = self.costs.skip(stretch.units[at].shape)
                    - if state.battle.ending().is_some() { 0.5 } else { 0.0 };
                hearing.keep(at + 1, state.cost + skip, &state.battle, |_| state.trail);
            }
        }
        // Most logs go on to their battle's end.
        let merit =
            |state: &Account| -state.cost - if state.battle.ending().is_none() { 2.0 } else { 0.0 };
        let best = first_best(hearing.beams[length].iter().map(|state| (state, merit(state))));
        let (cost, last) = best.map_or((0.0, None), |best| (best.cost, best.trail));
        let back: Vec<_> = std::iter::successors(last, |&entry| hearing.trail[entry].0).collect();
        (cost, back.iter().rev().flat_map(|&entry| &hearing.trail[entry].1).copied().collect())
    }
}

impl Hearing<'_> {
    fn begin(&mut self, leads: BySide<CreatureId>, benched: Vec<(Side, CreatureId)>) {
        let (game, stretch, mut seen) = (self.game, self.stretch, Vec::new());
        let is_named = |tool| {
            let mut fills = stretch.units.iter().take(REACH).flat_map(|unit| &unit.fills);
            fills.any(|fill| fill.meaning == Meaning::Thing(Thing::Item(tool)))
        };
        for terrain in game.terrains().filter(|&id| stretch.terrain.is_none_or(|known| known == id))
        {
            let lineup = Lineup { leads, terrain, benched: benched.clone() };
            let members = || Side::BOTH.into_iter().flat_map(|side| lineup.members(side));
            if !seen.iter().any(|&other| hidden::are_alike(game, [other, terrain], members())) {
                for start in hidden::starts(game, &lineup, is_named).take(OUTCOMES) {
                    self.go_on(0, (0.0, None), start.battle.into(), &start.events);
                }
                seen.push(terrain);
            }
        }
    }

    fn telling(&self, saying: &Saying, at: usize) -> f32 {
        let occasion = Occasion { game: self.game, saying, terrain: self.stretch.terrain };
        let Listener { costs, expectations, .. } = self.listener;
        costs.telling(occasion, &expectations[&saying.topic], &self.stretch.units[at])
    }

    /// Each move that the piece at `at` might announce, with what counts against it beforehand.
    fn moves(&self, at: usize, battle: &KnownBattle) -> Vec<(Move, f32)> {
        let (game, unit, mut moves) = (self.game, &self.stretch.units[at], Vec::new());
        let is_due = |side| battle.may_act(game, side);
        // Where no skill comes for long, passes are likelier than so many of the program's own lines.
        let ahead = self.stretch.units.get(at..at + 2 * REACH);
        let is_stall = ahead.is_some_and(|units| {
            units.iter().all(|it| it.only_creature().is_some() && !it.names_thing())
        });
        for side in Side::BOTH.into_iter().filter(|_| !battle.is_replacing()) {
            let out_of_turn = if is_due(side) { 0.0 } else { 4.0 };
            let mut known = game[battle.creatures()[side]].skills.clone();
            let open = battle.skills_open_to(game, side);
            known.extend(open.first().filter(|it| !known.contains(it)));
            let others = unit.skills().filter(|it| !known.contains(it)).map(|it| (it, 3.0));
            let skills = known.iter().map(|&skill| (skill, 0.0)).chain(others);
            let act = |action| Move::Act(side, action);
            moves.extend(skills.map(|(it, cost)| (act(Action::Skill(it)), cost + out_of_turn)));
            let must_pass = is_due(side) && battle.refusal(game, side, Action::Pass).is_none();
            let doubt = if is_stall { 0.9 } else { 2.0 };
            moves.push((act(Action::Pass), if must_pass { 0.0 } else { doubt + out_of_turn }));
        }
        for side in Side::BOTH.into_iter().filter(|&side| is_due(side)) {
            let items = game
                .items()
                .filter(|_| !battle.is_replacing() && !hidden::items(game, side).is_empty());
            let cost = if battle.race.is_some() || battle.has_chosen(side) { 5.0 } else { 1.0 };
            moves.extend(items.map(|item| (Move::Act(side, Action::Item(item)), cost)));
            let by_choice = if battle.is_replacing() { 0.0 } else { 1.0 };
            moves.extend(
                battle.reserves(side).map(|it| (Move::Act(side, Action::Switch(it)), by_choice)),
            );
            let newcomers = unit.creatures().filter(|_| self.listener.benches.are_hidden);
            let doubt =
                |id| if battle.team(side).any(|(_, it)| it.creature() == id) { 2.5 } else { 0.0 };
            moves.extend(newcomers.map(|id| (Move::Recruit(side, id), by_choice + doubt(id))));
        }
        moves
    }

    /// Tries the moves that the piece at `at` is likeliest to announce.
    fn act(&mut self, at: usize, state: &Account) {
        let (game, battle) = (self.game, &state.battle);
        if battle.ending().is_some() || !self.stretch.units[at].starts_line {
            return;
        }
        // Where messages share lines, the telling piece may be the second or the third.
        let later = self.stretch.units[at + 1..].iter();
        let pieces = later.take_while(|unit| !unit.starts_line).take(2).count();
        let opening = |&(next, cost): &(Move, f32)| {
            let tellings = next.headings(game, battle).map(|heading| {
                (at..=at + pieces).map(|at| self.telling(&heading, at)).fold(f32::MAX, f32::min)
            });
            cost + tellings.reduce(f32::min).unwrap_or(0.0)
        };
        let moves = self.moves(at, battle);
        let openings: Vec<f32> = moves.iter().map(opening).collect();
        let dearest = openings.iter().fold(5.0_f32, |lowest, &cost| lowest.min(cost)) + 1.5;
        for ((next, cost), _) in
            moves.into_iter().zip(openings).filter(|&(_, cost)| cost <= dearest)
        {
            if let Some((battle, act)) = next.in_battle(game, battle) {
                self.play(at, (state.cost + cost, state.trail), &battle, act);
            }
        }
    }

    fn play(
        &mut self,
        at: usize,
        from: (f32, Option<usize>),
        battle: &KnownBattle,
        act: (Side, Action),
    ) {
        let (game, is_near_end) = (self.game, at + NEAR_END >= self.stretch.units.len());
        let with_hp = |side, hp| {
            let mut changed = hidden::guesses(game, battle, act, Unknowns::default()).remove(0);
            changed.force_hp(side, act, hp);
            changed
        };
        let dearer = |extra: f32| (from.0 + extra, from.1);
        let unknowns = Unknowns { may_draw: is_near_end, may_break: true };
        let mut fainted = BySide::<bool>::default();
        for (index, guess) in hidden::guesses(game, battle, act, unknowns).iter().enumerate() {
            let more =
                self.each_way(at, dearer(if index == 0 { 0.0 } else { 0.5 }), (guess, act), false);
            fainted = BySide::from_fn(|side| fainted[side] || more[side]);
        }
        let soon =
            self.stretch.units[at + 1..].iter().take(REACH / 2).flat_map(|unit| unit.creatures());
        let fighters = Side::BOTH.map(|side| battle.creatures()[side]);
        let may_have_teams = battle.has_teams() || self.listener.benches.are_hidden;
        let is_near_newcomer = may_have_teams && { soon }.any(|id| !fighters.contains(&id));
        for side in Side::BOTH {
            if fainted[side] {
                self.each_way(at, dearer(2.0), (&with_hp(side, LOOSE_HP), act), false);
            }
            if is_near_end || is_near_newcomer {
                self.each_way(at, dearer(2.0), (&with_hp(side, 1), act), true);
            }
        }
    }

    /// Goes on from each way that an action can go, and returns the sides that can faint in it.
    fn each_way(
        &mut self,
        at: usize,
        (cost, trail): (f32, Option<usize>),
        (before, act): (&KnownBattle, (Side, Action)),
        must_faint: bool,
    ) -> BySide<bool> {
        let (game, are_hidden) = (self.game, self.listener.benches.are_hidden);
        let (mut events, mut fainted, mut left) = (Vec::new(), BySide::<bool>::default(), OUTCOMES);
        let mut visit = |after: KnownBattle, events: &[Event]| {
            if self.is_worth_hearing(at, events) {
                if !must_faint || loser(&after).is_some() {
                    let extra = if after.ending() == Some(Ending::Draw) { 1.0 } else { 0.0 };
                    self.go_on(at, (cost + extra, trail), after, events);
                }
                left = left.saturating_sub(1);
            }
            go_on_if(left > 0)
        };
        let mut ways = 0..ROLLS * OUTCOMES;
        _ = before.each_way(game, act, &[], &mut events, |_, after, events| {
            loser(&after).inspect(|&side| fainted[side] = true);
            ways.next().map_or(ControlFlow::Break(()), |_| visit(after, events))
        });
        for side in Side::BOTH.into_iter().filter(|&side| are_hidden && fainted[side]) {
            let visit = |_, after, events: &[Event]| {
                ways.next().map_or(ControlFlow::Break(()), |_| visit(after, events))
            };
            _ = hidden::each_way_with_spare(game, before, &[side], (act, &[]), &mut events, visit);
        }
        fainted
    }

    /// Of the damage rolls, only the middle one is heard, and those whose figure is in sight.
    fn is_worth_hearing(&self, at: usize, events: &[Event]) -> bool {
        let DamageRoll { low, high } = self.game.settings().damage_roll;
        let blow = events.iter().find_map(|event| match *event {
            Event::Damaged { amount, sum: Some(sum), .. } => Some((amount, sum.roll)),
            _ => None,
        });
        let Some((amount, roll)) = blow.filter(|_| low < high) else { return true };
        let mut fills = self.stretch.units[at..].iter().take(REACH / 2).flat_map(|it| &it.fills);
        [Fraction::percents(low.midpoint(high).into()), Fraction::ONE].contains(&roll)
            || fills.any(|fill| fill.meaning == Meaning::Number(amount.into()))
    }

    /// Lays an action's sayings along the pieces from `from` on, and keeps each way that it can end.
    fn go_on(
        &mut self,
        from: usize,
        (cost, trail): (f32, Option<usize>),
        mut after: KnownBattle,
        events: &[Event],
    ) {
        let mut sayings = Vec::with_capacity(8);
        Saying::each_before(self.game, events, &after, |saying| sayings.push(saying));
        sayings.truncate(2 * REACH);
        let units = &self.stretch.units[from..];
        let reach = units.len().min(REACH).min(sayings.len() + 5);
        // For each number of sayings and of pieces: the lowest cost, and the step that gives it.
        let mut table = vec![[(f32::INFINITY, (0, 0)); REACH + 1]; sayings.len() + 1];
        table[0][0].0 = cost;
        for (said, saying) in sayings.iter().enumerate() {
            let silence = self.listener.expectations[&saying.topic].silence;
            let lowest = table[said].iter().fold(f32::INFINITY, |lowest, cell| lowest.min(cell.0));
            for taken in 0..=reach {
                let so_far = table[said][taken].0;
                let mut step = |(more_said, more_taken): (usize, usize), cost: f32| {
                    let cell = &mut table[said + more_said][taken + more_taken];
                    if so_far + cost < cell.0 {
                        *cell = (so_far + cost, (more_said, more_taken));
                    }
                };
                if so_far > lowest + 2.5 * WIDTH {
                    continue;
                }
                // A log may stop anywhere.
                step((1, 0), if taken == units.len() { silence.min(1.0) } else { silence });
                if taken < reach {
                    step((1, 1), self.telling(saying, from + taken));
                    // Of two lines that could tell it, the first does.
                    step((0, 1), self.listener.costs.skip(units[taken].shape) + 0.1);
                }
            }
        }
        hidden::settle(&mut after);
        for end in (1..=reach).filter(|&end| table[sayings.len()][end].0.is_finite()) {
            self.keep(from + end, table[sayings.len()][end].0, &after, |entries| {
                let (mut said, mut taken, mut told) = (sayings.len(), end, Vec::new());
                while said > 0 {
                    let (more_said, more_taken) = table[said][taken].1;
                    (said, taken) = (said - more_said, taken - more_taken);
                    let piece = (more_taken > 0).then_some(from + taken);
                    told.extend((more_said > 0).then(|| (sayings[said], piece)));
                }
                told.reverse();
                entries.push((trail, told));
                Some(entries.len() - 1)
            });
        }
    }

    fn keep(
        &mut self,
        at: usize,
        cost: f32,
        battle: &KnownBattle,
        trail: impl FnOnce(&mut Vec<(Option<usize>, Vec<Told>)>) -> Option<usize>,
    ) {
        let beam = &mut self.beams[at];
        let place = beam.partition_point(|state| state.cost <= cost);
        let is_known = beam[..place].iter().any(|state| state.battle == *battle);
        if place < BEAM && !is_known && beam.first().is_none_or(|best| cost <= best.cost + WIDTH) {
            beam.retain(|state| state.battle != *battle && state.cost <= cost + WIDTH);
            let trail = trail(&mut self.trail);
            beam.insert(place, Account { battle: battle.clone(), cost, trail });
            beam.truncate(BEAM);
        }
    }
}

/// The side whose fighter has just fainted.
fn loser(battle: &KnownBattle) -> Option<Side> {
    let replacing = battle.to_act().filter(|_| battle.is_replacing());
    replacing.or_else(|| Some(battle.ending()?.winner()?.other()))
}
