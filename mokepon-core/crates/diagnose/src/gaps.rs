//! What was not checked, and how much a report is worth.

use mokepon_rules::game::Affinity;
use mokepon_rules::prose::counted;

use super::rules::{Case, Fit, RuleSearch, Subject};

/// The parts that could not be read that are named one by one.
const MOST_UNREAD: usize = 20;
/// In fewer battles, many a skill and effect never comes up.
const FEW: usize = 30;
/// Of so many battles on any terrain, some would show that it matters.
const ENOUGH_FOR_TERRAIN: usize = 10;

impl RuleSearch<'_> {
    /// `others` are what could not be read, each with the reason.
    pub(super) fn unread(&self, others: &[String]) -> Vec<String> {
        let places = |is_it: fn(&Fit) -> bool| {
            let battles = self.cases.iter().zip(&self.fits).filter(move |(_, fit)| is_it(fit));
            battles.map(|(case, _)| format!("{}: line {}", case.file.1, case.logged.first_line))
        };
        let mut cut_short = places(|fit| fit.is_cut() && fit.score.is_some_and(|it| it.cost == 0));
        let mut unread = Vec::from_iter(cut_short.next().map(|place| match cut_short.count() {
            0 => format!("{place}: this battle's log stops before its end"),
            more => format!("{place}: the logs of this battle and {more} more stop before the end"),
        }));
        unread.extend_from_slice(others);
        let hidden = places(|fit| fit.score.is_none());
        unread.extend(hidden.map(|it| it + ": this battle hides too many rolls to be followed"));
        if unread.len() > MOST_UNREAD {
            unread[MOST_UNREAD] = format!("and {} more", unread.len() - MOST_UNREAD);
            unread.truncate(MOST_UNREAD + 1);
        }
        unread
    }

    /// `unsettled` are the battles that are not lawful, if no finding says why.
    pub(super) fn caveats(&self, unsettled: usize) -> Vec<String> {
        let (all, different) =
            (self.cases.iter().map(|it| it.copies).sum::<usize>(), self.cases.len());
        let (game, untried) = (&self.rules.game, self.budget.untried.get());
        let cut_short = self.openings_only();
        let could_matter = |fit: &&Fit| {
            let is_moved =
                |id| game.terrains().any(|it| game.affinity(id, it) != Affinity::Neutral);
            fit.subjects.iter().any(|it| matches!(*it, Subject::Creature(id) if is_moved(id)))
        };
        let is_unnamed =
            |case: &&Case| case.logged.terrain.is_none() && case.fits_plain_ground(&self.rules);
        let ignores_terrain = self.fits.iter().filter(could_matter).count() >= ENOUGH_FOR_TERRAIN
            && self.cases.iter().all(is_unnamed);
        let battles = |count: usize| counted(count as u64, "battle");
        let caveats = [
            (unsettled > 0, format!("{} could not be followed to the end", battles(unsettled))),
            (
                all > FEW.max(2 * different) || self.dice_repeat,
                "the dice or the choices repeat from battle to battle, as with a fixed seed, so the counts prove little".to_owned(),
            ),
            (self.cases.iter().any(|it| it.has_crashed), "a crash hides what was drawn, so hits and choices were not counted".to_owned()),
            (different < FEW, format!("most faults need more than {} to show", counted(different as u64, "different battle"))),
            (3 * cut_short > different, format!("the logs of {} stop within a few turns", battles(cut_short))),
            (
                ignores_terrain,
                "every battle fits a terrain that does nothing, so the program may ignore terrain; a `# terrain:` line before each would tell".to_owned(),
            ),
            (
                (0..different).any(|battle| self.guesses_terrain(battle) && self.fits[battle].is_wrong()),
                "the terrain of the wrong battles is a guess, which can make one fault look like another; a `# terrain:` line before each would tell".to_owned(),
            ),
            (untried > 0, format!("the search reached its limit, with {} left untried", counted(untried as u64, "change"))),
        ];
        caveats.into_iter().filter(|&(holds, _)| holds).map(|(_, caveat)| caveat).collect()
    }
}
