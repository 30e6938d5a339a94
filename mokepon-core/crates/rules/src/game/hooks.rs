use super::{
    Adjustment, AnyStat, Countdown, Effect, Fact, FighterFact, Game, Holder, Modifier, Share,
    Skill, StatId, Step, Verb,
};

bitflags::bitflags! {
    /// The moments of a turn that some effect cares about, so that the engine skips the others.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[doc(hidden)]
    pub struct Hooks: u32 {
        const BONUS = 1;
        const ADJUSTMENT = 1 << 1;
        const PREVENTS = 1 << 2;
        const SAYS_LAST = 1 << 3;
        const COUNTS_TURN_ENDS = 1 << 4;
        const COUNTS_ACTIONS = 1 << 5;
        const COUNTS_TIME = 1 << 6;
        const ON_ATTACK = 1 << 7;
        const ON_ATTACKED = 1 << 8;
        const ON_TURN_END = 1 << 9;
        const ON_APPLY = 1 << 10;
        const ON_MODIFY = 1 << 11;
        const ON_REMOVE = 1 << 12;
        const STAT = 1 << 13;
        /// These two are of steps and items, and no effect has them.
        const BLOCK = 1 << 14;
        const TOOL = 1 << 15;
        const BEFORE_ACTION = 1 << 16;
        const AFTER_ACTION = 1 << 17;
        const BEFORE_HIT = 1 << 18;
        const ON_ENTER = 1 << 19;
        const ON_LEAVE = 1 << 20;
        const ON_FAINT = 1 << 21;
        const FORCES = 1 << 22;
        const WORKED_FACTOR = 1 << 23;
        /// The rest are of a game as a whole. Its fighters keep own stats, uses or their last skill.
        const COUNTERS = 1 << 24;
        const COOLDOWNS = 1 << 25;
        /// More than energy decides which skills can be used.
        const SIFTS_SKILLS = 1 << 26;
        /// It has one of those from `BEFORE_ACTION` on, or something else that the quick paths pass over.
        const OWN_RULES = 1 << 27;
        /// It has those, or expressions beyond the short ones.
        const ELABORATE = 1 << 28;

        const MOMENTS = Self::BEFORE_ACTION.bits() | Self::AFTER_ACTION.bits()
            | Self::BEFORE_HIT.bits() | Self::ON_ENTER.bits() | Self::ON_LEAVE.bits()
            | Self::ON_FAINT.bits();
        /// All that a game can have without being elaborate.
        const PLAIN = Self::BEFORE_ACTION.bits() - 1;
        const LINGERING = Self::ON_TURN_END.bits() | Self::SAYS_LAST.bits();
        /// Those that can come up though nobody chooses a skill, an item or a switch.
        const UNPROMPTED = Self::ON_TURN_END.bits() | Self::ON_REMOVE.bits()
            | Self::BEFORE_ACTION.bits() | Self::AFTER_ACTION.bits();
        /// Those of a game whose effects only multiply, linger and run out.
        const COMMON = Self::LINGERING.bits() | Self::COUNTS_TURN_ENDS.bits() | Self::STAT.bits();
    }
}

impl Hooks {
    #[inline(always)]
    pub const fn countdown(countdown: Countdown) -> Self {
        match countdown {
            Countdown::TurnEnd => Self::COUNTS_TURN_ENDS,
            Countdown::AfterActing => Self::COUNTS_ACTIONS,
            Countdown::Time => Self::COUNTS_TIME,
            Countdown::Never => Self::empty(),
        }
    }

    pub const fn modifier(modifier: Modifier) -> Self {
        match modifier {
            Modifier::DamageDealt(by) | Modifier::DamageTaken(by) | Modifier::MissChance(by) => {
                if let Share::Worked(_) = by {
                    Self::WORKED_FACTOR
                } else {
                    Self::empty()
                }
            }
            Modifier::AttackBonus(_) | Modifier::BlockBonus(_) => Self::BONUS,
            Modifier::Gives(..) | Modifier::Receives(..) => Self::ADJUSTMENT,
            Modifier::Prevents(_) => Self::PREVENTS,
            Modifier::Stat(..) => Self::STAT,
            Modifier::Forces(_) => Self::FORCES,
        }
    }
}

