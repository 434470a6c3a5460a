//! The check and scripts that it has never seen.

use super::*;
use fyrox::asset::untyped::ResourceKind;
use fyrox::core::Uuid;
use fyrox::graph::NodeMapping;
use fyrox::resource::model::Model;
use fyrox::scene::dim2::rigidbody::RigidBody;
use props::{Coin, Hazard, Pulse};
use re::Graveyard;
use rules::run::Outcome;
use sim::scripts;
use sim::scripts::prelude::*;
use sim::space::move_to;

/// Sends the hero of either mode four tiles to the right.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "8f1f5a52-6d0b-4f0e-9d0c-5b7e1c0a7001")]
#[visit(optional)]
struct Teleporter {}

impl Behaviour for Teleporter {
    fn touched(&mut self, tick: &mut Tick) -> GameResult {
        let square = scripts::all::<SquareHero>(tick.graph).map(|(node, _)| node);
        let walker = scripts::all::<Hero>(tick.graph).map(|(node, _)| node);
        let (hero, exit) = (
            square.chain(walker).next(),
            tick.place() + mirror(Vec2::x() * 4.0),
        );
        move_to(tick.graph, hero.unwrap(), exit);
        Ok(())
    }
}

impl_script!(Teleporter);

#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "8f1f5a52-6d0b-4f0e-9d0c-5b7e1c0a7002")]
#[visit(optional)]
struct Spring {}

impl Behaviour for Spring {
    fn touched(&mut self, tick: &mut Tick) -> GameResult {
        let hero = ReLevel::of(tick.graph)?.hero();
        let body = tick.graph.try_get_mut_of_type::<RigidBody>(hero)?;
        body.set_lin_vel(Vec2::new(body.lin_vel().x, 32.0));
        Ok(())
    }
}

impl_script!(Spring);

/// The manual's script, which says what it does.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "8f1f5a52-6d0b-4f0e-9d0c-5b7e1c0a7003")]
#[visit(optional)]
struct Fuse {}

impl Behaviour for Fuse {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        if tick.run.tick() >= 60 {
            tick.graph[tick.node].set_enabled(false);
        }
        Ok(())
    }
}

impl Declared for Fuse {
    fn powers(&self) -> Vec<Power> {
        vec![Power::Vanishes]
    }
}

impl_script!(Fuse);

const WALLED_IN: &str = "#########\n#@.o.#.G#\n#########";

trait Scripting: Sized {
    fn with<T: ScriptTrait>(self, script: impl ScriptTrait) -> Self;
    fn learn_scripts(&self);
    fn words(&mut self) -> String;
    fn is_cleared_by_going_right(&mut self) -> bool;
}

impl Scripting for Playground {
    /// Adds a new script to the first node that has a `T`.
    fn with<T: ScriptTrait>(mut self, script: impl ScriptTrait) -> Self {
        self.learn_scripts();
        let graph = &mut self.level.scene.graph;
        let (node, _) = scripts::all::<T>(graph).next().unwrap();
        graph[node].add_script(script);
        self
    }

    fn learn_scripts(&self) {
        ScriptList::new(
            &self.engine.engine.serialization_context.script_constructors,
            "tests",
        )
        .add::<Teleporter>("Teleporter")
        .add::<Spring>("Spring")
        .add_declared::<Fuse>("Fuse");
    }

    fn words(&mut self) -> String {
        assert!(self.might_be_cleared());
        check::audit::in_words(&self.check().answer)
    }

    fn is_cleared_by_going_right(&mut self) -> bool {
        let mut run = self.start();
        run.play(std::iter::repeat_n(RIGHT, 300)).unwrap();
        run.result().unwrap().outcome == Outcome::Cleared
    }
}

