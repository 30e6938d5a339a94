use super::section::Named;
use super::steps::{Owner, StepIndex, StepReader};
use crate::game::{DamageRoll, Definitions, Settings, Skill, SkillId, Who};
use crate::limits;

pub(super) fn skills(
    all: &[Named],
    index: &StepIndex,
    settings: &Settings,
) -> Definitions<SkillId, Skill> {
    let reader = StepReader { index, owner: Owner::Skill };
    let skill = |Named { section, key, name, .. }: &Named| {
        let deed = reader.deed(section.get("does"), section);
        let is_attack = deed.steps.iter().any(|s| s.verb.makes_an_attack() && s.on == Who::Foe);
        let skill_type = section.get("type").and_then(|name| name.id(&index.types));
        let is_rolled = is_attack && settings.damage_roll != DamageRoll::NONE;
        Skill {
            key: key.clone(),
            name: name.clone(),
            cost: section.number("cost", -limits::COST..=limits::COST),
            aimed: section.switch("aimed"),
            accuracy: section.factor("accuracy", 1),
            skill_type,
            priority: section.number_or("priority", -limits::PRIORITY..=limits::PRIORITY, 0),
            is_attack,
            deed,
            has_factors: skill_type.is_some() || is_rolled,
        }
    };
    Definitions { all: all.iter().map(skill).collect(), names: Named::names("skill", all) }
}
