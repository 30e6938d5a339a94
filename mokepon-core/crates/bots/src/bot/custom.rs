//! A library user's own policy.

use std::fmt;
use std::num::NonZeroUsize;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use mokepon_engine::battle::{Action, Battle, Side};
use mokepon_engine::dice::{Dice, Roll};
use mokepon_rules::game::Game;
use mokepon_rules::limits;
use mokepon_rules::prose::counted;

use crate::PolicyError;
use crate::solver::{Cost, Play, Unsolved, Watch};

/// The most sequences of rolls behind one choice that exact odds will try.
const WAYS: usize = 10_000;

/// One choice that a [batched bot](super::Bot::batched) is asked to make.
#[derive(Clone, Copy, Debug)]
pub struct Question<'a> {
    /// The battle, as the side to act may see it.
    pub battle: &'a Battle,
    /// That side.
    pub side: Side,
    /// A random number for this choice. It comes from the seed, and tells nothing of other rolls.
    pub luck: u32,
}

impl<'a> Question<'a> {
    #[doc(hidden)]
    pub fn new(battle: &'a Battle, luck: u32) -> Self {
        Self {
            battle,
            side: battle.to_act().expect("only a battle that goes on is asked about"),
            luck,
        }
    }

    #[doc(hidden)]
    pub fn luck(dice: &mut (impl Dice + ?Sized)) -> u32 {
        dice.one_of(u32::MAX, Roll::Choice)
    }
}

type ChooseOne = dyn Fn(&Game, &Battle, &mut dyn Dice) -> Action + Send + Sync;
type ChooseMany = dyn Fn(&Game, &[Question]) -> Result<Vec<Action>, String> + Send + Sync;

pub(super) enum Choose {
    One(Box<ChooseOne>),
    Many(NonZeroUsize, Box<ChooseMany>),
}

#[derive(Clone)]
pub(super) struct Custom {
    pub name: String,
    pub by_position: bool,
    /// Wrapped so that a `Bot` stays unwind safe. After a panic the function is its owner's affair.
    choose: Arc<AssertUnwindSafe<Choose>>,
    tools_in_a_row: u32,
}

impl Custom {
    pub fn new(name: &str, choose: Choose) -> Self {
        let choose = Arc::new(AssertUnwindSafe(choose));
        Self { name: name.to_owned(), by_position: false, choose, tools_in_a_row: 0 }
    }

    /// Whether a solver can list what it may do.
    pub fn is_known(&self) -> bool {
        self.by_position && matches!(self.choose.0, Choose::One(_))
    }

    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.choose, &other.choose)
    }

    pub fn at_once(&self) -> usize {
        match self.choose.0 {
            Choose::One(_) => 1,
            Choose::Many(most, _) => most.get(),
        }
    }

    pub fn choose(
        &mut self,
        game: &Game,
        battle: &Battle,
        dice: &mut dyn Dice,
    ) -> Result<Action, PolicyError> {
        let action = match &self.choose.0 {
            Choose::One(choose) => choose(game, battle, dice),
            Choose::Many(..) => {
                self.pick_all(game, &[Question::new(battle, Question::luck(dice))])?[0]
            }
        };
        self.accept(game, [(battle, action)]).map(|()| action).map_err(|(_, why)| why)
    }

    /// Asks a bot that takes several questions at once. An error comes with its question's index.
    pub fn choose_all(
        &mut self,
        game: &Game,
        questions: &[Question],
    ) -> Result<Vec<Action>, (usize, PolicyError)> {
        let actions = self.pick_all(game, questions).map_err(|why| (0, why))?;
        let choices = questions.iter().map(|it| it.battle).zip(actions.iter().copied());
        self.accept(game, choices).map(|()| actions)
    }

    fn pick_all(&self, game: &Game, questions: &[Question]) -> Result<Vec<Action>, PolicyError> {
        let Choose::Many(_, choose) = &self.choose.0 else {
            unreachable!("it takes one at a time")
        };
        let why = match choose(game, questions) {
            Ok(actions) if actions.len() == questions.len() => return Ok(actions),
            Ok(actions) => format!(
                "it gave {} for {}",
                counted(actions.len() as u64, "action"),
                counted(questions.len() as u64, "battle")
            ),
            Err(why) => why,
        };
        Err(PolicyError::Failed { policy: self.name.clone(), why })
    }

    /// A battle that never gets past its tools is the last to be asked about, so one count serves.
    fn accept<'a>(
        &mut self,
        game: &Game,
        choices: impl IntoIterator<Item = (&'a Battle, Action)>,
    ) -> Result<(), (usize, PolicyError)> {
        let (policy, mut only_tools) = (|| self.name.clone(), true);
        for (index, (battle, action)) in choices.into_iter().enumerate() {
            let illegal = |why| (index, PolicyError::Illegal { policy: policy(), why });
            battle.check(game, action).map_err(illegal)?;
            only_tools &= action.is_tool(game);
        }
        self.tools_in_a_row = if only_tools { self.tools_in_a_row + 1 } else { 0 };
        if self.tools_in_a_row > limits::TOOLS_IN_A_ROW {
            return Err((0, PolicyError::Endless { policy: policy() }));
        }
        Ok(())
    }

    /// Every action that it may take, found by answering its rolls in every way.
    pub fn play(&self, game: &Game, battle: &Battle, watch: Watch) -> Result<Play, Unsolved> {
        let (Choose::One(choose), true) = (&self.choose.0, self.by_position) else {
            return Err(Unsolved::OwnPolicy);
        };
        let mut mix: Vec<(Action, f64)> = Vec::new();
        let ways = Battle::choices(|dice| choose(game, battle, dice));
        for (tried, (probability, action)) in ways.enumerate() {
            if tried == WAYS || battle.check(game, action).is_err() {
                return Err(Unsolved::OwnPolicy);
            }
            watch(Cost::work(1))?;
            match mix.iter_mut().find(|(known, _)| *known == action) {
                Some((_, share)) => *share += probability,
                None => mix.push((action, probability)),
            }
        }
        Ok(Play::Mixed(mix))
    }
}

impl fmt::Debug for Custom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Custom").field("name", &self.name).finish_non_exhaustive()
    }
}
