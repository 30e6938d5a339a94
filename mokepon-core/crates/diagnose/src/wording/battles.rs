//! Finds where battles start, and who is on the benches, in logs whose words are not known.

use mokepon_engine::battle::Side;
use mokepon_replay::read::{Prefix, TextLine, terrain_line};
use mokepon_rules::game::{CreatureId, Game, SkillId, TerrainId};
use mokepon_rules::limits;
use mokepon_rules::sorted::{Map, Set};

use super::lexer::Lexer;
use super::names::{renamed_skills, stranger};
use super::{ShapeId, Shapes, Unit, commonest_first};

/// The wording is learnt from so many lines at most.
const MOST_LINES: usize = 60_000;
/// The shapes that are tried as the opening line.
const MOST_OPENINGS: usize = 100;

/// The lines from one opening line up to the next.
#[derive(Clone)]
pub(super) struct Stretch {
    /// In the order in which the log names them.
    pub creatures: [CreatureId; 2],
    pub terrain: Option<TerrainId>,
    pub units: Vec<Unit>,
}

#[derive(Clone, Default)]
pub(crate) struct Corpus {
    pub(super) shapes: Shapes,
    pub(super) battles: Vec<Stretch>,
    /// The shapes of the lines before a file's first battle.
    pub outside: Set<ShapeId>,
    /// Whether its battles name more creatures than two.
    pub has_teams: bool,
    /// A name that the game lacks, if most battles have such a creature.
    pub stranger: Option<String>,
}

/// A file's lines, each with the terrain that a line just before it names.
type Lexed = Vec<(Unit, Option<TerrainId>)>;

impl Corpus {
    /// `None` if no line could be an opening line.
    pub fn new(game: &Game, files: &[&[TextLine]]) -> Option<Self> {
        let corpus = Self::read(game, files, &[]);
        let renamed = renamed_skills(game, &corpus);
        let corpus = if renamed.is_empty() { corpus } else { Self::read(game, files, &renamed) };
        Some(corpus).filter(|corpus| !corpus.battles.is_empty())
    }

    fn read(game: &Game, files: &[&[TextLine]], renamed: &[(SkillId, String)]) -> Self {
        let (mut lexer, mut corpus, mut room) =
            (Lexer::new(game, renamed), Self::default(), MOST_LINES);
        let mut lines = files.iter().copied().flatten().take(MOST_LINES);
        lexer.takes_lower_case = !lines.any(|line| lexer.names_creature(&line.text));
        let lex = |file: &&[TextLine]| {
            let lines = &file[..file.len().min(room)];
            room -= lines.len();
            let (prefix, mut terrain, mut lexed) = (shared_prefix(&lexer, lines), None, Vec::new());
            for text in lines.iter().map(|line| prefix.strip(&line.text).unwrap_or(&line.text)) {
                match terrain_line(text) {
                    Some((_, name)) => terrain = game.terrain(name).ok(),
                    None if text.is_empty() => {}
                    None => lexed.push((lexer.read(text, &mut corpus.shapes), terrain.take())),
                }
            }
            lexed
        };
        let files: Vec<Lexed> = files.iter().map(lex).collect();
        corpus.stranger = stranger(&corpus.shapes, files.iter().flatten().map(|(unit, _)| unit));
        let of_pairs = opening(&files);
        let of_teams = opening_of_teams(&files)
            .filter(|_| !of_pairs.is_some_and(|it| parts_pairs(&files, it)));
        corpus.has_teams = of_teams.is_some();
        if let Some(opening) = of_teams.or(of_pairs) {
            files.into_iter().for_each(|file| corpus.cut(file, opening));
        }
        corpus
    }

    pub(super) fn units(&self) -> impl Iterator<Item = &Unit> {
        self.battles.iter().flat_map(|battle| &battle.units)
    }

