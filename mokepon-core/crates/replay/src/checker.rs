use mokepon_engine::battle::{BySide, Lineup};
use mokepon_rules::game::{Fact, FighterFact, Game, TerrainId};

use super::follow::{
    Cost, Cursor, Leniency, Moment, Off, Passage, Reach, Ruleset, Scenario, Search,
};
use super::house_rules::HouseRules;
use super::read::{LogLine, LoggedBattle};
use super::{CheckedBattle, Fault, Verdict, faults};

/// Checks logged battles against one game's rules. Keep it for many, since it keeps the house rules.
#[derive(Debug)]
pub struct Checker {
    rules: Ruleset,
    terrain: Option<TerrainId>,
    max_states: usize,
    house_rules: HouseRules,
}

impl Checker {
    /// How many candidate states are carried at one line, unless [`max_states`](Self::max_states) says.
    pub const MAX_STATES: usize = 5_000;

    /// A checker that tries every terrain, unless a `# terrain:` line names a battle's.
    pub fn new(game: &Game) -> Self {
        let (rules, house_rules) = (Ruleset::new(game.clone()), HouseRules::new());
        Self { rules, terrain: None, max_states: Self::MAX_STATES, house_rules }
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
    pub fn check(&self, battle: &LoggedBattle) -> CheckedBattle {
        let (game, mut runs) = (&self.rules.game, self.seat(battle));
        let tried = runs.len();
        keep_furthest(&mut runs);
        let first_stop = runs[0].progress;
        runs.iter_mut().for_each(|run| run.deepen(Leniency::Wording));
        keep_furthest(&mut runs);
        let fits_on = |id: &TerrainId| runs.iter().any(|run| run.scenario.terrains.contains(id));
        let (terrains, fitting) = (game.terrains().filter(fits_on).collect(), runs.len());
        let search = cheapest(runs);
        let (scenario, history, progress) = (&search.scenario, search.history(), search.progress);

        let mut faults = faults(scenario, &history);
        if let (Reach::Stuck(at), []) = (first_stop, &faults[..]) {
            faults.push(Fault::at(scenario, at));
        }
        if fitting > 1 {
            let ground: Vec<&str> = scenario.terrains.iter().map(|&id| &*game[id].name).collect();
            let reasons = faults.iter_mut().filter_map(|fault| fault.reasons.first_mut());
            // The terrain bears only on figures.
            let reasons = reasons.filter(|reason| reason.contains(|c: char| c.is_ascii_digit()));
            reasons.for_each(|reason| *reason = format!("on {}: {reason}", ground.join(", ")));
        }
        let (verdict, gave_up) = match progress {
            Reach::Stuck(at) | Reach::GaveUp(at) => (Verdict::Undecided, Some(at)),
            Reach::Unfinished => (Verdict::Unfinished, None),
            Reach::Ended => (Verdict::Ok, None),
        };
        let (fits, misworded) = self.house_rules_that_fit(battle, scenario, &history);
        let last = history.last().map(|last| &last.moment.battle);
        let teams = BySide::from_fn(|side| match last.filter(|_| scenario.hides_bench[side]) {
            Some(last) => last.team(side).map(|(_, member)| member.creature()).collect(),
            None => scenario.lineup.members(side).collect(),
        });
        let (history, last_told) = lawful_part(scenario, history, progress);
        CheckedBattle {
            first_line: battle.first_line,
            teams,
            verdict: if faults.is_empty() { verdict } else { Verdict::Mismatch },
            terrains,
            terrain_guessed: fitting < tried,
            faults,
            fits,
            misworded,
            gave_up_at: gave_up.and_then(|at| scenario.line_numbers(at).next()),
            history,
            last_told,
        }
    }

    /// The exact searches for the creatures that explain the most.
    fn seat<'a>(&'a self, battle: &'a LoggedBattle) -> Vec<Search<'a>> {
        let Ruleset { game, book, .. } = &self.rules;
        let (lineups, are_all) = battle.lineups(game);
        // Reserves that nobody has seen cannot be counted.
        let counts_unseen = book.hides_bench() != BySide::default()
            && game.asks(|fact| matches!(fact, Fact::Fighter(_, FighterFact::Reserves)));
        let furthest = |runs: &[Search]| runs.iter().map(|run| run.progress).max();
        let mut best = Vec::new();
        for lineup in &lineups {
            let runs = self.exactly(battle, lineup);
            if furthest(&runs) > furthest(&best) {
                best = runs;
            }
            if furthest(&best) >= Some(Reach::Unfinished) {
                return best;
            }
        }
        for run in best.iter_mut().filter(|_| !are_all || counts_unseen) {
            run.progress = run.progress.max(Reach::GaveUp(Cursor::default()));
        }
        best
    }

    fn exactly<'a>(&'a self, battle: &'a LoggedBattle, lineup: &Lineup) -> Vec<Search<'a>> {
        // An item that prints nothing could be anywhere, so such guesses are tried last.
        let widen = |search: Search<'a>| {
            let wider = search.is_stuck().then(|| search.scenario.widened()).flatten();
            let wider = wider.map(|scenario| Search::new(scenario, self.max_states));
            wider.filter(|wider| !wider.is_stuck()).unwrap_or(search)
        };
        battle.searches(&self.rules, lineup, self.terrain, self.max_states).map(widen).collect()
    }

