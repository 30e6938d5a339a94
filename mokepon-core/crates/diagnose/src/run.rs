//! The steps: read the logs in their own words, search for rules, and keep what the logs confirm.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use mokepon_engine::log::Topic;
use mokepon_engine::runner::{Cancelled, Runner, Task};
use mokepon_replay::follow::{Cost, Off};
use mokepon_replay::{LogReader, Unusable};
use mokepon_rules::command::CommandLine;
use mokepon_rules::game::{Clock, Game, Message};
use mokepon_rules::text::UnknownName;

use super::crashes::{self, Intact};
use super::logs::Logs;
use super::report::Diagnosis;
use super::rules::{
    Bearing, Budget, Case, Model, Offer, RuleSearch, RulesBuilder, Subject, model_of, stat_at_top,
};
use super::wording::Corpus;
use super::{findings, untested};

/// The rules are searched for on the first lines of so many battles, then on so many whole ones,
/// and then on so many more that they do not explain.
const OPENINGS: usize = 80;
const SAMPLE: usize = 300;
const STRAGGLERS: usize = 60;
/// All but one part in so many.
const NEARLY_ALL: u64 = 5;

/// Why there is no [`Diagnosis`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DiagnoseError {
    /// The logs have no lines.
    #[error("there is nothing in the logs")]
    Empty,
    /// Nothing in the logs opens a battle.
    #[error("no battle of this game's creatures was found")]
    NoBattles,
    /// Most of the battles are of creatures that the game lacks.
    #[error("the battles are of other creatures: {0}")]
    OtherCreatures(UnknownName),
    /// The [`Runner`] stopped the work.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// One program's logs without their crashes, and the game as it was given.
struct Inquiry<'i> {
    game: &'i Game,
    logs: &'i Logs,
    files: Vec<Intact<'i>>,
    simulate: &'i CommandLine,
    budget: Budget<'i>,
}

/// The logs, read in one wording.
struct ReadLogs {
    wording: Model,
    builder: RulesBuilder,
    cases: Vec<Case>,
    unusable: Vec<Unusable>,
    /// Each of those with its file, and the files in which nothing opens a battle.
    unread: Vec<String>,
}

/// Finds how a program's wording and rules differ from `game`'s. It works on the calling thread.
///
/// `simulate` is that command with the flags that load `game`, for the battles that test a rule.
pub fn diagnose(
    game: &Game,
    logs: &Logs,
    simulate: &CommandLine,
    runner: &dyn Runner,
) -> Result<Diagnosis, DiagnoseError> {
    if logs.files.iter().all(|file| file.lines.is_empty()) {
        return Err(DiagnoseError::Empty);
    }
    let files: Vec<_> = logs.files.iter().map(|file| Intact::new(game, &file.lines)).collect();
    let task = Task::begin(runner, "% of the search's limit", Budget::STEPS);
    let findings = Vec::from_iter(crashes::finding(logs, &files));
    let inquiry = Inquiry { game, logs, files, simulate, budget: Budget::new(&task) };
    let mut diagnosis = Diagnosis { program: logs.program.clone(), findings, ..Default::default() };
    let found = inquiry.diagnose(&mut diagnosis);
    // Work that is cancelled only ends early, and what it has found by then is worth nothing.
    task.check()?;
    match found {
        Err(DiagnoseError::NoBattles) if diagnosis.breaks_rules() => {
            Ok(Diagnosis { caveats: vec!["no battle was found".to_owned()], ..diagnosis })
        }
        found => found.map(|()| diagnosis),
    }
}

