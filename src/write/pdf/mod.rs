//! PDF: one page, with a compressed stream for each batch of marks.

mod content;
mod file;
mod text;

use std::collections::BTreeSet;
use std::io::{self, Write};

use anyhow::Result;
use pdf_writer::writers::Resources;
use pdf_writer::{Filter, Name, Pdf, Rect, Ref};

use self::content::{OPACITY_STEPS, opacity_step};
use self::file::{File, deflate, encoder};
use self::text::Typesetter;
use super::common::fonts::Fonts;
use super::common::grid::Grid;
use super::common::prepare::{Prepared, PreparedMarks};
use super::common::runs::{DotRun, Placed};
use super::common::stream::{Item, in_batches};
use crate::drawing::{Fills, Glass};

const POINTS_PER_PIXEL: f64 = 72.0 / 96.0;

/// The longest side of a page that Acrobat opens, in the page's own units.
const LONGEST_SIDE: f64 = 14_400.0;

struct Page<'a> {
    file: File,
    grid: Grid,
    /// The page, in steps of the grid.
    bounds: Rect,
    resources: Ref,
    contents: Vec<Ref>,
    /// The form XObjects, named `G0` and so on.
    forms: Vec<Ref>,
    opacities: BTreeSet<u16>,
    typesetter: Typesetter<'a>,
    /// Points to a unit of the page's own space.
    unit: f64,
}

pub fn write(drawing: &Prepared, fonts: &Fonts, out: &mut dyn Write) -> Result<()> {
    let mut page = Page::new(drawing, fonts);
    let grid = page.grid;
    for layer in &drawing.layers {
        match &layer.marks {
            PreparedMarks::Fills(fills) => page.fills(fills)?,
            PreparedMarks::Strokes(pen, runs) => {
                page.opacities.extend((pen.opacity < 1.0).then(|| opacity_step(pen.opacity)));
                page.batches(runs.iter(), |batch| content::strokes(batch, *pen, grid))?
            }
            PreparedMarks::Dots(dots) => {
                page.batches(DotRun::all(dots), |batch| content::dots(batch, dots.diameter, grid))?;
            }
            PreparedMarks::Text(texts) => {
                let operators = page.typesetter.show(texts, grid);
                page.add(&operators);
            }
        }
    }
    Ok(out.write_all(&page.finish(drawing)?)?)
}

impl<'a> Page<'a> {
    fn new(drawing: &Prepared, fonts: &'a Fonts) -> Self {
        let mut file = File { pdf: Pdf::new(), next: Ref::new(1) };
        let unit = (drawing.size.max_element() * POINTS_PER_PIXEL / LONGEST_SIDE).ceil().max(1.0);
        // Later versions make older pdfTeX warn, but `UserUnit` came with 1.6.
        file.pdf.set_version(1, if unit > 1.0 { 6 } else { 4 });
        let grid = Grid::for_page(drawing);
        let [width, height] = drawing.size.to_array().map(|side| grid.length(side));
        let mut page = Self {
            resources: file.next.bump(),
            file,
            grid,
            bounds: Rect::new(0.0, 0.0, width as f32, height as f32),
            contents: Vec::new(),
            forms: Vec::new(),
            opacities: BTreeSet::new(),
            typesetter: Typesetter::new(fonts),
            unit,
        };
        let per_pixel = POINTS_PER_PIXEL / unit;
        let (scale, top) = (per_pixel / grid.per_pixel, drawing.size.y * per_pixel);
        let mut start = format!("q {scale} 0 0 -{scale} 0 {top:.4} cm\n").into_bytes();
        if let Some(color) = drawing.background {
            content::color(&mut start, color, b"rg ");
            start.extend(format!("0 0 {width} {height} re f\n").bytes());
        }
        page.add(&start);
        page
    }

    fn add(&mut self, operators: &[u8]) {
        self.contents.push(self.file.stream(operators));
    }

    fn batches<T: Item>(
        &mut self,
        items: impl Iterator<Item = T>,
        operators: impl Fn(&[T]) -> Vec<u8> + Sync,
    ) -> io::Result<()> {
        let sink = |deflated: &Vec<u8>| {
            self.contents.push(self.file.deflated_stream(deflated));
            Ok(())
        };
        in_batches(items, |batch| deflate(&operators(batch)), sink)
    }

