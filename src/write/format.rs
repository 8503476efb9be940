//! The formats that pictures are written in.

use std::path::Path;

/// A file format for pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// Scalable Vector Graphics
    Svg,
    /// XFig 3.2
    Fig,
    /// One vector page, ready for LaTeX
    Pdf,
    /// A raster preview
    Png,
    /// Line work for CAD programs and cutters
    #[cfg(feature = "dxf")]
    Dxf,
}

impl Format {
    /// The format that a path's extension names, in either case.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        [
            Self::Svg,
            Self::Fig,
            Self::Pdf,
            Self::Png,
            #[cfg(feature = "dxf")]
            Self::Dxf,
        ]
        .into_iter()
        .find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// The usual extension, without its dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Fig => "fig",
            Self::Pdf => "pdf",
            Self::Png => "png",
            #[cfg(feature = "dxf")]
            Self::Dxf => "dxf",
        }
    }

    /// Whether its bytes would garble a terminal.
    pub fn is_binary(self) -> bool {
        matches!(self, Self::Pdf | Self::Png)
    }
}
