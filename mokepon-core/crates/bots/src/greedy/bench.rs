//! Who should fight: the pick of a replacement, and switching by choice.

use mokepon_engine::battle::{Battle, Fighter, Side};
use mokepon_engine::first_best;
use mokepon_rules::game::{Game, Stat, TeamPlace};

use super::{Greedy, View};

/// A matchup is clearly bad if the fighter loses health this many times as fast as its foe.
const CLEARLY_BAD: f64 = 1.4;
/// The health that a switch must promise to save.
const WORTH_A_SWITCH: f64 = 0.1;
/// The least health that a blow counts for, so that a fight with no harm in it is merely very long.
const SCRATCH: f64 = 0.005;

/// Two fighters trading their best blows. Health is a share of a fighter's full hp.
#[derive(Clone, Copy)]
pub(super) struct Race {
    health: f64,
    /// The foe's health that each of its blows takes.
    pub deals: f64,
    /// Its health that each of the foe's blows takes.
    pub takes: f64,
    /// The chance that it strikes first.
    first: f64,
}

impl Race {
    /// The health that it loses, and that the foe has left, when one of them has fallen.
    fn run(self, foe_health: f64) -> (f64, f64) {
        let lost = self.takes * ((foe_health / self.deals).ceil() - self.first).max(0.0);
        if lost < self.health {
            return (lost, 0.0);
        }
        let blows = ((self.health / self.takes).ceil() - 1.0 + self.first).max(0.0);
        (self.health, (foe_health - blows * self.deals).max(0.0))
    }

    /// What facing the foe costs the side, in health.
    fn cost(self, foe_health: f64) -> f64 {
        let (lost, left) = self.run(foe_health);
        lost + left
    }
}

impl Greedy {
    /// The member that gets the most out of a fight with the foe.
    pub(super) fn replacement(&mut self, view: View) -> Option<TeamPlace> {
        let foe_health = health(view.game, view.foe);
        let reserves = view.battle.bench(view.side).filter(|(_, member)| member.hp() > 0);
        first_best(
            reserves.map(|(place, own)| (place, -self.race(View { own, ..view }).cost(foe_health))),
        )
    }

    /// The member to switch to, if the matchup is clearly bad and that is worth a free blow.
    #[inline(never)]
    pub(super) fn relief(&mut self, view: View) -> Option<TeamPlace> {
        let View { game, battle, side, foe, .. } = view;
        let mut open = battle
            .bench(side)
            .filter(|&(place, _)| may_switch(game, battle, side, place))
            .peekable();
        open.peek()?;
        let race = Some(self.race(view)).filter(|race| race.takes >= CLEARLY_BAD * race.deals)?;
        let foe_health = health(game, foe);
        let (lost, left) = race.run(foe_health);
        let saving = |(place, own)| {
            let relief = self.race(View { own, ..view });
            // If the fighter stays and falls, this member comes in at no cost.
            let staying = lost + relief.cost(left);
            let bruised = Race { health: relief.health - relief.takes, ..relief };
            let saving = staying - relief.takes - bruised.cost(foe_health);
            let is_better = bruised.health > 0.0 && relief.takes < relief.deals;
            (is_better && saving >= WORTH_A_SWITCH).then_some((place, saving))
        };
        first_best(open.filter_map(saving))
    }

    pub(super) fn race(&mut self, view: View) -> Race {
        let own = self.trials_afresh(view, None);
        let foes = self.trials_afresh(view.reversed(), None);
        let (own, foes) = (&self.memory[own], &self.memory[foes]);
        let ((action, blow), (answer, threat)) = (&own.hardest, &foes.hardest);
        let [max_hp, foes_max_hp] = view.max_hp().map(f64::from);
        Race {
            health: health(view.game, view.own),
            deals: (f64::from(blow.pace) / foes_max_hp).max(SCRATCH),
            takes: (f64::from(threat.pace) / max_hp).max(SCRATCH),
            first: view.precedence(own.speeds, *action, *answer).into(),
        }
    }
}

/// Whether a bot lets itself switch to a member by choice.
///
/// A bot remembers nothing, so two that answered each other's switches could do so for ever. While
/// the other side can answer, a bot takes only a member that is healthier than its fighter, or as
/// healthy and later in the team. It then cannot come back until somebody's hp has changed.
pub(crate) fn may_switch(game: &Game, battle: &Battle, side: Side, to: TeamPlace) -> bool {
    let fighting = (health(game, battle.fighter(side)), battle.place(side));
    let has_answer = battle.reserves(side.other()).next().is_some();
    let is_open = |member: &Fighter| !has_answer || (health(game, member), to) > fighting;
    battle.member(side, to).is_some_and(|member| member.hp() > 0 && is_open(member))
}

pub(crate) fn health(game: &Game, fighter: &Fighter) -> f64 {
    f64::from(fighter.hp()) / f64::from(fighter.max(game, Stat::Hp))
}
