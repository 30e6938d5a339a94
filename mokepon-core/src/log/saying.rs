//! What a log tells of a battle's events, before it is put into words.

use crate::battle::{BySide, Cause, Ending, Event, Figures, Limit, Side};
use crate::game::{EffectId, Game, ItemId, Message, SkillId, Template, Trigger};

/// Something that the log tells, if the data has words for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Saying {
    pub topic: Topic,
    /// Which of the topic's wordings the dice picked.
    pub wording: u8,
    /// Whoever uses the skill or item, or owns the effect.
    pub subject: Side,
    pub thing: Option<Thing>,
    pub figures: Figures,
    pub turns: u32,
    pub time: u64,
    pub hp: BySide<u16>,
    /// The index of the event that it tells of.
    pub event: usize,
}

/// What one key of the data gives the words for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Topic {
    Message(Message),
    Skill(SkillId),
    Item(ItemId),
    /// An effect, and the trigger's place in [`Trigger::ALL`].
    Reaction(EffectId, u8),
    LastTurn(EffectId),
}

/// What a message is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Thing {
    Skill(SkillId),
    Item(ItemId),
    Effect(EffectId),
    Limit(Limit),
}

impl Saying {
    pub fn new(topic: impl Into<Topic>, subject: Side) -> Self {
        let (wording, thing, figures, turns, time, hp, event) = Default::default();
        Self { topic: topic.into(), wording, subject, thing, figures, turns, time, hp, event }
    }

    /// The first thing said of a skill, which is the same however the skill then goes.
    pub fn announcement(side: Side, skill: SkillId, time: u64) -> Self {
        let message = BySide { player: Message::PlayerUsed, enemy: Message::EnemyUsed }[side];
        Self { time, ..Self::new(message, side).about(Thing::Skill(skill)) }
    }

    pub fn ending(ending: Ending, turns: u32) -> Self {
        let message = match ending {
            Ending::Win => Message::Win,
            Ending::Loss => Message::Loss,
            Ending::Draw => Message::Draw,
        };
        Self { turns, ..Self::new(message, Side::Player) }
    }

    /// Gives `say` all that is told of these events, in the log's order, each with the index of the
    /// event at which it stands.
    #[inline]
    pub fn each(game: &Game, events: &[Event], mut say: impl FnMut(usize, Self)) {
        for (place, event) in events.iter().enumerate() {
            // A deed's message needs the figures of its steps, yet stands before what they set off.
            let told = match event {
                Event::Resolving { .. } => end_of_deed(events, place),
                _ => Some(place).filter(|_| !matches!(event, Event::Resolved { .. })),
            };
            let Some(told) = told else { continue };
            if let Some(saying) = Self::of(game, &events[told]) {
                say(place, Self { event: told, ..saying });
            }
            if let Event::Began { tool: Some(tool), .. } = *event {
                let holding = Self::new(Message::Holding, Side::Player).about(Thing::Item(tool));
                say(place, Self { event: told, ..holding });
            }
        }
    }

