use fyrox::engine::ApplicationLoopController;
use fyrox::graph::SceneGraph;
use fyrox::scene::camera::{OrthographicProjection, Projection};
use fyrox::scene::{Scene, tilemap::TileMap};
use fyroxed_base::settings::scene::{NodeInfo, SceneCameraSettings};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};
use game::dungeon::Drawing;
use game::space::{half_view, place_of};
use rules::grid::Cell;

const PREFABS: &str = "data/prefabs/gauntlet";

/// How much of a scene with no camera is shown, as half its height in tiles.
const PREFAB_HALF_HEIGHT: f32 = 2.5;

/// Opens every scene in the 2D view, looking where its camera does or at a room's middle, with its node tree folded
/// and the prefabs at hand.
#[derive(Default)]
pub struct FirstView {
    /// Opening a tab resets the zoom, so it is set again afterwards.
    pending: Option<Projection>,
}

fn first_view(scene: &Scene) -> SceneCameraSettings {
    let camera = scene.graph.linear_iter().find(|node| node.is_camera());
    let is_large = camera.is_some()
        || scene
            .graph
            .linear_iter()
            .any(|node| node.cast::<TileMap>().is_some() || node.local_transform().scale().y > 8.0);
    let vertical_size = if is_large {
        half_view().y + 1.0
    } else {
        PREFAB_HALF_HEIGHT
    };
    let room = Drawing::read(&scene.graph, scene.graph.get_root()).ok();
    let middle = room.map(|room| {
        let (first, tiles) = (Cell::default(), &room.layout.tiles);
        let last = first.step(tiles.width() - 1, tiles.height() - 1);
        (room.place_of(first) + room.place_of(last)) / 2.0
    });
    SceneCameraSettings {
        position: (middle.or(camera.map(place_of)))
            .unwrap_or_default()
            .push(0.0),
        projection: Projection::Orthographic(OrthographicProjection {
            vertical_size,
            ..Default::default()
        }),
        ..Default::default()
    }
}

impl EditorPlugin for FirstView {
    fn on_start(&mut self, editor: &mut Editor) {
        editor
            .message_sender
            .send(Message::SetAssetBrowserCurrentDir(PREFABS.into()));
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        if let Message::AddScene { scene, path } = message {
            let settings = editor
                .settings
                .data_mut()
                .scene_settings
                .entry(path.clone())
                .or_default();
            if settings.camera_settings.projection.is_perspective() {
                settings.camera_settings = first_view(scene);
            }
            self.pending = Some(settings.camera_settings.projection.clone());
            for (node, _) in scene
                .graph
                .pair_iter()
                .filter(|&(node, _)| node != scene.graph.get_root())
            {
                settings
                    .node_infos
                    .entry(node.into())
                    .or_insert(NodeInfo { is_expanded: false });
            }
        }
    }

    /// A new instance starts folded too.
    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        let nodes = crate::tab::content(editor)
            .into_iter()
            .flat_map(|content| content.nodes());
        let instances: Vec<_> = nodes
            .filter(|node| node.is_resource_instance_root())
            .map(|node| node.handle())
            .collect();
        let file = editor.scenes.current_scene_entry_ref().path.as_ref();
        if let Some(settings) =
            file.and_then(|file| editor.settings.data_mut().scene_settings.get_mut(file))
        {
            for node in instances {
                settings
                    .node_infos
                    .entry(node.into())
                    .or_insert(NodeInfo { is_expanded: false });
            }
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if let Some(projection) = self.pending.take() {
            editor
                .message_sender
                .send(Message::SetEditorCameraProjection(projection));
        }
    }
}
