//! The members of both teams who are not fighting.

use std::ops::Range;

use mokepon_rules::game::{CreatureId, Game, TeamPlace, TerrainId};

use super::{Battle, BySide, Ending, Fighter, Round, Side};

/// Both benches in one list, which is quicker to clone than two.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Benches {
    /// The player's and then the enemy's, each in the order of its team.
    waiting: Vec<Fighter>,
    /// How many of them are the player's.
    players: u8,
    /// The place of the member that is fighting.
    pub places: BySide<TeamPlace>,
}

impl Benches {
    pub const EMPTY: Self = {
        let places = BySide { player: TeamPlace::FIRST, enemy: TeamPlace::FIRST };
        Self { waiting: Vec::new(), players: 0, places }
    };

    /// Becomes equal to `source`, in the memory that it has.
    pub fn refill(&mut self, Self { waiting, players, places }: &Self) {
        self.waiting.clone_from(waiting);
        (self.players, self.places) = (*players, *places);
    }

    /// Adds a member that has yet to fight.
    #[inline(never)]
    pub fn seat(&mut self, game: &Game, side: Side, creature: CreatureId, terrain: TerrainId) {
        self.push(side, Fighter::new(game, side, creature, terrain));
    }

    /// Adds a member after the others of its side.
    pub fn push(&mut self, side: Side, member: Fighter) {
        self.waiting.insert(self.range(side).end, member);
        self.players += u8::from(side == Side::Player);
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    #[inline]
    pub fn of(&self, side: Side) -> &[Fighter] {
        &self.waiting[self.range(side)]
    }

    pub fn of_mut(&mut self, side: Side) -> &mut [Fighter] {
        let range = self.range(side);
        &mut self.waiting[range]
    }

    pub fn truncate(&mut self, side: Side, size: usize) {
        let Range { start, end } = self.range(side);
        let removed = self.waiting.drain(end.min(start + size)..end).count();
        self.players -= if side == Side::Player { removed as u8 } else { 0 };
    }

    /// Puts the side's `fighter` on the bench, and the member at `place` in its stead.
    pub fn swap(&mut self, side: Side, fighter: &mut Fighter, place: TeamPlace) {
        let (leaving, coming) = (self.places[side].index(), place.index());
        let range = self.range(side);
        let bench = &mut self.waiting[range];
        if leaving < coming {
            std::mem::swap(fighter, &mut bench[coming - 1]);
            bench[leaving..coming].rotate_right(1);
        } else {
            std::mem::swap(fighter, &mut bench[coming]);
            bench[coming..leaving].rotate_left(1);
        }
        self.places[side] = place;
    }

    #[inline]
    fn range(&self, side: Side) -> Range<usize> {
        match side {
            Side::Player => 0..self.players.into(),
            Side::Enemy => self.players.into()..self.waiting.len(),
        }
    }
}

impl Battle {
    /// Whether either side has more than one member.
    #[inline]
    pub fn has_teams(&self) -> bool {
        self.extras.has(|it| !it.benches.is_empty())
    }

    /// The members of the larger team.
    pub fn larger_team(&self) -> usize {
        let BySide { player, enemy } = BySide::from_fn(|side| self.extras.benches.of(side).len());
        1 + player.max(enemy)
    }

    /// Every member of a side in the order of its team: the fighter, the bench and the fainted.
    pub fn team(&self, side: Side) -> impl Iterator<Item = (TeamPlace, &Fighter)> + Clone {
        let (before, after) = self.extras.benches.of(side).split_at(self.place(side).index());
        let members = before.iter().chain([&self.fighters[side]]).chain(after);
        members.enumerate().map(|(index, member)| (TeamPlace::at(index), member))
    }

    /// The members of a side that are not fighting, the fainted included.
    #[inline]
    pub fn bench(&self, side: Side) -> impl Iterator<Item = (TeamPlace, &Fighter)> + Clone {
        let fighting = self.place(side).index();
        let place = move |index| TeamPlace::at(index + usize::from(index >= fighting));
        self.extras.benches.of(side).iter().enumerate().map(move |(index, it)| (place(index), it))
    }

    /// The member at a place, unless the team is smaller.
    #[inline]
    pub fn member(&self, side: Side, place: TeamPlace) -> Option<&Fighter> {
        let (bench, fighting) = (self.extras.benches.of(side), self.place(side));
        match place == fighting {
            true => Some(&self.fighters[side]),
            false => bench.get(place.index() - usize::from(place.index() > fighting.index())),
        }
    }

    /// The place of the member that is fighting.
    #[inline]
    pub fn place(&self, side: Side) -> TeamPlace {
        self.extras.benches.places[side]
    }

    /// A copy in which a member of the bench stands in front, for previews of its skills.
    #[doc(hidden)]
    pub fn with_in_front(&self, game: &Game, side: Side, place: TeamPlace) -> Self {
        let mut battle = self.clone();
        battle.extras.round = Round::EMPTY;
        battle.extras.benches.swap(side, &mut battle.fighters[side], place);
        battle.fighters[side].inherit(game, &self.fighters[side]);
        battle
    }

    /// Once a fighter has fainted: the side that must pick a replacement, or else the ending.
    pub(super) fn after_faints(&self) -> Result<Side, Ending> {
        let has_fainted = |side| self.fighters[side].hp() == 0;
        let is_beaten = |side| has_fainted(side) && self.reserves(side).next().is_none();
        match Side::BOTH.map(is_beaten) {
            [true, true] => Err(Ending::Draw),
            [true, false] => Err(Ending::Loss),
            [false, true] => Err(Ending::Win),
            [false, false] if has_fainted(Side::Player) => Ok(Side::Player),
            [false, false] => Ok(Side::Enemy),
        }
    }

    /// The places of those on a side's bench who can still fight.
    #[inline]
    pub fn reserves(&self, side: Side) -> impl Iterator<Item = TeamPlace> + Clone {
        self.bench(side).filter(|(_, member)| member.hp() > 0).map(|(place, _)| place)
    }
}
