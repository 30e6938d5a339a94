//! The class `Battle`.

use std::sync::Arc;

use mokepon_core::analysis::{Advisor, HintError};
use mokepon_core::environment::{Encoding, Observations};
use mokepon_core::play::BattleView;
use mokepon_core::{Action, Bot, BySide, Chooser, Episode, NamedSetup, Seats, Side};
use numpy::IntoPyArray;
use pyo3::prelude::*;

use crate::argument::Argument;
use crate::arrays::Row;
use crate::errors::{IllegalAction, PlayError, blame, refuse};
use crate::game::Game;
use crate::policy::Player;
use crate::rules::{self, Rules};
use crate::runner::run;
use crate::values::{self, Value};

type Policies<'py> = [Option<Bound<'py, PyAny>>; 2];

/// A battle, in progress or over. Get one from `Game.battle` or `Game.simulate`.
#[pyclass(module = "mokepon")]
pub struct Battle {
    pub rules: Arc<Rules>,
    pub episode: Episode,
    pub seats: Seats,
    pub explains: bool,
    names: Arc<NamedSetup>,
    policies: BySide<Option<Arc<Py<PyAny>>>>,
    /// Kept from one call to the next, since they remember what they have solved.
    advisor: Advisor,
    last_asked: Option<Bot>,
}

#[pymethods]
impl Battle {
    /// The names of the actions that `act` takes now. There are none once it is over.
    #[getter]
    fn legal(&self) -> Vec<&str> {
        let (game, episode) = (&self.rules.game, &self.episode);
        let legal = episode.battle().legal_actions(game).filter(|_| episode.to_act().is_some());
        legal.map(|action| action.name(game)).collect()
    }

    /// Takes an action, by name or by number, and lets a policy answer it. It gives the new lines
    /// of the log. If it raises an exception, nothing has changed.
    fn act(&mut self, action: &Bound<PyAny>) -> PyResult<String> {
        let (py, action) = (action.py(), self.action(&Argument::new("act", action))?);
        let (game, Self { episode, seats, explains, .. }) = (&Arc::clone(&self.rules).game, self);
        let moves = run(py, 1, |it| {
            episode.act_against(game, action, seats, it).map_err(PlayError::raise)
        })?;
        let lines = moves.iter().flat_map(|it| it.told(game, *explains));
        Ok(mokepon_rules::prose::lines(lines))
    }

    /// The name of the action that a policy would take now. It is not taken.
    fn choose(&mut self, policy: &Bound<PyAny>) -> PyResult<String> {
        let player = Player::read(&Argument::new("policy", policy), &self.rules)?;
        let (game, bot) = (&self.rules.game, player.instead_of(&mut self.last_asked));
        let episode = &mut self.episode;
        episode.to_act().into_iter().for_each(|side| Chooser::introduce(&self.seats, side, bot));
        let action =
            run(policy.py(), 1, |it| episode.ask(game, bot, it).map_err(PlayError::raise))?;
        Ok(action.name(game).to_owned())
    }

