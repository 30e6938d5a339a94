//! Which skills a fighter can use.

use std::ops::Deref;

use mokepon_rules::game::{AnyStat, Game, Hooks, Modifier, Prevented, Price, SkillId};
use mokepon_rules::prose::counted;
use smallvec::{SmallVec, smallvec};

use super::viewpoint::Viewpoint;
use super::{Battle, Fighter, Phase, Side};

/// The skills that a fighter can use, as a slice.
#[derive(Clone, Debug)]
pub struct Skills<'g>(List<'g>);

#[derive(Clone, Debug)]
enum List<'g> {
    OfGame(&'g [SkillId]),
    Sifted(SmallVec<[SkillId; 8]>),
}

impl Deref for Skills<'_> {
    type Target = [SkillId];

    #[inline(always)]
    fn deref(&self) -> &[SkillId] {
        match &self.0 {
            List::OfGame(skills) => skills,
            List::Sifted(skills) => skills,
        }
    }
}

/// What keeps a fighter from one of its skills.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Bar {
    /// An effect keeps it from acting.
    Held,
    /// An effect leaves it only this other skill.
    Forced(SkillId),
    /// It has used the skill as often as it may.
    UsedUp,
    /// The skill is barred from so many more of its actions.
    Cooling(u16),
    /// The skill's `cost` in this `stat` is more than it can pay from what it `has`.
    Unaffordable { stat: AnyStat, cost: i32, has: i32 },
    /// What the skill requires is not so.
    Unmet,
}

impl Bar {
    /// In a few words, such as `no uses left`.
    pub fn describe(self, game: &Game, skill: SkillId) -> String {
        match self {
            Self::Held => "cannot act".to_owned(),
            Self::Forced(other) => format!("must use {}", game[other].name),
            Self::UsedUp => "no uses left".to_owned(),
            Self::Cooling(actions) => format!("ready after {}", counted(actions.into(), "action")),
            Self::Unaffordable { stat, cost, has } => {
                format!("costs {cost} {}, and has {has}", stat.name(game))
            }
            Self::Unmet => {
                format!("requires {}", game[skill].requires.map_or("", |it| &game[it.test].text))
            }
        }
    }
}

impl Battle {
    /// The skills that the side to act can use now, in the creature's order.
    #[inline(always)]
    pub fn usable_skills<'g>(&self, game: &'g Game) -> Skills<'g> {
        match self.phase {
            Phase::ToAct(side) => self.skills_open_to(game, side),
            Phase::Replacing(..) | Phase::Over(_) => Skills(List::OfGame(&[])),
        }
    }

    /// The skills that a side's fighter could use, if it were to act now.
    #[inline(always)]
    pub fn skills_open_to<'g>(&self, game: &'g Game, side: Side) -> Skills<'g> {
        let fighter = &self.fighters[side];
        Skills(if fighter.is_prevented(game, Prevented::Acting) {
            List::OfGame(&[])
        } else if game.hooks.contains(Hooks::SIFTS_SKILLS) {
            List::Sifted(self.sift_skills(game, side))
        } else {
            List::OfGame(game[fighter.creature].affordable(fighter.energy()))
        })
    }

    #[inline(never)]
    fn sift_skills(&self, game: &Game, side: Side) -> SmallVec<[SkillId; 8]> {
        if let Some(forced) = self.fighters[side].forced_skill(game) {
            return smallvec![forced];
        }
        let is_open = |&skill: &SkillId| self.own_bar(game, side, skill).is_none();
        let mut open = SmallVec::new();
        for skill in game[self.fighters[side].creature].skills.iter().filter(|it| is_open(it)) {
            open.push(*skill);
        }
        if open.is_empty() {
            open.extend(game.settings().fallback.filter(is_open));
        }
        open
    }

    /// What keeps a side's fighter from a skill now, if anything does.
    pub fn bar(&self, game: &Game, side: Side, skill: SkillId) -> Option<Bar> {
        match self.fighters[side].forced_skill(game) {
            _ if self.fighters[side].is_prevented(game, Prevented::Acting) => Some(Bar::Held),
            Some(forced) => (forced != skill).then_some(Bar::Forced(forced)),
            None => self.own_bar(game, side, skill),
        }
    }

    /// One that lies in the skill itself.
    #[inline(always)]
    pub(super) fn own_bar(&self, game: &Game, side: Side, id: SkillId) -> Option<Bar> {
        let (fighter, skill) = (&self.fighters[side], &game[id]);
        match fighter.count_of(game, id) {
            Some(count) if count.uses == Some(0) => return Some(Bar::UsedUp),
            Some(count) if count.cooling > 0 => return Some(Bar::Cooling(count.cooling)),
            _ => {}
        }
        let is_free = skill.cost <= 0 && skill.price.is_none();
        if is_free && skill.requires.is_none() { None } else { self.unmet_terms(game, side, id) }
    }

    fn unmet_terms(&self, game: &Game, side: Side, id: SkillId) -> Option<Bar> {
        let (fighter, skill, (stat, cost)) =
            (&self.fighters[side], &game[id], self.cost(game, side, id));
        let has = fighter.current(game, stat, None);
        if cost > 0 && has - cost < self.range(game, fighter, stat, None)[0] {
            return Some(Bar::Unaffordable { stat, cost, has });
        }
        let is_unmet = |&it: &_| !self.viewpoint(game, side, Some(id)).holds(it);
        skill.requires.filter(is_unmet).map(|_| Bar::Unmet)
    }

    /// The stat that a side's fighter would pay for a skill in, and how much. Below 0 it is a gain.
    /// A skill that an effect forces costs nothing.
    #[inline]
    pub fn cost(&self, game: &Game, side: Side, skill: SkillId) -> (AnyStat, i32) {
        if self.fighters[side].forced_skill(game) == Some(skill) {
            return (AnyStat::ENERGY, 0);
        }
        let worked = |Price { stat, amount }| {
            (stat, Viewpoint::number(&self.viewpoint(game, side, Some(skill)), amount))
        };
        game[skill].price.map_or((AnyStat::ENERGY, game[skill].cost.into()), worked)
    }
}

impl Fighter {
    /// The one skill that its effects leave it, if they do. The oldest of them decides.
    #[inline]
    pub fn forced_skill(&self, game: &Game) -> Option<SkillId> {
        self.forcing(game)?.or_else(|| self.last_skill(game))
    }

    /// As [`Modifier::Forces`] has it.
    #[inline]
    pub(super) fn forcing(&self, game: &Game) -> Option<Option<SkillId>> {
        let forced =
            |(modifier, _)| if let Modifier::Forces(skill) = modifier { Some(skill) } else { None };
        self.has(Hooks::FORCES).then(|| self.modifiers(game).find_map(forced))?
    }
}
