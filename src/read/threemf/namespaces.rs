//! The XML namespaces in force, and which of them are read.
//!
//! quick-xml's own resolver parses every element's attributes a second time.

use anyhow::Result;
use quick_xml::events::BytesStart;
use quick_xml::name::PrefixDeclaration;

use crate::read::limits;

/// Words in the namespaces of the extensions that are read, or that leave the shape alone.
const KNOWN: [&str; 4] = ["/core/", "/material/", "/production/", "/trianglesets/"];

pub fn is_known(namespace: &str) -> bool {
    namespace.contains("/3dmanufacturing/") && KNOWN.iter().any(|word| namespace.contains(word))
}

struct Binding {
    depth: usize,
    prefix: String,
    namespace: String,
    is_foreign: bool,
}

#[derive(Default)]
pub struct Namespaces(Vec<Binding>);

impl Namespaces {
    /// Moves on to an element that has `depth` others around it.
    #[inline]
    pub fn enter(&mut self, element: &BytesStart, depth: usize) -> Result<()> {
        while self.0.pop_if(|binding| binding.depth >= depth).is_some() {}
        if !element.attributes_raw().contains("xmlns") {
            return Ok(());
        }
        let own = element.name().prefix().map_or("", |prefix| prefix.into_inner());
        for attribute in element.attributes().with_checks(false).map_while(Result::ok) {
            let prefix = match attribute.key.as_namespace_binding() {
                Some(PrefixDeclaration::Default) => "",
                Some(PrefixDeclaration::Named(prefix)) => prefix,
                None => continue,
            };
            // The root's namespace is that of the document, whatever its version.
            let is_foreign = !(is_known(&attribute.value) || depth == 0 && prefix == own);
            let (prefix, namespace) = (prefix.to_owned(), attribute.value.into_owned());
            self.0.push(Binding { depth, prefix, namespace, is_foreign });
            limits::NAMESPACES.check(self.0.len())?;
        }
        Ok(())
    }

    /// What a prefix stands for; empty if it was never declared.
    pub fn get(&self, prefix: &str) -> &str {
        self.find(prefix).map_or("", |binding| &binding.namespace)
    }

    /// Whether names with this prefix belong to something that is not read.
    #[inline]
    pub fn is_foreign(&self, prefix: &str) -> bool {
        self.find(prefix).map_or(prefix.starts_with("xml"), |binding| binding.is_foreign)
    }

    #[inline]
    fn find(&self, prefix: &str) -> Option<&Binding> {
        self.0.iter().rfind(|binding| binding.prefix == prefix)
    }
}
