//! The data files bundled with Mokepon, as text.

/// A bundled data file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bundled {
    /// The name that `--data`, `--patch` and `export` take.
    pub name: &'static str,
    /// The whole file, comments included.
    pub text: &'static str,
}

/// The classic rules, which lie under every game.
pub const RULES: Bundled = Bundled { name: "rules", text: include_str!("classic.rules") };

/// The default game: a roster and a map for the classic rules.
pub const CLASSIC: Bundled = Bundled { name: "classic", text: include_str!("mokepon.game") };

/// Cooldowns and triggered traits.
pub const DUEL: Bundled = Bundled { name: "duel", text: include_str!("duel.game") };

/// Effects with amounts, as in deck-building games.
pub const POWERS: Bundled = Bundled { name: "powers", text: include_str!("powers.game") };

/// Tools, food and drops, as in sandbox games.
pub const GEAR: Bundled = Bundled { name: "gear", text: include_str!("gear.game") };

/// Three against three on the speed clock, with a type chart.
pub const LEAGUE: Bundled = Bundled { name: "league", text: include_str!("league.game") };

/// A duel of heroes, with stats and formulas of its own.
pub const SAGA: Bundled = Bundled { name: "saga", text: include_str!("saga.game") };

/// Every bundled game.
pub const PACKS: &[Bundled] = &[CLASSIC, DUEL, POWERS, GEAR, LEAGUE, SAGA];

macro_rules! house_rules {
    ($($name:literal),*) => {
        &[$(Bundled { name: $name, text: include_str!(concat!("house-rules/", $name, ".patch")) }),*]
    };
}

/// Known departures from the classic rules. Where two explain a log equally well, the earlier wins.
pub const HOUSE_RULES: &[Bundled] = house_rules!(
    "refresh",
    "owner-turns",
    "bleeding-logged",
    "bleeding-as-hit",
    "boost-shows-roll"
);
