//! The map: the rooms that the party has been in, and the doors that lead on from them.

use dungeon_rules::plan::{Door, Room, RoomKind};
use dungeon_stage::Progress;
use pixel::ui::Panel;
use sim::space::Vec2;

/// Its name, which is also that of its picture among a panel's `Icons`.
pub fn name(kind: RoomKind) -> &'static str {
    match kind {
        RoomKind::Start => "Entrance",
        RoomKind::Jump => "Course",
        RoomKind::Fight => "Fight",
        RoomKind::Puzzle => "Puzzle",
        RoomKind::Rest => "Quiet room",
        RoomKind::Side => "Side room",
        RoomKind::Boss => "Boss",
    }
}

pub fn show_icon(panel: &mut Panel, picture: &str, icon: &str) {
    let icon = panel.picture(&format!("Icon {icon}"));
    panel.set_picture(picture, icon);
}

fn icon(progress: &Progress, room: &Room) -> &'static str {
    let is_locked = |door: &Door| {
        door.to == room.id
            && door
                .lock
                .is_some_and(|key| !progress.unlocked.contains(&key))
    };
    match room.key {
        _ if progress.plan.doors.iter().any(is_locked) => "Locked",
        _ if !progress.visited.contains(&room.id) => "Unknown",
        Some(key) if !progress.has(key) => "Key",
        _ => name(room.kind),
    }
}

/// Along one axis, the cell in the middle of a window that is `cells` long. The whole map is
/// centred if it fits; otherwise the window follows the party.
fn middle(known: impl Iterator<Item = i32>, here: i32, cells: f32) -> f32 {
    let (least, most) = known.fold((here, here), |(a, b), cell| (a.min(cell), b.max(cell)));
    let (least, most, reach) = (least as f32, most as f32, (cells - 1.0) / 2.0);
    if most - least < cells {
        (least + most) / 2.0
    } else {
        (here as f32).max(least + reach).min(most - reach)
    }
}

/// The designer sets the scale: rooms are as far apart as `Across1` is long.
pub fn show(panel: &mut Panel, progress: Option<&Progress>) {
    panel.set_visible("Map", progress.is_some());
    let Some((progress, here)) = progress.and_then(|it| Some((it, it.here()?))) else {
        return;
    };
    let plan = &progress.plan;
    let is_seen = |door: &&Door| {
        [door.from, door.to]
            .iter()
            .any(|it| progress.visited.contains(it))
    };
    let doors: Vec<_> = plan.doors.iter().filter(is_seen).collect();
    let is_known = |room: &&Room| {
        doors
            .iter()
            .any(|door| [door.from, door.to].contains(&room.id))
    };
    let mut rooms: Vec<_> = plan.rooms.iter().filter(is_known).collect();

    let (size, step) = (panel.size("MapRooms"), panel.size("Across1").x.max(1.0));
    let cells = ((size + Vec2::repeat(step) - panel.size("Room1")) / step).map(f32::floor);
    let centre = Vec2::from_fn(|axis, _| {
        middle(
            rooms.iter().map(|room| room.cell[axis]),
            here.cell[axis],
            cells[axis],
        )
    });
    let offset = |room: &Room| Vec2::new(room.cell[0] as f32, room.cell[1] as f32) - centre;
    let place = |room: &Room| size / 2.0 + offset(room).component_mul(&Vec2::new(step, -step));
    let fits = |room: &Room| offset(room).abs() * 2.0 < cells;
    rooms.retain(|room| fits(room));

    panel.show_children("MapRooms", rooms.len());
    for (number, room) in (1..).zip(rooms) {
        panel.centre(&format!("Room{number}"), place(room));
        panel.set_visible(&format!("Room{number}Here"), room.id == here.id);
        show_icon(panel, &format!("Room{number}Icon"), icon(progress, room));
    }
    let ends = |door: &&Door| plan.room(door.from).zip(plan.room(door.to));
    let links = doors
        .iter()
        .filter_map(ends)
        .filter(|(from, to)| fits(from) && fits(to));
    for (kind, axis) in [("Across", 1), ("Along", 0)] {
        let links = links
            .clone()
            .filter(|(from, to)| from.cell[axis] == to.cell[axis]);
        panel.show_children(&format!("Map{kind}"), links.clone().count());
        for (number, (from, to)) in (1..).zip(links) {
            panel.centre(&format!("{kind}{number}"), (place(from) + place(to)) / 2.0);
        }
    }

    panel.set_visible("KeyHolder", progress.key_holder.is_some());
    if let Some(seat) = progress.key_holder {
        panel.show_frame("KeyHolderMark", seat.index(), 0);
        panel.set_text(
            "KeyHolderName",
            format_args!("Player {} has the key", seat.index() + 1),
        );
    }
}
