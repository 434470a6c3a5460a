//! The screens round a dungeon run, on the real files.

use crate::setups::{DAILY, change, daily, seed_where};
use check::headless::Simulation;
use dungeon::screens::{CALENDAR, FRONT, HUD, PAUSE, REPLACE, RESULTS, SHELF};
use dungeon::{Dungeon, Progress, clock, party};
use dungeon_rules::records::{Records, Reward};
use dungeon_rules::{Loadout, Outing};
use dungeon_tools::bot::bot;
use fyrox::graph::SceneGraph;
use pixel::ui::{Menu, MenuInput, Panel};
use proving_ground::player::Player;
use proving_ground::playground::{Playground, Watch, new_save};
use rules::day::Day;
use rules::input::{Input, Seat};
use rules::leaderboard::BoardId;
use rules::options::{Deed, Hand};
use rules::party::{Difficulty, PartySize};
use rules::run::{Aid, Setup};
use rules::seating::{Device, PadId};
use rules::seed::Seed;
use shell::pages::{Action, Actions, Desk, Pages};
use shell::presented::Presented;
use shell::showing::Lab;
use sim::Run;
use sim::mode::Outfitted;
use sim::space::Vec2;

const LONGEST: usize = 100_000;

fn day(digits: u64) -> Day {
    Day::of_seed(Seed(digits)).unwrap()
}

fn newcomer() -> (Player, Playground) {
    let playground = daily();
    let mut player = Player::at(&playground, DAILY);
    player.today = day(20270101);
    (player, playground)
}

trait InDungeon {
    /// Saves what is to be saved, and gives the rest.
    fn act(&mut self, actions: Vec<Action>) -> Vec<Action>;
    fn tell(
        &mut self,
        run: &Simulation,
        tell: fn(&'static dyn Pages, &Desk) -> Actions,
    ) -> Vec<Action>;
    fn press(&mut self, file: &str, button: &str) -> Vec<Action>;
    fn choose(&mut self, file: &str, button: &str) -> Setup;
    fn start<'a>(&mut self, playground: &'a mut Playground, setup: Setup) -> Simulation<'a>;
    fn play_until(&mut self, run: &mut Simulation, is_done: impl Fn(&Progress) -> bool);
}

impl InDungeon for Player {
    fn act(&mut self, mut actions: Vec<Action>) -> Vec<Action> {
        actions.retain(|action| match action {
            Action::Save(change) => {
                self.save.apply(change);
                false
            }
            _ => true,
        });
        actions
    }

    fn tell(
        &mut self,
        run: &Simulation,
        tell: fn(&'static dyn Pages, &Desk) -> Actions,
    ) -> Vec<Action> {
        self.act(tell(self.pages, &self.desk(Some(run))).unwrap())
    }

    fn press(&mut self, file: &str, button: &str) -> Vec<Action> {
        self.act(
            self.pages
                .press(file, button, &self.desk(None))
                .unwrap_or_default(),
        )
    }

    fn choose(&mut self, file: &str, button: &str) -> Setup {
        match &self.press(file, button)[..] {
            [Action::Play(setup)] => setup.clone(),
            other => panic!("{button} gave {other:?}"),
        }
    }

    fn start<'a>(&mut self, playground: &'a mut Playground, setup: Setup) -> Simulation<'a> {
        self.seating
            .begin(&Dungeon.seats(&setup).unwrap(), Device::KEYS);
        let run = playground.begin(setup);
        assert_eq!(self.tell(&run, Pages::begin), []);
        run
    }

    fn play_until(&mut self, run: &mut Simulation, is_done: impl Fn(&Progress) -> bool) {
        let mut bot = bot();
        for _ in 0..LONGEST {
            run.step(bot(run.graph())).unwrap();
            if run.run().is_over() {
                return;
            }
            self.tell(run, Pages::follow);
            if is_done(Progress::of(run.graph()).unwrap()) {
                return;
            }
        }
        panic!("the bot is stuck");
    }
}

fn shown(panel: &Panel, prefix: &str) -> usize {
    (1..=40)
        .filter(|number| panel.is_visible(&format!("{prefix}{number}")))
        .count()
}

fn says(panel: &Panel, widget: &str) -> String {
    assert!(panel.is_visible(widget), "{widget} is hidden");
    panel.text(widget).unwrap()
}