    /// Each action's chance of winning, the best first.
    fn hint<'py>(&mut self, py: Python<'py>) -> Value<'py> {
        let Self { rules, episode, seats, advisor, .. } = self;
        episode.to_act().ok_or_else(|| refuse(HintError::NoBattle))?;
        let (game, battle, policies) = (&rules.game, episode.battle(), Chooser::policies(seats));
        advisor.lessons = rules.lessons.clone();
        let hint = run(py, 1, |it| advisor.hint(game, battle, policies, it).map_err(refuse))?;
        values::to_python(py, &hint)
    }

    /// "player" or "enemy", or None once it is over.
    #[getter]
    fn to_act(&self) -> Option<String> {
        self.episode.to_act().map(|side| side.to_string())
    }

    /// "win", "loss" or "draw", for the player, or None while it goes on.
    #[getter]
    fn result<'py>(&self, py: Python<'py>) -> Value<'py> {
        values::to_python(py, &self.episode.ending())
    }

    /// The fighters, the teams and the items, as the protocol's `battle` has them.
    #[getter]
    fn state<'py>(&self, py: Python<'py>) -> Value<'py> {
        values::to_python(py, &BattleView::new(&self.rules.game, self.episode.battle()))
    }

    /// The log so far.
    #[getter]
    fn log(&self) -> String {
        mokepon_rules::prose::lines(self.episode.lines(&self.rules.game, self.explains))
    }

    /// The seed of its dice.
    #[getter]
    fn seed(&self) -> u64 {
        self.episode.seed()
    }

    /// Which of the seed's battles it is.
    #[getter]
    fn number(&self) -> u64 {
        self.episode.number()
    }

    /// The game that it is played in.
    #[getter]
    fn game(&self) -> Game {
        Game(Arc::clone(&self.rules))
    }

    /// The log, the events and the state, as `simulate --format json` gives them.
    fn report<'py>(&self, py: Python<'py>) -> Value<'py> {
        values::to_python(py, &self.episode.report(&self.rules.game, self.explains))
    }

    /// The text of a record, which `replay` opens and `play --resume` goes on from.
    fn record(&self) -> PyResult<String> {
        Ok(self
            .episode
            .record(&self.rules.game, Chooser::policies(&self.seats))
            .map_err(refuse)?
            .to_json())
    }

    /// A copy with the same dice. With a `seed` it has other dice and no waiting choice, so that
    /// looking ahead in it is fair, and both sides are yours.
    #[pyo3(signature = (*, seed = None))]
    fn clone(&self, seed: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let Some(seed) = seed else { return Ok(self.__copy__()) };
        let seed = Argument::new("seed", seed).whole(0..=u64::MAX)?;
        Ok(Self::imagined(Arc::clone(&self.rules), self.episode.battle(), seed))
    }

    /// What a side sees, as the environments give it. By default that is the side to act.
    #[pyo3(signature = (side = None))]
    fn observe<'py>(
        &self,
        py: Python<'py>,
        side: Option<&Bound<PyAny>>,
    ) -> PyResult<Row<'py, f32>> {
        Ok(self.seen(side)?.features.into_pyarray(py))
    }

    /// Whether each of `action_names` is legal for a side. One with nothing to choose may only pass.
    #[pyo3(signature = (side = None))]
    fn action_masks<'py>(
        &self,
        py: Python<'py>,
        side: Option<&Bound<PyAny>>,
    ) -> PyResult<Row<'py, bool>> {
        Ok(self.seen(side)?.masks.into_pyarray(py))
    }

    /// What each number of `observe` is.
    #[getter]
    fn feature_names(&self) -> Vec<String> {
        rules::feature_names(self.encoding())
    }

    /// The actions by their numbers.
    #[getter]
    fn action_names(&self) -> Vec<String> {
        self.rules.action_names(self.encoding())
    }

    fn __repr__(&self) -> String {
        let (game, episode) = (&self.rules.game, &self.episode);
        let [player, enemy] = Side::BOTH.map(|side| &game[episode.battle().creatures()[side]].name);
        let now = episode.to_act().map_or("over".to_owned(), |side| format!("{side} to act"));
        format!(
            "<mokepon.Battle {player} against {enemy}, turn {}, {now}>",
            episode.battle().turn()
        )
    }

    fn __copy__(&self) -> Self {
        Self {
            rules: Arc::clone(&self.rules),
            episode: self.episode.clone(),
            seats: self.seats.clone(),
            explains: self.explains,
            names: Arc::clone(&self.names),
            policies: self.policies.clone(),
            advisor: Advisor::default(),
            last_asked: None,
        }
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.__copy__()
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, (Game, String, Policies<'py>))> {
        let saved = (&*self.names, self.episode.save(&self.rules.game), self.explains);
        let policies =
            Side::BOTH.map(|side| self.policies[side].as_ref().map(|it| it.bind(py).clone()));
        let restore = py.get_type::<Self>().getattr("_restore")?;
        Ok((restore, (self.game(), values::to_json(&saved)?, policies)))
    }

    #[staticmethod]
    fn _restore(game: &Game, state: &str, policies: Policies) -> PyResult<Self> {
        let (rules, (names, saved, explains)) = (&game.0, values::unpickle(state)?);
        let episode = Episode::restore(&rules.game, rules.resolve(&names)?, &saved);
        let [player, enemy] = policies.map(|given| {
            given.map(|it| Player::read(&Argument::new("policy", &it), rules)).transpose()
        });
        let players = BySide { player: player?, enemy: enemy? };
        let battle =
            Self::new(Arc::clone(rules), Arc::new(names), episode.map_err(refuse)?, players);
        Ok(Self { explains, ..battle })
    }
}

impl Battle {
    pub fn new(
        rules: Arc<Rules>,
        names: Arc<NamedSetup>,
        episode: Episode,
        players: BySide<Option<Player>>,
    ) -> Self {
        let policies = BySide::from_fn(|side| players[side].as_ref().map(|it| it.given.clone()));
        let seats = players.map(|player| Chooser::new(None, player.map(|it| it.bot)));
        let (explains, advisor, last_asked) = Default::default();
        Self { rules, episode, seats, explains, names, policies, advisor, last_asked }
    }

    /// A battle as the side to act may see it, with dice of its own.
    pub fn imagined(rules: Arc<Rules>, battle: &mokepon_core::Battle, seed: u64) -> Self {
        let episode = Episode::imagine(&rules.game, battle, seed);
        Self::new(rules, Arc::default(), episode, BySide::default())
    }

    pub fn encoding(&self) -> &Encoding {
        self.rules.encoding(self.episode.battle().larger_team())
    }

    /// The action of a name or a number.
    pub fn action(&self, argument: &Argument) -> PyResult<Action> {
        if let Some(number) = argument.as_integer() {
            return self.encoding().action(number).map_err(blame(argument.name));
        }
        let name = argument.text("an action's name or number")?;
        let action = self.episode.action_named(&self.rules.game, &name);
        action.map_err(|unknown| IllegalAction::new_err(unknown.to_string()))
    }

    fn seen(&self, side: Option<&Bound<PyAny>>) -> PyResult<Observations> {
        let episode = &self.episode;
        let side = side.map(|side| Argument::new("side", side).side()).transpose()?;
        let side = side.or(episode.to_act()).unwrap_or(Side::Player);
        Ok(self.encoding().observe_episodes(&self.rules.game, std::slice::from_ref(episode), side))
    }
}
