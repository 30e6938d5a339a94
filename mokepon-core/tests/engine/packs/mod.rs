//! The duel, powers, gear and league packs, and mixes of their mechanisms.

mod duel;
mod gear;
mod league;
mod mixes;
mod powers;
