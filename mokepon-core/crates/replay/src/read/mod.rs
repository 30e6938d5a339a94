//! From the bytes that a console gave to the lines of each battle.

mod bench;
mod error;
mod lines;
mod logged;
mod prefix;
mod reader;
mod recognise;

pub use error::{ReadError, Unusable};
pub use lines::{Lines, TextLine};
pub use logged::{Benched, LogLine, LoggedBattle, Oddity};
pub use prefix::Prefix;
pub use reader::{LogReader, terrain_line};
pub use recognise::mentions;
