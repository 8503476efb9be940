//! Round values along a scale.

/// The multiples within a range of 1, 2, 2.5 or 5 times a power of ten, at most `most` steps of
/// them, each with its text.
pub fn ticks([low, high]: [f64; 2], most: f64) -> Vec<(f64, String)> {
    let least = (high - low) / most;
    let power = least.log10().floor() as i32;
    let unit = 10f64.powi(power - 1);
    let tenths =
        [10.0, 20.0, 25.0, 50.0, 100.0].into_iter().find(|it| it * unit >= least).unwrap_or(100.0);
    let last_digit = power + i32::from(tenths == 100.0) - i32::from(tenths == 25.0);
    let largest = low.abs().max(high.abs()).log10().floor() as i32;
    let text = |value: f64| match largest {
        -4..6 => format!("{value:.*}", (-last_digit).max(0) as usize),
        _ if value == 0.0 => "0".into(),
        _ => {
            let digits = (value.abs().log10() + 1e-9).floor() as i32 - last_digit;
            format!("{value:.*e}", digits.max(0) as usize)
        }
    };
    let (step, slack) = (tenths * unit, 1e-6);
    let (first, last) = ((low / step - slack).ceil(), (high / step + slack).floor());
    let values = (0..=most as u32).map(|i| first + f64::from(i)).filter(|&it| it <= last);
    values.map(|it| it * step + 0.0).map(|value| (value, text(value))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_have_no_more_digits_than_tell_them_apart() {
        for (range, expected) in [
            ([0.0, 1.0], "0.0 0.2 0.4 0.6 0.8 1.0"),
            ([-0.93, 0.97], "-0.75 -0.50 -0.25 0.00 0.25 0.50 0.75"),
            ([101_310.0, 101_372.0], "101310 101320 101330 101340 101350 101360 101370"),
            ([0.0, 2.1e8], "0 5e7 1.0e8 1.5e8 2.0e8"),
            ([1e-7, 4.2e-7], "1.0e-7 1.5e-7 2.0e-7 2.5e-7 3.0e-7 3.5e-7 4.0e-7"),
        ] {
            let texts: Vec<_> = ticks(range, 8.0).into_iter().map(|tick| tick.1).collect();
            assert_eq!(texts.join(" "), expected);
        }
    }
}
