//! Finds the lines that announce a bench, in logs whose words are not known.

use mokepon_engine::battle::Side;
use mokepon_rules::game::CreatureId;
use mokepon_rules::limits;
use mokepon_rules::sorted::Map;

use super::{Corpus, ShapeId, Stretch, Unit};

/// The shapes that name one creature, seldom a fighter, and stand only before a battle's first skill.
pub(super) struct BenchShapes {
    shapes: Vec<ShapeId>,
    /// Whether there are teams, and their members are only seen as they come in.
    pub are_hidden: bool,
}

impl BenchShapes {
    pub fn of(corpus: &Corpus) -> Self {
        let mut counts = Map::<ShapeId, [usize; 3]>::default();
        for battle in corpus.battles.iter().filter(|_| corpus.has_teams) {
            let early = prologue(battle).len();
            for (at, unit) in battle.units.iter().enumerate().skip(1) {
                let Some(named) = unit.lone_creature() else { continue };
                let [all, in_prologue, of_others] = counts.entry(unit.shape);
                *all += 1;
                *in_prologue += usize::from(at < early);
                *of_others += usize::from(!battle.creatures.contains(&named));
            }
        }
        counts.retain(|&(_, [all, early, others])| 10 * early >= 9 * all && 10 * others > all);
        let are_hidden = corpus.has_teams && counts.is_empty();
        Self { shapes: counts.iter().map(|it| it.0).collect(), are_hidden }
    }

    /// Who may be on which bench. The player's lines come first, and the enemy's have another
    /// shape, unless both are worded alike or one side has none.
    pub fn guesses(&self, battle: &Stretch) -> Vec<Vec<(Side, CreatureId)>> {
        let lines = prologue(battle).iter().filter(|unit| self.shapes.contains(&unit.shape));
        let lines: Vec<_> = lines.filter_map(|it| Some((it.shape, it.lone_creature()?))).collect();
        let mut splits = match lines.iter().position(|line| line.0 != lines[0].0) {
            Some(split) => vec![split],
            None => vec![lines.len() / 2, lines.len(), 0],
        };
        splits.dedup();
        let seated = |split| {
            let (players, enemys) = lines.split_at(split);
            let seat = |side, own: &[(ShapeId, _)]| {
                Vec::from_iter(own.iter().take(limits::TEAM - 1).map(|it| (side, it.1)))
            };
            [seat(Side::Player, players), seat(Side::Enemy, enemys)].concat()
        };
        splits.into_iter().map(seated).collect()
    }
}

fn prologue(battle: &Stretch) -> &[Unit] {
    let names_skill = |unit: &Unit| unit.names_thing() && unit.skills().next().is_some();
    let most = battle.units.len().min(4 * limits::TEAM);
    &battle.units[..battle.units[..most].iter().position(names_skill).unwrap_or(most)]
}
