//! The passes, and the keys that their result comes to.

use std::collections::{BTreeMap, BTreeSet};

use mokepon_engine::battle::{BySide, Side};
use mokepon_engine::log::{Thing, Topic};
use mokepon_engine::runner::{Cancelled, Task};
use mokepon_rules::game::{Game, Layout, Message, Template};
use mokepon_rules::limits;

use super::battles::{Corpus, Stretch};
use super::benches::BenchShapes;
use super::commonest_first;
use super::costs::Costs;
use super::dictionary::{Dictionary, HeardBattle, Pass};
use super::grow::{Sentence, sentences};
use super::lexer::{Meaning, ShapeId};
use super::listen::Listener;
use super::names::renamed_skills;
use crate::replay::phrase::{Phrase, Phrasebook};
use crate::replay::read::TextLine;

const PASSES: usize = 5;
/// Battles are added to the sample until it has each shape, with each thing in it, this often.
const ENOUGH: usize = 14;
/// The pieces of a battle's start that are heard, and those of all the battles.
const LONGEST: usize = 1_500;
const MOST_HEARD: usize = 12_000;
/// A message is only taken for left out once it has been due this often.
const SILENCES: usize = 5;
const MOST_IGNORED: usize = 40;

/// The keys that give a program's words, with their values. An empty value leaves a message out.
pub(crate) type Wording = BTreeMap<String, String>;

pub(crate) struct Learner(Corpus);

impl Learner {
    /// `None` if no line could be an opening line.
    pub fn new(game: &Game, files: &[&[TextLine]]) -> Option<Self> {
        let corpus = Corpus::new(game, files, &[]);
        let renamed = renamed_skills(game, &corpus);
        let corpus = if renamed.is_empty() { corpus } else { Corpus::new(game, files, &renamed) };
        (!corpus.battles.is_empty()).then_some(Self(corpus))
    }

    /// A name that the game lacks, if most battles have such a creature.
    pub fn stranger(&self) -> Option<&str> {
        self.0.stranger.as_deref()
    }

    /// How the program's words differ from those of `game`, whose rules should be near its own.
    pub fn learn(&self, game: &Game, task: &Task) -> Result<Wording, Cancelled> {
        if game.settings().layout == Layout::Lines {
            return Ok(learn(game, &self.0.in_pieces(), true, task)?.0);
        }
        let (wording, agreement, announced) = learn(game, &self.0, false, task)?;
        if agreement < 0.7 && announced < 0.9 {
            // Announcements that take many forms have the next message on their line.
            let (mut shared, better, _) = learn(game, &self.0.in_pieces(), true, task)?;
            if better > agreement + 0.2 {
                shared.insert("log.layout".to_owned(), "lines".to_owned());
                return Ok(shared);
            }
        }
        Ok(wording)
    }
}

/// The wording, the share of the pieces that it accounts for, and that of the skills whose use it tells.
fn learn(
    game: &Game,
    corpus: &Corpus,
    shares_lines: bool,
    task: &Task,
) -> Result<(Wording, f64, f64), Cancelled> {
    let (book, sample, benches) = (Phrasebook::new(game), sample(corpus), BenchShapes::of(corpus));
    let hear = |dictionary: &Dictionary, stretches: &[Stretch], player_first: bool| {
        let costs = Costs { game, book: &book, shapes: &corpus.shapes, dictionary, shares_lines };
        let listener = Listener::new(&costs, &benches);
        let hear = |stretch: &Stretch| {
            task.advance(0)?;
            let [a, b] = stretch.creatures;
            let (player, enemy) = if player_first { (a, b) } else { (b, a) };
            Ok(listener.hear(stretch, BySide { player, enemy }))
        };
        stretches.iter().map(hear).collect::<Result<Vec<_>, Cancelled>>()
    };
    let (mut dictionary, mut battles) = (Dictionary::default(), Vec::new());
    let trial = |player_first| {
        let heard = hear(&dictionary, &sample[..sample.len().min(12)], player_first)?;
        Ok(heard.iter().map(|(cost, _)| cost).sum::<f32>())
    };
    let player_first = trial(true)? <= trial(false)? + 3.0;
    for _ in 0..PASSES {
        let heard = sample.iter().zip(hear(&dictionary, &sample, player_first)?);
        battles = heard.map(|(stretch, (_, told))| HeardBattle { stretch, told }).collect();
        let pass = Pass { game, book: &book, corpus, battles: &battles };
        let next = Dictionary::new(pass, dictionary.barred.clone());
        if std::mem::replace(&mut dictionary, next).is_same(&dictionary) {
            break;
        }
    }
    let pass = Pass { game, book: &book, corpus, battles: &battles };
    let silent = std::mem::take(&mut dictionary.silent);
    let sentences = sentences(pass, dictionary);

    let (mut wording, counts) = (messages(pass, &sentences), pass.counts());
    let is_left_out = |&(topic, due): &(Topic, usize)| {
        let is_printed = counts.keys().any(|&shape| pass.is_own_phrase(topic, shape));
        due >= SILENCES && !pass.own_phrases(topic).is_empty() && !is_printed
    };
    let benches =
        Side::BOTH.into_iter().filter(|&it| benches.are_hidden && !book.hides_bench()[it]);
    let left_out = silent.into_iter().filter(is_left_out).map(|(topic, _)| topic);
    let left_out = left_out.chain(benches.map(|side| Message::BENCHES[side].into()));
    wording.extend(left_out.map(|topic| (topic.key(game), String::new())));
    wording.extend(spellings(pass, &sentences));
    wording.extend(own_lines(pass, &sentences));
    let told: usize =
        sentences.iter().map(|sentence| sentence.pieces.len() * sentence.tellings.len()).sum();
    let is_use = |topic| matches!(topic, Topic::Message(Message::PlayerUsed | Message::EnemyUsed));
    let uses =
        battles.iter().flat_map(|it| &it.told).filter(|(saying, _)| is_use(saying.topic)).count();
    let announced: usize =
        sentences.iter().filter(|it| is_use(it.topic)).map(|it| it.tellings.len()).sum();
    Ok((
        wording,
        told as f64 / counts.values().sum::<usize>() as f64,
        announced as f64 / uses as f64,
    ))
}

