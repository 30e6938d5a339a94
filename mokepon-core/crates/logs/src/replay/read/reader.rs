//! Cuts a stream of lines into battles.

use mokepon_engine::battle::{BySide, Side};
use mokepon_rules::game::{Game, Layout, TerrainId};
use mokepon_rules::limits;
use mokepon_rules::text::Guess;

use super::error::{ReadError, Unusable};
use super::lines::{Lines, TextLine};
use super::logged::{Familiarity, LogLine, LoggedBattle};
use super::prefix::Prefix;
use super::recognise::{Recogniser, Sense};

/// Reads a log of any length in any encoding, a piece at a time, holding one battle at most.
pub struct LogReader<'g> {
    game: &'g Game,
    lines: Lines,
    recogniser: Recogniser<'g>,
    /// What stood before the last opening line.
    prefix: Prefix,
    /// The terrain of a `# terrain:` line that no battle has taken yet.
    pinned: Option<TerrainId>,
    state: State,
    has_found: bool,
    /// Whether the caller has had a battle, or been told why not.
    has_given: bool,
    skipped: usize,
}

enum State {
    Between,
    In(OpenBattle),
    /// In something that has been reported as unusable.
    Passing,
}

#[derive(Default)]
struct OpenBattle {
    battle: LoggedBattle,
    bytes: usize,
    /// Its last line was an ending's. It stays open, in case the log plays on.
    has_ended: bool,
    /// That of its last message.
    last: Sense,
    /// It has had an action, so no more members can be announced.
    is_under_way: bool,
}

type Found = Vec<Result<LoggedBattle, Unusable>>;
type Names<'t> = BySide<Option<&'t str>>;

impl<'g> LogReader<'g> {
    /// A reader for this game's logs.
    pub fn new(game: &'g Game) -> Self {
        let (lines, prefix, pinned, has_found, has_given, skipped) = Default::default();
        let (recogniser, state) = (Recogniser::new(game), State::Between);
        Self { game, lines, recogniser, prefix, pinned, state, has_found, has_given, skipped }
    }

    /// Every battle of a log that is at hand whole.
    pub fn read(game: &'g Game, log: &[u8]) -> Result<Found, ReadError> {
        let (mut reader, mut found) = (Self::new(game), Vec::new());
        reader.feed(log, false, &mut found)?;
        reader.feed(&[], true, &mut found).map(|()| found)
    }

    /// Takes the next bytes, and adds the battles that they complete to `found`.
    pub fn feed(
        &mut self,
        bytes: &[u8],
        are_last: bool,
        found: &mut Found,
    ) -> Result<(), ReadError> {
        let (mut lines, known) = (Vec::new(), found.len());
        let fed = self.lines.feed(bytes, are_last, &mut lines);
        lines.iter().try_for_each(|line| self.take_line(line, found)).and(fed)?;
        if are_last {
            // Where nothing opens a battle, a battle may print nothing at all.
            if self.recogniser.opening.is_none() && !self.has_found && self.skipped == 0 {
                self.open(1, Names::default(), found);
            }
            self.close(found);
        }
        self.has_given |= found.len() > known;
        if are_last && !self.has_given { Err(ReadError::NoBattle) } else { Ok(()) }
    }

    /// How many lines stood between battles and were none of a battle's, such as titles.
    #[doc(hidden)]
    pub fn skipped_lines(&self) -> usize {
        self.skipped
    }

    /// The log's encoding, if that is not Unicode.
    #[doc(hidden)]
    pub fn guess(&self) -> Option<Guess> {
        self.lines.decoder.guess()
    }

    /// Whether a line is the game's opening line, with any names in it.
    pub(crate) fn opens_battle(&self, line: &str) -> bool {
        [true, false].iter().any(|&known| self.recogniser.find_opening(line, known).is_some())
    }

    /// Reads a whole log that has been decoded already.
    pub(crate) fn read_lines(&mut self, lines: &[TextLine]) -> Result<Found, ReadError> {
        let mut found = Vec::new();
        (self.prefix, self.pinned) = Default::default();
        lines.iter().try_for_each(|line| self.take_line(line, &mut found))?;
        self.close(&mut found);
        Ok(found)
    }