#[test]
fn a_run_left_before_midnight_is_resumed_after_it_and_belongs_to_its_own_day() {
    let (mut player, mut playground) = newcomer();
    player.press(FRONT, "Relaxed");
    let setup = player.choose(FRONT, "Start");
    let mut run = player.start(&mut playground, setup);
    player.play_until(&mut run, |progress| progress.visited.len() == 2);
    let at_the_door = clock(run.graph(), run.run());
    assert_eq!(
        player.save.part::<Records>().left[&player.today]
            .bookmark
            .ticks,
        at_the_door
    );
    run.hold(Input::default(), 20);
    player.tell(&run, Pages::end);
    drop(run);

    player.today = day(20270102);
    assert_eq!(
        says(&player.see(FRONT, None), "Date"),
        "Saturday 2 January 2027"
    );
    assert_eq!(player.choose(FRONT, "Start").seed, Seed(20270102));
    let setup = player.choose(FRONT, "Continue");
    let mut run = player.start(&mut playground, setup);
    assert_eq!(clock(run.graph(), run.run()), at_the_door + 20);
    player.play_until(&mut run, |_| false);
    let written = player.tell(&run, Pages::end);

    let records = player.save.part::<Records>();
    let best = records
        .best(day(20270101), Difficulty::Relaxed, Aid::Unaided)
        .unwrap();
    assert_eq!(best.ticks, clock(run.graph(), run.run()));
    assert_eq!(
        (
            records.streak(player.today, Aid::Unaided),
            records.rewards.len(),
            records.left.len()
        ),
        (1, 1, 0)
    );
    let results = player.see(RESULTS, Some(&run));
    let line = says(&results, "Line");
    assert!(
        line.starts_with("Keepsake 2027-01-01 · Relaxed · solo · ") && line.ends_with("streak 1")
    );
    assert_eq!(written, [Action::Write("dungeon-result.txt", line)]);
    assert_eq!(
        shown(&results, "Split"),
        Progress::of(run.graph()).unwrap().visited.len()
    );
    assert!(results.is_visible("New") && results.is_visible("Trophy"));
    assert_eq!(says(&player.see(SHELF, None), "Count"), "1 of 6 won");
}

#[test]
fn a_new_run_asks_before_it_takes_the_place_of_one_under_way() {
    let (mut player, mut playground) = newcomer();
    let setup = player.choose(FRONT, "Start");
    let mut run = player.start(&mut playground, setup.clone());
    player.play_until(&mut run, |progress| progress.visited.len() == 2);
    player.tell(&run, Pages::end);
    drop(run);

    let run = playground.begin(setup.clone());
    assert_eq!(player.tell(&run, Pages::begin), [Action::Open(REPLACE)]);
    drop(run);
    assert!(
        Loadout::of(&player.choose(REPLACE, "Continue"))
            .resume
            .is_some()
    );
    assert_eq!(player.choose(REPLACE, "Afresh"), setup);
    player.start(&mut playground, setup);
}

#[test]
fn no_date_a_future_day_a_single_room_and_a_tuned_run_leave_no_record() {
    let (mut player, mut playground) = newcomer();
    for (seed, outing, is_tuned, is_kept) in [
        (7, Outing::Whole, false, false),
        (20270102, Outing::Whole, false, false),
        (20270101, Outing::Fight, false, false),
        (20270101, Outing::Whole, true, false),
        (20261231, Outing::Whole, false, true),
    ] {
        let mut setup = Setup::of_seed(Seed(seed));
        change(&mut setup, |it| it.outing = outing);
        let mut run = player.start(&mut playground, setup);
        if is_tuned {
            Run::of_mut(run.graph_mut()).unwrap().mark_tuned();
        }
        player.play_until(&mut run, |progress| !progress.splits.is_empty());
        player.tell(&run, Pages::end);
        assert_eq!(player.save != new_save(), is_kept, "{seed}, {outing:?}");
    }
}

#[test]
fn the_calendar_offers_past_days_and_no_future_ones() {
    let (mut player, _playground) = newcomer();
    // 1 January 2027 is a Friday, in the fifth place.
    assert!(
        player
            .press(FRONT, "Calendar")
            .contains(&Action::Focus("Day5".into()))
    );
    let january = player.see(CALENDAR, None);
    assert_eq!(
        ["Day5", "Day6", "Later"].map(|it| january.is_enabled(it)),
        [true, false, false]
    );
    assert_eq!(player.press(CALENDAR, "Day6"), []);
    for (month, days) in [("December 2026", 31), ("November 2026", 30)] {
        player.press(CALENDAR, "Earlier");
        let page = player.see(CALENDAR, None);
        assert_eq!(
            (says(&page, "Month"), shown(&page, "Day")),
            (month.into(), days)
        );
    }
    player.press(CALENDAR, "Day36");
    assert_eq!(player.choose(FRONT, "Start").seed, Seed(20261130));
}

