use std::collections::BTreeMap;
use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use serde::Serialize;

use super::diagnostic::{Diagnostic, Diagnostics, LoadError, Severity};
use super::language::Vocabulary;
use super::section::{Named, Section};
use super::source::Source;
use super::table::Table;
use super::{
    assignment, creatures, effects, items, lint, map, settings, skills, stats, teams, types, unread,
};
use crate::game::{Definitions, Game, Hooks, Names, Summaries};
use crate::properties;
use crate::text::quote;

/// Lays data over the classic rules and checks the result.
///
/// ```
/// use mokepon_core::{Loader, bundled};
///
/// let game = Loader::new(bundled::CLASSIC).set("mokepon.owlet.hp=140").load()?.game;
/// assert_eq!(game[game.creature("Owlet")?].stats[mokepon_core::Stat::Hp], 140);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Loader {
    pub(super) layers: Vec<Layer>,
}

/// One of the sources that are laid over one another.
#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub source: Source,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Ours, so a key that higher layers leave without a use is no one's mistake.
    Base,
    File,
    /// One key, given on purpose, so it must be a known one.
    Set,
}

/// A game, and what was doubtful in its data.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The game.
    pub game: Game,
    /// Warnings and notes.
    pub warnings: Vec<Diagnostic>,
}

/// What came of loading some data. It serialises to the JSON of `check`.
#[derive(Clone, Debug, Serialize)]
pub struct CheckReport {
    /// Whether it makes a game.
    pub ok: bool,
    /// How many of the diagnostics are errors.
    pub errors: u64,
    /// How many are warnings.
    pub warnings: u64,
    /// All of them, notes included.
    pub diagnostics: Vec<Diagnostic>,
}

impl CheckReport {
    /// Sums up what a [`Loader`] gave.
    pub fn new(loaded: &Result<Loaded, LoadError>) -> Self {
        let diagnostics =
            loaded.as_ref().map_or_else(|it| &it.diagnostics, |it| &it.warnings).clone();
        let [errors, warnings] = [Severity::Error, Severity::Warning]
            .map(|severity| diagnostics.iter().filter(|it| it.severity == severity).count() as u64);
        Self { ok: loaded.is_ok(), errors, warnings, diagnostics }
    }
}

impl Loader {
    /// Starts from a game's data, laid over the classic rules. Here and in a patch, a [`Source`] may
    /// be a table of creatures.
    pub fn new(data: impl Into<Source>) -> Self {
        Self { layers: vec![Layer { source: mokepon_data::RULES.into(), role: Role::Base }] }
            .patch(data)
    }

    /// Starts from what [`Game::data`] gave, with nothing under it.
    pub fn from_data(name: &str, data: &BTreeMap<String, String>) -> Self {
        let text: String = data.iter().map(|(key, value)| properties::line(key, value)).collect();
        Self { layers: vec![Layer { source: Source::new(name, text), role: Role::Base }] }
    }

    /// Lays a file of overrides on top.
    pub fn patch(mut self, overrides: impl Into<Source>) -> Self {
        self.layers.push(Layer { source: overrides.into(), role: Role::File });
        self
    }

    /// Lays one `KEY=VALUE` on top. An unknown key is an error, and an empty value removes the key.
    pub fn set(mut self, assignment: &str) -> Self {
        self.layers.push(Layer {
            source: Source::new("--set", assignment::as_line(assignment)),
            role: Role::Set,
        });
        self
    }

    /// Checks the data and builds the game.
    pub fn load(&self) -> Result<Loaded, LoadError> {
        self.build(false)
    }

    /// As [`load`](Self::load), and also warns of what would play badly: a creature that can run
    /// out of skills, a pair that cannot hurt each other, a place out of reach, an empty enemy pool.
    pub fn check(&self) -> Result<Loaded, LoadError> {
        self.build(true)
    }

    fn build(&self, lint: bool) -> Result<Loaded, LoadError> {
        let report = Diagnostics::default();
        for Layer { source, .. } in self.layers.iter().filter(|layer| layer.role == Role::Set) {
            if !source.text.contains('=') || properties::entries(&source.text).count() != 1 {
                let message = format!("{} is not of the form KEY=VALUE", quote(&source.text));
                report.error(|| Diagnostic::new(message));
            }
        }
        let table = if report.has_errors() { None } else { Table::new(&self.layers, &report) };
        let game = table.map(|table| {
            let game = read(&table, lint);
            unread::report(&table);
            let data = table.into_data();
            Game { fingerprint: FixedState::default().hash_one(&data), data, ..game }
        });
        let game = game.filter(|_| !report.has_errors());
        let files: Vec<&str> = self.layers.iter().map(|layer| layer.source.name.as_str()).collect();
        let diagnostics = report.finish(&files);
        match game {
            Some(game) => Ok(Loaded { game, warnings: diagnostics }),
            None => Err(LoadError { diagnostics }),
        }
    }
}

/// After an error this goes on with stand-ins, to find the other errors. Such a game is never played.
pub(super) fn read(table: &Table, lint: bool) -> Game {
    let [effects, skills, items] =
        ["effect", "skill", "item"].map(|kind| Named::all(Section::all(table, kind)));
    Named::check_distinct(&effects, "effects");
    // A script's step may be either.
    Named::check_distinct(skills.iter().chain(&items), "skills or items");

    let mut letters = settings::Letters::default();
    let types = types::types(table);
    let skill_names = Named::names("skill", &skills);
    let settings = settings::settings(table, &skill_names);
    let own_stats = stats::own_stats(table);
    let terrains = settings::terrains(table, &types.names, &mut letters);
    let words = Vocabulary {
        table,
        settings: &settings,
        stats: &own_stats,
        types: &types,
        terrains: &terrains.names,
        skills: &skills,
        skill_names,
        tags: skills::tags(&skills),
        effects: effects::index(&effects, &own_stats),
        seen: Default::default(),
    };
    words.read_battle_formulas();
    let effects = effects::effects(&effects, &words);
    let items = items::items(&items, &words);
    let mut game = Game {
        terrains: terrains.clone(),
        types: types.clone(),
        skills: skills::skills(&words),
        settings: settings.clone(),
        own_stats: own_stats.clone(),
        formulas: Default::default(),
        summaries: Summaries::new(&effects.all),
        hooks: Hooks::all(),
        effects,
        map_order: items::order(table, "mapOrder", &items),
        battle_order: items::order(table, "battleOrder", &items),
        items,
        messages: settings::messages(table),
        ignored: settings::ignored(table),
        creatures: Definitions { all: Vec::new(), names: Names::new("creature", []) },
        teams: Definitions { all: Vec::new(), names: Names::new("team", []) },
        map: None,
        data: BTreeMap::new(),
        fingerprint: 0,
        repeats_says_last: false,
        labels: Default::default(),
        parameters: Default::default(),
    };
    let roster = creatures::roster(table);
    game.creatures = creatures::creatures(&words, &roster, &game);
    game.formulas = words.into_formulas().into();
    game.hooks = game.find_hooks();
    game.teams = teams::teams(table, &roster, &game.creatures.names);
    creatures::add_drops(table, &mut game);
    let mut placed = map::Placed::default();
    game.map = map::map(table, &game, letters, &mut placed);
    if lint && !table.report.has_errors() {
        lint::lint(table, &game, &roster, &skills, &placed);
    }
    game
}

impl Game {
    /// The bundled game: the classic rules with this project's roster and map.
    pub fn classic() -> Self {
        Loader::new(mokepon_data::CLASSIC).load().expect("a test loads the bundled data").game
    }
}
