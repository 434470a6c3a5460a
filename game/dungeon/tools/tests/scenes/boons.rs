//! Days that have a charter: boons, the twist, and the key's challenge.

use crate::setups::{DAILY, change, daily};
use check::headless::Simulation;
use dungeon::screens::{FRONT, HUD, PAUSE};
use dungeon::{Dungeon, DungeonHero, DungeonLevel, Progress, bookmark, fight, party};
use dungeon_rules::challenge::ChallengeKind;
use dungeon_rules::plan::{Plan, RoomId};
use dungeon_rules::{Bookmark, Health, Outing};
use dungeon_tools::bot::bot;
use dungeon_tools::rooms::scheduling::read_schedule;
use proving_ground::player::Player;
use proving_ground::playground::Watch;
use rules::day::Day;
use rules::input::{Button, Input, Seat};
use rules::party::PartySize;
use rules::run::Setup;
use rules::seed::Seed;
use sim::Run;
use sim::mode::Perked;

const FIRST: Seed = Seed(20270102);

fn progress<'a>(run: &'a Simulation) -> &'a Progress {
    Progress::of(run.graph()).unwrap()
}

fn play_until(run: &mut Simulation, is_done: fn(&Progress) -> bool) {
    let (mut bot, mut ticks) = (bot(), 0..30_000);
    run.steer(|graph| {
        ticks
            .next()
            .filter(|_| !is_done(Progress::of(graph).unwrap()))
            .map(|_| bot(graph))
    })
    .unwrap();
    assert!(is_done(progress(run)), "the bot is stuck");
}

fn grant(run: &mut Simulation, id: &str) {
    Run::with(run.graph_mut(), |graph, run| {
        Dungeon.grant(graph, run, &id.into())
    })
    .unwrap();
}

#[test]
fn a_party_votes_for_a_boon_at_the_door_and_still_has_it_after_leaving_and_resuming() {
    let mut playground = daily();
    let player = Player::at(&playground, DAILY);
    let mut setup = Setup::of_seed(FIRST);
    change(&mut setup, |it| it.party = PartySize::ALL[1]);
    let mut run = playground.begin(setup.clone());
    assert!(player.see(HUD, Some(&run)).is_visible("Twist"));
    play_until(&mut run, |it| it.offer.is_some());
    let (room, cards) = (progress(&run).room, progress(&run).offer.clone().unwrap());

    let place = DungeonHero::of(run.graph()).unwrap().place();
    run.hold(Input::default(), 30);
    run.hold(Input::toward(1, 0), 20);
    run.hold(Input::default().with(Button::Jump), 1);
    assert_eq!(DungeonHero::of(run.graph()).unwrap().place(), place);
    let hud = player.see(HUD, Some(&run));
    let shown = [
        "Card3Mark1",
        "Card3Vote1",
        "Card2Mark2",
        "Card2Vote2",
        "Card1Lit",
    ];
    assert_eq!(
        shown.map(|it| hud.is_visible(it)),
        [true, true, true, false, false]
    );
    let strike = Input::default().with(Button::Strike);
    run.hold(Input::default().with_seat(Seat::Second, strike), 1);
    assert_ne!(progress(&run).room, room);
    assert_eq!(progress(&run).perks[1].id, cards.cards()[2]);

    let (left, held) = (
        bookmark(run.graph(), run.run()),
        progress(&run).perks.clone(),
    );
    drop(run);
    change(&mut setup, |it| it.resume = left);
    let run = playground.begin(setup);
    assert_eq!(progress(&run).perks, held);
    let hud = player.see(HUD, Some(&run));
    assert!(hud.is_visible("Held2") && !hud.is_visible("Held3") && !hud.is_visible("Offer"));
}

#[test]
fn a_run_that_was_left_before_its_day_had_a_charter_goes_on_without() {
    let mut setup = Setup::of_seed(FIRST);
    let left = Bookmark {
        heroes: vec![(Seat::First, Health::full(6))],
        ..Bookmark::default()
    };
    change(&mut setup, |it| it.resume = Some(left));
    let mut playground = daily();
    let run = playground.begin(setup);
    assert_eq!(
        (&progress(&run).plan, progress(&run).perks.len()),
        (&Plan::of(FIRST), 0)
    );
}

