//! `--info`: what a model holds, for people and for scripts.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use glam::DVec3;
use indexmap::{IndexMap, IndexSet};
use meshink::model::{Material, Model};
use serde::Serialize;

use super::info_holes::{self, BoreInfo};
use super::{input, pool, scene};
use crate::cli::flags::Flags;
use crate::cli::output::report::{Report, harmless};
use crate::cli::output::target::Target;

/// Describes each model that can be read, and reports the others.
pub fn run(flags: &Flags, report: &Report) -> Result<()> {
    let describe = |paths: &&[PathBuf]| -> Result<Vec<u8>> {
        let model = flags.parts.apply(scene::load(paths, flags, report)?.model)?;
        let (info, mut text) = (Info::of(&model, flags.picture.tolerance()), Vec::new());
        if flags.info.json {
            writeln!(text, "{}", serde_json::to_string(&info)?)?;
        } else {
            info.print(&mut text)?;
        }
        Ok(text)
    };
    let bytes = |paths: &&[PathBuf]| paths[0].metadata().map_or(0, |file| file.len());
    let texts = pool::map(flags.running.jobs, &input::groups(flags), bytes, describe)?;
    let texts = texts.into_iter().flat_map(|text| text.inspect_err(|error| report.error(error)));
    let all = texts.collect::<Vec<_>>().concat();
    Target::Stdout.write(false, |out| Ok(out.write_all(&all)?))
}

#[derive(Serialize)]
struct Info<'a> {
    file: &'a str,
    vertices: usize,
    #[serde(flatten)]
    counts: Counts,
    bounds: Bounds,
    tolerance: f64,
    unit_mm: Option<f64>,
    up: String,
    parts: Vec<PartInfo<'a>>,
    materials: Vec<MaterialInfo<'a>>,
    fields: Vec<FieldInfo<'a>>,
    holes: Vec<BoreInfo>,
}

#[derive(Serialize)]
struct FieldInfo<'a> {
    name: &'a str,
    on: &'static str,
    range: Option<[f64; 2]>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
struct Counts {
    faces: usize,
    lines: usize,
    points: usize,
}

#[derive(Serialize)]
struct Bounds {
    min: [f64; 3],
    max: [f64; 3],
    size: [f64; 3],
}

/// All the parts of one name.
#[derive(Default, Serialize)]
struct PartInfo<'a> {
    name: &'a str,
    aliases: IndexSet<&'a str>,
    #[serde(flatten)]
    counts: Counts,
}

#[derive(Serialize)]
struct MaterialInfo<'a> {
    name: &'a str,
    color: Option<String>,
    opacity: f64,
    texture: Option<&'a str>,
    #[serde(flatten)]
    counts: Counts,
}

impl<'a> Info<'a> {
    /// Only what elements use counts: a stray vertex is not drawn, so it is not within the bounds.
    fn of(model: &'a Model, tolerance: Option<f64>) -> Self {
        let mut by_part = vec![Counts::default(); model.parts().len()];
        let mut by_material = vec![Counts::default(); model.materials().len()];
        let mut counts = Counts::default();
        let mut used = vec![false; model.positions().len()];
        let [faces, lines, points] = model.elements().map(|elements| elements.iter());
        let none = Counts::default();
        let elements = (faces.map(|face| (face, Counts { faces: 1, ..none })))
            .chain(lines.map(|line| (line, Counts { lines: 1, ..none })))
            .chain(points.map(|set| (set, Counts { points: set.0.len(), ..none })));
        for ((corners, tag), more) in elements {
            counts.add(more);
            by_part[tag.part as usize].add(more);
            by_material[tag.material as usize].add(more);
            corners.iter().for_each(|&corner| used[corner as usize] = true);
        }

        let positions =
            model.positions().iter().zip(used).filter_map(|(&at, used)| used.then_some(at));
        let (vertices, min, max) = positions
            .fold((0, DVec3::INFINITY, DVec3::NEG_INFINITY), |(count, min, max), at| {
                (count + 1, min.min(at), max.max(at))
            });
        let mut parts = IndexMap::new();
        for (part, counts) in
            model.parts().iter().zip(by_part).filter(|(_, counts)| *counts != none)
        {
            let info = parts
                .entry(&part.name)
                .or_insert(PartInfo { name: &part.name, ..PartInfo::default() });
            info.aliases.extend(part.aliases.iter().map(String::as_str));
            info.counts.add(counts);
        }
        let materials =
            model.materials().iter().zip(by_material).filter(|(_, counts)| *counts != none);
        let material =
            |(Material { name, color, opacity, texture, .. }, counts): (&'a Material, _)| {
                MaterialInfo {
                    name,
                    color: color.map(|color| color.to_string()),
                    opacity: *opacity,
                    texture: texture.as_ref().map(|texture| texture.image.name()),
                    counts,
                }
            };
        Self {
            file: &model.name,
            vertices,
            counts,
            bounds: Bounds { min: min.into(), max: max.into(), size: (max - min).into() },
            tolerance: tolerance.unwrap_or_else(|| model.tolerance().distance),
            unit_mm: model.unit_mm,
            up: model.up.to_string(),
            parts: parts.into_values().collect(),
            materials: materials.map(material).collect(),
            fields: Vec::from_iter(model.fields().into_iter().map(|field| FieldInfo {
                name: field.name,
                on: if field.on_faces { "faces" } else { "vertices" },
                range: field.range,
            })),
            holes: info_holes::bores(&meshink::find_holes(model.clone(), tolerance)),
        }
    }

