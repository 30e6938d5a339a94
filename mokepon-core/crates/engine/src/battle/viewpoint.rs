//! A battle as an expression sees it: who `self` and `foe` are, and what else it can name.

use std::cell::Cell;

use mokepon_rules::game::{
    Adjustment, Amount, AnyStat, Condition, Expr, Fact, Facts, FighterFact, FormulaId, Fraction,
    Game, Hooks, Meaning, Ratio, Share, SkillId, Span, Whose,
};
use mokepon_rules::limits;
use smallvec::SmallVec;

use super::{Battle, EffectInstance, Event, Fighter, Side};

#[derive(Clone, Copy)]
pub(super) struct Viewpoint<'a> {
    pub game: &'a Game,
    pub battle: &'a Battle,
    pub own: Member<'a>,
    pub foe: Member<'a>,
    pub target: Member<'a>,
    pub applier: Side,
    pub skill: Option<SkillId>,
    /// Of the effect whose steps or modifier this is.
    pub amount: u16,
    pub dealt: u32,
    pub power: Fraction,
    pub kept: &'a [i64],
    /// Stats are read without the effects that change them.
    pub is_plain: bool,
    /// Counts the parts that are worked out.
    pub work: Option<&'a Cell<u32>>,
}

/// A bot asks about members of the bench too.
pub(super) type Member<'a> = (Side, &'a Fighter);

/// What a step or a modifier gives its expressions to name.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    pub owner: Side,
    pub target: Side,
    pub applier: Side,
    pub skill: Option<SkillId>,
    pub amount: u16,
    pub dealt: u32,
}

impl Setting {
    #[inline(always)]
    pub fn of(side: Side, skill: Option<SkillId>) -> Self {
        Self { owner: side, target: side, applier: side, skill, amount: 0, dealt: 0 }
    }
}

impl Battle {
    /// With no events, and with stats as they are without the effects that change them.
    #[inline]
    pub(super) fn work_out(&self, game: &Game, formula: FormulaId, setting: Setting) -> Ratio {
        match game[formula].expr {
            // Some games ask for nothing else, and for this all the time.
            Expr::Fact(Fact::Amount, _) => Ratio::whole(setting.amount.into()),
            _ => self.work_out_any(game, formula, setting),
        }
    }

    #[cold]
    fn work_out_any(&self, game: &Game, formula: FormulaId, setting: Setting) -> Ratio {
        let view = Viewpoint { is_plain: true, ..self.within(game, setting) };
        match game[formula].expr.as_share() {
            Some((share, fact)) => share * view.fact(fact),
            None => view.value(formula),
        }
    }

    #[inline]
    pub(super) fn viewpoint<'a>(
        &'a self,
        game: &'a Game,
        side: Side,
        skill: Option<SkillId>,
    ) -> Viewpoint<'a> {
        self.within(game, Setting::of(side, skill))
    }

    #[inline(always)]
    pub(super) fn within<'a>(&'a self, game: &'a Game, setting: Setting) -> Viewpoint<'a> {
        let Setting { owner, target, applier, skill, amount, dealt } = setting;
        let member = |side| (side, &self.fighters[side]);
        Viewpoint {
            game,
            battle: self,
            own: member(owner),
            foe: member(owner.other()),
            target: member(target),
            applier,
            skill,
            amount,
            dealt,
            power: Fraction::ONE,
            kept: &[],
            is_plain: false,
            work: None,
        }
    }
}

impl<'a> Viewpoint<'a> {
    /// As [`value`](Self::value), and gives `events` what each name in it stood for.
    #[inline]
    pub fn tell(&self, formula: FormulaId, events: Option<&mut Vec<Event>>) -> Ratio {
        if let Some(events) = events {
            self.explain(formula, self.kept, events);
        }
        self.value(formula)
    }

    /// Its work is counted with its value.
    #[cold]
    #[inline(never)]
    pub fn explain(&self, formula: FormulaId, kept: &[i64], events: &mut Vec<Event>) {
        Reading::of(&Viewpoint { kept, work: None, ..*self }, formula, Some(events));
    }