impl Inquiry<'_> {
    fn diagnose(&self, report: &mut Diagnosis) -> Result<(), DiagnoseError> {
        let Self { game, files, budget, .. } = self;
        let as_given = self.read(Model::new()).ok_or(DiagnoseError::NoBattles)?;
        let lines = Vec::from_iter(files.iter().map(|file| &*file.lines));
        let corpus = LazyCell::new(|| Corpus::new(game, &lines));
        let read_by = |rules: &Game| {
            let test = |wording: &Model| {
                self.read(wording.clone()).map_or(u32::MAX.into(), |it| it.cost())
            };
            let wording = corpus.as_ref()?.wording(rules, budget.task, &test).into_iter();
            // What a crash has cut off was not left out.
            let has_crashed = files.iter().any(|file| !file.crashes.is_empty());
            let wording = model_of(wording.filter(|(_, words)| !words.is_empty() || !has_crashed));
            Some(self.with_items_on_their_sides(self.read(wording)?))
        };
        let is_reworded = !as_given.is_in_the_games_words();
        let in_own_words =
            || Some(game.creatures.names.unknown(corpus.as_ref()?.stranger.as_ref()?));
        if let Some(name) = as_given.stranger().or_else(|| is_reworded.then(in_own_words)?) {
            return Err(DiagnoseError::OtherCreatures(name));
        }
        let own = is_reworded.then(|| read_by(game)).flatten();
        let first = own.filter(|own| 2 * own.battles() > as_given.battles()).unwrap_or(as_given);
        if first.cases.is_empty() {
            return Err(DiagnoseError::NoBattles);
        }

        let found = first.find_rules(budget, Vec::new());
        // A message that other rules say at another time is only found once those rules are. And one
        // of the game's own messages may stand for another.
        let gain: f64 = found.made.iter().map(|made| made.gain).sum();
        let is_worth_rereading = match is_reworded {
            true => gain > if budget.spent() < Budget::FOR_LINES { 0.0 } else { found.flaws() },
            false => found.has_misplaced_messages(),
        };
        let rules = found.model_without(&|it| {
            matches!(it.bearing, Bearing::Shown | Bearing::Words)
                || matches!(it.subject, Subject::Creature(_))
        });
        let second =
            is_worth_rereading.then(|| read_by(&RulesBuilder::new(game, &rules)?.plain.game));
        let is_better = |it: &ReadLogs| {
            let mut said = it.wording.iter().filter(|(_, words)| !words.is_empty());
            it.battles() >= first.battles() && said.any(|it| first.wording.get(it.0) != Some(it.1))
        };
        let (second, mut best) = (second.flatten().filter(is_better), (&first, found));
        if let Some(second) = &second {
            let again = second.find_rules(budget, best.1.made_for(&second.builder));
            // Where each line is the game's own, other words for an event must explain nearly all.
            let bar = if is_reworded { again.cost() } else { NEARLY_ALL * again.cost() + 1 };
            best = if bar <= best.1.cost() { (second, again) } else { best };
        }
        budget.task.check()?;
        best.0.report(self, best.1, report);
        Ok(())
    }

    fn read(&self, wording: Model) -> Option<ReadLogs> {
        let builder = RulesBuilder::new(self.game, &wording)?;
        let (mut cases, mut unusable, mut unread) = (Vec::<Case>::new(), Vec::new(), Vec::new());
        let (mut reader, mut known) = (LogReader::new(&builder.plain.game), BTreeMap::new());
        for (file, Intact { lines, crashes }) in self.files.iter().enumerate() {
            let (found, name) = (reader.read_lines(lines).ok()?, &self.logs.files[file].name);
            unread.extend(found.is_empty().then(|| format!("{name}: no line opens a battle")));
            let refusals = found.iter().filter_map(|found| found.as_ref().err());
            unread.extend(refusals.clone().map(|why| format!("{name}: {why}")));
            unusable.extend(refusals.cloned());
            for mut logged in found.into_iter().flatten() {
                // Nothing is known of a battle that goes on after a crash.
                let crash =
                    crashes.get(crashes.partition_point(|it| it.number < logged.first_line));
                logged.lines.retain(|line| crash.is_none_or(|crash| line.number < crash.number));
                let told = logged.lines.iter().filter(|line| !line.is_foreign);
                let text =
                    told.fold(format!("{:?}", logged.terrain), |all, it| all + "\n" + &it.text);
                let place = *known.entry(text).or_insert(cases.len());
                if place == cases.len() {
                    cases.push(Case::new((file, name.clone()), logged, &builder.plain));
                }
                cases[place].copies += 1;
                cases[place].has_crashed |= crash.is_some();
            }
        }
        unread.extend_from_slice(&self.logs.passed_over);
        Some(ReadLogs { wording, builder, cases, unusable, unread })
    }

    /// Under the speed clock either side's item may open a turn, so only what follows tells whose a
    /// line is. Each pair of lines is tried the other way round.
    fn with_items_on_their_sides(&self, mut read: ReadLogs) -> ReadLogs {
        let game = self.game;
        let is_unsure = game.settings().enemy_items && game.settings().clock == Clock::Speed;
        let equipping = [Message::Equipped, Message::EnemyEquipped].map(Topic::from);
        let pairs = game.items().map(|item| [Topic::Item(item), Topic::EnemyItem(item)]);
        for pair in pairs.chain([equipping]).filter(|_| is_unsure) {
            let (keys, mut wording) = (pair.map(|topic| topic.key(game)), read.wording.clone());
            if let Some((players, enemys)) = wording.get(&keys[0]).zip(wording.get(&keys[1])) {
                wording.extend(keys.into_iter().zip([enemys.clone(), players.clone()]));
                read = self.read(wording).filter(|it| it.cost() < read.cost()).unwrap_or(read);
            }
        }
        read
    }
}