#[test]
fn the_hud_teaches_each_player_and_leaves_a_whole_room_in_view() {
    let (mut player, mut playground) = newcomer();
    for device in [
        Device::LeftKeys,
        Device::RightKeys,
        Device::Pad(PadId(0)),
        Device::Pad(PadId(1)),
    ] {
        player.seating.join(device);
    }
    let setup = player.choose(FRONT, "Start");
    let mut run = player.start(&mut playground, setup);
    for (who, strike) in [
        ("Player 1", "Strike: F"),
        ("Player 2", "Strike: J"),
        ("Players 3, 4", "Strike: X"),
    ] {
        let advice = says(&player.see(HUD, Some(&run)), "Advice");
        assert!(
            advice.starts_with(who) && advice.contains(strike),
            "{advice}"
        );
        run.hold(Input::default(), 200);
    }
    let hud = player.see(HUD, Some(&run));
    assert_eq!(
        (says(&hud, "Time"), shown(&hud, "Hero")),
        ("0:10".into(), 4)
    );
    let (_, hero) = party::in_seat(run.graph(), Seat::Fourth).unwrap();
    assert_eq!(shown(&hud, "Hero4Heart"), hero.most_hearts() as usize);
    let bottom = |name| hud.bounds(name).map(|it| it.y() + it.h()).unwrap();
    let top_strip = ["Hero1", "ClockPlate", "MapPlate"]
        .map(bottom)
        .into_iter()
        .fold(0.0, f32::max);
    assert!(hud.bounds("Banner").unwrap().y() - top_strip >= 14.0 * 16.0);

    player.seating.unplug(PadId(0));
    let pause = player.see(PAUSE, Some(&run));
    assert!(pause.is_visible("Seat3Unplugged") && !pause.is_visible("Seat4Unplugged"));
    assert_eq!(player.press(PAUSE, "Leave3")[0], Action::Leave(Seat::Third));
    player.seating.leave(Seat::Third);
    run.hold(player.seating.input(&[]), 2);
    assert_eq!(shown(&player.see(HUD, Some(&run)), "Hero"), 3);
}

#[test]
fn the_map_fills_in_and_shows_who_holds_the_key() {
    let (mut player, mut playground) = newcomer();
    let mut setup = Setup::of_seed(seed_where(|plan| plan.doors[0].lock.is_some()));
    change(&mut setup, |it| it.party = PartySize::ALL[1]);
    let mut run = player.start(&mut playground, setup);
    let map = player.see(PAUSE, Some(&run));
    assert_eq!(shown(&map, "Room"), 3);
    let icons = |map: &Panel, icon: &str| {
        let has_it = |room: &usize| map.picture(&format!("Room{room}Icon")) == map.picture(icon);
        (1..=shown(map, "Room")).filter(has_it).count()
    };
    assert_eq!(
        ["Icon Locked", "Icon Unknown"].map(|icon| icons(&map, icon)),
        [1, 1]
    );
    assert!(!map.is_visible("KeyHolder"));

    player.play_until(&mut run, |progress| progress.key_holder.is_some());
    let holder = Progress::of(run.graph())
        .unwrap()
        .key_holder
        .unwrap()
        .index()
        + 1;
    let map = player.see(PAUSE, Some(&run));
    assert_eq!(
        says(&map, "KeyHolderName"),
        format!("Player {holder} has the key")
    );
    assert!(
        player
            .see(HUD, Some(&run))
            .is_visible(&format!("Hero{holder}Key"))
    );
    player.play_until(&mut run, |progress| progress.visited.len() == 3);
    let map = player.see(PAUSE, Some(&run));
    assert_eq!((shown(&map, "Room"), icons(&map, "Icon Locked")), (4, 0));
}

#[test]
fn a_cosmetic_shows_on_its_wearer_and_changes_nothing_in_the_run() {
    let (mut player, mut playground) = newcomer();
    player.save.part_mut::<Records>().rewards.insert(Reward {
        style: "cave".into(),
        difficulty: Difficulty::Hard,
    });
    let outcomes = [None, Some("Wear2")].map(|button| {
        button.map(|button| player.press(SHELF, button));
        let mut setup = Setup::default();
        change(&mut setup, |it| it.party = PartySize::ALL[1]);
        let (mut run, mut bot) = (player.start(&mut playground, setup), bot());
        for _ in 0..400 {
            run.step(bot(run.graph())).unwrap();
            let decorate = |graph: &mut _, run: &mut _| {
                Dungeon.decorate(graph, run, &player.save, &player.level, Lab::Closed)
            };
            Run::with(run.graph_mut(), decorate).unwrap();
        }
        let graph = run.graph();
        let wears = |(hero, _)| graph.find_by_name(hero, "Cosmetic").unwrap().1.visibility();
        (
            party::heroes(graph).map(wears).collect::<Vec<_>>(),
            run.result().unwrap(),
        )
    });
    let [(bare, result), (dressed, same)] = outcomes;
    assert_eq!(
        (bare, dressed, result),
        (vec![false; 2], vec![false, true], same)
    );
}

