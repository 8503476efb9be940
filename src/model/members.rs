//! Several models as one, and each of them again.

use anyhow::{Context, Result};

use super::Model;

/// Of many members, only about so many are asked how finely they were saved, which takes a while.
const JUDGED: usize = 8;

impl Model {
    /// The models in one, where their coordinates put them, as by [`Self::merge`]. Each is a
    /// *member*, whose name selects all its parts, and is the name of a part that is alone in it or
    /// has none.
    pub fn together(members: impl IntoIterator<Item = (String, Self)>) -> Result<Self> {
        let (mut all, members) = (Self::default(), Vec::from_iter(members));
        let stride = (members.len() / JUDGED).max(1);
        for (index, (name, mut model)) in members.into_iter().enumerate() {
            let is_alone = model.used_parts().iter().filter(|&&used| used).count() == 1;
            for part in &mut model.parts {
                let alias = match is_alone || part.name.is_empty() {
                    true => std::mem::replace(&mut part.name, name.clone()),
                    false => name.clone(),
                };
                if !alias.is_empty() && part.names().all(|known| *known != alias) {
                    part.aliases.push(alias);
                }
                part.member = all.members.len() as u32;
            }
            let step = if index % stride == 0 { model.rounding_step() } else { model.precision };
            all.merge_rounded(&model, [all.precision, step]).with_context(|| model.name.clone())?;
            all.members.push(name);
        }
        Ok(all)
    }

    /// The names of the models that [`Self::together`] has joined.
    pub fn members(&self) -> &[String] {
        &self.members
    }

    /// One member alone. Parts and materials keep their indices.
    pub(crate) fn member(&self, member: u32) -> Self {
        let mut model = self.subset(|tag| self.parts[tag.part as usize].member == member);
        model.unshare_vertices();
        model
    }

    /// For each part, whether it has any element.
    pub(crate) fn used_parts(&self) -> Vec<bool> {
        let mut used = vec![false; self.parts.len()];
        let tags = self.elements().into_iter().flat_map(|elements| &elements.tags);
        tags.for_each(|tag| used[tag.part as usize] = true);
        used
    }
}