impl ReadLogs {
    fn battles(&self) -> usize {
        self.cases.iter().map(|case| case.copies).sum()
    }

    /// Of the departures in a sample of the battles, under the game's own rules.
    fn cost(&self) -> u64 {
        let score = |case: &Case| case.search(&self.builder.plain, Cost::MAX)?.score();
        let scores = self.cases.iter().take(SAMPLE).map(score);
        scores.map(|score| u64::from(score.map_or(Off::RULE, |score| score.cost))).sum()
    }

    /// The first creature that the game lacks, if most battles have one.
    fn stranger(&self) -> Option<UnknownName> {
        let mut unknown = self.unusable.iter().filter_map(|why| match why {
            Unusable::UnknownCreature { unknown, .. } => Some(unknown),
            Unusable::NoOpening { .. } | Unusable::UnknownTerrain { .. } => None,
        });
        unknown.next().filter(|_| unknown.count() >= self.battles()).cloned()
    }

    fn is_in_the_games_words(&self) -> bool {
        !self.cases.is_empty()
            && !self.unusable.iter().any(|why| matches!(why, Unusable::NoOpening { .. }))
            && self.cases.iter().flat_map(|it| &it.logged.lines).all(|line| line.oddity.is_none())
    }

    /// The edits that mend lines. `known` are those to start from.
    fn find_rules<'i>(&'i self, budget: &'i Budget<'i>, known: Vec<Offer>) -> RuleSearch<'i> {
        let stride = self.cases.len().div_ceil(SAMPLE);
        let sample: Vec<&Case> = self.cases.iter().step_by(stride).collect();
        let openings: Vec<Case> = sample.iter().take(OPENINGS).map(|case| case.opening()).collect();
        let mut search = RuleSearch::new(&self.builder, budget, openings.iter().collect(), known);
        search.mend_lines();
        let mut search = RuleSearch::new(&self.builder, budget, sample, search.made);
        search.mend_lines();
        let others = self.cases.chunks(stride).flat_map(|chunk| &chunk[1..]);
        let stragglers = others.filter(|it| !it.is_lawful(&search.rules)).take(STRAGGLERS);
        search.cases.extend(stragglers);
        if search.cases.len() > search.fits.len() {
            search.refit();
            search.mend_lines();
        }
        search
    }

    fn report<'i>(&'i self, given: &Inquiry, mut search: RuleSearch<'i>, to: &mut Diagnosis) {
        search.mend_counts();
        if self.cases.len() > SAMPLE {
            search.cases = self.cases.iter().collect();
            search.refit();
        }
        to.findings.extend(search.conclude(given.game, &self.wording));
        let model = model_of(search.model().into_iter().filter(|it| stat_at_top(&it.0).is_none()));
        let patched = self.builder.build(&model);
        let is_lawful = |case: &&Case| patched.as_ref().is_some_and(|rules| case.is_lawful(rules));
        to.battles = self.battles();
        to.explained = self.cases.iter().filter(is_lawful).map(|case| case.copies).sum();
        let values = model_of(self.wording.clone().into_iter().chain(model));
        to.patch = findings::patch(&to.program, &to.findings, &values);
        to.untested = untested::all(given.game, &search, given.simulate);
        to.unread = search.unread(&self.unread);
        to.caveats = search.caveats(if to.breaks_rules() { 0 } else { to.battles - to.explained });
    }
}
