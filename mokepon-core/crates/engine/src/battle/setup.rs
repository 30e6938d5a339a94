use std::num::{NonZeroU8, NonZeroU32};

use mokepon_rules::game::{CreatureId, Game, Id, TeamPlace, TerrainId};
use mokepon_rules::limits;
use smallvec::SmallVec;

use super::{BySide, Inventory, Side};
use crate::dice::{Dice, Roll};

/// How a battle starts. The dice draw whatever is left out.
///
/// ```
/// # use mokepon_core::{Game, Setup};
/// # let game = Game::classic();
/// let mut setup = Setup::default().player(game.creature("Owlet")?).terrain(game.terrain("path")?);
/// setup.inventories.player.add(game.item("Coffee")?, 2)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    /// The first members of each side, in order. A team ends at [`limits::TEAM`] members.
    pub teams: BySide<Vec<CreatureId>>,
    /// The members that a smaller team is made up to, if not the game's own number.
    pub team_size: Option<NonZeroU8>,
    /// Each side's items, on top of what it carries. The enemy's need `battle.enemyItems`.
    pub inventories: BySide<Inventory>,
    /// The ground.
    pub terrain: Option<TerrainId>,
    /// The turn after which the battle is a draw, if not the game's own.
    pub max_turns: Option<NonZeroU32>,
}

/// Who fights where, with nothing left to draw.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[doc(hidden)]
pub struct Lineup {
    pub leads: BySide<CreatureId>,
    pub terrain: TerrainId,
    /// The other members, each side's in order.
    pub benched: Vec<(Side, CreatureId)>,
}

impl Lineup {
    /// One against one.
    #[inline(always)]
    pub fn pair(leads: BySide<CreatureId>, terrain: TerrainId) -> Self {
        Self { leads, terrain, benched: Vec::new() }
    }

    #[inline(always)]
    pub fn members(&self, side: Side) -> impl Iterator<Item = CreatureId> + Clone {
        let benched = self.benched.iter().filter(move |&&(of, _)| of == side);
        std::iter::once(self.leads[side]).chain(benched.map(|&(_, creature)| creature))
    }

    /// Adds what a side's members carry to its inventory.
    #[inline(never)]
    pub fn pack(&self, game: &Game, side: Side, inventory: &mut Inventory) {
        self.members(side).for_each(|member| inventory.pack(game, &game[member].carries));
    }
}

impl Setup {
    /// Fixes the player's creature.
    #[must_use]
    pub fn player(self, creature: CreatureId) -> Self {
        self.team(Side::Player, [creature])
    }

    /// Fixes the enemy.
    #[must_use]
    pub fn enemy(self, creature: CreatureId) -> Self {
        self.team(Side::Enemy, [creature])
    }

    /// Fixes a side's first members, in place of any that were fixed.
    #[must_use]
    pub fn team(mut self, side: Side, members: impl IntoIterator<Item = CreatureId>) -> Self {
        self.teams[side] = members.into_iter().collect();
        self
    }

    /// The members of a side that are fixed, in order.
    pub fn fixed(&self, side: Side) -> impl Iterator<Item = CreatureId> + Clone {
        self.teams[side].iter().copied().take(limits::TEAM)
    }

    /// The member that starts the battle for a side, if that is fixed.
    #[inline]
    pub fn lead(&self, side: Side) -> Option<CreatureId> {
        self.teams[side].first().copied()
    }

    /// How many members a side has, drawn ones included.
    #[inline]
    pub fn size(&self, game: &Game, side: Side) -> usize {
        usize::from(self.least_size(game)).max(self.teams[side].len()).min(limits::TEAM)
    }

    /// The members of the larger team.
    pub fn larger_team(&self, game: &Game) -> usize {
        self.size(game, Side::Player).max(self.size(game, Side::Enemy))
    }

    #[inline]
    fn least_size(&self, game: &Game) -> u8 {
        self.team_size.map_or(game.settings().team_size, NonZeroU8::get)
    }

    /// Whether either side has more than one member.
    #[inline]
    pub fn has_teams(&self, game: &Game) -> bool {
        self.least_size(game) > 1 || self.teams.player.len() > 1 || self.teams.enemy.len() > 1
    }

