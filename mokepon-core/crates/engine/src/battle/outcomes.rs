//! Every way that an action can go, found by playing it with dice that try each answer in turn.

use mokepon_rules::game::Game;
use smallvec::SmallVec;

use super::{Action, Battle, Event, Refusal};
use crate::dice::{Dice, Roll};

/// One way that an action can go.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// How likely it is; never 0.
    pub probability: f64,
    /// The battle afterwards.
    pub battle: Battle,
    /// What happened.
    pub events: Vec<Event>,
}

impl Battle {
    /// Every way that an action can go: one outcome for each sequence of rolls, so two may leave
    /// the same battle. They are found lazily, since data with many rolls can have very many.
    ///
    /// ```
    /// # use mokepon_core::*;
    /// # let game = Game::classic();
    /// let setup = Setup::default().player(game.creature("Owlet")?);
    /// let battle = Battle::start(&game, &setup, &mut SeededDice::new(1, 0), &mut ());
    /// let bite = Action::Skill(game.skill("Bite")?);
    /// assert_eq!(battle.outcomes(&game, bite)?.count(), 2); // a hit and a miss
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn outcomes<'a>(
        &'a self,
        game: &'a Game,
        action: Action,
    ) -> Result<impl Iterator<Item = Outcome> + 'a, Refusal> {
        let side = self.check(game, action)?;
        Ok(Outcome::all(move |dice, events| {
            let mut battle = self.clone();
            battle.act_any(game, side, action, dice, events);
            battle
        }))
    }

    /// As [`outcomes`](Self::outcomes) of a legal action, for solvers: with no events, and with no
    /// branch for a roll that only picks wording. `visit` is shown each until it fails, with the
    /// [work](Self::act_and_weigh) that it took. They are all played in `scratch`, which saves making
    /// a battle for each.
    #[inline]
    #[doc(hidden)]
    pub fn visit_successors<E>(
        &self,
        game: &Game,
        action: Action,
        scratch: &mut Self,
        mut visit: impl FnMut(f64, &Self, u32) -> Result<(), E>,
    ) -> Result<(), E> {
        let side = self.to_act().expect("a legal action is someone's");
        let mut dice = WalkingDice::new(false);
        loop {
            scratch.clone_from(self);
            let work = scratch.act_one_way(game, side, action, &mut dice);
            visit(dice.probability, scratch, work)?;
            if !dice.advance() {
                return Ok(());
            }
        }
    }

    /// What `choose` gives for each sequence of answers to its rolls, with the probability of that.
    #[doc(hidden)]
    pub fn choices<T>(choose: impl Fn(&mut dyn Dice) -> T) -> impl Iterator<Item = (f64, T)> {
        walk(true, move |dice| choose(dice))
    }
}

impl Outcome {
    /// Every way that `play` can go.
    pub fn all(
        play: impl Fn(&mut WalkingDice, &mut Vec<Event>) -> Battle,
    ) -> impl Iterator<Item = Self> {
        let ways = walk(true, move |dice| {
            let mut events = Vec::with_capacity(10);
            (play(dice, &mut events), events)
        });
        ways.map(|(probability, (battle, events))| Self { probability, battle, events })
    }
}

/// Calls `play` once for each sequence of answers, and gives each result its probability.
#[inline]
#[doc(hidden)]
pub fn walk<T>(
    with_wordings: bool,
    mut play: impl FnMut(&mut WalkingDice) -> T,
) -> impl Iterator<Item = (f64, T)> {
    let mut dice = WalkingDice::new(with_wordings);
    let mut more = true;
    std::iter::from_fn(move || {
        more.then(|| {
            let (result, probability) = (play(&mut dice), dice.probability);
            more = dice.advance();
            (probability, result)
        })
    })
}

/// An odometer over the answers to each question so far.
#[doc(hidden)]
pub struct WalkingDice {
    path: SmallVec<[Fork; 4]>,
    depth: usize,
    /// Of the answers so far.
    pub probability: f64,
    with_wordings: bool,
    /// If it has a number, it forks at no more chances than that, and only while the way is likely.
    /// Past that it takes the likelier answer, and of a range it always takes the middle.
    pub(super) most_forks: Option<u32>,
}

/// A way that is less likely than this is not split, where the forks are counted.
const LEAST_TO_SPLIT: f64 = 0.2;

struct Fork {
    taken: u32,
    ways: u32,
}

impl WalkingDice {
    #[inline]
    pub(super) fn new(with_wordings: bool) -> Self {
        Self { path: SmallVec::new(), depth: 0, probability: 1.0, with_wordings, most_forks: None }
    }

    #[inline]
    fn fork(&mut self, ways: u32) -> u32 {
        if self.depth == self.path.len() {
            self.path.push(Fork { taken: 0, ways });
        }
        self.depth += 1;
        self.path[self.depth - 1].taken
    }

    /// Turns to the next sequence of answers, if there is one.
    #[inline]
    pub(super) fn advance(&mut self) -> bool {
        (self.depth, self.probability) = (0, 1.0);
        while let Some(fork) = self.path.last_mut() {
            fork.taken += 1;
            if fork.taken < fork.ways {
                return true;
            }
            self.path.pop();
        }
        false
    }
}

impl Dice for WalkingDice {
    #[inline]
    fn one_of(&mut self, n: u32, _: Roll) -> u32 {
        if self.most_forks.is_some() {
            return n / 2;
        }
        self.probability /= f64::from(n);
        self.fork(n)
    }

    #[inline]
    fn chance(&mut self, a: u64, b: u64, _: Roll) -> bool {
        let is_spent = |most| self.depth == most as usize || self.probability < LEAST_TO_SPLIT;
        if a == 0 || a == b || self.most_forks.is_some_and(is_spent) {
            return a >= b - a;
        }
        let comes_up = self.fork(2) == 0;
        self.probability *= if comes_up { a } else { b - a } as f64 / b as f64;
        comes_up
    }

    #[inline]
    fn wording(&mut self, n: u32, roll: Roll) -> u32 {
        if self.with_wordings { self.one_of(n, roll) } else { 0 }
    }
}
