use mokepon_rules::game::{
    Cause, CreatureId, EffectId, FormulaId, Fraction, ItemId, SkillId, Stat, StatId, TeamPlace,
    TerrainId, Trigger, Verb,
};
use serde::{Deserialize, Serialize};

use super::{Action, BySide, DamageSum, Ending, HitChance, Quotient, Side};

/// Something that happened in a battle, whether or not the log shows it.
///
/// `side` is the fighter that it happened to, or that did it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Event {
    /// The battle began. `tool` is what the player holds, and `enemy_tool` what the enemy does.
    Began {
        creatures: BySide<CreatureId>,
        terrain: TerrainId,
        tool: Option<ItemId>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        enemy_tool: Option<ItemId>,
    },
    /// A skill was paid for, leaving `energy`, at `time` milliseconds into the battle.
    SkillUsed { side: Side, skill: SkillId, energy: u16, time: u64 },
    /// A fighter could use no skill: an effect `held` it, or else it was too tired.
    Passed { side: Side, held: bool, time: u64 },
    /// A side used up an item, and has `left` more.
    ItemUsed {
        item: ItemId,
        left: u16,
        #[serde(default = "player")]
        side: Side,
    },
    /// A side took up a tool.
    Equipped {
        item: ItemId,
        #[serde(default = "player")]
        side: Side,
    },
    /// An aimed skill hit or missed.
    Aimed { side: Side, chance: HitChance, hit: bool },
    /// An effect's trigger fired.
    Triggered { side: Side, effect: EffectId, trigger: Trigger },
    /// The steps of `cause` begin. All up to the matching `Resolved` comes of them.
    Resolving { side: Side, cause: Cause },
    /// The steps of `cause` are done. `wording` and `figures` make its message.
    Resolved { side: Side, cause: Cause, wording: u8, figures: Figures },
    /// A fighter took `amount` damage, of which block absorbed `blocked`. `sum` is the arithmetic,
    /// unless the amount was fixed.
    Damaged {
        side: Side,
        cause: Cause,
        amount: u32,
        blocked: u16,
        from: u16,
        to: u16,
        sum: Option<DamageSum>,
    },
    /// A step raised, lowered or set a stat.
    StatChanged { side: Side, cause: Cause, stat: Stat, from: u16, to: u16 },
    /// Block was gained or lapsed.
    BlockChanged { side: Side, from: u16, to: u16 },
    /// A fighter got a new instance of an effect.
    EffectApplied { side: Side, effect: EffectId, amount: u16, applier: Side },
    /// An instance's amount changed, by its `countdown` or by a step.
    EffectChanged { side: Side, effect: EffectId, from: u16, to: u16, countdown: bool },
    /// An instance is gone.
    EffectRemoved { side: Side, effect: EffectId },
    /// An effect was cancelled on its way to a fighter.
    EffectResisted { side: Side, effect: EffectId },
    /// An instance has had its last turn's end, and the countdown will remove it.
    EffectFading { side: Side, effect: EffectId },
    /// A side's tool has now been used `wear` times.
    ToolWorn {
        item: ItemId,
        wear: u16,
        #[serde(default = "player")]
        side: Side,
    },
    /// A side's tool broke, and there are `left` more.
    ToolBroke {
        item: ItemId,
        left: u16,
        #[serde(default = "player")]
        side: Side,
    },
    /// The beaten enemy left an item.
    Dropped { item: ItemId },
    /// Something was cut off at one of the [`limits`](mokepon_rules::limits).
    LimitReached { limit: Limit },
    /// A turn ran to its end, countdowns included.
    TurnEnded { turn: u32 },
    /// A skill, a pass or a switch by choice is over, with any turn's end that followed it.
    ActionEnded { side: Side, hp: BySide<u16> },
    /// The battle is over, in turn number `turns`.
    Ended { ending: Ending, turns: u32 },
    /// A member of a team starts the battle on the bench.
    Benched { side: Side, place: TeamPlace, creature: CreatureId },
    /// Both sides have chosen under the speed clock, and `first` moves first.
    Revealed { actions: BySide<Action>, speeds: BySide<u32>, first: Side },
    /// The member at `place` came in: as a `replacement` after a faint, or else as the side's action.
    Switched {
        side: Side,
        from: CreatureId,
        to: CreatureId,
        place: TeamPlace,
        replacement: bool,
        time: u64,
    },
    /// A fighter fainted, and its side must replace it. A side's last faint is told by `Ended`.
    Fainted { side: Side },
    /// The type chart gave `factor`, and not 100%, to the skill that has just been resolved.
    Charted { side: Side, skill: SkillId, factor: Fraction },
    /// A step of `cause` that has a line of its own happened. `step` is its index, from 0.
    Stepped { side: Side, cause: Cause, step: u16, figures: Figures },
    /// A step or a cost changed a stat beyond the six.
    OwnStatChanged { side: Side, cause: Cause, stat: StatId, from: i32, to: i32 },
    /// Triggers run before an action. Its own event, or `Stopped`, follows theirs.
    Readying { side: Side },
    /// Those triggers called off a skill, or felled a fighter, before it was paid for.
    Stopped { side: Side, skill: SkillId, time: u64 },
    /// A name in a formula stood for `value`. `span` is the name's bytes in the formula's text.
    Read { formula: FormulaId, span: [u32; 2], value: Quotient },
    /// A formula came to `value`.
    WorkedOut { formula: FormulaId, value: Quotient },
    /// Both sides' last fighters have fainted, which is a draw.
    BothFainted,
}