    fn of(game: &Game, event: &Event) -> Option<Self> {
        let of_item = |message, item| Self::new(message, Side::Player).about(Thing::Item(item));
        let of_effect = |topic: Topic, side, effect: EffectId| {
            (!game[effect].silent).then(|| Self::new(topic, side).about(Thing::Effect(effect)))
        };
        Some(match *event {
            Event::Began { .. } => Self::new(Message::Begin, Side::Player),
            Event::SkillUsed { side, skill, time, .. } => Self::announcement(side, skill, time),
            Event::Passed { side, held, time } => {
                let tired = BySide { player: Message::PlayerTired, enemy: Message::EnemyTired };
                let stopped = BySide { player: Message::PlayerHeld, enemy: Message::EnemyHeld };
                Self { time, ..Self::new(if held { stopped[side] } else { tired[side] }, side) }
            }
            Event::Equipped { item } => of_item(Message::Equipped, item),
            Event::Aimed { side, hit: false, .. } => Self::new(Message::Miss, side),
            Event::Resolved { side, cause, wording, figures } => {
                let saying = match cause {
                    Cause::Effect { effect, .. } => of_effect(cause.into(), side, effect)?,
                    Cause::Skill { skill } => Self::new(cause, side).about(Thing::Skill(skill)),
                    Cause::Item { item } => Self::new(cause, side).about(Thing::Item(item)),
                };
                Self { wording, figures, turns: figures.turns.into(), ..saying }
            }
            Event::Damaged { side, blocked: blocked @ 1.., .. } => {
                Self::new(Message::Blocked, side).amount(blocked)
            }
            Event::Triggered { side, effect, trigger } => {
                // What is certain goes without saying.
                game[effect].reaction(trigger)?.chance?;
                of_effect(Message::Triggered.into(), side, effect)?
            }
            Event::EffectApplied { side, effect, amount, .. } => {
                of_effect(Message::Applied.into(), side, effect)?.amount(amount)
            }
            Event::EffectChanged { side, effect, to: to @ 1.., countdown: false, .. } => {
                of_effect(Message::Changed.into(), side, effect)?.amount(to)
            }
            Event::EffectRemoved { side, effect } => {
                of_effect(Message::Removed.into(), side, effect)?
            }
            Event::EffectResisted { side, effect } => {
                of_effect(Message::Resisted.into(), side, effect)?
            }
            Event::EffectFading { side, effect } => {
                of_effect(Topic::LastTurn(effect), side, effect)?
            }
            Event::ToolBroke { item, .. } => of_item(Message::Broke, item),
            Event::Dropped { item } => of_item(Message::Dropped, item),
            Event::LimitReached { limit } => {
                Self::new(Message::Limit, Side::Player).about(Thing::Limit(limit))
            }
            Event::ActionEnded { side, hp } => Self { hp, ..Self::new(Message::AfterAction, side) },
            Event::Ended { ending, turns } => Self::ending(ending, turns),
            Event::ItemUsed { .. }
            | Event::Aimed { hit: true, .. }
            | Event::Resolving { .. }
            | Event::Damaged { blocked: 0, .. }
            | Event::StatChanged { .. }
            | Event::BlockChanged { .. }
            | Event::EffectChanged { .. }
            | Event::ToolWorn { .. }
            | Event::TurnEnded { .. } => return None,
        })
    }

    pub fn about(self, thing: Thing) -> Self {
        Self { thing: Some(thing), ..self }
    }

    fn amount(mut self, amount: u16) -> Self {
        self.figures.amount = amount.into();
        self
    }
}

/// The `Resolved` that closes the `Resolving` at `start`.
fn end_of_deed(events: &[Event], start: usize) -> Option<usize> {
    let mut open = 0;
    (start..events.len()).find(|&at| {
        open += i32::from(matches!(events[at], Event::Resolving { .. }));
        open -= i32::from(matches!(events[at], Event::Resolved { .. }));
        open == 0
    })
}

impl Topic {
    /// Its wordings in a game; none if the log leaves it out.
    pub fn templates(self, game: &Game) -> &[Template] {
        let message = |message: Message| game.messages[message as usize].as_slice();
        match self {
            Self::Message(which) => message(which),
            Self::Skill(skill) => &game[skill].deed.says,
            Self::Item(item) => match game[item].deed() {
                Some(deed) if deed.says.is_empty() => message(Message::UsedItem),
                Some(deed) => &deed.says,
                None => &[],
            },
            Self::Reaction(effect, trigger) => {
                let reaction = game[effect].reaction(Trigger::ALL[usize::from(trigger)]);
                reaction.map_or(&[], |reaction| &reaction.deed.says)
            }
            Self::LastTurn(effect) => game[effect].says_last.as_slice(),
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
            Self::Limit(limit) => limit.to_string().into(),
        }
    }
}
