use rules::options::{Bindings, Deed, Hand, Key, Prompts};

fn with(hand: Hand, deed: Deed, name: &str) -> Bindings {
    let mut bindings = Bindings::default();
    bindings.bind(hand, deed, hand.control_named(name));
    bindings
}

fn in_conflict(bindings: &Bindings) -> Vec<(Hand, Deed)> {
    let all = Hand::ALL.map(|hand| Deed::ALL.map(|deed| (hand, deed)));
    (all.into_iter().flatten())
        .filter(|&(hand, deed)| bindings.conflict(hand, deed).is_some())
        .collect()
}

#[test]
fn a_conflict_is_one_control_with_two_uses_in_one_mode() {
    use Hand::*;
    assert_eq!(in_conflict(&Bindings::default()), []);
    assert_eq!(
        in_conflict(&with(LeftKeys, Deed::Jump, "W")),
        [(LeftKeys, Deed::Up), (LeftKeys, Deed::Jump)]
    );
    assert_eq!(
        in_conflict(&with(RightKeys, Deed::Jump, "Space")),
        [(LeftKeys, Deed::Jump), (RightKeys, Deed::Jump)]
    );
    assert_eq!(
        in_conflict(&with(Pad, Deed::Restart, "RT")),
        [(Pad, Deed::Shoot), (Pad, Deed::Restart)]
    );
    assert_eq!(in_conflict(&with(LeftKeys, Deed::GiveUp, "G")), []);
}

#[test]
fn a_prompt_names_what_is_bound_on_the_device_in_use() {
    let text = "{move}: {jump} {give_up} {lab} {up} {pause} {Enter|A} {odd} {";
    let mut prompts = Prompts::default();
    assert_eq!(
        prompts.fill(text),
        "Arrows or WASD: Space X L Up P Enter {odd} {"
    );
    prompts.bindings = with(Hand::LeftKeys, Deed::Jump, "shiftleft");
    prompts.bindings.bind(Hand::RightKeys, Deed::Lab, []);
    assert_eq!(prompts.fill("{jump} {lab}"), "L Shift (none)");
    prompts.hand = Hand::Pad;
    assert_eq!(prompts.fill(text), "Stick: A X Select Up Start A {odd} {");
    assert_eq!(prompts.fill("{Enter|A|Tap}"), "A");
    prompts.is_touch = true;
    assert_eq!(
        prompts.fill("{move}: {give_up} {Click|A} {Enter|A|Tap}{ or Esc||}"),
        "Stick: Give up Click Tap"
    );
}

#[test]
fn escape_cannot_be_bound() {
    let names = ["KeyW", "Digit1", "ArrowUp", "Numpad1", "Escape", "F11"];
    assert_eq!(
        names.map(|code| Key::of_code(code).map(Key::name)),
        [
            Some("W"),
            Some("1"),
            Some("Up"),
            Some("Numpad1"),
            None,
            None
        ]
    );
}
