//! Words for an action or a message that is out of place.

use mokepon_engine::battle::{Action, BySide, Ending};
use mokepon_engine::log::{Thing, Topic};
use mokepon_replay::follow::{Departure, Off, Passage, Ruleset};
use mokepon_replay::read::{LogLine, LoggedBattle, Oddity};
use mokepon_rules::game::{EffectId, Game, Message};

use crate::rules::written;

/// One way in which a battle leaves its course. Those that are equal are one finding.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Breach {
    pub cause: &'static str,
    /// Without its full stop.
    pub sentence: String,
    /// Whose message it is.
    pub effect: Option<EffectId>,
}

const MESSAGES: &str = "messages";
const REFUSED: &str = "action not allowed";

impl Breach {
    pub(super) fn after_end() -> Self {
        let sentence = "The log goes on after it has told of the battle's end".to_owned();
        Self { cause: "goes on after the end", sentence, effect: None }
    }

    pub(super) fn new(rules: &Ruleset, logged: &LoggedBattle, departure: &Departure) -> Self {
        let (game, mut effect) = (&rules.game, None);
        let mut of_message = |topic: Topic, about: Option<Thing>, how: &str| {
            effect = if let Some(Thing::Effect(id)) = about { Some(id) } else { None };
            let text = written(game, &topic.key(game)).unwrap_or("…").replace('\n', "\\n");
            (MESSAGES, format!("`{text}` is {how} it"))
        };
        let (cause, sentence) = match departure.off {
            _ if names_wrong_winner(game, logged, departure) => {
                ("wrong winner", "The log names the side that fainted as the winner".into())
            }
            Off::Missing { saying, .. } | Off::Replaced { saying, .. } => {
                of_message(saying.topic, saying.thing, "not said where the rules give")
            }
            Off::OutOfTurn { side } => (
                "turn order",
                format!("The {side} acts where the rules give the other side the turn"),
            ),
            Off::OutOfOrder { .. } => {
                ("turn order", "A fighter acts first where the rules make it the slower".into())
            }
            Off::NoMember { side, .. } => {
                ("teams", format!("The {side} brings in a creature that is not on its bench"))
            }
            Off::Refused { side, action } => {
                let what =
                    if let Action::Switch(_) = action { "a switch" } else { action.name(game) };
                (REFUSED, format!("The {side} plays {what} where the rules refuse it"))
            }
            _ => match topics_of(rules, logged, departure)[..] {
                [] => (MESSAGES, "A message comes where the rules do not give it".into()),
                [topic, ref alike @ ..] => {
                    let about = topic.thing().filter(|_| alike.is_empty());
                    of_message(topic, about, "said where the rules do not give")
                }
            },
        };
        Self { cause, sentence, effect }
    }

    /// Whether a wrong figure or faint earlier on could be all that is behind it.
    pub fn may_follow(&self) -> bool {
        [MESSAGES, REFUSED].contains(&self.cause)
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
    let text = logged.lines.get(departure.at.line).map_or("", |it| &it.text[departure.at.at..]);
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
