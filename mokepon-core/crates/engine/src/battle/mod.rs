//! A battle, and the one engine that advances it.

mod action;
mod action_name;
mod bench;
mod calculate;
mod copies;
mod counters;
mod edit;
mod ending;
mod engine;
mod event;
mod extras;
mod fighter;
mod formula;
mod inventory;
mod likely;
mod outcomes;
mod phase;
mod position;
mod random;
mod round;
mod setup;
mod state;
mod terms;
mod usable;
mod viewpoint;

pub use action::{Action, Refusal};
use bench::Benches;
pub use copies::play_at_random;
pub use counters::SkillCount;
pub use ending::Ending;
use engine::Engine;
pub use engine::Preview;
pub use event::{Event, Figures, Limit, Sink};
use extras::{Extras, Parts};
pub use fighter::{EffectInstance, Fighter};
pub use formula::{DamageSum, HitChance, Quotient};
pub use inventory::{Inventory, InventoryFull, ItemStack};
pub use likely::Rehearsal;
pub use mokepon_rules::game::{BySide, Cause, Side};
use mokepon_rules::game::{CreatureId, Game, ItemId, TerrainId};
pub use outcomes::{Outcome, WalkingDice, walk};
pub use phase::{Interruption, Phase, Stage};
pub use position::Pools;
pub use position::Position;
pub use round::Haste;
use round::Round;
pub use setup::Lineup;
pub use setup::Setup;
use smallvec::SmallVec;
pub use state::{
    BattleState, EffectState, FighterState, RoundState, StackState, StateError, TeamState,
};
pub use usable::{Bar, Skills};

use crate::dice::Dice;

/// A battle in progress, or over. It holds neither its [`Game`] nor its dice, so it is cheap to
/// clone, and whoever is handed one cannot see the coming rolls.
///
/// Every method that takes a `Game` needs the one that the battle was started with, and may panic
/// with another. To save a battle, or to carry it to another game, see [`BattleState`].
#[derive(Debug, PartialEq, Eq)]
pub struct Battle {
    fighters: BySide<Fighter>,
    inventory: Inventory,
    extras: Extras,
    terrain: TerrainId,
    phase: Phase,
    turn: u32,
    max_turns: u32,
    time: u64,
}

impl Clone for Battle {
    #[inline]
    fn clone(&self) -> Self {
        let Self { fighters, inventory, extras, .. } = self;
        Self {
            fighters: BySide { player: fighters.player.clone(), enemy: fighters.enemy.clone() },
            inventory: inventory.clone(),
            extras: extras.clone(),
            ..*self
        }
    }

    /// In place, since solvers do this by the million.
    #[inline(always)]
    fn clone_from(&mut self, source: &Self) {
        let &Self {
            ref fighters,
            ref inventory,
            ref extras,
            terrain,
            phase,
            turn,
            max_turns,
            time,
        } = source;
        self.fighters.player.clone_from(&fighters.player);
        self.fighters.enemy.clone_from(&fighters.enemy);
        refill(&mut self.inventory.holdings, &inventory.holdings);
        self.extras.refill(extras);
        (self.terrain, self.phase, self.turn, self.max_turns, self.time) =
            (terrain, phase, turn, max_turns, time);
    }
}

/// `SmallVec::clone_from`, for lists too short to be worth a call.
#[inline(always)]
fn refill<T: Copy, const N: usize>(list: &mut SmallVec<[T; N]>, source: &SmallVec<[T; N]>) {
    list.clear();
    source.iter().for_each(|&element| list.push(element));
}

impl Battle {
    /// Starts a battle, drawing what `setup` leaves open.
    pub fn start(game: &Game, setup: &Setup, dice: &mut impl Dice, sink: &mut impl Sink) -> Self {
        let mut battle = Self::blank();
        match dice.as_seeded().filter(|_| sink.is_deaf()) {
            Some(dice) => battle.restart(game, setup, dice),
            None => battle.restart_any(game, setup, dice, sink),
        }
        battle
    }

    /// Room for one, which [`line_up`](Self::line_up) fills. Batches keep it from battle to battle.
    #[inline]
    fn blank() -> Self {
        let (inventory, extras, turn, max_turns, time) = Default::default();
        let fighters = BySide { player: Fighter::blank(), enemy: Fighter::blank() };
        let (terrain, phase) = (TerrainId(0), Phase::ToAct(Side::Player));
        Self { fighters, inventory, extras, terrain, phase, turn, max_turns, time }
    }

    /// Takes on the fighters and their items, as they are before anything happens.
    #[inline(always)]
    fn set_up(&mut self, game: &Game, setup: &Setup, dice: &mut (impl Dice + ?Sized)) {
        let lineup = setup.lineup(game, dice);
        self.line_up(game, &lineup, setup.turn_limit(game));
        for side in Side::BOTH {
            if !setup.inventories[side].is_empty() {
                refill(&mut self.inventory_mut(side).holdings, &setup.inventories[side].holdings);
            }
        }
        self.bring_carried(game, &lineup, Side::Player);
        if game.settings().enemy_items {
            self.bring_carried(game, &lineup, Side::Enemy);
        }
    }

