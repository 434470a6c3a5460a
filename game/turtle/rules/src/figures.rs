//! Numbers as the screens show them.

/// A number in at most nine characters, however long the run.
pub fn figure(number: u64) -> String {
    match number {
        ..1_000_000_000 => number.to_string(),
        _ => format!("{number:.2e}"),
    }
}

pub fn times(multiplier: f64) -> String {
    match multiplier {
        ..100.0 => format!("x{multiplier:.2}"),
        _ => format!("x{multiplier:.1e}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn huge_numbers_are_shortened() {
        assert_eq!(
            [999_999_999, u64::MAX].map(figure),
            ["999999999", "1.84e19"]
        );
        assert_eq!([1.0, f64::MAX].map(times), ["x1.00", "x1.8e308"]);
    }
}
