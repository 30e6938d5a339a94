//! The class `Adventure`.

use std::sync::Arc;

use mokepon_core::play::{AdventureView, BattleView, MapView, Session, SessionStep};
use mokepon_core::record::{Record, Recorder};
use mokepon_core::{Policy, Side};
use pyo3::prelude::*;

use crate::argument::Argument;
use crate::errors::{IllegalAction, PlayError, blame, refuse, told};
use crate::game::Game;
use crate::keywords::Keywords;
use crate::rules::Rules;
use crate::runner::run;
use crate::values::{self, Value};

/// A walk over a game's map, with its battles. Get one from `Game.adventure`.
#[pyclass(module = "mokepon")]
#[derive(Clone)]
pub struct Adventure {
    rules: Arc<Rules>,
    session: Session,
}

impl Adventure {
    pub fn start(rules: &Arc<Rules>, mut keywords: Keywords) -> PyResult<Self> {
        let (seed, mut names) = (keywords.seed()?, keywords.player_terms()?);
        names.player = keywords.read("player", |it| it.text("a creature's name"))?;
        let policy = |it: &Argument| it.text("a policy's name")?.parse().map_err(blame(it.name));
        let policy: Policy = keywords.read("enemy_policy", policy)?.unwrap_or_default();
        keywords.finish()?;
        let setup = names.resolve_adventure(&rules.game).map_err(refuse)?;
        let start = Recorder::start_adventure(&rules.game, &setup, seed).map_err(refuse)?;
        let mut session = Session::new(start);
        session.seat(Side::Enemy, Some(policy.into()));
        session.use_lessons(&rules.lessons);
        Ok(Self { rules: Arc::clone(rules), session })
    }

    /// Lets the enemy act, if an exception has kept it from that.
    fn answer(&mut self, py: Python) -> PyResult<()> {
        let (game, session) = (&self.rules.game, &mut self.session);
        run(py, 1, |runner| {
            session.prepare(game, runner).map_err(refuse)?;
            while session.step(game).map_err(PlayError::raise)? == SessionStep::Moved {}
            Ok(())
        })
    }
}

#[pymethods]
impl Adventure {
    /// The names of the moves that `act` takes now: steps, `fight`, `run`, skills and items.
    #[getter]
    fn legal(&self) -> Vec<&str> {
        self.session.legal_names(&self.rules.game)
    }

    /// Makes a move, and lets the enemy answer it. It gives the new lines of the log.
    fn act(&mut self, action: &Bound<PyAny>) -> PyResult<String> {
        let name = Argument::new("act", action).text("a move's name")?;
        let before = self.session.recorder().record().log().len();
        self.answer(action.py())?;
        let (game, illegal) = (&self.rules.game, IllegalAction::new_err);
        let chosen = self.session.recorder().move_named(game, &name);
        let chosen = chosen.map_err(|why| illegal(told(&why)))?;
        self.session.act(game, chosen).map_err(|why| illegal(told(&why)))?;
        self.answer(action.py())?;
        Ok(mokepon_rules::prose::lines(&self.session.recorder().record().log()[before..]))
    }

    /// Where the player stands and what it has, as the protocol's `adventure` has it.
    #[getter]
    fn state<'py>(&self, py: Python<'py>) -> Value<'py> {
        let view = |adventure| AdventureView::new(&self.rules.game, adventure);
        values::to_python(py, &self.session.recorder().adventure().map(view))
    }

    /// The state of the battle that is being fought, or None.
    #[getter]
    fn battle<'py>(&self, py: Python<'py>) -> Value<'py> {
        let view = |battle| BattleView::new(&self.rules.game, battle);
        values::to_python(py, &self.session.recorder().battle().map(view))
    }

    /// The map, as the protocol has it.
    #[getter]
    fn map<'py>(&self, py: Python<'py>) -> Value<'py> {
        let game = &self.rules.game;
        values::to_python(py, &game.map().map(|map| MapView::new(game, map)))
    }

    /// "finished" or "game_over", or None while it goes on.
    #[getter]
    fn result<'py>(&self, py: Python<'py>) -> Value<'py> {
        values::to_python(py, &self.session.recorder().result())
    }

    /// The messages and the battles' logs so far.
    #[getter]
    fn log(&self) -> String {
        mokepon_rules::prose::lines(self.session.recorder().record().log())
    }

    /// The text of a record, which `replay` opens and `adventure --resume` goes on from.
    fn record(&self) -> String {
        self.session.recorder().record().to_json()
    }

    /// A copy with the same dice.
    #[pyo3(name = "clone")]
    fn copy(&self) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Game, String))> {
        let restore = py.get_type::<Self>().getattr("_restore")?;
        Ok((restore, (Game(Arc::clone(&self.rules)), self.record())))
    }

    #[staticmethod]
    fn _restore(game: &Game, record: &str) -> PyResult<Self> {
        let resumed = Record::from_json(record).and_then(|record| record.resume(&game.0.game));
        let mut session = Session::new(resumed.map_err(refuse)?);
        session.use_lessons(&game.0.lessons);
        Ok(Self { rules: Arc::clone(&game.0), session })
    }
}
