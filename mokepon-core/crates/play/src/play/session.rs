//! A game in progress, and who moves in it.

use mokepon_bots::{Advisor, Hint, HintError, Lessons};
use mokepon_engine::battle::{Action, Battle, Side};
use mokepon_engine::runner::{Cancelled, Runner};
use mokepon_rules::game::{Clock, Game};

use crate::chooser::{ChooseError, Chooser, Seats};
use crate::record::Recorder;
use crate::script::{Script, ScriptCursor};
use crate::world::{Move, MoveError};

/// A battle or an adventure in progress, with its bots and its record.
///
/// Call [`step`](Self::step) until it asks, then give the answer to [`act`](Self::act). It does
/// not hold its [`Game`], so it can be stored anywhere; every method needs the one it began with.
#[derive(Clone, Debug)]
pub struct Session {
    recorder: Recorder,
    seats: Seats,
    /// Answers in place of whoever would be asked.
    script: Option<ScriptCursor>,
    passes_unasked: bool,
    pub(super) last_mover: Option<Side>,
    advisor: Advisor,
}

/// What came of [`Session::step`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SessionStep {
    /// A move was made. [`Recorder::report`] tells of it.
    Moved,
    /// This side's move is the caller's to make.
    Ask(Side),
    /// The game is over, or a script has run out.
    Stopped,
}

impl Session {
    /// Goes on with a new or resumed game. Bots take the sides for which its record has a policy,
    /// which in a new game is the enemy's.
    pub fn new(recorder: Recorder) -> Self {
        let policies = recorder.record().policies();
        let mut seats = policies.map(|policy| Chooser::new(None, policy.map(Into::into)));
        Chooser::pair(&mut seats);
        let (script, passes_unasked, last_mover, advisor) = Default::default();
        Self { recorder, seats, script, passes_unasked, last_mover, advisor }
    }

    /// Has its hints, and the bots that are seated now, go by these lessons.
    pub fn use_lessons(&mut self, lessons: &Lessons) {
        Side::BOTH.into_iter().for_each(|side| self.seats[side].teach(lessons));
        Chooser::pair(&mut self.seats);
        self.advisor.lessons = lessons.clone();
    }

    /// Gives a side's actions in battle to a bot, or with `None` to the caller, from now on.
    pub fn seat(&mut self, side: Side, bot: Option<Chooser>) {
        self.seats[side] = bot.unwrap_or_else(Chooser::caller);
        Chooser::pair(&mut self.seats);
        self.recorder.set_policies(Chooser::policies(&self.seats));
    }

    /// Has a pass made without asking wherever it is the only move, as suits a person.
    pub fn pass_unasked(&mut self) {
        self.passes_unasked = true;
    }

    /// Has a script make the moves that would be asked for. Fails if one of its steps names nothing.
    pub fn follow(&mut self, game: &Game, script: Script) -> Result<(), ChooseError> {
        let script = ScriptCursor::new(script, true);
        let now = self.recorder.situation();
        script.check_names(game, now, now.to_act().unwrap_or(Side::Player))?;
        self.script = Some(script);
        Ok(())
    }

    /// The steps of that script that have not been taken.
    pub fn unused_steps(&self) -> &[String] {
        self.script.as_ref().map_or(&[], ScriptCursor::unused)
    }

    /// Turns to another game of the same `Game`, with the same bots and all that they have learnt.
    pub fn begin_another(&mut self, recorder: Recorder) {
        (self.recorder, self.last_mover) = (recorder, None);
        Chooser::restart(&mut self.seats);
        self.recorder.set_policies(Chooser::policies(&self.seats));
    }

    /// Has any bot that must learn the game do so now, with its progress shown by a runner. Without
    /// this it learns at its first move.
    pub fn prepare(&self, game: &Game, runner: &dyn Runner) -> Result<(), Cancelled> {
        let size = self.recorder.battle().map_or(1, Battle::larger_team);
        self.recorder.to_act().map_or(Ok(()), |_| Chooser::prepare(&self.seats, game, size, runner))
    }

    /// A hint for the side to act. An opponent that is no bot is taken to play at random.
    pub fn hint(&mut self, game: &Game, runner: &dyn Runner) -> Result<Hint, HintError> {
        let battle = self.recorder.battle().ok_or(HintError::NoBattle)?;
        Chooser::lessons(&self.seats).inspect(|&it| self.advisor.lessons = it.clone());
        self.advisor.hint(game, battle, Chooser::policies(&self.seats), runner)
    }

    /// Makes the next move, unless the caller has to choose it.
    pub fn step(&mut self, game: &Game) -> Result<SessionStep, ChooseError> {
        let Some(side) = self.recorder.to_act() else { return Ok(SessionStep::Stopped) };
        let pass = Move::Act(Action::Pass);
        let chosen = match (&mut self.seats[side], &mut self.script) {
            (seat, _) if !seat.is_caller() && self.recorder.battle().is_some() => {
                self.recorder.choose(game, seat)?.map(Move::Act)
            }
            (_, Some(script)) => {
                self.recorder.battle().inspect(|battle| script.repeat_if_taken_back(battle));
                script.next(game, self.recorder.situation())?
            }
            _ if self.passes_unasked && self.recorder.legal_moves(game) == [pass] => Some(pass),
            _ => return Ok(SessionStep::Ask(side)),
        };
        let Some(chosen) = chosen else { return Ok(SessionStep::Stopped) };
        self.act(game, chosen).expect("bots and scripts give legal moves");
        Ok(SessionStep::Moved)
    }

    /// Makes a move for the side to act. A refused move changes nothing.
    pub fn act(&mut self, game: &Game, chosen: impl Into<Move>) -> Result<(), MoveError> {
        let mover = self.recorder.to_act();
        self.recorder.act(game, chosen).map(|()| self.last_mover = mover)
    }

    /// The game as it stands, what the last move did, the record and the result.
    pub fn recorder(&self) -> &Recorder {
        &self.recorder
    }

    /// Whether the last move is a choice that waits under the speed clock. Show nobody anything of it.
    pub fn is_last_move_secret(&self) -> bool {
        self.recorder.battle().is_some_and(Battle::has_waiting_choice)
    }

    /// Whether this move, if it were made now, would be a secret from someone else at the keyboard.
    pub fn must_hide(&self, game: &Game, chosen: Move) -> bool {
        let waits = |battle: &Battle| !battle.has_waiting_choice() && !battle.is_replacing();
        game.settings().clock == Clock::Speed
            && self.seats.player.is_caller()
            && self.seats.enemy.is_caller()
            && self.recorder.battle().is_some_and(waits)
            && matches!(chosen, Move::Act(action) if !matches!(action, Action::Item(_)))
    }

    /// The names of the moves that can be made now.
    pub fn legal_names<'g>(&self, game: &'g Game) -> Vec<&'g str> {
        self.recorder.legal_moves(game).into_iter().map(|legal| legal.name(game)).collect()
    }
}
