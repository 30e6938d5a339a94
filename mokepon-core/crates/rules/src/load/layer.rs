use super::source::Source;

/// One of the sources that are laid over one another.
#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub source: Source,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Ours, so a key that higher layers leave without a use is no one's mistake.
    Base,
    File,
    /// One key, given on purpose, so it must be a known one.
    Set,
}
