//! Looking one turn ahead under the speed clock, where both sides choose at once.

use mokepon_engine::battle::{Action, Battle, Side};
use mokepon_engine::first_best;
use smallvec::{SmallVec, smallvec};

use super::outlook::{Chances, FORKS, Outlook, Prospect, add, deeds, lead};
use crate::matrix::Equilibrium;

/// In haste, the share of turns in which a side answers the other's hardest blow.
const ANSWERED: f64 = 0.7;
/// An action joins the game only if it gains this much on those that are in it.
const GAIN: f32 = 1e-4;

type Few<T> = SmallVec<[T; 10]>;

/// Each pair of choices, which is played when it is first asked for. Of each two things, the first
/// is that of the side to act.
struct Table<'a> {
    battle: &'a Battle,
    actions: [Few<Action>; 2],
    /// The place of each side's hardest blow.
    obvious: [usize; 2],
    cells: Vec<Option<Chances>>,
}

impl Outlook<'_> {
    /// Finds an equilibrium by double oracle: it solves the game of the two hardest blows, lets each
    /// side add its best answer to that, and so on. Most pairs of choices are then never played.
    pub fn weigh_in_secret(
        &mut self,
        battle: &Battle,
        side: Side,
        prospects: &mut Vec<Prospect>,
    ) -> Chances {
        let mut table = self.table(battle, side);
        let mut tried: [Few<usize>; 2] = table.obvious.map(|it| smallvec![it]);
        let (mut found, mut replies) =
            (Equilibrium::default(), std::mem::take(&mut self.evaluator.replies));
        loop {
            let [rows, columns] = &tried;
            let pairs = rows.iter().flat_map(|&row| columns.iter().map(move |&it| [row, it]));
            let leads: Few<_> = pairs.map(|pair| lead(self.cell(&mut table, pair), side)).collect();
            let value = |row: usize, column: usize| f64::from(leads[row * columns.len() + column]);
            found.solve(rows.len(), columns.len(), value);

            let (shares, mut answers, mut mean) =
                ([&found.high, &found.low], [None; 2], [Chances::default(); 2]);
            for (own, chooser, all) in [(0, side, &mut *prospects), (1, side.other(), &mut replies)]
            {
                all.clear();
                for at in 0..table.actions[own].len() {
                    let (mut chances, mut pair) = (Chances::default(), [at; 2]);
                    for (&other, &share) in tried[1 - own].iter().zip(shares[1 - own]) {
                        pair[1 - own] = other;
                        if share > 0.0 {
                            add(&mut chances, share as f32, self.cell(&mut table, pair));
                        }
                    }
                    let share = tried[own]
                        .iter()
                        .position(|&it| it == at)
                        .map_or(0.0, |it| shares[own][it]);
                    add(&mut mean[own], share as f32, chances);
                    all.push(Prospect { action: table.actions[own][at], chances, share });
                }
                let gain = |at: usize| lead(all[at].chances, chooser) - lead(mean[own], chooser);
                let untried = (0..all.len()).filter(|at| !tried[own].contains(at));
                answers[own] =
                    first_best(untried.map(|at| (at, gain(at)))).filter(|&at| gain(at) > GAIN);
            }
            if self.manner.is_hasty {
                for (all, answer) in [&mut *prospects, &mut replies].into_iter().zip(answers) {
                    if let Some(answer) = answer {
                        all.iter_mut().for_each(|it| it.share *= 1.0 - ANSWERED);
                        all[answer].share += ANSWERED;
                    }
                }
            }
            if self.manner.is_hasty || answers == [None; 2] {
                self.evaluator.replies = replies;
                return mean[0];
            }
            tried.iter_mut().zip(answers).for_each(|(tried, answer)| tried.extend(answer));
        }
    }

    /// What comes of a pair of choices, given that the other side may strike its hardest instead.
    fn cell(&mut self, table: &mut Table, [row, column]: [usize; 2]) -> Chances {
        let (mut chances, forks) =
            (Chances::default(), if self.manner.is_hasty { 0 } else { FORKS });
        let replies =
            [(table.obvious[1], self.manner.obvious), (column, 1.0 - self.manner.obvious)];
        for (column, share) in replies.into_iter().filter(|&(_, share)| share > 0.0) {
            let pair = [table.actions[0][row], table.actions[1][column]];
            let play = || self.expect(table.battle, &pair, forks, Self::judge);
            let cell = &mut table.cells[row * table.actions[1].len() + column];
            add(&mut chances, share, *cell.get_or_insert_with(play));
        }
        chances
    }

    fn table<'a>(&mut self, battle: &'a Battle, side: Side) -> Table<'a> {
        let mut actions = [deeds(self.game, battle).collect::<Few<_>>(), Few::new()];
        self.expect(battle, &[actions[0][0]], 0, |outlook, waiting| {
            actions[1].extend(deeds(outlook.game, waiting));
            Chances::default()
        });
        let obvious = [(0, side), (1, side.other())].map(|(at, of)| {
            let threat = self.evaluator.threats.of(of, battle.place(of), battle.place(of.other()));
            threat.obvious(&actions[at]).unwrap_or(0)
        });
        Table { battle, cells: vec![None; actions[0].len() * actions[1].len()], actions, obvious }
    }
}
