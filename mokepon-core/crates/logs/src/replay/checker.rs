use mokepon_engine::battle::BySide;
use mokepon_rules::game::{Game, TerrainId};

use super::Verdict;
use super::fault::{Fault, FaultKind, faults};
use super::follow::{Cost, Cursor, Depth, Moment, Off, Passage, Progress, Search, Seating, Stage};
use super::house_rules::HouseRules;
use super::phrase::Phrasebook;
use super::read::{Familiarity, LoggedBattle};
use super::report::Report;

/// Checks logged battles against one game's rules. Keep it for many, since it keeps the house rules.
#[derive(Debug)]
pub struct Checker<'g> {
    game: &'g Game,
    book: Phrasebook,
    terrain: Option<TerrainId>,
    max_states: usize,
    house_rules: HouseRules,
}

/// The search on some terrains that give the same stats, and how far it has come.
struct Run<'a> {
    terrains: Vec<TerrainId>,
    search: Search<'a>,
    progress: Progress,
}

impl<'g> Checker<'g> {
    /// How many candidate states are carried at one line, unless [`max_states`](Self::max_states) says.
    pub const MAX_STATES: usize = 5_000;

    /// A checker that tries every terrain, unless a `# terrain:` line names a battle's.
    pub fn new(game: &'g Game) -> Self {
        let (book, house_rules) = (Phrasebook::new(game), HouseRules::new());
        Self { game, book, terrain: None, max_states: Self::MAX_STATES, house_rules }
    }

    /// Tries only this terrain.
    #[must_use]
    pub fn terrain(self, terrain: TerrainId) -> Self {
        Self { terrain: Some(terrain), ..self }
    }

    /// Where data hides rolls from the log, gives up past this many candidate states.
    #[must_use]
    pub fn max_states(self, max_states: usize) -> Self {
        Self { max_states, ..self }
    }

    /// Works out the battle behind a log, which must have been read for the same game.
    pub fn check(&self, battle: &LoggedBattle) -> Report {
        let mut runs = self.seat(battle);
        let tried = runs.len();
        keep_furthest(&mut runs);
        let first_stop = runs[0].progress;
        deepen(&mut runs, Depth::Wording);
        keep_furthest(&mut runs);
        let terrains =
            self.game.terrains().filter(|id| runs.iter().any(|run| run.terrains.contains(id)));
        let (terrains, fitting) = (terrains.collect(), runs.len());
        let Run { terrains: own, search, progress } = cheapest(runs);
        let (stage, history) = (&search.stage, search.history());

        let mut faults = faults(stage, &history);
        if let Progress::Stuck(at) = first_stop
            && faults.is_empty()
        {
            let (line, found) = stage.quote(at);
            let (allowed, reasons) = Default::default();
            faults.push(Fault {
                kind: FaultKind::Rule,
                line,
                found: found.to_owned(),
                allowed,
                reasons,
            });
        }
        if fitting > 1 {
            let ground: Vec<&str> = own.iter().map(|&id| self.game[id].name.as_str()).collect();
            let reasons = faults.iter_mut().filter_map(|fault| fault.reasons.first_mut());
            // The terrain bears only on figures.
            let reasons = reasons.filter(|reason| reason.contains(|c: char| c.is_ascii_digit()));
            reasons.for_each(|reason| *reason = format!("on {}: {reason}", ground.join(", ")));
        }
        let (verdict, gave_up) = match progress {
            Progress::Stuck(at) | Progress::GaveUp(at) => (Verdict::Undecided, Some(at)),
            Progress::Unfinished => (Verdict::Unfinished, None),
            Progress::Ended => (Verdict::Ok, None),
        };
        let (fits, misworded) = self.house_rules_that_fit(battle, stage, &history);
        let last = history.last().map(|last| &last.moment.battle);
        let teams = BySide::from_fn(|side| match last.filter(|_| stage.hides_bench[side]) {
            Some(last) => last.team(side).map(|(_, member)| member.creature()).collect(),
            None => stage.seating.members(side).collect(),
        });
        let (history, last_told) = lawful_part(stage, history, progress);
        Report {
            first_line: battle.first_line,
            creatures: stage.seating.leads,
            teams,
            verdict: if faults.is_empty() { verdict } else { Verdict::Mismatch },
            terrains,
            terrain_guessed: fitting < tried,
            faults,
            fits,
            misworded,
            gave_up_at: gave_up.and_then(|at| stage.line_numbers(at).next()),
            history,
            last_told,
        }
    }

    /// The exact searches for the creatures that explain the most.
    fn seat<'a>(&'a self, battle: &'a LoggedBattle) -> Vec<Run<'a>> {
        let (seatings, are_all) = battle.seatings(self.game);
        let furthest = |runs: &[Run]| runs.iter().map(|run| run.progress).max();
        let mut best = Vec::new();
        for seating in &seatings {
            let runs = self.exactly((self.game, &self.book), battle, seating);
            if furthest(&runs) > furthest(&best) {
                best = runs;
            }
            if furthest(&best) >= Some(Progress::Unfinished) {
                return best;
            }
        }
        for run in best.iter_mut().filter(|_| !are_all) {
            run.progress = run.progress.max(Progress::GaveUp(Cursor::default()));
        }
        best
    }

