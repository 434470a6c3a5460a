//! A copy is independent of its original, and a file that is moved is still the same file.

use crate::designer::{Designer, Project, content, named};
use crate::palette::GAUNTLET;
use check::headless::Headless;
use desktop_tests::wait_until;
use fyrox::asset::manager::ResourceManager;
use fyrox::core::futures::executor::block_on;
use fyrox::graph::SceneGraph;
use fyrox::gui::{message::KeyCode, window::Window};
use fyrox::material::MaterialResource;
use fyrox::resource::model::Model;
use fyrox::scene::tilemap::tileset::{TileSet, TileSetPageSource};
use fyrox::scene::{dim2::rectangle::Rectangle, graph::Graph, tilemap::TileMap};
use fyroxed_base::asset::item::AssetItemMessage;
use fyroxed_base::plugins::inspector::editors::texture::{TextureEditor, TextureEditorMessage};
use fyroxed_base::{Editor, Message};
use std::fs;

const COIN: &str = "data/prefabs/gauntlet/coin.rgs";
/// Before the original in any order that a folder is listed in.
const COPY: &str = "data/prefabs/gauntlet/a_penny.rgs";
const WALLS: &str = "data/tiles/gauntlet_walls.tileset";
const WALLS_COPY: &str = "data/tiles/moss.tileset";
const RED: &str = "data/sprites/perks/duet.png";
const BLUE: &str = "data/sprites/perks/long_haul.png";

fn meta(file: &str) -> String {
    fs::read_to_string(format!("{file}.meta")).unwrap_or_default()
}

fn copy_with_meta(from: &str, to: &str) {
    fs::copy(from, to).unwrap();
    fs::copy(format!("{from}.meta"), format!("{to}.meta")).unwrap();
}

fn sprite(graph: &Graph) -> MaterialResource {
    let mut sprites = (graph.linear_iter()).filter_map(|node| node.cast::<Rectangle>());
    (**sprites.next().unwrap().material()).clone()
}

/// Of a prefab or a tile set, as other files get it.
fn material_in(resources: &ResourceManager, file: &str) -> MaterialResource {
    if file.ends_with("rgs") {
        let prefab = block_on(resources.request::<Model>(file)).unwrap();
        return sprite(&prefab.data_ref().get_scene().graph);
    }
    let tiles = block_on(resources.request::<TileSet>(file)).unwrap();
    match &tiles.data_ref().pages.values().next().unwrap().source {
        TileSetPageSource::Atlas(atlas) => atlas.material.clone(),
        _ => panic!("{file} has no atlas"),
    }
}

fn picture(resources: &ResourceManager, material: &MaterialResource) -> String {
    let texture = material.data_ref().texture("diffuseTexture").unwrap();
    let file = resources.resource_path(&texture).unwrap();
    file.display().to_string()
}

fn picture_in(resources: &ResourceManager, file: &str) -> String {
    picture(resources, &material_in(resources, file))
}

/// As a game that starts now draws them, when it loads them in this order.
fn played<const COUNT: usize>(files: [&str; COUNT]) -> [String; COUNT] {
    let game = Headless::new(game::TOOLBOX).unwrap();
    files.map(|file| picture_in(&game.engine.resource_manager, file))
}

fn sprite_of(
    editor: &Editor,
    thing: &str,
) -> (
    fyrox::core::pool::Handle<fyrox::scene::node::Node>,
    MaterialResource,
) {
    let mut parts = content(editor)
        .graph
        .traverse_iter(named(editor, thing).handle());
    let found = parts.find_map(|(at, part)| Some((at, part.cast::<Rectangle>()?.material())));
    found
        .map(|(at, material)| (at, (**material).clone()))
        .unwrap()
}

impl Designer {
    /// Through the Material Editor, which is open.
    fn pick_picture(&self, file: &'static str) {
        self.with(move |editor| {
            let ui = editor.engine.user_interfaces.first();
            let is_in_it = |picker| {
                let (_, window) = ui.find_up(picker, &mut |it| it.cast::<Window>().is_some())?;
                let title =
                    ui.try_get_of_type::<fyrox::gui::text::Text>(window.cast::<Window>()?.title);
                title.ok()?.text().starts_with("Material").then_some(picker)
            };
            let pickers = ui
                .pair_iter()
                .filter(|(_, it)| it.cast::<TextureEditor>().is_some());
            let picker = pickers.filter_map(|(picker, _)| is_in_it(picker)).next();
            let texture = editor.engine.resource_manager.request(file);
            ui.send(
                picker.unwrap(),
                TextureEditorMessage::Texture(Some(texture)),
            );
        });
    }

