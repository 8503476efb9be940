use meshink::model::Up;

use super::save::{Mesh, zip};
use super::*;

const MIXED: &str = include_str!("data/mixed.model");

fn packed(xml: &str) -> Vec<u8> {
    zip(&[("3D/3dmodel.model", xml.as_bytes())])
}

#[test]
fn components_and_items_are_placed_in_the_files_units() {
    let model = model("a.3mf", packed(MIXED));
    assert_eq!(part_names(&model), ["nut & bolt|pair"; 2]);
    assert_eq!(faces(&model)[0], [[0., 0., 10.], [0., 2., 10.], [2., 0., 10.]]);
    assert_eq!(faces(&model)[4], [[10., 0., 10.], [8., 0., 10.], [10., 2., 10.]]);
    assert_eq!((model.unit_mm, model.up), (Some(25.4), Up::Z));
}

#[test]
fn triangles_take_their_own_property_or_their_objects() {
    let model = model("a.3mf", packed(MIXED));
    let (steel, brass) = (Some([128, 144, 160]), Some([204, 153, 0]));
    assert_eq!(looks(&model)[..2], [("steel", steel, 1.0), ("brass", brass, 1.0)]);
    assert_eq!(rgb(&model.face_attributes().colors.0)[..4], [None, None, None, Some([0, 0, 255])]);
    let blended = model.faces().corners[2].iter().map(|&it| model.vertex_color(it).unwrap().0);
    assert_eq!(Vec::from_iter(blended), [[255, 0, 0], [255, 0, 0], [0, 0, 255]]);
}

#[test]
fn the_root_is_found_by_its_relationship_and_objects_in_other_entries() {
    let relations = r#"<Relationships><Relationship Target="/3D/My%20Plate.model"
        Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>"#;
    let root = r#"<model><resources><object id="1" name="plate"><components>
        <component p:path="/3D/Objects/a.model" objectid="1"/></components></object></resources>
        <build><item objectid="1"/></build></model>"#;
    let object = Mesh::hills(1).threemf();
    let entries =
        [("_rels/.rels", relations), ("3D/my plate.model", root), ("3D/Objects/a.model", &object)];
    let model = model("a.3mf", zip(&entries.map(|(name, xml)| (name, xml.as_bytes()))));
    assert_eq!((faces(&model).len(), part_names(&model)), (2, vec!["plate".to_owned()]));
}

#[test]
fn broken_and_unsupported_files_get_the_cause() {
    for (old, new, cause) in [
        ("v3=\"1\"", "v3=\"4\"", "3dmodel.model:20: vertex 4 is used, but there are 4"),
        (" x=\"1\"", " x=\"one\"", "3dmodel.model:16: the vertex has \"one\" for its x"),
        (" x=\"1\"", " x=\"NaN\"", "not a finite number"),
        ("objectid=\"3\"/", "objectid=\"4\"/", "contains itself"),
        ("objectid=\"3\"/", "objectid=\"8\"/", "object 8 is used, but not defined"),
        ("</model>", "", "the XML is cut short"),
        ("inch", "cubit", "\"cubit\" is not one of 3MF's units"),
        ("production/2015/06", "beamlattice/2017/02", "beamlattice/2017/02) is not supported"),
    ] {
        let message = error("a.3mf", packed(&MIXED.replace(old, new)));
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn an_entry_is_refused_on_its_declared_size_and_never_unpacked_past_it() {
    let declaring = |size: u32| {
        let mut bytes = packed(MIXED);
        let directory = bytes.windows(4).rposition(|word| word == b"PK\x01\x02").unwrap();
        bytes[directory + 24..][..4].copy_from_slice(&size.to_le_bytes());
        error("a.3mf", bytes)
    };
    assert!(declaring(3_000_000_000).contains("past the limit of 2000000000 bytes once unpacked"));
    assert!(declaring(1000).starts_with("a.3mf: "));
}

#[test]
fn an_endless_run_of_text_is_not_held_in_memory() {
    let xml = MIXED.replace("<build>", &" ".repeat(50_000_001));
    assert!(error("a.3mf", packed(&xml)).contains("past the limit of 50000000 bytes in one XML"));
}

#[test]
fn a_few_instances_of_instances_cannot_ask_for_a_billion_faces() {
    let object = |id: u32| {
        let components = format!("<component objectid=\"{}\"/>", id - 1).repeat(100);
        format!("<object id=\"{id}\"><components>{components}</components></object>")
    };
    let xml = Mesh::hills(100).threemf().replace("<item objectid=\"1\"", "<item objectid=\"3\"");
    let xml = xml.replace("</resources>", &(object(2) + &object(3) + "</resources>"));
    assert!(error("a.3mf", packed(&xml)).contains("past the limit of 50000000 faces"));
}

#[test]
fn mixtures_and_layers_are_blended_in_linear_light() {
    let color = |resources: &str| {
        let bases = r##"<basematerials id="5"><base name="red" displaycolor="#FF0000"/>
            <base name="green" displaycolor="#00FF00"/></basematerials>
            <colorgroup id="6"><color color="#0000FF80"/><color color="#FFFF00"/></colorgroup>"##;
        let object = format!(r#"{bases}{resources}<object pid="9" pindex="0""#);
        let model = model("a.3mf", packed(&Mesh::hills(1).threemf().replace("<object", &object)));
        model.face_color(0).map(|color| color.0).or(looks(&model)[0].1).unwrap()
    };
    let mixed = |values| {
        format!(
            r#"<compositematerials id="9" matid="5" matindices="1 0"><composite values="{values}"/></compositematerials>"#
        )
    };
    assert_eq!(color(&mixed("0.1 0.3 7")), [225, 137, 0]);
    assert_eq!(color(&mixed("0 0")), [188, 188, 0]);
    assert_eq!(color(&mixed("0.2")), [0, 255, 0]);
    let layered = |group, indices| {
        format!(
            r#"<multiproperties id="9" {group}><multi pindices="{indices}"/></multiproperties>"#
        )
    };
    assert_eq!(color(&layered(r#"pids="5 6""#, "0")), [187, 0, 188]);
    assert_eq!(color(&layered(r#"pids="5 6" blendmethods="multiply""#, "0 0")), [0, 0, 255]);
    assert_eq!(color(&layered(r#"pids="6""#, "0")), [0, 0, 255]);
}

#[test]
fn other_namespaces_are_ignored() {
    let expected = faces(&model("a.3mf", packed(MIXED)));
    let declared = MIXED.replace("<model ", r#"<model xmlns:v="urn:vendor" "#);
    for (old, new) in [
        ("<component ", r#"<component v:transform="9 0 0 0 9 0 0 0 9 0 0 0" v:path="/a" "#),
        ("<vertices>", r#"<vertices><v:vertex x="5" y="5"/>"#),
        ("<vertices>", r#"<v:note><vertex x="5" y="5" z="5"/></v:note><vertices>"#),
        ("<vertices>", r#"<vertex xmlns="urn:other" x="5"/><vertices>"#),
        (" z=\"1\"", r#" z="1" xmlns:z="urn:other" z:x="7""#),
    ] {
        assert_eq!(faces(&model("a.3mf", packed(&declared.replace(old, new)))), expected, "{new}");
    }
}
