//! Solves positions that can all reach each other, by Gauss–Seidel value iteration from below.

use std::ops::Range;

use super::budget::Unsolved;
use super::play::{Goal, Shape};
use super::table::{Key, Mark, Table};
use super::value::{Growth, OptionValues, Value};

/// Sweeping stops when no chance moves by more than this.
const SETTLED: f64 = 1e-12;
/// A component gets this many sweeps, or more if it is small enough to stay within `VISITS`.
const SWEEPS: usize = 1_000;
const VISITS: usize = 20_000_000;
/// The visits to a transition that take as long as finding one.
const VISITS_A_UNIT: usize = 128;
const VISITS_A_COLUMN: usize = 16;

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
    pub key: Key,
    pub transitions: Range<u32>,
    pub shape: Shape,
}

/// One component's equations. It is reused, to save allocating for each.
#[derive(Default)]
pub(super) struct Component {
    values: Vec<Value>,
    members: Vec<Equation>,
    /// The outcomes within the component, option by option.
    terms: Vec<Term>,
    /// For each option with such outcomes, what its other outcomes are worth, and its terms.
    options: Vec<(Value, Range<u32>)>,
    weighed: OptionValues,
    /// The visits that take as long as one sweep's matrix games.
    matrix_visits: usize,
}

struct Equation {
    /// The best of its options that leave the component whatever happens.
    settled: Value,
    options: Range<u32>,
    shape: Shape,
}

struct Term {
    weight: Value,
    member: u32,
}

impl Component {
    /// Every transition of `members` must lead to another of them, or to a solved node.
    #[inline(never)]
    pub fn set_out(
        &mut self,
        table: &mut Table,
        growth: Growth,
        members: &mut [Open],
        transitions: &[Transition],
    ) {
        // Rounding depends on the order, which so must not depend on where the walk came in.
        members.sort_unstable_by(|a, b| table.compare(a.key, b.key));
        for (place, member) in members.iter().enumerate() {
            table.set_mark(member.node, Mark::Open(place as u32));
        }
        self.values.clear();
        self.values.resize(members.len(), Value::default());
        self.members.clear();
        self.options.clear();
        self.terms.clear();
        self.matrix_visits = 0;
        for &mut Open { transitions: Range { start, end }, shape, .. } in members {
            let (mut known, mut first_term) = (Value::default(), self.terms.len() as u32);
            let (mut settled, first_option) = (shape.goal.worst(), self.options.len() as u32);
            for transition in &transitions[start as usize..end as usize] {
                let weight = growth.weight(transition.probability, transition.ends_turn);
                match table.mark(transition.to) {
                    Mark::Solved(value) => known.add(weight, value),
                    Mark::Open(member) => self.terms.push(Term { weight, member }),
                    Mark::Unseen => unreachable!("the walk has followed every transition"),
                }
                if transition.ends_option {
                    let (known, terms) =
                        (std::mem::take(&mut known), first_term..self.terms.len() as u32);
                    first_term = terms.end;
                    if terms.is_empty() && shape.columns == 1 {
                        settled = shape.goal.better(settled, known);
                    } else {
                        self.options.push((known, terms));
                    }
                }
            }
            self.matrix_visits += usize::from(shape.columns - 1) * VISITS_A_COLUMN;
            self.members.push(Equation {
                settled,
                options: first_option..self.options.len() as u32,
                shape,
            });
        }
    }

    /// Sweeps until the values stand still, and says whether they did. If not, they are at least the
    /// chances of winning within `actions`. `charge` is told of the work, and may put a stop to it.
    pub fn settle(
        &mut self,
        actions: u32,
        mut charge: impl FnMut(u64) -> Result<(), Unsolved>,
    ) -> Result<bool, Unsolved> {
        let mut visits = 0;
        for sweep in 0..SWEEPS.max(VISITS / self.terms.len().max(1)).max(actions as usize) {
            // Energy goes both up and down, so values have to spread both ways.
            let order = 0..self.members.len();
            let change = if sweep % 2 == 0 { self.sweep(order) } else { self.sweep(order.rev()) };
            if change <= SETTLED || self.terms.is_empty() {
                return Ok(true);
            }
            visits += self.terms.len() + self.matrix_visits;
            charge((visits / VISITS_A_UNIT) as u64)?;
            visits %= VISITS_A_UNIT;
        }
        Ok(false)
    }

    pub fn store(&self, table: &mut Table, members: &[Open]) {
        for (member, &value) in members.iter().zip(&self.values) {
            table.set_mark(member.node, Mark::Solved(value));
        }
    }

    /// Returns the largest change.
    #[inline(never)]
    fn sweep(&mut self, order: impl Iterator<Item = usize>) -> f64 {
        let Self { values, members, options, terms, weighed, .. } = self;
        let (values, mut change) = (values.as_mut_slice(), 0.0);
        for place in order {
            let &Equation { settled, options: Range { start, end }, shape } = &members[place];
            let sums = options[start as usize..end as usize].iter().map(
                |&(mut sum, Range { start, end })| {
                    for term in &terms[start as usize..end as usize] {
                        sum.add(term.weight, values[term.member as usize]);
                    }
                    sum
                },
            );
            let value = if shape.columns == 1 {
                // The goal is asked for once, outside the loop over the options.
                match shape.goal {
                    Goal::Lowest => sums.fold(settled, |best, sum| Goal::Lowest.better(best, sum)),
                    _ => sums.fold(settled, |best, sum| Goal::Highest.better(best, sum)),
                }
            } else {
                weighed.values.clear();
                weighed.values.extend(sums);
                let value = weighed.weigh(shape);
                // Values only rise, so a fall is rounding, and would keep them from settling.
                value.with_win(value.win.max(values[place].win))
            };
            let gain = value.win - values[place].win;
            change = if gain > change { gain } else { change };
            values[place] = value;
        }
        change
    }
}
