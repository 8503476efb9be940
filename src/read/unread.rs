//! Formats that are known but not read, and what to export instead.

use std::path::Path;

use anyhow::{Result, bail};

const CAD: &str = "export 3MF or STL from a CAD program such as FreeCAD";
const SCENE: &str = "export glTF or OBJ from a program such as Blender";
const OWN: &str = "export glTF, 3MF, OBJ or STL from the program that made it";
const CLOUD: &str = "export PLY from a program such as CloudCompare";
const GRID: &str = "export its surface as PLY from a program such as ParaView";
const PACKED: &str = "unpack it first";

/// What a file is, its extensions, how it may begin, and the way out.
const KNOWN: [(&str, &str, &[&[u8]], &str); 32] = [
    ("a STEP file", "step stp stpz p21", &[], CAD),
    ("an IFC file", "ifc ifczip", &[], "export glTF or OBJ with a program such as IfcConvert"),
    ("a STEP or IFC file", "", &[b"ISO-10303-21;"], CAD),
    ("an IGES file", "iges igs", &[], CAD),
    ("a CAD solid", "brep x_t x_b sat sab jt", &[b"DBRep_DrawableShape"], CAD),
    ("a CAD document", "fcstd sldprt sldasm ipt iam f3d f3z catpart catproduct prt", &[], OWN),
    ("an AutoCAD drawing", "dwg dxf", &[b"AutoCAD Binary DXF"], CAD),
    ("an OpenSCAD program", "scad", &[], "export 3MF or STL from OpenSCAD"),
    ("a Rhino file", "3dm", &[b"3D Geometry File Format"], OWN),
    ("a SketchUp file", "skp", &[], OWN),
    (
        "a Blender file",
        "blend",
        &[b"BLENDER-v", b"BLENDER_v", b"BLENDER17-"],
        "export glTF or OBJ from Blender",
    ),
    ("a modelling program's own file", "max ma mb c4d ztl zpr lwo lws lxo", &[], OWN),
    ("an FBX file", "fbx", &[b"Kaydara FBX Binary", b"; FBX "], SCENE),
    ("a COLLADA file", "dae zae", &[], SCENE),
    ("a USD file", "usd usda usdc usdz", &[b"#usda ", b"PXR-USDC"], SCENE),
    ("a 3D Studio file", "3ds", &[], SCENE),
    ("an Alembic file", "abc", &[b"Ogawa"], SCENE),
    ("a VRML file", "wrl vrml wrz", &[b"#VRML "], SCENE),
    ("an X3D file", "x3d x3dv x3db x3dz", &[b"#X3D "], SCENE),
    ("an AMF file", "amf", &[], "export 3MF from a slicer such as PrusaSlicer"),
    ("G-code for a printer", "gcode bgcode", &[], "use the 3MF or STL file that was sliced"),
    ("a bare Draco file", "drc", &[b"DRACO\x02"], "convert it to PLY or OBJ with draco_decoder"),
    ("a MagicaVoxel file", "vox", &[], "export OBJ or PLY from MagicaVoxel"),
    ("a VTK file", "vtk vtp vtu", &[b"# vtk DataFile"], GRID),
    ("a Gmsh file", "msh", &[b"$MeshFormat"], "export STL from Gmsh"),
    ("a LAS point cloud", "las laz", &[b"LASF"], CLOUD),
    ("an E57 point cloud", "e57", &[b"ASTM-E57"], CLOUD),
    ("a PCD point cloud", "pcd", &[b"# .PCD "], CLOUD),
    ("a list of points", "xyz pts ptx", &[], CLOUD),
    ("a packed Gaussian splat", "splat spz ksplat", &[], "export it as uncompressed PLY"),
    ("a gzip file", "gz tgz", &[b"\x1f\x8b\x08"], PACKED),
    ("an archive", "zip 7z rar tar xz bz2 zst", &[b"7z\xbc\xaf", b"Rar!\x1a"], PACKED),
];

/// Refuses a file that has the extension of such a format.
pub fn check_extension(path: &Path) -> Result<()> {
    let extension = path.extension().unwrap_or_default();
    let is_it = |known: &str| extension.eq_ignore_ascii_case(known);
    refuse(|extensions, _| extensions.split_whitespace().any(is_it))
}

/// Refuses a file that begins as such a format does.
pub fn check_content(bytes: &[u8]) -> Result<()> {
    refuse(|_, starts| starts.iter().any(|start| bytes.starts_with(start)))
}

fn refuse(matches: impl Fn(&str, &[&[u8]]) -> bool) -> Result<()> {
    match KNOWN.iter().find(|(_, extensions, starts, _)| matches(extensions, starts)) {
        Some((what, .., advice)) => bail!("this is {what}, which cannot be read; {advice}"),
        None => Ok(()),
    }
}
