use crate::modes::Modes;
use check::content::Content;
use fyrox::engine::ApplicationLoopController;
use fyrox::graph::SceneGraph;
use fyrox::scene::camera::{OrthographicProjection, Projection};
use fyrox::scene::{Scene, tilemap::TileMap};
use fyroxed_base::settings::scene::{NodeInfo, SceneCameraSettings};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};
use sim::space::{half_view, place_of};
use std::path::Path;

/// How much of a scene with no camera is shown, as half its height in tiles.
const PREFAB_HALF_HEIGHT: f32 = 2.5;

/// Opens every scene in the 2D view, looking where its camera does or at a piece's middle, with its
/// node tree folded and the first mode's prefabs at hand.
pub struct FirstView {
    modes: Modes,
    /// Opening a tab resets the zoom, so it is set again afterwards.
    pending: Option<Projection>,
}

impl FirstView {
    pub fn new(modes: Modes) -> Self {
        Self {
            modes,
            pending: None,
        }
    }
}

fn first_view(scene: &Scene, modes: Modes) -> SceneCameraSettings {
    let camera = scene.graph.linear_iter().find(|node| node.is_camera());
    let content = Content::of(&scene.graph);
    let is_large = camera.is_some()
        || modes.toolbox.palette_of(content).is_some()
        || scene
            .graph
            .linear_iter()
            .any(|node| node.cast::<TileMap>().is_some() || node.local_transform().scale().y > 8.0);
    let vertical_size = if is_large {
        half_view().y + 1.0
    } else {
        PREFAB_HALF_HEIGHT
    };
    let frame = modes
        .piece_of(content)
        .and_then(|piece| piece.frame(content));
    let tiles = || Some(sim::Terrain::read(&scene.graph).ok()?.bounds());
    let bounds = (frame.map(|it| it.bounds)).or_else(|| camera.is_none().then(tiles)?);
    let middle = bounds.map(|it| (it.min + it.max) / 2.0);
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
        let modes = self.modes.toolbox.lineup.modes.iter();
        let mut folders = modes.map(|mode| Path::new("data/prefabs").join(mode.name()));
        if let Some(folder) = folders.find(|folder| folder.is_dir()) {
            editor
                .message_sender
                .send(Message::SetAssetBrowserCurrentDir(folder));
        }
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
                settings.camera_settings = first_view(scene, self.modes);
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
