use std::sync::Arc;

use mokepon_engine::battle::{Action, Event, Side, Standing};

/// The start or an action, and the battle after it.
#[derive(Clone, Debug)]
pub(crate) struct Moment {
    pub events: Vec<Event>,
    pub battle: Standing,
}

impl Moment {
    /// One in which nothing happens.
    pub fn still(battle: &Standing) -> Arc<Self> {
        Arc::new(Self { events: Vec::new(), battle: battle.clone() })
    }

    /// The skill, pass or switch that it begins with.
    pub fn action(&self) -> Option<(Side, Action)> {
        self.events.iter().find_map(|event| match *event {
            Event::SkillUsed { side, skill, .. } => Some((side, Action::Skill(skill))),
            Event::Passed { side, .. } => Some((side, Action::Pass)),
            Event::Switched { side, place, .. } => Some((side, Action::Switch(place))),
            _ => None,
        })
    }
}