    fn shown(&self, file: &'static str) -> String {
        self.with(|editor| picture_in(&editor.engine.resource_manager, file))
    }

    fn wait_for_own_id(&self, copy: &'static str, original: &str) {
        let is_own = || ![String::new(), meta(original)].contains(&meta(copy));
        wait_until("an id", || Ok(is_own().then_some(()))).unwrap();
        self.with(|_| ());
    }
}

#[test]
fn a_retextured_copy_of_a_prefab_is_shown_saved_and_played_and_its_original_is_as_it_was() {
    let project = Project::new();
    let ([gold], id) = (played([COIN]), meta(COIN));
    project.edit(GAUNTLET, |designer| {
        copy_with_meta(COIN, COPY);
        designer.wait_for_own_id(COPY, COIN);
        assert_eq!(designer.shown(COPY), gold);
        designer.open(COIN);
        designer.open(COPY);
        designer.send(|editor| Message::OpenMaterialEditor(sprite(content(editor).graph)));
        designer.pick_picture(RED);
        designer.save();
        designer.wait("the saved prefab", |editor| {
            picture_in(&editor.engine.resource_manager, COPY) == RED
        });
        assert_eq!(designer.shown(COIN), gold);
        designer.open(COIN);
        designer.save();
    });
    assert_eq!(meta(COIN), id);
    assert_eq!(played([COIN, COPY]), [&gold, RED]);
    assert_eq!(played([COPY, COIN]), [RED, &gold]);
}

#[test]
fn a_retextured_copy_of_a_tile_set_is_saved_at_each_change_and_undo() {
    let project = Project::new();
    let original = fs::read(WALLS).unwrap();
    project.edit(GAUNTLET, |designer| {
        let stone = designer.shown(WALLS);
        fs::copy(WALLS, WALLS_COPY).unwrap();
        designer.wait_for_own_id(WALLS_COPY, WALLS);
        designer.send(|editor| {
            Message::OpenMaterialEditor(material_in(&editor.engine.resource_manager, WALLS_COPY))
        });
        for picture in [RED, BLUE] {
            designer.pick_picture(picture);
            assert_eq!(
                [WALLS, WALLS_COPY].map(|it| designer.shown(it)),
                [&stone, picture]
            );
            assert_eq!(played([WALLS, WALLS_COPY]), [&stone, picture]);
        }
        designer.ctrl(KeyCode::KeyZ);
        assert_eq!(designer.shown(WALLS_COPY), RED);
        assert_eq!(played([WALLS_COPY, WALLS]), [RED, &stone]);

        crate::pulling::pull(WALLS_COPY, &meta(RED)[20..56], &meta(BLUE)[20..56]);
        designer.wait("the pulled tile set", |editor| {
            picture_in(&editor.engine.resource_manager, WALLS_COPY) == BLUE
        });
    });
    assert!(fs::read(WALLS).unwrap() == original);
}

#[test]
fn retexturing_an_instance_overrides_it_alone_and_undo_takes_that_back() {
    Project::new().edit(GAUNTLET, |designer| {
        let pictures = || {
            designer.with(|editor| {
                let of =
                    |thing| picture(&editor.engine.resource_manager, &sprite_of(editor, thing).1);
                ["Coin", "Coin 2"].map(of)
            })
        };
        let (gold, before) = (designer.shown(COIN), designer.save());
        designer.send(|editor| Message::SelectObject {
            handle: sprite_of(editor, "Coin").0.into(),
        });
        designer.send(|editor| Message::OpenMaterialEditor(sprite_of(editor, "Coin").1));
        assert!(designer.save() == before);
        designer.pick_picture(RED);
        assert_eq!(pictures(), [RED, &gold]);
        assert!(designer.save().concat().contains(&meta(RED)[20..56]));
        designer.ctrl(KeyCode::KeyZ);
        assert_eq!(pictures(), [&*gold, &gold]);
        assert!(designer.save() == before);
    });
}

#[test]
fn a_pasted_tile_map_has_tiles_of_its_own() {
    Project::new().edit(GAUNTLET, |designer| {
        designer.click(designer.tile_of("Coin"));
        designer.send(|editor| Message::SelectObject {
            handle: named(editor, "Walls").handle().into(),
        });
        designer.ctrl(KeyCode::KeyC);
        designer.ctrl(KeyCode::KeyV);
        let tiles = designer.with(|editor| {
            let maps = content(editor)
                .nodes()
                .filter(|it| it.name().starts_with("Walls"));
            Vec::from_iter(maps.filter_map(|map| Some(map.cast::<TileMap>()?.tiles()?.key())))
        });
        assert!(matches!(tiles[..], [old, new] if old != new), "{tiles:?}");
    });
}

