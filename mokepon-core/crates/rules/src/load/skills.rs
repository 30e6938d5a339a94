use super::field::percents;
use super::language::{Owner, Vocabulary};
use super::parameter::Number;
use super::section::{Named, Section};
use crate::game::{DamageRoll, Definitions, Fraction, Names, Share, Skill, SkillId, Who};
use crate::limits;
use crate::order::Order;
use crate::text::fold;

/// The most types that a skill has.
const TYPES: usize = 2;

/// A tag is made by listing it.
pub(super) fn tags(skills: &[Named]) -> Names<usize> {
    let lists = skills.iter().filter_map(|skill| skill.section.get("tags"));
    let mut all: Vec<&str> =
        lists.flat_map(|list| list.list(limits::LIST)).map(|tag| tag.text).collect();
    all.order_by_key(|tag| fold(tag));
    all.dedup_by_key(|tag| fold(tag));
    Names::new("tag", all.into_iter().map(|tag| (tag, tag)))
}

pub(super) fn skills<'t>(words: &Vocabulary<'t>) -> Definitions<SkillId, Skill> {
    let skill = |Named { section, key, name, .. }: &Named<'t>| {
        let deed = words.deed(section.get("does"), section, Owner::Skill, None);
        let is_attack = deed.steps.iter().any(|s| s.verb.makes_an_attack() && s.on == Who::Foe);
        let types =
            section.get("type").map_or_else(Vec::new, |list| list.ids(&words.types.names, TYPES));
        let is_rolled = is_attack && words.settings.damage_roll != DamageRoll::NONE;
        let (cost, price) =
            section.require("cost").and_then(|cost| words.cost(cost)).unwrap_or_default();
        let accuracy = section.get_or_note("accuracy", Number::Share(Fraction::ONE), percents(1));
        let accuracy = accuracy.and_then(|field| words.share(field, Owner::Skill, 1));
        let count = |key, least| section.get(key)?.number(least..=limits::AMOUNT);
        let is_fallback =
            words.settings.fallback.is_some_and(|it| words.skills[it.index()].key == *key);
        if let Some(limit) = section.get("uses").or(section.get("cooldown")).filter(|_| is_fallback)
        {
            limit.fail::<()>(
                "cannot limit `battle.fallback`",
                "that is for when all else is barred; make it another skill",
            );
        }
        let mut tags =
            section.get("tags").map_or_else(Vec::new, |list| list.ids(&words.tags, limits::LIST));
        tags.order();
        let (miss, on_miss) = (
            Section::new(words.table, format!("{}.onMiss", section.prefix)),
            section.get("onMiss"),
        );
        Skill {
            key: key.clone(),
            name: name.clone(),
            cost,
            price,
            uses: count("uses", 1),
            cooldown: count("cooldown", 0).unwrap_or(0),
            requires: section.get("requires").and_then(|it| words.condition(it, Owner::Skill)),
            aimed: section.switch("aimed"),
            accuracy: accuracy.unwrap_or(Share::Fixed(Fraction::ONE)),
            has_factors: !types.is_empty() || is_rolled,
            types,
            priority: section.number_or("priority", -limits::PRIORITY..=limits::PRIORITY, 0),
            is_attack,
            deed,
            on_miss: on_miss
                .or(miss.get("says"))
                .map(|_| words.deed(on_miss, &miss, Owner::Skill, None)),
            tags: tags.into_iter().map(|tag| tag as u16).collect(),
        }
    };
    Definitions { all: words.skills.iter().map(skill).collect(), names: words.skill_names.clone() }
}
