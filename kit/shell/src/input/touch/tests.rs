use super::*;
use Deed::{Down, GiveUp, Jump, Left, Right, Up};
use TouchPhase::{Cancelled, Ended, Moved, Started};
use fyrox::core::math::Rect;
use fyrox::event::TouchPhase;
use rules::clock::Instant;
use rules::input::Input;
use sim::space::Vec2;
use std::time::Duration;

fn square(x: f32, y: f32, size: f32) -> Rect<f32> {
    Rect::new(x - size / 2.0, y - size / 2.0, size, size)
}

struct Screen {
    fingers: Fingers,
    /// `None` on a menu.
    layout: Option<Layout>,
    now: Instant,
}

impl Screen {
    fn new(layout: Option<Layout>) -> Self {
        Self {
            fingers: Fingers::default(),
            layout,
            now: Instant::now(),
        }
    }

    fn with_buttons() -> Self {
        let buttons = [
            ("Left", square(30.0, 210.0, 48.0)),
            ("Right", square(82.0, 210.0, 48.0)),
            ("Jump high", square(448.0, 210.0, 48.0)),
            ("GiveUp", square(448.0, 140.0, 48.0)),
            ("Ornament", square(240.0, 100.0, 48.0)),
        ];
        let covers = vec![square(120.0, 210.0, 10.0)];
        Self::new(Some(Layout::new(buttons, covers)))
    }

    fn with_stick() -> Self {
        let stick = [("Stick", square(48.0, 200.0, 72.0))];
        Self::new(Some(Layout::new(stick, Vec::new())))
    }

    fn touch(&mut self, id: u64, phase: TouchPhase, x: f32, y: f32) -> Option<Act> {
        let surface = self.layout.as_ref().map_or(Surface::Panel, Surface::Run);
        (self.fingers).on_touch((id, phase, Vec2::new(x, y)), surface, self.now)
    }

    fn tap(&mut self, x: f32, y: f32) -> Option<Act> {
        self.touch(9, Started, x, y);
        self.touch(9, Ended, x, y)
    }

    fn tick(&mut self) -> Vec<Deed> {
        let deeds = self.fingers.deeds();
        self.fingers.end_tick();
        deeds
    }
}

#[test]
fn one_thumb_slides_between_buttons_while_the_other_holds_its_own() {
    let mut screen = Screen::with_buttons();
    screen.touch(1, Started, 30.0, 210.0);
    screen.touch(2, Started, 448.0, 210.0);
    assert_eq!(screen.tick(), [Left, Jump]);
    screen.touch(1, Moved, 70.0, 215.0);
    screen.touch(2, Moved, 448.0, 140.0);
    assert_eq!(screen.tick(), [Right, Jump], "no slip gives up");
    assert!(screen.fingers.are_on("Right") && !screen.fingers.are_on("Left"));
    screen.touch(1, Moved, 200.0, 50.0);
    screen.touch(2, Ended, 448.0, 140.0);
    assert_eq!(screen.tick(), [Right]);
}

#[test]
fn a_tap_between_two_ticks_counts_once_unless_it_is_cancelled() {
    let mut screen = Screen::with_buttons();
    screen.tap(448.0, 140.0);
    assert_eq!([screen.tick(), screen.tick()], [vec![GiveUp], vec![]]);
    screen.touch(1, Started, 448.0, 210.0);
    screen.touch(1, Cancelled, 448.0, 210.0);
    assert_eq!(screen.tick(), []);
}

#[test]
fn a_near_miss_and_the_border_count_but_the_picture_and_a_panel_on_top_do_not() {
    let mut screen = Screen::with_buttons();
    for ((x, y), expected) in [
        ((120.0, 230.0), vec![Right]),
        ((-90.0, 150.0), vec![Left]),
        ((560.0, 265.0), vec![Jump]),
        ((30.0, 150.0), vec![]),
        ((240.0, 100.0), vec![]),
        ((120.0, 210.0), vec![]),
    ] {
        screen.tap(x, y);
        assert_eq!(screen.tick(), expected, "{x}, {y}");
    }
}

