//! What a cartridge may hold and use.

/// Bytes in the file.
pub const FILE_BYTES: u64 = 16 << 20;
/// Bytes in all its sections, unpacked.
pub const UNPACKED_BYTES: u64 = 64 << 20;
/// Bytes of the cart's memory.
pub const MEMORY_BYTES: usize = 16 << 20;
/// Fuel for one `update` or `draw`.
pub const FUEL: u64 = 30_000_000;
/// Fuel for `new`.
pub const START_FUEL: u64 = 10 * FUEL;
/// Calls in progress at once.
pub const CALL_DEPTH: usize = 8192;