/// Whose an item was, where JSON does not say.
fn player() -> Side {
    Side::Player
}

/// The numbers that a message can show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figures {
    /// What the first step did: the damage, or the change after any cap.
    pub amount: u32,
    /// What the first step would have done without a cap.
    pub roll: u32,
    /// The damage of all the steps.
    pub damage: u32,
    /// The amount of the last effect that was applied.
    pub turns: u16,
    /// The part of `damage` that was done to the other fighter.
    #[serde(default)]
    pub inflicted: u32,
    /// The part of it that was done to the user, or to the effect's owner.
    #[serde(default)]
    pub recoil: u32,
}

impl Figures {
    /// These with the figures of a later step.
    #[inline(always)]
    pub(super) fn then(self, later: Self, verb: Verb) -> Self {
        Self {
            damage: self.damage.saturating_add(later.damage),
            inflicted: self.inflicted.saturating_add(later.inflicted),
            recoil: self.recoil.saturating_add(later.recoil),
            turns: if let Verb::Apply(..) = verb { later.turns } else { self.turns },
            ..self
        }
    }
}

/// A limit that play can run into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    /// [`limits::AMOUNT`](mokepon_rules::limits::AMOUNT), on an effect or on block.
    Amount,
    /// [`limits::DAMAGE`](mokepon_rules::limits::DAMAGE).
    Damage,
    /// [`limits::INSTANCES`](mokepon_rules::limits::INSTANCES).
    Instances,
    /// [`limits::CHAIN`](mokepon_rules::limits::CHAIN).
    Chain,
    /// [`limits::ITEM_COUNT`](mokepon_rules::limits::ITEM_COUNT).
    ItemCount,
    /// [`limits::ACTION_WORK`](mokepon_rules::limits::ACTION_WORK).
    Work,
}

impl Limit {
    #[doc(hidden)]
    pub const ALL: [Self; 6] =
        [Self::Amount, Self::Damage, Self::Instances, Self::Chain, Self::ItemCount, Self::Work];
}

impl std::fmt::Display for Limit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        use mokepon_rules::limits::{ACTION_WORK, AMOUNT, CHAIN, DAMAGE, INSTANCES, ITEM_COUNT};
        match self {
            Self::Amount => write!(f, "{AMOUNT} on an amount"),
            Self::Damage => write!(f, "{DAMAGE} damage"),
            Self::Instances => write!(f, "{INSTANCES} effects on a fighter"),
            Self::Chain => write!(f, "{CHAIN} chained triggers"),
            Self::ItemCount => write!(f, "{ITEM_COUNT} of one item"),
            Self::Work => write!(f, "{ACTION_WORK} steps and parts of expressions in an action"),
        }
    }
}

/// Where events go. `Vec<Event>` keeps them, and `()` compiles to nothing.
pub trait Sink {
    /// Takes the next event.
    fn emit(&mut self, event: Event);

    /// Whether it drops every event, which then need not be made.
    #[doc(hidden)]
    #[inline]
    fn is_deaf(&self) -> bool {
        false
    }

    /// Takes note of work that has no events, in the units of `limits::ACTION_WORK`.
    #[doc(hidden)]
    #[inline]
    fn weigh(&mut self, _work: u32) {}
}

impl Sink for () {
    #[inline(always)]
    fn emit(&mut self, _: Event) {}

    #[inline]
    fn is_deaf(&self) -> bool {
        true
    }
}

impl Sink for Vec<Event> {
    #[inline]
    fn emit(&mut self, event: Event) {
        self.push(event);
    }
}
