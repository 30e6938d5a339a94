//! One moment of a battle, ready to draw.

use mokepon_core::play::Panel;
use mokepon_core::rules::EffectKind;
use mokepon_core::world::MoveReport;
use mokepon_core::{Battle, Ending, Event, Fighter, Game, Line, LineKind, Side, Stat, Tone};
use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    turn: u32,
    terrain: String,
    /// The line of the file at which it is told.
    pub line: Option<usize>,
    /// The actions that lead to it.
    pub step: usize,
    pub playable: bool,
    #[tsify(type = "'win' | 'loss' | 'draw'", optional)]
    ending: Option<Ending>,
    lines: Vec<LogLine>,
    player: Team,
    enemy: Team,
    /// What to show in motion, a list for each action.
    beats: Vec<Vec<Cue>>,
}

#[derive(Clone, Serialize, Tsify)]
pub struct LogLine {
    text: String,
    #[tsify(type = "'headline' | 'detail' | 'sum' | 'hidden'")]
    kind: &'static str,
    #[tsify(type = "'player' | 'enemy' | 'plain'")]
    tone: &'static str,
    #[serde(skip)]
    is_ending: bool,
}

#[derive(Clone, Serialize, Tsify)]
pub struct Team {
    fighter: Member,
    bench: Vec<Member>,
    panel: Panel,
}

#[derive(Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Member {
    name: String,
    types: Vec<String>,
    hp: u16,
    max_hp: u16,
}

#[derive(Clone, Serialize, Tsify)]
pub struct Cue {
    #[tsify(type = "'player' | 'enemy'")]
    side: Side,
    #[tsify(type = "'act' | 'hit' | 'miss' | 'gain' | 'loss' | 'enter'")]
    kind: &'static str,
    text: String,
}

impl Frame {
    /// `lines` are those with what the log hides.
    pub fn new(game: &Game, battle: &Battle, events: &[Event], lines: &[Line]) -> Self {
        let opens = |event: &Event| {
            matches!(
                event,
                Event::Readying { .. }
                    | Event::SkillUsed { .. }
                    | Event::Stopped { .. }
                    | Event::Switched { .. }
            )
        };
        let beats = events.chunk_by(|_, next| !opens(next));
        let beats =
            beats.map(|events| events.iter().filter_map(|it| cue(game, it)).collect::<Vec<_>>());
        let ended = events.iter().find_map(|event| match *event {
            Event::TurnEnded { turn, .. } => Some(turn),
            _ => None,
        });
        Self {
            turn: ended.unwrap_or(battle.turn()),
            terrain: game[battle.terrain()].name.clone(),
            line: None,
            step: 0,
            playable: battle.to_act().is_some(),
            ending: battle.ending(),
            lines: lines.iter().filter_map(log_line).collect(),
            player: team(game, battle, Side::Player),
            enemy: team(game, battle, Side::Enemy),
            beats: beats.filter(|cues| !cues.is_empty()).collect(),
        }
    }

    /// That of a move, unless it was on the map or is a secret choice.
    pub fn of_move(game: &Game, report: &MoveReport, step: usize) -> Option<Self> {
        let battle = report.battle().filter(|battle| !battle.has_waiting_choice())?;
        Some(Self {
            step,
            ..Self::new(game, battle, &report.battle_events(), &report.told(game, true))
        })
    }

    /// A game's last line, such as "You lose", speaks to the player, and would mislead the enemy.
    pub fn told_to(mut self, side: Side) -> Self {
        let verdict = match (side, self.ending) {
            (Side::Enemy, Some(Ending::Loss)) => "You win, as the enemy",
            (Side::Enemy, Some(Ending::Win)) => "You lose, as the enemy",
            _ => return self,
        };
        if let Some(line) = self.lines.iter_mut().rfind(|line| line.is_ending) {
            line.text = verdict.to_owned();
        }
        self
    }
}

/// The fighters' states are on the stage, and so are left out.
fn log_line(line: &Line) -> Option<LogLine> {
    let kind = match line.kind {
        LineKind::Headline => "headline",
        LineKind::Detail => "detail",
        LineKind::Note => "sum",
        LineKind::Hidden => "hidden",
        _ => return None,
    };
    let tone = match line.tone {
        Tone::Action(Side::Player) => "player",
        Tone::Action(Side::Enemy) => "enemy",
        _ => "plain",
    };
    Some(LogLine {
        text: line.text.clone(),
        kind,
        tone,
        is_ending: matches!(line.tone, Tone::Ending(_)),
    })
}

fn cue(game: &Game, event: &Event) -> Option<Cue> {
    let change = |what: &str, from: i32, to: i32| {
        (if to > from { "gain" } else { "loss" }, format!("{:+} {what}", to - from))
    };
    let (side, (kind, text)) = match *event {
        Event::SkillUsed { side, skill, .. } => (side, ("act", game[skill].name.clone())),
        Event::Stopped { side, skill, .. } => {
            (side, ("loss", format!("{} stopped", game[skill].name)))
        }
        Event::ItemUsed { side, item, .. } | Event::Equipped { side, item, .. } => {
            (side, ("gain", game[item].name.clone()))
        }
        Event::Aimed { side, hit: false, .. } => (side.other(), ("miss", "miss".to_owned())),
        Event::Damaged { side, amount, .. } => (side, ("hit", format!("−{amount}"))),
        Event::StatChanged { side, stat, from, to, .. } if from != to => {
            (side, change(stat.name(), from.into(), to.into()))
        }
        Event::OwnStatChanged { side, stat, from, to, .. } if from != to && !game[stat].silent => {
            (side, change(&game[stat].name, from, to))
        }
        Event::BlockChanged { side, from, to, .. } if to > from => {
            (side, change("block", from.into(), to.into()))
        }
        Event::EffectApplied { side, effect, .. } => {
            let kind = if game[effect].kind == EffectKind::Buff { "gain" } else { "loss" };
            (side, (kind, game[effect].name.clone()))
        }
        Event::Switched { side, .. } => (side, ("enter", String::new())),
        _ => return None,
    };
    Some(Cue { side, kind, text })
}

fn team(game: &Game, battle: &Battle, side: Side) -> Team {
    Team {
        fighter: member(game, battle.fighter(side)),
        bench: battle.bench(side).map(|(_, it)| member(game, it)).collect(),
        panel: Panel::of_fighter(game, battle, side),
    }
}

fn member(game: &Game, fighter: &Fighter) -> Member {
    let creature = &game[fighter.creature()];
    Member {
        name: creature.name.clone(),
        types: creature.types.iter().map(|&id| game[id].name.clone()).collect(),
        hp: fighter.hp(),
        max_hp: fighter.max(game, Stat::Hp),
    }
}
