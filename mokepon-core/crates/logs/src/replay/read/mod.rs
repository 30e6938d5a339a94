//! From the bytes that a console gave to the lines of each battle.

mod bench;
mod error;
mod lines;
mod logged;
mod prefix;
mod reader;
mod recognise;

pub use error::{ReadError, Unusable};
pub(crate) use lines::{Lines, TextLine};
pub use logged::LoggedBattle;
pub(crate) use logged::{Benched, LogLine, Oddity};
pub(crate) use prefix::Prefix;
pub use reader::LogReader;
pub(crate) use reader::terrain_line;
pub(crate) use recognise::mentions;
