//! Tells which of the game's messages a line is, without knowing what happened.

use std::borrow::Cow;

use foldhash::HashSet;
use mokepon_engine::battle::{BySide, Limit};
use mokepon_engine::log::Topic;
use mokepon_rules::game::{CreatureId, Game, Hole, Message, Piece};
use mokepon_rules::limits;
use mokepon_rules::sorted::Set;

use super::bench::{bench_lines, with_creature};
use super::logged::{LogLine, LoggedBattle, Oddity};
use crate::phrase::{
    ALIKE, Phrase, Phrasebook, Reading, Sketch, after, is_end, name_splits, read, tidy,
};

/// The player's and the enemy's, as far as a line has them.
pub(super) type Names<'t> = BySide<Option<&'t str>>;

const ENDINGS: [Message; 4] = [Message::Win, Message::Loss, Message::Draw, Message::BothFainted];
const ANNOUNCEMENTS: [Message; 4] =
    [Message::PlayerUsed, Message::EnemyUsed, Message::PlayerStopped, Message::EnemyStopped];

/// The game's messages, sorted by what they mean for where a battle starts and ends.
pub(super) struct Recogniser<'g> {
    pub game: &'g Game,
    pub opening: Option<Phrase>,
    /// Every other line that a battle can print: one without teams, and one with them.
    talk: [Vec<(Phrase, Sense)>; 2],
    pub benches: BySide<Option<Phrase>>,
    pub hides_bench: bool,
    /// Whether the battle at hand may have teams.
    pub has_teams: bool,
    running: Vec<Phrase>,
    creatures: HashSet<Cow<'g, str>>,
    things: HashSet<Cow<'g, str>>,
    pub shares_lines: bool,
}

/// What a line says of the battle that it is in.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sense {
    /// It is the last line of an ending, and of nothing else.
    pub closes: bool,
    /// It can be a line of an ending.
    pub ends: bool,
    /// It only comes after another line of an ending.
    pub follows: bool,
    pub draws: bool,
    pub announces: bool,
    pub breaks: bool,
}

impl<'g> Recogniser<'g> {
    pub fn new(game: &'g Game) -> Self {
        let book = Phrasebook::new(game);
        let lines = |message| book.wordings(message).concat();
        let opening = lines(Message::Begin).into_iter().next();
        let closings = ENDINGS.map(|end| lines(end).pop());
        let is_talk = |&(topic, phrase): &(Topic, &Phrase)| match topic {
            Topic::Message(Message::Begin) => Some(phrase) != opening.as_ref(),
            topic => topic != Message::RanAway.into(),
        };
        let sense = |topic: Topic, phrase: &Phrase| {
            let ends = ENDINGS.map(Topic::Message).contains(&topic);
            let closes = ends && closings.iter().any(|last| last.as_ref() == Some(phrase));
            let is_first = |lines: &Vec<Phrase>| lines.first() == Some(phrase);
            let follows = ends && !book.wordings(topic).iter().any(is_first);
            let announces = ANNOUNCEMENTS.map(Topic::Message).contains(&topic);
            let draws = matches!(topic, Topic::Message(Message::Draw | Message::BothFainted));
            let breaks = matches!(topic, Topic::Message(Message::Broke | Message::EnemyBroke));
            let names_member = topic.placeholders().any(|(word, _)| word == "member");
            let phrase = if names_member { with_creature(phrase) } else { phrase.clone() };
            (phrase, Sense { closes, ends, follows, draws, announces, breaks })
        };
        let things = (game.skills().map(|id| &game[id].name))
            .chain(game.items().map(|id| &game[id].name))
            .chain(game.effects().map(|id| &game[id].name))
            .chain(game.terrains().map(|id| &game[id].name));
        let limits = Limit::ALL.map(|it| it.to_string().into());
        // Many skills share their words, and named steps bring the same lines into each that does them.
        let (mut talk, mut seen) = ([Vec::new(), Vec::new()], Set::default());
        for (topic, phrase) in book.all().filter(is_talk) {
            let (phrase, sense) = sense(topic, phrase);
            let lists = &mut talk[usize::from(topic.is_of_teams())..];
            if seen.insert((phrase.outline(None), sense, lists.len())) {
                lists.iter_mut().for_each(|list| list.push((phrase.clone(), sense)));
            }
        }
        let hides_bench = book.hides_bench() != BySide::default();
        Self {
            game,
            talk,
            benches: bench_lines(&book),
            hides_bench,
            has_teams: hides_bench,
            running: lines(Message::RanAway),
            opening,
            creatures: game.creatures().map(|id| tidy(&game[id].name)).collect(),
            things: things.map(|name| tidy(name)).chain(limits).collect(),
            shares_lines: book.shares_lines,
        }
    }

