use mokepon_rules::game::{AnyStat, Game, ItemId, ItemKind, Prevented, SkillId, TeamPlace};
use serde::{Deserialize, Serialize};

use super::{Bar, Battle, Fighter, Phase, Side};

/// What the side to act can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Use a skill.
    Skill(SkillId),
    /// Use up an item or equip a tool. The same side then acts again.
    Item(ItemId),
    /// Do nothing, which is allowed only when no skill is.
    Pass,
    /// Bring in the member at this place: as the side's action, or at no cost after a faint.
    Switch(TeamPlace),
}

/// Why an action cannot be taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message covers it and its fields")]
pub enum Refusal {
    #[error("the battle is over")]
    Over,
    #[error("{creature} does not know {skill}")]
    NotKnown { creature: String, skill: String },
    #[error("{skill} costs {cost}, and {creature} has {energy} energy")]
    Unaffordable { creature: String, skill: String, cost: i16, energy: u16 },
    #[error("{creature} cannot use {skill} now: {why}")]
    Barred { creature: String, skill: String, why: String },
    #[error("an effect keeps {creature} from acting")]
    Held { creature: String },
    #[error("{creature} can use a skill, and so cannot pass")]
    MustAct { creature: String },
    #[error("only the player has items")]
    NoInventory,
    #[error("there is no {item} left")]
    OutOfStock { item: String },
    #[error("{creature} is at full hp, and will not eat {item}")]
    NotHungry { creature: String, item: String },
    #[error("the {item} is already in hand")]
    AlreadyEquipped { item: String },
    #[error("that skill or item is from another game")]
    OtherGame,
    #[error("{creature} has fainted, and a replacement must be picked first")]
    MustReplace { creature: String },
    #[error("the team has no member {place}")]
    NoSuchMember { place: TeamPlace },
    #[error("{creature} is fighting already")]
    AlreadyFighting { creature: String },
    #[error("{creature} has fainted")]
    Fainted { creature: String },
    #[error("an effect keeps {creature} from switching")]
    Trapped { creature: String },
    #[error("the time for items is over in this turn")]
    TooLateForItems,
    #[error("this side has nothing to choose now, and can only pass")]
    NotAsked,
}

impl Action {
    #[doc(hidden)]
    #[inline(always)]
    pub fn is_tool(self, game: &Game) -> bool {
        matches!(self, Self::Item(item) if game[item].tool().is_some())
    }
}

impl Fighter {
    fn is_trapped(&self, game: &Game) -> bool {
        [Prevented::Acting, Prevented::Switching].iter().any(|&what| self.is_prevented(game, what))
    }
}