#[test]
fn a_game_that_is_the_first_to_see_a_copy_leaves_the_id_with_the_original() {
    let _project = Project::new();
    let ([gold], id) = (played([COIN]), meta(COIN));
    for copy in [COPY, "data/prefabs/gauntlet/z_penny.rgs"] {
        copy_with_meta(COIN, copy);
        crate::pulling::pull(copy, &meta(&gold)[20..56], &meta(RED)[20..56]);
        assert_eq!(played([copy, COIN]), [RED, &gold]);
        assert!(meta(COIN) == id && meta(copy) != id);
    }
}

#[test]
fn a_moved_file_keeps_its_id_its_tab_and_what_belongs_to_it() {
    const OLD: &str = "data/levels/re/old.rgs";
    const NEW: &str = "data/levels/re/10_new.rgs";
    const SAVED_AS: &str = "data/levels/re/saved_as.rgs";
    let project = Project::new();
    fs::copy(GAUNTLET, OLD).unwrap();
    fs::write("data/levels/re/old.replay", "proof").unwrap();
    project.edit(OLD, |designer| {
        let id = meta(OLD);
        // As the Rename dialog does it.
        designer.with(|editor| {
            block_on((editor.engine.resource_manager).move_resource_by_path(OLD, NEW, false))
                .unwrap()
        });
        designer.wait_for_tab(NEW);
        designer.save();
        assert!(meta(NEW) == id && !fs::exists(OLD).unwrap());
        assert!(fs::exists("data/levels/re/10_new.replay").unwrap());

        // As a file manager does it.
        designer.with(|_| fs::rename(NEW, OLD).unwrap());
        designer.wait_for_tab(OLD);
        assert_eq!(meta(OLD), id);

        designer.send(|editor| Message::SaveScene {
            id: editor.scenes.current_scene_entry_ref().id,
            path: SAVED_AS.into(),
        });
        designer.wait_for_own_id(SAVED_AS, OLD);
        assert_eq!(meta(OLD), id);
        assert_eq!(designer.read(crate::pulling::QUESTION), None);

        designer.with(|_| fs::rename(RED, "data/sprites/duet.png").unwrap());
        let icon = || {
            rules::perk::Asset::read("data/perks/duet.perk".as_ref())
                .unwrap()
                .icon
        };
        wait_until("the icon", || {
            Ok((icon() == "data/sprites/duet.png").then_some(()))
        })
        .unwrap();
    });
}

#[test]
fn dropping_on_a_folder_replaces_no_file_and_leaves_none_behind() {
    Project::new().edit(GAUNTLET, |designer| {
        let drop_on = |from: &'static str, folder: &'static str| {
            designer.with(move |editor| {
                let (src_item_path, dest_dir) = (from.into(), folder.into());
                let ui = editor.engine.user_interfaces.first();
                ui.post(
                    ui.root(),
                    AssetItemMessage::MoveTo {
                        src_item_path,
                        dest_dir,
                    },
                );
            });
            designer.with(|_| ());
        };
        let other = fs::read("data/prefabs/re/saw.rgs").unwrap();
        drop_on("data/prefabs/gauntlet/saw.rgs", "data/prefabs/re");
        designer.wait_to_read(
            &["Nothing was changed"],
            &["data/prefabs/re/saw.rgs already"],
        );
        assert!(fs::read("data/prefabs/re/saw.rgs").unwrap() == other);

        fs::write("data/templates/new/notes.txt", "mine").unwrap();
        drop_on("data/templates/new", "data/levels");
        designer.wait_for_tab("data/levels/new/gauntlet.rgs");
        assert!(fs::exists("data/levels/new/notes.txt").unwrap());
    });
}

#[test]
fn a_changed_prefab_reaches_open_tabs_and_the_prefabs_around_it() {
    fn has_red(editor: &Editor, graph: &Graph) -> bool {
        let mut sprites = graph.linear_iter().filter_map(|it| it.cast::<Rectangle>());
        sprites.any(|it| picture(&editor.engine.resource_manager, it.material()) == RED)
    }
    Project::new().edit(GAUNTLET, |designer| {
        let outer = designer.with(|editor| {
            block_on(editor.engine.resource_manager.request::<Model>(GAUNTLET)).unwrap()
        });
        crate::pulling::pull(
            COIN,
            &meta(&designer.shown(COIN))[20..56],
            &meta(RED)[20..56],
        );
        designer.wait("the tab", |editor| has_red(editor, content(editor).graph));
        designer.wait("the outer prefab", move |editor| {
            let graph = outer.data_ref().get_scene().clone_one_to_one().0.graph;
            has_red(editor, &graph)
        });
    });
}
