//! An explanation, played again from its links.

use mokepon_engine::battle::{Action, Event};
use mokepon_engine::log::{Saying, Topic};

use super::frontier::Via;
use super::{Cursor, Departure, Forcing, Moment, Move, Scenario, Search, go_on_if, hidden};

/// A moment of an explanation, with where the log tells of it and how it departs from it.
#[derive(Clone, Debug)]
pub struct Passage {
    pub moment: Moment,
    pub from: Cursor,
    pub departures: Vec<Departure>,
}

impl Scenario<'_> {
    /// A lawful move, gone the way that has this index.
    fn play_again(&self, last: Option<&Passage>, next: Move, way: u32) -> Option<Moment> {
        let mut before = last.map(|last| last.moment.battle.clone());
        before.iter_mut().for_each(hidden::settle);
        let (mut earlier, mut moment, play) = (0..way, None, (next, &Forcing::default()));
        self.each_way(before.as_ref(), play, &mut |_, battle, events| {
            moment = earlier
                .next()
                .is_none()
                .then(|| Moment { events: events.to_vec(), battle: battle.clone() });
            go_on_if(moment.is_none())
        });
        moment
    }

    /// Where a passage's text first tells of one of some topics.
    pub fn place_of(&self, passage: &Passage, topics: &[Topic]) -> Option<Cursor> {
        let (mut cursor, mut place) = (passage.from, None);
        Saying::each_before(self.game, &passage.moment.events, &passage.moment.battle, |saying| {
            for phrase in self.book.phrases(&saying) {
                let Some((start, heard)) = self.find(phrase, &saying, cursor) else { return };
                place = place.or(topics.contains(&saying.topic).then_some(start));
                cursor = self.after(start, heard.len);
            }
        });
        place
    }
}

impl Search<'_> {
    /// The best explanation, once a run has not got stuck.
    pub fn history(&self) -> Vec<Passage> {
        let link = |index: Option<u32>| index.map(|index| &self.links[index as usize]);
        let last = link(self.best.and_then(|(.., last)| last));
        let links: Vec<_> = std::iter::successors(last, |later| link(later.before)).collect();
        let mut history = Vec::<Passage>::with_capacity(links.len());
        for link in links.into_iter().rev() {
            let (moment, departures) = match link.by {
                Via::Repaired(ref it) => (Some(Moment::clone(&it.moment)), it.departures.clone()),
                Via::Lawful(next, way) => {
                    (self.scenario.play_again(history.last(), next, way), vec![])
                }
            };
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