impl Game {
    /// Whether it has formulas, stats or moments beyond those of the classic kind of game.
    #[inline(always)]
    #[doc(hidden)]
    pub fn is_elaborate(&self) -> bool {
        self.hooks.contains(Hooks::ELABORATE)
    }

    pub(crate) fn find_hooks(&self) -> Hooks {
        let steps = || self.deeds().flat_map(|(_, deed)| &deed.steps);
        let skills = || self.skills.all.iter();
        let mut hooks: Hooks = self.effects().map(|id| self.summaries.of(id).hooks()).collect();
        hooks.set(Hooks::BLOCK, steps().any(|step| matches!(step.verb, Verb::Block(_))));

        let is_counted = skills().any(Skill::is_counted) || hooks.contains(Hooks::FORCES);
        let has_stats = self.made_stats().next().is_some()
            || self[StatId::SPEED].ways.scaled_by_terrain
            || steps().any(|step| step.verb.stat() == Some(AnyStat::SPEED))
            || skills().any(|it| it.price.is_some_and(|it| it.stat == AnyStat::SPEED));
        hooks.set(Hooks::COUNTERS, is_counted || has_stats);
        hooks.set(Hooks::COOLDOWNS, skills().any(|it| it.cooldown > 0));
        let is_picky = skills().any(|it| it.price.is_some() || it.requires.is_some());
        hooks.set(Hooks::SIFTS_SKILLS, is_counted || is_picky || self.settings.fallback.is_some());

        let has_own_rules = hooks
            .intersects(Hooks::MOMENTS | Hooks::COUNTERS | Hooks::SIFTS_SKILLS)
            || skills().any(|it| it.on_miss.is_some() || it.accuracy.fixed().is_none())
            || self.effects.all.iter().any(Effect::is_elaborate)
            || self.deeds().any(|(_, deed)| deed.script.is_some())
            || steps().any(Step::is_elaborate);
        hooks.set(Hooks::OWN_RULES, has_own_rules);
        let is_elaborate = has_own_rules
            || self.asks(|fact| matches!(fact, Fact::Fighter(_, FighterFact::Stat(_))))
            || self.formulas.damage.or(self.formulas.hit).is_some()
            || self.formulas.all.iter().any(|it| !it.is_short || it.work > Self::PLAIN_WORK);
        hooks.set(Hooks::ELABORATE, is_elaborate);
        hooks
    }

    /// The parts of `foe hp below 50%`, the largest expression that has a short form.
    const PLAIN_WORK: u32 = 5;
}

impl Step {
    fn is_elaborate(&self) -> bool {
        self.verb.makes_an_attack() && !matches!(self.verb, Verb::Damage(Share::Fixed(_)))
            || self.verb.stat() == Some(AnyStat::Uses)
    }
}

impl Effect {
    fn is_elaborate(&self) -> bool {
        let is_elaborate = |modifier: &Modifier| match *modifier {
            Modifier::DamageDealt(by) | Modifier::DamageTaken(by) | Modifier::MissChance(by) => {
                by.fixed().is_none()
            }
            Modifier::Stat(stat, by) => {
                stat != AnyStat::SPEED || !matches!(by, Adjustment::Times(Share::Fixed(_)))
            }
            Modifier::AttackBonus(_)
            | Modifier::BlockBonus(_)
            | Modifier::Gives(..)
            | Modifier::Receives(..)
            | Modifier::Prevents(_)
            | Modifier::Forces(_) => false,
        };
        self.holder != Holder::Fighter
            || self.group.is_some()
            || self.modifiers.iter().any(is_elaborate)
    }
}
