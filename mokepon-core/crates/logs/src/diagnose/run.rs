//! The four steps: read the logs in their own words, find the rules, group what is left, and count.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use mokepon_engine::log::Topic;
use mokepon_engine::runner::{Cancelled, Runner, Task};
use mokepon_rules::command::CommandLine;
use mokepon_rules::game::{Clock, Game, Message};
use mokepon_rules::text::UnknownName;

use super::logs::Logs;
use super::report::Diagnosis;
use super::rules::{Case, Model, RuleSearch, RulesBuilder};
use super::wording::{Learner, Wording};
use super::{findings, untested};
use crate::replay::follow::{Cost, Off};
use crate::replay::read::Familiarity;
use crate::replay::{LogReader, Unusable};

/// The rules are searched for on so many battles, and then on so many more that they do not explain.
const SAMPLE: usize = 300;
const STRAGGLERS: usize = 60;
/// The parts that could not be read that are named one by one.
const MOST_UNREAD: usize = 20;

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
    wording: Wording,
    builder: RulesBuilder,
    cases: Vec<Case>,
    unusable: Vec<(usize, Unusable)>,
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
    let task = Task::begin(runner, "steps", 4);
    if logs.files.iter().all(|file| file.lines.is_empty()) {
        return Err(DiagnoseError::Empty);
    }
    let as_given = ReadLogs::new(game, logs, Wording::new()).ok_or(DiagnoseError::NoBattles)?;
    as_given.check_creatures()?;
    let files: Vec<_> = logs.files.iter().map(|file| file.lines.as_slice()).collect();
    let learner = LazyCell::new(|| Learner::new(game, &files));
    let read_by = |rules: &Game| match &*learner {
        Some(learner) => {
            let reading = ReadLogs::new(game, logs, learner.learn(rules, &task)?);
            Ok(reading.map(ReadLogs::with_items_on_their_sides))
        }
        None => Ok::<_, Cancelled>(None),
    };
    let is_reworded = !as_given.is_in_the_games_words();
    if is_reworded && let Some(name) = learner.as_ref().and_then(Learner::stranger) {
        return Err(DiagnoseError::OtherCreatures(game.creatures.names.unknown(name)));
    }
    let own = if is_reworded { read_by(game)? } else { None };
    let first = own.filter(|own| 2 * own.cases.len() > as_given.cases.len()).unwrap_or(as_given);
    if first.cases.is_empty() {
        return Err(DiagnoseError::NoBattles);
    }
    task.advance(1)?;

    let mut found = first.find_rules(&task, None)?;
    // A message that other rules say at another time is only found once those rules are. And one
    // of the game's own messages may stand for another.
    let is_worth_rereading =
        if is_reworded { !found.model.keys.is_empty() } else { found.has_misplaced_messages() };
    let rules = is_worth_rereading.then(|| RulesBuilder::new(game, &found.rules_alone())).flatten();
    let second = rules.map(|builder| read_by(&builder.plain.game)).transpose()?.flatten();
    let is_news = |wording: &Wording| {
        wording
            .iter()
            .any(|(key, value)| first.wording.get(key) != Some(value) && !value.is_empty())
    };
    let second =
        second.filter(|second| is_news(&second.wording) && second.cases.len() >= first.cases.len());
    let mut reading = &first;
    if let Some(second) = &second {
        let again = second.find_rules(&task, Some(&found))?;
        if again.cost() + u64::from(!is_reworded) <= found.cost() {
            (reading, found) = (second, again);
        }
    }
    task.advance(1)?;
    let diagnosis = reading.report(simulate, &found)?;
    task.advance(2)?;
    Ok(diagnosis)
}

impl<'r> ReadLogs<'r> {
    fn new(game: &'r Game, logs: &'r Logs, wording: Wording) -> Option<Self> {
        let builder = RulesBuilder::new(game, &wording)?;
        let (mut cases, mut unusable) = (Vec::new(), Vec::new());
        let mut reader = LogReader::new(&builder.plain.game);
        for (file, log) in logs.files.iter().enumerate() {
            for found in reader.read_lines(&log.lines).ok()? {
                match found {
                    Ok(logged) => cases.push(Case::new(file, logged, &builder.plain)),
                    Err(why) => unusable.push((file, why)),
                }
            }
        }
        Some(Self { game, logs, wording, builder, cases, unusable })
    }

