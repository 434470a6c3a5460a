pub enum Reflexes {
    Perfect,
    Human(rules::seed::Stream),
}
pub fn bot(_: rules::input::Seat, _: Reflexes) -> crate::bot::Bot {
    Box::new(|_| Default::default())
}
