//! Why a cartridge is refused.

use std::io;

use dotori_sdk::abi::{Malformed, is_unprintable};

/// Why a cartridge cannot be read, made or run. The text gives the cause and the fix, and the
/// caller adds the file's name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file could not be read.
    #[error("{}", unreadable(.0))]
    Io(io::Error),
    /// The bytes are neither a picture nor a container.
    #[error("this is not a cartridge. `dotori pack` makes one from a cart's source folder")]
    NotACartridge,
    /// The file is a picture with no container in it.
    #[error(
        "this picture holds no cartridge. An image editor or a chat or photo service has probably \
         saved it again and dropped the game: ask for the original, sent as a file or in a zip"
    )]
    OnlyAPicture,
    /// The file ends early.
    #[error("the cartridge is cut short. Download or copy it again")]
    Truncated,
    /// A checksum is wrong.
    #[error("the cartridge is damaged: its checksum is wrong. Download or copy it again")]
    Damaged,
    /// The cartridge was made for a later console.
    #[error(
        "the cartridge needs {what} version {needs}, and this console has {has}. Update Dotori"
    )]
    #[non_exhaustive]
    TooNew {
        /// Which version is too new: `container` or `ABI`.
        what: &'static str,
        /// The version that the cartridge needs.
        needs: u16,
        /// The version that this console has.
        has: u16,
    },
    /// The cartridge has a required section that this console does not know.
    #[error("the cartridge needs a console that knows its `{0}` section. Update Dotori")]
    UnknownSection(String),
    /// The cartridge exceeds one of the console's limits.
    #[error(
        "the cartridge has {found} {what}, and the limit is {limit}. Its author must shrink it"
    )]
    #[non_exhaustive]
    TooLarge {
        /// What was counted, such as `bytes unpacked`.
        what: &'static str,
        /// How many there are.
        found: u64,
        /// How many are allowed.
        limit: u64,
    },
    /// The cartridge is not damaged, but it breaks a rule of the format.
    #[error("the cartridge was made wrongly: {0}. Its author must correct it")]
    Invalid(String),
}

impl Error {
    pub(crate) fn invalid(cause: impl ToString) -> Self {
        // A cause may quote names from the file.
        let cause = cause.to_string();
        let plain = cause.chars().map(|c| if is_unprintable(c) { ' ' } else { c });
        Self::Invalid(plain.take(300).collect())
    }
}

#[doc(hidden)]
impl From<Malformed> for Error {
    fn from(cause: Malformed) -> Self {
        Self::invalid(cause)
    }
}

fn unreadable(cause: &io::Error) -> String {
    match cause.kind() {
        io::ErrorKind::NotFound => "there is no such file. Check its name".into(),
        _ => format!("it cannot be read ({cause}). Check its permissions and its disk"),
    }
}

pub(crate) fn check_limit(what: &'static str, found: u64, limit: u64) -> Result<(), Error> {
    if found > limit { Err(Error::TooLarge { what, found, limit }) } else { Ok(()) }
}
