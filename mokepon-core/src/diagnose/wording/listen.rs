//! The likeliest way for a battle to have printed a stretch of lines, whatever their words.
//!
//! The rules may be off too, so any action may come, and a fighter may faint early or late.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::battles::Stretch;
use super::costs::{Costs, Expectation};
use super::lexer::Meaning;
use super::roles::Scene;
use crate::battle::{Action, Battle, BySide, Ending, Event, Side};
use crate::game::{CreatureId, Game, Stat};
use crate::log::{Saying, Thing, Topic};
use crate::policy::first_best;
use crate::replay::follow::LOOSE_HP;
use crate::replay::follow::hidden::{self, Unknowns};

/// The states that are kept at each place, and how much dearer than the best they may be.
const BEAM: usize = 4;
const WIDTH: f32 = 6.0;
/// The pieces that one action may take, and those from the end at which a battle may end early.
const REACH: usize = 14;
const NEAR_END: usize = 12;
/// The outcomes of one action that are tried.
const OUTCOMES: usize = 120;

/// A saying, and the index of the piece that tells it, if any does.
pub(super) type Told = (Saying, Option<usize>);

pub(super) struct Listener<'l> {
    costs: &'l Costs<'l>,
    expectations: BTreeMap<Topic, Expectation<'l>>,
}

#[derive(Clone)]
struct State {
    battle: Battle,
    cost: f32,
    /// The last entry of `Hearing::trail` on the way here.
    trail: Option<usize>,
}

/// The work on one stretch.
struct Hearing<'h> {
    listener: &'h Listener<'h>,
    game: &'h Game,
    stretch: &'h Stretch,
    creatures: BySide<CreatureId>,
    beams: Vec<Vec<State>>,
    trail: Vec<(Option<usize>, Vec<Told>)>,
}

impl<'l> Listener<'l> {
    pub fn new(costs: &'l Costs<'l>) -> Self {
        let expectations =
            Topic::of_battles(costs.game).map(|topic| (topic, costs.expectation(topic)));
        Self { costs, expectations: expectations.collect() }
    }

    /// The cost of the likeliest battle, and all that it says.
    pub fn hear(&self, stretch: &Stretch, creatures: BySide<CreatureId>) -> (f32, Vec<Told>) {
        let (game, length) = (self.costs.game, stretch.units.len());
        let beams = vec![Vec::new(); length + 1];
        let mut hearing =
            Hearing { listener: self, game, stretch, creatures, beams, trail: Vec::new() };
        let mut seen = Vec::new();
        for terrain in game.terrains().filter(|&id| stretch.terrain.is_none_or(|known| known == id))
        {
            let stats = Side::BOTH.map(|side| game[creatures[side]].stats_on(terrain));
            for start in hidden::starts(game, creatures, terrain).take(if seen.contains(&stats) {
                0
            } else {
                OUTCOMES
            }) {
                hearing.go_on(0, (0.0, None), start.battle, &start.events);
            }
            seen.push(stats);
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
            |state: &State| -state.cost - if state.battle.ending().is_none() { 2.0 } else { 0.0 };
        let Some(best) =
            first_best(hearing.beams[length].iter().map(|state| (state, merit(state))))
        else {
            return (0.0, Vec::new());
        };
        let back =
            std::iter::successors(best.trail, |&entry| hearing.trail[entry].0).collect::<Vec<_>>();
        (
            best.cost,
            back.into_iter()
                .rev()
                .flat_map(|entry| hearing.trail[entry].1.iter().copied())
                .collect(),
        )
    }
}

impl Hearing<'_> {
    fn telling(&self, saying: &Saying, at: usize) -> f32 {
        let scene = Scene {
            game: self.game,
            saying,
            creatures: self.creatures,
            terrain: self.stretch.terrain,
        };
        self.listener.costs.telling(
            scene,
            &self.listener.expectations[&saying.topic],
            &self.stretch.units[at],
        )
    }

