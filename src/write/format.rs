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
    /// LaTeX that sets the text over a PDF of the rest, which is written beside it
    #[cfg_attr(feature = "cli", value(name = "pdf_tex"))]
    PdfTex,
    /// The PDF that goes under [`Self::PdfTex`]
    #[cfg_attr(feature = "cli", value(skip))]
    PdfUnderTex,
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
            Self::PdfTex,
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
            Self::Pdf | Self::PdfUnderTex => "pdf",
            Self::PdfTex => "pdf_tex",
            Self::Png => "png",
            #[cfg(feature = "dxf")]
            Self::Dxf => "dxf",
        }
    }

    /// Whether its bytes would garble a terminal.
    pub fn is_binary(self) -> bool {
        matches!(self, Self::Pdf | Self::PdfUnderTex | Self::Png)
    }
}
