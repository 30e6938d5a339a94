//! Events as text: the game's log, and the log with what it hides.

mod explain;
mod line;
mod saying;
mod topic;
mod verdict;
mod working;

use std::fmt::Write;

pub use line::{Line, LineKind, Tone};
use mokepon_rules::game::{Clock, CreatureId, Fraction, Game, Hole, Layout, TerrainId};
pub use saying::Saying;
pub use topic::{Thing, Topic};
pub use verdict::Verdict;

use crate::battle::{Battle, BySide, Cause, Event, Side};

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
    /// A narrator for this battle, at any point of it. With teams, it must be the battle as it
    /// stands just before or just after the events that are told, since the fighters change.
    pub fn new(game: &'g Game, battle: &Battle) -> Self {
        Self::between(game, battle.creatures(), battle.terrain())
    }

    #[doc(hidden)]
    pub fn between(game: &'g Game, creatures: BySide<CreatureId>, terrain: TerrainId) -> Self {
        Self { game, creatures, terrain }
    }

    /// The log of these events. Every line ends in a line feed.
    pub fn log(&self, events: &[Event]) -> String {
        self.lines(events).iter().map(|line| format!("{line}\n")).collect()
    }

    /// The log of these events, line by line.
    pub fn lines(&self, events: &[Event]) -> Vec<Line> {
        self.tell(events, |_, _, _| {})
    }

    /// A saying in the game's words, unless the data has none for it.
    #[doc(hidden)]
    pub fn say(&self, saying: &Saying) -> Option<String> {
        let template = saying.topic.templates(self.game).get(usize::from(saying.wording))?;
        Some(template.render(|hole, text| match hole {
            Hole::Player => *text += self.name(Side::Player),
            Hole::Enemy => *text += self.name(Side::Enemy),
            Hole::Terrain => *text += &self.game[self.terrain].name,
            Hole::Subject => *text += self.name(saying.subject),
            Hole::Other => *text += self.name(saying.subject.other()),
            Hole::Thing => text.extend(saying.thing.map(|thing| thing.name(self.game))),
            // Writing to a `String` cannot fail.
            Hole::Time => _ = write!(text, "{}.{:03}", saying.time / 1000, saying.time % 1000),
            number => _ = write!(text, "{}", saying.number(number)),
        }))
    }

    /// The lines of the log, with whatever `annotate` adds after each event's own. It is given
    /// the narrator for that moment.
    fn tell(
        &self,
        events: &[Event],
        mut annotate: impl FnMut(Self, usize, &mut Vec<Line>),
    ) -> Vec<Line> {
        let layout = self.game.settings().layout;
        let mut sayings = Vec::new();
        Saying::each(self.game, events, |place, saying| sayings.push((place, saying)));
        let (mut sayings, mut lines) = (sayings.into_iter().peekable(), Vec::new());
        let mut now = self.before(events);
        let mut told_early = None;
        for (index, event) in events.iter().enumerate() {
            let has_blanks = layout == Layout::Blocks && told_early != Some(index);
            let blanks = if has_blanks { self.blanks_before(event) } else { 0 };
            if let Event::Readying { .. } = event {
                told_early = saying::heading_after(events, index);
            }
            lines.extend((0..blanks).map(|_| Line::plain(LineKind::Blank, String::new(), index)));
            while let Some((_, saying)) = sayings.next_if(|&(place, _)| place == index) {
                let Some(text) = now.say(&saying) else { continue };
                let (kind, tone) = (saying.topic.kind(layout), tone(&events[saying.event]));
                let line = |text| Line { kind, text, tone, event: saying.event };
                if text.contains('\n') {
                    lines.extend(text.lines().map(str::to_owned).map(line));
                } else {
                    lines.push(line(text));
                }
            }
            if let Event::Switched { side, to, .. } = *event {
                now.creatures[side] = to;
            }
            annotate(now, index, &mut lines);
        }
        match layout {
            Layout::Blocks => lines,
            Layout::Lines => join_details(lines),
        }
    }

    /// The narrator with the fighters that stood there before these events.
    fn before(mut self, events: &[Event]) -> Self {
        for event in events.iter().rev() {
            if let Event::Switched { side, from, .. } = *event {
                self.creatures[side] = from;
            } else if let Event::Began { creatures, .. } = *event {
                self.creatures = creatures;
            }
        }
        self
    }

    /// A blank line stands before each turn's first action, and before an item of the player's.
    fn blanks_before(&self, event: &Event) -> usize {
        let opens_turn = |side| side == Side::Player && self.game.settings().clock != Clock::Speed;
        match *event {
            Event::SkillUsed { side, .. }
            | Event::Readying { side }
            | Event::Passed { side, .. }
            | Event::Switched { side, replacement: false, .. } => opens_turn(side).into(),
            Event::ItemUsed { side, .. } | Event::Equipped { side, .. } => {
                (side == Side::Player || self.game.settings().clock == Clock::Speed).into()
            }
            Event::Revealed { .. } => 1,
            Event::Ended { .. } => 2,
            _ => 0,
        }
    }

    fn name(&self, side: Side) -> &'g str {
        &self.game[self.creatures[side]].name
    }
}

fn tone(event: &Event) -> Tone {
    match *event {
        Event::Began { .. } => Tone::Opening,
        Event::SkillUsed { side, .. }
        | Event::Stopped { side, .. }
        | Event::Passed { side, .. }
        | Event::Switched { side, .. }
        | Event::Equipped { side, .. } => Tone::Action(side),
        Event::Resolved { side, cause: Cause::Item { .. }, .. } => Tone::Action(side),
        Event::Resolved { figures, .. } | Event::Stepped { figures, .. } if figures.damage > 0 => {
            Tone::Damage
        }
        Event::Fainted { .. } => Tone::Damage,
        Event::Aimed { .. } | Event::Charted { factor: Fraction::ZERO, .. } => Tone::Miss,
        Event::Ended { ending, .. } => Tone::Ending(ending),
        Event::ItemUsed { .. }
        | Event::Triggered { .. }
        | Event::Resolving { .. }
        | Event::Resolved { .. }
        | Event::Damaged { .. }
        | Event::StatChanged { .. }
        | Event::BlockChanged { .. }
        | Event::EffectApplied { .. }
        | Event::EffectChanged { .. }
        | Event::EffectRemoved { .. }
        | Event::EffectResisted { .. }
        | Event::EffectFading { .. }
        | Event::ToolWorn { .. }
        | Event::ToolBroke { .. }
        | Event::Dropped { .. }
        | Event::LimitReached { .. }
        | Event::TurnEnded { .. }
        | Event::Benched { .. }
        | Event::Revealed { .. }
        | Event::Charted { .. }
        | Event::Stepped { .. }
        | Event::OwnStatChanged { .. }
        | Event::Readying { .. }
        | Event::Read { .. }
        | Event::WorkedOut { .. }
        | Event::BothFainted
        | Event::ActionEnded { .. } => Tone::Plain,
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
            (
                LineKind::Detail
                | LineKind::Blank
                | LineKind::Note
                | LineKind::Hidden
                | LineKind::Status,
                _,
            ) => {}
        }
        joined.push(line);
    }
    joined
}