    fn take_line(&mut self, line: &TextLine, found: &mut Found) -> Result<(), ReadError> {
        let (number, whole) = (line.number, line.text.as_str());
        let (text, sense) = self.without_prefix(whole);
        let is_fighting = matches!(self.state, State::In(OpenBattle { has_ended: false, .. }));
        if let Some((before, name)) = terrain_line(text).filter(|_| sense.is_none()) {
            if let Some(sense) = self.recogniser.talk(before) {
                self.add(number, before, Some(sense), found)?;
            }
            let terrain = self.game.terrain(name);
            self.pinned = terrain.as_ref().ok().copied();
            let unusable =
                terrain.map_err(|unknown| Unusable::UnknownTerrain { line: number, unknown });
            found.extend(unusable.err().map(Err));
            return Ok(());
        }
        if sense.is_none() && self.recogniser.is_running(text) {
            self.close(found);
        }
        let opening = self.recogniser.find_opening(whole, true);
        let opening = opening
            .or_else(|| self.recogniser.find_opening(whole, false).filter(|_| sense.is_none()));
        if let Some((start, names)) = opening {
            let (before, text) = whole.split_at(start);
            // Logs that were joined without a line end have one battle's last line before it.
            let last = self.prefix.strip(before).filter(|_| matches!(self.state, State::In(_)));
            let last = last.and_then(|last| Some((last, self.recogniser.after_talk(last)?)));
            let follows_ending = last.is_some_and(|(_, (_, sense))| sense.closes);
            if sense.is_none() || follows_ending || start == 0 && !is_fighting {
                let mut prefix = before;
                if let Some((last, (rest, sense))) = last {
                    self.add(number, &last[..last.len() - rest.len()], Some(sense), found)?;
                    prefix = rest;
                }
                self.prefix = Prefix::of(prefix);
                self.open(number, names, found);
                return self.add(number, text, Some(Sense::default()), found);
            }
        }
        if let Some(names) =
            sense.is_none().then(|| self.recogniser.misworded_opening(text, is_fighting)).flatten()
        {
            self.open(number, names, found);
        } else if sense.is_some() && self.recogniser.opening.is_none() && !is_fighting {
            self.open(number, Names::default(), found);
        }
        if sense.is_none()
            && is_fighting
            && let Some((ending, sense)) = self.recogniser.ending_before_glue(text)
            && self.is_in_place(sense)
        {
            self.add(number, ending, Some(sense), found)?;
            return self.add(number, &text[ending.len()..], None, found);
        }
        self.add(number, text, sense, found)
    }

