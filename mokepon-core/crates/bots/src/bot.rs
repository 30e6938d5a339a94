use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use mokepon_engine::battle::{Action, Battle, BySide, Lineup, Position, Side};
use mokepon_engine::dice::{Dice, SeededDice};
use mokepon_engine::runner::{Cancelled, Runner};
use mokepon_rules::game::Game;

use super::custom::{Choose, Custom, Question};
use super::exact::Solutions;
use super::greedy::Greedy;
use super::solver::{Cost, DEFAULT_BUDGET, Play, SEARCH_COST, Solver, UNWATCHED, Unsolved, Watch};
use super::strong::{Lessons, Strong, Subject};
use super::{Policy, PolicyError, search};

/// The most decisions of `search` that a bot remembers.
const DECISIONS: usize = 50_000;

/// A policy at work. Keep one for many battles: it remembers what it has worked out, which makes
/// it quicker and never changes a choice.
///
/// ```
/// # use mokepon_core::*;
/// let game = Game::classic();
/// let (mut bot, mut dice) = (Bot::new(Policy::Greedy), SeededDice::new(42, 0));
/// let mut battle = Battle::start(&game, &Setup::default(), &mut dice, &mut ());
/// while battle.ending().is_none() {
///     let action = bot.choose(&game, &battle, &mut dice)?;
///     battle.act(&game, action, &mut dice, &mut ())?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Bot {
    method: Method,
    budget: u32,
    /// By the game's fingerprint, too.
    decisions: BTreeMap<(u64, Position), Action>,
    solutions: Solutions,
    /// The bot that `best` replies to, if it knows of one.
    rival: Option<Box<Bot>>,
    strong: Strong,
    greedy: Greedy,
}

#[derive(Clone, Debug)]
enum Method {
    BuiltIn(Policy),
    Custom(Custom),
}

impl Bot {
    /// A bot that follows `policy`.
    pub fn new(policy: Policy) -> Self {
        Self::with_budget(policy, DEFAULT_BUDGET)
    }

    /// As [`new`](Self::new), with the most positions that [`Policy::Best`] or
    /// [`Policy::Perfect`] may solve.
    pub fn with_budget(policy: Policy, budget: u32) -> Self {
        Self::of(Method::BuiltIn(policy), budget)
    }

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

    /// Has it go by these lessons and add to them, in place of ones of its own. Only `strong` reads them.
    #[must_use]
    pub fn with_lessons(self, lessons: &Lessons) -> Self {
        Self { strong: Strong::new(lessons), ..self }
    }

    /// What it has learnt, which its clones share.
    pub fn lessons(&self) -> &Lessons {
        &self.strong.lessons
    }

    fn of(method: Method, budget: u32) -> Self {
        let (decisions, solutions, rival, strong, greedy) = Default::default();
        Self { method, budget, decisions, solutions, rival, strong, greedy }
    }

    /// The policy that it follows. A custom bot gives `Greedy`, which is how hints imagine it.
    pub fn policy(&self) -> Policy {
        self.built_in().unwrap_or(Policy::Greedy)
    }

    /// The policy that it follows, unless it is a custom bot.
    pub fn built_in(&self) -> Option<Policy> {
        match self.method {
            Method::BuiltIn(policy) => Some(policy),
            Method::Custom(_) => None,
        }
    }

    /// What reports call it.
    pub fn name(&self) -> &str {
        match &self.method {
            Method::BuiltIn(policy) => policy.name(),
            Method::Custom(custom) => &custom.name,
        }
    }

    /// An action for the side to act, which goes by the battle [as it is seen](Battle::as_seen).
    /// Of the built-in policies `Random` rolls the dice, and `Perfect` and `Strong` do where they mix
    /// their actions.
    #[inline]
    pub fn choose(
        &mut self,
        game: &Game,
        battle: &Battle,
        dice: &mut impl Dice,
    ) -> Result<Action, PolicyError> {
        self.choose_watched(game, battle, dice, UNWATCHED)
    }

    #[inline]
    fn choose_watched(
        &mut self,
        game: &Game,
        battle: &Battle,
        dice: &mut impl Dice,
        watch: Watch,
    ) -> Result<Action, PolicyError> {
        // Most choices in a batch are these two, which cannot fail.
        match (&self.method, battle.to_act()) {
            (Method::BuiltIn(Policy::Random), _) => {
                battle.random_action(game, dice).ok_or(PolicyError::Over)
            }
            (Method::BuiltIn(Policy::Greedy), Some(side)) => {
                Ok(self.greedy.choose(game, battle, side))
            }
            _ => self.think(game, battle, dice, watch),
        }
    }

