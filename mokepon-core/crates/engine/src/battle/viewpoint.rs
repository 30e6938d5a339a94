//! A battle as an expression sees it: who `self` and `foe` are, and what else it can name.

use std::cell::Cell;

use mokepon_rules::game::{
    Adjustment, Amount, AnyStat, Condition, Expr, Fact, Facts, FighterFact, FormulaId, Fraction,
    Game, Hooks, Ratio, Share, SkillFact, SkillId, Span, Whose,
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
    pub kept: &'a [i32],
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
        let view = self.viewpoint(game, setting.owner, None).within(setting);
        Viewpoint { is_plain: true, ..view }.value(formula)
    }

    #[inline]
    pub(super) fn viewpoint<'a>(
        &'a self,
        game: &'a Game,
        side: Side,
        skill: Option<SkillId>,
    ) -> Viewpoint<'a> {
        let [own, foe] = [side, side.other()].map(|side| (side, &self.fighters[side]));
        Viewpoint {
            game,
            battle: self,
            own,
            foe,
            target: own,
            applier: side,
            skill,
            amount: 0,
            dealt: 0,
            power: Fraction::ONE,
            kept: &[],
            is_plain: false,
            work: None,
        }
    }
}

impl<'a> Viewpoint<'a> {
    #[inline]
    pub fn within(
        self,
        Setting { target, applier, skill, amount, dealt, owner: _ }: Setting,
    ) -> Self {
        Self { target: self.member(target), applier, skill, amount, dealt, ..self }
    }

    pub fn value(&self, formula: FormulaId) -> Ratio {
        self.tell(formula, None)
    }

    /// As [`value`](Self::value), and gives `events` what each name in it stood for.
    pub fn tell(&self, formula: FormulaId, events: Option<&mut Vec<Event>>) -> Ratio {
        self.work.inspect(|work| work.set(work.get().saturating_add(self.game[formula].work)));
        Reading { view: self, formula, events }.value()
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
        let known = [self.own, self.foe].into_iter().find(|member| member.0 == side);
        known.unwrap_or((side, &self.battle.fighters[side]))
    }

    /// A member's stat under its effects, each of which counts once unless it compounds.
    pub fn stat(&self, member @ (_, fighter): Member<'a>, stat: AnyStat) -> i32 {
        let game = self.game;
        let current = fighter.current(game, stat, self.skill);
        if self.is_plain || !fighter.has(Hooks::STAT) {
            return current;
        }
        let instances = fighter.instances.len() as u32;
        self.work.inspect(|work| {
            work.set(work.get().saturating_add(instances + instances * instances / 16))
        });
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

    fn of_fighter(&self, whose: Whose, fact: FighterFact) -> i32 {
        let Self { game, battle, skill, .. } = *self;
        let member @ (side, fighter) = match whose {
            Whose::Own => self.own,
            Whose::Foe => self.foe,
            Whose::Applier => self.member(self.applier),
            Whose::Target => self.target,
        };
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
            FighterFact::Has(effect) => instances.any(|it| it.effect == effect).into(),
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
                let left =
                    |&skill| fighter.count_of(game, skill).and_then(|it| it.uses).unwrap_or(1);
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

/// One formula that is being worked out.
struct Reading<'r, 'a> {
    view: &'r Viewpoint<'a>,
    formula: FormulaId,
    events: Option<&'r mut Vec<Event>>,
}

impl Reading<'_, '_> {
    fn value(mut self) -> Ratio {
        let formula = &self.view.game[self.formula];
        self.events = self.events.filter(|_| !formula.is_short);
        let value = formula.expr.value(&mut self);
        if let Some(events) = self.events {
            events.push(Event::WorkedOut { formula: self.formula, value: value.into() });
        }
        value
    }

    fn within(&mut self, formula: FormulaId) -> Ratio {
        Reading { view: self.view, formula, events: self.events.as_deref_mut() }.value()
    }

    fn of_skill(&mut self, id: SkillId, fact: SkillFact) -> Ratio {
        let Viewpoint { game, own, foe, .. } = *self.view;
        let (skill, foes_types) = (&game[id], &game[foe.1.creature].types);
        match fact {
            SkillFact::Is(other) => (id == other).into(),
            SkillFact::IsOfType(wanted) => skill.types.contains(&wanted).into(),
            SkillFact::HasTag(tag) => skill.tags.contains(&tag).into(),
            SkillFact::SameType => game.shares_type(id, own.1.creature).into(),
            SkillFact::Chart(None) => game.chart(&skill.types, foes_types).into(),
            SkillFact::Chart(Some(place)) => {
                let one = foes_types.get(usize::from(place)).map_or(&[][..], std::slice::from_ref);
                game.chart(&skill.types, one).into()
            }
            SkillFact::Number(column) => {
                let (name, all) = &game.formulas.skill_numbers[usize::from(column)];
                all[id.index()].map_or_else(|| (name == "accuracy").into(), |it| self.within(it))
            }
        }
    }
}

impl Facts for Reading<'_, '_> {
    fn get(&mut self, fact: Fact, span: Span) -> Ratio {
        let view = self.view;
        let value = match fact {
            Fact::Fighter(whose, fact) => Ratio::whole(view.of_fighter(whose, fact).into()),
            Fact::Skill(fact) => view.skill.map_or(Ratio::ZERO, |skill| self.of_skill(skill, fact)),
            Fact::Terrain(terrain) => (view.battle.terrain == terrain).into(),
            Fact::Formula(formula) => self.within(formula),
            Fact::Power => view.power.into(),
            Fact::Dealt => Ratio::whole(view.dealt.into()),
            Fact::Amount => Ratio::whole(view.amount.into()),
            Fact::Kept(place) => Ratio::whole(view.kept[usize::from(place)].into()),
        };
        if let Some(events) = &mut self.events {
            events.push(Event::Read { formula: self.formula, span, value: value.into() });
        }
        value
    }
}
