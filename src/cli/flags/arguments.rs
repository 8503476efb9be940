//! A command line as a list of flags and models, which can be edited and then parsed.

use std::ffi::{OsStr, OsString};
use std::sync::LazyLock;

use clap::{Arg, Command, CommandFactory, Parser};

use super::Flags;

static COMMAND: LazyLock<Command> = LazyLock::new(|| {
    let mut command = Flags::command();
    command.build();
    command
});

/// The definition of the flag with this long name.
pub fn definition(name: &str) -> Option<&'static Arg> {
    COMMAND.get_arguments().find(|flag| flag.get_long() == Some(name))
}

/// One flag with its value, or one other word.
#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    /// A flag, by its long name.
    Flag(&'static str, Option<OsString>),
    /// A model, or `@FILE`.
    Operand(OsString),
    /// A word after `--`, which is a model whatever it looks like.
    Literal(OsString),
    /// What looks like a flag but is none. The parser words the complaint.
    Unknown(OsString),
}

impl Argument {
    /// A flag with a value.
    pub fn valued(name: &'static str, value: &str) -> Self {
        Self::Flag(name, Some(value.into()))
    }

    /// The long name, if it is a flag.
    pub fn name(&self) -> Option<&'static str> {
        if let Self::Flag(name, _) = self { Some(name) } else { None }
    }

    /// Whether it is a flag with one of these names.
    pub fn is_any(&self, names: &[&str]) -> bool {
        self.name().is_some_and(|name| names.contains(&name))
    }

    /// The value, if it is a flag whose value is text.
    pub fn value(&self) -> Option<&str> {
        if let Self::Flag(_, Some(value)) = self { value.to_str() } else { None }
    }

    /// Whether the two flags cannot stand in one command.
    pub fn conflicts_with(&self, other: &Self) -> bool {
        let one_way = |a: &Self, b: &Self| {
            let [Some(flag), Some(rival)] = [a, b].map(|it| it.name().and_then(definition)) else {
                return false;
            };
            let is_parallel = b.is_any(&["projection"]) && b.value() != Some("perspective");
            COMMAND.get_arg_conflicts_with(flag).contains(&rival)
                || (a.is_any(&["fov", "eye"]) && is_parallel)
        };
        one_way(self, other) || one_way(other, self)
    }

    /// The words that say it, as people write them.
    fn words(&self) -> Vec<OsString> {
        let (name, value) = match self {
            Self::Flag(name, value) => (name, value),
            Self::Operand(word) | Self::Literal(word) | Self::Unknown(word) => {
                return vec![word.clone()];
            }
        };
        let flag = definition(name).expect("flags have names that are defined");
        let long = OsString::from(format!("--{name}"));
        match value {
            Some(value) if !stands_alone(flag, value) => {
                vec![[long.as_os_str(), value].join(OsStr::new("="))]
            }
            _ => {
                let name = flag.get_short().map_or(long, |short| format!("-{short}").into());
                [name].into_iter().chain(value.clone()).collect()
            }
        }
    }
}

fn is_flag_like(word: &OsStr) -> bool {
    matches!(word.as_encoded_bytes(), [b'-', _, ..])
}

/// Whether the parser takes `word`, after the flag and a space, for the flag's value.
fn stands_alone(flag: &Arg, word: &OsStr) -> bool {
    let is_number = || word.to_str().is_some_and(|text| text.parse::<f64>().is_ok());
    !flag.is_require_equals_set()
        && (!is_flag_like(word)
            || flag.is_allow_hyphen_values_set()
            || (flag.is_allow_negative_numbers_set() && is_number()))
}

/// Groups words as the parser does, without judging their values.
pub fn scan(words: impl IntoIterator<Item = OsString>) -> Vec<Argument> {
    let (mut words, mut arguments) = (words.into_iter().peekable(), Vec::new());
    while let Some(word) = words.next() {
        if word == "--" {
            arguments.extend(words.by_ref().map(Argument::Literal));
        } else if !is_flag_like(&word) {
            arguments.push(Argument::Operand(word));
        } else if let Some(flags) = flags_in(&word) {
            for (flag, attached) in flags {
                let wanted = |next: &OsString| takes_value(flag) && stands_alone(flag, next);
                let value = attached.or_else(|| words.next_if(wanted));
                arguments.push(Argument::Flag(flag.get_long().unwrap_or_default(), value));
            }
        } else {
            arguments.push(Argument::Unknown(word));
        }
    }
    arguments
}

fn takes_value(flag: &Arg) -> bool {
    flag.get_action().takes_values()
}

/// The flags of `--name`, `--name=VALUE` or `-qoVALUE`, each with any value that the word holds.
fn flags_in(word: &OsStr) -> Option<Vec<(&'static Arg, Option<OsString>)>> {
    let words = clap_lex::RawArgs::new([word]);
    let word = words.next(&mut words.cursor())?;
    if let Some((name, value)) = word.to_long() {
        let flag = definition(name.ok()?).filter(|flag| value.is_none() || takes_value(flag))?;
        return Some(vec![(flag, value.map(OsStr::to_owned))]);
    }
    let (mut letters, mut flags) = (word.to_short()?, Vec::new());
    while let Some(letter) = letters.next_flag() {
        let letter = letter.ok()?;
        let flag = COMMAND.get_arguments().find(|flag| flag.get_short() == Some(letter))?;
        let rest = takes_value(flag).then(|| letters.next_value_os()).flatten();
        let value = rest.map(|rest| clap_lex::OsStrExt::strip_prefix(rest, "=").unwrap_or(rest));
        flags.push((flag, value.map(OsStr::to_owned)));
    }
    Some(flags)
}

/// The words of a whole command, the program's name first.
pub fn words(arguments: &[Argument]) -> Vec<OsString> {
    let (literal, plain): (Vec<_>, Vec<_>) =
        arguments.iter().partition(|it| matches!(it, Argument::Literal(_)));
    let mut words = vec![OsString::from(env!("CARGO_BIN_NAME"))];
    words.extend(plain.into_iter().flat_map(Argument::words));
    words.extend((!literal.is_empty()).then(|| "--".into()));
    words.extend(literal.into_iter().flat_map(Argument::words));
    words
}

/// Judges the arguments with the real parser.
pub fn parse(arguments: &[Argument]) -> Result<Flags, clap::Error> {
    Flags::try_parse_from(words(arguments))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_grouped_as_the_parser_groups_them() {
        for (given, spelt) in [
            ("a.obj --azimuth=-5 --cull b.obj", "a.obj --azimuth -5 --cull b.obj"),
            ("-qoa.svg -j=2 --output - -", "-q -o a.svg -j 2 -o - -"),
            ("--hide=-a --hide= --color a=red", "--hide=-a --hide  --color a=red"),
            ("--output=-a.svg --opacity -1", "--output=-a.svg --opacity -1"),
            ("--hide --cull --cull=1 -x --nothing", "--hide --cull --cull=1 -x --nothing"),
            ("a.obj -- --cull @b", "a.obj -- --cull @b"),
        ] {
            let words = words(&scan(given.split(' ').map(OsString::from)));
            assert_eq!(words[1..].join(OsStr::new(" ")), spelt);
        }
    }
}
