//! The depth-first walk that finds components, by Gabow's path-based method.

use mokepon_engine::battle::{Battle, Side};
use mokepon_rules::game::Game;

use super::budget::{Budget, Cost, Unsolved, Watch};
use super::component::{Component, Open, Transition};
use super::play::{Goal, Options, Plays, Scratch};
use super::recall::{Outcome, Recall};
use super::table::{Mark, Table};
use super::value::Growth;
use super::{Purpose, census};

/// The new positions after which it is worth asking whether the rest can fit.
const CENSUS_AFTER: u64 = 20_000;
/// The work between two reports to the watch.
const REPORT_AFTER: u64 = 1 << 14;

/// What is being solved, and within what.
#[derive(Clone, Copy)]
pub(super) struct Problem<'a> {
    pub game: &'a Game,
    pub side: Side,
    pub purpose: Purpose,
    pub turn_limit: u32,
    pub growth: Growth,
    pub budget: Budget,
    pub watch: Watch<'a>,
}

/// Transitions are kept only until their component is solved, so memory goes mostly to positions.
pub(super) struct Explorer<'a> {
    problem: Problem<'a>,
    table: &'a mut Table,
    transitions: Vec<Transition>,
    open: Vec<Open>,
    /// The way down from the start: each node's place in `open`, and its next transition.
    path: Vec<(u32, u32)>,
    /// The places in `open` at which a component may begin.
    roots: Vec<u32>,
    options: Options,
    recall: Recall,
    /// The positions that were in the table before the start.
    states_before: u32,
    /// The positions that this walk has expanded, and the work of that.
    expanded: Cost,
    meter: Meter<'a>,
}

impl<'a> Explorer<'a> {
    pub fn new(problem: Problem<'a>, table: &'a mut Table) -> Self {
        let (transitions, open, path, roots, options, expanded) = Default::default();
        let states_before = table.states() - 1;
        let reported = Cost { states: states_before.into(), work: table.work };
        Self {
            problem,
            table,
            transitions,
            open,
            path,
            roots,
            options,
            recall: Recall::new(problem.game),
            states_before,
            expanded,
            meter: Meter { budget: problem.budget, watch: problem.watch, reported },
        }
    }

    /// Solves a battle, whose node `start` must be the newest, and all that it leads to.
    pub fn solve(
        mut self,
        battle: &Battle,
        start: u32,
        plays: &mut dyn Plays,
    ) -> Result<(), Unsolved> {
        let Problem { game, side, budget, watch, .. } = self.problem;
        let (mut component, scratch) = (Component::default(), &mut Scratch::like(battle));
        let battle = &mut battle.clone();
        self.expand(start, plays, battle, scratch)?;
        while let Some((place, next)) = self.path.last_mut() {
            if *next == self.open[*place as usize].transitions.end {
                let place = *place;
                self.path.pop();
                if self.roots.pop_if(|root| *root == place).is_some() {
                    self.close(&mut component, place as usize)?;
                }
                continue;
            }
            let to = self.transitions[*next as usize].to;
            *next += 1;
            match self.table.mark(to) {
                Mark::Solved(_) => {}
                Mark::Unseen => {
                    self.expand(to, plays, battle, scratch)?;
                    if self.expanded.states == CENSUS_AFTER {
                        self.table.unpack(game, self.table.key(start), battle);
                        census::take(game, battle, side, budget, plays, watch)?;
                    }
                }
                Mark::Open(place) => while self.roots.pop_if(|root| *root > place).is_some() {},
            }
        }
        self.meter.report(self.table)
    }

    /// Solves the component that begins at this place in `open`.
    fn close(&mut self, component: &mut Component, place: usize) -> Result<(), Unsolved> {
        let first_transition = self.open[place].transitions.start;
        let members = &mut self.open[place..];
        component.set_out(self.table, self.problem.growth, members, &self.transitions);
        let is_settled = component.settle(self.problem.turn_limit, |work| {
            self.table.work += work;
            if self.table.work > self.problem.budget.work() {
                return Err(Unsolved::TooLong);
            }
            self.meter.report_if_due(self.table)
        })?;
        if !is_settled && self.problem.purpose == Purpose::Odds {
            return Err(Unsolved::TooLong);
        }
        component.store(self.table, &self.open[place..]);
        self.open.truncate(place);
        self.transitions.truncate(first_transition as usize);
        Ok(())
    }

