//! The Dotori console.

fn main() -> std::process::ExitCode {
    dotori::main(dotori::BUNDLED)
}
