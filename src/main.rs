//! The Dotori console.

fn main() {}
