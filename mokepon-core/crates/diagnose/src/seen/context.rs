//! The circumstances of a check.

use mokepon_engine::battle::{Battle, BySide, Cause, Event, Side};
use mokepon_engine::log::Topic;
use mokepon_replay::follow::Ruleset;
use mokepon_rules::game::{Affinity, CreatureId, EffectId, Game, SkillId, Stat};
use mokepon_rules::sorted::Set;

use crate::rules::Subject;

/// Of two that set the same checks apart, the earlier is taken, so each claims more than those above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Context {
    Any,
    Side(Side),
    /// The skill, item or message that is checked.
    Topic(Topic),
    /// Whether the user of a skill is the more accurate fighter.
    Surer(bool),
    /// Whether the rules give a hit at least an even chance.
    Likely(bool),
    /// The chance of a hit would be another with other stats.
    ByStats,
    /// The fighter has taken damage that the log does not show.
    Unseen,
    /// The fighter has used a skill that regains more energy than it had room for.
    Overfilled,
    Missed,
    /// A skill that the enemy could pick, and whether it has yet to pay for any.
    Choice(Choice, bool),
    /// One of the numbers that a roll can give.
    Face(u16),
    /// The terrain favours or hinders this side's fighter, or either.
    Ground(Option<Side>),
    /// An effect has landed on a fighter in this battle.
    Since(Whose, EffectId),
    Under(Whose, EffectId),
    /// A step has changed a stat of either fighter that is no pool.
    Boosted,
    /// A fighter has used this item, or this skill that is no attack.
    After(Whose, Topic),
    Creature(CreatureId),
}

/// Which fighter, from the side of the one that is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Whose {
    Either,
    Own,
    Foe,
    /// Its own, and only on this side.
    OwnAs(Side),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Choice {
    Skill(SkillId),
    /// Among those that it can use.
    Place(usize),
    Last,
    /// One that costs all the energy that it has.
    AllItHas,
}

impl Context {
    /// For one that points to a part of the game, the widest context of that part.
    pub fn blamed(self) -> Option<Self> {
        match self {
            Self::Ground(_) => Some(Self::Ground(None)),
            Self::Since(_, id) | Self::Under(_, id) => Some(Self::Since(Whose::Either, id)),
            Self::After(_, topic) => Some(Self::After(Whose::Either, topic)),
            Self::Boosted | Self::Creature(_) => Some(self),
            _ => None,
        }
    }

    /// The skill, item, effect or creature that it is about.
    pub fn subject(self) -> Option<Subject> {
        match self {
            Self::Since(_, id) | Self::Under(_, id) => Some(Subject::Effect(id)),
            Self::Choice(Choice::Skill(id), _) => Some(Subject::Skill(id)),
            Self::Creature(id) => Some(Subject::Creature(id)),
            Self::Topic(topic) | Self::After(_, topic) => Subject::of(topic.thing()?),
            _ => None,
        }
    }
}

/// What has happened to each side so far in a battle.
#[derive(Default)]
pub(super) struct Past {
    landed: BySide<Set<EffectId>>,
    used: BySide<Set<Topic>>,
    own: BySide<Set<Context>>,
    is_boosted: bool,
    pub has_paid: BySide<bool>,
}

impl Past {
    pub fn has_effects(&self) -> bool {
        Side::BOTH.iter().any(|&side| !self.landed[side].is_empty())
    }

    /// `before` is the battle before the event's action.
    pub fn add(&mut self, Ruleset { game, book, .. }: &Ruleset, before: &Battle, event: &Event) {
        match *event {
            Event::EffectApplied { side, effect, .. } => _ = self.landed[side].insert(effect),
            Event::ItemUsed { side, item, .. } => _ = self.used[side].insert(Topic::Item(item)),
            Event::Aimed { side, hit: false, .. } => _ = self.own[side].insert(Context::Missed),
            Event::SkillUsed { side, skill: id, .. } => {
                let (skill, fighter) = (&game[id], before.fighter(side));
                let room = i32::from(fighter.max(game, Stat::Energy)) - i32::from(fighter.energy());
                let overfills = skill.cost < 0 && room < -i32::from(skill.cost);
                self.own[side].extend(overfills.then_some(Context::Overfilled));
                self.has_paid[side] |= skill.cost > 0 || skill.price.is_some();
                let is_plain = skill.is_attack || skill.deed.steps.is_empty();
                self.used[side].extend((!is_plain).then_some(Topic::Skill(id)));
            }
            Event::StatChanged { stat, .. } => self.is_boosted |= !stat.is_pool(),
            Event::Damaged { side, cause: cause @ Cause::Effect { .. }, .. } => {
                let is_shown = book.lines(cause).any(|line| line.numbers().next().is_some());
                self.own[side].extend((!is_shown).then_some(Context::Unseen));
            }
            _ => {}
        }
    }

    /// The circumstances of one side's fighter.
    pub fn contexts(&self, game: &Game, battle: &Battle, side: Side) -> Vec<Context> {
        let mut all = self.own[side].clone();
        all.extend([Context::Any, Context::Side(side)]);
        all.extend(self.is_boosted.then_some(Context::Boosted));
        let own = [Whose::Either, Whose::Own, Whose::OwnAs(side)];
        for (of, whose) in [(side, &own[..]), (side.other(), &[Whose::Either, Whose::Foe])] {
            let creature = battle.creatures()[of];
            let is_uneven = game.affinity(creature, battle.terrain()) != Affinity::Neutral;
            all.extend([Some(of), None].map(Context::Ground).into_iter().filter(|_| is_uneven));
            all.insert(Context::Creature(creature));
            for &whose in whose {
                let now = battle.fighter(of).effects().iter().map(|it| it.effect);
                all.extend(now.clone().map(|id| Context::Under(whose, id)));
                let ever = now.chain(self.landed[of].iter().copied());
                all.extend(ever.map(|id| Context::Since(whose, id)));
                all.extend(self.used[of].iter().map(|&topic| Context::After(whose, topic)));
            }
        }
        all.to_vec()
    }
}
