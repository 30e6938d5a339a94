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
use super::rules::{Case, Claim, Inquiry, Model, RulesBuilder};
use super::wording::{Learner, Wording};
use super::{counts, findings, patch, untested};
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
struct Reading {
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
    let as_given = Reading::new(game, logs, Wording::new()).ok_or(DiagnoseError::NoBattles)?;
    as_given.check_creatures()?;
    let files: Vec<_> = logs.files.iter().map(|file| file.lines.as_slice()).collect();
    let learner = LazyCell::new(|| Learner::new(game, &files));
    let read_by = |rules: &Game| match &*learner {
        Some(learner) => {
            let reading = Reading::new(game, logs, learner.learn(rules, &task)?);
            Ok(reading.map(|reading| reading.with_items_on_their_sides(game, logs)))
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

    let mut found = first.inquire(&task, None)?;
    // A message that other rules say at another time is only found once those rules are. And one
    // of the game's own messages may stand for another.
    let is_worth_rereading =
        if is_reworded { !found.0.model.keys.is_empty() } else { found.0.has_misplaced_messages() };
    let rules =
        is_worth_rereading.then(|| RulesBuilder::new(game, &found.0.rules_alone())).flatten();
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
        let again = second.inquire(&task, Some(&found.0))?;
        if again.0.cost() + u64::from(!is_reworded) <= found.0.cost() {
            (reading, found) = (second, again);
        }
    }
    task.advance(1)?;
    let diagnosis = reading.report(game, logs, simulate, found)?;
    task.advance(2)?;
    Ok(diagnosis)
}

impl Reading {
    fn new(game: &Game, logs: &Logs, wording: Wording) -> Option<Self> {
        let builder = RulesBuilder::new(game, &wording)?;
        let (mut cases, mut unusable) = (Vec::new(), Vec::new());
        let mut reader = LogReader::new(&builder.plain.game).ok()?;
        for (file, log) in logs.files.iter().enumerate() {
            for found in reader.read_lines(&log.lines).ok()? {
                match found {
                    Ok(logged) => cases.push(Case::new(file, logged, &builder.plain)),
                    Err(why) => unusable.push((file, why)),
                }
            }
        }
        Some(Self { wording, builder, cases, unusable })
    }

    /// Under the speed clock either side's item may open a turn, so only what follows tells whose a
    /// line is. Each pair of lines is tried the other way round.
    fn with_items_on_their_sides(mut self, game: &Game, logs: &Logs) -> Self {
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
        unknown
            .next()
            .filter(|_| is_most)
            .map_or(Ok(()), |first| Err(DiagnoseError::OtherCreatures(first.clone())))
    }

    fn is_in_the_games_words(&self) -> bool {
        let mut lines = self.cases.iter().flat_map(|case| &case.logged.lines);
        let has_orphans =
            self.unusable.iter().any(|(_, why)| matches!(why, Unusable::NoOpening { .. }));
        !self.cases.is_empty()
            && !has_orphans
            && lines.all(|line| matches!(line.familiarity, Familiarity::Messages(_)))
    }

    /// The rules, with the edits that were taken back for lack of proof.
    fn inquire<'i>(
        &'i self,
        task: &'i Task<'i>,
        earlier: Option<&Inquiry>,
    ) -> Result<(Inquiry<'i>, Vec<Claim>), Cancelled> {
        let stride = self.cases.len().div_ceil(SAMPLE);
        let sample = self.cases.iter().step_by(stride).collect();
        let mut inquiry = Inquiry::new(&self.builder, sample, task, counts::aim_is_off_by);
        earlier.inspect(|earlier| inquiry.start_from(earlier));
        inquiry.search()?;
        let others = self
            .cases
            .iter()
            .enumerate()
            .filter(|(index, _)| index % stride > 0)
            .map(|(_, case)| case);
        let stragglers: Vec<_> = others
            .filter(|case| case.score(&inquiry.rules, 0).is_none())
            .take(STRAGGLERS)
            .collect();
        if !stragglers.is_empty() {
            inquiry.cases.extend(stragglers);
            inquiry.survey();
            inquiry.search()?;
        }
        if stride > 1 {
            inquiry.cases = self.cases.iter().collect();
            inquiry.survey();
        }
        let doubts = inquiry.withdraw_doubts();
        Ok((inquiry, doubts))
    }

    fn report(
        &self,
        game: &Game,
        logs: &Logs,
        simulate: &CommandLine,
        (inquiry, doubts): (Inquiry, Vec<Claim>),
    ) -> Result<Diagnosis, Cancelled> {
        let findings = findings::all(game, logs, &self.wording, &inquiry, &doubts);
        let values: BTreeMap<_, _> =
            self.wording.clone().into_iter().chain(inquiry.model.keys.clone()).collect();
        let patched = self.builder.build(&Model { quirks: Vec::new(), ..inquiry.model.clone() });
        let is_lawful =
            |case: &&Case| patched.as_ref().is_some_and(|rules| case.score(rules, 0).is_some());

        Ok(Diagnosis {
            program: logs.program.clone(),
            battles: self.cases.len(),
            explained: self.cases.iter().filter(is_lawful).count(),
            patch: patch::patch(&logs.program, &findings, &values),
            untested: untested::all(game, &inquiry, simulate)?,
            findings,
            unread: self.unread(logs, &inquiry),
        })
    }

    fn unread(&self, logs: &Logs, inquiry: &Inquiry) -> Vec<String> {
        let name = |file: usize| &logs.files[file].name;
        let place = |case: &Case| format!("{}: line {}", name(case.file), case.logged.first_line);
        let battles = || inquiry.cases.iter().zip(&inquiry.surveys);
        let mut cut_short = battles().filter(|(_, survey)| {
            survey.history.last().is_some_and(|last| last.moment.battle.ending().is_none())
                && survey.score.is_some_and(|score| score.cost == 0)
        });
        let cut_short = cut_short.next().map(|(first, _)| match cut_short.count() {
            0 => format!("{}: this battle's log stops before its end", place(first)),
            more => format!(
                "{}: the logs of this battle and {more} more stop before the end",
                place(first)
            ),
        });
        let used: BTreeSet<usize> = (self.cases.iter().map(|case| case.file))
            .chain(self.unusable.iter().map(|&(file, _)| file))
            .collect();
        let idle = (0..logs.files.len())
            .filter(|file| !used.contains(file))
            .map(|file| format!("{}: no line opens a battle", name(file)));
        let hidden = battles().filter(|(_, survey)| survey.score.is_none()).map(|(case, _)| {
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