#[test]
fn every_key_room_has_a_challenge_and_gives_its_key_only_for_that() {
    let mut playground = daily();
    let schedule = read_schedule().unwrap();
    let days = || std::iter::successors(Day::of_seed(FIRST), |it| it.next()).take(60);
    let key_room = |day: Day| {
        let mut rooms = schedule.plan_of(day.seed()).rooms.into_iter();
        let room = rooms.find(|it| it.key.is_some())?;
        let kind = schedule
            .charter_of(day.seed())?
            .challenge(room.seed)
            .unwrap();
        Some((day.seed(), room.id, kind))
    };
    for kind in [
        ChallengeKind::Chase,
        ChallengeKind::Shuffle,
        ChallengeKind::Guards,
    ] {
        let (seed, room, _) = (days().filter_map(key_room).find(|it| it.2 == kind)).unwrap();
        let mut setup = Setup::of_seed(seed);
        change(&mut setup, |it| it.outing = Outing::Room(room));
        let mut run = playground.begin(setup);
        let (key, _) = sim::scripts::all::<dungeon::Find>(run.graph())
            .next()
            .unwrap();
        let cell = dungeon::cell_at(sim::space::place_of(&run.graph()[key]));
        Run::with(run.graph_mut(), |graph, run| {
            party::put_all(graph, run, cell)
        })
        .unwrap();
        run.hold(Input::default(), 30);
        assert_eq!(progress(&run).key_holder, None, "{kind:?}");
        play_until(&mut run, |it| it.key_holder.is_some());
        assert!(progress(&run).won.contains(&room), "{kind:?}");
    }
}

#[test]
fn boons_reach_the_heroes_their_weapons_and_the_blows_that_they_take() {
    let mut playground = daily();
    let mut setup = Setup::default();
    change(&mut setup, |it| it.outing = Outing::Room(RoomId(0)));
    let mut run = playground.begin(setup);
    let hero = DungeonLevel::of(run.graph()).unwrap().hero();
    for boon in ["troll_heart", "deep_quiver", "buckler"] {
        grant(&mut run, boon);
    }
    assert_eq!(fight::charges(run.graph(), hero).unwrap().most, 6);
    let hearts = [(); 3].map(|()| {
        let blow = party::Blow {
            damage: 1,
            from: None,
        };
        Run::with(run.graph_mut(), |graph, run| {
            Ok(party::hurt(graph, run, hero, blow))
        })
        .unwrap();
        run.hold(Input::default(), 70);
        DungeonHero::of(run.graph()).unwrap().hearts()
    });
    assert_eq!(hearts, [8, 8, 7]);
}

#[test]
fn the_front_page_names_a_days_twist_and_every_perks_words_fit_where_they_are_shown() {
    let mut playground = daily();
    let mut player = Player::at(&playground, DAILY);
    player.today = Day::of_seed(Seed(20270101)).unwrap();
    assert!(!player.see(FRONT, None).is_visible("Twist"));
    let charter = read_schedule().unwrap().charter_of(FIRST).cloned().unwrap();
    let catalogue = player.assets.perks().catalogue();
    player.today = Day::of_seed(FIRST).unwrap();
    let twist = &catalogue
        .get(charter.twist_on(player.today).unwrap())
        .unwrap()
        .asset;
    let mut front = player.see(FRONT, None);
    assert_eq!(
        front.text("TwistName"),
        Some(format!("Twist: {}", twist.name))
    );

    let run = playground.begin(Setup::of_seed(FIRST));
    let [mut hud, mut pause] = [HUD, PAUSE].map(|it| player.see(it, Some(&run)));
    hud.set_visible("Offer", true);
    pause.set_visible("BoonCase", true);
    for id in charter.perks() {
        let asset = &catalogue.get(id).unwrap().asset;
        let fits = |panel: &mut pixel::ui::Panel, widget: &str, text: String| {
            panel.set_text(widget, &text);
            panel.lay_out();
            assert!(panel.has_room_for_text(widget), "{widget}: {text}");
        };
        fits(&mut pause, "Boon1Words", asset.described());
        if charter.twists.contains(id) {
            fits(&mut front, "TwistWords", asset.described());
            fits(
                &mut hud,
                "TwistWords",
                format!("{}: {}", asset.name, asset.described()),
            );
        } else {
            fits(&mut hud, "Card1Name", asset.name.clone());
            fits(&mut hud, "Card1Words", asset.described());
        }
    }
}
