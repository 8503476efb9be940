//! Output paths with `{model}` and the like in them.

use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, bail};

/// What tells one job from another, in the order in which a fix tries them.
pub const FIELDS: [&str; 5] = ["model", "view", "frame", "ext", "dir"];

/// The value of each of [`FIELDS`] for one job.
pub type Values<'a> = [&'a OsStr; FIELDS.len()];

/// Fills in the fields of `template`. `{{` is a brace itself, as is one that begins no word.
pub fn expand(template: &Path, values: &Values) -> Result<PathBuf> {
    let mut path = PathBuf::new();
    for component in template.components() {
        let Some(text) = component.as_os_str().to_str().filter(|text| text.contains('{')) else {
            path.push(component);
            continue;
        };
        let filled = PathBuf::from(fill(text, values)?);
        // Below another folder, a model's own must not lead back out of it.
        let inner = !path.as_os_str().is_empty();
        path.extend(filled.components().filter(|it| !inner || matches!(it, Component::Normal(_))));
    }
    Ok(path)
}

fn fill(mut text: &str, values: &Values) -> Result<OsString> {
    let mut filled = OsString::new();
    while let Some((before, after)) = text.split_once('{') {
        filled.push(before);
        let is_word = |name: &str| !name.is_empty() && name.chars().all(char::is_alphabetic);
        text = match after.split_once('}').filter(|(name, _)| is_word(name)) {
            Some((name, rest)) => {
                let Some(field) = FIELDS.iter().position(|&field| field == name) else {
                    bail!(
                        "a path may hold {{{}}}, but not {{{name}}}; write {{{{ for a brace itself",
                        FIELDS.join("}, {")
                    );
                };
                filled.push(values[field]);
                rest
            }
            None => {
                filled.push("{");
                after.strip_prefix('{').unwrap_or(after)
            }
        };
    }
    filled.push(text);
    Ok(filled)
}

/// `template` with one more field: a folder for `dir`, and otherwise the end of the file's stem.
pub fn with_field(template: &Path, field: &str) -> PathBuf {
    let name = template.file_name().unwrap_or_default();
    if field == "dir" {
        return template.with_file_name("{dir}").join(name);
    }
    let mut name = template.file_stem().unwrap_or_default().to_owned();
    name.push(format!("{}{{{field}}}", if name.is_empty() { "" } else { "-" }));
    if let Some(extension) = template.extension() {
        name.push(".");
        name.push(extension);
    }
    template.with_file_name(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expanded(template: &str, folder: &str) -> Result<PathBuf> {
        expand(template.as_ref(), &["cow", "top", "007", "obj", folder].map(OsStr::new))
    }

    #[test]
    fn fields_are_filled_and_other_braces_stay() {
        for (template, path) in [
            ("out/{model}-{view}-{frame}.{ext}.svg", "out/cow-top-007.obj.svg"),
            ("{{model}.svg", "{model}.svg"),
            ("{}{1}{a b}{.svg", "{}{1}{a b}{.svg"),
        ] {
            assert_eq!(expanded(template, "").unwrap(), Path::new(path));
        }
        assert!(expanded("{name}.svg", "").unwrap_err().to_string().contains("not {name}"));
    }

    #[test]
    fn a_models_folder_cannot_lead_out_of_another() {
        for (template, folder, path) in [
            ("{dir}/a.svg", "../farm", "../farm/a.svg"),
            ("{dir}/a.svg", "", "a.svg"),
            ("out/{dir}/a.svg", "../farm", "out/farm/a.svg"),
            ("out/{dir}/a.svg", "/srv/farm", "out/srv/farm/a.svg"),
        ] {
            assert_eq!(expanded(template, folder).unwrap(), Path::new(path));
        }
    }

    #[test]
    fn a_field_is_added_before_the_extension_or_as_a_folder() {
        for (template, field, longer) in [
            ("out/a.svg", "view", "out/a-{view}.svg"),
            ("a", "model", "a-{model}"),
            ("out/a.svg", "dir", "out/{dir}/a.svg"),
        ] {
            assert_eq!(with_field(template.as_ref(), field), Path::new(longer));
        }
    }
}
