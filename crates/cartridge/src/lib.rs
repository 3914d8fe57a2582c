//! The Dotori cartridge file and the sandbox that runs it.
