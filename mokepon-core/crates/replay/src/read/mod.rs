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
pub use logged::LoggedBattle;
pub use logged::{Benched, LogLine, Oddity};
pub use prefix::Prefix;
pub use reader::LogReader;
pub use reader::terrain_line;
pub use recognise::mentions;
