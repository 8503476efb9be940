//! Values that are made when first asked for, and then kept.

use std::sync::OnceLock;

/// Like [`OnceLock`], but no one ever waits for the value.
///
/// Making one uses all cores, and a thread that waits inside rayon takes on other tasks, which may
/// ask for the same value: with a lock that would never end. Here two that ask at once both make
/// it, so ask before a parallel loop and not within it.
pub struct Lazy<T>(OnceLock<T>);

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<T> Lazy<T> {
    /// The value, from `make` if there is none yet.
    #[inline]
    pub fn get(&self, make: impl FnOnce() -> T) -> &T {
        self.known().unwrap_or_else(|| {
            let made = make();
            self.0.get_or_init(|| made)
        })
    }

    /// The value, if it has been asked for.
    #[inline]
    pub fn known(&self) -> Option<&T> {
        self.0.get()
    }

    /// Changes the value, if it has been asked for.
    pub fn change(&mut self, change: impl FnOnce(&mut T)) {
        self.0.get_mut().map(change);
    }
}
