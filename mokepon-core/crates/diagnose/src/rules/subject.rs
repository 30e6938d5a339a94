use mokepon_engine::log::Thing;
use mokepon_rules::game::{CreatureId, EffectId, Game, ItemId, SkillId, TerrainId, TypeId};
use mokepon_rules::sorted::Set;
use mokepon_rules::text::fold;

/// What a rule is about. It can only matter to a battle in which that comes up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Subject {
    #[default]
    Game,
    Terrain(TerrainId),
    Skill(SkillId),
    Effect(EffectId),
    Item(ItemId),
    Creature(CreatureId),
    /// The type chart's entry for a skill of one type on a foe of the other.
    Chart(TypeId, TypeId),
}

impl Subject {
    pub fn of(thing: Thing) -> Option<Self> {
        match thing {
            Thing::Skill(id) => Some(Self::Skill(id)),
            Thing::Item(id) => Some(Self::Item(id)),
            Thing::Effect(id) => Some(Self::Effect(id)),
            Thing::Creature(id) => Some(Self::Creature(id)),
            Thing::Limit(_) => None,
        }
    }

    /// Every entry of the chart that some battle could come to.
    pub fn chart(game: &Game) -> Set<Self> {
        let pairs = game.skills().flat_map(|skill| game.creatures().map(move |foe| (skill, foe)));
        pairs.flat_map(|(skill, foe)| Self::entries(game, skill, foe)).collect()
    }

    pub fn name(self, game: &Game) -> String {
        match self {
            Self::Game => String::new(),
            Self::Terrain(id) => game[id].name.clone(),
            Self::Skill(id) => game[id].name.clone(),
            Self::Effect(id) => game[id].name.clone(),
            Self::Item(id) => game[id].name.clone(),
            Self::Creature(id) => game[id].name.clone(),
            Self::Chart(own, other) => format!("{} against {}", game[own].name, game[other].name),
        }
    }

    /// What its keys start with.
    pub fn section(self, game: &Game) -> String {
        match self {
            Self::Game => "battle".to_owned(),
            Self::Terrain(id) => format!("terrain.{}", fold(&game[id].name)),
            Self::Skill(id) => format!("skill.{}", game[id].key),
            Self::Effect(id) => format!("effect.{}", game[id].key),
            Self::Item(id) => format!("item.{}", game[id].key),
            Self::Chart(own, other) => chart_key(game, own, other),
            Self::Creature(id) => {
                // Most names can stand for the number, and they outlive a change of the order.
                let name = &game[id].name;
                let is_plain =
                    name.chars().all(|c| c.is_alphabetic() || c == ' ') && name != "type";
                let mut keys = game.data().iter().filter(|&(_, value)| value == name && !is_plain);
                let number =
                    keys.find_map(|(it, _)| it.strip_prefix("mokepon.")?.strip_suffix(".name"));
                format!("mokepon.{}", number.unwrap_or(name))
            }
        }
    }

    /// The entries of the chart that a skill meets on a foe.
    pub fn entries(game: &Game, skill: SkillId, foe: CreatureId) -> impl Iterator<Item = Self> {
        let column = move |&other| game[skill].types.iter().map(move |&it| Self::Chart(it, other));
        game[foe].types.iter().flat_map(column)
    }
}

/// The key of an entry, as the game spells it if it has it.
fn chart_key(game: &Game, own: TypeId, other: TypeId) -> String {
    let type_of = |name: &str| game.types.names.get(name);
    let is_it = |key: &&String| {
        let types = key.strip_prefix("type.").and_then(|rest| rest.split_once(".against."));
        types.is_some_and(|(a, b)| [a, b].map(type_of) == [Some(own), Some(other)])
    };
    let new = || format!("type.{}.against.{}", fold(&game[own].name), fold(&game[other].name));
    game.data().keys().find(is_it).cloned().unwrap_or_else(new)
}
