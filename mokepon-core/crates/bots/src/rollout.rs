//! Playing a battle out in the imagination, on dice that have nothing to do with its own.

use std::sync::LazyLock;

use mokepon_engine::battle::{Action, Battle, BySide, Side};
use mokepon_engine::dice::{self, Dice, Roll};
use mokepon_rules::game::Game;

use super::Policy;
use super::greedy::Greedy;
use super::solver::UNWATCHED;
use super::strong::Strong;

/// Plays out battles in which `side` takes one given action, and each side then follows a policy.
pub(crate) struct Rollouts<'a> {
    game: &'a Game,
    start: &'a Battle,
    /// Each rollout is played in this.
    battle: Battle,
    side: Side,
    /// Any but `Random` and `Strong` is imagined as `Greedy`.
    policies: BySide<Policy>,
    pub strong: Strong,
    greedy: &'a mut Greedy,
    /// The work after which a rollout is cut short.
    horizon: u32,
}

/// How a rollout went.
pub(crate) struct Rollout<'a> {
    pub end: &'a Battle,
    pub actions: u32,
    /// As many as its actions, unless those set off very many effects.
    pub work: u32,
}

/// An action that weighs up to this is an ordinary one, and counts as 1.
const ORDINARY: u32 = 8;

impl<'a> Rollouts<'a> {
    pub fn new(
        game: &'a Game,
        start: &'a Battle,
        side: Side,
        [own, opponent]: [Policy; 2],
        horizon: u32,
        greedy: &'a mut Greedy,
    ) -> Self {
        let policies = BySide::from_fn(|of| if of == side { own } else { opponent });
        let (battle, strong) = (start.clone(), Strong::default());
        Self { game, start, battle, side, policies, strong, greedy, horizon }
    }

    /// Plays rollout `number`. `first` must be legal.
    pub fn play(&mut self, first: Action, number: u32) -> Rollout<'_> {
        let battle = &mut self.battle;
        battle.clone_from(self.start);
        let mut dice = EvenDice::new(number, self.side);
        let (mut action, mut actions, mut work) = (first, 0, 0);
        loop {
            actions += 1;
            let acting = battle.act_and_weigh(self.game, dice.side, action, &mut dice);
            work += acting.div_ceil(ORDINARY);
            let Some(side) = battle.to_act().filter(|_| work < self.horizon) else {
                return Rollout { end: battle, actions, work };
            };
            dice.side = side;
            let chosen = match self.policies[side] {
                Policy::Random => battle.random_action(self.game, &mut dice),
                Policy::Strong => {
                    let play = self.strong.play(self.game, battle, side, UNWATCHED);
                    work = work.saturating_add(self.strong.work as u32);
                    play.ok().and_then(|play| play.action(self.game, battle, &mut dice))
                }
                _ => {
                    let action = self.greedy.choose(self.game, battle, side);
                    work = work.saturating_add(self.greedy.work() / ORDINARY);
                    Some(action)
                }
            };
            action = chosen.unwrap_or(Action::Pass);
        }
    }
}

/// Dice under which few rollouts tell two actions apart.
///
/// Each side's choices, chances and other rolls are separate series, so that its third attack has
/// the same luck whenever it comes. From one rollout to the next, each roll steps on by its own
/// irrational share of the range, which spreads luck more evenly than chance would.
struct EvenDice {
    number: u32,
    side: Side,
    rolled: [usize; SERIES],
    strides: &'static [u32; STRIDES],
}

const SERIES: usize = 6;
const STRIDES: usize = 1021;

impl EvenDice {
    fn new(number: u32, side: Side) -> Self {
        static ROOTS_OF_PRIMES: LazyLock<[u32; STRIDES]> = LazyLock::new(|| {
            let mut primes = (2_u128..).filter(|n| (2..=n.isqrt()).all(|factor| n % factor != 0));
            std::array::from_fn(|_| primes.next().map_or(0, |prime| (prime << 64).isqrt() as u32))
        });
        Self { number, side, rolled: [0; SERIES], strides: &ROOTS_OF_PRIMES }
    }

    #[inline]
    fn word(&mut self, kind: usize) -> u32 {
        let series = 2 * kind + self.side as usize;
        let place = self.rolled[series] * SERIES + series;
        self.rolled[series] += 1;
        // Early multiples of small strides would all be lucky at once, so start well along.
        self.strides[place % STRIDES].wrapping_mul(self.number + 7919)
    }
}

impl Dice for EvenDice {
    #[inline]
    fn one_of(&mut self, n: u32, roll: Roll) -> u32 {
        dice::one_of(self.word(if roll == Roll::Choice { 1 } else { 2 }), n)
    }

    #[inline]
    fn chance(&mut self, a: u64, b: u64, _: Roll) -> bool {
        dice::chance(self.word(0), a, b)
    }

    #[inline]
    fn wording(&mut self, _: u32, _: Roll) -> u32 {
        0
    }
}
