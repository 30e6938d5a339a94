//! An explanation, played again from its links.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use mokepon_engine::battle::{Action, Event};
use mokepon_engine::log::{Saying, Topic};
use mokepon_rules::game::Game;

use super::departure::Departure;
use super::frontier::Step;
use super::hidden;
use super::moment::Moment;
use super::search::Search;
use super::stage::{Forcing, Stage};
use super::text::Cursor;

/// A moment of an explanation, with where the log tells of it and how it departs from it.
#[derive(Clone, Debug)]
pub(crate) struct Passage {
    pub moment: Moment,
    pub from: Cursor,
    pub departures: Vec<Departure>,
}

impl Passage {
    /// Whether any of some topics comes up in it, told or not.
    pub fn tells_of(&self, game: &Game, topics: &BTreeSet<Topic>) -> bool {
        let mut found = false;
        Saying::each(game, &self.moment.events, |_, saying| {
            found |= topics.contains(&saying.topic)
        });
        found
    }
}

impl Stage<'_> {
    /// Where a passage's text first tells of one of some topics.
    pub fn place_of(&self, passage: &Passage, topics: &BTreeSet<Topic>) -> Option<Cursor> {
        let (mut cursor, mut place) = (passage.from, None);
        Saying::each_before(self.game, &passage.moment.events, &passage.moment.battle, |saying| {
            for phrase in self.text.book.phrases(&saying) {
                let Some((start, heard)) = self.text.find(phrase, &saying, cursor) else { return };
                place = place.or(topics.contains(&saying.topic).then_some(start));
                cursor = self.text.after(start, heard.len);
            }
        });
        place
    }
}

impl Search<'_> {
    /// The best explanation, once a run has not got stuck.
    pub fn history(&self) -> Vec<Passage> {
        let link = |index: Option<u32>| index.map(|index| &self.links[index as usize]);
        let last = link(self.best.and_then(|(_, _, last)| last));
        let links: Vec<_> = std::iter::successors(last, |later| link(later.before)).collect();
        let (mut history, mut events) = (Vec::<Passage>::with_capacity(links.len()), Vec::new());
        for link in links.into_iter().rev() {
            let (mut moment, mut departures) = (None, Vec::new());
            match &link.step {
                Step::Repaired(repair) => {
                    (moment, departures) =
                        (Some(Moment::clone(&repair.moment)), repair.departures.clone());
                }
                &Step::Lawful(next, mut way) => {
                    let mut before = history.last().map(|last| last.moment.battle.clone());
                    before.iter_mut().for_each(hidden::settle);
                    let play = (next, &Forcing::default());
                    self.stage.each_way(before.as_ref(), play, &mut events, |_, battle, events| {
                        if let Some(fewer) = way.checked_sub(1) {
                            way = fewer;
                            return ControlFlow::Continue(());
                        }
                        moment = Some(Moment { events: events.to_vec(), battle });
                        ControlFlow::Break(())
                    });
                }
            }
            if let Some((first, second)) = history.last_mut().zip(moment.as_ref()) {
                reveal(&mut first.moment, second);
            }
            history.extend(moment.map(|moment| Passage { moment, from: link.from, departures }));
        }
        history
    }
}

/// Puts the second action of a turn under the speed clock in the place of the guess at it.
fn reveal(first: &mut Moment, second: &Moment) {
    if let Some(Event::Revealed { actions, .. }) = first.events.first_mut()
        && let Some((side, action @ (Action::Skill(_) | Action::Switch(_)))) = second.action()
        && first.battle.race.is_some()
    {
        actions[side] = action;
    }
}
