//! The small language of values: expressions, and lists of steps.

mod bounds;
mod cursor;
mod definitions;
mod expression;
mod facts;
mod stats;
mod steps;
mod values;
mod verbs;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;

use bounds::Bounds;
use cursor::Cursor;
use definitions::Defined;
use foldhash::{HashMap, HashSet};

use super::field::Field;
use super::section::Named;
use super::table::Table;
use crate::game::placeholders::{OF_EFFECT, OF_ITEM, OF_SKILL, OF_STEPS};
use crate::game::{
    AnyStat, CreatureType, Definitions, EffectId, EffectKind, Expr, Formulas, Group, Names,
    OwnStat, Settings, SkillId, StatId, TerrainId, Trigger, TypeId,
};
use crate::limits;

/// All that a value can name. Definitions may refer to one another in any order.
pub(super) struct Vocabulary<'t> {
    pub table: &'t Table<'t>,
    pub settings: &'t Settings,
    pub stats: &'t Definitions<StatId, OwnStat>,
    pub types: &'t Definitions<TypeId, CreatureType>,
    pub terrains: &'t Names<TerrainId>,
    pub skills: &'t [Named<'t>],
    pub skill_names: Names<SkillId>,
    pub tags: Names<usize>,
    pub effects: EffectIndex,
    pub seen: Seen<'t>,
}

/// What steps need to know of effects.
pub(super) struct EffectIndex {
    pub names: Names<EffectId>,
    pub kinds: Vec<EffectKind>,
    pub amounts: Vec<u16>,
    pub group_names: Names<usize>,
    pub groups: Vec<Option<Group>>,
    /// The stats that some effect multiplies.
    pub multiplied: Vec<AnyStat>,
}

/// What reading has turned up so far.
#[derive(Default)]
pub(super) struct Seen<'t> {
    formulas: RefCell<Formulas>,
    /// By key.
    defined: RefCell<HashMap<String, Defined>>,
    /// The own stats and the tags that something reads, by their places.
    stats: RefCell<HashSet<usize>>,
    tags: RefCell<HashSet<usize>>,
    /// Each name that `let` gives, with where it first does, unless something reads it.
    kept: RefCell<BTreeMap<String, Option<Field<'t>>>>,
    depth: Cell<u32>,
    parts: Cell<u32>,
    most_types: OnceCell<usize>,
}

/// Whose value is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Skill,
    Item,
    Trigger(Trigger),
    /// An effect's modifier, which may or may not be of a skill.
    Modifier {
        of_skill: bool,
    },
    DamageFormula,
    HitFormula,
    /// A formula that others use, and that is checked where they do.
    Shared,
    /// A creature's stat, which is worked out before any battle.
    Creature,
}

bitflags::bitflags! {
    /// What an expression asks for that is not always there.
    #[derive(Clone, Copy, Default)]
    struct Needs: u8 {
        const BATTLE = 1;
        const SKILL = 1 << 1;
        const EFFECT = 1 << 2;
        const POWER = 1 << 3;
    }
}

/// An expression, and what is proved of it.
#[derive(Clone)]
struct Term {
    expr: Expr,
    proof: Proof,
}

#[derive(Clone, Copy)]
struct Proof {
    bounds: Bounds,
    /// Its parts, with those of the formulas that it uses.
    work: u32,
    needs: Needs,
    is_short: bool,
}

/// Reads one value.
struct Reader<'v, 't> {
    words: &'v Vocabulary<'t>,
    text: Cursor<'t>,
    owner: Owner,
    /// The skill whose own key is being read.
    skill: Option<SkillId>,
    /// The stat of the step that is being read, which `max` and `current` are of.
    stat: Option<AnyStat>,
    /// What `let` has named so far.
    kept: Vec<(String, Bounds)>,
    /// Where the formula that is being read starts.
    origin: &'t str,
    /// What was left to read after the latest sum or product.
    after_sum: Option<&'t str>,
    /// Of the steps so far.
    work: u32,
}

impl Owner {
    pub fn placeholders(self) -> String {
        let subjects = match self {
            Self::Item => OF_ITEM,
            Self::Trigger(_) => OF_EFFECT,
            _ => OF_SKILL,
        };
        format!("{subjects} {OF_STEPS}")
    }

    /// What its expressions can ask for.
    fn offers(self) -> Needs {
        use Trigger::{AfterAction, Attack, Attacked, BeforeAction, BeforeHit};
        match self {
            Self::Creature => Needs::empty(),
            Self::Item => Needs::BATTLE,
            Self::Skill | Self::HitFormula => Needs::BATTLE | Needs::SKILL,
            Self::DamageFormula => Needs::BATTLE | Needs::SKILL | Needs::POWER,
            Self::Trigger(Attack | Attacked | BeforeHit | BeforeAction | AfterAction)
            | Self::Modifier { of_skill: true } => Needs::BATTLE | Needs::SKILL | Needs::EFFECT,
            Self::Trigger(_) | Self::Modifier { .. } => Needs::BATTLE | Needs::EFFECT,
            Self::Shared => Needs::all(),
        }
    }
}

impl<'t> Vocabulary<'t> {
    fn reader(&self, field: Field<'t>, owner: Owner) -> Reader<'_, 't> {
        let is_its = |skill: &Named| field.is_under(&skill.section.prefix);
        let skill = field.key_part(1).and_then(|id| self.skill_names.get(id));
        Reader {
            words: self,
            text: Cursor::new(field),
            owner,
            skill: skill.filter(|id| is_its(&self.skills[id.index()])),
            stat: None,
            kept: Vec::new(),
            origin: field.text,
            after_sum: None,
            work: 0,
        }
    }

    /// Reads something that stands within something else, at `place`.
    fn nested<T>(&self, place: Field, read: impl FnOnce() -> Option<T>) -> Option<T> {
        let depth = self.seen.depth.get();
        if depth == limits::NESTING {
            let help = format!(
                "brackets, blocks, formulas and named steps go at most {depth} deep, all together"
            );
            return place.fail("is nested too deeply", help);
        }
        self.seen.depth.set(depth + 1);
        let result = read();
        self.seen.depth.set(depth);
        result
    }

    /// Counts one step or part of an expression. Past the limit, one error stands for all.
    fn count_part(&self, place: Field) -> Option<()> {
        let (parts, most) = (self.seen.parts.get().saturating_add(1), limits::GAME_PARTS);
        self.seen.parts.set(parts);
        if parts == most + 1 {
            let help = format!("a game has at most {most} steps and parts of expressions");
            place.fail::<()>("is one too many", help + ", and each `do` counts its steps again");
        }
        (parts <= most).then_some(())
    }
}
