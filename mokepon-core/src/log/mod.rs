//! Events as text: the game's log, and the log with what it hides.

mod explain;
mod words;

use std::fmt;

use smallvec::SmallVec;
pub(crate) use words::Words;

use crate::battle::{Battle, BySide, Cause, Ending, Event, Figures, Side};
use crate::game::{CreatureId, Deed, Game, Layout, Message, Template, TerrainId};

/// One line of output, without its line feed. `Display` adds the indentation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// What sort of line it is.
    pub kind: LineKind,
    /// Its text.
    pub text: String,
    /// The index of the event that it tells of.
    pub(crate) event: usize,
}

/// What sort of line a [`Line`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LineKind {
    /// An empty line of the log.
    Blank,
    /// A line of the log at the margin.
    Headline,
    /// An indented line of the log.
    Detail,
    /// An explanation of the line above.
    Note,
    /// An explanation of a change that the log does not show.
    Hidden,
    /// A fighter's state.
    Status,
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let margin = match self.kind {
            LineKind::Blank | LineKind::Headline => "",
            LineKind::Detail => "\t",
            LineKind::Note => "\t  · ",
            LineKind::Hidden => "\t  ! ",
            LineKind::Status => "  = ",
        };
        write!(f, "{margin}{}", self.text)
    }
}

/// Puts one battle's events into the game's words.
///
/// Give it the events of whole actions: one at a time, or a battle's at once.
#[derive(Clone, Copy, Debug)]
pub struct Narrator<'g> {
    game: &'g Game,
    creatures: BySide<CreatureId>,
    terrain: TerrainId,
}

impl<'g> Narrator<'g> {
    /// A narrator for this battle, at any point of it.
    pub fn new(game: &'g Game, battle: &Battle) -> Self {
        Self { game, creatures: battle.creatures(), terrain: battle.terrain() }
    }

    /// The log of these events. Every line ends in a line feed.
    pub fn log(&self, events: &[Event]) -> String {
        self.lines(events).iter().map(|line| format!("{line}\n")).collect()
    }

    /// The log of these events, line by line.
    pub fn lines(&self, events: &[Event]) -> Vec<Line> {
        self.tell(events, |_, _| {})
    }

    /// The first line of a skill's use, which is the same however the skill then goes.
    pub(crate) fn announcement(
        &self,
        side: Side,
        skill: crate::SkillId,
        time: u64,
    ) -> Option<String> {
        let (_, mut text) = self.sentence(&Event::SkillUsed { side, skill, energy: 0, time })?;
        text.truncate(text.find('\n').unwrap_or(text.len()));
        Some(text)
    }

    /// The lines of the log, with whatever `annotate` adds after each event's own.
    fn tell(&self, events: &[Event], mut annotate: impl FnMut(usize, &mut Vec<Line>)) -> Vec<Line> {
        let mut lines = Vec::new();
        // A deed's message needs the figures of its steps, yet stands before what they set off.
        let mut open_deeds = SmallVec::<[usize; 4]>::new();
        for (index, event) in events.iter().enumerate() {
            let blanks = if self.game.settings().layout == Layout::Blocks {
                blanks_before(event)
            } else {
                0
            };
            let blank = Line { kind: LineKind::Blank, text: String::new(), event: index };
            lines.extend(std::iter::repeat_n(blank, blanks));
            let at = match event {
                Event::Resolved { .. } => open_deeds.pop().unwrap_or(lines.len()),
                _ => lines.len(),
            };
            if let Some((kind, text)) = self.sentence(event) {
                let line = |text: String| Line { kind, text, event: index };
                if text.contains('\n') {
                    lines.splice(at..at, text.lines().map(str::to_owned).map(line));
                } else {
                    lines.insert(at, line(text));
                }
            }
            if let Event::Resolving { .. } = event {
                open_deeds.push(lines.len());
            }
            annotate(index, &mut lines);
        }
        match self.game.settings().layout {
            Layout::Blocks => lines,
            Layout::Lines => join_details(lines),
        }
    }

