//! FIG's colour table, and the nearest that it comes to a picture with more colours than it holds.

use glam::DVec3;
use rustc_hash::FxHashMap;

use crate::color::Color;

const FIRST_USER_COLOR: usize = 32;
const USER_COLORS: usize = 512;

/// A number for each colour of a picture.
pub struct Palette {
    numbers: FxHashMap<Color, usize>,
    declared: Vec<Color>,
}

impl Palette {
    /// Keeps `inks` exactly, and as many `paints` as there is room for.
    pub fn new(inks: Vec<Color>, paints: Vec<Color>) -> Self {
        // FIG's colours 0 to 7 are the corners of the colour cube, with blue the lowest bit.
        let corner = |number: usize| Color([4, 2, 1].map(|bit| 255 * u8::from(number & bit != 0)));
        let numbers = (0..8).map(|number| (corner(number), number)).collect();
        let mut palette = Self { numbers, declared: Vec::new() };
        palette.add(inks, USER_COLORS / 2);
        palette.add(paints, USER_COLORS - palette.declared.len());
        palette
    }

    pub fn number(&self, color: Color) -> usize {
        self.numbers[&color]
    }

    /// The colour objects, which must come before all others.
    pub fn declarations(&self) -> String {
        let numbered = (FIRST_USER_COLOR..).zip(&self.declared);
        numbered.map(|(number, color)| format!("0 {number} {color}\n")).collect()
    }

    fn add(&mut self, mut colors: Vec<Color>, room: usize) {
        colors.sort_unstable_by_key(|&Color([r, g, b])| u32::from_be_bytes([0, r, g, b]));
        colors.dedup();
        colors.retain(|color| !self.numbers.contains_key(color));
        for cluster in clusters(colors, room) {
            let number = FIRST_USER_COLOR + self.declared.len();
            self.numbers.extend(cluster.colors.iter().map(|&color| (color, number)));
            self.declared.push(Color::from_unit(cluster.mean));
        }
    }
}

/// Colours that will share one number.
struct Cluster {
    colors: Vec<Color>,
    mean: DVec3,
    /// The sum of squared errors in each channel.
    spread: DVec3,
}

impl Cluster {
    fn new(colors: Vec<Color>) -> Self {
        let units = || colors.iter().map(|color| color.to_unit());
        let mean = units().sum::<DVec3>() / colors.len() as f64;
        let spread = units().map(|unit| (unit - mean) * (unit - mean)).sum::<DVec3>();
        // Dividing by a root of the count lets a few outlying colours outweigh a crowd of like ones.
        Self { spread: spread / (colors.len() as f64).sqrt(), mean, colors }
    }
}

/// Splits the most spread cluster at its mean until there are `most`.
fn clusters(colors: Vec<Color>, most: usize) -> Vec<Cluster> {
    if colors.len() <= most {
        return colors.into_iter().map(|color| Cluster::new(vec![color])).collect();
    }
    let mut clusters = vec![Cluster::new(colors)];
    while clusters.len() < most {
        let spread = |index: &usize| clusters[*index].spread.max_element();
        let worst = (0..clusters.len()).max_by(|a, b| spread(a).total_cmp(&spread(b)));
        let Cluster { colors, mean, spread } = clusters.swap_remove(worst.unwrap_or(0));
        let channel = spread.max_position();
        let (low, high) = colors.into_iter().partition(|it| it.to_unit()[channel] < mean[channel]);
        clusters.extend([Cluster::new(low), Cluster::new(high)]);
    }
    clusters
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_of_shades_keep_close_and_an_odd_colour_keeps_itself() {
        let shade = |index: u16| Color([(index % 64 * 4) as u8, (index / 64 * 4) as u8, 7]);
        let (ink, odd) = (Color([10, 11, 7]), Color([3, 200, 250]));
        let paints: Vec<_> = (0..4096).map(shade).chain([odd]).collect();
        let palette = Palette::new(vec![ink], paints.clone());
        let shown = |color| palette.declared[palette.number(color) - FIRST_USER_COLOR];
        assert_eq!((palette.declared.len(), shown(ink), shown(odd)), (USER_COLORS, ink, odd));
        for color in paints {
            assert!((shown(color).to_unit() - color.to_unit()).abs().max_element() <= 8.0 / 255.0);
        }
    }
}
