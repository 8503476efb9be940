//! One model, made ready for any camera.

use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::DVec3;

use super::members::Member;
use crate::compose::{Edge, Edges, Resolved, Scene, Sort};
use crate::drafting::single::Aimed;
use crate::drafting::{Annotations, Label, Sheet, Spec, slice};
use crate::drawing::Drawing;
use crate::error::Remedy;
use crate::geom::Rect;
use crate::model::{Model, Tolerance, Up};
use crate::options::Options;
use crate::scene::{Arranged, Body, Keep, PartsList, Space, heal};
use crate::view::{Camera, Page, Pose, Unit};

/// What the subjects of one picture share.
pub struct Common<'a> {
    pub options: &'a Options,
    pub style: &'a Resolved,
    pub cameras: &'a [Camera],
    /// In model space.
    pub tolerance: Tolerance,
    pub parts: Arc<PartsList>,
}

pub struct Subject {
    scene: Scene,
    space: Space,
    up: Up,
    spec: Spec,
    sheet: Option<Sheet>,
    slice: Option<Drawing>,
    /// For each turntable, its camera before any turn and the bounds of all its frames.
    turntables: Vec<(Camera, Rect)>,
}

impl Subject {
    pub fn new(member: Member, space: Space, common: &Common) -> Result<Self> {
        let Common { options, style, cameras, tolerance, .. } = *common;
        let (drafting, spec) = (&options.drafting, spec(&member, &space, common)?);
        let Arranged { model, frame, .. } = member.arranged;
        let up = model.up;
        let body_of = |model: Model| Body::new(model, &space, style.crease_angle);
        let mut body = body_of(model).with_tolerance(tolerance, &space);
        // Faces that are only sorted are drawn as the file has them.
        if style.sort == Sort::Exact || style.edges != Edges::NONE || drafting.section.is_some() {
            body = heal(
                body,
                Keep { backs: style.cull, walls: style.wireframe || style.edges.has(Edge::Mesh) },
            );
        }

        let first = cameras.first().copied().unwrap_or_default();
        let (mut sheet, mut slice) = (None, None);
        if let Some(plane) = drafting.slice {
            slice = Some(slice::draw(&body, &space, plane, first.up.unwrap_or(up), style, &spec)?);
        } else if let Some(how) = drafting.sheet {
            sheet = Some(Sheet::new(
                &body,
                &space,
                style,
                first.up.unwrap_or(up),
                how,
                &options.sheet,
                &spec,
            )?);
        } else if let Some(section) = drafting.section.filter(|_| !body.model.is_empty()) {
            let pose = first.pose(&space, up, 0.5)?;
            body = section.cut(&body, &space, |at| pose.toward_eye(at))?;
        }
        let corners = spec.annotations.plot_box.iter().flat_map(Space::corners);
        let labels = &spec.annotations.labels;
        let mut scene = Scene::new(body, &space, style)?;
        scene.guides = corners.clone().chain(spec.annotations.trails.concat()).collect();
        scene.guides.extend(labels.iter().map(|label| label.point));
        if let Some(frame) = frame {
            let mut frame = Scene::new(body_of(frame), &space, style)?;
            // Where they were given, as moves must not change the frame.
            let own =
                options.labels.iter().filter(|it| labels.iter().any(|own| own.text == it.text));
            frame.guides = corners.chain(own.map(|label| space.place(label.point))).collect();
            scene.frame = Some(Box::new(frame));
        }

        let mut subject = Self { scene, space, up, spec, sheet, slice, turntables: Vec::new() };
        for turned in cameras.iter().filter(|camera| camera.turn != 0.0) {
            let (still, radius) = (Camera { turn: 0.0, ..*turned }, subject.radius());
            let own = subject.own_extent(&turned.pose(&space, up, radius)?, style);
            let extent = subject.aimed(&still, style, radius)?.extent.union(own);
            subject.turntables.retain(|(camera, _)| *camera != still);
            subject.turntables.push((still, extent));
        }
        Ok(subject)
    }

    /// Its slice or sheet, if it is to have one. No camera changes those.
    pub fn draw_fixed(&self, style: &Resolved) -> Option<Result<Drawing>> {
        let sheet = || Some(self.sheet.as_ref()?.draw(&self.scene, style, &self.spec));
        self.slice.clone().map(Ok).or_else(sheet)
    }

    /// The radius of a sphere around the scene's origin that holds all of it.
    pub fn radius(&self) -> f64 {
        self.scene.radius()
    }

    /// The middle of the bottom of its bounding box, in scene space.
    pub fn foot(&self, camera: &Camera) -> DVec3 {
        let up = camera.up.unwrap_or(self.up).upright().row(1);
        -up * self.space.place(self.space.bounds[1]).dot(up.abs())
    }

    /// Before a camera that stands back from a sphere of `radius`.
    pub fn aimed(&self, camera: &Camera, style: &Resolved, radius: f64) -> Result<Aimed<'_>> {
        let pose = camera.pose(&self.space, self.up, radius)?;
        let still = Camera { turn: 0.0, ..*camera };
        let extent = match self.turntables.iter().find(|(camera, _)| *camera == still) {
            Some(&(_, extent)) => extent,
            None => self.own_extent(&pose, style),
        };
        Ok(Aimed { scene: &self.scene, spec: &self.spec, pose, extent })
    }

    /// The bounds of the image of the scene and its shadow.
    fn own_extent(&self, pose: &Pose, style: &Resolved) -> Rect {
        self.scene.extent(pose).union(self.scene.fitted().ground_extent(style, pose))
    }
}

fn spec(member: &Member, space: &Space, common: &Common) -> Result<Spec> {
    let (model, options) = (&member.arranged.model, common.options);
    let Options { mut page, scale, drafting, .. } = *options;
    if let Some(width) = page.width.filter(|_| drafting.sheet.is_some()) {
        let size = [width, width * std::f64::consts::FRAC_1_SQRT_2].into();
        page = Page { size: page.size.or(Some(size)), ..page };
    }
    let unit_mm = options.unit_mm.or(model.unit_mm).unwrap_or(1.0);
    let scene_mm = space.unit() * unit_mm;
    ensure!(
        scene_mm.is_finite() || !(drafting.dimensions || drafting.holes),
        Remedy::CheckUnits.because("the model is too large to measure")
    );
    Ok(Spec {
        single_sided: model.materials.iter().any(|material| material.single_sided),
        drafting,
        annotations: annotations(member, space, common),
        page,
        scale,
        title: member.name.clone(),
        scene_mm,
        unit: Unit::of(unit_mm, scene_mm),
        color: options.style.line_color,
    })
}

fn annotations(member: &Member, space: &Space, common: &Common) -> Annotations {
    let (Member { name, arranged, labels }, options) = (member, common.options);
    let placed = |label: &Label| Label { point: space.place(label.point), ..label.clone() };
    let turns = options.drafting.sheet.is_none() && common.cameras.iter().any(|it| it.turn != 0.0);
    let names = arranged.model.parts.iter().map(|part| &part.name).chain([name]);
    let names = names.filter(|_| options.drafting.labels && !options.row).cloned();
    Annotations {
        labels: labels.iter().map(placed).collect(),
        parts: Arc::clone(&common.parts),
        trails: arranged.trails.iter().map(|ends| ends.map(|end| space.place(end))).collect(),
        plot_box: options.drafting.plot_box.then_some(*space),
        steady: (options.step.keep_frame || turns).then(|| names.collect()),
    }
}
