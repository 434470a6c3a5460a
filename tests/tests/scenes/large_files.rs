//! A scene of many nodes is read and written in groups, and comes out as the engine would have it.

use fyrox::core::visitor::Visitor;
use fyrox::scene::Scene;
use props::Coin;
use proving_ground::playground::{self, LEVELS};
use sim::assets::scene_text;
use sim::scripts;
use sim::scripts::prelude::*;

fn engines_text(scene: &mut Scene) -> String {
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor).unwrap();
    visitor.save_ascii_to_string()
}

/// With overrides, a name that looks like a field, and vacant slots.
fn varied(engine: &check::headless::Headless) -> Scene {
    let mut scene = playground::draft(engine, &format!("@{}G", "oo^".repeat(40))).scene;
    let graph = &mut scene.graph;
    let coins = Vec::from_iter(scripts::all::<Coin>(graph).map(|it| it.0));
    graph[coins[3]].set_name("\">IsResourceInstance<bool:false>InstanceId<uuid:]{");
    graph[coins[4]].set_visibility(false);
    graph[coins[5]].set_enabled(false);
    for &coin in &coins[6..9] {
        let value = &mut scripts::of_mut::<Coin>(graph, coin).unwrap().value;
        value.set_value_and_mark_modified(7);
        (graph[coin].local_transform_mut()).set_scale([2.0; 3].into());
    }
    graph.remove_node(coins[20]);
    graph.remove_node(coins[10]);
    scene
}

#[test]
fn a_large_scene_is_written_and_read_just_as_the_engine_does() {
    let engine = playground::engine();
    let assets = engine.assets();
    for mut scene in [varied(&engine), assets.scene(LEVELS[2].as_ref()).unwrap()] {
        let text = scene_text(&mut scene).unwrap();
        assert!(text == engines_text(&mut scene));

        // Laid out in any other way, it is left to the engine.
        let loose = text.replacen("\tRecords[", "\t Records[", 1);
        let [own, windows, engines] = [text.clone(), text.replace('\n', "\r\n"), loose].map(|it| {
            let mut scene = assets
                .scene_from(it.as_bytes(), "level.rgs".as_ref())
                .unwrap();
            engines_text(&mut scene)
        });
        assert!(own == engines && windows == engines);
    }
}

#[test]
fn a_large_scene_with_a_damaged_copy_of_a_thing_is_refused() {
    let engine = playground::engine();
    let text = scene_text(&mut varied(&engine)).unwrap();
    let (before, after) = text.rsplit_once("Parent[Index<u32:").unwrap();
    for damage in [
        "Parent[Index<u32:9",
        "Parent[Index<u32:x",
        "Uncle[Index<u32:",
    ] {
        let damaged = [before, damage, after].concat();
        let read = (engine.assets()).scene_from(damaged.as_bytes(), "level.rgs".as_ref());
        assert!(
            read.is_err_and(|it| it.cause.contains("damaged")),
            "{damage}"
        );
    }
}
