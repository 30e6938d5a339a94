//! A game's actions as numbers, its battles as rows of numbers, and their endings as rewards.

use mokepon_engine::battle::{Action, Battle, Ending, Setup, Side};
use mokepon_engine::dice::SeededDice;
use mokepon_rules::game::{Game, TeamPlace};
use mokepon_rules::limits;

use super::features::FeatureSet;
use super::writer::{Feature, FeatureValues, Names};
use crate::episode::Episode;

/// The actions and the features of a game with teams of up to some size. They depend on the game's
/// stats, skills, effects, items, types, terrains and clock, and not on its creatures.
///
/// ```
/// # use mokepon_core::{*, environment::Encoding};
/// let game = Game::classic();
/// let encoding = Encoding::new(&game, 1);
/// let battle = Battle::start(&game, &Setup::default(), &mut SeededDice::new(42, 0), &mut ());
/// let seen = encoding.observe(&game, [(&battle, Side::Player)].into_iter());
/// let share = encoding.features().iter().position(|it| it.name == "own.hp_share").unwrap();
/// assert_eq!(seen.features[share], 1.0);
/// ```
#[derive(Clone, Debug)]
pub struct Encoding {
    actions: Vec<Action>,
    features: Vec<Feature>,
    layout: FeatureSet,
}

/// What sides are shown of their battles, row after row.
#[derive(Clone, Debug, PartialEq)]
pub struct Observations {
    /// A number for each of [`Encoding::features`].
    pub features: Vec<f32>,
    /// Whether each of [`Encoding::actions`] is legal. A side with nothing to choose may only pass.
    pub masks: Vec<bool>,
}

/// A number that is no action's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an action is a whole number from 0 to {last}, not {number}")]
pub struct NoSuchAction {
    /// The number.
    pub number: i128,
    /// That of the last action.
    pub last: usize,
}

impl Encoding {
    /// The encoding for battles in which no team has more than `team_size` members.
    pub fn new(game: &Game, team_size: usize) -> Self {
        let layout = FeatureSet::new(game, team_size.clamp(1, limits::TEAM));
        let places = (0..layout.team_size).filter(|_| layout.team_size > 1).map(TeamPlace::at);
        let actions = (game.skills().map(Action::Skill))
            .chain([Action::Pass])
            .chain(game.items().map(Action::Item))
            .chain(places.map(Action::Switch));
        let any = Battle::start(game, &Setup::default(), &mut SeededDice::new(0, 0), &mut ());
        let mut names = Names::default();
        layout.write(&mut names, game, &any, Side::Player);
        Self { actions: actions.collect(), features: names.features, layout }
    }

    /// The actions by their numbers: every skill, the pass, every item, and a switch to each place.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// The action of a number.
    #[inline]
    pub fn action(&self, number: impl TryInto<i128>) -> Result<Action, NoSuchAction> {
        let number = number.try_into().unwrap_or(i128::MAX);
        let action = usize::try_from(number).ok().and_then(|number| self.actions.get(number));
        action.copied().ok_or(NoSuchAction { number, last: self.actions.len() - 1 })
    }

    /// The number of an action.
    #[inline]
    pub fn number(&self, game: &Game, action: Action) -> usize {
        let pass = game.skills().len();
        match action {
            Action::Skill(skill) => skill.index(),
            Action::Pass => pass,
            Action::Item(item) => pass + 1 + item.index(),
            Action::Switch(place) => pass + 1 + game.items().len() + place.index(),
        }
    }

    /// What each number of an observation is.
    pub fn features(&self) -> &[Feature] {
        &self.features
    }

    /// What each of these sides sees of its battle, and may do. It panics at a team that is too large.
    pub fn observe<'a>(
        &self,
        game: &Game,
        sides: impl ExactSizeIterator<Item = (&'a Battle, Side)>,
    ) -> Observations {
        let mut features = vec![0.0; sides.len() * self.features.len()];
        let mut masks = vec![false; sides.len() * self.actions.len()];
        let rows = features.chunks_exact_mut(self.features.len());
        for ((row, mask), (battle, side)) in
            rows.zip(masks.chunks_exact_mut(self.actions.len())).zip(sides)
        {
            let other_view = match battle.to_act() {
                Some(acting) if acting != side => battle.as_chosen_by(game, side),
                _ => None,
            };
            let battle = other_view.as_deref().unwrap_or(battle);
            self.layout.write(&mut FeatureValues { values: row, at: 0 }, game, battle, side);
            let mut allow = |action| mask[self.number(game, action)] = true;
            match battle.to_act() == Some(side) {
                true => battle.legal_actions(game).for_each(allow),
                false => allow(Action::Pass),
            }
        }
        Observations { features, masks }
    }

    /// The same for one side of each episode, which has nothing to choose after a forfeit.
    pub fn observe_episodes(&self, game: &Game, episodes: &[Episode], side: Side) -> Observations {
        let mut seen = self.observe(game, episodes.iter().map(|it| (it.battle(), side)));
        for (mask, episode) in seen.masks.chunks_exact_mut(self.actions.len()).zip(episodes) {
            if episode.to_act().is_none() {
                mask.fill(false);
                mask[self.number(game, Action::Pass)] = true;
            }
        }
        seen
    }
}

/// What an episode has come to for one side.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Payoff {
    /// 1 for a win, −1 for a loss, and otherwise 0.
    pub reward: f32,
    /// Whether a side has won, or the rules have made it an early draw.
    pub terminated: bool,
    /// Whether it was cut short, as a draw.
    pub truncated: bool,
}

impl Payoff {
    /// That of a side, as the episode stands.
    #[inline]
    pub fn of(episode: &Episode, side: Side) -> Self {
        let (ending, winner) = (episode.ending(), episode.ending().and_then(Ending::winner));
        let battle = episode.battle();
        let is_early_draw = battle.ending() == Some(Ending::Draw)
            && (battle.turn() < battle.max_turns() || battle.fighter(side).hp() == 0);
        Self {
            reward: winner.map_or(0.0, |winner| if winner == side { 1.0 } else { -1.0 }),
            terminated: winner.is_some() || is_early_draw,
            truncated: ending == Some(Ending::Draw) && !is_early_draw,
        }
    }

    /// Whether the episode is over.
    #[inline]
    pub fn is_final(self) -> bool {
        self.terminated || self.truncated
    }
}