    /// Tries the actions that the piece at `at` is likeliest to announce.
    fn act(&mut self, at: usize, state: &State) {
        let (game, battle, unit) = (self.game, &state.battle, &self.stretch.units[at]);
        let Some(to_act) = battle.to_act().filter(|_| unit.starts_line) else { return };
        let named = unit.fills.iter().filter_map(|fill| match fill.meaning {
            Meaning::Thing(Thing::Skill(skill)) => Some(skill),
            _ => None,
        });
        let mut acts = Vec::new();
        for side in Side::BOTH {
            let out_of_turn = if side == to_act { 0.0 } else { 4.0 };
            let known = &game[self.creatures[side]].skills;
            let skills = known
                .iter()
                .map(|&skill| (skill, 0.0))
                .chain(named.clone().filter(|it| !known.contains(it)).map(|it| (it, 3.0)));
            acts.extend(
                skills.map(|(skill, cost)| (side, Action::Skill(skill), cost + out_of_turn)),
            );
            let must_pass = side == to_act && battle.usable_skills(game).is_empty();
            acts.push((side, Action::Pass, if must_pass { 0.0 } else { 2.0 + out_of_turn }));
        }
        acts.extend(
            game.items()
                .filter(|_| to_act == Side::Player)
                .map(|item| (Side::Player, Action::Item(item), 1.0)),
        );
        // Where messages share lines, the telling piece may be the second or the third.
        let pieces = self.stretch.units[at + 1..]
            .iter()
            .take_while(|unit| !unit.starts_line)
            .take(2)
            .count();
        let opening = |&(side, action, cost): &(Side, Action, f32)| {
            let heading = Saying::heading(game, battle, side, action);
            cost + (at..=at + pieces).map(|at| self.telling(&heading, at)).fold(f32::MAX, f32::min)
        };
        let openings: Vec<f32> = acts.iter().map(opening).collect();
        let dearest = openings.iter().fold(5.0_f32, |lowest, &cost| lowest.min(cost)) + 1.5;
        for ((side, action, cost), _) in
            acts.into_iter().zip(openings).filter(|&(_, cost)| cost <= dearest)
        {
            self.play(at, (state.cost + cost, state.trail), battle, (side, action));
        }
    }

    fn play(
        &mut self,
        at: usize,
        (cost, trail): (f32, Option<usize>),
        battle: &Battle,
        act: (Side, Action),
    ) {
        let (game, is_near_end) = (self.game, at + NEAR_END >= self.stretch.units.len());
        let with_hp = |side, hp| {
            let mut changed = hidden::guesses(game, battle, act.1, Unknowns::default()).remove(0);
            changed.force_stat(side, Stat::Hp, hp);
            changed
        };
        let (mut events, mut fainted) = (Vec::new(), BySide::<bool>::default());
        let mut each_way =
            |before: &Battle, extra: f32, must_end: bool, fainted: &mut BySide<bool>| {
                let mut left = OUTCOMES;
                before.each_way(game, act, &[], &mut events, |_, after, events| {
                    let winner = after.ending().and_then(Ending::winner);
                    winner.inspect(|winner| fainted[winner.other()] = true);
                    let is_draw = after.ending() == Some(Ending::Draw);
                    if !must_end || winner.is_some() {
                        self.go_on(
                            at,
                            (cost + extra + if is_draw { 1.0 } else { 0.0 }, trail),
                            after,
                            events,
                        );
                    }
                    left -= 1;
                    if left > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                });
            };
        for (index, guess) in hidden::guesses(
            game,
            battle,
            act.1,
            Unknowns { may_draw: is_near_end, may_break: true },
        )
        .iter()
        .enumerate()
        {
            each_way(guess, if index == 0 { 0.0 } else { 0.5 }, false, &mut fainted);
        }
        for side in Side::BOTH {
            if fainted[side] {
                each_way(&with_hp(side, LOOSE_HP), 2.0, false, &mut BySide::default());
            }
            if is_near_end {
                each_way(&with_hp(side, 1), 2.0, true, &mut BySide::default());
            }
        }
    }

    /// Lays an action's sayings along the pieces from `from` on, and keeps each way that it can end.
    fn go_on(
        &mut self,
        from: usize,
        (cost, trail): (f32, Option<usize>),
        mut after: Battle,
        events: &[Event],
    ) {
        let mut sayings = Vec::with_capacity(8);
        Saying::each(self.game, events, |_, saying| sayings.push(saying));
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
                    *cell = if so_far + cost < cell.0 {
                        (so_far + cost, (more_said, more_taken))
                    } else {
                        *cell
                    };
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
                    told.extend(
                        (more_said > 0)
                            .then(|| (sayings[said], (more_taken > 0).then_some(from + taken))),
                    );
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
        battle: &Battle,
        trail: impl FnOnce(&mut Vec<(Option<usize>, Vec<Told>)>) -> Option<usize>,
    ) {
        let beam = &mut self.beams[at];
        let place = beam.partition_point(|state| state.cost <= cost);
        let is_known = beam[..place].iter().any(|state| state.battle == *battle);
        if place < BEAM && !is_known && beam.first().is_none_or(|best| cost <= best.cost + WIDTH) {
            beam.retain(|state| state.battle != *battle && state.cost <= cost + WIDTH);
            beam.insert(
                place,
                State { battle: battle.clone(), cost, trail: trail(&mut self.trail) },
            );
            beam.truncate(BEAM);
        }
    }
}
