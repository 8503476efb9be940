//! Times every feature through the command line, and prints the worst first.
//!
//! `cargo bench` runs all cases. `cargo bench -- hatch` runs those that contain a word.

mod painted;
#[path = "../../tests/it/formats/save.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod save;
mod shapes;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};

/// Each case is run this often, and its best time counts.
const ROUNDS: usize = 3;
const BATCH: usize = 200;
const PIECES: u32 = 1000;

/// Flags, and how many views they draw.
const FEATURES: &[(&str, usize)] = &[
    ("-o out/a.fig", 1),
    ("-o out/a.pdf", 1),
    ("-o out/a.png", 1),
    ("-o out/a.png --size a0 --dpi 600", 1),
    ("-o out/a.dxf", 1),
    ("--edges none", 1),
    ("--sort average", 1),
    ("--sort reverse", 1),
    ("--sort none", 1),
    ("--cull", 1),
    ("--fov 50", 1),
    ("--eye 2,0,0 --fov 90", 1),
    ("--projection cabinet", 1),
    ("--shading none", 1),
    ("--shading smooth", 1),
    ("--shading toon", 1),
    ("--shading hatch", 1),
    ("--shadows", 1),
    ("--ground", 1),
    ("--occlusion", 1),
    ("--shadows --occlusion --ground", 1),
    ("--shadows --occlusion --ground --shading smooth", 1),
    ("--shadows --opacity 0.5", 1),
    ("--shadows --occlusion --sun -40,45 --turntable 6 -o out/{frame}.svg", 6),
    ("--opacity 0.5", 1),
    ("--fill none", 1),
    ("--fill none --edges silhouette", 1),
    ("--fill none --edges crease", 1),
    ("--fill none --edges boundary", 1),
    ("--fill none --edges intersection", 1),
    ("--fill none --edges material", 1),
    ("--fill none --edges tangent", 1),
    ("--fill none --edges form", 1),
    ("--fill none --edges mesh", 1),
    ("--crease-angle 30", 1),
    ("--tolerance 0.001", 1),
    ("--hidden dashed", 1),
    ("--wireframe", 1),
    ("--axes", 1),
    ("--on-top *", 1),
    ("--section x=50%", 1),
    ("--section x=50% --fill none", 1),
    ("--section x=50%,y=50%,z=50%", 1),
    ("--slice z=50%", 1),
    ("--dimensions", 1),
    ("--labels --explode 1 --quiet", 1),
    ("--field y --colorbar", 1),
    ("--field y --isolines 30 --fill none", 1),
    ("--balloons", 1),
    ("--label 3,0,0=tip --box", 1),
    ("--keep-frame --move *=0,0.01,0", 1),
    ("--row --labels", 1),
    ("--labels -o out/a.pdf_tex", 1),
    ("--sheet", 4),
    ("--sheet --dimensions --holes", 4),
    ("--view front,top,iso -o out/{view}.svg", 3),
    ("--turntable 6 -o out/{frame}.svg", 6),
];

struct Case {
    /// What is shown for it.
    name: String,
    arguments: String,
    /// Its faces, corners or points, times its views.
    elements: usize,
}

