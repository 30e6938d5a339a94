//! The rulebook as tests: each is named for the rule that it proves.

mod classic;
mod consoles;
mod dice;
mod encodings;
mod formulas;
mod generated;
mod lanes;
mod loading;
mod merging;
mod packs;
mod properties;
mod reference;
mod replay;
mod replay_formulas;
mod replay_rates;
mod replay_teams;
mod scripted;
mod spelling;
mod spreadsheets;
mod states;
mod support;
mod variants;
mod words;
