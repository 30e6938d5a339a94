//! A line as its shape, and the names and numbers that fill it.

use std::collections::BTreeMap;

use aho_corasick::{AhoCorasick, MatchKind};
use mokepon_engine::log::Thing;
use mokepon_replay::phrase::{Sketch, numeral, tidy};
use mokepon_rules::game::{CreatureId, Game, SkillId, TerrainId};

/// What stands for each kind of hole in a shape. No line has control characters.
pub(super) const CREATURE: char = '\x01';
pub(super) const THING: char = '\x02';
pub(super) const NUMBER: char = '\x03';
pub(super) const HOLES: [char; 3] = [CREATURE, THING, NUMBER];

pub(super) type ShapeId = usize;

/// A line, or a piece of one where messages share lines.
#[derive(Clone, Debug)]
pub(super) struct Unit {
    pub shape: ShapeId,
    pub fills: Vec<Fill>,
    pub starts_line: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Fill {
    pub written: Box<str>,
    pub meaning: Meaning,
    /// Whether a name is spelt as the game spells it.
    pub is_exact: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Meaning {
    Creature(CreatureId),
    Thing(Thing),
    Terrain(TerrainId),
    /// No placeholder gives a type, but lines that differ only in one are the same line.
    Type,
    Number(f64),
}

#[derive(Clone, Default)]
pub(super) struct Shapes {
    pub texts: Vec<String>,
    pub sketches: Vec<Sketch>,
    ids: BTreeMap<String, ShapeId>,
}

pub(super) struct Lexer {
    finder: AhoCorasick,
    /// For each pattern, the name as the game has it and what it means.
    names: Vec<(String, Meaning)>,
    /// Whether a creature may be named in lower case, where it could be a common word.
    pub takes_lower_case: bool,
}

impl Shapes {
    pub fn id(&mut self, shape: &str) -> ShapeId {
        *self.ids.entry(shape.to_owned()).or_insert_with(|| {
            self.texts.push(shape.to_owned());
            self.sketches.push(Sketch::of(shape.split(HOLES)));
            self.texts.len() - 1
        })
    }

    /// The letters of a piece, without its creatures and numbers.
    pub fn spelt(&self, unit: &Unit) -> Sketch {
        let things = unit.fills.iter().filter(|fill| matches!(fill.meaning, Meaning::Thing(_)));
        Sketch::of(self.texts[unit.shape].split(HOLES).chain(things.map(|fill| &*fill.written)))
    }
}

impl Unit {
    pub fn creatures(&self) -> impl Iterator<Item = CreatureId> {
        self.fills.iter().filter_map(|fill| match fill.meaning {
            Meaning::Creature(creature) => Some(creature),
            _ => None,
        })
    }

    pub fn only_creature(&self) -> Option<CreatureId> {
        self.creatures().next().filter(|_| self.creatures().count() == 1)
    }

    /// The same, if it names no skill, item or effect.
    pub fn lone_creature(&self) -> Option<CreatureId> {
        self.only_creature().filter(|_| !self.names_thing())
    }

    pub fn skills(&self) -> impl Iterator<Item = SkillId> {
        self.fills.iter().filter_map(|fill| match fill.meaning {
            Meaning::Thing(Thing::Skill(skill)) => Some(skill),
            _ => None,
        })
    }

    /// Whether it names a skill, an item or an effect, in the game's own spelling.
    pub fn names_thing(&self) -> bool {
        self.fills.iter().any(|fill| fill.is_exact && matches!(fill.meaning, Meaning::Thing(_)))
    }
}

impl Lexer {
    /// `renamed` are the program's own names for some skills.
    pub fn new(game: &Game, renamed: &[(SkillId, String)]) -> Self {
        let mut all =
            Vec::from_iter(game.creatures().map(|id| (&game[id].name, Meaning::Creature(id))));
        all.extend(game.skills().map(|id| (&game[id].name, Meaning::Thing(Thing::Skill(id)))));
        all.extend(game.items().map(|id| (&game[id].name, Meaning::Thing(Thing::Item(id)))));
        all.extend(game.effects().map(|id| (&game[id].name, Meaning::Thing(Thing::Effect(id)))));
        all.extend(game.terrains().map(|id| (&game[id].name, Meaning::Terrain(id))));
        let types = game.types().filter(|_| game.has_typed_skills());
        all.extend(types.map(|id| (&game[id].name, Meaning::Type)));
        let (mut patterns, mut names) = (Vec::new(), Vec::new());
        for (name, meaning) in all.into_iter().map(|(name, meaning)| (tidy(name), meaning)) {
            // A Java enum prints `POCKET_SAND`, and a class `PocketSand`.
            patterns.extend([" ", "_", ""].map(|joint| name.replace(' ', joint)));
            let own = renamed.iter().filter(|it| meaning == Meaning::Thing(Thing::Skill(it.0)));
            patterns.extend(own.map(|(_, own)| own.clone()));
            names.resize(patterns.len(), (name.into_owned(), meaning));
        }
        let finder = AhoCorasick::builder()
            .ascii_case_insensitive(true)
            .match_kind(MatchKind::LeftmostLongest)
            .build(patterns);
        let finder = finder.expect("the limits on a game keep its names few and short");
        Self { finder, names, takes_lower_case: false }
    }

    pub fn names_creature(&self, line: &str) -> bool {
        self.names_in(line).any(|(_, fill)| matches!(fill.meaning, Meaning::Creature(_)))
    }

    pub fn read(&self, line: &str, shapes: &mut Shapes) -> Unit {
        let (mut shape, mut fills, mut at) = (String::new(), Vec::new(), 0);
        let names = self.names_in(line).map(|(start, fill)| (start, Some(fill)));
        for (start, name) in names.chain([(line.len(), None)]) {
            let (text, mut taken) = (&line[at..start], 0);
            for (span, numeral) in numeral::all(text) {
                shape.extend(text[taken..span.start].chars().chain([NUMBER]));
                taken = span.end;
                let (written, meaning) = (text[span].into(), Meaning::Number(numeral.value));
                fills.push(Fill { written, meaning, is_exact: true });
            }
            shape.push_str(&text[taken..]);
            if let Some(name) = name {
                let is_creature = matches!(name.meaning, Meaning::Creature(_));
                shape.push(if is_creature { CREATURE } else { THING });
                at = start + name.written.len();
                fills.push(name);
            }
        }
        Unit { shape: shapes.id(&shape), fills, starts_line: true }
    }

    fn names_in(&self, line: &str) -> impl Iterator<Item = (usize, Fill)> {
        self.finder.find_iter(line).filter_map(move |found| {
            let (written, (name, meaning)) = (&line[found.range()], &self.names[found.pattern()]);
            // Some wordings have no spaces, so only a name in another case must stand alone.
            let is_letter = |c: char| c.is_ascii_alphabetic();
            let stands_alone = !line[..found.start()].ends_with(is_letter)
                && !line[found.end()..].starts_with(is_letter);
            let may_be_recased = self.takes_lower_case
                || !matches!(meaning, Meaning::Creature(_))
                || !written.contains(char::is_lowercase);
            let is_exact = written == name;
            let fill = Fill { written: written.into(), meaning: *meaning, is_exact };
            (is_exact || stands_alone && may_be_recased).then_some((found.start(), fill))
        })
    }
}
