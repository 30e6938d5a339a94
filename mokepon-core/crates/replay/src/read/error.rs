use mokepon_rules::limits;
use mokepon_rules::text::{DecodeError, UnknownName, quote};

/// Why no more of a log can be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    /// It is not text.
    #[error(transparent)]
    Decode(#[from] DecodeError),
    /// A line is past [`limits::LOG_LINE`].
    #[error("line {line} is too long: a line of a log may hold at most {} KiB", limits::LOG_LINE >> 10)]
    LongLine {
        /// The line, from 1.
        line: usize,
    },
    /// A battle is past [`limits::LOG_BATTLE`].
    #[error("the battle at line {line} is too long: one battle's log may hold at most {} MiB", limits::LOG_BATTLE >> 20)]
    LongBattle {
        /// Its first line, from 1.
        line: usize,
    },
    /// With it, the logs to diagnose would be past [`limits::PROGRAM_LOGS`].
    #[error("one program's logs may hold at most {} MiB; a few hundred battles are enough", limits::PROGRAM_LOGS >> 20)]
    TooLarge,
    /// It has nothing to check.
    #[error("no line opens a battle of this game")]
    NoBattle,
}

/// A part of a log that cannot be checked. The rest still can.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unusable {
    /// A battle of a creature that the game lacks.
    #[error("line {line}: {unknown}")]
    UnknownCreature {
        /// The battle's opening line, from 1.
        line: usize,
        /// The name.
        unknown: UnknownName,
    },
    /// Lines of a battle, with no opening line before them.
    #[error("line {line}: {} belongs to a battle, but none has begun", quote(.text))]
    NoOpening {
        /// The first of them, from 1.
        line: usize,
        /// Its text.
        text: String,
    },
    /// A `# terrain:` line with a terrain that the game lacks. Its battle is checked on any.
    #[error("line {line}: {unknown}")]
    UnknownTerrain {
        /// That line, from 1.
        line: usize,
        /// The name.
        unknown: UnknownName,
    },
}
