//! The library's remedies, in terms of flags.

use meshink::{Remedy, Scale, Warning};

/// An error's causes, and then the way out if the library knows one.
pub fn advised(error: &anyhow::Error) -> String {
    match error.downcast_ref::<meshink::Error>() {
        Some(known) => format!("{error:#}; {}", advice(&known.remedy)),
        None => format!("{error:#}"),
    }
}

/// The same for a warning.
pub fn advised_warning(warning: &Warning) -> String {
    match warning.remedy() {
        Some(remedy) => format!("{warning}; {}", advice(&remedy)),
        None => warning.to_string(),
    }
}

fn advice(remedy: &Remedy) -> String {
    match remedy {
        Remedy::NameFormat => "give --from FORMAT".into(),
        Remedy::CheckOnTop => "check --on-top".into(),
        Remedy::CheckField => "give --field one of these, or a text file".into(),
        Remedy::CheckMoves => "check --move".into(),
        Remedy::DropBalloons => "use --labels in place of --balloons".into(),
        Remedy::CheckLabels => "check --label".into(),
        Remedy::LargerMargin => "give a larger --margin".into(),
        Remedy::CheckUnits => "check --units".into(),
        Remedy::CheckCamera => "check --eye, --target and --fov".into(),
        Remedy::CheckFraming => "check --eye, --target, --fov and --zoom".into(),
        Remedy::ChooseMarks => "check --fill and --edges".into(),
        Remedy::KeepBackFaces => "leave out --cull".into(),
        Remedy::DrawBothSides => "give --two-sided".into(),
        Remedy::MoveTarget => "give another --target".into(),
        Remedy::MoveSection => "try a plane such as --section x=50%".into(),
        Remedy::MoveSlice => "try a plane such as --slice z=50%".into(),
        Remedy::SmallerMargin => "give a smaller --margin".into(),
        Remedy::LargerPage => "give a larger --size".into(),
        Remedy::SmallerImage => "lower --size or --dpi".into(),
        Remedy::UseScale(scale) => {
            format!("the largest standard scale that does is --scale {}", Scale(*scale))
        }
        Remedy::DropScale => "leave out --scale".into(),
        Remedy::WiderLines(least) => format!("give a --line-width of at least {least:.3} px"),
        Remedy::UseDepths(depths) => format!("use --layers {}:{}", depths.start(), depths.end()),
    }
}