    #[cold]
    pub fn value_of_any_size(&self, formula: FormulaId) -> Ratio {
        self.count_work(self.game[formula].work);
        Reading::of(self, formula, None)
    }

    #[inline(never)]
    pub fn fact(&self, fact: Fact) -> Ratio {
        Reading { view: self, listener: None }.meaning(fact)
    }

    #[inline(always)]
    pub fn count_work(&self, more: u32) {
        self.work.inspect(|work| work.set(work.get().saturating_add(more)));
    }

    pub fn holds(&self, Condition { test, wanted }: Condition) -> bool {
        self.value(test).holds() == wanted
    }

    #[inline]
    pub fn share(&self, share: Share, most: u32) -> Fraction {
        match share {
            Share::Fixed(share) => share,
            Share::Worked(formula) => self.value(formula).fraction(most),
        }
    }

    /// A number that is no roll, rounded down.
    #[inline]
    pub fn number(&self, amount: Amount) -> i32 {
        match amount {
            Amount::Fixed(number) | Amount::Between(number, _) => number.into(),
            Amount::Worked(formula) | Amount::WorkedBetween(formula, _) => {
                whole(self.value(formula))
            }
        }
    }

    /// That of an effect on a member, for its modifiers, which read stats without any.
    pub fn of_instance(&self, owner: Member<'a>, instance: &EffectInstance) -> Self {
        let foe = self.member(owner.0.other());
        Self {
            own: owner,
            foe,
            applier: instance.applier,
            amount: instance.amount,
            is_plain: true,
            ..*self
        }
    }

    #[inline]
    pub fn member(&self, side: Side) -> Member<'a> {
        match side {
            _ if side == self.own.0 => self.own,
            _ if side == self.foe.0 => self.foe,
            _ => (side, &self.battle.fighters[side]),
        }
    }

    /// A member's stat under its effects, each of which counts once unless it compounds.
    #[inline(always)]
    pub fn stat(&self, member: Member<'a>, stat: AnyStat) -> i32 {
        let current = member.1.current(self.game, stat, self.skill);
        let is_changed = member.1.has(Hooks::STAT) && !self.is_plain;
        if is_changed { self.changed(member, stat, current) } else { current }
    }

    #[inline(never)]
    fn changed(&self, member @ (_, fighter): Member<'a>, stat: AnyStat, current: i32) -> i32 {
        let (game, instances) = (self.game, fighter.instances.len() as u32);
        self.count_work(instances + instances * instances / 16);
        let change = |(index, instance): (usize, &EffectInstance)| {
            let effect = &game[instance.effect];
            let change = effect.modifiers.iter().find_map(|modifier| modifier.change_of(stat))?;
            let is_first =
                || fighter.live_instances().take(index).all(|it| it.effect != instance.effect);
            let view = || self.of_instance(member, instance);
            (effect.compounds || is_first()).then(|| match change {
                Adjustment::Times(Share::Fixed(factor)) => (0, factor),
                Adjustment::Times(share) => (0, view().share(share, limits::MULTIPLIER)),
                Adjustment::Plus(by) => (view().number(by).max(0), Fraction::ONE),
                Adjustment::Minus(by) => (-view().number(by).max(0), Fraction::ONE),
            })
        };
        let changes: SmallVec<[_; 4]> =
            fighter.live_instances().enumerate().filter_map(change).collect();
        let sum = changes.iter().fold(i128::from(current), |sum, it| sum + i128::from(it.0));
        let factor = Fraction::product(changes.iter().map(|it| it.1));
        let most = i128::from(stat.most_when_multiplied());
        let least = match stat {
            AnyStat::Classic(stat) => stat.lowest().into(),
            AnyStat::Own(stat) if game[stat].min < 0 => -most,
            AnyStat::Own(_) | AnyStat::Uses => 0,
        };
        (Ratio::whole(sum) * factor.into()).floor().clamp(least, most) as i32
    }

    #[inline(always)]
    fn whose(&self, whose: Whose) -> Member<'a> {
        match whose {
            Whose::Own => self.own,
            Whose::Foe => self.foe,
            Whose::Applier => self.member(self.applier),
            Whose::Target => self.target,
        }
    }

    #[inline]
    fn of_fighter(&self, whose: Whose, fact: FighterFact) -> i32 {
        let (Self { game, battle, skill, .. }, member @ (side, fighter)) =
            (*self, self.whose(whose));
        let (creature, mut instances) = (&game[fighter.creature], fighter.live_instances());
        match fact {
            FighterFact::Stat(stat) => self.stat(member, stat),
            FighterFact::Current(stat) => fighter.current(game, stat, skill),
            FighterFact::First(AnyStat::Classic(stat)) => {
                creature.stats_on(battle.terrain)[stat].into()
            }
            FighterFact::First(AnyStat::Own(stat)) => {
                game.first_value(fighter.creature, stat, battle.terrain)
            }
            FighterFact::Max(stat) | FighterFact::First(stat @ AnyStat::Uses) => {
                battle.range(game, fighter, stat, skill)[1]
            }
            FighterFact::Has(effect) => fighter.has_effect(effect).into(),
            FighterFact::HasOneOf(group) => {
                instances.any(|it| game[it.effect].group == Some(group)).into()
            }
            FighterFact::AmountOf(effect) => {
                instances.filter(|it| it.effect == effect).map(|it| i32::from(it.amount)).sum()
            }
            FighterFact::Is(creature_type) => creature.types.contains(&creature_type).into(),
            FighterFact::Block => fighter.block.into(),
            FighterFact::Reserves => battle.reserves(side).count() as i32,
            FighterFact::AllUses => {
                let left = |&skill| fighter.uses_left(game, skill).unwrap_or(1);
                creature.skills.iter().map(left).map(i32::from).sum()
            }
        }
    }
}

