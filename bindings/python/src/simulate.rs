//! Starting battles: one to play, one to watch, or many to count.

use std::ops::Range;
use std::sync::Arc;

use mokepon_core::analysis::BatchQuestion;
use mokepon_core::play::Simulation;
use mokepon_core::{BySide, Chooser, Episode, Policy, Script, Side};
use pyo3::prelude::*;
use pyo3::types::PyRange;

use crate::argument::Argument;
use crate::battle::Battle;
use crate::errors::{Error, PlayError, refuse};
use crate::keywords::Keywords;
use crate::policy::{Player, threads_for};
use crate::rules::Rules;
use crate::runner::run;
use crate::values::{self, Value};

const POLICIES: BySide<&str> = BySide { player: "policy", enemy: "enemy_policy" };

pub fn players(rules: &Arc<Rules>, keywords: &mut Keywords) -> PyResult<BySide<Option<Player>>> {
    let mut read = |side| keywords.read(POLICIES[side], |it| Player::read(it, rules));
    Ok(BySide { player: read(Side::Player)?, enemy: read(Side::Enemy)? })
}

fn choosers(
    players: &BySide<Option<Player>>,
    keywords: &mut Keywords,
) -> PyResult<BySide<Chooser>> {
    let steps =
        |it: &Argument| Ok(Script::parse(&it.texts("a str, or a list of steps")?.join("\n")));
    let mut chooser = |side, keyword| -> PyResult<_> {
        let bot = players[side].as_ref().map(|it| it.bot.clone());
        Ok(Chooser::or_random(keywords.read(keyword, steps)?, bot))
    };
    let player = chooser(Side::Player, "script")?;
    Ok(BySide { player, enemy: chooser(Side::Enemy, "enemy_script")? })
}

pub fn start(rules: &Arc<Rules>, mut keywords: Keywords) -> PyResult<Battle> {
    let (py, seed, number) = (keywords.py, keywords.seed()?, keywords.battle_number()?);
    let (names, mut players) = (keywords.setup()?, players(rules, &mut keywords)?);
    let seats = [("player", Some(Side::Enemy)), ("enemy", Some(Side::Player)), ("both", None)];
    let opponent = keywords.read("side", |it| it.choice(&seats))?.unwrap_or(Some(Side::Enemy));
    keywords.finish()?;
    for side in Side::BOTH {
        if opponent == Some(side) {
            players[side].get_or_insert_with(|| Player::named(py, Policy::default()));
        } else if players[side].is_some() {
            let why = format!("{} chooses for the {side}, whose side you take", POLICIES[side]);
            return Err(Error::new_err(why + "; give `side` another value"));
        }
    }
    let episode = Episode::start(&rules.game, rules.resolve(&names)?, seed, number);
    let mut battle = Battle::new(Arc::clone(rules), Arc::new(names), episode, players);
    let Battle { episode, seats, .. } = &mut battle;
    run(py, 1, |runner| episode.play_on(&rules.game, seats, runner).map_err(PlayError::raise))?;
    Ok(battle)
}

pub fn one(rules: &Arc<Rules>, mut keywords: Keywords) -> PyResult<Battle> {
    let (py, seed, number) = (keywords.py, keywords.seed()?, keywords.battle_number()?);
    let (names, mut players) = (keywords.setup()?, players(rules, &mut keywords)?);
    let (mut choosers, explain) = (choosers(&players, &mut keywords)?, keywords.flag("explain")?);
    keywords.finish()?;
    let setup = rules.resolve(&names)?;
    let episode = run(py, 1, |runner| {
        let played = Simulation::play(&rules.game, &setup, seed, number, &mut choosers, runner);
        let played = played.map_err(refuse)?;
        played.failure.map_or(Ok(played.episode), |why| Err(why.raise()))
    })?;
    // Whoever's script ran out is for the caller to play on.
    players.player = None;
    if episode.to_act() != Some(Side::Enemy) {
        players.enemy.get_or_insert_with(|| Player::named(py, Policy::default()));
    }
    let mut battle = Battle::new(Arc::clone(rules), Arc::new(names), episode, players);
    battle.explains = explain;
    Ok(battle)
}

pub fn many<'py>(rules: &Arc<Rules>, mut keywords: Keywords<'py>) -> Value<'py> {
    let (py, game, seed) = (keywords.py, &rules.game, keywords.seed()?);
    let (battles, names) = (keywords.read("battles", numbers)?, keywords.setup()?);
    let players = players(rules, &mut keywords)?;
    let (seats, general) = (choosers(&players, &mut keywords)?, keywords.is_general()?);
    let bots = players.player.iter().chain(&players.enemy).map(|it| &it.bot);
    let threads = threads_for(bots, keywords.threads()?);
    keywords.finish()?;
    let missing = || pyo3::exceptions::PyTypeError::new_err("tally needs the keyword `battles`");
    let (battles, setup) = (battles.ok_or_else(missing)?, rules.resolve(&names)?);
    let question = BatchQuestion { setup, battles, seats, general };
    question.typo(game, seed).map_or(Ok(()), |typo| Err(typo.raise()))?;
    let report =
        run(py, threads, |runner| question.answer(game, seed, runner).map_err(PlayError::raise))?;
    values::to_python(py, &report)
}

fn numbers(argument: &Argument) -> PyResult<Range<u64>> {
    if !argument.value.is_instance_of::<PyRange>() {
        return Ok(0..argument.whole(1..=u64::MAX)?);
    }
    let part = |name| argument.value.getattr(name).ok()?.extract::<u64>().ok();
    match (part("start"), part("stop"), part("step")) {
        (Some(start), Some(stop), Some(1)) if start < stop => Ok(start..stop),
        _ => Err(Error::new_err(format!(
            "battles takes a range of one or more numbers from 0 up, in steps of 1, not {}",
            argument.value
        ))),
    }
}
