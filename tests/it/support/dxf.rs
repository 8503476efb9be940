//! A DXF file as ezdxf understands it.

use glam::DVec2;
use serde::Deserialize;

use super::{Folder, Polyline};

#[derive(Deserialize)]
pub struct Dxf {
    /// What ezdxf's audit found wrong or mended.
    pub audit: Vec<String>,
    /// 4 is millimetres.
    pub units: u8,
    /// How much a CAD program shows when it opens the file.
    pub view_height: f64,
    pub entities: Vec<Entity>,
}

#[derive(Debug, Deserialize)]
pub struct Entity {
    /// Such as `CIRCLE`.
    pub kind: String,
    pub layer: String,
    /// That of its layer.
    pub line_type: String,
    pub closed: bool,
    pub color: Option<[u8; 3]>,
    pub text: Option<String>,
    /// Curves are traced; a text has its anchor.
    points: Vec<[f64; 2]>,
}

impl Entity {
    /// In the file's units, with y up.
    pub fn points(&self) -> Polyline {
        self.points.iter().copied().map(DVec2::from).collect()
    }
}

impl Dxf {
    pub fn lines(&self) -> Vec<Polyline> {
        self.entities.iter().filter(|it| it.points.len() > 1).map(Entity::points).collect()
    }
}

impl Folder {
    /// Reads a DXF file, in which the audit must find nothing.
    #[track_caller]
    pub fn dxf(&self, name: &str) -> Dxf {
        self.write("dxf_as_json.py", include_str!("dxf_as_json.py"));
        // Debian's packages are for its own Python, which need not be first on the path.
        let json = self.tool(&format!("/usr/bin/python3 dxf_as_json.py {name}"));
        let dxf: Dxf = serde_json::from_str(&json).unwrap();
        assert_eq!(dxf.audit, [""; 0]);
        dxf
    }
}
