//! Looking one action ahead, and judging what comes of it.

use mokepon_engine::battle::{Action, Battle, BySide, Side};
use mokepon_engine::first_best;
use mokepon_rules::game::{Clock, Game, Stat};

use super::book::{Book, Key};
use super::clues::RowLayout;
use super::net::{Clue, Net};
use super::threats::Threats;
use crate::greedy::Greedy;
use crate::solver::Play;

/// The most rolls in a row that are followed both ways.
pub(super) const FORKS: u32 = 6;
/// What is left of a side's chance after a switch by choice. Switches use nothing up, so without
/// a toll the network can talk itself into making them for ever.
const AFTER_SWITCH: f32 = 0.98;

/// Each side's chance to win. What is left is the chance of a draw.
pub(super) type Chances = BySide<f32>;

/// What has been learnt of a game.
#[derive(Clone, Debug)]
pub(super) struct Judge {
    pub layout: RowLayout,
    pub net: Net,
    pub book: Book,
}

/// The memory that looking ahead works in.
#[derive(Clone, Debug, Default)]
pub(super) struct Evaluator {
    pub threats: Threats,
    /// What the other side was expected to do, in the latest secret choice.
    pub replies: Vec<Prospect>,
    clues: Vec<Clue>,
    scratch: Option<Battle>,
    greedy: Greedy,
    /// In the units of a solver's.
    pub work: u64,
}

/// One action of a position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prospect {
    pub action: Action,
    pub chances: Chances,
    /// How often to take it.
    pub share: f64,
}

pub(super) struct Outlook<'a> {
    pub game: &'a Game,
    pub judge: &'a Judge,
    pub evaluator: &'a mut Evaluator,
    pub manner: Manner,
    /// Whose eyes judge a position in which both sides choose. It is the side that is deciding, so
    /// that equal seats are played alike.
    pub viewer: Side,
}

#[derive(Clone, Copy)]
pub(super) struct Manner {
    /// The share of its chance that a side gives up for the other's having all its hp. Where the
    /// network rates every action alike, this makes it press on.
    zeal: f32,
    /// What `greedy`'s choice is given on top of its merit. One action of a long battle of teams
    /// matters less than the network errs.
    trust: f32,
    /// The share of a win that goes to the loser if the winner has next to no hp left. A battle of
    /// teams then teaches more than who won it.
    margin: f32,
    /// The share of turns in which the other side of a secret choice is expected to strike its hardest
    /// blow, and not to answer as well as it can. That punishes obvious play, and costs nothing beside
    /// the network's errors in teams. Where those are smaller, it would skew a matchup by ten points.
    pub obvious: f32,
    /// Whether a secret choice is made from the likeliest outcomes alone, and only the hardest blows
    /// are answered. Teams have so many pairs of choices that they practise like this.
    pub is_hasty: bool,
}

impl Manner {
    pub fn in_earnest(game: &Game, team_size: usize, judge: &Judge) -> Self {
        match judge.book.is_empty() {
            true => Self { zeal: 0.04, is_hasty: false, ..Self::in_practice(game, team_size) },
            // In any other manner it would leave the lines that it has looked into.
            false => Self::in_drill(game, team_size),
        }
    }

    pub fn in_drill(game: &Game, team_size: usize) -> Self {
        Self { trust: 0.0, obvious: 0.0, is_hasty: false, ..Self::in_practice(game, team_size) }
    }

    pub fn in_practice(game: &Game, team_size: usize) -> Self {
        let (is_secret, beyond_two) =
            (game.settings().clock == Clock::Speed, team_size.saturating_sub(2));
        Self {
            zeal: 0.0,
            trust: if is_secret { 0.0 } else { 0.015 * beyond_two as f32 },
            margin: if beyond_two > 0 { 0.25 } else { 0.0 },
            obvious: if team_size > 1 { 0.6 } else { 0.0 },
            is_hasty: beyond_two > 0,
        }
    }
}

impl Prospect {
    pub fn play(all: &[Self]) -> Play {
        let taken = || all.iter().filter(|it| it.share > 0.0).map(|it| (it.action, it.share));
        match taken().next().filter(|_| taken().count() == 1) {
            Some((only, _)) => Play::Only(only),
            None => Play::Mixed(taken().collect()),
        }
    }
}

impl Evaluator {
    pub(super) fn describe(
        &mut self,
        game: &Game,
        layout: &RowLayout,
        battle: &Battle,
        viewer: Side,
    ) -> &[Clue] {
        layout.describe(game, &self.threats, battle, viewer, &mut self.clues);
        self.work += 1 + self.clues.len() as u64 / 128;
        &self.clues
    }
}

