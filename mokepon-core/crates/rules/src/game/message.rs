use super::BySide;

macro_rules! messages {
    ($($variant:ident $key:literal $placeholders:literal,)*) => {
        /// A message that belongs to the game as a whole. From `Encounter` on, they are the overworld's.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[doc(hidden)]
        pub enum Message {
            $($variant,)*
        }

        impl Message {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];
        }

        /// Each message's key under `message.` and its placeholders, in the order of [`Message`].
        #[doc(hidden)]
        pub const MESSAGES: &[(&str, &str)] = &[$(($key, $placeholders),)*];
    };
}

messages! {
    Begin "begin" "player enemy terrain",
    Holding "holding" "player item",
    PlayerUsed "playerUsed" "user target skill time",
    EnemyUsed "enemyUsed" "user target skill time",
    PlayerTired "playerTired" "user target time",
    EnemyTired "enemyTired" "user target time",
    PlayerHeld "playerHeld" "user target time",
    EnemyHeld "enemyHeld" "user target time",
    PlayerStopped "playerStopped" "user target skill time",
    EnemyStopped "enemyStopped" "user target skill time",
    PlayerBench "playerBench" "member",
    EnemyBench "enemyBench" "member",
    PlayerSwitched "playerSwitched" "user target member time",
    EnemySwitched "enemySwitched" "user target member time",
    PlayerFainted "playerFainted" "user target",
    EnemyFainted "enemyFainted" "user target",
    PlayerSent "playerSent" "user target member",
    EnemySent "enemySent" "user target member",
    Miss "miss" "user target",
    Strong "strong" "user target skill",
    Weak "weak" "user target skill",
    Useless "useless" "user target skill",
    UsedItem "usedItem" "user target item",
    Equipped "equipped" "user item",
    Broke "broke" "user item",
    EnemyHolding "enemyHolding" "enemy item",
    EnemyUsedItem "enemyUsedItem" "user target item",
    EnemyEquipped "enemyEquipped" "user item",
    EnemyBroke "enemyBroke" "user item",
    Blocked "blocked" "user amount",
    Triggered "triggered" "owner foe effect",
    Applied "applied" "owner foe effect amount",
    Changed "changed" "owner foe effect amount",
    Removed "removed" "owner foe effect",
    Resisted "resisted" "owner foe effect",
    Limit "limit" "limit",
    AfterAction "afterAction" "player enemy playerHp enemyHp",
    Dropped "dropped" "player enemy item",
    Win "win" "player enemy turns",
    Loss "loss" "player enemy turns",
    Draw "draw" "player enemy turns",
    BothFainted "bothFainted" "player enemy turns",
    Encounter "encounter" "player enemy terrain",
    PlayerAdvantage "playerAdvantage" "player enemy terrain",
    PlayerDisadvantage "playerDisadvantage" "player enemy terrain",
    EnemyAdvantage "enemyAdvantage" "player enemy terrain",
    EnemyDisadvantage "enemyDisadvantage" "player enemy terrain",
    RanAway "ranAway" "player enemy",
    Beat "beat" "player enemy",
    PickedUp "pickedUp" "player item",
    GameOver "gameOver" "player",
    Finished "finished" "player amount",
}

impl Message {
    pub const BENCHES: BySide<Self> = BySide { player: Self::PlayerBench, enemy: Self::EnemyBench };
    pub const OF_CHART: [Self; 3] = [Self::Strong, Self::Weak, Self::Useless];
    pub const OF_ELABORATE_GAMES: [Self; 3] =
        [Self::PlayerStopped, Self::EnemyStopped, Self::BothFainted];
    pub const OF_ENEMY_ITEMS: [Self; 4] =
        [Self::EnemyHolding, Self::EnemyUsedItem, Self::EnemyEquipped, Self::EnemyBroke];
    /// Those that only come after a bench's.
    pub const OF_TEAMS: [Self; 6] = [
        Self::PlayerSwitched,
        Self::EnemySwitched,
        Self::PlayerFainted,
        Self::EnemyFainted,
        Self::PlayerSent,
        Self::EnemySent,
    ];
}
