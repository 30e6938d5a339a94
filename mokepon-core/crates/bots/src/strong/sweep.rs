//! A rough fight to the end between two teams, in which each blow does its mean harm, nobody switches,
//! and each side brings in whoever does best against the other's fighter.

use mokepon_rules::limits::TEAM;

/// Two teams in the rough. Of each two things, the first is the viewer's.
#[derive(Clone, Copy, Default)]
pub(super) struct Sweep {
    /// By the place, as a share of full hp.
    pub health: [[f32; TEAM]; 2],
    /// By the viewer's member, and then the foe's.
    pub bouts: [[Bout; TEAM]; TEAM],
}

#[derive(Clone, Copy, Default)]
pub(super) struct Bout {
    /// The health that each loses to one blow of the other.
    pub loss: [f32; 2],
    /// The chance that the viewer's member strikes first.
    pub first: f32,
}

impl Bout {
    /// The health that the viewer's member has left when one has fallen, or less that of the other.
    #[inline(always)]
    fn result(self, health: [f32; 2]) -> f32 {
        // The last blow is half wasted, on average.
        let blows = |at: usize| health[at] / self.loss[at] + 0.5;
        let taken = [blows(1) - self.first, blows(0) - (1.0 - self.first)];
        let left = |at: usize| (health[at] - taken[at].max(0.0) * self.loss[at]).max(0.01);
        match taken[0] - taken[1] {
            ..0.0 => left(0),
            0.0 => 0.0,
            _ => -left(1),
        }
    }
}

impl Sweep {
    /// The health that the viewer's side has left at the end, or less that of the other.
    #[inline]
    pub fn margin(&self, mut places: [usize; 2]) -> f32 {
        let mut health = self.health;
        let result = |health: &[[f32; TEAM]; 2], [own, foe]: [usize; 2]| {
            self.bouts[own][foe].result([health[0][own], health[1][foe]])
        };
        loop {
            for (at, sign) in [(0, 1.0), (1, -1.0)] {
                if health[at][places[at]] > 0.0 {
                    continue;
                }
                let (mut best, mut trial) = (f32::MIN, places);
                for place in (0..TEAM).filter(|&it| health[at][it] > 0.0) {
                    trial[at] = place;
                    let faces = health[1 - at][places[1 - at]] > 0.0;
                    let gain =
                        if faces { sign * result(&health, trial) - health[at][place] } else { 0.0 };
                    if gain > best {
                        (best, places[at]) = (gain, place);
                    }
                }
                if best == f32::MIN {
                    return -sign * health[1 - at].iter().sum::<f32>();
                }
            }
            let left = result(&health, places);
            (health[0][places[0]], health[1][places[1]]) = (left.max(0.0), (-left).max(0.0));
        }
    }
}