    /// Under the speed clock either side's item may open a turn, so only what follows tells whose a
    /// line is. Each pair of lines is tried the other way round.
    fn with_items_on_their_sides(mut self) -> Self {
        let Self { game, logs, .. } = self;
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
            let swapped = Self::new(game, logs, wording).filter(|it| it.cost() < self.cost());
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
        let is_most = unknown.clone().count() > self.cases.len();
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
        task: &'i Task<'i>,
        earlier: Option<&RuleSearch>,
    ) -> Result<RuleSearch<'i>, Cancelled> {
        let stride = self.cases.len().div_ceil(SAMPLE);
        let sample = self.cases.iter().step_by(stride).collect();
        let mut search = RuleSearch::new(self.logs, &self.builder, sample, task);
        earlier.inspect(|earlier| search.start_from(earlier));
        search.run()?;
        let others = self.cases.chunks(stride).flat_map(|chunk| &chunk[1..]);
        let stragglers: Vec<_> =
            others.filter(|it| !it.is_lawful(&search.rules)).take(STRAGGLERS).collect();
        if !stragglers.is_empty() {
            search.cases.extend(stragglers);
            search.refit();
            search.run()?;
        }
        if stride > 1 {
            search.cases = self.cases.iter().collect();
            search.refit();
        }
        search.withdraw_doubts();
        Ok(search)
    }

    fn report(&self, simulate: &CommandLine, search: &RuleSearch) -> Result<Diagnosis, Cancelled> {
        let (findings, program) = (search.findings(self.game, &self.wording), &self.logs.program);
        let values: BTreeMap<_, _> =
            self.wording.clone().into_iter().chain(search.model.keys.clone()).collect();
        let patched = self.builder.build(&Model { quirks: Vec::new(), ..search.model.clone() });
        let is_lawful = |case: &&Case| patched.as_ref().is_some_and(|rules| case.is_lawful(rules));

        Ok(Diagnosis {
            program: program.clone(),
            battles: self.cases.len(),
            explained: self.cases.iter().filter(is_lawful).count(),
            patch: findings::patch(program, &findings, &values),
            untested: untested::all(self.game, search, simulate)?,
            findings,
            unread: self.unread(search),
        })
    }

    fn unread(&self, search: &RuleSearch) -> Vec<String> {
        let logs = self.logs;
        let name = |file: usize| &logs.files[file].name;
        let place = |case: &Case| format!("{}: line {}", name(case.file), case.logged.first_line);
        let battles = || search.cases.iter().zip(&search.fits);
        let mut cut_short = battles().filter(|(_, fit)| {
            fit.history.last().is_some_and(|last| last.moment.battle.ending().is_none())
                && fit.score.is_some_and(|score| score.cost == 0)
        });
        let cut_short = cut_short.next().map(|(it, _)| match (place(it), cut_short.count()) {
            (place, 0) => format!("{place}: this battle's log stops before its end"),
            (place, more) => {
                format!("{place}: the logs of this battle and {more} more stop before the end")
            }
        });
        let used: BTreeSet<usize> = (self.cases.iter().map(|case| case.file))
            .chain(self.unusable.iter().map(|&(file, _)| file))
            .collect();
        let idle = (0..logs.files.len())
            .filter(|file| !used.contains(file))
            .map(|file| format!("{}: no line opens a battle", name(file)));
        let hidden = battles().filter(|(_, fit)| fit.score.is_none()).map(|(case, _)| {
            format!("{}: this battle hides too many rolls to be followed", place(case))
        });
        let unusable = self.unusable.iter().map(|(file, why)| format!("{}: {why}", name(*file)));
        let mut unread: Vec<String> =
            cut_short.into_iter().chain(idle).chain(unusable).chain(hidden).collect();
        unread.extend_from_slice(&logs.passed_over);
        if unread.len() > MOST_UNREAD {
            let more = unread.drain(MOST_UNREAD..).count();
            unread.push(format!("and {more} more"));
        }
        unread
    }
}
