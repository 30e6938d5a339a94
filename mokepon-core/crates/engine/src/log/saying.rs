//! What a log tells of a battle's events, before it is put into words.

use mokepon_rules::game::{
    CreatureId, EffectId, Fraction, Game, Hole, Id, ItemId, Message, Prevented, SkillId,
};

use super::topic::{Thing, Topic};
use crate::battle::{Action, Battle, BySide, Cause, Ending, Event, Figures, Side};

/// Something that the log tells, if the data has words for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Saying {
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
    /// Who is out when it is said. Only [`among`](Self::among) and its users fill this in.
    pub fighters: BySide<CreatureId>,
}

impl Saying {
    pub fn new(topic: impl Into<Topic>, subject: Side) -> Self {
        let (wording, thing, figures, turns, time, hp, event) = Default::default();
        let fighters = BySide::from_fn(|_| Id::at(0));
        Self {
            topic: topic.into(),
            wording,
            subject,
            thing,
            figures,
            turns,
            time,
            hp,
            event,
            fighters,
        }
    }

    /// The first thing said of a skill, which is the same however the skill then goes.
    fn announcement(side: Side, skill: SkillId, time: u64) -> Self {
        let saying = Self::of_side(side, Message::PlayerUsed, Message::EnemyUsed);
        Self { time, ..saying.about(Thing::Skill(skill)) }
    }

    /// What is said in its place if triggers stop the skill.
    pub fn stopped(side: Side, skill: SkillId, time: u64) -> Self {
        let saying = Self::of_side(side, Message::PlayerStopped, Message::EnemyStopped);
        Self { time, ..saying.about(Thing::Skill(skill)) }
    }

    fn pass(side: Side, held: bool, time: u64) -> Self {
        let saying = match held {
            true => Self::of_side(side, Message::PlayerHeld, Message::EnemyHeld),
            false => Self::of_side(side, Message::PlayerTired, Message::EnemyTired),
        };
        Self { time, ..saying }
    }

    /// The first thing that is said of an action.
    pub fn heading(game: &Game, battle: &Battle, side: Side, action: Action) -> Self {
        match action {
            Action::Skill(skill) => Self::announcement(side, skill, battle.time()),
            Action::Item(item) => Self::heading_of_item(game, side, item),
            Action::Switch(place) => {
                let member = battle.member(side, place).unwrap_or(battle.fighter(side));
                Self::arrival(battle, side, member.creature())
            }
            Action::Pass => {
                let held = battle.fighter(side).is_prevented(game, Prevented::Acting);
                Self::pass(side, held, battle.time())
            }
        }
        .among(battle.creatures())
    }

    /// The line that would bring a creature into this battle now.
    pub fn arrival(battle: &Battle, side: Side, member: CreatureId) -> Self {
        let is_replacement = battle.is_replacing() && battle.to_act() == Some(side);
        Self::switch(side, member, is_replacement, battle.time()).among(battle.creatures())
    }

    pub fn faint(side: Side) -> Self {
        Self::of_side(side, Message::PlayerFainted, Message::EnemyFainted)
    }

    pub fn heading_of_item(game: &Game, side: Side, item: ItemId) -> Self {
        match game[item].tool() {
            Some(_) => Self::of_side(side, Message::Equipped, Message::EnemyEquipped),
            None => Self::new(Topic::of_item(side, item), side),
        }
        .about(Thing::Item(item))
    }

    /// The line of a member that comes in. The subject is the one that leaves.
    pub fn switch(side: Side, member: CreatureId, is_replacement: bool, time: u64) -> Self {
        let saying = match is_replacement {
            true => Self::of_side(side, Message::PlayerSent, Message::EnemySent),
            false => Self::of_side(side, Message::PlayerSwitched, Message::EnemySwitched),
        };
        Self { time, ..saying.about(Thing::Creature(member)) }
    }

    /// A message that has its own words for each side.
    fn of_side(side: Side, player: Message, enemy: Message) -> Self {
        Self::new(BySide { player, enemy }[side], side)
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
        let mut told_early = None;
        for (place, event) in events.iter().enumerate() {
            // A deed's message needs the figures of its steps, yet stands before what they set off.
            let told = match event {
                Event::Resolving { .. } => {
                    end_of_deed(events, place).filter(|&end| !is_useless(events, end))
                }
                // An action's heading stands before the triggers that ran before it, too.
                Event::Readying { .. } => {
                    told_early = heading_after(events, place);
                    told_early
                }
                Event::Resolved { .. } => None,
                _ => Some(place).filter(|_| told_early != Some(place)),
            };
            let Some(told) = told else { continue };
            if let Some(mut saying) = Self::of(game, &events[told]) {
                if saying.topic == Message::Draw.into()
                    && events[..told].last() == Some(&Event::BothFainted)
                {
                    saying.topic = Message::BothFainted.into();
                }
                say(place, Self { event: told, ..saying });
            }
            if let Event::Began { tool, enemy_tool, .. } = *event {
                for (side, tool) in [(Side::Player, tool), (Side::Enemy, enemy_tool)] {
                    let Some(tool) = tool else { continue };
                    let holding = Self::of_side(side, Message::Holding, Message::EnemyHolding);
                    say(place, Self { event: told, ..holding.about(Thing::Item(tool)) });
                }
            }
        }
    }

