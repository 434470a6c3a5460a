//! An edit for each warning about the dungeon's rooms, enemies, kits and styles.

use check::content::{Content, has};
use check::headless::Headless;
use check::warnings::Warning;
use dungeon::course::CourseKit;
use dungeon::fight::{Boss, Enemy, FightKit, Threat, attacks};
use dungeon::{DungeonStyle, RoomCard, RoomMarker};
use dungeon_rules::layout::Purpose;
use dungeon_tools::rooms;
use dungeon_tools::rooms::starter;
use fyrox::core::{TypeUuidProvider, pool::Handle, reflect::Reflect};
use fyrox::graph::SceneGraph;
use fyrox::resource::model::ModelResource;
use fyrox::scene::{Scene, base::BaseBuilder, dim2::collider::ColliderBuilder, node::Node};
use proving_ground::playground::engine;
use sim::declared::{Field, set_on};
use sim::field;
use sim::space::{Vec2, move_to};
use std::path::{Path, PathBuf};

const NO_PREFAB: Option<ModelResource> = None;

fn file(prefab: &str) -> PathBuf {
    Path::new(rooms::PREFABS_FOLDER).join(format!("{prefab}.rgs"))
}

struct Bench<'a> {
    engine: &'a Headless,
    scene: Scene,
}

impl<'a> Bench<'a> {
    fn of(engine: &'a Headless, prefab: &str) -> Self {
        let scene = engine.assets().scene(&file(prefab)).unwrap();
        Self { engine, scene }
    }

    fn fight_room(engine: &'a Headless) -> Self {
        let scene = starter::build(&engine.assets(), &file("styles/cave"), Purpose::Fight).unwrap();
        Self { engine, scene }
    }

    /// On the first node that has the script.
    fn set<T: TypeUuidProvider + Default>(
        mut self,
        field: fn(&T) -> Field,
        value: impl Reflect,
    ) -> Self {
        let graph = &mut self.scene.graph;
        let node = Content::of(graph).with::<T>().next().unwrap().handle();
        set_on(&mut graph[node], field, value).unwrap();
        self
    }

    fn moved(mut self, name: &str, (x, y): (f32, f32)) -> Self {
        let (node, _) = self.scene.graph.find_by_name_from_root(name).unwrap();
        move_to(&mut self.scene.graph, node, Vec2::new(-x, y));
        self.scene.graph.update_hierarchical_data();
        self
    }

    fn without<T: TypeUuidProvider>(mut self) -> Self {
        let root = self.scene.graph.get_root();
        let root = &mut self.scene.graph[root];
        let index = root.scripts().position(|one| one.id() == T::type_uuid());
        root.remove_script(index.unwrap());
        self
    }

    fn lines(&self, warnings: Vec<Warning>) -> Vec<String> {
        let line = |warning: Warning| {
            let node = self.scene.graph[warning.node].name();
            let kind = serde_json::to_value(warning.kind).unwrap();
            format!("{} on {node}: {}", kind.as_str().unwrap(), warning.message)
        };
        warnings.into_iter().map(line).collect()
    }

    fn warnings(&self) -> Vec<String> {
        let resources = &self.engine.engine.resource_manager;
        self.lines(game::TOOLBOX.warnings(Content::of(&self.scene.graph), resources))
    }

    #[track_caller]
    fn warns_only(self, start: &str) {
        let all = self.warnings();
        assert!(all.len() == 1 && all[0].starts_with(start), "{all:#?}");
    }
}

#[test]
fn a_new_room_of_every_style_and_kind_has_no_warning() {
    let engine = &engine();
    for style in rooms::style_files() {
        for (purpose, name) in Purpose::ALL {
            let scene = starter::build(&engine.assets(), &style, purpose).unwrap();
            assert_eq!(Bench { engine, scene }.warnings(), [""; 0], "{name}");
        }
    }
}

#[test]
fn a_rooms_flaw_is_put_on_the_node_to_change() {
    let engine = &engine();
    let room = || Bench::fight_room(engine);
    let prefab = |name| Some(engine.assets().prefab(&file(name)).unwrap());
    (room().moved("Enemy Marker 2", (0.0, 3.0)))
        .warns_only("bad_room on Enemy Marker 2: The enemy marker is in a wall");
    (room().moved("Door Socket 3", (5.0, 5.0)))
        .warns_only("bad_room on Door Socket 3: The socket marker is not on the outer wall");
    (room().set(|it: &RoomCard| field!(it.boss), true))
        .warns_only("bad_room on Room: A boss room needs");
    (room().set(|it: &RoomCard| field!(it.fight), false))
        .warns_only("bad_room on Room: The room serves as nothing");
    (room().set(|it: &RoomCard| field!(it.style), NO_PREFAB))
        .warns_only("bad_terrain on Room: The room cannot be used: its Style");
    (room().set(|it: &RoomMarker| field!(it.kind), "dragon".to_owned()))
        .warns_only("bad_room on Door Socket: The room cannot be used: the marker");
    (room().set(|it: &RoomMarker| field!(it.enemy), prefab("enemies/bat")))
        .warns_only("bad_room on Door Socket: Only an enemy marker");
    (Bench::of(engine, "room_parts/enemy").set(|it: &RoomMarker| field!(it.enemy), prefab("door")))
        .warns_only("missing_resource on Enemy Marker: A prefab in its Enemy is not an enemy");
}

