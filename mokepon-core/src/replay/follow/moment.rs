use std::sync::Arc;

use crate::battle::{Battle, Event};

/// The start or an action, and the battle after it.
#[derive(Clone, Debug)]
pub(crate) struct Moment {
    pub events: Vec<Event>,
    pub battle: Battle,
}

impl Moment {
    /// One in which nothing happens.
    pub fn still(battle: &Battle) -> Arc<Self> {
        Arc::new(Self { events: Vec::new(), battle: battle.clone() })
    }
}