/// Few battles that show every shape often enough, short ones first.
fn sample(corpus: &Corpus) -> Vec<Stretch> {
    let mut battles: Vec<&Stretch> = corpus.battles.iter().collect();
    battles.sort_by_key(|battle| battle.units.len().max(25));
    let (mut seen, mut heard) = (BTreeMap::<(ShapeId, Option<&str>), usize>::new(), 0);
    let mut sample = Vec::new();
    for battle in battles {
        let units = &battle.units[..battle.units.len().min(LONGEST)];
        let kinds = units.iter().map(|unit| {
            let thing = unit.fills.iter().find(|fill| matches!(fill.meaning, Meaning::Thing(_)));
            (unit.shape, thing.map(|fill| &*fill.written))
        });
        let fewest =
            kinds.clone().map(|kind| seen.get(&kind).copied().unwrap_or(0)).min().unwrap_or(0);
        if fewest < ENOUGH && (heard < MOST_HEARD || fewest == 0 && heard < 2 * MOST_HEARD) {
            kinds.for_each(|kind| *seen.entry(kind).or_default() += 1);
            heard += units.len();
            sample.push(Stretch { units: units.to_vec(), ..*battle });
        }
    }
    sample
}

/// The key and the wordings of each topic that the program words in its own way.
fn messages(pass: Pass, sentences: &[Sentence]) -> Wording {
    let mut by_topic = BTreeMap::<Topic, Vec<(String, Vec<Phrase>)>>::new();
    for sentence in sentences {
        let (text, topic) = (sentence.template(pass), sentence.topic);
        let allowed: Vec<&str> = topic.placeholders().map(|(word, _)| word).collect();
        // A bar parts the wordings of a deed.
        let can_be_written = text.len() <= limits::MESSAGE
            && !(text.contains('|') && topic.deed(pass.game).is_some());
        let Some(template) =
            Template::parse(&text, &allowed.join(" ")).ok().filter(|_| can_be_written)
        else {
            continue;
        };
        let wordings = by_topic.entry(topic).or_default();
        if wordings.iter().all(|(known, _)| *known != text) && wordings.len() < limits::LIST {
            wordings.push((text, Phrase::lines_of(&template)));
        }
    }
    by_topic.retain(|&topic, wordings| {
        let own = pass.book.wordings(topic);
        let is_own = |lines| own.iter().any(|own| say_the_same(pass.game, topic, own, lines));
        !wordings.iter().any(|(_, lines)| names_other_winner(pass, topic, lines))
            && !wordings.iter().all(|(_, lines)| is_own(lines))
    });
    let value = |wordings: Vec<(String, _)>| {
        wordings.into_iter().map(|(text, _)| text).collect::<Vec<_>>().join(" | ")
    };
    by_topic.into_iter().map(|(topic, wordings)| (topic.key(pass.game), value(wordings))).collect()
}

