//! What effects do at a turn's end, as programs.

use super::formula::Formula;
use super::op::{Change, FIRST_TIMER, Op, Place, Source};
use super::program::{Extent, Program, Words};
use super::rules::Ailment;

#[derive(Clone, Debug)]
pub(super) struct Lingering {
    pub effects: Vec<Lingerer>,
    /// The bits of one entry of a fighter's queue, which keeps its instances oldest first. With 0
    /// their order makes no difference, and all the instances of an effect act as one.
    pub entry_bits: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Lingerer {
    /// Its timer's register.
    pub timer: usize,
    pub has_bits: bool,
    /// The most that count at once.
    pub instances: u32,
    pub program: Program,
    pub words: Words,
}

impl Lingering {
    /// It is `None` if the numbers are too large or too fine.
    pub fn new(
        ailments: &[Ailment],
        damage: Option<&Formula>,
        extent: impl Fn(Source) -> Extent,
    ) -> Result<Option<Self>, String> {
        let lingering =
            || (FIRST_TIMER..).zip(ailments).filter(|(_, it)| !it.at_turn_end.is_empty());
        let ops: Vec<Op> = lingering().flat_map(|(_, it)| it.at_turn_end.clone()).collect();
        let instances: u32 = lingering().map(|(_, it)| it.instances).sum();
        let entry_bits = if commute(&ops, damage) { 0 } else { lingering().count().ilog2() + 1 };
        if entry_bits * instances >= i32::BITS - 1 {
            return Err("this many instances of effects whose order matters".to_owned());
        }
        let lingerer = |(timer, ailment): (usize, &Ailment)| {
            let program = Program::new(&[&ailment.at_turn_end], &extent)?;
            Some(Lingerer {
                timer,
                has_bits: ailment.has_bits,
                instances: ailment.instances,
                words: program.pack(&ailment.at_turn_end),
                program,
            })
        };
        Ok(lingering()
            .map(lingerer)
            .collect::<Option<_>>()
            .map(|effects| Self { effects, entry_bits }))
    }
}

/// Whether these come to the same in any order: each register goes only one way and is read by none
/// of them, and only one fighter can faint.
fn commute(ops: &[Op], damage: Option<&Formula>) -> bool {
    let reads = |op: &Op, place: Place| match op.source {
        Source::One | Source::Most(_) => false,
        Source::Blow(strength, defence) => {
            damage.map_or([strength, defence].contains(&place), |formula| formula.reads(place))
        }
        Source::Now(read) => read == place,
        Source::Dealt => true,
    };
    let agrees = |op: &Op, other: &Op| {
        let place = op.change.place();
        let is_shared = other.change.place() == place || op.change.harms() && other.change.harms();
        !reads(other, place) && (!is_shared || op.change == other.change)
    };
    let is_set = |op: &Op| matches!(op.change, Change::Rise { afresh: true, .. });
    ops.iter().all(|op| !is_set(op) && ops.iter().all(|other| agrees(op, other)))
}
