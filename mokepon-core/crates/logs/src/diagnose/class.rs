use std::collections::{BTreeMap, BTreeSet};

use super::report::Diagnosis;

/// Many programs against the causes of their findings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Class<'d> {
    /// Each [`cause`](super::Finding::cause) and how many programs have it, the commonest first.
    pub causes: Vec<(&'d str, usize)>,
    /// One for each diagnosis, in their order.
    pub rows: Vec<Row>,
}

/// For each of a [`Class`]'s causes, how many of one program's battles show it, if it has it.
pub type Row = Vec<Option<usize>>;

impl<'d> Class<'d> {
    /// Lays diagnoses side by side.
    pub fn of(diagnoses: impl IntoIterator<Item = &'d Diagnosis> + Clone) -> Self {
        let mut counts = BTreeMap::<_, usize>::new();
        for diagnosis in diagnoses.clone() {
            let causes: BTreeSet<&str> =
                diagnosis.findings.iter().map(|it| it.cause.as_str()).collect();
            causes.into_iter().for_each(|cause| *counts.entry(cause).or_default() += 1);
        }
        let mut causes: Vec<_> = counts.into_iter().collect();
        causes.sort_by_key(|&(_, programs)| std::cmp::Reverse(programs));
        let row = |diagnosis: &Diagnosis| {
            let battles = |cause| {
                diagnosis.findings.iter().filter(|it| it.cause == cause).map(|it| it.battles).max()
            };
            causes.iter().map(|&(cause, _)| battles(cause)).collect()
        };
        Self { rows: diagnoses.into_iter().map(row).collect(), causes }
    }
}
