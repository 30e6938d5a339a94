//! The steps: read the logs in their own words, search for rules, and keep what the logs confirm.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use mokepon_engine::log::Topic;
use mokepon_engine::runner::{Cancelled, Runner, Task};
use mokepon_rules::command::CommandLine;
use mokepon_rules::game::{Clock, Game, Message};
use mokepon_rules::text::UnknownName;

use super::crashes::{self, Intact};
use super::logs::Logs;
use super::report::{Diagnosis, Finding};
use super::rules::{Bearing, Budget, Case, RuleSearch, RulesBuilder, stat_at_top};
use super::wording::{Learner, Wording};
use super::{findings, untested};
use crate::replay::follow::{Cost, Off};
use crate::replay::read::Familiarity;
use crate::replay::{LogReader, Unusable};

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

/// The logs, read in one wording.
struct ReadLogs<'r> {
    /// As it was given, in its own words.
    game: &'r Game,
    logs: &'r Logs,
    files: &'r [Intact<'r>],
    wording: Wording,
    builder: RulesBuilder,
    cases: Vec<Case>,
    unusable: Vec<(usize, Unusable)>,
    /// The files in which nothing opens a battle.
    idle_files: Vec<usize>,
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
    let crash = crashes::finding(logs, &files);
    let (program, caveats) = (logs.program.clone(), vec!["no battle was found".to_owned()]);
    match diagnose_battles(game, logs, &files, (crash.clone(), simulate), &task) {
        Err(DiagnoseError::NoBattles) if crash.is_some() => Ok(Diagnosis {
            program,
            findings: Vec::from_iter(crash),
            caveats,
            ..Default::default()
        }),
        diagnosis => diagnosis,
    }
}

fn diagnose_battles(
    game: &Game,
    logs: &Logs,
    files: &[Intact],
    (crash, simulate): (Option<Finding>, &CommandLine),
    task: &Task,
) -> Result<Diagnosis, DiagnoseError> {
    let as_given =
        ReadLogs::new(game, logs, files, Wording::new()).ok_or(DiagnoseError::NoBattles)?;
    as_given.check_creatures()?;
    let (budget, lines) = (Budget::new(task), Vec::from_iter(files.iter().map(|it| &*it.lines)));
    let learner = LazyCell::new(|| Learner::new(game, &lines));
    let read_by = |rules: &Game| {
        let Some(learner) = &*learner else { return Ok::<_, Cancelled>(None) };
        let mut wording = learner.learn(rules, task)?;
        // What a crash has cut off was not left out.
        wording
            .retain(|_, words| !words.is_empty() || files.iter().all(|it| it.crashes.is_empty()));
        Ok(ReadLogs::new(game, logs, files, wording).map(ReadLogs::with_items_on_their_sides))
    };
    let is_reworded = !as_given.is_in_the_games_words();
    if is_reworded && let Some(name) = learner.as_ref().and_then(Learner::stranger) {
        return Err(DiagnoseError::OtherCreatures(game.creatures.names.unknown(name)));
    }
    let own = if is_reworded { read_by(game)? } else { None };
    let first = own.filter(|own| 2 * own.battles() > as_given.battles()).unwrap_or(as_given);
    if first.cases.is_empty() {
        return Err(DiagnoseError::NoBattles);
    }

    let mut found = first.find_rules(&budget, None)?;
    // A message that other rules say at another time is only found once those rules are. And one
    // of the game's own messages may stand for another.
    let is_worth_rereading =
        if is_reworded { !found.made.is_empty() } else { found.has_misplaced_messages() };
    let rules_alone =
        found.model_without(|it| matches!(it.bearing, Bearing::Shown | Bearing::Words));
    let has_time = !is_reworded || budget.spent() < Budget::FOR_LINES;
    let rules =
        (is_worth_rereading && has_time).then(|| RulesBuilder::new(game, &rules_alone)).flatten();
    let second = rules.map(|builder| read_by(&builder.plain.game)).transpose()?.flatten();
    let is_news = |wording: &Wording| {
        wording
            .iter()
            .any(|(key, value)| first.wording.get(key) != Some(value) && !value.is_empty())
    };
    let second =
        second.filter(|second| is_news(&second.wording) && second.battles() >= first.battles());
    let mut reading = &first;
    if let Some(second) = &second {
        let again = second.find_rules(&budget, Some(&found))?;
        // Where each line is the game's own, other words for an event must explain nearly all.
        let bar = if is_reworded { again.cost() } else { NEARLY_ALL * again.cost() + 1 };
        if bar <= found.cost() {
            (reading, found) = (second, again);
        }
    }
    Ok(reading.report(crash, simulate, found)?)
}

impl<'r> ReadLogs<'r> {
    fn new(game: &'r Game, logs: &'r Logs, files: &'r [Intact], wording: Wording) -> Option<Self> {
        let builder = RulesBuilder::new(game, &wording)?;
        let (mut cases, mut unusable, mut idle_files) =
            (Vec::<Case>::new(), Vec::new(), Vec::new());
        let (mut reader, mut known) = (LogReader::new(&builder.plain.game), BTreeMap::new());
        for (file, Intact { lines, crashes }) in files.iter().enumerate() {
            let found = reader.read_lines(lines).ok()?;
            idle_files.extend(found.is_empty().then_some(file));
            for found in found {
                let mut logged = match found {
                    Ok(logged) => logged,
                    Err(why) => {
                        unusable.push((file, why));
                        continue;
                    }
                };
                // Nothing is known of a battle that goes on after a crash.
                let crash =
                    crashes.get(crashes.partition_point(|it| it.number < logged.first_line));
                logged.lines.retain(|line| crash.is_none_or(|crash| line.number < crash.number));
                let told = logged.lines.iter().filter(|line| !line.is_foreign());
                let text: String = told.flat_map(|line| [&line.text, "\n"]).collect();
                let place = *known.entry((logged.terrain, text)).or_insert(cases.len());
                match cases.get_mut(place) {
                    Some(same) => same.copies += 1,
                    None => cases.push(Case::new(file, logged, crash.is_some(), &builder.plain)),
                }
            }
        }
        Some(Self { game, logs, files, wording, builder, cases, unusable, idle_files })
    }

