//! Who may have fought, and on what ground.

use mokepon_engine::battle::{BySide, Lineup, Side};
use mokepon_rules::game::{CreatureId, Game, Hole, Id, Message, TerrainId};
use mokepon_rules::limits;
use mokepon_rules::sorted::sorted;

use super::{Ruleset, Scenario, Search, hidden};
use crate::phrase::tidy;
use crate::read::{Benched, LoggedBattle};

/// The creatures that are tried in a seat that the opening line does not name.
const MOST_TRIED: usize = 40;

#[doc(hidden)]
impl LoggedBattle {
    /// Each way that the creatures may have been seated, likeliest first, and whether those are all.
    /// The terrain is left to [`searches`](Self::searches).
    pub fn lineups(&self, game: &Game) -> (Vec<Lineup>, bool) {
        let ((pairs, are_all), benches) = (self.pairs(game), self.benches());
        let seat = |benched: Vec<_>| {
            let terrain = Id::at(0);
            pairs.iter().map(move |&leads| Lineup { leads, terrain, benched: benched.clone() })
        };
        (benches.into_iter().flat_map(seat).collect(), are_all)
    }

    /// Both sides' lines may be worded alike, and so may other lines, so each split is tried.
    fn benches(&self) -> Vec<Vec<(Side, CreatureId)>> {
        // Anyone will do for a line that names nobody.
        let seat = |side, line: &Benched| (side, line.creature.unwrap_or(Id::at(0)));
        let lines_of = |side: Side| {
            let is_own = move |line: &&Benched| line.sides.player == (side == Side::Player);
            self.benched.iter().filter(is_own).take(limits::TEAM - 1).map(move |it| seat(side, it))
        };
        let run = |side: Side, from: usize| {
            let own = self.benched[from..].iter().take_while(|line| line.sides[side]);
            own.take(limits::TEAM - 1).map(|line| seat(side, line)).collect::<Vec<_>>()
        };
        let mut benches = vec![Side::BOTH.into_iter().flat_map(lines_of).collect()];
        let players = run(Side::Player, 0);
        for split in (0..=players.len()).rev() {
            let enemys = run(Side::Enemy, split);
            for end in (0..=enemys.len()).rev() {
                let bench = [&players[..split], &enemys[..end]].concat();
                benches.extend((!benches.contains(&bench)).then_some(bench));
            }
        }
        benches
    }

    fn pairs(&self, game: &Game) -> (Vec<BySide<CreatureId>>, bool) {
        let is_named = |&id: &CreatureId| {
            let name = tidy(&game[id].name);
            self.lines.iter().take(100).any(|line| line.text.contains(&*name))
        };
        let candidates = BySide::from_fn(|side| match self.creatures[side] {
            Some(named) => vec![named],
            None => <[Vec<_>; 2]>::from(game.creatures().partition(is_named)).concat(),
        });
        let tried = |side: Side| candidates[side].iter().copied().take(MOST_TRIED);
        let pairs = tried(Side::Player)
            .flat_map(|player| tried(Side::Enemy).map(move |enemy| BySide { player, enemy }));
        (pairs.collect(), Side::BOTH.iter().all(|&side| candidates[side].len() <= MOST_TRIED))
    }

    /// A search for each set of terrains that are all the same to these creatures.
    pub fn searches<'a>(
        &'a self,
        rules: &'a Ruleset,
        lineup: &Lineup,
        only: Option<TerrainId>,
        max_states: usize,
    ) -> impl Iterator<Item = Search<'a>> {
        let (Ruleset { game, book, .. }, only) = (rules, only.or(self.terrain));
        let terrains = game.terrains().filter(|&id| only.is_none_or(|only| only == id));
        // Plain ground goes first, so that it stands for the terrains that make no difference.
        let mut terrains = sorted(terrains, |&id| game[id].favours.len() + game[id].hinders.len());
        let named = game.message(Message::Begin).is_some_and(|begin| begin.has(Hole::Terrain));
        let members = Side::BOTH.into_iter().flat_map(|side| lineup.members(side));
        let anyone = game.creatures().take_while(|_| book.hides_bench() != BySide::default());
        let members: Vec<CreatureId> = members.chain(anyone).collect();
        std::iter::from_fn(move || {
            let terrain = *terrains.first()?;
            let is_alike = |&mut other: &mut TerrainId| {
                other == terrain || !named && hidden::are_alike(game, [other, terrain], &members)
            };
            let alike = terrains.extract_if(.., is_alike).collect();
            let lineup = Lineup { terrain, ..lineup.clone() };
            Some(Search::new(Scenario::new(rules, self, lineup, alike), max_states))
        })
    }
}