#[test]
fn a_stick_has_eight_ways_and_a_still_middle() {
    let mut screen = Screen::with_stick();
    screen.touch(1, Started, 76.0, 200.0);
    assert_eq!(screen.tick(), [Right]);
    for ((x, y), expected) in [
        ((50.0, 198.0), vec![]),
        ((20.0, 175.0), vec![Up, Left]),
        ((55.0, 260.0), vec![Down]),
    ] {
        screen.touch(1, Moved, x, y);
        assert_eq!(screen.tick(), expected, "{x}, {y}");
    }
    assert_eq!(screen.fingers.stick_way(), Vec2::y());
}

#[test]
fn a_thumb_beside_the_stick_steers_from_where_it_landed_and_turns_back_at_once() {
    let mut screen = Screen::with_stick();
    screen.touch(1, Started, -40.0, 180.0);
    assert_eq!(screen.tick(), []);
    screen.touch(1, Moved, 100.0, 180.0);
    assert_eq!(screen.tick(), [Right]);
    screen.touch(1, Moved, 70.0, 180.0);
    assert_eq!(screen.tick(), [Left]);
}

#[test]
fn on_the_picture_a_tap_and_a_swipe_go_into_the_input() {
    let mut screen = Screen::with_buttons();
    screen.touch(1, Started, 30.0, 210.0);
    screen.tap(300.0, 120.0);
    assert_eq!(screen.fingers.gesture().tap_y, Some(120));
    assert_eq!(screen.tick(), [Left]);
    screen.touch(2, Started, 300.0, 120.0);
    screen.touch(2, Ended, 300.0, 90.0);
    assert_eq!(screen.fingers.gesture(), Input::toward(0, 1));
}

#[test]
fn a_thumb_that_came_before_the_controls_gets_its_button_unless_that_costs_a_life() {
    let mut screen = Screen::with_buttons();
    for (id, at) in [(1, Vec2::new(82.0, 210.0)), (2, Vec2::new(448.0, 140.0))] {
        (screen.fingers).on_touch((id, Started, at), Surface::Loading, screen.now);
    }
    screen.fingers.settle(screen.layout.as_ref().unwrap());
    assert_eq!(screen.tick(), [Right]);
}

#[test]
fn a_menu_takes_a_tap_but_no_drag_and_no_finger_from_the_screen_before() {
    let (mut screen, at) = (Screen::new(None), Vec2::new(100.0, 100.0));
    assert_eq!(screen.touch(1, Started, at.x, at.y), Some(Act::Land(at)));
    assert_eq!(screen.touch(1, Ended, 103.0, 98.0), Some(Act::Tap(at)));
    screen.touch(1, Started, 100.0, 140.0);
    assert_eq!(screen.touch(1, Ended, at.x, at.y), Some(Act::Drop(at)));
    screen.touch(1, Started, at.x, at.y);
    screen.fingers.leave_screen();
    assert_eq!(screen.touch(1, Ended, at.x, at.y), None);
}

#[test]
fn results_take_no_taps_until_the_thumbs_rest_or_have_insisted() {
    let first_taken = |gap: u64| {
        let mut screen = Screen::new(None);
        screen.fingers.await_quiet(screen.now);
        (1..10).find(|_| {
            screen.now += Duration::from_millis(gap);
            screen.tap(100.0, 100.0).is_some()
        })
    };
    assert_eq!([600, 200].map(first_taken), [Some(1), Some(8)]);
}

#[test]
fn a_finger_that_just_misses_a_menus_button_means_the_nearest() {
    let buttons = [square(100.0, 100.0, 20.0), square(100.0, 128.0, 20.0)];
    let hit = aim(Vec2::new(100.0, 115.0), buttons).unwrap();
    assert!(buttons[1].contains(hit));
    assert_eq!(aim(Vec2::new(125.0, 100.0), buttons), None);
}