    /// As [`each`](Self::each), with the fighters, for events that left the battle as `after`.
    #[inline]
    pub fn each_before(game: &Game, events: &[Event], after: &Battle, mut say: impl FnMut(Self)) {
        let mut fighters = after.creatures();
        for event in events.iter().rev().take_while(|_| after.has_teams()) {
            if let Event::Switched { side, from, .. } = *event {
                fighters[side] = from;
            }
        }
        let mut arriving = None::<(usize, Side, CreatureId)>;
        Self::each(game, events, |place, saying| {
            if let Some((_, side, to)) = arriving.take_if(|(at, ..)| *at < place) {
                fighters[side] = to;
            }
            say(saying.among(fighters));
            if let Event::Switched { side, to, .. } = events[saying.event] {
                arriving = Some((saying.event, side, to));
            }
        });
    }

    pub fn among(self, fighters: BySide<CreatureId>) -> Self {
        Self { fighters, ..self }
    }

    fn of(game: &Game, event: &Event) -> Option<Self> {
        let of_effect = |topic: Topic, side, effect: EffectId| {
            (!game[effect].silent).then(|| Self::new(topic, side).about(Thing::Effect(effect)))
        };
        let of_steps = |topic: Topic, side, figures: Figures| {
            let saying = match topic.thing()? {
                Thing::Effect(effect) => of_effect(topic, side, effect)?,
                thing => Self::new(topic, side).about(thing),
            };
            Some(Self { figures, turns: figures.turns.into(), ..saying })
        };
        Some(match *event {
            Event::Began { .. } => Self::new(Message::Begin, Side::Player),
            Event::SkillUsed { side, skill, time, .. } => Self::announcement(side, skill, time),
            Event::Stopped { side, skill, time } => Self::stopped(side, skill, time),
            Event::Passed { side, held, time } => Self::pass(side, held, time),
            Event::Equipped { side, item } => Self::heading_of_item(game, side, item),
            Event::Benched { side, creature, .. } => {
                Self::of_side(side, Message::PlayerBench, Message::EnemyBench)
                    .about(Thing::Creature(creature))
            }
            Event::Switched { side, to, replacement, time, .. } => {
                Self::switch(side, to, replacement, time)
            }
            Event::Fainted { side } => Self::faint(side),
            Event::Charted { side, skill, factor } => {
                let message = match factor {
                    Fraction::ZERO => Message::Useless,
                    _ if factor < Fraction::ONE => Message::Weak,
                    _ => Message::Strong,
                };
                Self::new(message, side).about(Thing::Skill(skill))
            }
            Event::Aimed { side, hit: false, .. } => Self::new(Message::Miss, side),
            Event::Resolved { side, cause, wording, figures } => {
                let topic = match cause {
                    Cause::Item { item } => Topic::of_item(side, item),
                    Cause::Skill { .. } | Cause::Miss { .. } | Cause::Effect { .. } => cause.into(),
                };
                // The dice pick among the player's wordings, and the enemy may have only one.
                let wording = if topic.templates(game).len() > 1 { wording } else { 0 };
                Self { wording, ..of_steps(topic, side, figures)? }
            }
            Event::Stepped { side, cause, step, figures } => {
                of_steps(Topic::Step(cause, step), side, figures)?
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
            Event::ToolBroke { side, item, .. } => {
                Self::of_side(side, Message::Broke, Message::EnemyBroke).about(Thing::Item(item))
            }
            Event::Dropped { item } => {
                Self::new(Message::Dropped, Side::Player).about(Thing::Item(item))
            }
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
            | Event::Revealed { .. }
            | Event::OwnStatChanged { .. }
            | Event::Readying { .. }
            | Event::Read { .. }
            | Event::WorkedOut { .. }
            | Event::BothFainted
            | Event::TurnEnded { .. } => return None,
        })
    }

    pub fn about(self, thing: Thing) -> Self {
        Self { thing: Some(thing), ..self }
    }

    /// The number for a hole, with time in milliseconds. A name has none.
    pub fn number(&self, hole: Hole) -> u64 {
        match hole {
            Hole::Amount => self.figures.amount.into(),
            Hole::Roll => self.figures.roll.into(),
            Hole::Damage => self.figures.damage.into(),
            Hole::Inflicted => self.figures.inflicted.into(),
            Hole::Recoil => self.figures.recoil.into(),
            Hole::Turns => self.turns.into(),
            Hole::Time => self.time,
            Hole::PlayerHp => self.hp.player.into(),
            Hole::EnemyHp => self.hp.enemy.into(),
            Hole::Player
            | Hole::Enemy
            | Hole::Terrain
            | Hole::Subject
            | Hole::Other
            | Hole::Thing
            | Hole::Unchecked => 0,
        }
    }

    pub fn amount(mut self, amount: impl Into<u32>) -> Self {
        self.figures.amount = amount.into();
        self
    }
}

/// Whether the deed that ends here is a skill that could not touch the foe, so that its own message
/// would not be true.
fn is_useless(events: &[Event], end: usize) -> bool {
    matches!(events.get(end + 1), Some(Event::Charted { factor: Fraction::ZERO, .. }))
}

/// The event of the action that the `Readying` at `start` is for.
pub(super) fn heading_after(events: &[Event], start: usize) -> Option<usize> {
    (start..events.len()).find(|&at| {
        matches!(
            events[at],
            Event::SkillUsed { .. }
                | Event::Stopped { .. }
                | Event::Passed { .. }
                | Event::Switched { .. }
        )
    })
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
