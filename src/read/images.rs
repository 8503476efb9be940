//! The images that a model names or holds. One that cannot be had costs a warning, and no more.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::limits;
use super::source::Source;
use crate::model::Image;

/// Each image of one model, opened once.
#[derive(Default)]
pub struct Images {
    by_name: FxHashMap<String, Option<Arc<Image>>>,
    by_path: FxHashMap<PathBuf, Option<Arc<Image>>>,
    pixels: u64,
}

impl Images {
    /// The image in the file that the model means by the first of `references` that leads to one.
    pub fn named(&mut self, references: &[&str], source: &mut Source) -> Option<Arc<Image>> {
        let name = references[references.len() - 1];
        if let Some(known) = self.by_name.get(references[0]) {
            return known.clone();
        }
        let found = references.iter().map(|it| source.find(it)).reduce(Result::or)?;
        let image = match found {
            Ok(path) if self.by_path.contains_key(&path) => self.by_path[&path].clone(),
            Ok(path) => {
                let image = self.open(name, source, |source| source.read(&path));
                self.by_path.entry(path).or_insert(image).clone()
            }
            Err(cause) => {
                source.miss(references[0]);
                self.open(name, source, |_| Err(cause))
            }
        };
        self.by_name.entry(references[0].into()).or_insert(image).clone()
    }

    /// The image that is called `name` within the model's own file.
    pub fn held(
        &mut self,
        name: &str,
        source: &mut Source,
        bytes: impl FnOnce() -> Result<Vec<u8>>,
    ) -> Option<Arc<Image>> {
        if !self.by_name.contains_key(name) {
            let image = self.open(name, source, |_| bytes());
            self.by_name.insert(name.into(), image);
        }
        self.by_name[name].clone()
    }

    fn open(
        &mut self,
        name: &str,
        source: &mut Source,
        bytes: impl FnOnce(&mut Source) -> Result<Vec<u8>>,
    ) -> Option<Arc<Image>> {
        let open = || {
            limits::FILES.check(self.by_name.len() + 1)?;
            let image = Image::new(name, bytes(source)?)?;
            let pixels = self.pixels + image.size().as_u64vec2().element_product();
            limits::PIXELS.check(pixels)?;
            self.pixels = pixels;
            anyhow::Ok(Arc::new(image))
        };
        open()
            .map_err(|cause| source.warn(format!("drawn without the image {name:?}: {cause}")))
            .ok()
    }
}
