//! The depth-first walk that finds components, by Gabow's path-based method.

use super::budget::{Budget, Cost, Watch};
use super::census;
use super::component::{Component, Open, Transition};
use super::play::{Play, Plays};
use super::table::{Key, Node, Table};
use super::unsolved::Unsolved;
use super::value::Growth;
use crate::battle::{Action, Side};
use crate::game::Game;

/// The new positions after which it is worth asking whether the rest can fit.
const CENSUS_AFTER: u64 = 20_000;
/// The work between two reports to the watch.
const REPORT_AFTER: u64 = 1 << 14;

/// What is being solved, and within what.
#[derive(Clone, Copy)]
pub(super) struct Problem<'a> {
    pub game: &'a Game,
    pub side: Side,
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
    actions: Vec<(Action, f64)>,
    keys: Vec<Key>,
    /// The positions that were in the table before the start.
    states_before: u32,
    /// The positions that this walk has expanded, and the work of that.
    expanded: Cost,
    /// The table's cost when the watch was last told.
    reported: Cost,
}

impl<'a> Explorer<'a> {
    pub fn new(problem: Problem<'a>, table: &'a mut Table) -> Self {
        let (transitions, open, path, roots, actions, keys, expanded) = Default::default();
        let states_before = table.states() - 1;
        let reported = Cost { states: states_before.into(), work: table.work };
        Self {
            problem,
            table,
            transitions,
            open,
            path,
            roots,
            actions,
            keys,
            states_before,
            expanded,
            reported,
        }
    }

    /// Solves `start`, which must be the newest node, and all that it leads to.
    pub fn solve(mut self, start: u32, plays: &mut impl Plays) -> Result<(), Unsolved> {
        let mut component = Component::default();
        self.expand(start, plays)?;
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
            match self.table[to].mark {
                Node::SOLVED => {}
                Node::UNSEEN => {
                    self.expand(to, plays)?;
                    if self.expanded.states == CENSUS_AFTER {
                        let Problem { game, budget, watch, .. } = self.problem;
                        census::take(game, &self.table.battle(game, start), budget, plays, watch)?;
                    }
                }
                place => while self.roots.pop_if(|root| *root > place).is_some() {},
            }
        }
        self.report()
    }

    /// Solves the component that begins at this place in `open`.
    fn close(&mut self, component: &mut Component, place: usize) -> Result<(), Unsolved> {
        let first_transition = self.open[place].transitions.start;
        let members = &mut self.open[place..];
        component.set_out(self.table, self.problem.growth, members, &self.transitions);
        component.settle(|work| {
            self.table.work += work;
            if self.table.work > self.problem.budget.work() {
                return Err(Unsolved::TooLong);
            }
            self.report_if_due()
        })?;
        component.store(self.table, &self.open[place..]);
        self.open.truncate(place);
        self.transitions.truncate(first_transition as usize);
        Ok(())
    }

    fn expand(&mut self, node: u32, plays: &mut impl Plays) -> Result<(), Unsolved> {
        let Problem { game, side, budget, .. } = self.problem;
        let battle = self.table.battle(game, node);
        let play = plays(&battle)?;
        play.actions(game, &battle, &mut self.actions);
        let optimises = matches!(play, Play::Best);
        let (first, work_before) = (self.transitions.len() as u32, self.table.work);
        if optimises && battle.has_waiting_choice() {
            // It must not see that choice, so the other side makes it afresh after this one's.
            self.actions.clear();
            self.keys.push(self.table.key_of(&battle.as_seen(), side));
            let (to, ends_turn, ends_option) = (0, false, true);
            self.transitions.push(Transition { probability: 1.0, to, ends_turn, ends_option });
        }
        for index in 0..self.actions.len() {
            let (action, share) = self.actions[index];
            for (probability, after, work) in battle.weighed_successors(game, action) {
                self.table.work += u64::from(work);
                if self.transitions.len() == budget.transitions()
                    || self.table.work - work_before > budget.fair_trial()
                    || !self.table.fits(budget)
                {
                    return Err(budget.exceeded());
                }
                self.report_if_due()?;
                self.keys.push(self.table.key_of(&after, side));
                self.transitions.push(Transition {
                    probability: share * probability,
                    to: 0,
                    ends_turn: after.turn() > battle.turn(),
                    ends_option: false,
                });
            }
            if let Some(last) = self.transitions.last_mut() {
                last.ends_option = optimises || index + 1 == self.actions.len();
            }
        }
        // Looked up together, so that their waits for memory overlap.
        let new = self.transitions[first as usize..].iter_mut();
        for (transition, key) in new.zip(self.keys.drain(..)) {
            transition.to = self.table.node_of(key);
        }
        self.expanded.states += 1;
        self.expanded.work += self.table.work - work_before;
        let known = (self.table.states() - self.states_before).into();
        if !self.table.fits(budget)
            || budget.is_hopeless(self.expanded.work, self.expanded.states, known)
        {
            return Err(budget.exceeded());
        }
        let place = self.open.len() as u32;
        self.table[node].mark = place;
        self.open.push(Open { node, transitions: first..self.transitions.len() as u32 });
        self.path.push((place, first));
        self.roots.push(place);
        Ok(())
    }

    #[inline]
    fn report_if_due(&mut self) -> Result<(), Unsolved> {
        if self.table.work - self.reported.work < REPORT_AFTER { Ok(()) } else { self.report() }
    }

    fn report(&mut self) -> Result<(), Unsolved> {
        let now = Cost { states: self.table.states().into(), work: self.table.work };
        let Cost { states, work } = std::mem::replace(&mut self.reported, now);
        (self.problem.watch)(Cost { states: now.states - states, work: now.work - work })
    }
}
