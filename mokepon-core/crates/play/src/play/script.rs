//! What a script's steps mean in a whole game, where they also walk, fight and run.

use mokepon_engine::battle::{Battle, Side};
use mokepon_rules::game::Game;
use mokepon_rules::text::UnknownName;

use crate::record::Recorder;
use crate::script::{ScriptFault, Scriptable};
use crate::world::{Move, MoveError};

impl Scriptable for Recorder {
    type Move = Move;

    const IS_SHARED: bool = true;

    fn side_to_act(&self) -> Option<Side> {
        self.to_act()
    }

    fn read(&self, game: &Game, side: Side, word: &str) -> Result<Move, UnknownName> {
        self.move_named_for(game, side, word)
    }

    fn battle(&self) -> Option<&Battle> {
        Recorder::battle(self)
    }

    fn allow(&self, game: &Game, chosen: Move) -> Result<(), ScriptFault> {
        self.check(game, chosen).map_err(|why| match why {
            MoveError::Refused(refusal) => refusal.into(),
            why => ScriptFault::OutOfPlace(why.to_string()),
        })
    }

    fn can_wait(chosen: Move) -> bool {
        match chosen {
            Move::Act(action) => Battle::can_wait(action),
            Move::Run => false,
            Move::Step(_) | Move::Fight => true,
        }
    }

    fn possible(&self, game: &Game, _: Side) -> Vec<String> {
        self.legal_labels(game)
    }
}
