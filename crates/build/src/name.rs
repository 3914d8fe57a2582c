//! Rust identifiers for the names that people give files, tags and sprites.

use unicode_normalization::UnicodeNormalization;

/// Words that need `r#` to name a module.
const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub \
    ref return static struct trait true try type typeof unsafe unsized use virtual where while \
    yield";

/// Makes an identifier, so that `Big hero` becomes `BIG_HERO`.
pub(crate) fn constant(name: &str) -> String {
    identifier(&words(name).to_uppercase())
}

/// Makes an identifier, so that `Big hero` becomes `big_hero`.
pub(crate) fn module(name: &str) -> String {
    let name = identifier(&words(name).to_lowercase());
    if matches!(name.as_str(), "crate" | "self" | "super") {
        name + "_"
    } else if KEYWORDS.split(' ').any(|keyword| keyword == name) {
        format!("r#{name}")
    } else {
        name
    }
}

/// Composes accents and Hangul, which macOS takes apart in file names.
pub(crate) fn nfc(name: &str) -> String {
    name.nfc().collect()
}

/// Returns the words of `name`, joined by single underscores.
fn words(name: &str) -> String {
    let mut spaced = String::new();
    let characters = name.nfkc().collect::<Vec<_>>();
    let mut previous = ' ';
    for (index, &character) in characters.iter().enumerate() {
        // `HUDIcon` and `Player1Idle` are two words each, but `3D` and `NPCs` are one.
        let tail = characters[index + 1..].iter().take(2).take_while(|next| next.is_lowercase());
        let has_tail = || tail.clone().next().is_some() && !tail.clone().eq(&['s']);
        if character.is_uppercase() && (previous.is_lowercase() || has_tail()) {
            spaced.push('_');
        }
        previous = character;
        spaced.push(if unicode_ident::is_xid_continue(character) { character } else { '_' });
    }
    let words: Vec<_> = spaced.split('_').filter(|word| !word.is_empty()).collect();
    if !words.is_empty() {
        return words.join("_");
    }
    // A name that is all symbols is spelt in code points.
    let points: Vec<_> = name.chars().map(|symbol| format!("u{:04x}", u32::from(symbol))).collect();
    if points.is_empty() { "unnamed".into() } else { points.join("_") }
}

fn identifier(words: &str) -> String {
    let prefix = if words.starts_with(unicode_ident::is_xid_start) { "" } else { "_" };
    nfc(&format!("{prefix}{words}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_names_become_identifiers() {
        for (name, as_constant, as_module) in [
            ("Hero", "HERO", "hero"),
            ("bigBoss (copy)", "BIG_BOSS_COPY", "big_boss_copy"),
            ("HUDIcon3D", "HUD_ICON3D", "hud_icon3d"),
            ("Player1Idle NPCs", "PLAYER1_IDLE_NPCS", "player1_idle_npcs"),
            ("2 player", "_2_PLAYER", "_2_player"),
            ("level-1.final", "LEVEL_1_FINAL", "level_1_final"),
            ("type", "TYPE", "r#type"),
            ("self", "SELF", "self_"),
            ("__PACKAGE", "PACKAGE", "package"),
            ("도토리", "도토리", "도토리"),
            ("\u{1103}\u{1169}", "도", "도"),
            ("cafe\u{301}", "CAFÉ", "café"),
            ("★", "U2605", "u2605"),
            ("", "UNNAMED", "unnamed"),
        ] {
            assert_eq!((constant(name), module(name)), (as_constant.into(), as_module.into()));
        }
    }
}