    /// The smallest set that makes the log lawful, and whether its wording must be mended first.
    fn house_rules_that_fit(
        &self,
        battle: &LoggedBattle,
        scenario: &Scenario,
        history: &[Passage],
    ) -> (Vec<&'static str>, bool) {
        let departures = || history.iter().flat_map(|passage| &passage.departures);
        if departures().all(|departure| matches!(departure.off, Off::Misworded { .. })) {
            return (Vec::new(), false);
        }
        let smallest_fit = |battle: &LoggedBattle| {
            self.house_rules.smallest_fit(scenario.game, history, |rules| {
                let mut runs =
                    battle.searches(rules, &scenario.lineup, self.terrain, self.max_states);
                runs.any(|run| run.progress >= Reach::Unfinished)
            })
        };
        let fits = smallest_fit(battle);
        let mut mended = None;
        for departure in departures().filter(|_| fits.is_empty() && !scenario.book.shares_lines) {
            if let Off::Misworded { saying, line, .. } = departure.off {
                let lines = &mut mended.get_or_insert_with(|| battle.clone()).lines;
                let text = scenario.render(&saying, line);
                lines[departure.at.line] = LogLine { text, ..LogLine::default() };
            }
        }
        let fits_mended = mended.as_ref().map(smallest_fit).filter(|fits| !fits.is_empty());
        fits_mended.map_or((fits, false), |fits| (fits, true))
    }
}

fn keep_furthest(runs: &mut Vec<Search>) {
    let furthest = runs.iter().map(|run| run.progress).max();
    let has_given_up = |progress| matches!(progress, Some(Reach::GaveUp(_)));
    runs.retain(|run| {
        Some(run.progress) == furthest || has_given_up(furthest) && has_given_up(Some(run.progress))
    });
}

/// Follows each run to its end, or until it costs as much as an earlier one.
fn cheapest(mut runs: Vec<Search>) -> Search {
    let (mut best, mut lowest) = (0, Cost::MAX);
    for (index, run) in runs.iter_mut().enumerate() {
        run.deepen(Leniency::UpTo(lowest));
        if let Some(score) = run.score().filter(|score| score.cost < lowest) {
            (best, lowest) = (index, score.cost);
        }
    }
    runs.swap_remove(best)
}

/// The moments up to the first broken rule, and how many lines of the last one the log has.
fn lawful_part(
    scenario: &Scenario,
    history: Vec<Passage>,
    progress: Reach,
) -> (Vec<(Moment, Option<usize>)>, Option<usize>) {
    let (mut moments, mut last_from) = (Vec::new(), None);
    for Passage { moment, from, departures } in history {
        let line = scenario.line_numbers(from).next();
        if let Some(breach) = departures.iter().find(|departure| !departure.off.is_of_wording()) {
            let told =
                scenario.line_numbers(from).count() - scenario.line_numbers(breach.at).count();
            moments.extend((told > 0).then(|| (Moment::clone(&breach.seen), line)));
            return (moments, Some(told).filter(|&told| told > 0));
        }
        moments.push((moment, line));
        last_from = Some(from);
    }
    let last_from = last_from.filter(|_| progress == Reach::Unfinished);
    (moments, last_from.map(|from| scenario.line_numbers(from).count()))
}