#[test]
fn a_teleporter_makes_the_check_unsure_of_a_sealed_goal() {
    for palette in [&re_tools::PALETTE, &gauntlet_tools::PALETTE] {
        let level = |drawing| Playground::made_with(palette, drawing, |_| {});
        level(WALLED_IN).impossible("walls");
        let mut playground = level(WALLED_IN).with::<Coin>(Teleporter {});
        assert!(playground.is_cleared_by_going_right() && playground.might_be_cleared());

        // Here it leads nowhere.
        let words = level("##########\n#o....@#G#\n##########")
            .with::<Coin>(Teleporter {})
            .words();
        assert!(words.starts_with("No way found."), "{words}");
        let doubt = "the script Teleporter on \"Coin\" does not say what it can do.";
        assert!(words.contains(doubt), "{words}");
    }
}

#[test]
fn a_spring_makes_the_check_unsure_of_a_goal_out_of_reach() {
    let level = |ground: &str| {
        let drawing = format!(
            "...........G\n{}{ground}####\n############",
            "........####\n".repeat(7)
        );
        Playground::made_with(&re_tools::PALETTE, &drawing, |draft| {
            *inspect::<Graveyard>(draft).most_corpses = 0
        })
    };
    level(".@....o.").impossible("jumping reach");
    let mut playground = level(".@....o.").with::<Coin>(Spring {});
    assert!(playground.is_cleared_by_going_right() && playground.might_be_cleared());
    // Here it is too far from the wall.
    let far = format!(
        "{0}...G\n{1}o{2}@####\n{3}",
        ".".repeat(30),
        format!("{}####\n", ".".repeat(30)).repeat(7),
        ".".repeat(28),
        "#".repeat(34)
    );
    let words = Playground::made_with(&re_tools::PALETTE, &far, |draft| {
        *inspect::<Graveyard>(draft).most_corpses = 0
    })
    .with::<Coin>(Spring {})
    .words();
    assert!(words.contains("the script Spring on \"Coin\""), "{words}");
}

#[test]
fn a_script_in_a_prefab_that_the_level_spawns_counts_too() {
    let mut playground = re_level(WALLED_IN);
    playground.learn_scripts();
    let corpse = "data/prefabs/re/corpse.rgs".as_ref();
    let mut scene = playground.engine.assets().scene(corpse).unwrap();
    let root = scene.graph.get_root();
    scene.graph[root].add_script(Teleporter {});
    let model = Model::new(NodeMapping::UseHandles, scene);
    let graph = &mut playground.level.scene.graph;
    let (graveyard, _) = scripts::all::<Graveyard>(graph).next().unwrap();
    *scripts::of_mut::<Graveyard>(graph, graveyard)
        .unwrap()
        .corpse = Some(ModelResource::new_ok(
        Uuid::new_v4(),
        ResourceKind::Embedded,
        model,
    ));
    let words = playground.words();
    assert!(
        words.contains("Teleporter on \"Corpse\", which the level spawns,"),
        "{words}"
    );
}

#[test]
fn a_script_that_says_what_it_does_is_taken_at_its_word() {
    re_level(WALLED_IN)
        .with::<Coin>(Fuse {})
        .impossible("walls");

    let behind_a_saw = || re_level("....######\n.@...*..G#\n##########");
    behind_a_saw().impossible("hazards");
    assert!(behind_a_saw().with::<Hazard>(Fuse {}).might_be_cleared());
}

#[test]
fn a_shipped_script_that_is_turned_on_the_hero_proves_nothing() {
    let mut playground = re_level(WALLED_IN);
    let graph = &playground.level.scene.graph;
    let (hero, _) = scripts::all::<SquareHero>(graph).next().unwrap();
    let shape = sim::colliders(graph, hero).next().unwrap().handle();
    let mut pulse = Pulse::default();
    *pulse.hit_area = shape;
    playground = playground.with::<Coin>(pulse);
    assert!(playground.might_be_cleared());
}

#[test]
fn every_script_in_a_shipped_level_with_a_goal_says_what_it_does() {
    let engine = engine();
    for mode in ["gauntlet", "re"].map(|name| game::ROSTER.named(name).unwrap()) {
        for file in sim::mode::level_files(mode) {
            let level = engine.load(&file).unwrap();
            for node in level.scene.graph.linear_iter() {
                let mut powers = node.scripts().map(sim::declared::powers_of);
                assert!(powers.all(|it| it.is_some()), "{}", node.name());
            }
        }
    }
}
