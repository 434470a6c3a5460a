//! Things, links and tiles.

use super::*;
use check::content::Content;
use dungeon_rules::{Height, Tile};
use dungeon_tools::rooms::looks;
use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder};
use props::Patrol;

#[test]
fn what_both_sides_add_keeps_its_links_and_gets_names_of_its_own() {
    let adding = |row| {
        move |work: &mut Work| {
            let [plate, gate, one, other, _] = [
                (PLATE, 2),
                (GATE, 4),
                (TELEPORTER, 6),
                (TELEPORTER, 8),
                (COIN, 9),
            ]
            .map(|(prefab, x)| work.add(prefab, (x, row)));
            work.link(&plate, &gate);
            work.link(&plate, "Gate 2");
            work.link("Plate 3", &gate);
            work.pair(&one, &other);
        }
    };
    for studio in studios() {
        studio.merge_cleanly(adding(4), adding(6));
    }
}

#[test]
fn different_fields_and_links_of_one_thing_merge() {
    for studio in studios() {
        studio.merge_cleanly(|it| it.put("Coin", (9, 4)), |it| it.set_value("Coin", 5));
        studio.merge_cleanly(
            |it| it.link("Plate 2", "Gate"),
            |it| {
                it.script::<Gate>("Gate").plates.remove(0);
                it.link("Plate 3", "Gate");
            },
        );
        // Each coin lands where the next one was.
        let row = [("Coin", 4), ("Coin 2", 5), ("Coin 3", 6), ("Coin 4", 7)];
        studio.merge_cleanly(
            |it| row.iter().for_each(|&(coin, x)| it.put(coin, (x, 1))),
            |it| it.set_value("Coin 2", 5),
        );
    }
}

#[test]
fn scripts_merge_by_their_type() {
    let studio = Studio::new(Ids::Own);
    let ours = studio.edit(&studio.base, |work| {
        let coin = work.node("Coin");
        work.scene.graph[coin].add_script(Patrol::default());
    });
    let theirs = studio.edit(&studio.base, |it| it.set_value("Coin", 5));
    let (merged, conflicts) = studio.merge_texts([&studio.base, &ours, &theirs]);
    assert_eq!(conflicts, [""; 0]);
    let mut merged = studio.open(merged);
    assert_eq!(*merged.script::<Coin>("Coin").value, 5);
    merged.script::<Patrol>("Coin");
}

#[test]
fn the_same_edit_on_both_sides_is_made_once() {
    let edit = |work: &mut Work| {
        work.add(COIN, (9, 4));
        work.delete("Plate 3");
        work.paint("Walls", (20, 4), Some(0));
    };
    let with_more = |work: &mut Work| {
        work.add(COIN, (30, 4));
        edit(work);
    };
    for studio in studios() {
        assert_eq!(studio.merge(edit, with_more, with_more), [""; 0]);
    }
}

#[test]
fn a_conflict_names_its_place_and_both_values_and_either_side_can_win() {
    let studio = Studio::new(Ids::Own);
    let [ours, theirs] = [2, 3].map(|n| {
        studio.edit(&studio.base, |work| {
            work.set_value("Coin 2", n as u32);
            work.put("Plate", (10, n));
            work.paint("Decor", (20, 4), Some(n as u8));
            work.add(COIN, (30, n));
        })
    });
    let texts = [&*studio.base, &ours, &theirs];
    assert_eq!(
        studio.merge_texts(texts).1,
        [
            "at 4, 1: Coin 2, Coin.Value: ours has 2, and theirs has 3.",
            "at 10, 2: Plate, Local Position: ours has it at 10, 2, and theirs has it at 10, 3.",
            "at 20, 4: Decor: ours has tile 2, and theirs has tile 3.",
        ]
    );
    for (winner, own, row) in [(Side::Ours, &ours, 3), (Side::Theirs, &theirs, 2)] {
        let merged = studio.try_merge(texts, winner).unwrap().bytes;
        let expected = studio.edit(own, |it| _ = it.add(COIN, (30, row)));
        assert_eq!(studio.open(merged).facts(), studio.open(expected).facts());
    }
}

