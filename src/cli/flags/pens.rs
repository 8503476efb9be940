//! The values of `--line`.

use meshink::drawing::Dash;
use meshink::{LineKind, PenChoice};

use super::values::{self, Parsed, length, within};

const DASHES: [(&str, Dash); 4] = [
    ("solid", Dash::Solid),
    ("dashed", Dash::Dashed),
    ("dotted", Dash::Dotted),
    ("chain", Dash::Chain),
];

/// `KIND=WIDTH[,COLOR][,DASH]`, of which any one will do.
pub fn choice(text: &str) -> Parsed<PenChoice> {
    let (name, rest) =
        text.split_once('=').ok_or("give KIND=WIDTH[,COLOR][,DASH], such as crease=0.2mm,red")?;
    let kinds = || LineKind::all().map(|(name, _)| name).collect::<Vec<_>>().join(", ");
    let (_, kind) = LineKind::all()
        .find(|(known, _)| *known == name)
        .ok_or_else(|| format!("KIND is one of {}", kinds()))?;
    let mut choice = PenChoice { kind, width: None, color: None, dash: None };
    // A colour such as rgb(1,2,3) has commas of its own.
    let mut depth = 0;
    let between = |c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ',' && depth == 0
    };
    for word in rest.split(between).map(str::trim) {
        let repeated = if let Some(&(_, dash)) = DASHES.iter().find(|(name, _)| *name == word) {
            choice.dash.replace(dash).is_some()
        } else if choice.width.is_none() && length(word).is_ok() {
            choice.width.replace(within(length, 0.01..=1000.0, " px")(word)?).is_some()
        } else {
            let color = values::color(word).map_err(|_| format!("{word:?} is no length, no opaque CSS colour, and none of solid, dashed, dotted and chain"))?;
            choice.color.replace(color).is_some()
        };
        if repeated {
            return Err("give one width, one colour and one dash at most".into());
        }
    }
    Ok(choice)
}

#[cfg(test)]
mod tests {
    use meshink::{Color, Edge};

    use super::*;

    #[test]
    fn a_choice_has_any_of_a_width_a_colour_and_a_dash() {
        let crease =
            PenChoice { kind: LineKind::Edge(Edge::Crease), width: None, color: None, dash: None };
        let color = Some(Color([1, 2, 3]));
        assert_eq!(choice("crease=3pt"), Ok(PenChoice { width: Some(4.0), ..crease }));
        assert_eq!(choice("crease=#010203"), Ok(PenChoice { color, ..crease }));
        assert_eq!(
            choice("crease=2,rgb(1,2,3),chain"),
            Ok(PenChoice { width: Some(2.0), color, dash: Some(Dash::Chain), ..crease })
        );
        for bad in ["crease", "fold=1", "crease=", "crease=0", "crease=red,blue", "crease=1,wavy"] {
            assert!(choice(bad).is_err(), "{bad}");
        }
    }
}
