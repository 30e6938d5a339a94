//! Looking one action ahead, and judging what comes of it.

use mokepon_engine::battle::{Action, Battle, BySide, Side};
use mokepon_engine::first_best;
use mokepon_rules::game::{Clock, Game, Stat};

use super::clues::RowLayout;
use super::net::{Clue, Net};
use super::threats::Threats;

/// The most rolls in a row that are followed both ways.
pub(super) const FORKS: u32 = 6;
/// What is left of both sides' chances after a switch by choice. Switches use nothing up, so without
/// a toll the network can talk itself into making them for ever.
const AFTER_SWITCH: f32 = 0.98;
/// How much worse a loss is than a draw, where a win is 1 better.
const DREAD: f32 = 0.25;

/// Each side's chance to win. What is left is the chance of a draw.
pub(super) type Chances = BySide<f32>;

/// What has been learnt of a game.
#[derive(Clone, Debug)]
pub(super) struct Judge {
    pub layout: RowLayout,
    pub net: Net,
}

/// The memory that looking ahead works in.
#[derive(Clone, Debug, Default)]
pub(crate) struct Evaluator {
    pub(super) threats: Threats,
    pub(super) prospects: Vec<Prospect>,
    clues: Vec<Clue>,
    scratch: Option<Battle>,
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
    /// The share of its chance that a side gives up for the other's having all its hp. Where the
    /// network rates every action alike, this makes it press on.
    pub zeal: f32,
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
            let is_better = merit(chances, side) > merit(best, side);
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
            let mut chances = Chances::default();
            add(
                &mut chances,
                if is_idle { AFTER_SWITCH } else { 1.0 },
                self.expect(battle, &[action], FORKS, Self::judge),
            );
            prospects.push(Prospect { action, chances, share: 0.0 });
        }
        let merits = prospects.iter_mut().map(|it| (merit(it.chances, side), it));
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
        let Some(viewer) = battle.to_act() else {
            let winner = battle.ending().and_then(|ending| ending.winner());
            return BySide::from_fn(|side| f32::from(winner == Some(side)));
        };
        let Judge { layout, net } = self.judge;
        let chances = net.chances(self.evaluator.describe(self.game, layout, battle, viewer));
        let health = |side| {
            let members = battle.team(side).map(|(_, it)| (it.hp(), it.max(self.game, Stat::Hp)));
            let (hp, most) = members
                .fold((0.0, 0.0), |sum, it| (sum.0 + f32::from(it.0), sum.1 + f32::from(it.1)));
            hp / most
        };
        let kept =
            |side: Side| if self.zeal > 0.0 { 1.0 - self.zeal * health(side.other()) } else { 1.0 };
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

fn merit(chances: Chances, side: Side) -> f32 {
    chances[side] - DREAD * chances[side.other()]
}

#[inline]
pub(super) fn add(sum: &mut Chances, share: f32, chances: Chances) {
    sum.player += share * chances.player;
    sum.enemy += share * chances.enemy;
}
