//! The depth-first walk that finds components, by Gabow's path-based method.

use std::ops::Range;

use super::component::Component;
use super::table::{Key, Node};
use super::{Play, Plays, Solver, Unsolved, census, successors};
use crate::battle::Action;
use crate::game::Game;

/// The new positions after which it is worth asking whether the rest can fit.
const CENSUS_AFTER: usize = 20_000;

/// One outcome of one of a node's options. A side that does not optimise has a single option.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub probability: f64,
    pub to: u32,
    pub ends_turn: bool,
    pub ends_option: bool,
}

/// A node that has been expanded and is not yet solved.
pub(super) struct Open {
    pub node: u32,
    pub links: Range<u32>,
}

/// Links are kept only until their component is solved, so memory goes mostly to positions.
pub(super) struct Explorer<'a> {
    solver: &'a mut Solver,
    game: &'a Game,
    links: Vec<Link>,
    open: Vec<Open>,
    /// The way down from the start: each node's place in `open`, and its next link to follow.
    path: Vec<(u32, u32)>,
    /// The places in `open` at which a component may begin.
    roots: Vec<u32>,
    actions: Vec<Action>,
    keys: Vec<Key>,
}

impl<'a> Explorer<'a> {
    pub fn new(solver: &'a mut Solver, game: &'a Game) -> Self {
        let (links, open, path, roots, actions, keys) = Default::default();
        Self { solver, game, links, open, path, roots, actions, keys }
    }

    /// Solves `start` and all that it leads to.
    pub fn solve(mut self, start: u32, plays: &mut impl Plays) -> Result<(), Unsolved> {
        let (mut component, mut expanded) = (Component::default(), 0);
        self.expand(start, plays)?;
        while let Some((place, next)) = self.path.last_mut() {
            if *next == self.open[*place as usize].links.end {
                let place = *place;
                self.path.pop();
                if self.roots.pop_if(|root| *root == place).is_some() {
                    let first_link = self.open[place as usize].links.start;
                    component.solve(self.solver, &mut self.open[place as usize..], &self.links)?;
                    self.open.truncate(place as usize);
                    self.links.truncate(first_link as usize);
                }
                continue;
            }
            let to = self.links[*next as usize].to;
            *next += 1;
            match self.solver.table[to].mark {
                Node::SOLVED => {}
                Node::UNSEEN => {
                    self.expand(to, plays)?;
                    expanded += 1;
                    if expanded == CENSUS_AFTER {
                        self.take_census(start, plays)?;
                    }
                }
                place => while self.roots.pop_if(|root| *root > place).is_some() {},
            }
        }
        Ok(())
    }

    fn take_census(&self, start: u32, plays: &mut impl Plays) -> Result<(), Unsolved> {
        let (start, budget) = (self.solver.table.battle(self.game, start), self.solver.budget);
        let overflows = census::overflows(self.game, &start, budget, plays)?;
        if overflows { Err(Unsolved::TooLarge { budget }) } else { Ok(()) }
    }

    fn expand(&mut self, node: u32, plays: &mut impl Plays) -> Result<(), Unsolved> {
        let Solver { side, budget, ref mut table, .. } = *self.solver;
        let battle = table.battle(self.game, node);
        let play = plays(&battle)?;
        play.actions(self.game, &battle, &mut self.actions);
        let optimises = matches!(play, Play::Best);
        let share = if optimises { 1.0 } else { 1.0 / self.actions.len() as f64 };
        let most_links = (budget as usize).saturating_mul(6).clamp(1 << 20, 1 << 31);
        let first_link = self.links.len() as u32;
        for (index, &action) in self.actions.iter().enumerate() {
            for (probability, after) in successors(self.game, &battle, action) {
                if self.links.len() == most_links || !table.fits(budget) {
                    return Err(Unsolved::TooLarge { budget });
                }
                self.keys.push(table.key_of(&after, side));
                self.links.push(Link {
                    probability: share * probability,
                    to: 0,
                    ends_turn: after.turn() > battle.turn(),
                    ends_option: false,
                });
            }
            if let Some(last) = self.links.last_mut() {
                last.ends_option = optimises || index + 1 == self.actions.len();
            }
        }
        // Looked up together, so that their waits for memory overlap.
        table.outcomes += self.keys.len() as u64;
        for (link, key) in self.links[first_link as usize..].iter_mut().zip(self.keys.drain(..)) {
            link.to = table.node_of(key);
        }
        if !table.fits(budget) {
            return Err(Unsolved::TooLarge { budget });
        }
        let place = self.open.len() as u32;
        table[node].mark = place;
        self.open.push(Open { node, links: first_link..self.links.len() as u32 });
        self.path.push((place, first_link));
        self.roots.push(place);
        Ok(())
    }
}
