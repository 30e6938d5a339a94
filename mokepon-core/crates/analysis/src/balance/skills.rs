//! How often each skill is picked when it could be.

use std::collections::BTreeMap;

use mokepon_bots::{Bot, Policy};
use mokepon_engine::battle::{Action, Battle, BySide, Side};
use mokepon_rules::game::{Game, SkillId};
use mokepon_rules::order::Order;
use serde::Serialize;

/// Fewer chances than this say nothing of a skill.
const ENOUGH: u64 = 100;
const RARE: f64 = 0.01;

/// How one policy treats one skill.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SkillUse<'g> {
    /// The skill's name.
    pub skill: &'g str,
    /// The policy's name.
    pub policy: &'g str,
    /// The choices in which the skill was one of two or more actions.
    pub could: u64,
    /// Those in which it was picked.
    pub picked: u64,
    /// What that says of it, if it is out of the ordinary.
    pub verdict: Option<Worth>,
}

/// What a policy's choices say of a skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Worth {
    /// The policy never picked it.
    NeverWorthPicking,
    /// It did so less than once in a hundred chances.
    RarelyWorthPicking,
    /// No creature that knows it could choose between it and another action.
    NeverAChoice,
}

impl SkillUse<'_> {
    /// The share of its chances in which it was picked, if it had any.
    pub fn share(&self) -> Option<f64> {
        (self.could > 0).then(|| self.picked as f64 / self.could as f64)
    }
}

/// By the skill and the seat: the times that it could be picked, and that it was.
#[derive(Clone, Debug, Default)]
pub(super) struct Picks(Vec<BySide<[u64; 2]>>);

impl Picks {
    /// Counts the choice of the side to act. Items take no turn, and so are no rivals of a skill.
    #[inline]
    pub fn note(&mut self, game: &Game, battle: &Battle, side: Side, action: Action) {
        let usable = battle.usable_skills(game);
        let may_switch = || battle.legal_actions(game).any(|it| matches!(it, Action::Switch(_)));
        if matches!(action, Action::Item(_))
            || usable.len() < 2 && !(battle.has_teams() && may_switch())
        {
            return;
        }
        self.0.resize(game.skills().len(), BySide::default());
        for &skill in usable.iter() {
            let [could, picked] = &mut self.0[skill.index()][side];
            *could += 1;
            *picked += u64::from(action == Action::Skill(skill));
        }
    }

    /// The same by the skills of another game.
    pub fn carried(&self, from: &Game, to: &Game) -> Self {
        let counts = |id: SkillId| self.0.get(from.skill(&to[id].name).ok()?.index()).copied();
        let skills = to.skills().filter(|_| !self.0.is_empty());
        Self(skills.map(|id| counts(id).unwrap_or_default()).collect())
    }

    pub fn add(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), BySide::default());
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            for side in Side::BOTH {
                own[side] = [0, 1].map(|at| own[side][at] + other[side][at]);
            }
        }
    }

    /// Each policy's use of every skill that a creature knows, the most picked first. It is empty if
    /// nobody had anything to choose.
    pub fn uses<'g>(&self, game: &'g Game, bots: &'g BySide<Bot>) -> Vec<SkillUse<'g>> {
        let known = game.creatures().flat_map(|creature| &game[creature].skills);
        let known: BTreeMap<SkillId, _> =
            known.filter_map(|&id| Some((id, self.0.get(id.index())?))).collect();
        let is_shared = bots.player.name() == bots.enemy.name();
        let seats: &[&[Side]] =
            if is_shared { &[&Side::BOTH] } else { &[&[Side::Player], &[Side::Enemy]] };
        let of_seats = |&seats: &&[Side]| {
            let bot = &bots[seats[0]];
            let has_taste = bot.built_in() != Some(Policy::Random);
            let skill_use = |(&skill, counts): (&SkillId, &&BySide<[u64; 2]>)| {
                let [could, picked] =
                    [0, 1].map(|at| seats.iter().map(|&side| counts[side][at]).sum());
                let verdict = match (could, picked) {
                    (0, _) => Some(Worth::NeverAChoice),
                    _ if could < ENOUGH || !has_taste => None,
                    (_, 0) => Some(Worth::NeverWorthPicking),
                    _ => {
                        ((picked as f64) < RARE * could as f64).then_some(Worth::RarelyWorthPicking)
                    }
                };
                SkillUse { skill: &game[skill].name, policy: bot.name(), could, picked, verdict }
            };
            let mut uses: Vec<_> = known.iter().map(skill_use).collect();
            uses.order_by(|a, b| b.share().unwrap_or(-1.0).total_cmp(&a.share().unwrap_or(-1.0)));
            uses
        };
        seats.iter().flat_map(of_seats).collect()
    }
}