    /// As [`choose`](Self::choose), but it leaves the dice where they are. A record holds only the
    /// action, so choosing must leave no other trace.
    #[doc(hidden)]
    #[inline]
    pub fn choose_without_trace(
        &mut self,
        game: &Game,
        battle: &Battle,
        dice: &mut SeededDice,
        watch: Watch,
    ) -> Result<Action, PolicyError> {
        match self.method {
            // These only read the choice's word.
            Method::BuiltIn(_) => self.choose_watched(game, battle, dice, watch),
            Method::Custom(_) => self.think(game, battle, &mut dice.clone(), watch),
        }
    }

    #[inline(never)]
    fn think(
        &mut self,
        game: &Game,
        battle: &Battle,
        dice: &mut dyn Dice,
        watch: Watch,
    ) -> Result<Action, PolicyError> {
        let (side, battle) = (battle.to_act().ok_or(PolicyError::Over)?, &*battle.as_seen());
        let decided = match self.method {
            Method::Custom(ref mut custom) => return custom.choose(game, battle, dice),
            Method::BuiltIn(policy) => self.decide(policy, game, battle, side, watch),
        };
        let policy = self.policy();
        let play = decided.map_err(|why| PolicyError::Unsolved(policy, why))?;
        play.action(game, battle, dice).ok_or(PolicyError::Over)
    }

    /// What it may do, for a solver. `side` must be the side to act.
    #[doc(hidden)]
    pub fn play(
        &mut self,
        game: &Game,
        battle: &Battle,
        side: Side,
        watch: Watch,
    ) -> Result<Play, Unsolved> {
        match self.method {
            Method::Custom(ref custom) => custom.play(game, &battle.as_seen(), watch),
            Method::BuiltIn(policy) => self.decide(policy, game, battle, side, watch),
        }
    }

    /// The same bot with another budget, which shares only its lessons with this one.
    fn renewed(&self, budget: Option<u32>, learning: usize) -> Self {
        let mut bot = Self::of(self.method.clone(), budget.unwrap_or(self.budget));
        (bot.strong.lessons, bot.strong.learning) = (self.lessons().clone(), learning);
        bot
    }

    /// The most positions that it may solve, if it solves any.
    #[doc(hidden)]
    pub fn solving_budget(&self) -> Option<u32> {
        self.built_in().is_some_and(Policy::solves).then_some(self.budget)
    }

    /// Both bots [renewed](Self::renewed) and [paired](Self::pair). `strong` goes by this learning.
    #[doc(hidden)]
    pub fn renewed_pair(bots: &BySide<Self>, budget: Option<u32>, learning: usize) -> BySide<Self> {
        let mut bots = BySide::from_fn(|side| bots[side].renewed(budget, learning));
        Self::pair(bots.as_mut().map(Some));
        bots
    }

    /// Seats two bots, or one and someone else, against each other. `best` is told what it meets, and
    /// bots that would work the same things out share them. Whatever takes both seats' bots does this.
    pub fn pair(BySide { mut player, mut enemy }: BySide<Option<&mut Self>>) {
        if let (Some(player), Some(enemy)) = (&mut player, &mut enemy)
            && player.learns() == enemy.learns()
            && player.lessons().are_like(enemy.lessons())
        {
            match enemy.lessons().is_empty() {
                true => enemy.strong.lessons = player.lessons().clone(),
                false if player.lessons().is_empty() => {
                    player.strong.lessons = enemy.lessons().clone()
                }
                false => {}
            }
        }
        player.iter_mut().for_each(|it| it.meet(enemy.as_deref()));
        enemy.iter_mut().for_each(|it| it.meet(player.as_deref()));
        if let (Some(player), Some(enemy)) = (player, enemy)
            && player.is_perfect()
            && enemy.is_perfect()
            && player.budget == enemy.budget
        {
            enemy.solutions = player.solutions.clone();
        }
    }

    fn meet(&mut self, rival: Option<&Self>) {
        let rival = rival.filter(|it| match &it.method {
            Method::BuiltIn(policy) => *policy != Policy::Random,
            Method::Custom(custom) => custom.is_known(),
        });
        let is_same = match (&self.rival, rival) {
            (Some(old), Some(new)) => old.plays_as(new),
            (old, new) => old.is_none() && new.is_none(),
        };
        if self.built_in() == Some(Policy::Best) && !is_same {
            self.rival = rival.map(|it| it.renewed(None, it.strong.learning).into());
            self.solutions = Solutions::default();
        }
    }

