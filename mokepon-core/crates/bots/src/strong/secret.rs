//! Looking one turn ahead under the speed clock, where both sides choose at once.

use mokepon_engine::battle::{Action, Battle, Side};
use mokepon_engine::dice::{Dice, Roll};
use mokepon_engine::first_best;

use super::outlook::{Chances, FORKS, Outlook, Prospect, add, deeds};
use crate::matrix::Equilibrium;

/// The share of turns in which the other side is expected to strike its hardest blow. In the rest it
/// is expected to answer as well as it can. An equilibrium alone would let obvious play off lightly.
const OBVIOUS: f64 = 0.6;

/// The actions of the side to act and then of the other, and the place of each one's hardest blow.
struct BothActions {
    actions: [Vec<Action>; 2],
    obvious: [usize; 2],
}

impl Outlook<'_> {
    pub fn weigh_in_secret(
        &mut self,
        battle: &Battle,
        side: Side,
        prospects: &mut Vec<Prospect>,
    ) -> Chances {
        let BothActions { actions: [actions, replies], obvious: [_, obvious] } =
            self.options(battle, side);
        let pairs = actions.iter().flat_map(|&action| replies.iter().map(move |&it| [action, it]));
        let cells: Vec<_> =
            pairs.map(|pair| self.expect(battle, &pair, FORKS, Self::judge)).collect();
        let cell = |row: usize, column: usize| {
            let mut chances = Chances::default();
            add(&mut chances, OBVIOUS as f32, cells[row * replies.len() + obvious]);
            add(&mut chances, (1.0 - OBVIOUS) as f32, cells[row * replies.len() + column]);
            chances
        };
        let mut found = Equilibrium::default();
        found.solve(actions.len(), replies.len(), |row, column| {
            lead(cell(row, column), side).into()
        });

        let mut mean = Chances::default();
        for (row, (&action, &share)) in actions.iter().zip(&found.high).enumerate() {
            let mut chances = Chances::default();
            for (column, &reply) in found.low.iter().enumerate() {
                add(&mut chances, reply as f32, cell(row, column));
            }
            add(&mut mean, share as f32, chances);
            prospects.push(Prospect { action, chances, share });
        }
        mean
    }

    /// Both choices of a turn of practice, for a tenth of the work. Each side either strikes its
    /// hardest blow, or answers the other's.
    pub fn improvise(&mut self, battle: &Battle, side: Side, dice: &mut impl Dice) -> [Action; 2] {
        let BothActions { actions, obvious } = self.options(battle, side);
        let blows = [0, 1].map(|at| actions[at][obvious[at]]);
        [(0, side), (1, side.other())].map(|(at, chooser)| {
            let answer = |&action: &Action| {
                let mut pair = blows;
                pair[at] = action;
                (action, lead(self.expect(battle, &pair, 0, Self::judge), chooser))
            };
            let answers = dice.chance(2, 3, Roll::Other).then(|| actions[at].iter().map(answer));
            answers.and_then(first_best).unwrap_or(blows[at])
        })
    }

    fn options(&mut self, battle: &Battle, side: Side) -> BothActions {
        let mut actions = [deeds(self.game, battle).collect::<Vec<_>>(), Vec::new()];
        self.expect(battle, &[actions[0][0]], 0, |outlook, waiting| {
            actions[1].extend(deeds(outlook.game, waiting));
            Chances::default()
        });
        let obvious = [(0, side), (1, side.other())].map(|(at, of)| {
            let threat = self.evaluator.threats.of(of, battle.place(of), battle.place(of.other()));
            threat.obvious(&actions[at]).unwrap_or(0)
        });
        BothActions { actions, obvious }
    }
}

fn lead(chances: Chances, side: Side) -> f32 {
    chances[side] - chances[side.other()]
}