    fn fills(&mut self, fills: &Fills) -> io::Result<()> {
        let translucent = Placed::all(fills).map(|it| it.shape().opacity).filter(|&it| it < 1.0);
        self.opacities.extend(translucent.map(|opacity| opacity_step(opacity.into())));
        if let Some(glass) = &fills.glass {
            return self.glass(fills, glass);
        }
        let (grid, start) = (self.grid, self.contents.len());
        self.batches(Placed::all(fills), |batch| content::fills(batch, grid, fills.seam.width))?;
        let coat = start..self.contents.len();
        (1..fills.coats()).for_each(|_| self.contents.extend_from_within(coat.clone()));
        Ok(())
    }

    /// Adds a form XObject, and returns the operators that paint it.
    fn form(&mut self, deflated: &[u8], is_group: bool) -> String {
        let id = self.file.next.bump();
        let mut form = self.file.pdf.form_xobject(id, deflated);
        form.filter(Filter::FlateDecode).pair(Name(b"Resources"), self.resources);
        form.bbox(self.bounds);
        if is_group {
            form.group().transparency().isolated(true);
        }
        self.forms.push(id);
        format!("/G{} Do ", self.forms.len() - 1)
    }

    /// Paints the shapes opaque in a transparency group, which is clipped and faded as one.
    fn glass(&mut self, fills: &Fills, glass: &Glass) -> io::Result<()> {
        let (grid, mut shapes) = (self.grid, encoder());
        in_batches(
            Placed::all(fills),
            |it| content::fills(it, grid, fills.seam.width),
            |it| shapes.write_all(it),
        )?;
        let mut shapes = shapes.finish()?;
        if let coats @ 2.. = fills.coats() {
            shapes = deflate(self.form(&shapes, false).repeat(coats.into()).as_bytes());
        }
        let group = self.form(&shapes, true);

        let (mut operators, mut scratch) = (b"q\n".to_vec(), Vec::new());
        if !glass.outline.is_empty() {
            operators.extend(b"0 0 m\n");
            for ring in glass.outline.iter() {
                content::ring(&mut operators, grid.ring(ring, &mut scratch));
            }
            operators.extend(b"W n ");
        }
        let step = opacity_step(glass.opacity);
        operators.extend(format!("/A{step} gs {group}Q\n").bytes());
        self.add(&operators);
        self.opacities.insert(step);
        Ok(())
    }

    fn finish(mut self, drawing: &Prepared) -> Result<Vec<u8>> {
        self.add(b"Q");
        let fonts = self.typesetter.embed(&mut self.file)?;
        let File { mut pdf, mut next } = self.file;

        let mut resources: Resources = pdf.indirect(self.resources).start();
        resources.fonts().pairs(fonts.iter().map(|(name, font)| (Name(name.as_bytes()), *font)));
        let mut forms = resources.x_objects();
        for (index, &form) in self.forms.iter().enumerate() {
            forms.pair(Name(format!("G{index}").as_bytes()), form);
        }
        drop(forms);
        let mut states = resources.ext_g_states();
        for &step in &self.opacities {
            let alpha = (f64::from(step) / OPACITY_STEPS) as f32;
            let mut state = states.insert(Name(format!("A{step}").as_bytes())).dict();
            state.pair(Name(b"ca"), alpha).pair(Name(b"CA"), alpha);
        }
        drop(states);
        drop(resources);

        let [catalog, pages, page] = [(); 3].map(|()| next.bump());
        let size = (drawing.size * POINTS_PER_PIXEL / self.unit).as_vec2();
        pdf.catalog(catalog).pages(pages);
        pdf.pages(pages).kids([page]).count(1);
        let mut page = pdf.page(page);
        page.parent(pages)
            .media_box(Rect::new(0.0, 0.0, size.x, size.y))
            .contents_array(self.contents)
            .pair(Name(b"Resources"), self.resources);
        if self.unit > 1.0 {
            page.user_unit(self.unit as f32);
        }
        drop(page);
        Ok(pdf.finish())
    }
}