    fn battles(&self) -> usize {
        self.cases.iter().map(|case| case.copies).sum()
    }

    /// Under the speed clock either side's item may open a turn, so only what follows tells whose a
    /// line is. Each pair of lines is tried the other way round.
    fn with_items_on_their_sides(mut self) -> Self {
        let Self { game, logs, files, .. } = self;
        let is_unsure = game.settings().enemy_items && game.settings().clock == Clock::Speed;
        let equipping = [Message::Equipped, Message::EnemyEquipped].map(Topic::from);
        let pairs = game.items().map(|item| [Topic::Item(item), Topic::EnemyItem(item)]);
        for pair in pairs.chain([equipping]).filter(|_| is_unsure) {
            let keys = pair.map(|topic| topic.key(game));
            let [Some(players), Some(enemys)] = keys.each_ref().map(|key| self.wording.get(key))
            else {
                continue;
            };
            let mut wording = self.wording.clone();
            wording.extend(keys.into_iter().zip([enemys.clone(), players.clone()]));
            let swapped =
                Self::new(game, logs, files, wording).filter(|it| it.cost() < self.cost());
            self = swapped.unwrap_or(self);
        }
        self
    }

    /// Of the departures in a sample of the battles, under the game's own rules.
    fn cost(&self) -> u64 {
        let scores =
            self.cases.iter().take(SAMPLE).map(|it| it.score(&self.builder.plain, Cost::MAX));
        scores.map(|score| u64::from(score.map_or(Off::RULE, |score| score.cost))).sum()
    }

    fn check_creatures(&self) -> Result<(), DiagnoseError> {
        let mut unknown = self.unusable.iter().filter_map(|(_, why)| match why {
            Unusable::UnknownCreature { unknown, .. } => Some(unknown),
            Unusable::NoOpening { .. } | Unusable::UnknownTerrain { .. } => None,
        });
        let is_most = unknown.clone().count() > self.battles();
        let first = unknown.next().filter(|_| is_most).cloned();
        first.map_or(Ok(()), |first| Err(DiagnoseError::OtherCreatures(first)))
    }

    fn is_in_the_games_words(&self) -> bool {
        let mut lines = self.cases.iter().flat_map(|case| &case.logged.lines);
        let has_orphans =
            self.unusable.iter().any(|(_, why)| matches!(why, Unusable::NoOpening { .. }));
        !self.cases.is_empty()
            && !has_orphans
            && lines.all(|line| matches!(line.familiarity, Familiarity::Messages(_)))
    }

    fn find_rules<'i>(
        &'i self,
        budget: &'i Budget<'i>,
        earlier: Option<&RuleSearch>,
    ) -> Result<RuleSearch<'i>, Cancelled> {
        let (stride, room) =
            (self.cases.len().div_ceil(SAMPLE), (self.logs, &self.builder, budget));
        let sample: Vec<&Case> = self.cases.iter().step_by(stride).collect();
        let openings: Vec<Case> = sample.iter().take(OPENINGS).map(|case| case.opening()).collect();
        let known = earlier.map_or_else(Vec::new, |earlier| earlier.made_for(&self.builder));
        let mut search = RuleSearch::new(room, openings.iter().collect(), known);
        search.mend_lines()?;
        let mut search = RuleSearch::new(room, sample, search.made);
        search.mend_lines()?;
        let others = self.cases.chunks(stride).flat_map(|chunk| &chunk[1..]);
        let stragglers: Vec<_> =
            others.filter(|it| !it.is_lawful(&search.rules)).take(STRAGGLERS).collect();
        if !stragglers.is_empty() {
            search.cases.extend(stragglers);
            search.refit();
            search.mend_lines()?;
        }
        search.mend_counts()?;
        if stride > 1 {
            search.cases = self.cases.iter().collect();
            search.refit();
        }
        Ok(search)
    }

    fn report(
        &self,
        crash: Option<Finding>,
        simulate: &CommandLine,
        mut search: RuleSearch,
    ) -> Result<Diagnosis, Cancelled> {
        let findings: Vec<_> =
            crash.into_iter().chain(search.conclude(self.game, &self.wording)).collect();
        let mut model = search.model();
        model.retain(|key, _| stat_at_top(key).is_none());
        let patched = self.builder.build(&model);
        let is_lawful = |case: &&Case| patched.as_ref().is_some_and(|rules| case.is_lawful(rules));
        let (program, values) =
            (&self.logs.program, self.wording.clone().into_iter().chain(model).collect());
        let mut diagnosis = Diagnosis {
            program: program.clone(),
            battles: self.battles(),
            explained: self.cases.iter().filter(is_lawful).map(|case| case.copies).sum(),
            patch: findings::patch(program, &findings, &values),
            untested: untested::all(self.game, &search, simulate)?,
            findings,
            unread: search.unread(&self.unusable, &self.idle_files),
            caveats: Vec::new(),
        };
        let unsettled =
            if diagnosis.breaks_rules() { 0 } else { diagnosis.battles - diagnosis.explained };
        diagnosis.caveats = search.caveats(unsettled);
        Ok(diagnosis)
    }
}