#[test]
fn what_one_side_deletes_stays_if_the_other_has_changed_it_or_linked_it() {
    for studio in studios() {
        let changing = |it: &mut Work| it.set_value("Coin 2", 5);
        assert_eq!(
            studio.merge(|it| it.delete("Coin 2"), changing, changing),
            ["at 4, 1: Coin 2: ours deleted it, and theirs changed it. It is kept."]
        );
        let linking = |it: &mut Work| it.link("Plate 2", "Gate");
        assert_eq!(
            studio.merge(linking, |it| it.delete("Plate 2"), linking),
            [
                "at 11, 1: Plate 2: theirs deleted it, and ours linked it with Gate at 15, 1. It is kept."
            ]
        );
        // A link that was there before is no claim, and must not lead to what takes the slot.
        studio.merge_cleanly(
            |it| it.link("Plate 2", "Gate"),
            |it| {
                it.delete("Plate");
                it.add(COIN, (9, 4));
            },
        );
    }
}

#[test]
fn one_teleporter_with_two_new_partners_is_a_conflict() {
    let studio = Studio::new(Ids::Own);
    let [ours, theirs] = [4, 6].map(|row| {
        studio.edit(&studio.base, |work| {
            let new = work.add(TELEPORTER, (20, row));
            work.pair("Teleporter", &new);
        })
    });
    assert_eq!(
        studio.merge_texts([&studio.base, &ours, &theirs]).1,
        [
            "at 30, 1: Teleporter, Teleporter.Partner: ours has Teleporter 3 at 20, 4, and theirs has Teleporter 3 at 20, 6."
        ]
    );
}

#[test]
fn the_nodes_stay_one_tree() {
    let studio = Studio::new(Ids::Own);
    let base = studio.edit(&studio.base, |work| {
        for name in ["East", "West"] {
            PivotBuilder::new(BaseBuilder::new().with_name(name)).build(&mut work.scene.graph);
        }
    });
    let under = |child, parent| {
        studio.edit(&base, |it| {
            it.scene.graph.link_nodes(it.node(child), it.node(parent))
        })
    };
    let is_under = |text: String, child, parent| {
        let work = studio.open(text);
        work.scene.graph[work.node(child)].parent() == work.node(parent)
    };
    let (merged, conflicts) =
        studio.merge_texts([&base, &under("East", "West"), &under("West", "East")]);
    assert!(
        conflicts.len() == 1 && is_under(merged, "East", "West"),
        "{conflicts:?}"
    );

    let without = studio.edit(&base, |it| it.delete("East"));
    let (merged, conflicts) = studio.merge_texts([&base, &without, &under("Coin", "East")]);
    assert!(conflicts[0].contains("East: ours deleted it, and theirs put Coin at 3, 1 under it"));
    assert!(is_under(merged, "Coin", "East"));
}

#[test]
fn a_branch_that_goes_on_after_a_merge_merges_again() {
    for studio in studios() {
        let [ours, first] =
            [4, 6].map(|row| studio.edit(&studio.base, |it| _ = it.add(COIN, (9, row))));
        let (ours, _) = studio.merge_texts([&studio.base, &ours, &first]);
        // There its coin has another slot and another name, and ours has those that it had.
        let second = studio.edit(&first, |it| it.set_value("Coin 5", 9));
        let (merged, conflicts) = studio.merge_texts([&first, &ours, &second]);
        assert_eq!(conflicts, [""; 0]);
        let expected = studio.edit(&second, |it| _ = it.add(COIN, (9, 4)));
        assert_eq!(studio.open(merged).facts(), studio.open(expected).facts());
    }
}

#[test]
fn walls_that_meet_get_their_edges_again() {
    let studio = Studio::new(Ids::Own);
    let wall = |at, picture| move |it: &mut Work| it.paint("Walls", at, picture);
    studio.merge_cleanly(wall((15, 5), Some(0)), wall((16, 5), Some(0)));
    // Each changes the edges of the tile that the other takes away.
    studio.merge_cleanly(wall((24, 2), None), wall((25, 2), None));
}

#[test]
fn a_thing_in_a_section_that_the_other_side_has_moved_is_a_conflict() {
    let studio = Studio::new(Ids::Own);
    let inserting = |work: &mut Work| {
        for y in 1..3 {
            (24..26).for_each(|x| work.paint("Walls", (x, y), None));
            (29..31).for_each(|x| work.paint("Walls", (x, y), Some(0)));
        }
        work.put("Teleporter", (35, 1));
    };
    let adding = |work: &mut Work| _ = work.add(COIN, (24, 3));
    let both = |work: &mut Work| {
        inserting(work);
        adding(work);
    };
    assert_eq!(
        studio.merge(inserting, adding, both),
        [
            "at 24, 3: Coin 5: theirs changed this place, and ours moved the ground around it by 5, 0. The change has not moved along."
        ]
    );
    studio.merge_cleanly(inserting, |it| _ = it.add(COIN, (9, 3)));

    let walled = studio.edit(&studio.base, |it| it.paint("Walls", (24, 3), Some(0)));
    let added = studio.edit(&studio.base, adding);
    let merged = studio
        .try_merge([&studio.base, &walled, &added], Side::Ours)
        .unwrap();
    assert_eq!(
        merged.remarks,
        ["at 24, 3: Coin 5 is in a wall that ours has painted."]
    );
}