    /// The shapes that name one creature, seldom a fighter, and stand only before a battle's first skill.
    pub(super) fn bench_shapes(&self) -> Vec<ShapeId> {
        let mut counts = Map::<ShapeId, [usize; 3]>::default();
        for battle in self.battles.iter().filter(|_| self.has_teams) {
            let early = battle.prologue().len();
            for (at, unit) in battle.units.iter().enumerate().skip(1) {
                let Some(named) = unit.lone_creature() else { continue };
                let [all, in_prologue, of_others] = counts.entry(unit.shape);
                *all += 1;
                *in_prologue += usize::from(at < early);
                *of_others += usize::from(!battle.creatures.contains(&named));
            }
        }
        counts.retain(|&(_, [all, early, others])| 10 * early >= 9 * all && 10 * others > all);
        counts.iter().map(|it| it.0).collect()
    }

    fn cut(&mut self, file: Lexed, opening: ShapeId) {
        let (mut stretches, mut terrain) = (Vec::<(Vec<Unit>, _)>::new(), None);
        for (unit, pinned) in file {
            terrain = pinned.or(terrain);
            match stretches.last_mut() {
                _ if unit.shape == opening => stretches.push((vec![unit], terrain.take())),
                Some((units, _)) => units.push(unit),
                None => _ = self.outside.insert(unit.shape),
            }
        }
        let stretch = |(units, terrain): (Vec<Unit>, _)| {
            Some(Stretch { creatures: fighters(units.iter())?, terrain, units })
        };
        self.battles.extend(stretches.into_iter().filter_map(stretch));
    }
}

impl Stretch {
    /// Who may be on which bench. The player's lines come first, and the enemy's have another
    /// shape, unless both are worded alike or one side has none.
    pub fn benches(&self, shapes: &[ShapeId]) -> Vec<Vec<(Side, CreatureId)>> {
        let lines = self.prologue().iter().filter(|unit| shapes.contains(&unit.shape));
        let lines: Vec<_> = lines.filter_map(|it| Some((it.shape, it.lone_creature()?))).collect();
        let mut splits = match lines.iter().position(|line| line.0 != lines[0].0) {
            Some(split) => vec![split],
            None => vec![lines.len() / 2, lines.len(), 0],
        };
        splits.dedup();
        let seated = |split| {
            let (players, enemys) = lines.split_at(split);
            let seat = |side, own: &[(ShapeId, _)]| {
                Vec::from_iter(own.iter().take(limits::TEAM - 1).map(|it| (side, it.1)))
            };
            [seat(Side::Player, players), seat(Side::Enemy, enemys)].concat()
        };
        splits.into_iter().map(seated).collect()
    }

    fn prologue(&self) -> &[Unit] {
        let names_skill = |unit: &Unit| unit.names_thing() && unit.skills().next().is_some();
        let most = self.units.len().min(4 * limits::TEAM);
        &self.units[..self.units[..most].iter().position(names_skill).unwrap_or(most)]
    }
}

fn fighters<'u>(units: impl Iterator<Item = &'u Unit>) -> Option<[CreatureId; 2]> {
    let mut named = units.take(4).flat_map(|unit| {
        // "Owlet meets Impike, and Owlet goes first" names two, and a mirror match one twice.
        let first = unit.creatures().next();
        let second =
            unit.creatures().find(|&other| Some(other) != first).or(unit.creatures().nth(1));
        first.into_iter().chain(second)
    });
    Some([named.next()?, named.next()?])
}

/// The shape that cuts the logs into the fewest stretches that each name only their two fighters.
fn opening(files: &[Lexed]) -> Option<ShapeId> {
    let cost = |opening: ShapeId| {
        let mut cost = 0;
        for file in files {
            let mut pair = None;
            for (at, (unit, _)) in file.iter().enumerate() {
                if unit.shape == opening {
                    pair = fighters(file[at..].iter().map(|(unit, _)| unit));
                    cost += if unit.creatures().count() < 2 { 3 } else { 1 };
                }
                let is_stranger = |it| pair.is_none_or(|pair| !pair.contains(&it));
                cost += 2 * usize::from(unit.creatures().any(is_stranger));
            }
        }
        cost
    };
    let naming = files.iter().flatten().filter(|(unit, _)| unit.creatures().next().is_some());
    let shapes = commonest_first(naming.map(|(unit, _)| unit.shape));
    shapes.take(MOST_OPENINGS).min_by_key(|&shape| (cost(shape), shape))
}