    fn exactly<'a>(
        &self,
        rules: (&'a Game, &'a Phrasebook),
        battle: &'a LoggedBattle,
        seating: &Seating,
    ) -> Vec<Run<'a>> {
        let run = |(terrains, stage): (Vec<TerrainId>, Stage<'a>)| {
            let mut search = Search::new(stage, self.max_states);
            let mut progress = search.run(Depth::Exact);
            // An item that prints nothing could be anywhere, so such guesses are tried last.
            if let (Progress::Stuck(_), Some(stage)) = (progress, search.stage.widened()) {
                let mut wider = Search::new(stage, self.max_states);
                if let further @ (Progress::GaveUp(_) | Progress::Unfinished | Progress::Ended) =
                    wider.run(Depth::Exact)
                {
                    (search, progress) = (wider, further);
                }
            }
            Run { terrains, search, progress }
        };
        battle.stages(rules, seating, self.terrain).into_iter().map(run).collect()
    }

    /// The smallest set that makes the log lawful, and whether its wording must be mended first.
    fn house_rules_that_fit(
        &self,
        battle: &LoggedBattle,
        stage: &Stage,
        history: &[Passage],
    ) -> (Vec<&'static str>, bool) {
        let departures = || history.iter().flat_map(|passage| &passage.departures);
        if departures().all(|departure| matches!(departure.off, Off::Misworded { .. })) {
            return (Vec::new(), false);
        }
        let smallest_fit = |battle: &LoggedBattle| {
            self.house_rules.smallest_fit(self.game, history, |(game, book)| {
                let is_lawful = |(_, stage)| {
                    Search::new(stage, self.max_states).run(Depth::Exact) >= Progress::Unfinished
                };
                battle.stages((game, book), &stage.seating, self.terrain).into_iter().any(is_lawful)
            })
        };
        let fits = smallest_fit(battle);
        let mut mended = None;
        for departure in departures().filter(|_| fits.is_empty() && !self.book.shares_lines) {
            if let Off::Misworded { saying, line, .. } = departure.off {
                let logged =
                    &mut mended.get_or_insert_with(|| battle.clone()).lines[departure.at.line];
                (logged.text, logged.familiarity) =
                    (stage.render(&saying, line), Familiarity::Messages(Vec::new()));
            }
        }
        let fits_mended = mended.as_ref().map(smallest_fit).filter(|fits| !fits.is_empty());
        fits_mended.map_or((fits, false), |fits| (fits, true))
    }
}

fn keep_furthest(runs: &mut Vec<Run>) {
    let furthest = runs.iter().map(|run| run.progress).max();
    let has_given_up = |progress| matches!(progress, Some(Progress::GaveUp(_)));
    runs.retain(|run| {
        Some(run.progress) == furthest || has_given_up(furthest) && has_given_up(Some(run.progress))
    });
}

fn deepen(runs: &mut [Run], depth: Depth) {
    for run in runs.iter_mut().filter(|run| matches!(run.progress, Progress::Stuck(_))) {
        run.progress = run.search.run(depth);
    }
}

/// Follows each run to its end, or until it costs as much as an earlier one.
fn cheapest(mut runs: Vec<Run>) -> Run {
    let (mut best, mut lowest) = (0, Cost::MAX);
    for index in 0..runs.len() {
        deepen(&mut runs[index..=index], Depth::UpTo(lowest));
        if let Some(score) = runs[index].search.score().filter(|score| score.cost < lowest) {
            (best, lowest) = (index, score.cost);
        }
    }
    runs.swap_remove(best)
}

/// The moments up to the first broken rule, and how many lines of the last one the log has.
fn lawful_part(
    stage: &Stage,
    history: Vec<Passage>,
    progress: Progress,
) -> (Vec<(Moment, Option<usize>)>, Option<usize>) {
    let (mut moments, mut last_from) = (Vec::new(), None);
    for Passage { moment, from, departures } in history {
        let line = stage.line_numbers(from).next();
        if let Some(breach) = departures.iter().find(|departure| !departure.off.is_of_wording()) {
            let told = stage.line_numbers(from).count() - stage.line_numbers(breach.at).count();
            moments.extend((told > 0).then(|| (Moment::clone(&breach.seen), line)));
            return (moments, Some(told).filter(|&told| told > 0));
        }
        moments.push((moment, line));
        last_from = Some(from);
    }
    let last_from = last_from.filter(|_| progress == Progress::Unfinished);
    (moments, last_from.map(|from| stage.line_numbers(from).count()))
}
