//! `odds`, `balance` and `tune`.

use std::path::Path;
use std::sync::Arc;

use mokepon_core::analysis::{BalanceQuestion, OddsQuestion, Sweep, Target, TuneQuestion, Vary};
use mokepon_core::{Bot, BySide, Loader, Policy, Source};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::argument::Argument;
use crate::errors::{self, Error, PlayError, bad_tuning, blame, refuse};
use crate::keywords::Keywords;
use crate::policy::{Player, threads_for};
use crate::rules::Rules;
use crate::runner::run;
use crate::simulate::players;
use crate::sources::source;
use crate::values::{self, Value};

pub fn odds<'py>(rules: &Arc<Rules>, mut keywords: Keywords<'py>) -> Value<'py> {
    let (py, seed) = (keywords.py, keywords.seed()?);
    let mut question = OddsQuestion::new(&rules.game, rules.resolve(&keywords.setup()?)?);
    let mut players = players(rules, &mut keywords)?;
    let mut bot = |side| players[side].take().map(|it: Player| it.bot).unwrap_or_default();
    question.bots = BySide::from_fn(&mut bot);
    let budget = keywords.read("budget", |it| it.whole(0..=u32::MAX))?;
    question.budget = budget.unwrap_or(question.budget);
    (question.effort, question.general) = (keywords.effort()?, keywords.is_general()?);
    let threads = threads_for([&question.bots.player, &question.bots.enemy], keywords.threads()?);
    keywords.finish()?;
    let odds =
        run(py, threads, |runner| question.answer(|| seed, runner).map_err(PlayError::raise))?;
    values::to_python(py, &odds)
}

pub fn balance<'py>(rules: &Arc<Rules>, mut keywords: Keywords<'py>) -> Value<'py> {
    let (py, seed, terms) = (keywords.py, keywords.seed()?, keywords.terms()?);
    let bots = keywords.read("policy", |it| bots(it, rules))?;
    let enemy = keywords.read("enemy_policy", |it| Ok(Player::read(it, rules)?.bot))?;
    let (focus, effort) = (keywords.lineup("player")?, keywords.effort()?);
    let (is_general, threads) = (keywords.is_general()?, keywords.threads()?);
    let threads = threads_for(bots.iter().flatten().chain(&enemy), threads);
    let mut question = versions(rules, keywords)?;
    question.set_terms(&terms).map_err(refuse)?;
    focus.iter().try_for_each(|names| question.focus_on(names)).map_err(blame("player"))?;
    question.compare_bots(bots.unwrap_or_else(|| vec![rules.bot(Policy::Strong)]), enemy.as_ref());
    (question.effort, question.general) = (effort.unwrap_or(question.effort), is_general);
    question.simulate = terms.add_to(rules.origin.recipe.command("simulate"));
    let json = run(py, threads, |runner| {
        values::to_json(&question.answer(seed, runner).map_err(PlayError::raise)?)
    })?;
    values::from_json(py, &json)
}

/// One policy, a list of them, or names between commas.
fn bots(argument: &Argument, rules: &Arc<Rules>) -> PyResult<Vec<Bot>> {
    let named = |name: &str| name.parse().map(|it| rules.bot(it)).map_err(blame(argument.name));
    let bots: Vec<Bot> = match argument.as_text()? {
        Some(names) => names.split(',').map(named).collect::<PyResult<_>>()?,
        None => (argument.each()?.iter())
            .map(|it| Ok(Player::read(it, rules)?.bot))
            .collect::<PyResult<_>>()?,
    };
    if bots.is_empty() { Err(Error::new_err("policy takes at least one policy")) } else { Ok(bots) }
}

/// Reads the last of the keywords, and loads what they ask for.
fn versions(rules: &Rules, mut keywords: Keywords) -> PyResult<BalanceQuestion> {
    let (py, loader) = (keywords.py, rules.origin.loader());
    let change = |it: &Argument| change(&loader, it);
    let changes = keywords.read("compare", |it| it.each()?.iter().map(change).collect())?;
    let sweep = |it: &Argument| it.text("'KEY=VALUES'")?.parse::<Sweep>().map_err(blame("sweep"));
    let (changes, sweep): (Option<Vec<_>>, _) = (changes, keywords.read("sweep", sweep)?);
    keywords.finish()?;
    let loaded = match (changes, sweep) {
        (None, None) => return Ok(BalanceQuestion::new(rules.game.clone())),
        (Some(_), Some(_)) => return Err(Error::new_err("give compare or sweep, not both")),
        (Some(changes), None) => py.detach(|| BalanceQuestion::compare(&loader, changes)),
        (None, Some(sweep)) => py.detach(|| BalanceQuestion::sweep(&loader, &sweep)),
    };
    let question = loaded.map_err(|error| errors::bad_data(error.cause))?;
    errors::warn(py, &question.warnings).map(|()| question)
}

fn change(loader: &Loader, argument: &Argument) -> PyResult<(String, Loader)> {
    let is_key = |text: &String| text.contains('=') && !text.contains('\n');
    if let Some(text) = argument.as_text()?.filter(|it| is_key(it) && !Path::new(it).exists()) {
        return Ok((text.clone(), loader.clone().set(&text)));
    }
    let source = source(argument, Source::house_rule)?;
    Ok((source.name().to_owned(), loader.clone().patch(source)))
}

pub fn tune<'py>(rules: &Arc<Rules>, mut keywords: Keywords<'py>) -> Value<'py> {
    let (py, seed) = (keywords.py, keywords.seed()?);
    let mut question = TuneQuestion::new(&rules.origin.loader(), rules.game.clone());
    let keys = keywords.read("vary", |it| it.texts("a key, or a list of keys"))?;
    for target in keywords.read("target", Argument::assignments)?.unwrap_or_default() {
        let target = target.parse::<Target>();
        target.and_then(|target| question.aim(&target)).map_err(blame("target"))?;
    }
    let within = keywords.read("within", |it| it.figure(TuneQuestion::points))?;
    question.within = within.unwrap_or(question.within);
    question.terms = rules.resolve(&keywords.terms()?)?;
    let BySide { player, enemy } = players(rules, &mut keywords)?;
    let player = player.map_or_else(|| rules.bot(Policy::Strong), |it| it.bot);
    question.bots = BySide { enemy: enemy.map_or_else(|| player.clone(), |it| it.bot), player };
    (question.effort, question.general) = (keywords.effort()?, keywords.is_general()?);
    let threads = threads_for([&question.bots.player, &question.bots.enemy], keywords.threads()?);
    keywords.finish()?;
    let keys = keys.filter(|keys| !keys.is_empty());
    for keys in keys.ok_or_else(|| PyTypeError::new_err("tune needs the keyword `vary`"))? {
        keys.parse::<Vary>().and_then(|vary| question.vary(&vary)).map_err(bad_tuning)?;
    }
    let tuning =
        run(py, threads, |runner| question.answer(seed, runner, |_| {}).map_err(bad_tuning));
    values::to_python(py, &tuning?)
}
