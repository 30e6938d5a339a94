//! What people are shown of a fighter, on a terminal or on the page.

use mokepon_engine::battle::{Battle, Side};
use mokepon_rules::game::{
    Affinity, AnyStat, Clock, CreatureId, EffectKind, Fact, FighterFact, Game, Holder, Stat,
    StatId, TerrainId,
};

/// A fighter, or a creature before its battle, ready to draw.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Panel {
    /// The stats that are spent and refilled, and so suit a bar.
    pub pools: Vec<Gauge>,
    /// The others.
    pub stats: Vec<Gauge>,
    /// What the terrain does to it, and by what factor, unless that is nothing.
    pub ground: Option<(Badge, f64)>,
    /// The damage that it can still block.
    pub block: u16,
    /// The tool in its hand.
    pub tool: Option<Badge>,
    /// Its effects and traits, oldest first.
    pub effects: Vec<Badge>,
    /// The uses and cooldowns of its skills.
    pub counts: Vec<String>,
}

/// Something that bears on a fighter.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Badge {
    /// Its name, with what is left of it.
    pub text: String,
    /// What it does.
    pub about: String,
    /// Whether it is to the fighter's good.
    pub helps: bool,
}

impl Panel {
    /// That of a side's fighter.
    pub fn of_fighter(game: &Game, battle: &Battle, side: Side) -> Self {
        let fighter = battle.fighter(side);
        let tool = battle.inventory(side).equipped().map(|item| Badge {
            text: game[item].name.clone(),
            about: game.describe_item(item),
            helps: true,
        });
        let effects = fighter.effects().iter().map(|it| Badge {
            text: it.describe(game),
            about: game.describe_effect(it.effect),
            helps: game[it.effect].kind == EffectKind::Buff,
        });
        let gauges = Gauge::of_fighter(game, battle, side);
        let bare = Self::new(game, fighter.creature(), battle.terrain(), gauges);
        Self {
            tool,
            block: fighter.block(),
            effects: effects.collect(),
            counts: fighter.skill_counts(game).collect(),
            ..bare
        }
    }

    /// That of a creature as it would start a battle on a terrain.
    pub fn of_creature(game: &Game, creature: CreatureId, terrain: TerrainId) -> Self {
        Self::new(game, creature, terrain, Gauge::of_creature(game, creature, Some(terrain)))
    }

    fn new(game: &Game, creature: CreatureId, terrain: TerrainId, gauges: Vec<Gauge>) -> Self {
        let (pools, stats) = gauges.into_iter().partition(|it| it.is_pool);
        let affinity = game.affinity(creature, terrain);
        let ground = game.settings().factor(affinity).map(|factor| {
            let helps = affinity == Affinity::Advantage;
            let text =
                format!("{} on {}", if helps { "Strong" } else { "Weak" }, game[terrain].name);
            (
                Badge { text, about: format!("its stats start at × {factor}"), helps },
                factor.to_f64(),
            )
        });
        Self { pools, stats, ground, ..Self::default() }
    }
}

/// One stat to show. They come in a fixed order: the six, the game's own, and speed if it counts.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Gauge {
    /// Which stat.
    #[serde(skip)]
    pub stat: AnyStat,
    /// That stat's name.
    pub name: String,
    /// Its value, under the effects that multiply it.
    pub now: i32,
    /// Its value as the battle began, which is a pool's maximum.
    pub first: i32,
    /// Whether it is spent and refilled, and so suits a bar.
    pub is_pool: bool,
}

impl Gauge {
    /// Those of a side's fighter, with its side's and the field's. A pool that it lacks is left out.
    pub fn of_fighter(game: &Game, battle: &Battle, side: Side) -> Vec<Self> {
        let fighter = battle.fighter(side);
        let gauge = |stat| Self {
            now: match (stat, game.settings().clock) {
                (AnyStat::SPEED, Clock::Speed) => battle.speeds(game)[side] as i32,
                _ => battle.stat_of(game, side, fighter, stat),
            },
            ..Self::at_first(game, fighter.creature(), Some(battle.terrain()), stat)
        };
        shown(game).map(gauge).filter(|it| !it.is_pool || it.first != 0).collect()
    }

    /// A creature's own, as it would start a battle on a terrain, or else before any terrain.
    pub fn of_creature(game: &Game, creature: CreatureId, terrain: Option<TerrainId>) -> Vec<Self> {
        let is_shared =
            |stat| matches!(stat, AnyStat::Own(it) if game[it].holder != Holder::Fighter);
        let own = shown(game).filter(|&stat| !is_shared(stat));
        own.map(|stat| Self::at_first(game, creature, terrain, stat)).collect()
    }

    fn at_first(game: &Game, id: CreatureId, terrain: Option<TerrainId>, stat: AnyStat) -> Self {
        let creature = &game[id];
        let (first, is_pool) = match stat {
            AnyStat::Classic(stat) => {
                let stats = terrain.map_or(creature.stats, |it| creature.stats_on(it));
                (stats[stat].into(), stat.is_pool())
            }
            AnyStat::Own(stat) => {
                let scaled = terrain.map(|it| game.first_value(id, stat, it));
                (scaled.unwrap_or(creature.own_stats[stat.index()]), game[stat].is_pool)
            }
            AnyStat::Uses => (0, false),
        };
        Self { stat, name: stat.name(game).to_owned(), now: first, first, is_pool }
    }
}

fn shown(game: &Game) -> impl Iterator<Item = AnyStat> {
    let made = game.made_stats().filter(|&stat| !game[stat].silent);
    let own = made.chain(speed_counts(game).then_some(StatId::SPEED));
    Stat::ALL.into_iter().map(AnyStat::Classic).chain(own.map(AnyStat::Own))
}

/// Whether the clock, an expression or a cost reads speed.
pub(crate) fn speed_counts(game: &Game) -> bool {
    game.settings().clock == Clock::Speed
        || game.asks(|it| matches!(it, Fact::Fighter(_, FighterFact::Stat(AnyStat::SPEED))))
        || game.skills().any(|id| game[id].price.is_some_and(|it| it.stat == AnyStat::SPEED))
}