/// The first line of each stretch and how many creatures it names, if the logs are cut at a shape.
fn casts(files: &[Lexed], opening: ShapeId) -> Vec<(&Unit, usize)> {
    let stretches = files.iter().flat_map(|file| file.chunk_by(|_, (it, _)| it.shape != opening));
    let cast = |lines: &[(Unit, _)]| Set::from_iter(lines.iter().flat_map(|it| it.0.creatures()));
    stretches.filter(|it| it[0].0.shape == opening).map(|it| (&it[0].0, cast(it).len())).collect()
}

/// Whether a shape is no action's, and cuts the logs into battles of two.
fn parts_pairs(files: &[Lexed], opening: ShapeId) -> bool {
    let casts = casts(files, opening);
    10 * casts.iter().filter(|(it, named)| *named <= 2 && !it.names_thing()).count()
        >= 9 * casts.len()
}

/// Teams change their fighters, so the shape is taken that first names two creatures, if it cuts the
/// logs into stretches that often name more, and never more than two teams.
fn opening_of_teams(files: &[Lexed]) -> Option<ShapeId> {
    let firsts = files.iter().filter_map(|file| {
        let mut naming =
            file.iter().map(|(unit, _)| unit).filter(|it| it.creatures().count() > 0).take(2);
        naming.clone().find(|it| it.creatures().count() > 1).or(naming.next())
    });
    let opening = commonest_first(firsts.map(|unit| unit.shape)).next()?;
    let sizes: Vec<usize> = casts(files, opening).iter().map(|it| it.1).collect();
    let teams = sizes.iter().filter(|&named| (3..=2 * limits::TEAM).contains(named)).count();
    let crowds = sizes.iter().filter(|&&named| named > 2 * limits::TEAM).count();
    (10 * teams > sizes.len() && 10 * crowds <= sizes.len()).then_some(opening)
}

/// What stands before every line that names a creature, and before most others.
fn shared_prefix(lexer: &Lexer, lines: &[TextLine]) -> Prefix {
    let texts = lines.iter().map(|line| &*line.text);
    let named: Vec<&str> = texts.filter(|text| lexer.names_creature(text)).take(500).collect();
    let Some(&first) = named.first().filter(|_| named.len() > 2) else { return Prefix::default() };
    let masked = |text: &str| text.replace(|c: char| c.is_numeric() || c == ' ', "");
    let is_shared = |&end: &usize| {
        let (seen, prefix) = (&first[..end], Prefix::of(&first[..end]));
        // Its words may vary only where a sign shows that they are a prefix's.
        let is_closed = !seen.trim_end().ends_with(char::is_alphanumeric);
        let has_it = |line: &str| {
            let head = prefix.strip(line).map(|rest| &line[..line.len() - rest.len()]);
            head.is_some_and(|head| {
                !lexer.names_creature(head) && (is_closed || masked(head) == masked(seen))
            })
        };
        let others = lines.iter().take(500).filter(|line| has_it(&line.text)).count();
        100 * named.iter().filter(|line| has_it(line)).count() >= 99 * named.len()
            && 5 * others >= 2 * lines.len().min(500)
    };
    let ends = first.char_indices().take(120).filter(|&(_, c)| !c.is_alphanumeric());
    let longest = ends.map(|(at, c)| at + c.len_utf8()).filter(is_shared).last();
    longest.map_or_else(Prefix::default, |end| Prefix::of(&first[..end]))
}
