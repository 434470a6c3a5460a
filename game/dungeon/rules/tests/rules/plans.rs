//! Dungeon plans, against a checker that shares no code with their generator or their solver.

use chrono::NaiveDate;
use dungeon_rules::Depth;
use dungeon_rules::plan::{Door, Flaw, KeyId, Plan, Room, RoomId, RoomKind, solve};
use rules::party::PartySize;
use rules::run::StateHash;
use rules::seed::Seed;
use std::collections::HashSet;

/// Plans are trees whose main way has rising numbers, so this can reason and need not search.
fn check(plan: &Plan) -> Result<(), &'static str> {
    let holds = |holds: bool, fault| holds.then_some(()).ok_or(fault);
    let room = |id: RoomId| &plan.rooms[usize::from(id.0)];
    let count = |kind| plan.rooms.iter().filter(|room| room.kind == kind).count();
    let rooms = plan.rooms.len();
    holds((5..=7).contains(&rooms), "size")?;
    holds(
        plan.rooms[0].kind == RoomKind::Start && plan.rooms[rooms - 1].kind == RoomKind::Boss,
        "ends",
    )?;
    holds(
        count(RoomKind::Start) == 1 && count(RoomKind::Boss) == 1 && count(RoomKind::Side) <= 1,
        "doubles",
    )?;
    holds(
        [RoomKind::Jump, RoomKind::Fight, RoomKind::Puzzle]
            .map(count)
            .iter()
            .all(|&count| count > 0),
        "mix",
    )?;
    holds(
        plan.rooms
            .iter()
            .map(|room| room.cell)
            .collect::<HashSet<_>>()
            .len()
            == rooms,
        "overlap",
    )?;
    let entered: HashSet<_> = plan.doors.iter().map(|door| door.to).collect();
    holds(
        plan.doors.len() == rooms - 1 && entered.len() == rooms - 1,
        "tree",
    )?;
    for door in &plan.doors {
        let (from, to) = (room(door.from), room(door.to));
        holds(from.id < to.id && from.kind != RoomKind::Side, "order")?;
        holds(
            (from.cell[0] - to.cell[0]).abs() + (from.cell[1] - to.cell[1]).abs() == 1,
            "door to door",
        )?;
        holds(
            to.kind != RoomKind::Side || !matches!(from.kind, RoomKind::Jump | RoomKind::Puzzle),
            "way back",
        )?;
        if door.lock.is_some() {
            let to_key = plan
                .doors
                .iter()
                .find(|other| room(other.to).key == door.lock)
                .ok_or("no key")?;
            holds(
                to_key.from <= door.from && to_key != door,
                "key behind its door",
            )?;
            let mut between = (to_key.from.0..=door.from.0).map(|id| room(RoomId(id)).kind);
            holds(
                between.all(|kind| !matches!(kind, RoomKind::Jump | RoomKind::Puzzle)),
                "key out of reach",
            )?;
        }
    }
    Ok(())
}

#[test]
fn ten_thousand_plans_are_sound_and_varied() {
    let (mut shapes, mut contents, mut locked) = (HashSet::new(), HashSet::new(), 0);
    for seed in (0..9_998).chain([20261225, u64::MAX]) {
        let plan = Plan::of(Seed(seed));
        assert_eq!(check(&plan), Ok(()), "{plan:?}");
        for room in &plan.rooms {
            let order = plan.order(room.id, PartySize::ALONE).unwrap();
            let sides: HashSet<_> = order.exits.iter().chain([&order.entrance]).collect();
            assert_eq!(sides.len(), order.exits.len() + 1);
            assert_eq!(room.puzzle.is_some(), room.kind == RoomKind::Puzzle);
            assert!(!room.kind.is_one_way() || order.exits.len() == 1);
        }
        let trials = plan
            .rooms
            .iter()
            .filter(|room| room.kind.is_one_way() || room.kind == RoomKind::Fight);
        let depths: Vec<_> = trials.map(|room| room.depth).collect();
        assert!(
            depths.is_sorted() && depths[0] == Depth::Early && depths.last() == Some(&Depth::Late)
        );
        shapes.insert(plan.rooms.iter().map(|room| room.cell).collect::<Vec<_>>());
        contents.insert(
            plan.rooms
                .iter()
                .map(|room| (room.kind, room.puzzle))
                .collect::<Vec<_>>(),
        );
        locked += usize::from(plan.doors.iter().any(|door| door.lock.is_some()));
    }
    assert!(
        shapes.len() > 1_500 && contents.len() > 500,
        "{} and {}",
        shapes.len(),
        contents.len()
    );
    assert!((2_000..6_000).contains(&locked), "{locked}");
}

