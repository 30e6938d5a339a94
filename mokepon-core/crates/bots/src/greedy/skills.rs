//! Which skill to use.

use mokepon_engine::first_best;
use mokepon_rules::game::{Skill, SkillId, Stat};

use super::appraisal::Appraisal;
use super::view::View;

/// What felling the foe adds to a blow's worth, and again for doing so before the foe moves.
const FINISH: f64 = 0.25;
/// The chance that a foe takes a blow that would fell.
const RUTHLESS: f64 = 0.8;

/// The skill with which a fighter does its foe the most harm.
#[derive(Clone, Copy, Default)]
pub(super) struct Threat {
    /// The hp that each use can be expected to take.
    pub pace: f64,
    /// The most that it takes at once.
    pub most: f64,
    /// The chance that it fells the foe now.
    pub fells: f64,
    pub priority: i8,
}

impl View<'_> {
    /// The skill that promises the most harm, or else the one that best prepares for it, unless it
    /// is time to heal.
    #[inline]
    pub fn best_of(self, skills: &[SkillId]) -> Option<SkillId> {
        let aim = self.aim();
        let tired = self.own.energy() < self.own.max(self.game, Stat::Energy);
        // Under the other clocks nothing can come between a choice and its skill.
        let threat = self.has_speed_clock().then(|| self.threat_now());
        let mut cure = (0.0, None);
        let merit = |&id: &SkillId| {
            let skill @ &Skill {
                cost,
                priority,
                aimed: _,
                accuracy: _,
                deed: _,
                is_attack: _,
                skill_type: _,
                has_factors: _,
                key: _,
                name: _,
            } = &self.game[id];
            let (appraisal, hit) = (self.appraise_skill(id), hit_chance(skill, aim));
            if hit * appraisal.healing > cure.0 && appraisal.peril == 0.0 {
                cure = (hit * appraisal.healing, Some(id));
            }
            let first = threat.map_or(1.0, |threat| self.precedence(priority - threat.priority));
            let lives = 1.0 - threat.map_or(0.0, |threat| RUTHLESS * threat.fells * (1.0 - first));
            let worth = hit * lives * self.worth(&appraisal, first);
            let energy = appraisal.energy - f64::from(cost);
            let prepares = if tired { energy > 0.0 } else { appraisal.edge };
            (id, (worth, prepares, energy))
        };
        let best = first_best(skills.iter().map(merit))?;
        match cure {
            (healing, Some(cure)) if self.should_heal(healing, best) => Some(cure),
            _ => Some(best),
        }
    }

    /// In the foe's hp. `first` is the chance that it comes before the foe's skill.
    #[inline]
    fn worth(self, appraisal: &Appraisal, first: f64) -> f64 {
        let &Appraisal { blow, lingering, healing, peril, tempo, energy: _, edge: _ } = appraisal;
        if peril >= 0.5 {
            return -peril;
        }
        let standing = self.foe_standing();
        let free_blows =
            if tempo == 0.0 { 0.0 } else { tempo * self.threat(self.own.energy()).pace };
        // Overkill counts for nothing, and a slow death for a little less than a quick one.
        let at_once = blow.mean().min(standing);
        let mut harm = at_once + 0.9 * (lingering + free_blows).min(standing - at_once);
        if harm > 0.0 && healing != 0.0 {
            // Recoil makes a blow worth less, but never less than doing nothing.
            harm = if healing > 0.0 {
                harm + healing / 2.0
            } else {
                harm * harm / (harm - healing / 2.0)
            };
        }
        harm * (1.0 + FINISH * (1.0 + first) * blow.reaches(standing)) * (1.0 - peril)
    }

    /// Healing takes an action, so it pays only if it outpaces the foe, or if `instead` is idle.
    /// It waits until the last moment, so that two healers still end their battle.
    #[cold]
    fn should_heal(self, healing: f64, instead: SkillId) -> bool {
        let (threat, drain, hp) = (self.threat_now(), self.drain(), f64::from(self.own.hp()));
        let (attack, skill) = (self.appraise_skill(instead), &self.game[instead]);
        let finishes = hit_chance(skill, self.aim()) * attack.blow.reaches(self.foe_standing());
        // A slower fighter takes this turn's blow and the next one before it can heal again.
        let blows = if self.precedence(-threat.priority) < 1.0 { 2.0 } else { 1.0 };
        let is_due = hp <= blows * threat.most + drain || hp <= self.max_hp() / 4.0;
        let is_idle = attack.blow.high + attack.lingering + attack.tempo + attack.energy <= 0.0
            && skill.cost >= 0;
        is_idle || is_due && finishes < 0.5 && healing > threat.pace + drain
    }

    /// What the foe can do to it with the energy that the foe has.
    fn threat_now(self) -> Threat {
        self.reversed().threat(self.foe.energy())
    }

    /// What it can do to the foe with this much energy.
    pub fn threat(self, energy: u16) -> Threat {
        let (aim, mut best) = (self.aim(), Threat::default());
        for &id in self.game[self.own.creature()].affordable(energy) {
            let (skill, Appraisal { blow, lingering, peril, .. }) =
                (&self.game[id], self.appraise_skill(id));
            let hit = hit_chance(skill, aim);
            // An effect is applied once, and takes several turns to do its harm.
            let pace = hit * (blow.mean() + lingering / 3.0);
            if pace > best.pace && peril < 0.5 {
                let fells = hit * blow.reaches(self.foe_standing());
                best = Threat { pace, most: blow.high, fells, priority: skill.priority };
            }
        }
        best
    }

    #[inline]
    fn aim(self) -> f64 {
        self.own.hit_chance(self.game, self.foe).probability()
    }
}

#[inline]
fn hit_chance(skill: &Skill, aim: f64) -> f64 {
    if skill.aimed { aim * skill.accuracy.to_f64() } else { 1.0 }
}
