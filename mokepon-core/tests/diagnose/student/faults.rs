//! What a made-up program can have wrong, and what may truly be said of it.

/// The causes that put a fault in the right mechanism, the others under which it does show, and the
/// lines of a patch that are true of it.
pub struct Truth {
    pub homes: &'static [&'static str],
    pub signs: &'static [&'static str],
    pub lines: &'static [&'static str],
}

macro_rules! faults {
    ($($name:ident: $homes:tt, $signs:tt, $lines:tt;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Fault { $($name),* }

        impl Fault {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn truth(self) -> Truth {
                match self {
                    $(Self::$name => Truth { homes: &$homes, signs: &$signs, lines: &$lines }),*
                }
            }
        }
    };
}

const ENERGY_OR_PICKS: &str = "enemy's energy or choices";
const PICKS: &str = "enemy's choices";
const FIGURE: &str = "figure in a message";
const FAINT: &str = "time of a faint";

faults! {
    WaitOverfills: ["energy", ENERGY_OR_PICKS], [], [];
    PlayerNeverPays: ["energy"], [], [];
    EnemyNeverPays: ["energy"], [ENERGY_OR_PICKS], [];
    MissIsFree: ["energy"], [ENERGY_OR_PICKS], [];
    CostPaidTwice: [ENERGY_OR_PICKS, "energy"], [], [];
    EnergyComesBack: ["energy"], [ENERGY_OR_PICKS], [];
    PlayerMayOverspend: ["energy"], [], [];
    EnemyNeedsMoreThanCost: [ENERGY_OR_PICKS, "energy"], [], [];
    EnemyPicksDearest: [PICKS], [ENERGY_OR_PICKS], [];
    EnemyNeverPicksLast: [PICKS], [ENERGY_OR_PICKS], [];
    PlayerHitsHarder: ["damage"], [FAINT], [];
    DamageAtLeastForty: ["damage"], [FAINT], [];
    DividesFirst: ["damage"], [FAINT], [];
    SecretCriticalHits: ["damage"], [FAINT], [];
    DamageByOwnDefence: ["damage"], [FAINT], ["formula.damage=power * self.strength * damageScale / self.defence"];
    DamageIgnoresBoosts: ["changed stats", "damage"], [FAINT], [];
    BoostCountsTwice: ["changed stats"], ["damage", FAINT, FIGURE, "hit chance"], [];
    EnemyBoostsPlayer: ["changed stats"], ["damage", FAINT, FIGURE, "hit chance"], [];
    RollsToNine: ["rolls"], [], ["skill.swole.does=raise strength 1..9", "skill.aim.does=raise accuracy 1..9", "skill.bunker.does=raise defence 1..9", "skill.nimble.does=raise dodge 1..9"];
    StunReadsTarget: ["Stunned"], ["damage", FAINT], ["skill.stun.does=apply stunned on self"];
    PlayerNeverStunned: ["Stunned"], ["damage", FAINT], [];
    StunHalvesForGood: ["Stunned"], ["damage", FAINT], [];
    MissedStunLands: ["Stun", "Stunned"], ["damage", FAINT], [];
    BleedReadsOwner: ["Bleeding"], [FAINT, "messages"], [];
    PlayerNeverBleeds: ["Bleeding"], [FAINT, "messages"], [];
    BleedsAfterEachAction: ["Bleeding"], [FAINT, "messages"], [];
    BleedCannotKill: ["Bleeding"], [FAINT, "messages"], [];
    BleedGrows: ["Bleeding"], [FAINT, "messages"], [];
    BlindnessReadsTarget: ["Blinded", "hit chance"], [], ["skill.pocket-sand.does=apply blinded on self"];
    PlayerNeverBlind: ["Blinded", "hit chance"], [], [];
    PlayerNeverMisses: ["hit chance"], [], [];
    HitsMoreOften: ["hit chance"], [], [];
    AimsByTargetsAccuracy: ["hit chance"], [], ["formula.hit=foe.accuracy^2 / (foe.accuracy^2 + foe.dodge^2)"];
    HitNotSquared: ["hit chance"], [], ["formula.hit=self.accuracy / (self.accuracy + foe.dodge)"];
    TerrainOnlyForPlayer: ["terrain"], ["damage", FAINT, "energy", FIGURE, "hit chance", ENERGY_OR_PICKS], [];
    TerrainSkipsPools: ["terrain"], [FAINT, "energy", "messages", ENERGY_OR_PICKS], [];
    TerrainRoundsDown: ["terrain"], ["damage", FAINT, "energy", FIGURE, ENERGY_OR_PICKS], [];
    TonicOverheals: ["Health Tonic"], [FAINT], [];
    EnemyGoesFirst: ["turn order"], [], [];
    FaintedEnemyActs: [FAINT, "turn order", "goes on after the end"], [], [];
    CrashesOnBunker: ["crash"], [], [];
    BleedToldAsHit: [], [], [];
    MissToldAsHit: [], [], [];
    CountsDownTwice: ["Bleeding", "Stunned", "Blinded"], ["damage", FAINT, "messages", "hit chance"], [];
    BoostsNeverPay: ["energy"], [ENERGY_OR_PICKS], ["skill.swole.cost=0", "skill.aim.cost=0", "skill.bunker.cost=0", "skill.nimble.cost=0"];
    BoostRollsAgain: ["changed stats"], ["damage", FAINT, FIGURE, "hit chance", "rolls"], [];
    NimbleLasts: [FIGURE, "changed stats"], ["rolls", "hit chance"], [];
}
