//! The passes, and the keys that their result comes to.

use std::cell::LazyCell;

use mokepon_engine::battle::Side;
use mokepon_engine::log::Topic;
use mokepon_engine::runner::Task;
use mokepon_replay::phrase::{Phrase, Phrasebook, Sketch};
use mokepon_rules::game::{Game, Layout, Message, Template};
use mokepon_rules::limits;
use mokepon_rules::sorted::{Map, Set, groups, sorted};

use super::costs::{Expectation, expectations};
use super::grow::{Sentence, sentences};
use super::lexer::HOLES;
use super::{Corpus, Dictionary, Meaning, ShapeId, Stretch, Telling, Unit, commonest_first};
use crate::rules::{Model, Subject, model_of};

const PASSES: usize = 5;
/// Battles are added to the sample until it has each shape, with each thing in it, this often.
const ENOUGH: usize = 14;
/// The pieces of a battle's start that are heard, and those of all the battles.
const LONGEST: usize = 1_500;
const MOST_HEARD: usize = 12_000;
/// A message is only taken for left out once it has been due this often.
const SILENCES: usize = 5;
/// Pairs of an item and a line that is not its use. Each further line takes a whole learning.
const MOST_BARRED: usize = 48;
const MOST_IGNORED: usize = 40;

/// Few battles that show every shape often enough, and the game that they are heard in.
pub(super) struct Sample<'s> {
    pub game: &'s Game,
    /// The game's own wording, of which a program often keeps a good deal.
    pub book: Phrasebook,
    pub corpus: &'s Corpus,
    pub bench_shapes: Vec<ShapeId>,
    pub battles: Vec<Stretch>,
    /// How often each shape stands in them.
    pub counts: Vec<usize>,
    /// The letters of each shape's first piece, with any skill, item or effect that it names.
    spelt: Vec<Option<Sketch>>,
    pub expectations: Map<Topic, Expectation>,
}

/// How much a wording leaves wrong with the logs.
type Test<'t, W = Model> = &'t dyn Fn(&W) -> u64;

fn is_use(topic: Topic) -> bool {
    matches!(topic, Topic::Message(Message::PlayerUsed | Message::EnemyUsed))
}

impl Corpus {
    /// The keys that give the program's words in the place of those of `game`, whose rules should
    /// be near its own. An empty value leaves a message out.
    pub fn wording(&self, game: &Game, task: &Task, test: Test) -> Model {
        let in_pieces = || Sample::new(game, &self.in_pieces()).learn(task, test);
        if game.settings().layout == Layout::Lines {
            return in_pieces().0;
        }
        let (wording, agreement, announced) = Sample::new(game, self).learn(task, test);
        // Announcements that take many forms have the next message on their line.
        match (agreement < 0.7 && announced < 0.9).then(in_pieces) {
            Some((shared, better, _)) if better > agreement + 0.2 => {
                model_of(shared.into_iter().chain([("log.layout".into(), "lines".into())]))
            }
            _ => wording,
        }
    }
}

impl<'s> Sample<'s> {
    /// Short battles are taken first.
    fn new(game: &'s Game, corpus: &'s Corpus) -> Self {
        let (mut seen, mut heard) = (Map::<(ShapeId, Option<&str>), usize>::default(), 0);
        let (mut battles, mut counts) = (Vec::new(), vec![0; corpus.shapes.texts.len()]);
        for battle in sorted(&corpus.battles, |battle| battle.units.len().max(25)) {
            let units = &battle.units[..battle.units.len().min(LONGEST)];
            let kinds = units.iter().map(|unit| {
                let thing = unit.fills.iter().find(|it| matches!(it.meaning, Meaning::Thing(_)));
                (unit.shape, thing.map(|fill| &*fill.written))
            });
            let fewest = kinds.clone().map(|kind| *seen.entry(kind)).min().unwrap_or(0);
            if fewest < ENOUGH && (heard < MOST_HEARD || fewest == 0 && heard < 2 * MOST_HEARD) {
                kinds.for_each(|kind| *seen.entry(kind) += 1);
                units.iter().for_each(|unit| counts[unit.shape] += 1);
                heard += units.len();
                battles.push(Stretch { units: units.to_vec(), ..*battle });
            }
        }
        let mut spelt = vec![None; counts.len()];
        for unit in corpus.units() {
            spelt[unit.shape].get_or_insert_with(|| corpus.shapes.spelt(unit));
        }
        let (book, bench_shapes) = (Phrasebook::new(game), corpus.bench_shapes());
        let expectations = expectations(game, counts.len());
        Self { game, book, corpus, bench_shapes, battles, counts, spelt, expectations }
    }

    /// Whether there are teams, and their members are only seen as they come in.
    pub fn hides_benches(&self) -> bool {
        self.corpus.has_teams && self.bench_shapes.is_empty()
    }

    /// Whether a shape has the very letters of the game's own message for a topic.
    pub fn is_own_phrase(&self, topic: Topic, shape: ShapeId) -> bool {
        let mut sketches = self.spelt[shape].iter().chain([&self.corpus.shapes.sketches[shape]]);
        sketches.any(|sketch| self.book.lines(topic).any(|it| it.sketch.is_same(sketch)))
    }