    /// A line without the prefix that its battle's lines share, and its sense if it is a message.
    fn without_prefix<'t>(&self, line: &'t str) -> (&'t str, Option<Sense>) {
        let as_talk = |text: &'t str| {
            // Where messages share lines, another program's line may start as one does.
            let is_meant = |&sense: &Sense| {
                sense.announces
                    || self.recogniser.later_messages(text).is_some()
                    || sense.follows && self.is_in_place(sense)
                    || self.recogniser.creatures_in(text).next().is_some()
            };
            Some((text, Some(self.recogniser.talk(text).filter(is_meant)?)))
        };
        let within = || {
            as_talk(self.recogniser.talk_within(line)?)
                .filter(|(_, sense)| sense.is_some_and(|sense| self.is_in_place(sense)))
        };
        if self.prefix.is_empty() {
            return as_talk(line).unwrap_or((line, None));
        }
        match self.prefix.strip(line) {
            Some(rest) => as_talk(rest).or_else(|| as_talk(line)).unwrap_or((rest, None)),
            // A logger's prefix can vary in form, with the thread or the class that printed.
            None => as_talk(line).or_else(within).unwrap_or((line, None)),
        }
    }

    /// Whether a message that is only a part of its line can stand here. `Drawing the map` has no
    /// `Draw` in it, unless a draw is being told.
    fn is_in_place(&self, sense: Sense) -> bool {
        match self.state {
            _ if !sense.follows => true,
            State::In(OpenBattle { last, .. }) => last.ends && last.draws == sense.draws,
            State::Between => false,
            State::Passing => true,
        }
    }

    fn open(&mut self, line: usize, names: Names, found: &mut Found) {
        self.close(found);
        let (terrain, has_teams) = (self.pinned.take(), self.recogniser.hides_bench);
        (self.has_found, self.recogniser.has_teams) = (true, has_teams);
        let creature = |side| names[side].map(|name| self.game.creature(name)).transpose();
        match Side::BOTH.map(creature) {
            [Ok(player), Ok(enemy)] => {
                let (creatures, first_line) = (BySide { player, enemy }, line);
                let battle = LoggedBattle {
                    creatures,
                    terrain,
                    first_line,
                    has_teams,
                    ..Default::default()
                };
                self.state = State::In(OpenBattle { battle, ..OpenBattle::default() });
            }
            [Err(unknown), _] | [_, Err(unknown)] => {
                self.pass(Unusable::UnknownCreature { line, unknown }, found)
            }
        }
    }

    fn add(
        &mut self,
        number: usize,
        text: &str,
        sense: Option<Sense>,
        found: &mut Found,
    ) -> Result<(), ReadError> {
        if text.is_empty() {
            return Ok(());
        }
        if sense.is_none() && matches!(self.state, State::In(OpenBattle { has_ended: true, .. })) {
            self.close(found);
        }
        let Sense { closes, draws, breaks, announces, .. } = sense.unwrap_or_default();
        let is_orphan = matches!(self.state, State::Between)
            && (sense.is_some() || self.recogniser.hides_action(text));
        match &mut self.state {
            State::In(OpenBattle { battle, bytes, has_ended, last, is_under_way }) => {
                *bytes += text.len() + if sense.is_some() { size_of::<LogLine>() } else { 200 };
                if *bytes > limits::LOG_BATTLE {
                    return Err(ReadError::LongBattle { line: battle.first_line });
                }
                // A program may name the terrain just after its opening line.
                battle.terrain = battle.terrain.or(self.pinned.take_if(|_| sense.is_some()));
                if !*is_under_way && battle.benched.len() < 2 * limits::TEAM {
                    let benched = match sense {
                        Some(_) => self.recogniser.benched(text),
                        None => Vec::from_iter(self.recogniser.misworded_bench(text)),
                    };
                    *is_under_way = announces && benched.is_empty();
                    battle.has_teams |= !benched.is_empty();
                    battle.benched.extend(benched);
                    self.recogniser.has_teams = battle.has_teams;
                }
                let starts = match sense {
                    Some(_) if battle.lines.is_empty() => Some(Vec::new()),
                    Some(_) => self.recogniser.later_messages(text),
                    None => None,
                };
                let familiarity = starts.map_or_else(
                    || self.recogniser.familiarity(text, battle, sense.is_some()),
                    Familiarity::Messages,
                );
                // Where messages share lines, only the first on each has been told apart.
                battle.has_break |= breaks || self.game.settings().layout == Layout::Lines;
                (battle.has_draw, *has_ended) = (battle.has_draw || draws, closes);
                *last = sense.unwrap_or(*last);
                battle.lines.push(LogLine { number, text: text.to_owned(), familiarity });
            }
            State::Between if is_orphan => {
                self.pass(Unusable::NoOpening { line: number, text: text.to_owned() }, found);
            }
            State::Between => self.skipped += 1,
            State::Passing if closes => self.state = State::Between,
            State::Passing => {}
        }
        Ok(())
    }

    fn close(&mut self, found: &mut Found) {
        if let State::In(OpenBattle { battle, .. }) =
            std::mem::replace(&mut self.state, State::Between)
        {
            found.push(Ok(battle));
        }
    }

    fn pass(&mut self, why: Unusable, found: &mut Found) {
        found.push(Err(why));
        (self.state, self.has_found) = (State::Passing, true);
    }
}

/// What stands before `# terrain: NAME` in a line, and the name.
pub(crate) fn terrain_line(line: &str) -> Option<(&str, &str)> {
    let (before, remark) = line.rsplit_once('#')?;
    let (word, name) = remark.split_once([':', '='])?;
    word.trim().eq_ignore_ascii_case("terrain").then_some((before.trim_end(), name.trim()))
}