#[test]
fn results_that_wait_for_a_name_lead_to_giving_one() {
    let (mut player, mut playground) = newcomer();
    let setup = player.choose(FRONT, "Start");
    let run = player.start(&mut playground, setup);
    let mut panel = player.see(RESULTS, Some(&run));
    assert!(!panel.is_visible("Join") && panel.is_visible("Share"));

    let board = BoardId {
        day: player.today,
        difficulty: Difficulty::Normal,
        players: PartySize::ALONE,
        by: Default::default(),
    };
    let desk = Desk {
        awaits_name: Some(board),
        ..player.desk(Some(&run))
    };
    let pages = Dungeon.pages().unwrap();
    pages.show(&mut panel, &desk).unwrap();
    panel.lay_out();
    assert_eq!(Menu::default().focus(&panel), Some("Join"));
    assert!(panel.has_room_for_text("Join/Label") && !panel.is_visible("Share"));
    assert_eq!(
        pages.press(RESULTS, "Join", &desk),
        Some(vec![Action::Join(board)])
    );
}

#[test]
fn the_pause_screen_has_room_for_every_players_controls() {
    let (mut player, mut playground) = newcomer();
    let run = player.start(&mut playground, Setup::default());
    for hand in [Hand::LeftKeys, Hand::RightKeys] {
        for deed in [Deed::Jump, Deed::Strike, Deed::Shoot] {
            (player.bindings).bind(hand, deed, hand.control_named("NumpadEnter"));
        }
    }
    player.seating = <_>::default();
    let devices = [
        Device::Touch,
        Device::LeftKeys,
        Device::RightKeys,
        Device::Pad(PadId(0)),
    ];
    for (count, device) in (1..).zip(devices) {
        player.seating.join(device).unwrap();
        let pause = player.see(PAUSE, Some(&run));
        let keys = format!("Seat{count}Keys");
        assert!(pause.text(&keys).unwrap().starts_with("Jump"));
        assert!(pause.has_room_for_text(&keys), "{:?}", pause.text(&keys));
        let [line, leave] = [keys, format!("Leave{count}")].map(|it| pause.bounds(&it).unwrap());
        assert!(leave.y() + leave.h() <= line.y());
    }
}

#[test]
fn a_pad_reaches_every_button_of_every_page() {
    let (mut player, mut playground) = newcomer();
    let mut setup = Setup::default();
    change(&mut setup, |it| it.party = PartySize::ALL[3]);
    let run = player.start(&mut playground, setup);
    for file in [FRONT, CALENDAR, SHELF, REPLACE, PAUSE, RESULTS] {
        let panel = player.see(file, Some(&run));
        let mut reached = vec![Menu::default().focus(&panel).unwrap().to_owned()];
        let mut next = 0;
        while let Some(from) = reached.get(next).cloned() {
            for (x, y) in [(0.0, 1.0), (0.0, -1.0), (1.0, 0.0), (-1.0, 0.0)] {
                let mut menu = Menu::focused_on(&from);
                menu.react(&panel, MenuInput::Move(Vec2::new(x, y)));
                let to = menu.focus(&panel).unwrap().to_owned();
                reached.extend((!reached.contains(&to)).then_some(to));
            }
            next += 1;
        }
        assert_eq!(
            reached.len(),
            panel.buttons().count(),
            "{file}: only {reached:?}"
        );
    }
}

#[test]
fn a_slowed_run_is_still_assisted_when_it_is_resumed_and_is_marked_on_every_page() {
    let (mut player, mut playground) = newcomer();
    player.press(FRONT, "Relaxed");
    let setup = player.choose(FRONT, "Start");
    let mut run = player.start(&mut playground, setup);
    Run::of_mut(run.graph_mut()).unwrap().mark_assisted();
    player.play_until(&mut run, |progress| progress.visited.len() == 2);
    drop(run);
    assert!(says(&player.see(FRONT, None), "LeftRun").ends_with(", assisted"));
    for page in [FRONT, CALENDAR, SHELF] {
        assert!(!player.see(page, None).is_visible("Legend"), "{page}");
    }

    let setup = player.choose(FRONT, "Continue");
    let mut run = player.start(&mut playground, setup);
    assert!(run.run().is_assisted());
    player.play_until(&mut run, |_| false);
    player.tell(&run, Pages::end);
    assert!(says(&player.see(RESULTS, Some(&run)), "Line").contains(" · assisted"));
    let records = player.save.part::<Records>();
    assert!(records.days.is_empty() && records.rewards.is_empty());
    let front = player.see(FRONT, None);
    assert!(says(&front, "Relaxed/Best").ends_with('*'));
    assert_eq!(says(&front, "Streak"), "Streak 1*");
    for page in [FRONT, CALENDAR, SHELF] {
        assert_eq!(says(&player.see(page, None), "Legend"), "* Assisted");
    }
}