    /// Starts a battle with exactly these inventories.
    #[doc(hidden)]
    pub fn begin(
        game: &Game,
        lineup: &Lineup,
        BySide { player, enemy }: BySide<Inventory>,
        max_turns: u32,
        dice: &mut dyn Dice,
        sink: &mut dyn Sink,
    ) -> Self {
        let mut battle = Self { inventory: player, ..Self::lined_up(game, lineup, max_turns) };
        if !enemy.is_empty() {
            battle.extras.enemy_inventory = enemy;
        }
        Engine::new(game, &mut battle, dice, sink).begin();
        battle
    }

    fn lined_up(game: &Game, lineup: &Lineup, max_turns: u32) -> Self {
        let mut battle = Self::blank();
        battle.line_up(game, lineup, max_turns);
        battle
    }

    /// Puts the teams in their places, with no items.
    #[inline(always)]
    fn line_up(&mut self, game: &Game, lineup: &Lineup, limit: u32) {
        let Self { fighters, inventory, extras, terrain, phase, turn, max_turns, time } = self;
        (*terrain, *phase) = (lineup.terrain, Phase::ToAct(Side::Player));
        (*turn, *max_turns, *time) = (1, limit, 0);
        fighters.player.renew(game, Side::Player, lineup.leads.player, *terrain);
        fighters.enemy.renew(game, Side::Enemy, lineup.leads.enemy, *terrain);
        inventory.holdings.clear();
        extras.refill(&Extras::default());
        for &(side, creature) in &lineup.benched {
            extras.benches.seat(game, side, creature, *terrain);
        }
    }

    #[inline(always)]
    fn bring_carried(&mut self, game: &Game, lineup: &Lineup, side: Side) {
        if !lineup.benched.is_empty() || !game[lineup.leads[side]].carries.is_empty() {
            lineup.pack(game, side, self.inventory_mut(side));
        }
    }

    /// Takes an action for the side to act, with all that follows before anyone must choose again.
    /// Under the speed clock the first choice of a turn only waits, and has no events.
    ///
    /// A refused action changes neither the battle nor the dice.
    #[inline(always)]
    pub fn act(
        &mut self,
        game: &Game,
        action: Action,
        dice: &mut impl Dice,
        sink: &mut impl Sink,
    ) -> Result<(), Refusal> {
        let side = self.check(game, action)?;
        match dice.as_seeded().filter(|_| sink.is_deaf()) {
            Some(dice) => self.act_seeded(game, side, action, dice),
            None => self.act_any(game, side, action, dice, sink),
        }
        Ok(())
    }

    /// Who must choose an action, unless the battle is over.
    #[inline]
    pub fn to_act(&self) -> Option<Side> {
        match self.phase {
            Phase::ToAct(side) | Phase::Replacing(side, _) => Some(side),
            Phase::Over(_) => None,
        }
    }

    /// Whether the side to act must pick a replacement for a fighter that has fainted.
    #[inline]
    pub fn is_replacing(&self) -> bool {
        matches!(self.phase, Phase::Replacing(..))
    }

    /// How the battle ended, if it has.
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        match self.phase {
            Phase::ToAct(_) | Phase::Replacing(..) => None,
            Phase::Over(ending) => Some(ending),
        }
    }

    /// One of the two fighters.
    #[inline]
    pub fn fighter(&self, side: Side) -> &Fighter {
        &self.fighters[side]
    }

    /// Which creatures are fighting.
    pub fn creatures(&self) -> BySide<CreatureId> {
        BySide::from_fn(|side| self.fighters[side].creature)
    }

    /// A side's items. The enemy has none unless the game has `battle.enemyItems`.
    #[inline]
    pub fn inventory(&self, side: Side) -> &Inventory {
        match side {
            Side::Player => &self.inventory,
            Side::Enemy => &self.extras.enemy_inventory,
        }
    }

    /// The tool in a side's hand.
    #[inline(always)]
    fn tool(&self, side: Side) -> Option<ItemId> {
        self.has_items(side).then(|| self.inventory(side).equipped()).flatten()
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn has_items(&self, side: Side) -> bool {
        match side {
            Side::Player => !self.inventory.is_empty(),
            Side::Enemy => self.extras.has(|it| !it.enemy_inventory.is_empty()),
        }
    }

    /// The ground.
    pub fn terrain(&self) -> TerrainId {
        self.terrain
    }

    /// The turn being played, from 1, or the one in which the battle ended.
    #[inline]
    pub fn turn(&self) -> u32 {
        self.turn
    }

    /// The turn after which the battle is a draw.
    pub fn max_turns(&self) -> u32 {
        self.max_turns
    }

    /// The simulated milliseconds since the battle began.
    pub fn time(&self) -> u64 {
        self.time
    }
}
