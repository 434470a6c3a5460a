//! The files themselves: released ones, foreign ones and damaged ones.

use super::*;
use check::describe::describe;
use check::stored::Earlier;
use fyrox::scene::dim2::rectangle::Rectangle;
use fyrox::scene::{base::Base, base::BaseBuilder, dim2::rectangle::RectangleBuilder};
use std::fs;

const UNKNOWN_SCRIPT: &str = "01234567-0123-0123-0123-0123456789ab";

#[test]
fn every_shipped_scene_is_described_and_is_written_again_as_it_is() {
    let engine = engine();
    let (names, scripts) = (Names::of(&engine), &engine.engine.serialization_context);
    let files = rules::files::walk("data".as_ref(), 9);
    let files = Vec::from_iter(files.filter(|it| it.extension() == Some("rgs".as_ref())));
    assert!(files.len() > 300);
    for file in files {
        let bytes = fs::read(&file).unwrap();
        let again = Earlier::read(&bytes).quieten(&bytes, &scripts.script_constructors);
        assert!(again.unwrap().as_bytes() == bytes, "{}", file.display());
        let text = describe(&bytes, game::TOOLBOX, &names).unwrap().join("\n");
        assert!(
            !text.contains("unknown script") && text.len() < bytes.len() / 2,
            "{text}"
        );
    }
}

#[test]
fn a_released_level_merges_and_each_old_node_keeps_its_slot_and_id() {
    let mut studio = Studio::new(Ids::ThePrefabs);
    studio.base = fs::read_to_string("tests/fixtures/re_v1.rgs").unwrap();
    let adding = |x| move |it: &mut Work| _ = it.add(COIN, (x, 9));
    studio.merge_cleanly(adding(3), adding(40));

    let [ours, theirs] = [3, 40].map(|x| studio.edit(&studio.base, adding(x)));
    let merged = studio.open(studio.merge_texts([&studio.base, &ours, &theirs]).0);
    for (slot, node) in studio.open(&ours).scene.graph.pair_iter() {
        let now = &merged.scene.graph[slot];
        assert_eq!(
            (now.name(), Base::instance_id(now)),
            (node.name(), Base::instance_id(node))
        );
    }
}

#[test]
fn a_script_that_the_game_does_not_know_merges_too() {
    let studio = Studio::new(Ids::Own);
    let known = Coin::type_uuid().to_string();
    let foreign = |text: &str| text.replace(&known, UNKNOWN_SCRIPT);
    let [ours, theirs] = [("Coin", 5), ("Coin 2", 6)]
        .map(|(coin, value)| foreign(&studio.edit(&studio.base, |it| it.set_value(coin, value))));
    let (merged, conflicts) = studio.merge_texts([&foreign(&studio.base), &ours, &theirs]);
    assert!(conflicts.is_empty() && !merged.contains(&known));
    let mut merged = studio.open(merged.replace(UNKNOWN_SCRIPT, &known));
    assert_eq!(
        ["Coin", "Coin 2"].map(|it| *merged.script::<Coin>(it).value),
        [5, 6]
    );
}

#[test]
fn a_material_outlives_the_node_that_it_was_written_with() {
    let studio = Studio::new(Ids::Own);
    let add = |work: &mut Work, name: &str, like: Option<&str>| {
        let mut picture = RectangleBuilder::new(BaseBuilder::new().with_name(name));
        if let Some(like) = like {
            let like = work.scene.graph[work.node(like)].cast::<Rectangle>();
            picture = picture.with_material((**like.unwrap().material()).clone());
        }
        picture.build(&mut work.scene.graph);
    };
    let base = studio.edit(&studio.base, |it| add(it, "First", None));
    let ours = studio.edit(&base, |it| {
        add(it, "Own", None);
        it.delete("First");
    });
    let theirs = studio.edit(&base, |it| {
        ["Second", "Third"]
            .iter()
            .for_each(|name| add(it, name, Some("First")))
    });
    let (merged, conflicts) = studio.merge_texts([&base, &ours, &theirs]);
    assert_eq!(conflicts, [""; 0]);
    let merged = studio.open(merged);
    let [own, second, third] = ["Own", "Second", "Third"].map(|name| {
        let picture = merged.scene.graph[merged.node(name)].cast::<Rectangle>();
        (**picture.unwrap().material()).clone()
    });
    assert!(second == third && second != own && second.is_ok());
}

#[test]
fn line_ends_and_a_byte_order_mark_are_no_edit_and_ours_stay() {
    let studio = Studio::new(Ids::Own);
    let ours = studio.edit(&studio.base, |it| it.delete("Coin"));
    let theirs = studio.edit(&studio.base, |it| _ = it.add(COIN, (9, 4)));
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let plain = studio.merge_texts([&studio.base, &ours, &theirs]);
    assert!(studio.merge_texts([&studio.base, &ours, &windows(&theirs)]) == plain);
    assert!(
        studio
            .merge_texts([&studio.base, &windows(&ours), &theirs])
            .0
            == windows(&plain.0)
    );
    assert!(
        studio
            .merge_texts([&studio.base, &ours, &windows(&studio.base)])
            .0
            == ours
    );
}

#[test]
fn two_new_files_of_one_name_are_a_conflict() {
    let studio = Studio::new(Ids::Own);
    let other = studio.edit(&studio.base, |it| it.delete("Coin"));
    let (merged, conflicts) = studio.merge_texts(["", &studio.base, &other]);
    assert!(merged == studio.base && conflicts.len() == 1);
}

#[test]
fn a_damaged_version_is_refused_by_name_and_nothing_panics() {
    let studio = Studio::new(Ids::Own);
    let (base, names) = (&studio.base, Names::of(&studio.engine));
    let ours = studio.edit(base, |it| _ = it.add(COIN, (9, 4)));
    for (damaged, cause) in [
        (base[..base.len() / 2].to_owned(), "cut off"),
        (
            base.replacen("\n\t\t{", "\n<<<<<<< HEAD\n{", 1),
            "merge conflict",
        ),
        (
            base.replacen("Value<data:AAAA", "Value<data:", 1),
            "tiles are missing",
        ),
        (
            base.replacen("Parent[Index<u32:", "Parent[Index<u32:7", 1),
            "form a tree",
        ),
        (format!("FTAX:0;{}", "A[]{".repeat(100_000)), "damaged"),
        (
            fs::read_to_string("data/ui/title.ui").unwrap(),
            "not a scene",
        ),
        ("#####\n#@.G#\n".into(), "not a file from the Fyrox editor"),
    ] {
        let problem = studio
            .try_merge([base, &ours, &damaged], Side::Ours)
            .err()
            .unwrap();
        assert!(
            problem.file.ends_with("theirs.rgs") && problem.cause.contains(cause),
            "{problem}"
        );
    }

    // Whatever merges must be a scene again.
    let numbers = base.match_indices("32:").map(|(at, _)| at + 3);
    for (at, number) in numbers
        .step_by(7)
        .zip(["0", "1", "-1", "4294967295", "NaN"].iter().cycle())
    {
        let end = at + base[at..].find([';', '>']).unwrap();
        let damaged = [&base[..at], number, &base[end..]].concat();
        _ = describe(damaged.as_bytes(), game::TOOLBOX, &names);
        if let Ok(merged) = studio.try_merge([base, &ours, &damaged], Side::Theirs) {
            describe(&merged.bytes, game::TOOLBOX, &names).unwrap();
        }
    }
}