#[test]
fn an_enemy_must_attack_be_seen_and_be_announced() {
    let engine = &engine();
    let skeleton = || Bench::of(engine, "enemies/skeleton");
    let door = Some(engine.assets().prefab(&file("door")).unwrap());
    (skeleton().without::<attacks::Swipe>()).warns_only("no_attack on Skeleton: It has no attack");
    (skeleton().set(|it: &attacks::Swipe| field!(it.threat), NO_PREFAB))
        .warns_only("missing_resource on Skeleton: Its Threat is empty");
    (skeleton().set(|it: &attacks::Swipe| field!(it.threat), door))
        .warns_only("missing_resource on Skeleton: A prefab in its Threat is not a threat");
    (skeleton().set(|it: &Enemy| field!(it.picture), Handle::<Node>::NONE))
        .warns_only("missing_link on Skeleton: Its Picture is empty");
    (skeleton().set(|it: &Enemy| field!(it.portal), Handle::<Node>::NONE))
        .warns_only("missing_link on Skeleton: Its Portal is empty");
    let mut solid = skeleton();
    ColliderBuilder::new(BaseBuilder::new()).build(&mut solid.scene.graph);
    solid.warns_only("spare_part on Skeleton: An enemy takes no collider");
    (Bench::of(engine, "fight/threats/claw")
        .set(|it: &Threat| field!(it.mark), Handle::<Node>::NONE))
    .warns_only("missing_link on Claw: Nothing announces");

    let warden = || Bench::of(engine, "enemies/warden");
    (warden().without::<Enemy>()).warns_only("missing_part on Warden: It has the Dungeon Boss");
    (warden().set(|it: &attacks::Summon| field!(it.enemy), NO_PREFAB))
        .warns_only("missing_resource on Call");
    let mut tired = warden().set(|it: &Boss| field!(it.phases), 2u32);
    for node in tired.scene.graph.linear_iter_mut() {
        if has::<attacks::Attack>(node) {
            set_on(node, |it: &attacks::Attack| field!(it.last_phase), 1u32).unwrap();
        }
    }
    tired.warns_only("no_attack on Warden: It has no attack that hurts in phase 2");
}

#[test]
fn a_style_and_its_kits_must_be_filled_in() {
    let engine = &engine();
    let door = Some(engine.assets().prefab(&file("door")).unwrap());
    let says = |bench: Bench, words: &str| {
        let all = bench.warnings();
        assert!(all.len() == 1 && all[0].contains(words), "{all:#?}");
    };
    let style = || Bench::of(engine, "styles/stone");
    let kit = || Bench::of(engine, "fight/stone_kit");
    let course_kit = Bench::of(engine, "course/kit");
    says(
        style().set(|it: &DungeonStyle| field!(it.title), " ".to_owned()),
        "Its Title is empty. Type",
    );
    says(
        style().set(|it: &DungeonStyle| field!(it.torch), NO_PREFAB),
        "Its Torch is empty. Drag",
    );
    says(
        style().set(|it: &DungeonStyle| field!(it.fight_kit), door.clone()),
        "not a fight kit",
    );
    says(
        kit().set(|it: &FightKit| field!(it.enemies), vec![NO_PREFAB]),
        "Its Enemies is empty",
    );
    says(
        kit().set(|it: &FightKit| field!(it.enemies), vec![door]),
        "not an enemy",
    );
    says(
        kit().set(|it: &FightKit| field!(it.boss), NO_PREFAB),
        "Its Boss is empty",
    );
    says(
        course_kit.set(|it: &CourseKit| field!(it.lift), NO_PREFAB),
        "Its Lift is empty",
    );
}

#[test]
fn a_copied_style_needs_rooms_and_a_name_of_its_own() {
    let (engine, mut surveys) = (&engine(), game::TOOLBOX.surveys());
    let style = Bench::of(engine, "styles/stone");
    let mut saved_as = |name| {
        let content = Content::of(&style.scene.graph);
        style.lines(surveys.of_file(content, &file(name), &engine.assets()))
    };
    assert_eq!(saved_as("styles/stone"), [""; 0]);
    let copied = saved_as("styles/copy");
    assert!(copied[0].contains("No room has this style"), "{copied:#?}");
    assert!(
        copied[1].contains("stone.rgs has the same Name"),
        "{copied:#?}"
    );
}
