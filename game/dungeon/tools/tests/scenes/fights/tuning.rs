//! The Inspector's numbers for fights.

use super::*;
use fyrox::core::reflect::Reflect;
use fyrox::graph::NodeMapping;

/// The skeleton's prefab, as it would be after an edit in the Inspector.
fn skeleton(arena: &Playground, edit: impl FnOnce(&mut Enemy)) -> ModelResource {
    let file = "data/prefabs/dungeon/enemies/skeleton.rgs";
    let mut scene = arena.engine.assets().scene(file.as_ref()).unwrap();
    let root = scene.graph.get_root();
    edit(scripts::of_mut(&mut scene.graph, root).unwrap());
    ModelResource::new_embedded(Model::new(NodeMapping::UseHandles, scene))
}

#[test]
fn a_hit_freezes_an_enemy_for_as_long_as_its_prefab_says() {
    let mut arena = Playground::of_file(ARENA);
    let frozen = [0.07, 0.5].map(|seconds| {
        let enemy = skeleton(&arena, |enemy| *enemy.freeze_seconds = seconds);
        let mut run = duel(&mut arena, enemy);
        let before = foe(run.graph()).place();
        run.hit_first(1.0);
        run.until(STILL, |graph| foe(graph).place() != before)
    });
    assert_eq!(frozen[1] - frozen[0], 30 - 4);
}

#[test]
fn an_enemy_can_be_felled_whatever_numbers_its_prefab_has() {
    let mut arena = Playground::of_file(ARENA);
    for number in [0.0, -1.0, 1e9, f32::NAN, f32::INFINITY] {
        let enemy = skeleton(&arena, |enemy| {
            enemy.fields_mut(&mut |fields| {
                for field in fields.iter_mut().filter(|it| it.name != "health") {
                    // Only the fields of this type take it.
                    _ = field
                        .value
                        .field_value_as_reflect_mut()
                        .set(Box::new(number));
                }
            });
        });
        let mut run = duel(&mut arena, enemy);
        assert_eq!(foe(run.graph()).grip.to_bits(), number.to_bits());
        (0..200).for_each(|_| run.endure(STILL));
        run.hit_first(1.0);
        (0..60).for_each(|_| run.endure(STILL));
        run.fell_all();
        run.until(STILL, is_solved);
    }
}