    fn print(&self, out: &mut dyn Write) -> io::Result<()> {
        let Bounds { min, max, size } = self.bounds;
        let [min, max, size] = [min, max, size].map(|point| point.map(rounded));
        writeln!(out, "{}", harmless(self.file))?;
        writeln!(out, "  vertices   {}", self.vertices)?;
        writeln!(out, "  elements   {}", self.counts.text())?;
        writeln!(out, "  bounds     {} to {}", min.join(","), max.join(","))?;
        writeln!(out, "  size       {}", size.join(" x "))?;
        writeln!(out, "  tolerance  {:.1e}", self.tolerance)?;
        if let Some(unit) = self.unit_mm {
            writeln!(out, "  unit       {unit} mm")?;
        }
        writeln!(out, "  up         {}", self.up)?;
        let parts = self.parts.iter().map(|PartInfo { name, aliases, counts }| {
            let aliases: Vec<_> = aliases.iter().copied().collect();
            let also = if aliases.is_empty() { "" } else { "; also named " };
            (*name, format!("{}{also}{}", counts.text(), aliases.join(", ")))
        });
        table(out, "parts", parts.collect())?;
        let materials =
            self.materials.iter().map(|MaterialInfo { name, color, opacity, texture, counts }| {
                let clear = (*opacity < 1.0).then(|| format!("; opacity {}", rounded(*opacity)));
                let color = texture.or(color.as_deref()).unwrap_or("default");
                (*name, format!("{color}  {}{}", counts.text(), clear.unwrap_or_default()))
            });
        table(out, "materials", materials.collect())?;
        let fields = self.fields.iter().map(|FieldInfo { name, on, range }| {
            let range = range.map_or("no values".into(), |it| it.map(rounded).join(" to "));
            (*name, format!("{range}, on {on}"))
        });
        if !self.fields.is_empty() {
            table(out, "fields", fields.collect())?;
        }
        let resolution = DVec3::from(self.bounds.size).max_element() * 1e-5;
        let holes = Vec::from_iter(self.holes.iter().map(|bore| bore.row(resolution)));
        let rows = holes.iter().map(|(number, text)| (&**number, text.clone()));
        if holes.is_empty() { Ok(()) } else { table(out, "holes", rows.collect()) }
    }
}

impl Counts {
    fn add(&mut self, more: Self) {
        self.faces += more.faces;
        self.lines += more.lines;
        self.points += more.points;
    }

    fn text(self) -> String {
        let kinds = [(self.faces, "face"), (self.lines, "line"), (self.points, "point")];
        let present = kinds.into_iter().filter(|&(count, _)| count > 0);
        let words = |(count, kind)| format!("{count} {kind}{}", if count == 1 { "" } else { "s" });
        present.map(words).collect::<Vec<_>>().join(", ")
    }
}

/// Names in one column, and what is said of each in the next.
fn table(out: &mut dyn Write, title: &str, rows: Vec<(&str, String)>) -> io::Result<()> {
    const WIDEST: usize = 40;
    let shown = |name: &str| harmless(if name.is_empty() { "(no name)" } else { name });
    let width = rows.iter().map(|row| shown(row.0).chars().count().min(WIDEST)).max().unwrap_or(0);
    writeln!(out, "  {title}")?;
    rows.iter().try_for_each(|(name, rest)| {
        writeln!(out, "    {:width$}  {}", shown(name), harmless(rest))
    })
}

/// Seven digits, which is all that most formats keep.
fn rounded(number: f64) -> String {
    let number: f64 = format!("{:.6e}", number + 0.0).parse().unwrap_or(number);
    let is_plain = number == 0.0 || (1e-6..1e12).contains(&number.abs());
    if is_plain { number.to_string() } else { format!("{number:e}") }
}
