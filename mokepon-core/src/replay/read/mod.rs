//! From the bytes that a console gave to the lines of each battle.

mod bench;
mod console;
mod decode;
mod error;
mod logged;
mod prefix;
mod reader;
mod reading;
mod recognise;

pub(crate) use decode::{Lines, TextLine};
pub use error::{ReadError, Unusable};
pub use logged::LoggedBattle;
pub(crate) use logged::{Benched, Familiarity, LogLine, Oddity};
pub(crate) use prefix::Prefix;
pub use reader::LogReader;
pub(crate) use reader::terrain_line;
