//! What the solver is told of the sides' choices, and the options that those give a position.

use std::convert::Infallible;

use mokepon_engine::battle::{Action, Battle, Side};
use mokepon_engine::dice::{Dice, Roll};
use mokepon_rules::game::{Clock, Game, ItemId};

use super::budget::Unsolved;

/// What the side to act does in a position.
#[derive(Clone, Debug)]
pub enum Play {
    /// As the random policy does.
    Evenly,
    /// Whatever gives the solver's own side the best chance.
    Best,
    /// The solver's own side plays for its best chance, and the other for that side's worst. It must
    /// be the play of every position.
    Perfect,
    Only(Action),
    /// Each of these, with its probability.
    Mixed(Vec<(Action, f64)>),
}

impl Play {
    /// The action that the dice make of it, unless the battle is over. It must not be a solver's own.
    pub fn action(&self, game: &Game, battle: &Battle, dice: &mut dyn Dice) -> Option<Action> {
        match self {
            Self::Only(action) => Some(*action),
            Self::Mixed(mix) => draw(mix, dice),
            Self::Evenly | Self::Best | Self::Perfect => battle.random_action(game, dice),
        }
    }
}

/// One of several actions, by their shares.
fn draw(mix: &[(Action, f64)], dice: &mut dyn Dice) -> Option<Action> {
    const FINENESS: u32 = 1 << 31;
    let (&(last, _), others) = mix.split_last()?;
    let roll = if others.is_empty() { 0 } else { dice.one_of(FINENESS, Roll::Choice) };
    let mut left = f64::from(roll) / f64::from(FINENESS);
    let drawn = others.iter().find(|(_, share)| {
        left -= share;
        left < 0.0
    });
    Some(drawn.map_or(last, |&(action, _)| action))
}

/// Says what is played in each position. One solver must always be given the same plays.
pub trait Plays: FnMut(&Battle) -> Result<Play, Unsolved> {}

impl<F: FnMut(&Battle) -> Result<Play, Unsolved>> Plays for F {}

/// The ways in which a position can go on. It is reused, to save allocating for each.
#[derive(Default)]
pub(super) struct Options {
    /// Row by row: a row for each action of the side to act.
    pub choices: Vec<Choice>,
    pub shape: Shape,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Shape {
    pub goal: Goal,
    /// The other side's secret replies to each action, or else 1.
    pub columns: u16,
}

/// How a position's value comes of its rows.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Goal {
    /// Chance picks one, so together they are a single option.
    #[default]
    Mean,
    Highest,
    Lowest,
}

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub action: Action,
    reply: Option<Action>,
    /// The weight of its outcomes.
    pub share: f64,
}

impl Options {
    /// `own` is the solver's side.
    #[inline]
    pub fn list(&mut self, play: &Play, game: &Game, battle: &Battle, own: Side) {
        let choice = |action, share| Choice { action, reply: None, share };
        self.choices.clear();
        self.shape = Shape { goal: Goal::Mean, columns: 1 };
        match play {
            Play::Evenly => {
                battle.random_actions(game).for_each(|it| self.choices.push(choice(it, 1.0)));
                let each = 1.0 / self.choices.len() as f64;
                self.choices.iter_mut().for_each(|choice| choice.share = each);
            }
            Play::Best => {
                self.shape.goal = Goal::Highest;
                battle.legal_actions(game).for_each(|it| self.choices.push(choice(it, 1.0)));
            }
            Play::Perfect => self.list_for_both(game, battle, own),
            Play::Only(action) => self.choices.push(choice(*action, 1.0)),
            Play::Mixed(mix) => {
                self.choices.extend(mix.iter().map(|&(it, share)| choice(it, share)))
            }
        }
    }

    fn list_for_both(&mut self, game: &Game, battle: &Battle, own: Side) {
        self.shape.goal = if battle.to_act() == Some(own) { Goal::Highest } else { Goal::Lowest };
        let mut replies = Vec::new();
        let is_secret = game.settings().clock == Clock::Speed && !battle.is_replacing();
        if is_secret && let Some(any) = battle.legal_actions(game).next() {
            let Ok(()) =
                battle.visit_successors(game, any, &mut battle.clone(), |_, waiting, _| {
                    replies.extend(worth_trying(game, waiting, own));
                    Ok::<_, Infallible>(())
                });
        }
        self.shape.columns = replies.len().max(1) as u16;
        for action in worth_trying(game, battle, own) {
            // An item is used openly, so it goes the same way in every column.
            let reply = |column| replies.get(column).filter(|_| !matches!(action, Action::Item(_)));
            let choice = |column| Choice { action, reply: reply(column).copied(), share: 1.0 };
            self.choices.extend((0..self.shape.columns.into()).map(choice));
        }
    }
}

/// The legal actions. But the side that is content with a battle without end takes up only a better
/// tool, or it would swap two of them for ever, which takes no turn.
fn worth_trying<'a>(game: &'a Game, battle: &'a Battle, own: Side) -> impl Iterator<Item = Action> {
    let side = battle.to_act().unwrap_or(own);
    let foe = &game[battle.fighter(side.other()).creature()].types;
    let bonus = move |item: ItemId| game[item].tool().map(|tool| tool.bonus_against_any(foe));
    battle.legal_actions(game).filter(move |&action| match action {
        Action::Item(item) if side != own && bonus(item).is_some() => {
            bonus(item) > battle.inventory(side).equipped().and_then(bonus)
        }
        Action::Item(_) | Action::Skill(_) | Action::Pass | Action::Switch(_) => true,
    })
}

/// Battles to play outcomes in.
pub(super) struct Scratch([Battle; 2]);

impl Scratch {
    pub fn like(battle: &Battle) -> Self {
        Self([battle.clone(), battle.clone()])
    }
}

impl Choice {
    /// Plays it once, and gives the work that it took.
    pub fn take(self, game: &Game, battle: &mut Battle, dice: &mut impl Dice) -> u32 {
        let act = |action| Some(battle.act_and_weigh(game, battle.to_act()?, action, dice));
        [self.action].into_iter().chain(self.reply).filter_map(act).sum()
    }

    /// See [`Battle::visit_successors`].
    #[inline]
    pub fn visit_outcomes<E>(
        self,
        game: &Game,
        battle: &Battle,
        Scratch([waiting, after]): &mut Scratch,
        visit: impl FnMut(f64, &Battle, u32) -> Result<(), E>,
    ) -> Result<(), E> {
        let (from, action) = match self.reply {
            None => (battle, self.action),
            Some(reply) => {
                // A secret choice rolls nothing, so its one outcome is left in `waiting`.
                battle.visit_successors(game, self.action, waiting, |_, _, _| Ok(()))?;
                (&*waiting, reply)
            }
        };
        from.visit_successors(game, action, after, visit)
    }
}