    fn sentence(&self, event: &Event) -> Option<(LineKind, String)> {
        use LineKind::{Detail, Headline};
        let game = self.game;
        let about = |side, thing| Words { thing, ..self.words(side) };
        let of_item = |item: crate::ItemId| about(Side::Player, &game[item].name);
        let say = |kind, message, words: Words| Some((kind, words.say(game, message)?));
        let of_effect = |message, side, effect: crate::EffectId, amount: u16| {
            let words = about(side, &game[effect].name).amount(amount.into());
            say(Detail, message, words).filter(|_| !game[effect].silent)
        };
        match *event {
            Event::Began { tool, .. } => {
                let holding = tool.and_then(|tool| of_item(tool).say(game, Message::Holding));
                let all: Vec<_> = self
                    .words(Side::Player)
                    .say(game, Message::Begin)
                    .into_iter()
                    .chain(holding)
                    .collect();
                (!all.is_empty()).then(|| (Headline, all.join("\n")))
            }
            Event::SkillUsed { side, skill, time, .. } => {
                let message =
                    BySide { player: Message::PlayerUsed, enemy: Message::EnemyUsed }[side];
                say(Headline, message, Words { time, ..about(side, &game[skill].name) })
            }
            Event::Passed { side, held, time } => {
                let tired = BySide { player: Message::PlayerTired, enemy: Message::EnemyTired };
                let stopped = BySide { player: Message::PlayerHeld, enemy: Message::EnemyHeld };
                say(
                    Headline,
                    if held { stopped[side] } else { tired[side] },
                    Words { time, ..self.words(side) },
                )
            }
            Event::Equipped { item } => say(Headline, Message::Equipped, of_item(item)),
            Event::Aimed { side, hit: false, .. } => say(Detail, Message::Miss, self.words(side)),
            Event::Resolved { side, cause, wording, figures } => {
                self.deed_sentence(side, cause, wording, figures)
            }
            Event::Damaged { side, blocked: blocked @ 1.., .. } => {
                say(Detail, Message::Blocked, self.words(side).amount(blocked.into()))
            }
            Event::Triggered { side, effect, trigger } => {
                // What is certain goes without saying.
                game[effect].reaction(trigger)?.chance?;
                of_effect(Message::Triggered, side, effect, 0)
            }
            Event::EffectApplied { side, effect, amount, .. } => {
                of_effect(Message::Applied, side, effect, amount)
            }
            Event::EffectChanged { side, effect, to: to @ 1.., countdown: false, .. } => {
                of_effect(Message::Changed, side, effect, to)
            }
            Event::EffectRemoved { side, effect } => of_effect(Message::Removed, side, effect, 0),
            Event::EffectResisted { side, effect } => of_effect(Message::Resisted, side, effect, 0),
            Event::EffectFading { side, effect } => {
                let says = game[effect].says_last.as_ref().filter(|_| !game[effect].silent)?;
                let kind = if game.settings().layout == Layout::Blocks { Headline } else { Detail };
                Some((kind, about(side, &game[effect].name).fill(says)))
            }
            Event::ToolBroke { item, .. } => say(Detail, Message::Broke, of_item(item)),
            Event::Dropped { item } => say(Detail, Message::Dropped, of_item(item)),
            Event::LimitReached { limit } => say(
                Detail,
                Message::Limit,
                Words { thing: &limit.to_string(), ..self.words(Side::Player) },
            ),
            Event::ActionEnded { side, hp } => {
                say(Detail, Message::AfterAction, Words { hp, ..self.words(side) })
            }
            Event::Ended { ending, turns } => {
                let message = match ending {
                    Ending::Win => Message::Win,
                    Ending::Loss => Message::Loss,
                    Ending::Draw => Message::Draw,
                };
                say(Headline, message, Words { turns, ..self.words(Side::Player) })
            }
            _ => None,
        }
    }

    fn deed_sentence(
        &self,
        side: Side,
        cause: Cause,
        wording: u8,
        figures: Figures,
    ) -> Option<(LineKind, String)> {
        let game = self.game;
        let says = |deed: &'g Deed| -> Option<&'g Template> { deed.says.get(usize::from(wording)) };
        let (kind, template) = match cause {
            Cause::Skill { skill } => (LineKind::Detail, says(&game[skill].deed)?),
            Cause::Item { item } => {
                (LineKind::Headline, says(game[item].deed()?).or(game.message(Message::UsedItem))?)
            }
            Cause::Effect { effect, .. } if game[effect].silent => return None,
            Cause::Effect { effect, trigger } => {
                (LineKind::Detail, says(&game[effect].reaction(trigger)?.deed)?)
            }
        };
        let words = Words {
            thing: cause.name(game),
            figures,
            turns: figures.turns.into(),
            ..self.words(side)
        };
        Some((kind, words.fill(template)))
    }

    fn words(&self, subject: Side) -> Words<'g> {
        let names = BySide::from_fn(|side| self.name(side));
        Words { names, subject, terrain: &self.game[self.terrain].name, ..Words::default() }
    }

    fn name(&self, side: Side) -> &'g str {
        &self.game[self.creatures[side]].name
    }
}

impl Cause {
    /// The name of the skill, item or effect.
    pub fn name(self, game: &Game) -> &str {
        match self {
            Self::Skill { skill } => &game[skill].name,
            Self::Item { item } => &game[item].name,
            Self::Effect { effect, .. } => &game[effect].name,
        }
    }
}

fn blanks_before(event: &Event) -> usize {
    match event {
        Event::SkillUsed { side: Side::Player, .. }
        | Event::Passed { side: Side::Player, .. }
        | Event::ItemUsed { .. }
        | Event::Equipped { .. } => 1,
        Event::Ended { .. } => 2,
        _ => 0,
    }
}

/// Moves each detail up to the end of the headline before it.
fn join_details(lines: Vec<Line>) -> Vec<Line> {
    let (mut joined, mut headline) = (Vec::<Line>::new(), None::<usize>);
    for line in lines {
        match (line.kind, headline) {
            (LineKind::Detail, Some(at)) => {
                joined[at].text.extend([" ", &line.text]);
                continue;
            }
            (LineKind::Headline, _) => headline = Some(joined.len()),
            _ => {}
        }
        joined.push(line);
    }
    joined
}
