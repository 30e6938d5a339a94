//! A battle to watch: that of a seed, a log or a record.

use std::cell::RefCell;
use std::rc::Rc;

use mokepon_core::play::Simulation;
use mokepon_core::record::Record;
use mokepon_core::replay::{Checker, FaultKind, LogReader, Verdict};
use mokepon_core::{Battle, Episode, Game, Narrator, Severity};
use mokepon_rules::{prose, text};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::failure::{Failure, Notice};
use crate::files::Bytes;
use crate::frame::Frame;
use crate::games::GameFiles;
use crate::setup::Flags;

/// Every frame is held at once, here and in the page.
const MOST_FRAMES: usize = 10_000;
const MOST_NOTICES: usize = 3;

thread_local! {
    static LAST: RefCell<Option<(Subject, Rc<Playback>)>> = const { RefCell::new(None) };
}

#[derive(Clone, PartialEq, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Subject {
    Seed {
        game: GameFiles,
        flags: Box<Flags>,
    },
    /// A record, or the battle of a log that has this line.
    File {
        game: GameFiles,
        file: Bytes,
        line: usize,
    },
}

#[derive(Clone, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Timeline {
    frames: Vec<Frame>,
    /// The frame that tells of the line that was asked for.
    focus: usize,
    notices: Vec<Notice>,
    /// The log's own lines from the first that the rules cannot follow, each with its number.
    rest: Vec<(usize, String)>,
    /// The command that prints it.
    command: Option<String>,
    /// The first line of each battle in the file, and which of them this is.
    battles: Vec<usize>,
    index: usize,
    /// If so, it has rules of its own, and not the subject's.
    is_record: bool,
}

pub struct Playback {
    pub game: Rc<Game>,
    pub timeline: Timeline,
    pub log: String,
    pub past: Past,
}

/// What it takes to play on from a frame.
pub enum Past {
    /// Its own dice go on.
    Seeded(Box<Simulation>),
    /// One for each frame.
    Told(Vec<Moment>),
}

pub struct Moment {
    /// The battle, if it can be played on from here.
    battle: Option<Battle>,
    /// What the log says since the moment before.
    log: String,
}

impl Subject {
    pub fn playback(self) -> Result<Rc<Playback>, Failure> {
        if let Some((_, playback)) =
            LAST.with_borrow(Clone::clone).filter(|(last, _)| *last == self)
        {
            return Ok(playback);
        }
        let playback = Rc::new(match &self {
            Self::Seed { game, flags } => of_seed(game, flags)?,
            Self::File { file, .. } if file.is_record() => of_record(file)?,
            Self::File { game, file, line } => of_log(game.load()?, file, *line)?,
        });
        LAST.set(Some((self, Rc::clone(&playback))));
        Ok(playback)
    }
}

impl Playback {
    /// The battle at a frame, to play on from. Where no seed is known, the frame gives the dice.
    pub fn episode_at(&self, frame: usize) -> Option<Episode> {
        let (game, step) = (&*self.game, self.timeline.frames.get(frame)?.step);
        match &self.past {
            Past::Told(moments) => {
                Some(Episode::imagine(game, moments[frame].battle.as_ref()?, frame as u64))
            }
            Past::Seeded(played) => {
                let whole = &played.episode;
                let mut episode =
                    Episode::start(game, whole.setup()?.clone(), whole.seed(), whole.number());
                whole.actions()[..step].iter().try_for_each(|&it| episode.act(game, it)).ok()?;
                Some(episode)
            }
        }
    }

    /// The lines of a frame's battle that its [episode](Self::episode_at) does not know of.
    pub fn log_before(&self, frame: usize) -> String {
        let Past::Told(moments) = &self.past else { return String::new() };
        let has_ended = |it: &Moment| it.battle.as_ref().is_some_and(|it| it.ending().is_some());
        let start = moments[..frame].iter().rposition(has_ended).map_or(0, |last| last + 1);
        moments[start..=frame].iter().map(|it| it.log.as_str()).collect()
    }
}

pub fn watch(subject: Subject) -> Result<Timeline, Failure> {
    Ok(subject.playback()?.timeline.clone())
}

fn fits(frames: usize) -> Result<(), Failure> {
    let why = format_args!(
        "a battle of over {MOST_FRAMES} actions is too long to watch; the command can print it"
    );
    if frames > MOST_FRAMES { Err(Failure::new(why)) } else { Ok(()) }
}

