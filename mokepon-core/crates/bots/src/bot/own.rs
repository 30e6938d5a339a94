//! Making a bot of a library user's own function.

use std::num::NonZeroUsize;

use mokepon_engine::battle::{Action, Battle};
use mokepon_engine::dice::Dice;
use mokepon_rules::game::Game;

use super::custom::{Choose, Custom, Question};
use super::{Bot, Method};
use crate::PolicyError;
use crate::solver::DEFAULT_BUDGET;

impl Bot {
    /// A bot that follows a policy of your own, which reports call `name`.
    ///
    /// `choose` gives a legal action for the side to act. If it needs chance, it should roll the
    /// dice that it is given, with [`Roll::Other`](mokepon_engine::dice::Roll::Other) or once with
    /// [`Roll::Choice`](mokepon_engine::dice::Roll::Choice). A seed then gives the same battles on any threads.
    ///
    /// ```
    /// # use mokepon_core::{*, analysis::*};
    /// let spendthrift = Bot::custom("spendthrift", |game, battle, _dice| {
    ///     let skills = battle.usable_skills(game);
    ///     let dearest = skills.iter().max_by_key(|&&skill| game[skill].cost);
    ///     dearest.map_or(Action::Pass, |&skill| Action::Skill(skill))
    /// });
    /// let bots = BySide { player: spendthrift.by_position(), enemy: Bot::new(Policy::Random) };
    ///
    /// let game = Game::classic();
    /// let (impike, brinejaw) = (game.creature("Impike")?, game.creature("Brinejaw")?);
    /// let setup = Setup::default().player(impike).enemy(brinejaw).terrain(game.terrain("path")?);
    /// let tally = Batch::new(&game).bots(bots.clone()).tally(&setup, 42, 0..1000)?;
    ///
    /// let mut question = OddsQuestion::new(&game, setup);
    /// question.bots = bots;
    /// let odds = question.answer(|| 42, &OneThread)?;
    /// assert!(matches!(odds.chance, Chance::Exact(_)));
    /// assert!((odds.chance.win() - tally.win_rate()).abs() < 0.05);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn custom(
        name: &str,
        choose: impl Fn(&Game, &Battle, &mut dyn Dice) -> Action + Send + Sync + 'static,
    ) -> Self {
        Self::of(Method::Custom(Custom::new(name, Choose::One(Box::new(choose)))), DEFAULT_BUDGET)
    }

    /// A bot of your own that is asked about up to `at_once` battles in one call, as suits a neural
    /// network or another language. Runs of many battles then play that many side by side.
    ///
    /// `choose` gives a legal action for each question, or a reason to stop the run.
    ///
    /// ```
    /// # use mokepon_core::*;
    /// let first = Bot::batched("first", 256.try_into()?, |game, questions| {
    ///     Ok(questions.iter().flat_map(|it| it.battle.legal_actions(game).next()).collect())
    /// });
    /// let (game, bots) = (Game::classic(), BySide { player: first, enemy: Bot::default() });
    /// assert_eq!(Batch::new(&game).bots(bots).tally(&Setup::default(), 42, 0..1000)?.battles, 1000);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn batched(
        name: &str,
        at_once: NonZeroUsize,
        choose: impl Fn(&Game, &[Question]) -> Result<Vec<Action>, String> + Send + Sync + 'static,
    ) -> Self {
        let choose = Choose::Many(at_once, Box::new(choose));
        Self::of(Method::Custom(Custom::new(name, choose)), DEFAULT_BUDGET)
    }

    /// How many battles it takes in one call.
    #[inline]
    #[doc(hidden)]
    pub fn at_once(&self) -> usize {
        match &self.method {
            Method::BuiltIn(_) => 1,
            Method::Custom(custom) => custom.at_once(),
        }
    }

    /// The choices of a bot that takes several battles [at once](Self::at_once).
    #[doc(hidden)]
    pub fn choose_all(
        &mut self,
        game: &Game,
        questions: &[Question],
    ) -> Result<Vec<Action>, (usize, PolicyError)> {
        let Method::Custom(custom) = &mut self.method else {
            unreachable!("it takes one at a time")
        };
        custom.choose_all(game, questions)
    }

    /// Promises that a [custom](Self::custom) bot goes by the battle's [position](Battle::position)
    /// and its dice alone, and not by the turn, the time or a memory. Its odds can then be exact.
    #[must_use]
    pub fn by_position(mut self) -> Self {
        if let Method::Custom(custom) = &mut self.method {
            custom.by_position = true;
        }
        self
    }
}
