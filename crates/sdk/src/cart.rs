//! The trait that a game implements, and the macro that joins it to its assets.

use crate::{Context, Screen, abi::Package};

/// A game that the console can run.
///
/// The console takes a snapshot by cloning the cart, which is how every game gets rewind, save
/// states and determinism checks. The `Send + Sync` bounds rule out `Cell` and `Rc`. Those would
/// let `draw` change the game, or let a snapshot share state with the running game.
pub trait Cart: Clone + Send + Sync + 'static {
    /// Builds the game's first state.
    fn new(ctx: &mut Context) -> Self;

    /// Advances the game by one sixtieth of a second.
    fn update(&mut self, ctx: &mut Context);

    /// Draws the current state on a black screen. The console may skip or repeat this call.
    fn draw(&self, screen: &mut Screen);
}

/// A cart with its id, title and assets. [`cart!`](crate::cart) implements it.
pub trait Packaged: Cart {
    #[doc(hidden)]
    const PACKAGE: Package;
}

/// Makes a type the crate's cart, and declares the `assets` module that `build.rs` generated.
///
/// Write `cart!(MyGame);` once, in `lib.rs`. A cart with no assets and no build script, such as one
/// made for a test, also gives its id: `cart!(MyGame, id = "my-game");`.
#[macro_export]
macro_rules! cart {
    ($cart:ty) => {
        /// The contents of the cart's `assets` folder.
        #[allow(dead_code, missing_docs, clippy::all, clippy::pedantic)]
        pub mod assets {
            include!(concat!(
                env!(
                    "OUT_DIR",
                    "this cart has no build script. Put `fn main() { dotori_build::assets(); }` \
                     in a build.rs beside Cargo.toml"
                ),
                "/assets.rs"
            ));
        }

        impl $crate::Packaged for $cart {
            const PACKAGE: $crate::abi::Package = assets::__PACKAGE;
        }

        $crate::__exports!($cart);
    };
    ($cart:ty, id = $id:literal) => {
        impl $crate::Packaged for $cart {
            const PACKAGE: $crate::abi::Package = $crate::abi::Package::new($id, $id);
        }

        $crate::__exports!($cart);
    };
}

/// Finds the [`Color`](crate::Color) in the cart's art that has this RGB value, as in
/// `color!(0x8a5cf0)`.
///
/// The lookup happens at compile time. A colour that no picture uses is therefore a compile error,
/// and editing the art never changes what the code means.
#[macro_export]
#[allow(clippy::crate_in_macro_def, reason = "it names the calling cart's assets")]
macro_rules! color {
    ($rgb:expr) => {
        const { $crate::abi::art_color(crate::assets::__COLORS, $rgb) }
    };
}
