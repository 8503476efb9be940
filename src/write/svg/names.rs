//! Groups that carry users' names, under valid and unique ids.

use rustc_hash::FxHashMap;
use svg::node::element::Group;

use crate::write::common::text::printable;

/// The ids in use, each with the number of times it has been asked for.
#[derive(Default)]
pub struct Ids(FxHashMap<String, usize>);

impl Ids {
    /// An XML name as like `name` as can be, and unlike any before.
    pub fn claim(&mut self, name: &str) -> String {
        let mut base: String = name.chars().map(|c| if in_names(c) { c } else { '_' }).collect();
        if !base.starts_with(|c: char| c == '_' || c.is_alphabetic()) {
            base.insert(0, '_');
        }
        let mut id = base.clone();
        while self.0.contains_key(&id) {
            let uses = self.0.entry(base.clone()).or_default();
            *uses += 1;
            id = format!("{base}-{uses}");
        }
        self.0.insert(id.clone(), 1);
        id
    }

    /// The start tag of a part's group; none for a part without a name.
    pub fn part(&mut self, name: &str) -> Option<String> {
        (!name.is_empty()).then(|| {
            let id = self.claim(name);
            let group = Group::new().set("id", id.as_str());
            start_tag(if id == name { group } else { group.set("inkscape:label", printable(name)) })
        })
    }

    /// An Inkscape layer. Plotter software picks layers by the number that begins the label.
    pub fn layer(&mut self, number: usize, name: &str) -> Group {
        Group::new()
            .set("id", self.claim(name))
            .set("inkscape:groupmode", "layer")
            .set("inkscape:label", format!("{number} {}", printable(name)))
    }
}

/// Whether every XML reader takes `c` in a name.
fn in_names(c: char) -> bool {
    c.is_ascii_alphanumeric()
        || matches!(c, '-' | '_')
        || matches!(c, 'À'..='\u{2ff}' | 'Ά'..='\u{1fff}' | 'ぁ'..='\u{d7ff}') && c.is_alphabetic()
}

/// The start tag of an element without children, whose content is then streamed.
pub fn start_tag(element: impl ToString) -> String {
    let mut tag = element.to_string();
    tag.truncate(tag.len() - "/>".len());
    tag + ">\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_are_valid_and_unique() {
        let mut ids = Ids::default();
        let claimed = ["a b", "a<b", "a_b-2", "a&b", "7", "屋根"].map(|name| ids.claim(name));
        assert_eq!(claimed, ["a_b", "a_b-2", "a_b-2-2", "a_b-3", "_7", "屋根"]);
    }
}
