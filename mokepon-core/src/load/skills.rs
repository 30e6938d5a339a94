use super::section::Named;
use super::steps::{EffectIndex, Owner, StepReader};
use crate::game::{Catalogue, Skill, SkillId, Who};
use crate::limits;

pub(super) fn skills(all: &[Named], effects: &EffectIndex) -> Catalogue<SkillId, Skill> {
    let reader = StepReader { effects, owner: Owner::Skill };
    let skill = |Named { section, key, name, .. }: &Named| {
        let deed = reader.deed(section.get("does"), section.get("says"));
        Skill {
            key: key.clone(),
            name: name.clone(),
            cost: section.number("cost", -limits::COST..=limits::COST),
            aimed: section.switch("aimed"),
            is_attack: deed.steps.iter().any(|s| s.verb.makes_an_attack() && s.on == Who::Foe),
            deed,
        }
    };
    Catalogue { all: all.iter().map(skill).collect(), names: Named::names("skill", all) }
}
