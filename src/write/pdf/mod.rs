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
use self::text::{Characters, FONT};
use super::common::grid::Grid;
use super::common::prepare::{Prepared, PreparedMarks};
use super::common::runs::{DotRun, Placed};
use super::common::stream::{Item, in_batches};
use crate::drawing::{Fills, Glass};

const POINTS_PER_PIXEL: f64 = 72.0 / 96.0;

struct Page {
    file: File,
    grid: Grid,
    /// The page, in steps of the grid.
    bounds: Rect,
    resources: Ref,
    contents: Vec<Ref>,
    /// The transparency groups, named `G0` and so on.
    groups: Vec<Ref>,
    opacities: BTreeSet<u16>,
    characters: Characters,
}

pub fn write(drawing: &Prepared, out: &mut dyn Write) -> Result<()> {
    let mut page = Page::new(drawing);
    let grid = page.grid;
    for layer in &drawing.layers {
        match &layer.marks {
            PreparedMarks::Fills(fills) => page.fills(fills)?,
            PreparedMarks::Strokes(pen, runs) => {
                page.batches(runs.iter(), |batch| content::strokes(batch, *pen, grid))?
            }
            PreparedMarks::Dots(dots) => {
                page.batches(DotRun::all(dots), |batch| content::dots(batch, dots.diameter, grid))?;
            }
            PreparedMarks::Text(texts) => {
                let operators = page.characters.show(texts, grid);
                page.add(&operators);
            }
        }
    }
    Ok(out.write_all(&page.finish(drawing)?)?)
}

impl Page {
    fn new(drawing: &Prepared) -> Self {
        let mut file = File { pdf: Pdf::new(), next: Ref::new(1) };
        // Later versions make older pdfTeX warn.
        file.pdf.set_version(1, 4);
        let grid = Grid::for_page(drawing);
        let [width, height] = drawing.size.to_array().map(|side| grid.length(side));
        let mut page = Self {
            resources: file.next.bump(),
            file,
            grid,
            bounds: Rect::new(0.0, 0.0, width as f32, height as f32),
            contents: Vec::new(),
            groups: Vec::new(),
            opacities: BTreeSet::new(),
            characters: Characters::default(),
        };
        let (scale, top) = (POINTS_PER_PIXEL / grid.per_pixel, drawing.size.y * POINTS_PER_PIXEL);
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
        let sink = |deflated: &[u8]| {
            self.contents.push(self.file.deflated_stream(deflated));
            Ok(())
        };
        in_batches(items, |batch| deflate(&operators(batch)), sink)
    }

    fn fills(&mut self, fills: &Fills) -> io::Result<()> {
        let translucent = Placed::all(fills).map(|it| it.shape().opacity).filter(|&it| it < 1.0);
        self.opacities.extend(translucent.map(|opacity| opacity_step(opacity.into())));
        let grid = self.grid;
        match &fills.glass {
            Some(glass) => self.glass(fills, glass),
            None => self
                .batches(Placed::all(fills), |batch| content::fills(batch, grid, fills.seam.width)),
        }
    }

    /// Paints the shapes opaque in a transparency group, which is clipped and faded as one.
    fn glass(&mut self, fills: &Fills, glass: &Glass) -> io::Result<()> {
        let (grid, mut shapes) = (self.grid, encoder());
        in_batches(
            Placed::all(fills),
            |it| content::fills(it, grid, fills.seam.width),
            |it| shapes.write_all(it),
        )?;
        let (id, shapes) = (self.file.next.bump(), shapes.finish()?);
        let mut form = self.file.pdf.form_xobject(id, &shapes);
        form.filter(Filter::FlateDecode).pair(Name(b"Resources"), self.resources);
        form.bbox(self.bounds).group().transparency().isolated(true);
        drop(form);

        let (mut operators, mut scratch) = (b"q\n".to_vec(), Vec::new());
        if !glass.outline.is_empty() {
            operators.extend(b"0 0 m\n");
            for ring in glass.outline.iter() {
                content::ring(&mut operators, grid.ring(ring, &mut scratch));
            }
            operators.extend(b"W n ");
        }
        let step = opacity_step(glass.opacity);
        operators.extend(format!("/A{step} gs /G{} Do Q\n", self.groups.len()).bytes());
        self.add(&operators);
        self.opacities.insert(step);
        self.groups.push(id);
        Ok(())
    }

    fn finish(mut self, drawing: &Prepared) -> Result<Vec<u8>> {
        self.add(b"Q");
        let font = self.characters.embed(&mut self.file)?;
        let File { mut pdf, mut next } = self.file;

        let mut resources: Resources = pdf.indirect(self.resources).start();
        resources.fonts().pairs(font.map(|font| (FONT, font)));
        let mut groups = resources.x_objects();
        for (index, &group) in self.groups.iter().enumerate() {
            groups.pair(Name(format!("G{index}").as_bytes()), group);
        }
        drop(groups);
        let mut states = resources.ext_g_states();
        for &step in &self.opacities {
            let alpha = (f64::from(step) / OPACITY_STEPS) as f32;
            let mut state = states.insert(Name(format!("A{step}").as_bytes())).dict();
            state.pair(Name(b"ca"), alpha).pair(Name(b"CA"), alpha);
        }
        drop(states);
        drop(resources);

        let [catalog, pages, page] = [(); 3].map(|()| next.bump());
        let size = (drawing.size * POINTS_PER_PIXEL).as_vec2();
        pdf.catalog(catalog).pages(pages);
        pdf.pages(pages).kids([page]).count(1);
        pdf.page(page)
            .parent(pages)
            .media_box(Rect::new(0.0, 0.0, size.x, size.y))
            .contents_array(self.contents)
            .pair(Name(b"Resources"), self.resources);
        Ok(pdf.finish())
    }
}