fn of_seed(files: &GameFiles, flags: &Flags) -> Result<Playback, Failure> {
    let game = files.load()?;
    let (played, command) = flags.play(&game, files.recipe().command("simulate"))?;
    played.failure.clone().map_or(Ok(()), Err)?;
    let (episode, command) = (&played.episode, Some(command.to_string()));
    fits(episode.actions().len())?;
    let frames =
        episode.moves(&game).enumerate().filter_map(|(step, it)| Frame::of_move(&game, &it, step));
    let timeline = Timeline { frames: frames.collect(), command, ..Timeline::default() };
    let log = prose::lines(episode.lines(&game, false));
    Ok(Playback { game, timeline, log, past: Past::Seeded(played.into()) })
}

fn of_record(file: &Bytes) -> Result<Playback, Failure> {
    let record = Record::from_bytes(&file.bytes).map_err(Failure::at(&file.name))?;
    fits(record.actions().len())?;
    let game = Rc::new(record.loader().load().map_err(Failure::of_data)?.game);
    let (mut timeline, mut moments) =
        (Timeline { is_record: true, ..Timeline::default() }, Vec::new());
    let verdict = record.verdict(&game, &file.name, false, |report| {
        if let Some(frame) = Frame::of_move(&game, report, 0) {
            timeline.frames.push(frame);
            let log = prose::lines(report.lines(&game));
            moments.push(Moment { battle: report.battle().cloned(), log });
        }
    });
    if let Some(line) = verdict.map_err(Failure::at(&file.name))?.line {
        let why = format_args!("{}: the rules first differ at line {line} of the log", file.name);
        timeline.notices.push(Notice::new(Severity::Error, why));
    }
    if moments.is_empty() {
        return Err(Failure::new(format_args!("{}: this adventure has no battle yet", file.name)));
    }
    Ok(Playback { game, timeline, log: prose::lines(record.log()), past: Past::Told(moments) })
}

fn of_log(game: Rc<Game>, file: &Bytes, line: usize) -> Result<Playback, Failure> {
    let name = &file.name;
    let found = LogReader::read(&game, &file.bytes).map_err(Failure::at(name))?;
    let unusable = found.iter().filter_map(|it| it.as_ref().err()).take(MOST_NOTICES);
    let mut notices: Vec<_> =
        unusable.map(|why| Notice::new(Severity::Error, format_args!("{name}: {why}"))).collect();
    let logged: Vec<_> = found.iter().flatten().collect();
    let battles: Vec<_> = logged.iter().map(|battle| battle.first_line).collect();
    let index = battles.partition_point(|&first| first <= line).saturating_sub(1);
    let Some(battle) = logged.get(index) else { return Err(Failure { notices }) };
    let report = Checker::new(&game).check(battle);
    notices
        .extend(report.faults.iter().take(MOST_NOTICES).map(|fault| Notice::of_fault(name, fault)));
    if let Some(line) = report.gave_up_at.filter(|_| report.verdict == Verdict::Undecided) {
        let why = format_args!("{name}: by line {line} the log hides too many rolls to follow");
        notices.push(Notice::new(Severity::Warning, why));
    }
    let (mut frames, mut moments) = (Vec::new(), Vec::new());
    for scene in report.scenes(&game, true) {
        fits(frames.len())?;
        let (mut frame, battle) =
            (Frame::new(&game, scene.battle, scene.events, &scene.lines), scene.playable(&game));
        (frame.line, frame.playable) = (scene.line, battle.is_some());
        frames.push(frame);
        // A scene's own lines stop where the log does, which may be within an action.
        let log = prose::lines(Narrator::new(&game, scene.battle).lines(scene.events));
        moments.push(Moment { battle, log });
    }
    if frames.is_empty() {
        return Err(Failure { notices });
    }
    let focus = frames.iter().rposition(|it| it.line.is_some_and(|own| own <= line)).unwrap_or(0);
    let breach = report.faults.iter().find(|it| it.kind == FaultKind::Rule).map(|it| it.line);
    let from = breach.or(report.gave_up_at).unwrap_or(usize::MAX);
    let rest = battle.numbered_lines().filter(|&(number, _)| number >= from).take(MOST_FRAMES);
    let rest: Vec<_> = rest.map(|(number, text)| (number, text::printable(text))).collect();
    let log = prose::lines(report.lines(&game, false)) + &prose::lines(rest.iter().map(|it| &it.1));
    let timeline = Timeline { frames, focus, notices, rest, battles, index, ..Timeline::default() };
    Ok(Playback { game, timeline, log, past: Past::Told(moments) })
}