    /// Whether a side may start with an item that does nothing until it is chosen, which is any but
    /// the tool in hand.
    #[doc(hidden)]
    pub fn may_have_items_to_use(&self, game: &Game, side: Side) -> bool {
        if side == Side::Enemy && !game.settings().enemy_items {
            return false;
        }
        let mut all = self.inventories[side].clone();
        let draws = self.fixed(side).count() < self.size(game, side);
        let has_spare = |items: &Inventory| items.holdings.iter().any(|holding| !holding.in_hand);
        self.fixed(side).for_each(|member| all.pack(game, &game[member].carries));
        has_spare(&all)
            || draws
                && game.creatures().any(|drawn| {
                    let mut all = all.clone();
                    all.pack(game, &game[drawn].carries);
                    has_spare(&all)
                })
    }

    /// Fixes the ground.
    #[must_use]
    pub fn terrain(self, terrain: TerrainId) -> Self {
        Self { terrain: Some(terrain), ..self }
    }

    /// The turn limit that applies, which is at most [`limits::TURNS`].
    #[inline]
    pub fn turn_limit(&self, game: &Game) -> u32 {
        self.max_turns.map_or(game.settings().max_turns, |turns| turns.get().min(limits::TURNS))
    }

    /// This set-up with all that it leaves open fixed as in `lineup`.
    #[doc(hidden)]
    pub fn with(&self, lineup: &Lineup) -> Self {
        let setup =
            Self { team_size: Some(NonZeroU8::MIN), ..self.clone() }.terrain(lineup.terrain);
        Side::BOTH.into_iter().fold(setup, |setup, side| setup.team(side, lineup.members(side)))
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn lineup(&self, game: &Game, dice: &mut (impl Dice + ?Sized)) -> Lineup {
        let (leads, terrain) = self.draw(game, |n, roll| dice.one_of(n, roll));
        let benched =
            if self.has_teams(game) { self.benched(game, leads, dice) } else { Vec::new() };
        Lineup { leads, terrain, benched }
    }

    /// A member is drawn from the creatures that its team has fewest of, in roster order.
    #[cold]
    fn benched(
        &self,
        game: &Game,
        leads: BySide<CreatureId>,
        dice: &mut (impl Dice + ?Sized),
    ) -> Vec<(Side, CreatureId)> {
        let mut benched = Vec::new();
        for side in Side::BOTH {
            let mut team = SmallVec::<[_; limits::TEAM]>::from_slice(&[leads[side]]);
            team.extend(self.fixed(side).skip(1));
            for place in (team.len()..self.size(game, side)).map(TeamPlace::at) {
                let count = |id| team.iter().filter(|&&member| member == id).count();
                let is_whole = game.creatures().all(|id| team.contains(&id));
                let fewest = if is_whole { game.creatures().map(count).min() } else { None };
                let mut taken = team.clone();
                taken.retain(|&mut member| count(member) > fewest.unwrap_or(0));
                taken.sort_unstable();
                taken.dedup();
                let pick = dice.member((game.creatures().len() - taken.len()) as u32, side, place);
                let skip = |index, taken: &CreatureId| index + usize::from(taken.index() <= index);
                team.push(Id::at(taken.iter().fold(pick as usize, skip)));
            }
            benched.extend(team[1..].iter().map(|&member| (side, member)));
        }
        benched
    }

    /// The first member of each team, and the terrain.
    #[inline(always)]
    #[doc(hidden)]
    pub fn draw(
        &self,
        game: &Game,
        mut one_of: impl FnMut(u32, Roll) -> u32,
    ) -> (BySide<CreatureId>, TerrainId) {
        let mut pick = |among: usize, roll| one_of(among as u32, roll) as usize;
        let roster = game.creatures().len();
        let player = self.lead(Side::Player).unwrap_or_else(|| Id::at(pick(roster, Roll::Player)));
        let enemy = self.lead(Side::Enemy).unwrap_or_else(|| Id::at(pick(roster, Roll::Enemy)));
        let terrain =
            self.terrain.unwrap_or_else(|| Id::at(pick(game.terrains().len(), Roll::Terrain)));
        (BySide { player, enemy }, terrain)
    }
}