    fn plays_as(&self, other: &Self) -> bool {
        match (&self.method, &other.method) {
            (Method::Custom(own), Method::Custom(others)) => own.is(others),
            _ => {
                (self.built_in(), self.strong.learning) == (other.built_in(), other.strong.learning)
                    && self.lessons().are_like(other.lessons())
            }
        }
    }

    /// Whether it plays for both sides' best. That is the best reply to another bot that solves.
    #[doc(hidden)]
    pub fn is_perfect(&self) -> bool {
        self.built_in() == Some(Policy::Perfect)
            || self.rival.as_ref().is_some_and(|it| it.solving_budget().is_some())
    }

    /// This bot, or `strong` in its place if it must solve in order to play.
    #[doc(hidden)]
    #[must_use]
    pub fn stand_in(&self) -> Self {
        let strong = || Self::new(Policy::Strong).with_lessons(self.lessons());
        self.solving_budget().map_or_else(|| self.clone(), |_| strong())
    }

    /// Drops what it and its clones have solved of other matchups.
    #[doc(hidden)]
    pub fn turn_to(&self, lineup: &Lineup) {
        self.solutions.turn_to(lineup);
    }

    /// Takes over a solver that has been given this bot's own plays.
    #[doc(hidden)]
    pub fn adopt(&self, solver: Solver) {
        self.solutions.adopt(solver.for_play());
    }

    /// Whether it must learn a game in order to play it.
    #[doc(hidden)]
    pub fn learns(&self) -> bool {
        self.built_in() == Some(Policy::Strong)
    }

    /// What it must learn in order to play a game in teams of this size, if anything.
    #[doc(hidden)]
    pub fn subject<'g>(&self, game: &'g Game, team_size: usize) -> Option<Subject<'g>> {
        self.learns().then_some(Subject { game, team_size, learning: self.strong.learning })
    }

    /// Learns that now, where a runner can show it and cancel it.
    #[doc(hidden)]
    pub fn prepare(
        &self,
        game: &Game,
        team_size: usize,
        runner: &dyn Runner,
    ) -> Result<(), Cancelled> {
        self.lessons().study(self.subject(game, team_size), runner)
    }

    /// What `side` does: one action, or else what is left to the dice.
    #[inline]
    fn decide(
        &mut self,
        policy: Policy,
        game: &Game,
        battle: &Battle,
        side: Side,
        watch: Watch,
    ) -> Result<Play, Unsolved> {
        Ok(match policy {
            Policy::Random => Play::Evenly,
            Policy::Greedy => {
                let action = self.greedy.choose(game, battle, side);
                if let work @ 1.. = self.greedy.work() {
                    watch(Cost::work(work.into()))?;
                }
                Play::Only(action)
            }
            _ if battle.legal_actions(game).nth(1).is_none() => {
                battle.legal_actions(game).next().map_or(Play::Evenly, Play::Only)
            }
            Policy::Search => {
                // A solver's budget allows for searches by their number, but it may be cancelled.
                watch(Cost::default())?;
                Play::Only(self.search(game, &battle.as_seen(), side))
            }
            Policy::Strong => self.strong.play(game, battle, side, watch)?,
            Policy::Best if !self.is_perfect() => {
                let searches = self.rival.as_ref().is_some_and(|it| it.policy() == Policy::Search);
                let budget = self.budget / if searches { SEARCH_COST } else { 1 };
                let rival = |at: &Battle| match &mut self.rival {
                    Some(rival) => rival.play(game, at, side.other(), watch),
                    None => Ok(Play::Evenly),
                };
                self.solutions.best(game, battle, (side, budget), rival, watch)?
            }
            Policy::Best | Policy::Perfect => {
                let hunch = self.greedy.choose(game, battle, side);
                self.solutions.perfect(game, battle, (side, self.budget), hunch, watch)?
            }
        })
    }

    fn search(&mut self, game: &Game, battle: &Battle, side: Side) -> Action {
        if self.decisions.len() == DECISIONS {
            self.decisions.clear();
        }
        let known = self.decisions.entry((game.fingerprint, battle.position()));
        *known.or_insert_with(|| search::choose(game, battle, side, &mut self.greedy))
    }
}

impl From<Policy> for Bot {
    fn from(policy: Policy) -> Self {
        Self::new(policy)
    }
}

impl Default for Bot {
    fn default() -> Self {
        Self::new(Policy::default())
    }
}