/// The game's own words for one ending are no new wording of another.
fn names_other_winner(pass: Pass, topic: Topic, learnt: &[Phrase]) -> bool {
    let endings = [Message::Win, Message::Loss, Message::Draw].map(Topic::from);
    let (own, all) = (pass.own_phrases(topic), endings.map(|it| pass.own_phrases(it)).concat());
    endings.contains(&topic)
        && learnt.iter().any(|line| all.contains(&line) && !own.contains(&line))
}

/// An item's message is the same whether it spells out the item's name or has a hole for it.
fn say_the_same(game: &Game, topic: Topic, own: &[Phrase], learnt: &[Phrase]) -> bool {
    let thing = topic.thing().map(|thing| thing.name(game));
    let joint = if game.settings().layout == Layout::Lines { " " } else { "\n" };
    let spelt = |lines: &[Phrase]| {
        lines.iter().map(|line| line.outline(thing.as_deref())).collect::<Vec<_>>().join(joint)
    };
    spelt(own) == spelt(learnt)
}

/// The names that the program spells in its own way wherever the game would fill them in, or in
/// more than one letter case.
fn spellings(pass: Pass, sentences: &[Sentence]) -> Wording {
    let (game, mut ways) = (pass.game, BTreeMap::<String, BTreeSet<_>>::new());
    let units = sentences
        .iter()
        .flat_map(|it| it.tellings.iter().flat_map(move |telling| it.units(pass, telling)));
    let filled = units.flat_map(|(unit, roles)| unit.fills.iter().zip(roles));
    let filled = filled.filter(|(_, role)| role.hole().is_some()).map(|(fill, _)| fill);
    // The battles that were heard need not have every creature.
    let openings = pass.corpus.battles.iter().flat_map(|battle| &battle.units[0].fills);
    let fighters = openings.filter(|fill| matches!(fill.meaning, Meaning::Creature(_)));
    for fill in fighters.chain(filled) {
        let section = match fill.meaning {
            Meaning::Creature(id) | Meaning::Thing(Thing::Creature(id)) => {
                format!("mokepon.{}", game[id].name)
            }
            Meaning::Thing(Thing::Skill(id)) => format!("skill.{}", game[id].key),
            Meaning::Thing(Thing::Item(id)) => format!("item.{}", game[id].key),
            Meaning::Thing(Thing::Effect(id)) => format!("effect.{}", game[id].key),
            Meaning::Thing(Thing::Limit(_))
            | Meaning::Terrain(_)
            | Meaning::Type
            | Meaning::Number(_) => {
                continue;
            }
        };
        ways.entry(format!("{section}.name")).or_default().insert((fill.is_exact, &*fill.written));
    }
    let varies = ways.values().any(|spellings| spellings.len() > 1);
    let own = ways.into_iter().filter_map(|(key, spellings)| match Vec::from_iter(spellings)[..] {
        [(false, only)] => Some((key, only.to_owned())),
        _ => None,
    });
    own.chain(varies.then(|| ("log.anyCase".to_owned(), "true".to_owned()))).collect()
}

/// `log.ignore`, for the lines within battles that tell nothing of the game's.
fn own_lines(pass: Pass, sentences: &[Sentence]) -> Option<(String, String)> {
    let told: BTreeSet<ShapeId> =
        sentences.iter().flat_map(|it| &it.pieces).map(|&(shape, _)| shape).collect();
    let Pass { game, book, corpus, .. } = pass;
    let is_games = |shape| {
        book.all().any(|(topic, phrase)| {
            topic != Message::RanAway.into()
                && (corpus.has_teams || !topic.is_of_teams())
                && phrase.sketch.is_same(corpus.shapes.sketch(shape))
        })
    };
    let mut patterns = Vec::new();
    for battle in &corpus.battles {
        let last = battle.units.iter().rposition(|unit| told.contains(&unit.shape)).unwrap_or(0);
        for (unit, next) in battle.units.iter().zip(&battle.units[1..=last]) {
            let is_whole_line = unit.starts_line && next.starts_line;
            if is_whole_line && !told.contains(&unit.shape) && !is_games(unit.shape) {
                patterns.push(unit.spell(
                    &corpus.shapes,
                    |it| it.replace('|', "*"),
                    |_| "*".into(),
                ));
            }
        }
    }
    patterns.retain(|pattern| pattern.contains(|c| c != '*' && c != ' '));
    let new = commonest_first(patterns).take(MOST_IGNORED).filter(|it| !game.ignored.contains(it));
    let all: Vec<String> = game.ignored.iter().cloned().chain(new).collect();
    (all.len() > game.ignored.len()).then(|| ("log.ignore".to_owned(), all.join(" | ")))
}