/// Writes the models into `folder`, and lists what is to be done with them.
fn cases(folder: &Path) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    let mut add = |file: &str, flags: &str, elements| {
        let name = format!("{file} {flags}").trim_end().to_owned();
        cases.push(Case { arguments: name.clone(), name, elements });
    };

    let [small, large] = [20, 180].map(shapes::knot);
    for (size, mesh, flags) in [
        ("small", &small, ""),
        ("large", &large, ""),
        ("100k", &shapes::knot(79), "--info"),
        ("1000k", &shapes::knot(250), "--info"),
    ] {
        for (ending, bytes) in mesh.in_every_format() {
            fs::write(folder.join(format!("{size}-{ending}")), bytes)?;
            add(&format!("{size}-{ending}"), flags, mesh.triangles.len());
        }
    }
    let materials = painted::materials(folder)?;
    for (size, mesh) in [("small", &small), ("large", &large)] {
        let textured = materials.map(|name| (name, painted::textured(mesh, name)));
        for (name, text) in textured.into_iter().chain([("blend", painted::blended(mesh))]) {
            let file = format!("{size}-{name}.obj");
            fs::write(folder.join(&file), text?)?;
            add(&file, "", mesh.triangles.len());
        }
        add(&format!("{size}-photograph.obj"), "--colors 12", mesh.triangles.len());
    }
    for (file, mesh) in [("small.obj", small), ("large.obj", large)] {
        fs::write(folder.join(file), mesh.obj())?;
        for &(flags, views) in FEATURES {
            add(file, flags, mesh.triangles.len() * views);
        }
    }
    for (file, mesh, flags) in [
        ("fan.obj", shapes::fan(100_000), ""),
        ("terrain.obj", shapes::terrain(500), "--elevation 3"),
        ("sheets.obj", shapes::sheets(1000), ""),
        ("sheets.obj", shapes::sheets(1000), "--shadows --occlusion"),
        ("fan.obj", shapes::fan(100_000), "--shadows --occlusion"),
        ("rods.obj", shapes::rods(5000), ""),
        ("drum.obj", shapes::drum(25_000), ""),
        ("washers.obj", shapes::washers(30), "--info"),
        ("washers.obj", shapes::washers(30), "--sheet --holes"),
        ("drum.obj", shapes::drum(25_000), "--fill none"),
        ("pipes.obj", shapes::pipes(20), ""),
        ("pipes.obj", shapes::pipes(20), "--fill none"),
        ("pipes.obj", shapes::pipes(20), "--opacity 0.5"),
    ] {
        fs::write(folder.join(file), mesh.obj())?;
        add(file, flags, mesh.triangles.len());
    }
    for (file, text, count) in [
        ("one-face.obj", shapes::one_face as fn(u32) -> String, 100_000),
        ("cloud.obj", shapes::cloud, 1_000_000),
    ] {
        fs::write(folder.join(file), text(count))?;
        add(file, "", count as usize);
    }
    let (model, files) = (shapes::knot(8), (0..BATCH).map(|i| format!("batch-{i}.obj")));
    files.clone().try_for_each(|file| fs::write(folder.join(file), model.obj()))?;
    cases.push(Case {
        name: format!("a batch of {BATCH} small models"),
        arguments: files.collect::<Vec<_>>().join(" "),
        elements: BATCH * model.triangles.len(),
    });

    let pieces = shapes::heap(PIECES);
    let files = Vec::from_iter((0..PIECES).map(|i| format!("piece-{i}.obj")));
    files.iter().zip(&pieces).try_for_each(|(file, it)| fs::write(folder.join(file), it.obj()))?;
    let whole = shapes::together(pieces);
    fs::write(folder.join("heap.obj"), whole.obj())?;
    for (name, arguments) in [
        ("--together", files.join(" ") + " --together"),
        ("in one file", "heap.obj".into()),
        ("--explode", "heap.obj --explode 1".into()),
    ] {
        let name = format!("a heap of {PIECES} pieces, {name}");
        cases.push(Case { name, arguments, elements: whole.triangles.len() });
    }
    Ok(cases)
}

/// The best time of a command in seconds, and the bytes it wrote.
fn run(folder: &Path, arguments: &str) -> Result<(f64, u64)> {
    let out = folder.join("out");
    let mut command = Command::new(env!("CARGO_BIN_EXE_meshink"));
    command.current_dir(folder).args(arguments.split(' ')).stdout(Stdio::null());
    if !arguments.contains("-o ") && !arguments.contains("--info") {
        command.args(["-o", "out/{model}.svg"]);
    }
    let (mut best, mut bytes) = (f64::MAX, 0);
    for _ in 0..ROUNDS {
        fs::create_dir_all(&out)?;
        let start = Instant::now();
        ensure!(command.status()?.success(), "meshink {arguments} failed");
        best = best.min(start.elapsed().as_secs_f64());
        bytes = fs::read_dir(&out)?.map(|file| Ok(file?.metadata()?.len())).sum::<Result<_>>()?;
        fs::remove_dir_all(&out)?;
    }
    Ok((best, bytes))
}

fn main() -> Result<()> {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let folder = tempfile::tempdir()?;
    let mut rows = Vec::new();
    for Case { name, arguments, elements } in cases(folder.path())? {
        if words.iter().all(|word| name.contains(word)) {
            let (seconds, bytes) = run(folder.path(), &arguments)?;
            rows.push((1e6 * seconds / elements as f64, seconds, bytes, name));
        }
    }
    rows.sort_by(|a, b| b.0.total_cmp(&a.0));
    println!("{:>8} {:>8} {:>8}  case", "µs/face", "ms", "kB");
    for (each, seconds, bytes, name) in rows {
        println!("{each:8.2} {:8.1} {:8}  {name}", 1e3 * seconds, bytes / 1000);
    }
    Ok(())
}
