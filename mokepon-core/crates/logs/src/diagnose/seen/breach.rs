//! Words for an action or a message that is out of place.

use mokepon_engine::battle::{Action, BySide, Ending};
use mokepon_engine::log::{Thing, Topic};
use mokepon_rules::game::{EffectId, Game, Message};

use crate::diagnose::rules::written;
use crate::replay::follow::{Departure, Off, Passage, Ruleset};
use crate::replay::read::{LogLine, LoggedBattle, Oddity};

/// One way in which a battle leaves its course. Those that are equal are one finding.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::diagnose) struct Breach {
    pub cause: String,
    /// Without its full stop.
    pub sentence: String,
    /// Whether a wrong figure or faint earlier on could be all that is behind it.
    pub may_follow: bool,
    /// Whose message it is.
    pub effect: Option<EffectId>,
}

impl Breach {
    pub(super) fn after_end() -> Self {
        let sentence = "The log goes on after it has told of the battle's end".to_owned();
        Self {
            cause: "goes on after the end".to_owned(),
            sentence,
            may_follow: false,
            effect: None,
        }
    }

    pub(super) fn new(rules: &Ruleset, logged: &LoggedBattle, departure: &Departure) -> Self {
        let game = &rules.game;
        let of = |cause: &str, sentence: String| Self {
            cause: cause.to_owned(),
            sentence,
            may_follow: false,
            effect: None,
        };
        let of_message = |thing: Option<Thing>, sentence: String| Self {
            cause: thing
                .filter(|it| matches!(it, Thing::Effect(_)))
                .map_or("messages".into(), |it| it.name(game))
                .into_owned(),
            sentence,
            may_follow: true,
            effect: thing.and_then(|it| if let Thing::Effect(id) = it { Some(id) } else { None }),
        };
        let quoted = |topic: Topic| {
            format!("`{}`", written(game, &topic.key(game)).unwrap_or("…").replace('\n', "\\n"))
        };
        if names_wrong_winner(game, logged, departure) {
            return of(
                "wrong winner",
                "The log names the side that fainted as the winner".to_owned(),
            );
        }
        match departure.off {
            Off::Missing { saying, .. } | Off::Replaced { saying, .. } => {
                let thing = saying.thing.filter(|it| matches!(it, Thing::Effect(_)));
                of_message(
                    thing.or(saying.topic.thing()),
                    format!("{} is not said where the rules give it", quoted(saying.topic)),
                )
            }
            Off::OutOfTurn { side } => of(
                "turn order",
                format!("The {side} acts where the rules give the other side the turn"),
            ),
            Off::OutOfOrder { .. } => of(
                "turn order",
                "A fighter acts first where the rules make it the slower".to_owned(),
            ),
            Off::NoMember { side, .. } => {
                of("teams", format!("The {side} brings in a creature that is not on its bench"))
            }
            Off::Refused { side, action } => {
                let what = match action {
                    Action::Switch(_) => "a switch",
                    Action::Skill(_) | Action::Pass | Action::Item(_) => action.name(game),
                };
                Self {
                    may_follow: true,
                    ..of(
                        "action not allowed",
                        format!("The {side} plays {what} where the rules refuse it"),
                    )
                }
            }
            _ => match topics_of(rules, logged, departure)[..] {
                [] => of_message(None, "A message comes where the rules do not give it".to_owned()),
                [topic, ref alike @ ..] => of_message(
                    topic.thing().filter(|_| alike.is_empty()),
                    format!("{} is said where the rules do not give it", quoted(topic)),
                ),
            },
        }
    }
}

/// A message after a whole ending. No earlier fault can bring that about.
pub(super) fn goes_on_after_end(history: &[Passage]) -> Option<&Departure> {
    let end = history.iter().position(|passage| passage.moment.battle.ending().is_some())?;
    let is_untold = |it: &Departure| matches!(it.off, Off::Missing { .. } | Off::Replaced { .. });
    let later = history.get(end + 1).filter(|_| !history[end].departures.iter().any(is_untold))?;
    later.departures.iter().find(|departure| matches!(departure.off, Off::Uncalled))
}

/// What a line that is out of place could tell of.
fn topics_of(rules: &Ruleset, logged: &LoggedBattle, departure: &Departure) -> Vec<Topic> {
    let fighters = departure.seen.battle.creatures();
    let names = BySide::from_fn(|side| &*rules.game[fighters[side]].name);
    let line = logged.lines.get(departure.at.line);
    let text = line.map_or("", |line| &line.text[departure.at.at..]);
    let sketch = Oddity::of(text, names).sketch;
    rules.book.all().filter(|(_, it)| it.sketch.is_same(&sketch)).map(|it| it.0).collect()
}

/// Whether a log has the last line of the other ending, and not that of its own.
fn names_wrong_winner(game: &Game, logged: &LoggedBattle, departure: &Departure) -> bool {
    let (own, other) = match departure.seen.battle.ending() {
        Some(Ending::Win) => (Message::Win, Message::Loss),
        Some(Ending::Loss) => (Message::Loss, Message::Win),
        Some(Ending::Draw) | None => return false,
    };
    let closes = |line: &LogLine, message: Message| {
        let ending = written(game, &Topic::from(message).key(game));
        ending.and_then(|it| it.lines().last()) == Some(&line.text)
    };
    // With the other side's faint told too, the two only differ on who fainted.
    let is_second_line =
        matches!(departure.off, Off::Missing { line: 1.., .. } | Off::Replaced { line: 1.., .. });
    is_second_line
        && logged.lines.get(departure.at.line).is_some_and(|line| closes(line, other))
        && !logged.lines.iter().any(|line| closes(line, own))
}
