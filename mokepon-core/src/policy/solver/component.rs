//! Solves positions that can all reach each other, by Gauss–Seidel value iteration from below.

use super::explore::{Link, Open};
use super::table::Node;
use super::{Solver, Unsolved, Value};

/// Sweeping stops when no chance moves by more than this.
const SETTLED: f64 = 1e-12;
/// A component gets this many sweeps, or more if it is small enough to stay within `LINK_VISITS`.
const SWEEPS: usize = 1_000;
const LINK_VISITS: usize = 20_000_000;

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
    /// Every link of `members` must lead to another of them, or to a solved node.
    pub fn solve(
        &mut self,
        solver: &mut Solver,
        members: &mut [Open],
        links: &[Link],
    ) -> Result<(), Unsolved> {
        // Rounding depends on the order, which so must not depend on where the walk came in.
        members.sort_unstable_by(|a, b| solver.table.compare(a.node, b.node));
        for (place, member) in members.iter().enumerate() {
            solver.table[member.node].mark = place as u32;
        }
        self.set_out(solver, members, links);
        let sweeps = SWEEPS.max(LINK_VISITS / self.terms.len().max(1));
        if !(0..sweeps).any(|_| self.sweep() <= SETTLED || self.terms.is_empty()) {
            return Err(Unsolved::TooLong);
        }
        for (member, &value) in members.iter().zip(&self.values) {
            let node = &mut solver.table[member.node];
            (node.mark, node.value) = (Node::SOLVED, value);
        }
        Ok(())
    }

    fn set_out(&mut self, solver: &Solver, members: &[Open], links: &[Link]) {
        self.values.clear();
        self.values.resize(members.len(), Value::default());
        self.members.clear();
        self.options.clear();
        self.terms.clear();
        let mut known = Value::default();
        for member in members {
            for link in &links[member.links.start as usize..member.links.end as usize] {
                let weight = solver.weight(link.probability, link.ends_turn);
                match solver.table[link.to] {
                    Node { mark: Node::SOLVED, value, .. } => known.add(weight, value),
                    Node { mark, .. } => self.terms.push((weight, mark)),
                }
                if link.ends_option {
                    self.options.push((std::mem::take(&mut known), self.terms.len() as u32));
                }
            }
            self.members.push(self.options.len() as u32);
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