/// Rounded down, and held within what `let` can keep.
#[inline]
pub(super) fn whole(number: Ratio) -> i32 {
    let most = i128::from(limits::KEPT_NUMBER);
    number.floor().clamp(-most, most) as i32
}

/// An expression that is being worked out from its parts.
struct Reading<'r, 'a> {
    view: &'r Viewpoint<'a>,
    /// Its formula, and who is told what each name in that stood for.
    listener: Option<(FormulaId, &'r mut Vec<Event>)>,
}

impl<'r, 'a> Reading<'r, 'a> {
    fn of(
        view: &'r Viewpoint<'a>,
        formula: FormulaId,
        events: Option<&'r mut Vec<Event>>,
    ) -> Ratio {
        let listener = events.filter(|_| !view.game[formula].is_short).map(|it| (formula, it));
        let mut reading = Self { view, listener };
        let value = view.game[formula].expr.value(&mut reading);
        if let Some((formula, events)) = reading.listener {
            events.push(Event::WorkedOut { formula, value: value.into() });
        }
        value
    }

    #[inline(always)]
    fn meaning(&mut self, fact: Fact) -> Ratio {
        let view = self.view;
        let mut within = |formula| match &mut self.listener {
            Some((_, events)) => Reading::of(view, formula, Some(events)),
            None => view.value(formula),
        };
        match fact {
            Fact::Fighter(whose, fact) => Ratio::whole(view.of_fighter(whose, fact).into()),
            Fact::Skill(fact) => {
                let creatures = Some([view.own.1.creature, view.foe.1.creature]);
                match view.skill.and_then(|skill| view.game.meaning(skill, fact, creatures)) {
                    Some(Meaning::Number(number)) => number,
                    Some(Meaning::Formula(formula)) => within(formula),
                    None => Ratio::ZERO,
                }
            }
            Fact::Terrain(terrain) => (view.battle.terrain == terrain).into(),
            Fact::Formula(formula) => within(formula),
            Fact::Power => view.power.into(),
            Fact::Dealt => Ratio::whole(view.dealt.into()),
            Fact::Amount => Ratio::whole(view.amount.into()),
            Fact::Kept(place) => Ratio::whole(view.kept[usize::from(place)].into()),
        }
    }
}

impl Facts for Reading<'_, '_> {
    fn get(&mut self, fact: Fact, span: Span) -> Ratio {
        let value = self.meaning(fact);
        if let Some((formula, events)) = &mut self.listener {
            events.push(Event::Read { formula: *formula, span, value: value.into() });
        }
        value
    }
}
