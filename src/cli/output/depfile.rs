//! Make rules that name the files each picture was made from.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use indexmap::IndexSet;

/// Pictures, and the files that were read to make them.
pub struct Rule<'a> {
    pub pictures: Vec<&'a Path>,
    pub sources: &'a [PathBuf],
    /// Sources such as MTL files, which Make should not miss once the model stops naming them.
    pub companions: &'a [PathBuf],
    /// Companions that were not found, and would change the pictures if they appeared.
    pub missing: &'a [PathBuf],
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Target,
    Prerequisite,
}

/// The rules, and then an empty one for each companion, as `gcc -MP` writes.
pub fn text(rules: &[Rule]) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    let can_spell = |path: &&PathBuf| escaped(path, Side::Target).is_ok();
    for rule in rules {
        let targets = rule.pictures.iter().map(|path| escaped(path, Side::Target));
        text.extend(targets.collect::<Result<Vec<_>>>()?.join(&b' '));
        text.push(b':');
        for source in rule.sources.iter().chain(rule.missing.iter().filter(can_spell)) {
            text.push(b' ');
            text.extend(escaped(source, Side::Prerequisite)?);
        }
        text.push(b'\n');
    }
    for companion in IndexSet::<&PathBuf>::from_iter(rules.iter().flat_map(|it| it.companions)) {
        text.extend(escaped(companion, Side::Target)?);
        text.extend(b":\n");
    }
    // An intermediate file that is not there leaves its dependants up to date, and a precious one
    // is never deleted.
    let missing = rules.iter().flat_map(|rule| rule.missing).filter(can_spell);
    for path in IndexSet::<&PathBuf>::from_iter(missing) {
        let [target, name] = [escaped(path, Side::Target)?, escaped(path, Side::Prerequisite)?];
        let lines = [&target[..], b":\n.INTERMEDIATE .PRECIOUS: ", &name, b"\n"];
        text.extend(lines.concat());
    }
    Ok(text)
}

/// A name as GNU Make must see it. A model chooses the names of its companions, so none may
/// become a recipe, a variable or a pattern.
fn escaped(path: &Path, side: Side) -> Result<Vec<u8>> {
    let name = path.as_os_str().as_encoded_bytes();
    let archive_member = name.ends_with(b")") && name.contains(&b'(');
    if name.iter().any(u8::is_ascii_control) || name.ends_with(b"\\") || archive_member {
        bail!("Make has no way to spell the name {path:?}");
    }
    let mut text = Vec::new();
    // Make gives names such as `.IGNORE` and `~` a meaning, even after `./`.
    let bare = path.strip_prefix(".").unwrap_or(path).as_os_str().as_encoded_bytes();
    if matches!(bare, [b'~', ..] | [b'.', b'A'..=b'Z', ..]) {
        text.extend(b"$(CURDIR)/");
    }
    // Such a name goes through `glob`, which takes off one more level of backslashes.
    let globbed = name.iter().any(|byte| b"*?[".contains(byte));
    for &byte in name {
        // How many times Make takes a backslash off this character and halves those before it.
        let unquotings = match byte {
            b' ' | b'#' | b':' => 1,
            b';' => 2,
            b'%' => usize::from(side == Side::Target),
            b'|' => usize::from(side == Side::Prerequisite),
            _ => 0,
        };
        for _ in 0..unquotings {
            let backslashes = text.iter().rev().take_while(|&&byte| byte == b'\\').count();
            text.extend(std::iter::repeat_n(b'\\', backslashes + 1));
        }
        match byte {
            b'$' => text.extend(b"$$"),
            b'=' => text.extend(b"$(strip =)"),
            b'*' | b'?' | b'[' | b'\\' if globbed => text.extend([b'\\', byte]),
            _ => text.push(byte),
        }
    }
    // `&:` would make the targets a group.
    if name.ends_with(b"&") {
        text.push(b' ');
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_spelt_so_that_make_takes_them_literally() {
        for (name, as_target, as_prerequisite) in [
            ("a/b.obj", "a/b.obj", "a/b.obj"),
            ("a b#c:d", r"a\ b\#c\:d", r"a\ b\#c\:d"),
            (r"a\ b", r"a\\\ b", r"a\\\ b"),
            ("$(a).mtl", "$$(a).mtl", "$$(a).mtl"),
            ("a%b|c", r"a\%b|c", r"a%b\|c"),
            ("a;b", r"a\\\;b", r"a\\\;b"),
            ("a=b", "a$(strip =)b", "a$(strip =)b"),
            ("a*[1]", r"a\*\[1]", r"a\*\[1]"),
            (".IGNORE", "$(CURDIR)/.IGNORE", "$(CURDIR)/.IGNORE"),
            ("a&", "a& ", "a& "),
        ] {
            let spelt = |side| String::from_utf8(escaped(name.as_ref(), side).unwrap()).unwrap();
            assert_eq!([Side::Target, Side::Prerequisite].map(spelt), [as_target, as_prerequisite]);
        }
    }

    #[test]
    fn names_that_make_cannot_spell_are_refused() {
        for name in ["a\nb", "a\tb", "a\\", "lib(member)"] {
            assert!(escaped(name.as_ref(), Side::Target).is_err(), "{name:?}");
        }
    }
}
