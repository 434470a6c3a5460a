//! Figures as a designer reads them.

use sim::space::{Vec2, mirror};

/// To a tenth, with no needless zero.
pub fn figure(value: f32) -> String {
    ((value * 10.0).round() / 10.0).to_string()
}

/// Such as "1 wall tile" or "3 wall tiles".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn tiles(number: i32) -> String {
    count(number.unsigned_abs() as usize, "tile")
}

/// A step of whole tiles in world coordinates, such as "3 tiles left and 1 tile up".
pub fn shift(step: Vec2) -> String {
    let step = mirror(step).map(|it| it.round() as i32);
    let parts = [(step.x, "right", "left"), (step.y, "up", "down")].into_iter();
    let parts = parts
        .filter(|&(far, ..)| far != 0)
        .map(|(far, forth, back)| format!("{} {}", tiles(far), if far > 0 { forth } else { back }));
    parts.collect::<Vec<_>>().join(" and ")
}

pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_is_told_as_the_designer_sees_it() {
        assert_eq!(shift(Vec2::new(3.0, 1.0)), "3 tiles left and 1 tile up");
        assert_eq!(shift(Vec2::new(0.0, -2.0)), "2 tiles down");
        assert_eq!([2.0, 2.26].map(figure), ["2", "2.3"]);
    }
}
