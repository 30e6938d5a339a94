use mokepon_rules::game::placeholders::{OF_EFFECT, OF_ITEM, OF_SKILL, OF_STEPS};
use mokepon_rules::game::{
    CreatureId, Deed, EffectId, Game, Hole, ItemId, Layout, MESSAGES, Message, SkillId, Template,
    Trigger,
};

use super::line::LineKind;
use crate::battle::{BySide, Cause, Limit, Side};

/// What one key of the data gives the words for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(hidden)]
pub enum Topic {
    Message(Message),
    Skill(SkillId),
    /// What a skill does when it misses.
    Miss(SkillId),
    Item(ItemId),
    /// An item in the enemy's hands.
    EnemyItem(ItemId),
    /// An effect, and the trigger's place in [`Trigger::ALL`].
    Reaction(EffectId, u8),
    LastTurn(EffectId),
    /// The step at this index, which has a line of its own.
    Step(Cause, u16),
}

/// What a message is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Thing {
    Skill(SkillId),
    Item(ItemId),
    Effect(EffectId),
    Limit(Limit),
    /// A member of a team, other than the two who are fighting.
    Creature(CreatureId),
}

impl Topic {
    /// All that a battle of this game could tell of.
    pub fn of_battles(game: &Game) -> impl Iterator<Item = Self> {
        let messages = Message::ALL.iter().take_while(|&&message| message != Message::Encounter);
        let has_types = game.has_typed_skills();
        let messages = messages.filter(move |message| {
            (has_types || !Message::OF_CHART.contains(message))
                && (game.is_elaborate() || !Message::OF_ELABORATE_GAMES.contains(message))
                && (game.settings().enemy_items || !Message::OF_ENEMY_ITEMS.contains(message))
        });
        let of_effect = |effect: EffectId| {
            let reactions = game[effect].reactions.iter();
            let reactions = reactions.map(move |it| Self::Reaction(effect, it.trigger as u8));
            reactions.chain([Self::LastTurn(effect)])
        };
        let enemy_items = game.items().filter(|_| game.settings().enemy_items);
        let lines = game.deeds().flat_map(|(cause, deed)| {
            deed.lines.iter().map(move |line| Self::Step(cause, line.step))
        });
        (messages.copied().map(Self::Message))
            .chain(game.skills().map(Self::Skill))
            .chain(game.items().map(Self::Item))
            .chain(game.effects().flat_map(of_effect))
            .chain(enemy_items.map(Self::EnemyItem))
            .chain(game.skills().filter(|&it| game[it].on_miss.is_some()).map(Self::Miss))
            .chain(lines)
    }

    /// Whether it only comes up once a side is known to have a bench.
    pub fn is_of_teams(self) -> bool {
        matches!(self, Self::Message(message) if Message::OF_TEAMS.contains(&message))
    }

    /// What is said when a side uses up an item.
    pub fn of_item(side: Side, item: ItemId) -> Self {
        BySide { player: Self::Item(item), enemy: Self::EnemyItem(item) }[side]
    }

    /// The steps that it tells of, if it is a skill's, an item's or a reaction's.
    pub fn deed(self, game: &Game) -> Option<&Deed> {
        match self {
            Self::Message(_) | Self::LastTurn(_) => None,
            Self::Step(cause, _) => Self::from(cause).deed(game),
            Self::Skill(skill) => Some(&game[skill].deed),
            Self::Miss(skill) => game[skill].on_miss.as_ref(),
            Self::Item(item) | Self::EnemyItem(item) => game[item].deed(),
            Self::Reaction(effect, trigger) => {
                Some(&game[effect].reaction(Trigger::ALL[usize::from(trigger)])?.deed)
            }
        }
    }

    pub fn kind(self, layout: Layout) -> LineKind {
        use Message::*;
        match self {
            Self::LastTurn(_) if layout == Layout::Blocks => LineKind::Headline,
            Self::Skill(_)
            | Self::Miss(_)
            | Self::Reaction(..)
            | Self::LastTurn(_)
            | Self::Step(..) => LineKind::Detail,
            Self::Message(
                Miss | Broke | Blocked | Triggered | Applied | Changed | Removed | Resisted | Limit
                | AfterAction | Dropped | Strong | Weak | Useless | EnemyBroke | PlayerBench
                | EnemyBench,
            ) => LineKind::Detail,
            Self::Item(_)
            | Self::EnemyItem(_)
            | Self::Message(
                Begin | Holding | PlayerUsed | EnemyUsed | PlayerTired | EnemyTired | PlayerHeld
                | EnemyHeld | UsedItem | Equipped | Win | Loss | Draw | Encounter | PlayerAdvantage
                | PlayerDisadvantage | EnemyAdvantage | EnemyDisadvantage | RanAway | Beat
                | PickedUp | GameOver | Finished | PlayerSwitched | EnemySwitched | PlayerFainted
                | EnemyFainted | PlayerSent | EnemySent | EnemyHolding | EnemyUsedItem
                | EnemyEquipped | PlayerStopped | EnemyStopped | BothFainted,
            ) => LineKind::Headline,
        }
    }