    fn expand(
        &mut self,
        node: u32,
        plays: &mut dyn Plays,
        battle: &mut Battle,
        scratch: &mut Scratch,
    ) -> Result<(), Unsolved> {
        let Problem { game, side, budget, .. } = self.problem;
        let Self { table, transitions, options, recall, meter, .. } = self;
        let key = table.key(node);
        table.unpack(game, key, battle);
        let actor = battle.to_act().expect("a finished battle is solved from the start");
        options.list(&plays(battle)?, game, battle, side);
        let (shape, first, work_before) = (options.shape, transitions.len() as u32, table.work);
        let optimises = shape.goal != Goal::Mean;
        if optimises && battle.has_waiting_choice() {
            // It must not see that choice, so the other side makes it afresh after this one's.
            options.choices.clear();
            let seen = table.key_of(&battle.as_seen(), side);
            let (to, ends_turn, ends_option) = (table.node_of(seen), false, true);
            transitions.push(Transition { probability: 1.0, to, ends_turn, ends_option });
        }
        for (index, choice) in options.choices.iter().enumerate() {
            let (outcomes, work) = recall.outcomes((key, actor, choice.action), |outcomes| {
                let start = table.work;
                choice.visit_outcomes(game, battle, scratch, |probability, after, work| {
                    let (to, ends_turn) = (table.key_of(after, side), after.turn() > battle.turn());
                    outcomes.push(Outcome { probability, to, ends_turn });
                    table.work += u64::from(work);
                    meter.check(table, transitions.len() + outcomes.len(), table.work - work_before)
                })?;
                Ok::<_, Unsolved>(table.work - start)
            })?;
            table.work += u64::from(work);
            transitions.extend(outcomes.iter().map(|&Outcome { probability, to, ends_turn }| {
                Transition {
                    probability: choice.share * probability,
                    to: table.node_of(to),
                    ends_turn,
                    ends_option: false,
                }
            }));
            if let Some(last) = transitions.last_mut() {
                last.ends_option = optimises || index + 1 == options.choices.len();
            }
        }
        meter.check(table, transitions.len(), table.work - work_before)?;
        self.expanded.states += 1;
        self.expanded.work += self.table.work - work_before;
        let known = (self.table.states() - self.states_before).into();
        if budget.is_hopeless(self.expanded.work, self.expanded.states, known) {
            return Err(budget.exceeded());
        }
        let place = self.open.len() as u32;
        self.table.set_mark(node, Mark::Open(place));
        self.open.push(Open {
            node,
            key,
            transitions: first..self.transitions.len() as u32,
            shape,
        });
        self.path.push((place, first));
        self.roots.push(place);
        Ok(())
    }
}

/// Holds a solve to its budget, and tells the watch what it costs.
struct Meter<'a> {
    budget: Budget,
    watch: Watch<'a>,
    /// The table's cost when the watch was last told.
    reported: Cost,
}

impl Meter<'_> {
    #[inline(always)]
    fn check(
        &mut self,
        table: &Table,
        transitions: usize,
        work_of_position: u64,
    ) -> Result<(), Unsolved> {
        if transitions > self.budget.transitions()
            || work_of_position > self.budget.fair_trial()
            || !table.fits(self.budget)
        {
            return Err(self.budget.exceeded());
        }
        self.report_if_due(table)
    }

    #[inline(always)]
    fn report_if_due(&mut self, table: &Table) -> Result<(), Unsolved> {
        if table.work - self.reported.work < REPORT_AFTER { Ok(()) } else { self.report(table) }
    }

    fn report(&mut self, table: &Table) -> Result<(), Unsolved> {
        let now = Cost { states: table.states().into(), work: table.work };
        let Cost { states, work } = std::mem::replace(&mut self.reported, now);
        (self.watch)(Cost { states: now.states - states, work: now.work - work })
    }
}