impl Outlook<'_> {
    /// Replaces `prospects` with those of `side`, which must be to act with no choice waiting, and
    /// gives the chances of taking them.
    pub fn weigh(&mut self, battle: &Battle, side: Side, prospects: &mut Vec<Prospect>) -> Chances {
        let mut best = self.weigh_deeds(battle, side, prospects);
        if !battle.has_items(side) {
            return best;
        }
        // An item takes no turn, so it is judged by the best action after it. It must gain
        // something, which also keeps two tools from being swapped for ever.
        for action in battle.legal_actions(self.game).skip(prospects.len()) {
            let chances = self.expect(battle, &[action], FORKS, |outlook, after| {
                match after.to_act() == Some(side) && !after.is_replacing() {
                    true => outlook.weigh_deeds(after, side, &mut Vec::new()),
                    false => outlook.judge(after),
                }
            });
            let is_better = lead(chances, side) > lead(best, side);
            if is_better {
                best = chances;
                prospects.iter_mut().for_each(|other| other.share = 0.0);
            }
            prospects.push(Prospect { action, chances, share: is_better.into() });
        }
        best
    }

    fn weigh_deeds(
        &mut self,
        battle: &Battle,
        side: Side,
        prospects: &mut Vec<Prospect>,
    ) -> Chances {
        prospects.clear();
        if is_secret(self.game, battle) {
            return self.weigh_in_secret(battle, side, prospects);
        }
        for action in deeds(self.game, battle) {
            let is_idle = matches!(action, Action::Switch(_)) && !battle.is_replacing();
            let mut chances = self.expect(battle, &[action], FORKS, Self::judge);
            chances[side] *= if is_idle { AFTER_SWITCH } else { 1.0 };
            prospects.push(Prospect { action, chances, share: 0.0 });
        }
        let trust = self.manner.trust;
        let hunch = (trust > 0.0).then(|| self.evaluator.greedy.choose(self.game, battle, side));
        let bonus = |it: &Prospect| {
            // The network errs most where the battle is open.
            let doubt = 0.1 + 4.0 * it.chances[side] * (1.0 - it.chances[side]);
            if Some(it.action) == hunch { trust * doubt } else { 0.0 }
        };
        let merits = prospects.iter_mut().map(|it| (lead(it.chances, side) + bonus(it), it));
        let best = first_best(merits.map(|(merit, it)| (it, merit))).expect("it has an action");
        best.share = 1.0;
        best.chances
    }

    /// The mean of `worth` over the likely outcomes of some actions in a row.
    #[inline]
    pub fn expect(
        &mut self,
        battle: &Battle,
        actions: &[Action],
        forks: u32,
        mut worth: impl FnMut(&mut Self, &Battle) -> Chances,
    ) -> Chances {
        let mut scratch = self.evaluator.scratch.take().unwrap_or_else(|| battle.clone());
        let mut sum = Chances::default();
        battle.visit_likely(self.game, actions, forks, &mut scratch, |chance, after, work| {
            self.evaluator.work += u64::from(work) - 1;
            add(&mut sum, chance, worth(self, after));
        });
        self.evaluator.scratch = Some(scratch);
        sum
    }

    pub fn judge(&mut self, battle: &Battle) -> Chances {
        let health = |side| {
            let members = battle.team(side).map(|(_, it)| (it.hp(), it.max(self.game, Stat::Hp)));
            let (hp, most) = members
                .fold((0.0, 0.0), |sum, it| (sum.0 + f32::from(it.0), sum.1 + f32::from(it.1)));
            hp / most
        };
        let Some(mover) = battle.to_act() else {
            let winner = battle.ending().and_then(|ending| ending.winner());
            let slack = winner.map_or(0.0, |it| self.manner.margin * (1.0 - health(it)));
            return BySide::from_fn(|side| if winner == Some(side) { 1.0 - slack } else { slack });
        };
        let viewer = if is_secret(self.game, battle) { self.viewer } else { mover };
        let Judge { layout, net, book } = self.judge;
        let clues = self.evaluator.describe(self.game, layout, battle, viewer);
        let chances =
            book.chances(|| Key::of(battle, viewer, clues)).unwrap_or_else(|| net.chances(clues));
        let zeal = self.manner.zeal;
        let kept = |side: Side| if zeal > 0.0 { 1.0 - zeal * health(side.other()) } else { 1.0 };
        BySide::from_fn(|side| chances[usize::from(side != viewer)] * kept(side))
    }
}

/// Whether both sides choose at once.
pub(super) fn is_secret(game: &Game, battle: &Battle) -> bool {
    game.settings().clock == Clock::Speed && !battle.is_replacing()
}

/// The legal actions that take the turn.
pub(super) fn deeds<'a>(game: &'a Game, battle: &'a Battle) -> impl Iterator<Item = Action> + 'a {
    battle.legal_actions(game).take_while(|action| !matches!(action, Action::Item(_)))
}

/// A draw counts as half a win, as it does in a balance run.
pub(super) fn lead(chances: Chances, side: Side) -> f32 {
    chances[side] - chances[side.other()]
}

#[inline]
pub(super) fn add(sum: &mut Chances, share: f32, chances: Chances) {
    sum.player += share * chances.player;
    sum.enemy += share * chances.enemy;
}