    fn phrases(&self) -> std::slice::Iter<'_, (Phrase, Sense)> {
        self.talk[usize::from(self.has_teams)].iter()
    }

    /// What a line means, if a battle can print it.
    pub fn talk(&self, line: &str) -> Option<Sense> {
        let fitting = self.phrases().filter(
            #[inline(always)]
            |(phrase, _)| self.fits(phrase, line),
        );
        let both = |a: Sense, b: Sense| Sense {
            closes: a.closes && b.closes,
            ends: a.ends || b.ends,
            follows: a.follows && b.follows,
            draws: a.draws || b.draws,
            announces: a.announces || b.announces,
            breaks: a.breaks || b.breaks,
        };
        fitting.map(|&(_, sense)| sense).reduce(both)
    }

    /// What follows the longest message that `text` starts with, and that message's sense. Unless
    /// `is_glued`, a space or the line's end must follow it.
    pub fn after_talk<'t>(&self, text: &'t str, is_glued: bool) -> Option<(&'t str, Sense)> {
        let ends = &|rest: &str| is_glued || is_end(rest, true);
        let accept = |hole, name: &str| self.is_name(hole, name);
        let after = |(phrase, sense): &(Phrase, Sense)| {
            Some((read(&phrase.parts.0, text, &accept, ends)?.rest, *sense))
        };
        self.phrases().filter_map(after).min_by_key(|(rest, _)| rest.len())
    }

    /// Where the second and later messages of a line start, if it is messages and no more.
    pub fn later_messages(&self, line: &str) -> Option<Vec<usize>> {
        let (mut starts, mut rest) = (Vec::new(), Some(line).filter(|_| self.shares_lines));
        while let Some(text) = rest {
            rest = self.after_talk(text, false)?.0.strip_prefix(' ');
            starts.extend(rest.map(|next| line.len() - next.len()));
        }
        Some(starts)
    }

    /// The first part of a line from which on it is a message. It must start a word.
    pub fn talk_within<'t>(&self, line: &'t str) -> Option<&'t str> {
        let mut starts = word_starts(line).skip(1).map(|at| &line[at..]);
        starts.find(|rest| self.talk(rest).is_some())
    }

    /// Whether a line is a fighter's action, behind any prefix or in another letter case.
    pub fn hides_action(&self, line: &str) -> bool {
        let sketch = Sketch::of([line]);
        let is_within = |(phrase, sense): &(Phrase, Sense)| {
            sense.announces && phrase.sketch.share_within(&sketch) == 1.0
        };
        let lower = line.to_lowercase();
        let names_any =
            |names: &HashSet<Cow<str>>| names.iter().any(|it| lower.contains(&it.to_lowercase()));
        self.talk_within(line).and_then(|talk| self.talk(talk)).is_some_and(|sense| sense.announces)
            || self.phrases().any(is_within)
                && names_any(&self.creatures)
                && names_any(&self.things)
    }

    /// A battle's last line, if a prompt or a build tool's words follow it with no line end.
    pub fn ending_before_glue<'t>(&self, line: &'t str) -> Option<(&'t str, Sense)> {
        let (rest, sense) = self.after_talk(line, true)?;
        let goes_on = rest.len() < 8 || rest.starts_with([' ', '!', '.', ',', ':', ';', '?']);
        (sense.closes && !goes_on).then(|| (&line[..line.len() - rest.len()], sense))
    }

    pub fn is_running(&self, line: &str) -> bool {
        self.running.iter().any(|phrase| self.fits(phrase, line))
    }

    /// Where in a line an opening starts, and the names in it. Unless `known`, any names will do.
    pub fn find_opening<'t>(&self, line: &'t str, known: bool) -> Option<(usize, Names<'t>)> {
        let opening = &self.opening.as_ref()?.parts.0;
        if opening.iter().any(|it| matches!(it, Piece::Text(text) if !line.contains(text))) {
            return None;
        }
        let accept = |hole, name: &str| {
            !known || self.is_name(hole, name) || self.game.creatures.names.get(name).is_some()
        };
        let starts: Vec<usize> = match opening.first() {
            Some(Piece::Text(text)) => {
                line.match_indices(text.as_str()).map(|(at, _)| at).collect()
            }
            _ if known => line.char_indices().map(|(at, _)| at).take(4 * limits::NAME).collect(),
            _ => vec![0],
        };
        let ends = |rest: &str| is_end(rest, self.shares_lines);
        let at =
            |start: usize| Some((start, read(opening, &line[start..], &accept, &ends)?.names()));
        starts.into_iter().find_map(at)
    }

    /// The two creatures in a line that is much like the opening line, the player's first.
    pub fn misworded_opening<'t>(&self, line: &'t str, is_fighting: bool) -> Option<Names<'t>> {
        let (opening, sketch) = (self.opening.as_ref()?, Sketch::of([line]));
        // Between battles it may stand behind a prefix. In one, it must not be a line of status.
        let measure = if is_fighting { Sketch::likeness } else { Sketch::share_within };
        if measure(&opening.sketch, &sketch) < ALIKE {
            return None;
        }
        let mut names = self.creatures_in(line);
        let (start, first) = names.next()?;
        let (_, second) = names.find(|&(at, _)| at >= start + first.len())?;
        let is_fighter = |part: &&Piece| matches!(part, Piece::Hole(Hole::Player | Hole::Enemy));
        let is_player_first =
            *opening.parts.0.iter().find(is_fighter)? == Piece::Hole(Hole::Player);
        let (player, enemy) = if is_player_first { (first, second) } else { (second, first) };
        Some(BySide { player: Some(player), enemy: Some(enemy) })
    }

    /// Each creature's name in a line, with where it starts.
    pub fn creatures_in<'t>(&self, line: &'t str) -> impl Iterator<Item = (usize, &'t str)> {
        let name_at = move |start: usize| {
            let is_creature = |&(name, after): &(&str, &str)| {
                let is_word = name.ends_with(char::is_alphanumeric)
                    && !after.starts_with(char::is_alphanumeric);
                self.creatures.contains(name)
                    || is_word && self.game.creatures.names.get(name).is_some()
            };
            Some((start, name_splits(&line[start..], "").filter(is_creature).last()?.0))
        };
        word_starts(line).filter_map(name_at)
    }

    /// What to make of a line of a battle that is none of the game's messages.
    pub fn judge_odd(&self, logged: &mut LogLine, battle: &LoggedBattle, starts_as_message: bool) {
        let line = logged.text.as_str();
        let name = |creature: Option<CreatureId>| {
            creature.map(|id| tidy(&self.game[id].name)).unwrap_or_default()
        };
        let leads = BySide::from_fn(|side| name(battle.creatures[side]));
        let fighters = BySide::from_fn(|side| &*leads[side]);
        let oddity = Box::new(Oddity::of(line, fighters));
        // Mere likeness counts only where that message is missing, which is not known yet.
        let is_mistyped = |(phrase, _): &(Phrase, Sense)| {
            phrase.sketch.likeness(&oddity.sketch) >= ALIKE && is_typo_of(phrase, line)
        };
        let is_odd = mentions(line, fighters.player)
            || mentions(line, fighters.enemy)
            || battle.benched.iter().any(|member| mentions(line, &name(member.creature)))
            || self.phrases().any(is_mistyped);
        logged.is_foreign = !starts_as_message && (!is_odd || self.is_ignored(line));
        logged.oddity = Some(oddity);
    }

    pub fn is_ignored(&self, line: &str) -> bool {
        self.game.ignored.iter().any(|pattern| matches_pattern(&tidy(pattern), line))
    }

    #[inline(always)]
    fn fits(&self, phrase: &Phrase, line: &str) -> bool {
        // Most phrases are ruled out by one end or the other.
        let parts = &phrase.parts.0;
        let starts = !matches!(parts.first(), Some(Piece::Text(it)) if after(line, it).is_none());
        let is_last =
            |text: &str| line.bytes().last() == text.bytes().last() && line.ends_with(text);
        let ends = || !matches!(parts.last(), Some(Piece::Text(text)) if !is_last(text));
        starts && (self.shares_lines || ends()) && self.message(phrase, line).is_some()
    }

    /// Reads the first message of a text as a phrase, with the game's names in it.
    #[inline(never)]
    pub fn message<'t>(&self, phrase: &Phrase, text: &'t str) -> Option<Reading<'t>> {
        let accept = |hole, name: &str| self.is_name(hole, name);
        read(&phrase.parts.0, text, &accept, &|rest| is_end(rest, self.shares_lines))
    }

    fn is_name(&self, hole: Hole, name: &str) -> bool {
        let names = match hole {
            Hole::Terrain | Hole::Thing => &self.things,
            _ => &self.creatures,
        };
        names.contains(name)
            || self.game.settings().any_case && names.iter().any(|it| it.eq_ignore_ascii_case(name))
    }
}

