//! Each creature's skills as words, against each kind of foe. The type chart is worked into them.

use std::collections::btree_map::{BTreeMap, Entry};

use mokepon_rules::game::{CreatureId, Fraction, Game, SkillId};

use super::op::{Op, Source};
use super::program::{COST_SHIFT, Extent, Field, Program, common_denominator};
use super::rules::Covered;

/// Fills the slots of a creature with fewer skills than the most.
const UNAFFORDABLE: i32 = i32::MAX;
const MOST_NUMBERS: usize = 1 << 22;

#[derive(Clone, Debug)]
pub(super) struct Menus {
    pub program: Program,
    /// A skill's accuracy plus 1, where `sure_aim` is 100%, or 0 if it is not aimed.
    pub aim: Field,
    pub sure_aim: i32,
    /// The most skills that a creature has.
    pub slots: usize,
    /// The words of a menu.
    pub length: usize,
    /// By creature: what it adds to a menu's place as the user, and as the foe. Foes that the chart
    /// treats alike are of one kind, and share their menus.
    offsets: Vec<[usize; 2]>,
    /// By the creature, the kind of its foe, the word and the slot.
    words: Vec<i32>,
}

impl Menus {
    pub fn new(
        game: &Game,
        Covered { skills, .. }: &Covered,
        extent: impl Fn(Source) -> Extent,
    ) -> Option<Self> {
        let is_typed = skills.keys().any(|&skill| !game[skill].types.is_empty());
        let (mut foes, mut by_types) = (Vec::new(), BTreeMap::new());
        let mut kind_of = |id: CreatureId| {
            *by_types.entry(is_typed.then_some(&game[id].types)).or_insert_with(|| {
                foes.push(id);
                foes.len() - 1
            })
        };
        let kinds: Vec<usize> = game.creatures().map(&mut kind_of).collect();
        let slots = game.creatures().map(|creature| game[creature].skills.len()).max()?;
        if kinds.len() * foes.len() * slots > MOST_NUMBERS {
            return None;
        }

        let menus = game.creatures().flat_map(|user| foes.iter().map(move |&foe| (user, foe)));
        let variants = |(user, foe): (CreatureId, CreatureId)| {
            game[user].skills.iter().map(move |&skill| {
                (skill, game.effectiveness(skill, foe), game.same_type_bonus(skill, user))
            })
        };
        let mut lists = BTreeMap::new();
        for variant @ (skill, chart, same_type) in menus.clone().flat_map(variants) {
            if let Entry::Vacant(entry) = lists.entry(variant) {
                entry.insert(under(&skills[&skill], chart, same_type)?);
            }
        }
        let mut program =
            Program::new(&lists.values().map(Vec::as_slice).collect::<Vec<_>>(), extent)?;
        let accuracy = |skill: SkillId| game[skill].accuracy.fixed().filter(|_| game[skill].aimed);
        let sure_aim = common_denominator(skills.keys().filter_map(|&skill| accuracy(skill)))?;
        let aim = program.field(u64::from(sure_aim) + 1)?;

        let pack = |(&variant @ (skill, ..), ops): (&(SkillId, _, _), &Vec<Op>)| {
            let mut words = program.pack(ops);
            aim.put(&mut words, accuracy(skill).map_or(0, |share| share.of(sure_aim) as i32 + 1));
            words[0] |= i32::from(game[skill].cost) << COST_SHIFT;
            (variant, words)
        };
        let packed: BTreeMap<_, _> = lists.iter().map(pack).collect();
        let mut words = Vec::new();
        for (menu, word) in
            menus.flat_map(|menu| (0..program.words()).map(move |word| (menu, word)))
        {
            let known = variants(menu).map(|variant| packed[&variant][word]);
            words.extend(known.chain(std::iter::repeat(UNAFFORDABLE)).take(slots));
        }
        let length = slots * program.words();
        let offsets = (0..)
            .zip(kinds)
            .map(|(user, kind)| [user * foes.len() * length, kind * length])
            .collect();
        Some(Self { program, aim, sure_aim: sure_aim.cast_signed(), slots, length, offsets, words })
    }

    #[inline(always)]
    pub fn of(&self, user: CreatureId, foe: CreatureId) -> &[i32] {
        &self.words[self.offsets[user.index()][0] + self.offsets[foe.index()][1]..][..self.length]
    }
}

/// A skill's ops under these factors. At a chart's 0% nothing is done to the foe.
fn under(ops: &[Op], chart: Fraction, same_type: Fraction) -> Option<Vec<Op>> {
    let on_foe = |op: &Op| op.change.place().is_of_foe();
    let scaled = |op: &Op| match op.source {
        Source::Blow(..) if on_foe(op) => Some(Op {
            factor: Fraction::exact_product([op.factor, chart, same_type].into_iter())?,
            ..*op
        }),
        _ => Some(*op),
    };
    ops.iter().filter(|op| chart != Fraction::ZERO || !on_foe(op)).map(scaled).collect()
}