    /// The key that gives its words.
    pub fn key(self, game: &Game) -> String {
        match self {
            Self::Message(message) => format!("message.{}", MESSAGES[message as usize].0),
            Self::Skill(skill) => format!("skill.{}.says", game[skill].key),
            Self::Miss(skill) => format!("skill.{}.onMiss.says", game[skill].key),
            Self::Item(item) => format!("item.{}.says", game[item].key),
            Self::Reaction(effect, trigger) => {
                format!(
                    "effect.{}.{}.says",
                    game[effect].key,
                    Trigger::ALL[usize::from(trigger)].key()
                )
            }
            Self::EnemyItem(item) => format!("item.{}.enemySays", game[item].key),
            Self::Step(_, step) => {
                let line = self.deed(game).and_then(|deed| deed.line(step.into()));
                line.map(|line| line.key.clone()).unwrap_or_default()
            }
            Self::LastTurn(effect) => format!("effect.{}.saysLast", game[effect].key),
        }
    }

    /// The placeholders that its words may use.
    pub fn placeholders(self) -> impl Iterator<Item = (&'static str, Hole)> {
        let (names, figures) = match self {
            Self::Message(message) => (MESSAGES[message as usize].1, ""),
            Self::Skill(_)
            | Self::Miss(_)
            | Self::Step(Cause::Skill { .. } | Cause::Miss { .. }, _) => (OF_SKILL, OF_STEPS),
            Self::Item(_) | Self::EnemyItem(_) | Self::Step(Cause::Item { .. }, _) => {
                (OF_ITEM, OF_STEPS)
            }
            Self::Reaction(..) | Self::Step(Cause::Effect { .. }, _) => (OF_EFFECT, OF_STEPS),
            Self::LastTurn(_) => (OF_EFFECT, ""),
        };
        Hole::among(names).filter(|&(_, hole)| hole != Hole::Unchecked).chain(Hole::among(figures))
    }

    /// What it is about, if that is always the same.
    pub fn thing(self) -> Option<Thing> {
        match self {
            Self::Message(_) => None,
            Self::Skill(skill) | Self::Miss(skill) => Some(Thing::Skill(skill)),
            Self::Item(item) | Self::EnemyItem(item) => Some(Thing::Item(item)),
            Self::Step(cause, _) => Self::from(cause).thing(),
            Self::Reaction(effect, _) | Self::LastTurn(effect) => Some(Thing::Effect(effect)),
        }
    }

    /// Its wordings in a game; none if the log leaves it out.
    pub fn templates(self, game: &Game) -> &[Template] {
        let message = |message: Message| game.messages[message as usize].as_slice();
        match (self, self.deed(game)) {
            (Self::Message(which), _) => message(which),
            (Self::LastTurn(effect), _) => game[effect].says_last.as_slice(),
            (Self::Item(_), Some(deed)) if deed.says.is_empty() => message(Message::UsedItem),
            (Self::EnemyItem(item), _) if game[item].enemy_says.is_some() => {
                game[item].enemy_says.as_slice()
            }
            (Self::EnemyItem(_), Some(deed)) if deed.says.is_empty() => {
                message(Message::EnemyUsedItem)
            }
            (Self::Step(_, step), deed) => deed
                .and_then(|deed| deed.line(step.into()))
                .map_or(&[], |line| std::slice::from_ref(&line.template)),
            (
                Self::Skill(_)
                | Self::Miss(_)
                | Self::Item(_)
                | Self::EnemyItem(_)
                | Self::Reaction(..),
                deed,
            ) => deed.map_or(&[], |deed| &deed.says),
        }
    }
}

impl From<Message> for Topic {
    fn from(message: Message) -> Self {
        Self::Message(message)
    }
}

impl From<Cause> for Topic {
    fn from(cause: Cause) -> Self {
        match cause {
            Cause::Skill { skill } => Self::Skill(skill),
            Cause::Miss { missed } => Self::Miss(missed),
            Cause::Item { item } => Self::Item(item),
            Cause::Effect { effect, trigger } => Self::Reaction(effect, trigger as u8),
        }
    }
}

impl Thing {
    pub fn name(self, game: &Game) -> std::borrow::Cow<'_, str> {
        match self {
            Self::Skill(skill) => game[skill].name.as_str().into(),
            Self::Item(item) => game[item].name.as_str().into(),
            Self::Effect(effect) => game[effect].name.as_str().into(),
            Self::Creature(creature) => game[creature].name.as_str().into(),
            Self::Limit(limit) => limit.to_string().into(),
        }
    }
}
