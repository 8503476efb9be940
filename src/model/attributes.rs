//! Values that vertices, face corners and faces may carry, and how those follow an edit.

use std::fmt::Debug;

use anyhow::{Result, ensure};
use glam::{Vec2, Vec3};
use indexmap::IndexMap;

use crate::color::Color;

/// Declares [`Attributes`] and all that must visit each of its channels.
macro_rules! channels {
    ($($(#[$doc:meta])* $name:ident: $value:ty,)*) => {
        /// Channels of values, with one row for each vertex, face corner or face.
        #[derive(Clone, Debug, Default)]
        pub struct Attributes {
            $($(#[$doc])* pub $name: Channel<$value>,)*
            /// Scalar fields by name. NaN where missing.
            pub fields: IndexMap<String, Channel<f64>>,
        }

        impl Attributes {
            /// Whether no channel has any row.
            pub fn is_empty(&self) -> bool {
                $(self.$name.is_empty() &&)* self.fields.values().all(Channel::is_empty)
            }

            /// A row for each of `rows`, which are indices or [`Blend`]s.
            pub(crate) fn gather(
                &self,
                rows: impl Iterator<Item = impl Into<Blend>> + Clone,
            ) -> Self {
                let rows = rows.map(Into::into);
                let fields = self.fields.iter();
                Self {
                    $($name: self.$name.gather(rows.clone()),)*
                    fields: fields.map(|(name, it)| (name.clone(), it.gather(rows.clone()))).collect(),
                }
            }

            /// Adds the rows of `more`, the first of them as row `first`.
            pub(crate) fn append(&mut self, first: usize, more: &Self) {
                $(self.$name.append(first, &more.$name);)*
                for (name, field) in &more.fields {
                    self.fields.entry(name.clone()).or_default().append(first, field);
                }
            }

            /// Refuses a channel that has a bad value, or not between `fewest` and `most` rows.
            pub(super) fn check(&self, fewest: usize, most: usize, of: &str) -> Result<()> {
                $(self.$name.check(stringify!($name), fewest, most, of)?;)*
                self.fields.iter().try_for_each(|(name, it)| it.check(name, fewest, most, of))
            }
        }
    };
}

channels! {
    /// Normals, of any length. Zero where missing.
    normals: Vec3,
    /// Colours, which replace the material's.
    colors: Option<Color>,
    /// Opacities of faces, from 0 to 1, which replace the material's.
    opacities: Option<f32>,
    /// Texture coordinates.
    uvs: Option<Vec2>,
}

/// What a [`Channel`] can hold.
pub trait Value: Copy + Debug {
    /// What a row reads as when nothing was given for it.
    const MISSING: Self;

    /// The value at `share` of the way to `other`.
    fn lerp(self, other: Self, share: f64) -> Self;

    /// Whether a model may hold it.
    fn is_valid(self) -> bool;
}

impl Value for Vec3 {
    const MISSING: Self = Self::ZERO;

    fn lerp(self, other: Self, share: f64) -> Self {
        Self::lerp(self, other, share as f32)
    }

    fn is_valid(self) -> bool {
        self.is_finite()
    }
}

impl Value for Option<Color> {
    const MISSING: Self = None;

    fn lerp(self, other: Self, share: f64) -> Self {
        Some(Color::from_unit(self?.to_unit().lerp(other?.to_unit(), share)))
    }

    fn is_valid(self) -> bool {
        true
    }
}

impl Value for Option<f32> {
    const MISSING: Self = None;

    fn lerp(self, other: Self, share: f64) -> Self {
        Some(self? + (other? - self?) * share as f32)
    }

    fn is_valid(self) -> bool {
        self.is_none_or(|share| (0.0..=1.0).contains(&share))
    }
}

impl Value for Option<Vec2> {
    const MISSING: Self = None;

    fn lerp(self, other: Self, share: f64) -> Self {
        Some(self?.lerp(other?, share as f32))
    }

    fn is_valid(self) -> bool {
        self.is_none_or(Vec2::is_finite)
    }
}

impl Value for f64 {
    const MISSING: Self = Self::NAN;

    fn lerp(self, other: Self, share: f64) -> Self {
        self * (1.0 - share) + other * share
    }

    fn is_valid(self) -> bool {
        !self.is_infinite()
    }
}

/// One value for each row. It may stop short, and later rows then read as missing.
#[derive(Clone, Debug, PartialEq)]
pub struct Channel<T>(pub Vec<T>);

impl<T> Default for Channel<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Value, V: Into<T>> FromIterator<V> for Channel<T> {
    fn from_iter<I: IntoIterator<Item = V>>(values: I) -> Self {
        Self(values.into_iter().map(Into::into).collect())
    }
}

impl<T: Value> Channel<T> {
    /// Whether it has no row.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The value of any row.
    #[inline]
    pub fn get(&self, row: usize) -> T {
        self.0.get(row).copied().unwrap_or(T::MISSING)
    }

    /// Gives any row a value.
    #[inline]
    pub fn set(&mut self, row: usize, value: T) {
        if self.0.len() <= row {
            self.0.resize(row + 1, T::MISSING);
        }
        self.0[row] = value;
    }

    pub(crate) fn gather(&self, rows: impl Iterator<Item = impl Into<Blend>>) -> Self {
        let value = |Blend { ends: [from, to], share }| {
            let first = self.get(from as usize);
            if from == to { first } else { first.lerp(self.get(to as usize), share) }
        };
        if self.is_empty() { Self::default() } else { rows.map(|row| value(row.into())).collect() }
    }

    pub(crate) fn append(&mut self, first: usize, more: &Self) {
        if !more.is_empty() {
            debug_assert!(self.0.len() <= first, "rows would be lost");
            self.0.resize(first, T::MISSING);
            self.0.extend_from_slice(&more.0);
        }
    }

    fn check(&self, name: &str, fewest: usize, most: usize, of: &str) -> Result<()> {
        let rows = self.0.len();
        let fits = rows == 0 || (fewest..=most).contains(&rows);
        ensure!(fits, "the channel {name:?} has {rows} rows for {most} {of}");
        let bad = self.0.iter().position(|value| !value.is_valid()).unwrap_or(rows);
        ensure!(bad == rows, "the channel {name:?} of the {of} has a bad value in row {bad}");
        Ok(())
    }
}

/// A place between two rows, or on one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blend {
    pub ends: [u32; 2],
    /// Of the way from the first to the second.
    pub share: f64,
}

impl From<u32> for Blend {
    #[inline]
    fn from(row: u32) -> Self {
        Self { ends: [row; 2], share: 0.0 }
    }
}

impl From<usize> for Blend {
    #[inline]
    fn from(row: usize) -> Self {
        (row as u32).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heights(values: &[f64]) -> Attributes {
        let fields = [("height".to_owned(), Channel(values.to_vec()))].into();
        Attributes { fields, ..Attributes::default() }
    }

    #[test]
    fn gathering_picks_and_blends_rows_and_leaves_empty_channels_empty() {
        let colors = [Color::BLACK, Color([200, 100, 0])].into_iter().collect();
        let all = Attributes { colors, ..heights(&[1.0, 5.0, 9.0]) };
        let between = |ends| Blend { ends, share: 0.25 };
        let some = all.gather([2_u32.into(), between([0, 1]), between([1, 2])].into_iter());
        assert_eq!(some.fields["height"].0, [9.0, 2.0, 6.0]);
        assert_eq!(some.colors.0, [None, Some(Color([50, 25, 0])), None]);
        assert!(some.normals.is_empty() && some.uvs.is_empty());
    }

    #[test]
    fn appending_leaves_missing_what_either_side_lacks() {
        let mut all = heights(&[1.0]);
        all.append(2, &Attributes { normals: Channel(vec![Vec3::Z]), ..Attributes::default() });
        all.append(3, &heights(&[4.0]));
        let normals = [0, 1, 2, 3].map(|row| all.normals.get(row));
        assert_eq!(normals, [Vec3::ZERO, Vec3::ZERO, Vec3::Z, Vec3::ZERO]);
        assert_eq!(format!("{:?}", all.fields["height"].0), "[1.0, NaN, NaN, 4.0]");
    }
}
