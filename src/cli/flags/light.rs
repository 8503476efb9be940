//! The flags that light a picture.

use meshink::{Fill, Options, Shading, Sort, Style};

use super::values::{number, numbers, within};

#[derive(clap::Args, Debug)]
#[group(skip)]
pub struct LightFlags {
    /// The light's azimuth and elevation, from the camera [default: -35,40, upper left]
    #[arg(long, value_name = "AZ,EL", value_parser = numbers::<2>, allow_hyphen_values = true, overrides_with = "sun")]
    light: Option<[f64; 2]>,
    /// The same for a light that is fixed in the world, in the angles of --azimuth and --elevation
    #[arg(long, value_name = "AZ,EL", value_parser = numbers::<2>, allow_hyphen_values = true, overrides_with = "light")]
    sun: Option<[f64; 2]>,
    /// Cast exact shadows
    #[arg(long)]
    shadows: bool,
    /// Darken hollows and contacts softly
    #[arg(long)]
    occlusion: bool,
    /// Catch shadows on an unseen plane under the model
    #[arg(long)]
    ground: bool,
    /// The share of the light that reaches a shadow, from 0 to 1 [default: 0.5]
    #[arg(long, value_name = "K", value_parser = within(number, 0.0..=1.0, ""), allow_hyphen_values = true)]
    ambient: Option<f64>,
}

impl LightFlags {
    /// The default style in this light.
    pub fn style(&self) -> Style {
        let (&Self { sun, shadows, occlusion, ground, .. }, usual) = (self, Style::default());
        let (light, ambient) =
            (self.light.unwrap_or(usual.light), self.ambient.unwrap_or(usual.ambient));
        Style { light, sun, ambient, shadows, occlusion, ground, ..usual }
    }

    /// A warning for each of these flags that changes nothing in the picture of some `options`.
    pub fn idle(&self, options: &Options) -> Vec<String> {
        let style = options.resolved_style();
        let hatched = style.shading == Shading::Hatch;
        let bare = (style.fill == Fill::None && !hatched).then_some("where faces are not filled");
        let inexact = (style.sort != Sort::Exact && !hatched).then_some("under an inexact --sort");
        let plain = (style.shading == Shading::None && !style.shadows)
            .then_some("with --shading none and no --shadows");
        let on_ground = style.ground && (self.shadows || !self.occlusion);
        let unlit = bare.or(plain).filter(|_| !on_ground);
        let unshadowed = bare.or(inexact).filter(|_| !style.ground);
        [
            ("sun", self.sun.is_some(), unlit),
            ("ambient", self.ambient.is_some(), unlit),
            ("shadows", self.shadows, unshadowed),
            ("occlusion", self.occlusion, unshadowed),
            ("ground", self.ground, (!style.ground).then_some("on a sheet")),
        ]
        .into_iter()
        .filter(|(_, given, _)| *given)
        .filter_map(|(flag, _, why)| Some(format!("--{flag} has no effect {}", why?)))
        .collect()
    }
}
