//! The tree that both the XML and the JSON parser build, and its limits.

pub(super) const ENDS_TOO_SOON: &str = "the file ends too soon";
/// The most elements and attributes in one file, not counting cells.
pub(super) const MAX_NODES: usize = 1 << 19;
/// This keeps the readers, which recurse, well inside any stack.
pub(super) const MAX_DEPTH: usize = 100;

#[derive(Debug, Default)]
pub(super) struct Node {
    pub name: String,
    /// Where it starts in the file, in bytes.
    pub offset: usize,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Node>,
    pub text: String,
    /// Cells that were written as a JSON array or as `<tile>` elements.
    pub gids: Vec<u32>,
}

/// Why a file could not be parsed, and at what byte.
pub(super) type ParseError = (usize, String);

pub(super) fn too_deep() -> String {
    format!("it is nested past the limit of {MAX_DEPTH} levels")
}

pub(super) fn too_many_nodes() -> String {
    format!("it has more elements and attributes than the limit of {MAX_NODES}")
}
