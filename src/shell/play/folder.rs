//! Chooses the folder for a cart's saves and states, and tells the player what went wrong.

use crate::{
    shell::Console,
    storage::{Loaded, Owner, Owners},
};

/// What the player has said about a cartridge whose id another game has used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// There was no question, or it was not answered.
    NotGiven,
    DifferentGame,
    NewVersionOf(Owner),
}

/// The game that the player should be asked about before `cart` starts.
pub fn rival_of(cart: &Loaded, console: &Console) -> Option<Owner> {
    Owners::of(cart, console.library.bundled(), &console.home)?.claim().ok()?.rival
}

/// The folder's name. The choice is kept if the cart `is_saving`, or the player has answered.
pub fn folder_for(
    cart: &Loaded,
    answer: &Answer,
    is_saving: bool,
    console: &mut Console,
) -> String {
    let Some(owners) = Owners::of(cart, console.library.bundled(), &console.home) else {
        return cart.game.info().id.clone();
    };
    let claim = match owners.claim() {
        Ok(claim) => claim,
        Err(error) => {
            console.notices.problem(format_args!("{error:#}. Meanwhile this game's save is apart"));
            return owners.separate_folder();
        }
    };
    let shared = match answer {
        Answer::NotGiven if claim.rival.is_some() || !is_saving => return claim.folder,
        Answer::NotGiven | Answer::DifferentGame => None,
        Answer::NewVersionOf(owner) => Some(&*owner.folder),
    };
    // A disk that refuses this refuses the save too, and the player is told of that.
    owners.remember(shared).unwrap_or_else(|_| shared.map_or(claim.folder, Into::into))
}
