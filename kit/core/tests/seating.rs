//! Seats and gamepads, with made-up pad events.

use rules::input::{Button, Input, Seat};
use rules::options::{Deed, Hand, Options, Percent};
use rules::seating::{Device, PadButton, PadEvent, PadId, Pads, Seating, Sitter};

const RIGHT: Input = Input::toward(1, 0);

fn pad(id: usize) -> Device {
    Device::Pad(PadId(id))
}

fn run_of(devices: &[Device]) -> Seating {
    let mut seating = Seating::default();
    seating.begin(&Seat::ALL[..devices.len()], devices.iter().copied());
    seating
}

/// The seats whose heroes walk when one device is pushed.
fn moved_by(seating: &Seating, device: Device) -> Vec<usize> {
    let input = seating.input(&[(device, RIGHT)]);
    let moved = Seat::ALL.into_iter().filter(|&seat| input.of(seat).x > 0);
    moved.map(Seat::index).collect()
}

fn tilted(x: f32, y: f32) -> Input {
    let mut pads = Pads::default();
    pads.on_event(PadId(0), PadEvent::StickX(x), &Options::default());
    pads.on_event(PadId(0), PadEvent::StickY(y), &Options::default());
    pads.iter()
        .map(|(_, pad)| pad.input(&Options::default()))
        .next()
        .unwrap_or_default()
}

#[test]
fn four_can_join_each_once_and_the_rest_move_up_when_one_stands_up() {
    let mut seating = Seating::default();
    let joined = [
        pad(7),
        pad(7),
        Device::RightKeys,
        pad(2),
        Device::LeftKeys,
        pad(3),
    ]
    .map(|device| seating.join(device).map(Seat::index));
    assert_eq!(joined, [Some(0), None, Some(1), Some(2), Some(3), None]);
    seating.stand_up(Device::RightKeys);
    assert_eq!(seating.seat_of(pad(2)), Some(Seat::Second));
    assert_eq!(seating.join(pad(3)), Some(Seat::Fourth));
}

#[test]
fn a_lone_keyboard_player_has_both_halves_and_two_have_one_each() {
    let one = run_of(&[pad(0), Device::RightKeys]);
    assert_eq!(Device::KEYS.map(|half| moved_by(&one, half)), [[1], [1]]);
    assert_eq!(moved_by(&one, pad(5)), [0; 0]);
    let mut two = run_of(&[Device::RightKeys, Device::LeftKeys]);
    assert_eq!(Device::KEYS.map(|half| moved_by(&two, half)), [[1], [0]]);
    two.leave(Seat::First);
    assert_eq!(Device::KEYS.map(|half| moved_by(&two, half)), [[1], [1]]);
}

#[test]
fn a_lone_player_may_pick_up_any_device_and_only_the_last_one_pauses() {
    let mut seating = run_of(&[pad(0)]);
    assert_eq!(moved_by(&seating, Device::LeftKeys), [0]);
    seating.follow(pad(1));
    assert_eq!(seating.unplug(PadId(0)), None);
    assert_eq!(seating.unplug(PadId(1)), Some(Seat::First));
}

#[test]
fn an_unplugged_pad_comes_back_to_its_own_seat() {
    let mut seating = run_of(&[pad(0), pad(1), pad(2)]);
    seating.unplug(PadId(0));
    assert_eq!(seating.unplug(PadId(2)), Some(Seat::Third));
    assert_eq!(seating.plug(PadId(9)), None);
    assert_eq!(seating.plug(PadId(2)), Some(Seat::Third));
    assert_eq!(seating.sitter(Seat::First), Sitter::Unplugged(PadId(0)));
    assert_eq!(moved_by(&seating, pad(2)), [2]);
}

#[test]
fn another_pad_can_take_an_unplugged_ones_seat_but_a_seated_one_cannot() {
    let mut seating = run_of(&[pad(0), pad(1)]);
    assert_eq!(seating.claim(pad(5)), None);
    seating.unplug(PadId(1));
    assert_eq!(seating.claim(pad(0)), None);
    assert_eq!(seating.claim(pad(5)), Some(Seat::Second));
    assert_eq!(seating.plug(PadId(1)), None);
}

#[test]
fn a_player_who_leaves_holds_leave_and_the_last_cannot() {
    let mut seating = run_of(&[pad(0), pad(1)]);
    seating.leave(Seat::First);
    seating.leave(Seat::Second);
    let input = seating.input(&[(pad(0), RIGHT)]);
    assert_eq!(input, Input::default().with(Button::Leave));
    seating.gather();
    assert_eq!(seating.seat_of(pad(1)), Some(Seat::First));
}