    /// The pieces from a telling's on.
    pub fn units(&self, telling: &Telling) -> &[Unit] {
        &self.battles[telling.battle].units[telling.unit..]
    }

    /// The piece that stands `offset` after a telling.
    pub fn unit(&self, telling: &Telling, offset: isize) -> Option<&Unit> {
        self.battles[telling.battle].units.get(telling.unit.checked_add_signed(offset)?)
    }

    /// The wording, the share of the pieces that it accounts for, and that of the skills whose use it tells.
    fn learn(&self, task: &Task, test: Test) -> (Model, f64, f64) {
        let mut barred = Set::default();
        let (wording, sentences, uses) = loop {
            let (Dictionary { entries, silent, .. }, uses) = self.passes(task, &barred);
            let sentences = sentences(self, entries);
            let doubted =
                || self.false_use(task, &sentences, &|all| test(&self.keys(all, &silent)));
            let Some(shape) = (barred.len() < MOST_BARRED).then(doubted).flatten() else {
                break (self.keys(&sentences, &silent), sentences, uses);
            };
            // It may have kept the true line from being heard.
            let topics = self.game.items().flat_map(|it| [Topic::Item(it), Topic::EnemyItem(it)]);
            barred.extend(topics.map(|topic| (topic, shape)));
        };
        let told: usize = sentences.iter().map(|it| it.pieces.len() * it.tellings.len()).sum();
        let announced = sentences.iter().filter(|it| is_use(it.topic)).flat_map(|it| &it.tellings);
        let pieces: usize = self.counts.iter().sum();
        (wording, told as f64 / pieces as f64, announced.count() as f64 / uses as f64)
    }

    /// What the passes settle on, and how many uses of a skill the last one heard.
    fn passes(&self, task: &Task, barred: &Set<(Topic, ShapeId)>) -> (Dictionary, usize) {
        let hear = |dictionary: &Dictionary, most: usize, first: Side| -> (Vec<f32>, Vec<_>) {
            let stretches = self.battles.iter().take(most).take_while(|_| task.advance(0).is_ok());
            stretches.map(|stretch| self.hear(dictionary, stretch, first)).unzip()
        };
        let (mut dictionary, mut heard) = (Dictionary::default(), Vec::new());
        dictionary.barred = barred.clone();
        let trial = |first| hear(&dictionary, 12, first).0.iter().sum::<f32>();
        let is_player_first = trial(Side::Player) <= trial(Side::Enemy) + 3.0;
        let first = if is_player_first { Side::Player } else { Side::Enemy };
        for _ in 0..PASSES {
            heard = hear(&dictionary, usize::MAX, first).1;
            let next = Dictionary::new(self, &heard, dictionary.barred.clone());
            if std::mem::replace(&mut dictionary, next).is_same(&dictionary) {
                break;
            }
        }
        (dictionary, heard.iter().flatten().filter(|(saying, _)| is_use(saying.topic)).count())
    }

    fn keys(&self, all: &[Sentence], silent: &Map<Topic, usize>) -> Model {
        let is_left_out = |&&(topic, due): &&(Topic, usize)| {
            let is_printed = |shape| self.counts[shape] > 0 && self.is_own_phrase(topic, shape);
            due >= SILENCES
                && !self.book.is_silent(topic)
                && !(0..self.counts.len()).any(is_printed)
        };
        let is_hidden = |&side: &Side| self.hides_benches() && !self.book.hides_bench()[side];
        let benches =
            Side::BOTH.into_iter().filter(is_hidden).map(|it| Message::BENCHES[it].into());
        let left_out = silent.iter().filter(is_left_out).map(|&(topic, _)| topic);
        let unsaid = left_out.chain(benches).map(|it| (it.key(self.game), String::new()));
        let said = self.messages(all).into_iter().chain(unsaid);
        model_of(said.chain(self.spellings(all)).chain(self.own_lines(all)))
    }

    /// An item may be used at any time, so any line that names one can pass for its use. This is
    /// the one without which the wording leaves the least wrong, if that is less than with it.
    fn false_use(&self, task: &Task, all: &[Sentence], test: Test<[Sentence]>) -> Option<ShapeId> {
        let is_new_use = |it: &&Sentence| {
            matches!(it.topic, Topic::Item(_) | Topic::EnemyItem(_))
                && !self.is_own_phrase(it.topic, it.shape)
        };
        let cost = LazyCell::new(|| test(all));
        let gain = |doubted| {
            let others = all.iter().filter(|it| it.shape != doubted).cloned();
            Some((cost.checked_sub(test(&Vec::from_iter(others)) + 1)?, doubted))
        };
        let doubted = Set::from_iter(all.iter().filter(is_new_use).map(|it| it.shape));
        let gains = doubted.into_iter().take_while(|_| task.advance(0).is_ok()).filter_map(gain);
        gains.max().map(|(_, shape)| shape)
    }

