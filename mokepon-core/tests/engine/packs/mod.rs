//! The duel, powers and gear packs, and mixes of their mechanisms.

mod duel;
mod gear;
mod mixes;
mod powers;
