//! The flags that place the camera, and the shots that they ask for.

use anyhow::{Result, ensure};
use glam::DVec3;
use meshink::{Camera, NamedView, Projection, Up};

use super::values::{self, number, within};

#[derive(clap::Args, Debug)]
pub struct CameraFlags {
    /// Degrees around the up axis; 0 is the front and 90 the right [default: 30]
    #[arg(long, value_name = "DEG", value_parser = number, allow_hyphen_values = true)]
    azimuth: Option<f64>,
    /// Degrees above the horizon [default: 20]
    #[arg(long, value_name = "DEG", value_parser = number, allow_hyphen_values = true)]
    elevation: Option<f64>,
    /// Degrees to turn the picture anticlockwise
    #[arg(long, value_name = "DEG", value_parser = number, allow_hyphen_values = true, default_value_t = 0.0)]
    roll: f64,
    /// Named views, with commas between; with --sheet, the views on it
    #[arg(long, value_name = "VIEWS", value_delimiter = ',', conflicts_with_all = ["azimuth", "elevation", "eye"])]
    pub view: Vec<NamedView>,
    /// N frames around the up axis, all at one scale and centre
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    turntable: Option<u32>,
    /// The axis that points up [default: z for STL and 3MF, else y]
    #[arg(long, value_name = "AXIS", allow_hyphen_values = true)]
    pub up: Option<Up>,
    /// How depth is shown [default: orthographic; perspective with --fov or --eye]
    #[arg(long, value_name = "KIND")]
    projection: Option<Projection>,
    /// The vertical angle of a perspective view [default: 30]
    #[arg(long, value_name = "DEG", value_parser = within(number, 0.01..=179.0, " degrees"), allow_hyphen_values = true)]
    fov: Option<f64>,
    /// Where a perspective eye stands, in model coordinates; it may be inside the model
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true, conflicts_with_all = ["azimuth", "elevation"])]
    eye: Option<DVec3>,
    /// The point in the middle of the page [default: the model's centre]
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    target: Option<DVec3>,
    /// Enlarge the picture after fitting it
    #[arg(long, value_name = "K", value_parser = within(number, 0.001..=1e6, ""), allow_hyphen_values = true, default_value_t = 1.0)]
    zoom: f64,
}

/// One camera, and what stands for it in a path.
pub struct Shot {
    /// The view's name.
    pub view: String,
    /// Its number in a turntable, from 0.
    pub frame: Option<usize>,
    /// The camera.
    pub camera: Camera,
}

impl CameraFlags {
    /// One for each view and frame, or one for a `sheet` of all views. An error is wrong usage.
    pub fn shots(&self, sheet: bool) -> Result<Vec<Shot>> {
        let camera = self.camera()?;
        let views = if sheet { &[] } else { &self.view[..] };
        let named = views.iter().map(|view| {
            let (azimuth, elevation) = view.angles();
            (format!("{view:?}").to_lowercase(), Camera { azimuth, elevation, ..camera })
        });
        let unnamed = views.is_empty().then(|| ("view".to_owned(), camera));
        let count = self.turntable.unwrap_or(1);
        let frames = |(view, camera): (String, Camera)| {
            (0..count).map(move |frame| Shot {
                view: view.clone(),
                frame: self.turntable.map(|_| frame as usize),
                camera: Camera { turn: 360.0 * f64::from(frame) / f64::from(count), ..camera },
            })
        };
        Ok(named.chain(unnamed).flat_map(frames).collect())
    }

    fn camera(&self) -> Result<Camera> {
        let usual = Camera::default();
        let implied = (self.fov.is_some() || self.eye.is_some()).then_some(Projection::Perspective);
        let projection = self.projection.or(implied).unwrap_or(usual.projection);
        ensure!(
            implied.is_none_or(|implied| implied == projection),
            "--fov and --eye are for perspective; leave them out, or use --projection perspective"
        );
        // An oblique drawing shows the front true, and an eye straight above has the front below.
        let frontal =
            matches!(projection, Projection::Cabinet | Projection::Cavalier) || self.eye.is_some();
        let (azimuth, elevation) =
            if frontal { (0.0, 0.0) } else { (usual.azimuth, usual.elevation) };
        Ok(Camera {
            azimuth: self.azimuth.unwrap_or(azimuth),
            elevation: self.elevation.unwrap_or(elevation),
            roll: self.roll,
            turn: 0.0,
            up: self.up,
            projection,
            fov: self.fov.unwrap_or(usual.fov),
            eye: self.eye,
            target: self.target,
            zoom: self.zoom,
        })
    }
}