    /// The key and the wordings of each topic that the program words in its own way.
    fn messages(&self, sentences: &[Sentence]) -> Model {
        let (game, mut wording) = (self.game, Model::new());
        for (topic, all) in groups(sentences.iter().map(|it| (it.topic, it.template(self)))) {
            let allowed = Vec::from_iter(topic.placeholders().map(|(word, _)| word)).join(" ");
            let (mut texts, mut wordings) = (Vec::new(), Vec::new());
            for text in all.into_iter().take(limits::LIST) {
                // A bar parts the wordings of a deed.
                let has_bar = text.contains('|') && topic.deed(game).is_some();
                let is_usable = text.len() <= limits::MESSAGE && !has_bar && !texts.contains(&text);
                if is_usable && let Ok(template) = Template::parse(&text, &allowed) {
                    wordings.push(Phrase::lines_of(&template));
                    texts.push(text);
                }
            }
            let own =
                Vec::from_iter(self.book.wordings(topic).iter().map(|it| self.outline(topic, it)));
            let is_new = |lines: &Vec<Phrase>| !own.contains(&self.outline(topic, lines));
            if wordings.iter().any(is_new) && !self.names_other_winner(topic, &wordings.concat()) {
                wording.insert(topic.key(game), texts.join(" | "));
            }
        }
        wording
    }

    /// The game's own words for one ending are no new wording of another.
    fn names_other_winner(&self, topic: Topic, learnt: &[Phrase]) -> bool {
        let endings = [Message::Win, Message::Loss, Message::Draw].map(Topic::from);
        let has = |topic, line| self.book.lines(topic).any(|own| own == line);
        let is_others = |line| !has(topic, line) && endings.iter().any(|&other| has(other, line));
        endings.contains(&topic) && learnt.iter().any(is_others)
    }

    /// An item's message is the same whether it spells out the item's name or has a hole for it.
    fn outline(&self, topic: Topic, lines: &[Phrase]) -> String {
        let thing = topic.thing().map(|thing| thing.name(self.game));
        let lines: Vec<_> = lines.iter().map(|line| line.outline(thing.as_deref())).collect();
        lines.join(if self.book.shares_lines { " " } else { "\n" })
    }

    /// The names that the program spells in its own way wherever the game would fill them in, or in
    /// more than one letter case.
    fn spellings(&self, sentences: &[Sentence]) -> Model {
        // The battles that were heard need not have every creature.
        let openings = self.corpus.battles.iter().flat_map(|battle| &battle.units[0].fills);
        let mut fills: Vec<_> =
            openings.filter(|it| matches!(it.meaning, Meaning::Creature(_))).collect();
        for Sentence { pieces, tellings, .. } in sentences {
            for (unit, roles) in tellings.iter().flat_map(|it| self.units(it).iter().zip(pieces)) {
                let filled = unit.fills.iter().zip(roles).filter(|(_, role)| role.hole.is_some());
                fills.extend(filled.map(|(fill, _)| fill));
            }
        }
        let named = fills.into_iter().filter_map(|fill| match fill.meaning {
            Meaning::Creature(id) => Some((Subject::Creature(id), fill)),
            Meaning::Thing(thing) => Some((Subject::of(thing)?, fill)),
            Meaning::Terrain(_) | Meaning::Type | Meaning::Number(_) => None,
        });
        let mut keys = Model::new();
        for (subject, fills) in groups(named) {
            if fills.iter().any(|fill| fill.written != fills[0].written) {
                keys.insert("log.anyCase".to_owned(), "true".to_owned());
            } else if !fills[0].is_exact {
                keys.insert(subject.section(self.game) + ".name", fills[0].written.to_string());
            }
        }
        keys
    }

    /// `log.ignore`, for the lines within battles that tell nothing of the game's.
    fn own_lines(&self, sentences: &[Sentence]) -> Option<(String, String)> {
        let (Self { game, book, corpus, .. }, mut own) = (self, Vec::new());
        let told = sentences.iter().flat_map(|it| &self.units(&it.tellings[0])[..it.pieces.len()]);
        let told: Vec<ShapeId> = told.map(|unit| unit.shape).collect();
        for Stretch { units, .. } in &corpus.battles {
            let last = units.iter().rposition(|unit| told.contains(&unit.shape)).unwrap_or(0);
            let lines =
                units[..=last].windows(2).filter(|pair| pair.iter().all(|it| it.starts_line));
            own.extend(lines.map(|pair| pair[0].shape).filter(|shape| !told.contains(shape)));
        }
        let can_come =
            |it: Topic| it != Message::RanAway.into() && (corpus.has_teams || !it.is_of_teams());
        let is_games =
            |shape| book.all().any(|(it, _)| can_come(it) && self.is_own_phrase(it, shape));
        let mut all = game.ignored.clone();
        for shape in commonest_first(own).filter(|&shape| !is_games(shape)).take(MOST_IGNORED) {
            let pattern = corpus.shapes.texts[shape].replace(HOLES, "*").replace('|', "*");
            let is_new = pattern.contains(|c| c != '*' && c != ' ') && !all.contains(&pattern);
            all.extend(is_new.then_some(pattern));
        }
        (all.len() > game.ignored.len()).then(|| ("log.ignore".to_owned(), all.join(" | ")))
    }
}