/// Start, fight, course and boss in a row, with a key in a room north of `host`.
fn with_key(host: u8, locked: usize) -> Plan {
    use RoomKind::*;
    let rooms = [
        (Start, 0),
        (Fight, 1),
        (Puzzle, 2),
        (Jump, 3),
        (Rest, 4),
        (Side, host.into()),
        (Boss, 5),
    ];
    let room = |(id, (kind, x))| Room {
        id: RoomId(id),
        kind,
        cell: [x, (kind == Side).into()],
        key: (kind == Side).then_some(KeyId(0)),
        puzzle: None,
        depth: Depth::Early,
        seed: Seed(0),
    };
    let door = |(from, to)| Door {
        from: RoomId(from),
        to: RoomId(to),
        lock: None,
    };
    let mut doors = [(0, 1), (1, 2), (2, 3), (3, 4), (4, 6), (host, 5)].map(door);
    doors[locked].lock = Some(KeyId(0));
    Plan {
        seed: Seed(0),
        rooms: (0..).zip(rooms).map(room).collect(),
        doors: doors.into(),
    }
}

#[test]
fn the_solver_fetches_the_key_and_rejects_one_that_cannot_be_fetched() {
    assert_eq!(
        solve(&with_key(0, 1)).unwrap(),
        [0, 5, 0, 1, 2, 3, 4, 6].map(RoomId)
    );
    assert_eq!(
        solve(&with_key(1, 0)),
        Err(Flaw::KeyBehindItsDoor(RoomId(1)))
    );
    assert_eq!(
        solve(&with_key(1, 5)),
        Err(Flaw::KeyBehindItsDoor(RoomId(5)))
    );
    // There is no way back over the course for a key that was left behind.
    assert_eq!(solve(&with_key(1, 4)), Err(Flaw::Stranded(RoomId(2))));
    let mut apart = with_key(0, 1);
    apart.rooms[6].cell = [9, 9];
    assert_eq!(solve(&apart), Err(Flaw::Unreachable(RoomId(6))));
    assert_eq!(check(&apart), Err("door to door"));
}

#[test]
fn the_solver_and_the_checker_agree_on_every_place_for_a_key_and_a_lock() {
    for (host, locked) in (0..5).flat_map(|host| (0..6).map(move |locked| (host, locked))) {
        let plan = with_key(host, locked);
        assert_eq!(
            solve(&plan).is_ok(),
            check(&plan).is_ok(),
            "{host} and {locked}"
        );
    }
}

/// Any change here gives players other dungeons for past days, and breaks their replays.
#[test]
fn a_year_of_plans_never_changes() {
    let days = NaiveDate::from_ymd_opt(2027, 1, 1)
        .unwrap()
        .iter_days()
        .take(365);
    let line = |day| {
        let plan = Plan::of(rules::day::seed_of(day));
        let kinds: String = plan
            .rooms
            .iter()
            .map(|room| format!(" {:?}", room.kind).to_lowercase())
            .collect();
        format!(
            "{day} {}{kinds}",
            StateHash::of(&serde_json::to_vec(&plan).unwrap())
        )
    };
    let pinned: Vec<_> = include_str!("fixtures/plans_2027.txt").lines().collect();
    let lines: Vec<_> = days.map(line).collect();
    assert_eq!(lines, pinned);
}
