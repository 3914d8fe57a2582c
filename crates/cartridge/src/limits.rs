//! What a cartridge may hold and use.

/// The largest size of the file, in bytes.
pub const FILE_BYTES: u64 = 16 << 20;
/// The largest total size of the sections when they are unpacked, in bytes.
pub const UNPACKED_BYTES: u64 = 64 << 20;
/// The largest size of the cart's memory, in bytes.
pub const MEMORY_BYTES: usize = 16 << 20;
/// The fuel that one `update` or `draw` may use.
pub const FUEL: u64 = 30_000_000;
/// The fuel that `new` may use.
pub const START_FUEL: u64 = 10 * FUEL;
/// The number of calls that may be in progress at once.
pub const CALL_DEPTH: usize = 8192;