/// Whether a line has the letters of a sentence that names nothing, but for one in ten.
fn is_typo_of(phrase: &Phrase, line: &str) -> bool {
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    let has_name =
        phrase.parts.0.iter().any(|it| matches!(it, Piece::Hole(hole) if hole.is_name()));
    let sentence = letters(&phrase.parts.render(|_, text| text.push(' ')));
    let slips = sentence.chars().count() / 10;
    !has_name && slips > 0 && strsim::osa_distance(&sentence, &letters(line)) <= slips
}

/// Whether a line has a name as a word, and not as a part of a path or of a class's name.
pub fn mentions(line: &str, name: &str) -> bool {
    let joins = |beside: &mut dyn Iterator<Item = char>| match beside.next() {
        Some('.' | '/' | '\\' | '_' | '$') => {
            beside.next().is_some_and(|c| c.is_ascii_alphanumeric())
        }
        next => next.is_some_and(|c| c.is_ascii_alphabetic()),
    };
    let is_word = |(at, _): (usize, &str)| {
        !joins(&mut line[..at].chars().rev()) && !joins(&mut line[at + name.len()..].chars())
    };
    !name.is_empty() && line.match_indices(name).any(is_word)
}

/// Whether a line is a pattern of `log.ignore`, in which `*` stands for any text.
fn matches_pattern(pattern: &str, line: &str) -> bool {
    let mut texts = pattern.split('*');
    let (first, last) = (texts.next().unwrap_or_default(), texts.next_back());
    let middle = line.strip_prefix(first).and_then(|rest| match last {
        Some(last) => rest.strip_suffix(last),
        None => rest.is_empty().then_some(rest),
    });
    middle.is_some_and(|middle| {
        texts.try_fold(middle, |rest, text| Some(rest.split_once(text)?.1)).is_some()
    })
}

fn word_starts(line: &str) -> impl Iterator<Item = usize> {
    let mut in_word = false;
    let starts = line.char_indices().filter(move |&(_, c)| {
        !std::mem::replace(&mut in_word, c.is_ascii_alphanumeric()) && c != ' '
    });
    starts.map(|(at, _)| at).take(2 * limits::NAME)
}
