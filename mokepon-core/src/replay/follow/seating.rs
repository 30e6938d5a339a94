//! Who may have fought, and on what ground.

use super::moves::Stage;
use crate::battle::{BySide, Side};
use crate::game::{CreatureId, Game, Hole, Message, TerrainId};
use crate::replay::phrase::{Phrasebook, tidy};
use crate::replay::read::LoggedBattle;

/// The creatures that are tried in a seat that the opening line does not name.
const MOST_TRIED: usize = 40;

impl LoggedBattle {
    /// Each pair of creatures that may have fought, likeliest first, and whether those are all.
    pub(crate) fn pairs(&self, game: &Game) -> (Vec<BySide<CreatureId>>, bool) {
        let is_named = |id: CreatureId| {
            let name = tidy(&game[id].name);
            self.lines.iter().take(100).any(|line| line.text.contains(&*name))
        };
        let candidates = BySide::from_fn(|side| match self.creatures[side] {
            Some(named) => vec![named],
            None => {
                let mut all: Vec<CreatureId> = game.creatures().collect();
                all.sort_by_cached_key(|&id| !is_named(id));
                all
            }
        });
        let tried = |side: Side| candidates[side].iter().copied().take(MOST_TRIED);
        let pairs = tried(Side::Player)
            .flat_map(|player| tried(Side::Enemy).map(move |enemy| BySide { player, enemy }));
        (pairs.collect(), Side::BOTH.iter().all(|&side| candidates[side].len() <= MOST_TRIED))
    }

    /// A stage for each set of terrains that give these creatures the same stats.
    pub(crate) fn stages<'a>(
        &'a self,
        (game, book): (&'a Game, &'a Phrasebook),
        creatures: BySide<CreatureId>,
        only: Option<TerrainId>,
    ) -> Vec<(Vec<TerrainId>, Stage<'a>)> {
        let only = only.or(self.terrain);
        let mut terrains: Vec<_> =
            game.terrains().filter(|&id| only.is_none_or(|only| only == id)).collect();
        // Plain ground goes first, so that it stands for the terrains that make no difference.
        terrains.sort_by_key(|&id| game[id].favours.len() + game[id].hinders.len());
        let named = game.message(Message::Begin).is_some_and(|begin| begin.has(Hole::Terrain));
        let stats = |terrain| Side::BOTH.map(|side| game[creatures[side]].stats_on(terrain));
        let mut stages = Vec::new();
        while let Some(&first) = terrains.first() {
            let is_alike =
                |id: &mut TerrainId| *id == first || !named && stats(*id) == stats(first);
            let alike = terrains.extract_if(.., is_alike).collect();
            stages.push((alike, Stage::new(game, book, self, creatures, first)));
        }
        stages
    }
}
