//! Tells a line that is only misworded from a line that says something else.

use super::lines::tidy;
use super::phrases;
use super::search::DeadEnd;
use crate::game::Game;
use crate::limits;
use crate::text::fold;

/// The likeness from which two lines may be the same sentence.
pub(super) const ALIKE: f64 = 0.6;

/// The line that the rules give at a dead end, if the log plainly meant that one.
pub(super) fn meant(game: &Game, dead_end: &DeadEnd) -> Option<String> {
    let found = dead_end.line.text.as_str();
    if phrases::of_battles(game).iter().any(|phrase| phrase.fits(game, found)) {
        return None;
    }
    let mut expected: Vec<String> =
        dead_end.attempts.iter().map(|(_, a)| tidy(&a.expected().text).into_owned()).collect();
    expected.sort();
    expected.dedup();
    expected.retain(|text| text != found && numbers(text).eq(numbers(found)));
    expected.retain(|text| names_agree(game, found, text));
    let mut scored: Vec<(f64, String)> =
        expected.into_iter().map(|text| (likeness(found, &text), text)).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let runner_up = scored.get(1).map_or(0.0, |second| second.0);
    let (best, text) = scored.into_iter().next()?;

    // Where the rules leave only the wording open, any words will do.
    let ((first_candidate, first), others) = dead_end.attempts.split_first()?;
    let mut same_candidate =
        others.iter().filter(|(candidate, _)| candidate == first_candidate).peekable();
    let only_wording = same_candidate.peek().is_some()
        && same_candidate
            .all(|(_, other)| other.agreed > 0 && other.moment.battle == first.moment.battle);
    (only_wording || best >= ALIKE && best > runner_up).then_some(text)
}

/// From 0 for nothing in common to 1 for the same letters.
pub(super) fn likeness(one: &str, other: &str) -> f64 {
    // Lines of very different lengths cannot be alike, and may be slow to compare.
    if one.len() > 2 * other.len() || other.len() > 2 * one.len() || one.len() > 2 * limits::MESSAGE
    {
        return 0.0;
    }
    strsim::normalized_levenshtein(&one.to_lowercase(), &other.to_lowercase())
}

/// A line with its numbers taken out.
pub(super) fn shape(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_ascii_digit()).filter(|run| !run.is_empty())
}

/// Each run of digits, with its minus sign if it has one.
pub(super) fn numbers(text: &str) -> impl Iterator<Item = &str> {
    let runs =
        text.split(|c: char| !c.is_ascii_digit() && c != '-').map(|run| run.trim_end_matches('-'));
    runs.filter(|run| !run.is_empty())
}

/// Each run of one to four words, since a name may have several.
pub(super) fn runs_of_words(text: &str) -> impl Iterator<Item = &str> {
    let mut words = Vec::new();
    let mut at = 0;
    for piece in text.split_inclusive(|c: char| !c.is_alphanumeric()).take(200) {
        let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
        words.extend((!word.is_empty()).then_some(at..at + word.len()));
        at += piece.len();
    }
    let spans = (0..words.len())
        .flat_map(|first| (first..words.len().min(first + 4)).map(move |last| (first, last)));
    let runs: Vec<&str> =
        spans.map(|(first, last)| &text[words[first].start..words[last].end]).collect();
    runs.into_iter()
}

/// Whether `found` names the creatures, skills and items that `expected` does, give or take a typo.
fn names_agree(game: &Game, found: &str, expected: &str) -> bool {
    let names = |text| {
        let is_name = |run: &&str| {
            game.creatures.names.is_exactly(run)
                || game.skills.names.is_exactly(run)
                || game.items.names.is_exactly(run)
        };
        runs_of_words(text).filter(is_name).map(fold).collect::<Vec<_>>()
    };
    let mentions = |text, name: &str, typos| {
        runs_of_words(text).any(|run| strsim::osa_distance(&fold(run), name) <= typos)
    };
    names(found).iter().all(|name| mentions(expected, name, 0))
        && names(expected).iter().all(|name| mentions(found, name, name.len().div_ceil(5)))
}
