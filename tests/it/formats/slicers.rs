//! 3MF projects of PrusaSlicer and Bambu Studio.

use super::save::{Mesh, zip};
use super::*;

fn project(entries: &[(&str, &str)]) -> Loaded {
    let entries: Vec<_> = entries.iter().map(|(name, text)| (*name, text.as_bytes())).collect();
    attempt("a.3mf", zip(&entries)).unwrap()
}

fn metadata(pairs: &[(&str, &str)]) -> String {
    pairs.iter().map(|(key, value)| format!(r#"<metadata key="{key}" value="{value}"/>"#)).collect()
}

#[test]
fn prusa_volumes_become_named_parts_in_their_filaments_or_are_left_out() {
    let volume = |first: u32, last: u32, pairs: &[_]| {
        format!(r#"<volume firstid="{first}" lastid="{last}">{}</volume>"#, metadata(pairs))
    };
    let settings = [
        metadata(&[("name", "sign"), ("extruder", "2")]),
        volume(0, 1, &[("name", "plate"), ("extruder", "0")]),
        volume(2, 2, &[("name", "letters"), ("volume_type", "ModelPart"), ("extruder", "1")]),
        volume(3, 3, &[("volume_type", "SupportBlocker")]),
        volume(4, 4, &[("modifier", "1")]),
        volume(5, 7, &[("volume_type", "NegativeVolume"), ("modifier", "1")]),
    ];
    let mesh = Mesh::hills(2);
    let Loaded { model: found, warnings, .. } = project(&[
        ("3D/3dmodel.model", &mesh.threemf()),
        (
            "Metadata/Slic3r_PE_model.config",
            &format!(r#"<config><object id="1">{}</object></config>"#, settings.concat()),
        ),
        (
            "Metadata/Slic3r_PE.config",
            "; extruder_colour = \"\";\"#0000FF\"\n; filament_colour = #FF0000;#00FF00\n",
        ),
    ]);
    assert_eq!(faces(&found), faces(&model("a.obj", mesh.obj()))[..3]);
    assert_eq!(part_names(&found), ["plate|sign", "letters|sign"]);
    let [red, blue] =
        [("filament 1", Some([255, 0, 0]), 1.0), ("filament 2", Some([0, 0, 255]), 1.0)];
    assert_eq!(looks(&found), [blue, blue, red]);
    assert_eq!(warnings, ["a.3mf: negative volumes are left out, and not cut from the rest: 1"]);
}

#[test]
fn bambu_parts_are_told_apart_even_where_they_share_a_mesh() {
    let component = |x: u32| {
        format!(
            r#"<component p:path="/3D/a.model" objectid="1" transform="1 0 0 0 1 0 0 0 1 {x} 0 0"/>"#
        )
    };
    let root = format!(
        r#"<model><resources><object id="2"><components>{}</components></object></resources>
        <build><item objectid="2"/></build></model>"#,
        [10, 20, 30].map(component).concat()
    );
    let part = |role: &str, pairs: &[_]| {
        format!(r#"<part id="1" subtype="{role}">{}</part>"#, metadata(pairs))
    };
    let settings = [
        metadata(&[("name", "pair")]),
        part("normal_part", &[("name", "left")]),
        part("support_blocker", &[]),
        part("normal_part", &[("name", "right"), ("extruder", "2")]),
    ];
    let Loaded { model, warnings, .. } = project(&[
        ("3D/3dmodel.model", &root),
        ("3D/a.model", &Mesh::hills(1).threemf()),
        (
            "Metadata/model_settings.config",
            &format!(r#"<config><object id="2">{}</object></config>"#, settings.concat()),
        ),
        ("Metadata/project_settings.config", r##"{"filament_colour": ["#FF0000", "#00FF00FF"]}"##),
    ]);
    assert_eq!(part_names(&model), ["left|pair", "right|pair"]);
    assert_eq!([0, 2].map(|face| faces(&model)[face][0][0]), [10.0, 30.0]);
    assert_eq!([0, 2].map(|face| looks(&model)[face].1), [[255, 0, 0], [0, 255, 0]].map(Some));
    assert_eq!((model.instances(0).count(), warnings.len()), (2, 0));
}

#[test]
fn damaged_settings_cost_a_warning_and_not_the_model() {
    let entries = [
        ("3D/3dmodel.model", &*Mesh::hills(1).threemf()),
        ("Metadata/model_settings.config", "<config><object id="),
    ];
    let Loaded { model, warnings, .. } = project(&entries);
    assert_eq!(faces(&model).len(), 2);
    assert!(warnings[0].starts_with("a.3mf: drawn without the slicer's settings"));
}
