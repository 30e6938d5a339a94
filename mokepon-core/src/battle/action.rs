use serde::{Deserialize, Serialize};

use super::{Battle, Side};
use crate::game::{Game, ItemId, ItemKind, Prevented, SkillId};
use crate::text::{UnknownName, fold};

/// What the side to act can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Use a skill.
    Skill(SkillId),
    /// Use up an item or equip a tool. The player then acts again.
    Item(ItemId),
    /// Do nothing, which is allowed only when no skill is.
    Pass,
}

/// Why an action cannot be taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message covers it and its fields")]
pub enum Refusal {
    #[error("the battle is over")]
    Over,
    #[error("{creature} does not know {skill}")]
    #[non_exhaustive]
    NotKnown { creature: String, skill: String },
    #[error("{skill} costs {cost}, and {creature} has {energy} energy")]
    #[non_exhaustive]
    Unaffordable { creature: String, skill: String, cost: i16, energy: u16 },
    #[error("an effect keeps {creature} from acting")]
    #[non_exhaustive]
    Held { creature: String },
    #[error("{creature} can use a skill, and so cannot pass")]
    #[non_exhaustive]
    MustAct { creature: String },
    #[error("only the player has items")]
    NoInventory,
    #[error("there is no {item} left")]
    #[non_exhaustive]
    OutOfStock { item: String },
    #[error("{creature} is at full hp, and will not eat {item}")]
    #[non_exhaustive]
    NotHungry { creature: String, item: String },
    #[error("the {item} is already in hand")]
    #[non_exhaustive]
    AlreadyEquipped { item: String },
    #[error("that skill or item is from another game")]
    OtherGame,
}

impl Action {
    /// The skill or item of this name, in any letter case, or `pass`.
    pub fn named(game: &Game, name: &str) -> Result<Self, UnknownName> {
        let (skills, items) = (&game.skills.names, &game.items.names);
        // An item may differ from a skill in nothing but how an accent is composed.
        let skill = skills.get(name).filter(|_| name.is_ascii() || !items.has_spelling(name));
        let found = skill.map(Self::Skill).or_else(|| items.get(name).map(Self::Item));
        found.or_else(|| (fold(name) == "pass").then_some(Self::Pass)).ok_or_else(|| {
            let all = game.skills().map(Self::Skill).chain(game.items().map(Self::Item));
            UnknownName::new("skill or item", name, all.map(|action| action.name(game)))
        })
    }

    /// The name that [`named`](Self::named) reads.
    pub fn name(self, game: &Game) -> &str {
        match self {
            Self::Skill(skill) => &game[skill].name,
            Self::Item(item) => &game[item].name,
            Self::Pass => "pass",
        }
    }
}

impl Battle {
    /// Every action that [`act`](Self::act) accepts now: the skills in the creature's order, or
    /// else a pass, then the items in battle order. There is one until the battle is over.
    pub fn legal_actions<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = Action> + 'a {
        let skills = self.usable_skills(game);
        let pass = (skills.is_empty() && self.to_act().is_some()).then_some(Action::Pass);
        let stocked = self.to_act() == Some(Side::Player) && !self.inventory.is_empty();
        let items = if stocked { game.items_in_battle_order() } else { &[] };
        let items =
            items.iter().filter(|&&item| self.inventory.count(item) > 0 && self.wants(game, item));
        skills
            .iter()
            .copied()
            .map(Action::Skill)
            .chain(pass)
            .chain(items.copied().map(Action::Item))
    }

    /// The skills that the side to act can use now, in the creature's order.
    #[inline(always)]
    pub fn usable_skills<'g>(&self, game: &'g Game) -> &'g [SkillId] {
        match self.to_act().map(|side| &self.fighters[side]) {
            Some(fighter) if !fighter.is_prevented(game, Prevented::Acting) => {
                game[fighter.creature].affordable(fighter.energy())
            }
            _ => &[],
        }
    }

    /// Whether an action can be taken now. If so, this is the side that would take it.
    pub fn check(&self, game: &Game, action: Action) -> Result<Side, Refusal> {
        let side = self.to_act().ok_or(Refusal::Over)?;
        let fighter = &self.fighters[side];
        let creature = || game[fighter.creature].name.clone();
        let name = || action.name(game).to_owned();
        Err(match action {
            Action::Pass if self.usable_skills(game).is_empty() => return Ok(side),
            Action::Pass => Refusal::MustAct { creature: creature() },

            Action::Skill(skill) if self.usable_skills(game).contains(&skill) => return Ok(side),
            Action::Skill(skill) if skill.index() >= game.skills().len() => Refusal::OtherGame,
            Action::Skill(skill) if !game[fighter.creature].skills.contains(&skill) => {
                Refusal::NotKnown { creature: creature(), skill: name() }
            }
            Action::Skill(_) if fighter.is_prevented(game, Prevented::Acting) => {
                Refusal::Held { creature: creature() }
            }
            Action::Skill(skill) => {
                let (cost, energy) = (game[skill].cost, fighter.energy());
                Refusal::Unaffordable { creature: creature(), skill: name(), cost, energy }
            }

            Action::Item(item) if item.index() >= game.items().len() => Refusal::OtherGame,
            Action::Item(_) if side != Side::Player => Refusal::NoInventory,
            Action::Item(item) if self.inventory.count(item) == 0 => {
                Refusal::OutOfStock { item: name() }
            }
            Action::Item(item) if self.wants(game, item) => return Ok(side),
            Action::Item(item) if game[item].tool().is_some() => {
                Refusal::AlreadyEquipped { item: name() }
            }
            Action::Item(_) => Refusal::NotHungry { creature: creature(), item: name() },
        })
    }

    fn wants(&self, game: &Game, item: ItemId) -> bool {
        let player = &self.fighters.player;
        match game[item].kind {
            ItemKind::Consumable { needs_appetite, .. } => {
                !needs_appetite || player.hp() < player.max_hp
            }
            ItemKind::Tool(_) => self.inventory.equipped() != Some(item),
        }
    }
}
