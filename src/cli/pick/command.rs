//! The command that the page stands for, and the shortest way to say it.

use std::sync::LazyLock;

use anyhow::Result;
use clap::Args;
use meshink::{Camera, Options, Style, Up};

use crate::cli::flags::arguments::{self, Argument};
use crate::cli::flags::{Flags, PictureFlags, Pictures, complaint};

/// The flags that say from where the camera looks. Setting one drops those that it contradicts.
const AIM: [&str; 7] = ["azimuth", "elevation", "view", "eye", "projection", "fov", "sun"];

/// Arguments that the parser has accepted, and what they mean.
pub struct Command {
    pub arguments: Vec<Argument>,
    pub flags: Flags,
    pub pictures: Pictures,
}

impl Command {
    pub fn new(arguments: Vec<Argument>) -> Result<Self> {
        let flags = arguments::parse(&arguments).map_err(|error| complaint(&error))?;
        Ok(Self { pictures: flags.picture.resolve()?, arguments, flags })
    }

    /// The camera of the picture that is shown, which is the first.
    pub fn camera(&self) -> Camera {
        self.pictures.shots[0].camera
    }

    /// The last value of a flag.
    pub fn value(&self, name: &str) -> Option<&str> {
        self.arguments.iter().rfind(|it| it.is_any(&[name]))?.value()
    }

    /// All that decides the pictures of a model that has `up` upward, with every default filled
    /// in. Commands with equal meanings draw alike, as far as the flags of pictures go.
    pub fn meaning(&self, up: Up) -> String {
        let Pictures { options, shots, .. } = &self.pictures;
        let upright = |camera: Camera| Camera { up: camera.up.or(Some(up)), ..camera };
        let cameras: Vec<_> = shots.iter().map(|shot| upright(shot.camera)).collect();
        let rest = Options { style: Style::default(), ..options.clone() };
        // Models that are joined are turned by their own up axes, unless one is given.
        let joined = self.flags.picture.scene.joins().then(|| self.flags.picture.up());
        format!("{:?}", (options.resolved_style(), rest, cameras, joined))
    }

    /// The same pictures without the flags that change nothing, and by a view's name if it has one.
    pub fn shortened(mut self, up: Up) -> Self {
        let meaning = self.meaning(up);
        let alike = |arguments| Self::new(arguments).ok().filter(|it| it.meaning(up) == meaning);
        let Camera { azimuth, elevation, .. } = self.camera();
        if self.value("view").is_none() && azimuth % 90.0 == 0.0 && elevation % 90.0 == 0.0 {
            let views = arguments::definition("view").map(|it| it.get_possible_values());
            let named = views.iter().flatten().find_map(|view| {
                let mut arguments = self.arguments.clone();
                set(&mut arguments, "view", Some(Argument::valued("view", view.get_name())));
                alike(arguments)
            });
            self = named.unwrap_or(self);
        }
        for index in (0..self.arguments.len()).rev() {
            if self.arguments[index].name().is_some_and(describes_picture) {
                let mut fewer = self.arguments.clone();
                fewer.remove(index);
                self = alike(fewer).unwrap_or(self);
            }
        }
        self
    }

    /// As it is typed in a shell.
    pub fn line(&self) -> String {
        let words = arguments::words(&self.arguments);
        let words: Vec<_> = words.iter().map(|it| quoted(it.as_encoded_bytes())).collect();
        words.join(" ")
    }
}

/// Whether all that a flag does shows in [`Command::meaning`].
fn describes_picture(name: &str) -> bool {
    static FLAGS: LazyLock<clap::Command> =
        LazyLock::new(|| PictureFlags::augment_args(clap::Command::new("pictures")));
    FLAGS.get_arguments().any(|flag| flag.get_long() == Some(name))
}

/// Gives the flag `name` anew, in the place that it had, or with nothing takes it away.
pub fn set(arguments: &mut Vec<Argument>, name: &str, flag: Option<Argument>) {
    if let Some(flag) = &flag {
        arguments.retain(|old| !(old.is_any(&AIM) && old.conflicts_with(flag)));
    }
    let place = arguments.iter().position(|old| old.is_any(&[name])).unwrap_or(arguments.len());
    arguments.retain(|old| !old.is_any(&[name]));
    arguments.splice(place..place, flag);
}

/// A word for a POSIX shell. Names come from models, so control characters are spelt out: pasted
/// raw they would drive the terminal.
fn quoted(word: &[u8]) -> String {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-_.,/:=@".contains(byte);
    match str::from_utf8(word) {
        // zsh gives a leading `=` a meaning.
        Ok(text) if matches!(word, [first, ..] if *first != b'=') && word.iter().all(is_plain) => {
            text.to_owned()
        }
        Ok(text) if !text.contains(char::is_control) => {
            format!("'{}'", text.replace('\'', r"'\''"))
        }
        _ => format!("$'{}'", word.escape_ascii()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortest_command_keeps_just_the_flags_that_count() {
        for (given, shortest) in [
            ("--azimuth 30 --elevation 20 --zoom 1 --up y --shading flat --edges outline", ""),
            ("--zoom 3 --zoom 2 --up z --light -35,40", " --zoom 2 --up z"),
            ("--azimuth 90 --elevation 0 -o a.pdf --hide a", " -o a.pdf --hide a --view right"),
            ("--sheet --shading flat --hidden dashed", " --sheet --shading flat"),
            ("--projection perspective --fov 40", " --fov 40"),
        ] {
            let words = format!("a.obj {given}");
            let command = Command::new(arguments::scan(words.split(' ').map(Into::into))).unwrap();
            assert_eq!(command.shortened(Up::Y).line(), format!("meshink a.obj{shortest}"));
        }
    }

    #[test]
    fn words_are_quoted_only_where_a_shell_needs_it() {
        for (word, spelt) in [
            (&b"-35,40"[..], "-35,40"),
            (b"", "''"),
            (b"=a", "'=a'"),
            (b"#abc", "'#abc'"),
            (b"$(a) it's", r"'$(a) it'\''s'"),
            (b"a\x1b'\xff", r"$'a\x1b\'\xff'"),
        ] {
            assert_eq!(quoted(word), spelt);
        }
    }
}
