//! Cubics along a smooth stroke, by the method of Schneider (Graphics Gems, 1990).

use glam::DVec2;

use crate::drawing::Segment;

/// In radians: a turn that is always a corner, and one that is so between much gentler ones.
const CORNER: f64 = 0.7;
const KINK: f64 = 0.2;
/// An edge this many times as long as its neighbours is straight by design.
const LONG: f64 = 4.0;
/// An edge longer than this many tolerances is held at three points between its ends, and not one.
const SLACK: f64 = 30.0;
/// An edge that would bow by more tolerances than this is a polygon's side, and stays straight.
const DEEPEST_BOW: f64 = 4.0;
const ROUNDS: usize = 4;

/// Adds the segments that lead on from the first point of a `line`, within `tolerance` of it. If
/// its edges are `chords`, the curve bows out between their ends as the turns there imply.
pub fn fit(line: &[DVec2], chords: bool, tolerance: f64, out: &mut Vec<Segment>) {
    let edges = Vec::from_iter(line.windows(2).map(|ends| ends[1] - ends[0]));
    let closed = line.len() > 3 && line.first() == line.last();
    let mut turns = vec![0.0; line.len()];
    (1..edges.len()).for_each(|at| turns[at] = edges[at - 1].angle_to(edges[at]));
    let length = |edge: usize| edges.get(edge).map_or(0.0, |it| it.length());
    let is_long =
        |edge: usize| length(edge) > LONG * length(edge.wrapping_sub(1)).max(length(edge + 1));
    let is_corner = |at: usize| {
        let beside = turns[at - 1].abs().max(turns[at + 1].abs());
        turns[at].abs() > CORNER.min(KINK.max(3.0 * beside)) || is_long(at - 1) || is_long(at)
    };
    let seam = closed
        && edges[edges.len() - 1].angle_to(edges[0]).abs()
            < CORNER.min(1.5 * turns[1].abs() + 0.05);
    let mut start = 0;
    for end in (1..line.len()).filter(|&at| at == edges.len() || is_corner(at)) {
        let span = Span::new(&line[start..=end], &turns[start..=end], chords, tolerance);
        let mut tangents = [span.tangent(0), span.tangent(end - start)];
        if seam && end - start == edges.len() {
            tangents = [(tangents[0] + tangents[1]).normalize_or_zero(); 2];
        }
        span.fit([0, end - start], tangents, out);
        start = end;
    }
}

/// A stretch without corners.
struct Span<'a> {
    line: &'a [DVec2],
    /// The points that the curve is to pass.
    samples: Vec<DVec2>,
    /// The place among them of each point of the line.
    places: Vec<usize>,
    tolerance: f64,
}

impl<'a> Span<'a> {
    fn new(line: &'a [DVec2], turns: &[f64], chords: bool, tolerance: f64) -> Self {
        let last = line.len() - 1;
        let (mut samples, mut places) = (vec![line[0]], vec![0]);
        for edge in 0..last {
            let way = line[edge + 1] - line[edge];
            let curvature = |at: usize| {
                let at = at.clamp(1, last - 1);
                let around = line[at].distance(line[at - 1]) + line[at].distance(line[at + 1]);
                2.0 * turns[at] / around
            };
            let [a, b] =
                if chords && last > 1 { [curvature(edge), curvature(edge + 1)] } else { [0.0; 2] };
            let bend = if a * b > 0.0 { 2.0 * a * b / (a + b) } else { 0.0 };
            let is_chord = way.length_squared() * bend.abs() / 8.0 <= DEEPEST_BOW * tolerance;
            let bow = if is_chord { -way.perp() * way.length() * bend / 2.0 } else { DVec2::ZERO };
            let shares: &[f64] =
                if way.length() > SLACK * tolerance { &[0.2, 0.5, 0.8] } else { &[0.5] };
            samples.extend(shares.iter().map(|&t| line[edge] + way * t + bow * t * (1.0 - t)));
            places.push(samples.len());
            samples.push(line[edge + 1]);
        }
        Self { line, samples, places, tolerance }
    }

