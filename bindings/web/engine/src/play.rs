//! Taking over a battle, and playing on.

use std::cell::RefCell;

use mokepon_core::analysis::Advisor;
use mokepon_core::play::MenuEntry;
use mokepon_core::world::Move;
use mokepon_core::{Action, Bot, BySide, Chooser, Episode, Game, Seats, Side};
use mokepon_rules::prose;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::failure::Failure;
use crate::frame::Frame;
use crate::games::{self, Text};
use crate::host::Worker;
use crate::playback::{Past, Playback, Subject};
use crate::setup::policy;

thread_local! {
    // A bot's clones share what it solves, and hints come sooner each time.
    static OPPONENT: RefCell<Bot> = RefCell::default();
    static ADVISOR: RefCell<Advisor> = RefCell::default();
}

#[derive(Deserialize, Tsify)]
pub struct Takeover {
    /// The frame of the timeline from which it goes its own way.
    from: usize,
    #[tsify(type = "'player' | 'enemy'")]
    side: Side,
    opponent: String,
    /// Those of both sides since.
    actions: Vec<String>,
}

#[derive(Deserialize, Tsify)]
pub struct PlayRequest {
    subject: Subject,
    takeover: Takeover,
}

#[derive(Deserialize, Tsify)]
pub struct SaveRequest {
    subject: Subject,
    #[tsify(optional)]
    takeover: Option<Takeover>,
    form: Form,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    Log,
    Record,
}

#[derive(Serialize, Tsify)]
pub struct Played {
    frames: Vec<Frame>,
    /// With the opponent's latest.
    actions: Vec<String>,
    menu: Vec<Choice>,
}

#[derive(Serialize, Tsify)]
pub struct Choice {
    number: usize,
    action: String,
    label: String,
    facts: Vec<String>,
    description: String,
    refusal: Option<String>,
}

#[derive(Serialize, Tsify)]
pub struct Hint {
    sentence: String,
    /// Each action with its chance, the best first.
    chances: Vec<(String, String)>,
}

/// A takeover once the opponent has answered.
struct Resumed {
    episode: Episode,
    seats: Seats,
    /// The actions before the takeover began.
    before: usize,
}

fn resume(playback: &Playback, takeover: &Takeover) -> Result<Resumed, Failure> {
    let (game, opponent) = (&*playback.game, policy("Against", &takeover.opponent)?);
    let episode = playback.episode_at(takeover.from);
    let mut episode = episode.ok_or_else(|| Failure::new("nobody is about to choose here"))?;
    let before = episode.actions().len();
    for name in &takeover.actions {
        episode.act(game, episode.action_named(game, name)?)?;
    }
    let bot = OPPONENT.with_borrow_mut(|bot| {
        if bot.policy() != opponent {
            *bot = games::bot(opponent);
        }
        bot.clone()
    });
    let mut seats = BySide::from_fn(|_| Chooser::caller());
    seats[takeover.side.other()] = bot.into();
    episode.play_on(game, &mut seats, &Worker::default())?;
    Ok(Resumed { episode, seats, before })
}

pub fn play(PlayRequest { subject, takeover }: PlayRequest) -> Result<Played, Failure> {
    let playback = subject.playback()?;
    let (game, Resumed { episode, before, .. }) = (&*playback.game, resume(&playback, &takeover)?);
    let moves = episode.moves(game).skip(1 + before).zip(1..);
    let frame = |(report, step)| Some(Frame::of_move(game, &report, step)?.told_to(takeover.side));
    let menu = MenuEntry::all(game, episode.battle());
    Ok(Played {
        frames: moves.filter_map(frame).collect(),
        actions: episode.actions()[before..].iter().map(|it| it.name(game).to_owned()).collect(),
        menu: menu.iter().filter_map(|entry| choice(game, episode.battle(), entry)).collect(),
    })
}

/// It leaves out what could not be chosen even later in this turn.
fn choice(game: &Game, battle: &mokepon_core::Battle, entry: &MenuEntry) -> Option<Choice> {
    let (Move::Act(action), side) = (entry.choice, battle.to_act()?) else { return None };
    let mut facts = Vec::new();
    match (action, entry.preview) {
        _ if !entry.is_shown => return None,
        (Action::Item(item), _) => match battle.inventory(side).count(item) {
            0 => return None,
            count => facts.push(format!("{count} left")),
        },
        (_, Some(preview)) => {
            let more = if preview.may_deal_more { "+" } else { "" };
            facts.extend((preview.damage > 0).then(|| format!("{}{more} damage", preview.damage)));
            facts.extend(entry.factor.map(|factor| format!("type × {factor}")));
            let hit = entry.hit_percent().filter(|_| preview.hit_chance < 1.0);
            facts.extend(hit.map(|percent| format!("hits {percent}")));
            let cost = entry.cost.filter(|&(_, amount)| amount != 0);
            facts.extend(cost.map(|(stat, amount)| format!("{:+} {}", -amount, stat.name(game))));
            facts.extend(entry.uses.map(|uses| format!("{uses} left")));
        }
        _ => {}
    }
    Some(Choice {
        number: entry.number,
        action: action.name(game).to_owned(),
        label: entry.label.clone(),
        facts,
        description: entry.description.clone(),
        refusal: entry.why_not(),
    })
}

pub fn hint(PlayRequest { subject, takeover }: PlayRequest) -> Result<Hint, Failure> {
    let playback = subject.playback()?;
    let Resumed { episode, seats, .. } = resume(&playback, &takeover)?;
    let (mut advisor, policies) = (ADVISOR.take(), Chooser::policies(&seats));
    advisor.lessons = games::LESSONS.with(Clone::clone);
    let hint = advisor.hint(&playback.game, episode.battle(), policies, &Worker::default())?;
    ADVISOR.set(advisor);
    let chances = hint.chances.iter().map(|it| (it.action.clone(), hint.percent(it)));
    Ok(Hint { chances: chances.collect(), sentence: hint.to_string() })
}

pub fn save(SaveRequest { subject, takeover, form }: SaveRequest) -> Result<Text, Failure> {
    let playback = subject.playback()?;
    let resumed = |it: Takeover| resume(&playback, &it).map(|resumed| (resumed, it.from));
    let (game, played) = (&*playback.game, takeover.map(resumed).transpose()?);
    let (name, text) = match (form, played, &playback.past) {
        (Form::Log, None, _) => ("battle.log", playback.log.clone()),
        (Form::Log, Some((it, from)), _) => {
            ("battle.log", playback.log_before(from) + &prose::lines(it.episode.lines(game, false)))
        }
        (Form::Record, Some((it, _)), _) => {
            ("battle.json", it.episode.record(game, Chooser::policies(&it.seats))?.to_json())
        }
        (Form::Record, None, Past::Seeded(it)) => ("battle.json", it.record(game)?.to_json()),
        (Form::Record, None, Past::Told(_)) => {
            return Err(Failure::new("only a seed's battle has a record"));
        }
    };
    Ok(Text { name: name.to_owned(), text })
}
