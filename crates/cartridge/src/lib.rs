//! The Dotori cartridge file and the sandbox that runs it.
//!
//! A [`Cartridge`] gives a `Game`, which a `Machine` runs just as it runs a linked cart. Nothing in
//! the file is trusted.
//!
//! ```no_run
//! use dotori_cartridge::Cartridge;
//! use dotori_machine::{Input, Machine};
//!
//! let cartridge = Cartridge::open("moth.cart")?;
//! println!("{} by {}", cartridge.info().title, cartridge.info().author);
//! let mut machine = Machine::new(&cartridge.game()?, 0, &[])?;
//! machine.update(Input::NONE)?;
//! std::fs::write("moth.png", machine.draw()?.to_image().to_png()?)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cartridge;
mod container;
mod description;
mod envelope;
mod error;
pub mod limits;
mod picture;
mod sandbox;

pub use cartridge::Cartridge;
pub use container::Section;
pub use error::Error;
pub use picture::label;