#[test]
fn a_rooms_cliffs_follow_the_ground_of_both_sides() {
    let studio = Studio::new(Ids::Own);
    let base = std::fs::read_to_string("data/templates/room.rgs").unwrap();
    // Paints the ground of the column's rows 3 to 5, as the room tools would.
    let column = |grounds: [Tile; 3]| {
        studio.edit(&base, |work| {
            for (y, ground) in (3..).zip(grounds) {
                let above = *grounds
                    .get(y as usize - 2)
                    .unwrap_or(&Tile::Floor(Height(0)));
                let picture = looks::picture_of(ground, rules::grid::Cell { x: 5, y }, above);
                work.paint("Floor", (5, y), Some(picture));
            }
            assert!(
                game::TOOLBOX
                    .palette_of(Content::of(&work.scene.graph))
                    .is_some()
            );
        })
    };
    let (floor, pit) = (Tile::Floor(Height(0)), Tile::Pit);
    let [base, ours, theirs, expected] = [
        [pit, floor, floor],
        [pit, pit, floor],
        [pit, floor, pit],
        [pit, pit, pit],
    ]
    .map(column);
    let (merged, conflicts) = studio.merge_texts([&base, &ours, &theirs]);
    assert_eq!(conflicts, [""; 0]);
    let pictures = |text: String| {
        (studio.open(text)).tiles("Floor", |it| [3, 4, 5].map(|y| it.get(Vector2::new(5, y))))
    };
    assert_eq!(pictures(merged), pictures(expected));
}

#[test]
fn what_is_kept_against_a_deletion_gets_its_links_back() {
    let moving = |it: &mut Work| {
        it.put("Plate", (9, 1));
        it.put("Teleporter", (28, 1));
    };
    let deleting = |it: &mut Work| {
        it.script::<Gate>("Gate").plates.clear();
        *it.script::<Teleporter>("Teleporter 2").partner = Handle::NONE;
        it.delete("Plate");
        it.delete("Teleporter");
    };
    assert_eq!(
        Studio::new(Ids::Own).merge(moving, deleting, moving).len(),
        2
    );
}

#[test]
fn two_things_that_end_up_in_one_place_are_pointed_out() {
    let studio = Studio::new(Ids::Own);
    let ours = studio.edit(&studio.base, |it| it.put("Coin", (9, 4)));
    for (row, remarks) in [(4, 1), (5, 0)] {
        let theirs = studio.edit(&studio.base, |it| _ = it.add(COIN, (9, row)));
        let merged = studio.try_merge([&studio.base, &ours, &theirs], Side::Ours);
        assert_eq!(merged.unwrap().remarks.len(), remarks);
    }
}

#[test]
fn things_are_known_again_in_a_drawing_in_which_all_have_moved() {
    let studio = Studio::new(Ids::Own);
    let sketched = |row: &str| {
        let walls = "#".repeat(row.len() + 2);
        let sketch = Sketch::parse(format!("{walls}\n#{row}#\n{walls}").as_bytes()).unwrap();
        let draft = Draft::from_sketch(&studio.engine.assets(), &re_tools::PALETTE, &sketch);
        new_scene_text(&mut draft.unwrap().scene).unwrap()
    };
    let merge = |rows: [&str; 3]| {
        let texts = rows.map(sketched);
        let (merged, conflicts) = studio.merge_texts([&texts[0], &texts[1], &texts[2]]);
        (studio.open(merged).facts(), conflicts.len())
    };
    let facts = |row| studio.open(sketched(row)).facts();
    assert_eq!(
        merge(["@....o....G", ".@...o...G.", "..@..o..G.."]),
        (facts(".@...o...G."), 2)
    );
    assert_eq!(
        merge(["@..o....o..G", "@.....o....o..G", "@..o.......G"]),
        (facts("@.....o....o..G"), 1),
        "one side moved the coin that the other deleted"
    );
}

#[test]
fn an_emptied_file_of_marks_is_refused() {
    let marks = r#"{"version": 1, "meant": [{"kind": "par", "par": 5}]}"#;
    let merged = Studio::new(Ids::Own).try_merge([marks, marks, ""], Side::Ours);
    assert_eq!(merged.err().unwrap().cause, "it is empty");
}
