//! Writes a path into a command that the user may paste into a shell.

use std::path::{Component, Path};

use dotori_sdk::abi::is_unprintable;

/// The path as one word of a command, or `None` if no quoting is safe in this system's shells.
pub fn quoted_path(path: &Path) -> Option<String> {
    // A bare name could be taken for a flag or for a cart's id.
    let is_bare = matches!(path.components().next(), Some(Component::Normal(_)));
    let path = if is_bare { Path::new(".").join(path) } else { path.into() };
    let text = path.to_str().filter(|text| !text.contains(is_unprintable))?;
    if cfg!(windows) { for_windows(text) } else { shlex::try_quote(text).ok().map(Into::into) }
}

/// Command Prompt and PowerShell agree only on double quotes, and each expands something in them.
fn for_windows(text: &str) -> Option<String> {
    let is_safe = !text.contains(['"', '“', '”', '„', '$', '`', '%', '!']) && !text.ends_with('\\');
    is_safe.then(|| format!("\"{text}\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn a_shell_reads_back_the_very_path() {
        for name in ["moth", "Cool Game", "-rf", "it's", "$(echo a)`echo b`", "a;b&c*", "도\\\""] {
            let command = format!("printf %s {}", quoted_path(name.as_ref()).unwrap());
            let output = std::process::Command::new("sh").args(["-c", &command]).output().unwrap();
            assert_eq!(String::from_utf8(output.stdout).unwrap(), format!("./{name}"));
        }
    }

    #[test]
    fn a_name_that_cannot_be_quoted_safely_is_not_quoted() {
        assert_eq!(quoted_path("a\nb".as_ref()), None);
        assert_eq!(for_windows(r"C:\Cool & Game").unwrap(), r#""C:\Cool & Game""#);
        for text in ["$(calc)", "%PATH%", "a”;b", r"C:\games\"] {
            assert_eq!(for_windows(text), None, "{text}");
        }
    }
}
