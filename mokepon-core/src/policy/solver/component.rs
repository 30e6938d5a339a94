//! Solves positions that can all reach each other, by Gauss–Seidel value iteration from below.

use std::ops::Range;

use super::table::{Node, Table};
use super::unsolved::Unsolved;
use super::value::{Growth, Value};

/// Sweeping stops when no chance moves by more than this.
const SETTLED: f64 = 1e-12;
/// A component gets this many sweeps, or more if it is small enough to stay within `VISITS`.
const SWEEPS: usize = 1_000;
const VISITS: usize = 20_000_000;
/// The visits to a transition that take as long as finding one.
const VISITS_A_UNIT: usize = 128;

/// One outcome of one of a node's options. A side that does not optimise has a single option.
#[derive(Clone, Copy)]
pub(super) struct Transition {
    pub probability: f64,
    pub to: u32,
    pub ends_turn: bool,
    pub ends_option: bool,
}

/// A node that has been expanded and is not yet solved.
pub(super) struct Open {
    pub node: u32,
    pub transitions: Range<u32>,
}

/// One component's equations. It is reused, to save allocating for each.
#[derive(Default)]
pub(super) struct Component {
    values: Vec<Value>,
    /// For each member, where its options end.
    members: Vec<u32>,
    /// For each option, what its solved outcomes are worth, and where its terms end.
    options: Vec<(Value, u32)>,
    /// For each outcome within the component, its weight and its member.
    terms: Vec<(Value, u32)>,
}

impl Component {
    /// Every transition of `members` must lead to another of them, or to a solved node.
    pub fn set_out(
        &mut self,
        table: &mut Table,
        growth: Growth,
        members: &mut [Open],
        transitions: &[Transition],
    ) {
        // Rounding depends on the order, which so must not depend on where the walk came in.
        members.sort_unstable_by(|a, b| table.compare(a.node, b.node));
        for (place, member) in members.iter().enumerate() {
            table[member.node].mark = place as u32;
        }
        self.values.clear();
        self.values.resize(members.len(), Value::default());
        self.members.clear();
        self.options.clear();
        self.terms.clear();
        let mut known = Value::default();
        for Open { transitions: Range { start, end }, .. } in members {
            for transition in &transitions[*start as usize..*end as usize] {
                let weight = growth.weight(transition.probability, transition.ends_turn);
                match table[transition.to] {
                    Node { mark: Node::SOLVED, value, .. } => known.add(weight, value),
                    Node { mark, .. } => self.terms.push((weight, mark)),
                }
                if transition.ends_option {
                    self.options.push((std::mem::take(&mut known), self.terms.len() as u32));
                }
            }
            self.members.push(self.options.len() as u32);
        }
    }

    /// Sweeps until the values stand still. `charge` is told of the work, and may put a stop to it.
    pub fn settle(
        &mut self,
        mut charge: impl FnMut(u64) -> Result<(), Unsolved>,
    ) -> Result<(), Unsolved> {
        let mut visits = 0;
        for _ in 0..SWEEPS.max(VISITS / self.terms.len().max(1)) {
            if self.sweep() <= SETTLED || self.terms.is_empty() {
                return Ok(());
            }
            visits += self.terms.len();
            charge((visits / VISITS_A_UNIT) as u64)?;
            visits %= VISITS_A_UNIT;
        }
        Err(Unsolved::TooLong)
    }

    pub fn store(&self, table: &mut Table, members: &[Open]) {
        for (member, &value) in members.iter().zip(&self.values) {
            let node = &mut table[member.node];
            (node.mark, node.value) = (Node::SOLVED, value);
        }
    }

    /// Returns the largest change.
    fn sweep(&mut self) -> f64 {
        let (mut first_option, mut first_term, mut change) = (0, 0, 0.0);
        for (member, &end) in self.members.iter().enumerate() {
            let mut best = Value::default();
            for &(mut sum, end) in &self.options[first_option..end as usize] {
                for &(weight, to) in &self.terms[first_term..end as usize] {
                    sum.add(weight, self.values[to as usize]);
                }
                first_term = end as usize;
                best = if sum.win > best.win { sum } else { best };
            }
            first_option = end as usize;
            let gain = best.win - self.values[member].win;
            change = if gain > change { gain } else { change };
            self.values[member] = best;
        }
        change
    }
}
