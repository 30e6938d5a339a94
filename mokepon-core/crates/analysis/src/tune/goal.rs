//! The win rate that each creature is to have.

use super::request::TuneError;
use crate::balance::Estimate;

#[derive(Clone)]
pub(super) struct Goal<'a> {
    /// By creature.
    pub targets: &'a [Option<f64>],
    pub within: f64,
    /// The creatures that have been given up on, so that the others can be settled.
    pub excused: Vec<usize>,
}

impl Goal<'_> {
    /// Refuses targets that no game could meet.
    pub fn check(&self) -> Result<(), TuneError> {
        let mut targets: Vec<f64> = self.targets.iter().flatten().copied().collect();
        targets.sort_by(|a, b| b.total_cmp(a));
        for creatures in 2..=targets.len() {
            let most = 1.0 - (creatures - 1) as f64 / (2 * (self.targets.len() - 1)) as f64;
            if targets[..creatures].iter().sum::<f64>() / creatures as f64 > most + self.within {
                return Err(TuneError::TooHigh { creatures, most });
            }
        }
        Ok(())
    }

    /// Each creature's target. An even one is 50%, unless draws or the other creatures leave too many
    /// wins or too few for that. Those that have no target of their own then share what is left.
    pub fn targets(&self, wins: &[Estimate]) -> Vec<f64> {
        let counted = || (0..wins.len()).filter(|at| !self.excused.contains(at));
        let left: f64 = counted().map(|at| wins[at].value - self.targets[at].unwrap_or(0.0)).sum();
        let share = left / counted().filter(|&at| self.targets[at].is_none()).count().max(1) as f64;
        let is_near = (share - 0.5).abs() <= self.within / 2.0;
        let even = if is_near { 0.5 } else { share.clamp(0.0, 1.0) };
        self.targets.iter().map(|target| target.unwrap_or(even)).collect()
    }
}