impl Battle {
    /// Every action that [`act`](Self::act) accepts now: the skills in the creature's order, or
    /// else a pass, then the switches, then the items in battle order. After a faint there are only
    /// the switches. There is one until the battle is over.
    pub fn legal_actions<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = Action> + 'a {
        let (side, skills) = (self.to_act().unwrap_or(Side::Player), self.usable_skills(game));
        let is_choosing = self.phase == Phase::ToAct(side);
        let pass = (skills.is_empty() && is_choosing).then_some(Action::Pass);
        let may_switch = self.has_teams()
            && (self.is_replacing() || is_choosing && !self.fighters[side].is_trapped(game));
        let switches = self.reserves(side).take_while(move |_| may_switch);
        let inventory = self.inventory(side);
        let stocked = is_choosing && self.has_items(side) && !self.extras.round.has_chosen[side];
        let items = if stocked { game.items_in_battle_order() } else { &[] };
        let items =
            items.iter().filter(move |&&it| inventory.count(it) > 0 && self.wants(game, side, it));
        ((0..skills.len()).map(move |place| Action::Skill(skills[place])))
            .chain(pass)
            .chain(switches.map(Action::Switch))
            .chain(items.copied().map(Action::Item))
    }

    /// Whether an action can be taken now. If so, this is the side that would take it.
    #[inline(always)]
    pub fn check(&self, game: &Game, action: Action) -> Result<Side, Refusal> {
        match (self.phase, action) {
            // Stopping at the skill's place would be a branch that cannot be predicted.
            (Phase::ToAct(side), Action::Skill(skill))
                if self
                    .skills_open_to(game, side)
                    .iter()
                    .fold(false, |any, &it| any | (it == skill)) =>
            {
                Ok(side)
            }
            _ => self.check_other(game, action),
        }
    }

    /// Any action but a usable skill.
    fn check_other(&self, game: &Game, action: Action) -> Result<Side, Refusal> {
        let Some(side) = self.to_act() else { return Err(Refusal::Over) };
        let (fighter, inventory) = (&self.fighters[side], self.inventory(side));
        let creature = || game[fighter.creature].name.clone();
        let name = || action.name(game).to_owned();
        Err(match action {
            Action::Switch(place) => return self.check_switch(game, side, place).map(|()| side),
            _ if self.is_replacing() => Refusal::MustReplace { creature: creature() },

            Action::Pass if self.usable_skills(game).is_empty() => return Ok(side),
            Action::Pass => Refusal::MustAct { creature: creature() },

            Action::Skill(skill) if skill.index() >= game.skills().len() => Refusal::OtherGame,
            Action::Skill(skill) => match self
                .bar(game, side, skill)
                .filter(|_| game[fighter.creature].skills.contains(&skill))
            {
                None => Refusal::NotKnown { creature: creature(), skill: name() },
                Some(Bar::Held) => Refusal::Held { creature: creature() },
                Some(Bar::Unaffordable { stat: AnyStat::ENERGY, .. })
                    if game[skill].price.is_none() =>
                {
                    let (cost, energy) = (game[skill].cost, fighter.energy());
                    Refusal::Unaffordable { creature: creature(), skill: name(), cost, energy }
                }
                Some(bar) => Refusal::Barred {
                    creature: creature(),
                    skill: name(),
                    why: bar.describe(game, skill),
                },
            },

            Action::Item(item) if item.index() >= game.items().len() => Refusal::OtherGame,
            Action::Item(item) if inventory.count(item) == 0 => match side {
                Side::Enemy if !game.settings().enemy_items => Refusal::NoInventory,
                Side::Player | Side::Enemy => Refusal::OutOfStock { item: name() },
            },
            Action::Item(_) if self.extras.round.has_chosen[side] => Refusal::TooLateForItems,
            Action::Item(item) if self.wants(game, side, item) => return Ok(side),
            Action::Item(item) if game[item].tool().is_some() => {
                Refusal::AlreadyEquipped { item: name() }
            }
            Action::Item(_) => Refusal::NotHungry { creature: creature(), item: name() },
        })
    }

    fn check_switch(&self, game: &Game, side: Side, place: TeamPlace) -> Result<(), Refusal> {
        let member = self.member(side, place).ok_or(Refusal::NoSuchMember { place })?;
        let (fighter, name) = (&self.fighters[side], |of: &Fighter| game[of.creature].name.clone());
        Err(if member.hp() == 0 {
            Refusal::Fainted { creature: name(member) }
        } else if place == self.place(side) {
            Refusal::AlreadyFighting { creature: name(member) }
        } else if self.is_replacing() || !fighter.is_trapped(game) {
            return Ok(());
        } else if fighter.is_prevented(game, Prevented::Acting) {
            Refusal::Held { creature: name(fighter) }
        } else {
            Refusal::Trapped { creature: name(fighter) }
        })
    }

    fn wants(&self, game: &Game, side: Side, item: ItemId) -> bool {
        let fighter = &self.fighters[side];
        match game[item].kind {
            ItemKind::Consumable { needs_appetite, .. } => {
                !needs_appetite || fighter.hp() < fighter.max_hp
            }
            ItemKind::Tool(_) => !self.inventory(side).has_in_hand(item),
        }
    }
}