#[test]
fn a_resumed_run_gets_its_own_seats_and_waits_for_devices_that_are_missing() {
    let mut seating = Seating::default();
    seating.join(pad(4));
    seating.begin(
        &[Seat::Second, Seat::Third, Seat::Fourth],
        [pad(4), Device::LeftKeys],
    );
    let expected = [
        Sitter::Nobody,
        Sitter::Playing(pad(4)),
        Sitter::Playing(Device::LeftKeys),
        Sitter::Waiting,
    ];
    assert_eq!(Seat::ALL.map(|seat| seating.sitter(seat)), expected);
}

#[test]
fn a_stick_rests_in_its_dead_zone_and_moves_in_a_few_steps() {
    assert_eq!(tilted(0.17, -0.17), Input::default());
    assert_eq!(tilted(f32::NAN, 0.0), Input::default());
    assert_eq!(tilted(0.9, 0.05), RIGHT);
    let [x, y] = tilted(0.7, -0.7).direction();
    assert!(x > 0.7 && y < -0.7);
    let mut speeds: Vec<_> = (0..=1000)
        .map(|tilt| tilted(tilt as f32 / 1000.0, 0.0).x)
        .collect();
    speeds.dedup();
    assert_eq!(speeds, [0, 31, 63, 95, 127]);
}

#[test]
fn a_trembling_stick_moves_a_menu_once_for_each_flick() {
    let mut pads = Pads::default();
    let tilts = [0.3, 0.6, 0.5, 0.6, 1.0, 0.1, 0.7, -0.8].into_iter();
    let steps = tilts
        .filter_map(|tilt| pads.on_event(PadId(0), PadEvent::StickY(tilt), &Options::default()));
    assert_eq!(
        steps.collect::<Vec<_>>(),
        [PadButton::Up, PadButton::Up, PadButton::Down]
    );
}

#[test]
fn a_tap_counts_for_one_tick_and_an_unplugged_pad_holds_nothing() {
    let mut pads = Pads::default();
    let holds = |pads: &Pads, button| {
        pads.iter()
            .any(|(_, pad)| pad.input(&Options::default()).holds(button))
    };
    pads.on_event(
        PadId(0),
        PadEvent::Pressed(PadButton::West),
        &Options::default(),
    );
    pads.on_event(
        PadId(0),
        PadEvent::Released(PadButton::West),
        &Options::default(),
    );
    pads.on_event(
        PadId(0),
        PadEvent::Pressed(PadButton::South),
        &Options::default(),
    );
    assert!(holds(&pads, Button::Strike));
    pads.end_tick();
    assert!(!holds(&pads, Button::Strike) && holds(&pads, Button::Jump));
    pads.on_event(PadId(0), PadEvent::Disconnected, &Options::default());
    pads.on_event(PadId(0), PadEvent::Connected, &Options::default());
    assert!(!holds(&pads, Button::Jump));
}

#[test]
fn a_pad_follows_the_players_dead_zone_and_bindings() {
    let mut options = Options {
        dead_zone: Percent(50),
        ..Options::default()
    };
    (options.bindings).bind(Hand::Pad, Deed::Jump, Hand::Pad.control_named("LT"));
    let input = |event, options: &Options| {
        let mut pads = Pads::default();
        pads.on_event(PadId(0), event, options);
        pads.iter().map(|(_, pad)| pad.input(options)).next()
    };
    let (drift, idle) = (PadEvent::StickX(0.45), Some(Input::default()));
    assert_ne!(input(drift, &Options::default()), idle);
    assert_eq!(input(drift, &options), idle);
    assert_eq!(input(PadEvent::Pressed(PadButton::South), &options), idle);
    assert_eq!(
        input(PadEvent::Pressed(PadButton::LeftTrigger), &options),
        Some(Input::default().with(Button::Jump))
    );
}

#[test]
fn a_worn_stick_still_presses_an_arrow_past_the_widest_dead_zone() {
    let mut options = Options::default();
    options.set(rules::options::Setting::DeadZone, u8::MAX);
    let pressed = |tilt| Pads::default().on_event(PadId(0), PadEvent::StickX(tilt), &options);
    assert_eq!([0.6, 0.85].map(pressed), [None, Some(PadButton::Right)]);
}