    /// The direction at a point of the line.
    fn tangent(&self, at: usize) -> DVec2 {
        let (place, last) = (self.places[at], self.samples.len() - 1);
        let way = |from: usize| (self.samples[from + 1] - self.samples[from]).normalize_or_zero();
        match place {
            0 => 3.0 * way(0) - way(1),
            _ if place == last => 3.0 * way(last - 1) - way(last - 2),
            _ => way(place - 1) + way(place),
        }
        .normalize_or_zero()
    }

    /// Adds the curve between two points of the line, halving it until it fits.
    fn fit(&self, [from, to]: [usize; 2], tangents: [DVec2; 2], out: &mut Vec<Segment>) {
        let samples = &self.samples[self.places[from]..=self.places[to]];
        let (start, end) = (self.line[from], self.line[to]);
        // Two lines take fewer bytes than a cubic.
        let is_straight = |edge: usize| {
            let across = (self.line[edge + 1] - self.line[edge]).normalize_or_zero().perp();
            let own = &self.samples[self.places[edge]..self.places[edge + 1]];
            own.iter().all(|&at| across.dot(at - own[0]).abs() < self.tolerance / 2.0)
        };
        if to - from <= 2 && (from..to).all(is_straight) {
            out.extend(self.line[from + 1..=to].iter().map(|&at| Segment::line(at)));
        } else if let Some([first, second]) =
            cubic(samples, tangents, self.tolerance).filter(|_| start != end)
        {
            out.push(Segment::cubic([first, second, end]));
        } else if to - from == 1 {
            out.extend(samples[1..].iter().map(|&at| Segment::line(at)));
        } else {
            let middle = from.midpoint(to);
            self.fit([from, middle], [tangents[0], self.tangent(middle)], out);
            self.fit([middle, to], [self.tangent(middle), tangents[1]], out);
        }
    }
}

/// The inner control points of a cubic that has these directions at its ends, if one passes all `samples`.
fn cubic(samples: &[DVec2], [leaving, arriving]: [DVec2; 2], tolerance: f64) -> Option<[DVec2; 2]> {
    let (start, end) = (samples[0], samples[samples.len() - 1]);
    let mut shares = vec![0.0];
    samples.windows(2).for_each(|it| shares.push(shares[shares.len() - 1] + it[0].distance(it[1])));
    let length = shares[shares.len() - 1];
    shares.iter_mut().for_each(|share| *share /= length);
    let weights = |t: f64| {
        [(1.0 - t).powi(3), 3.0 * t * (1.0 - t).powi(2), 3.0 * t * t * (1.0 - t), t.powi(3)]
    };
    for _ in 0..ROUNDS {
        let (mut squares, mut product, mut pull) = (DVec2::ZERO, 0.0, DVec2::ZERO);
        for (&sample, &t) in samples.iter().zip(&shares) {
            let [w0, w1, w2, w3] = weights(t);
            let (a, b, off) =
                (leaving * w1, -arriving * w2, sample - start * (w0 + w1) - end * (w2 + w3));
            squares += DVec2::new(a.dot(a), b.dot(b));
            product += a.dot(b);
            pull += DVec2::new(a.dot(off), b.dot(off));
        }
        let handles = DVec2::new(
            pull.x * squares.y - pull.y * product,
            pull.y * squares.x - pull.x * product,
        ) / (squares.element_product() - product * product);
        let is_sane = handles.cmpgt(DVec2::ZERO).all() && handles.element_sum() < 1.2 * length;
        let handles = if is_sane { handles } else { DVec2::splat(length / 3.0) };
        let [first, second] = [start + leaving * handles.x, end - arriving * handles.y];
        let mut worst = 0.0_f64;
        for (&sample, t) in samples.iter().zip(&mut shares) {
            let ([w0, w1, w2, w3], s) = (weights(*t), 1.0 - *t);
            let off = sample - (start * w0 + first * w1 + second * w2 + end * w3);
            let pace = 3.0
                * ((first - start) * s * s
                    + (second - first) * 2.0 * s * *t
                    + (end - second) * *t * *t);
            worst = worst.max(off.length());
            *t =
                (*t + off.dot(pace) / pace.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        }
        if worst <= tolerance {
            return Some([first, second]);
        } else if worst > 20.0 * tolerance {
            break;
        }
    }
    None
}
