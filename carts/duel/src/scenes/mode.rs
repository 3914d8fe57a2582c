//! The modes that the title offers.

/// A way to play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// One player against each strength of computer in turn.
    #[default]
    Solo,
    /// Two players.
    Versus,
    /// One player, a dummy and the frame data.
    Training,
}

impl Mode {
    pub(crate) const ALL: [Self; 3] = [Self::Solo, Self::Versus, Self::Training];
}
