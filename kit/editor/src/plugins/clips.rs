//! Lets the Inspector edit a picture's clips, and keeps rectangles cut right when their sheet grows.

use fyrox::core::{math::Rect, reflect::GetField, reflect::Reflect};
use fyrox::engine::ApplicationLoopController;
use fyrox::graph::SceneGraph;
use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer;
use fyrox::gui::inspector::editors::collection::VecCollectionPropertyEditorDefinition;
use fyrox::gui::inspector::editors::inspectable::InspectablePropertyEditorDefinition;
use fyrox::resource::{model::Model, texture::TextureImportOptions};
use fyrox::scene::{Scene, dim2::rectangle::Rectangle, graph::Graph};
use fyroxed_base::{Editor, plugin::EditorPlugin};
use sim::animation::{Clip, Sheets, Shelf};

#[derive(Default)]
pub struct Clips {
    /// How many pictures had been loaded, and how many files and scenes were held, at the last cut.
    seen: Option<(u64, usize, usize)>,
}

impl Clips {
    pub fn new(editors: &PropertyEditorDefinitionContainer) -> Self {
        editors.insert(InspectablePropertyEditorDefinition::<Clip>::new());
        editors.insert(VecCollectionPropertyEditorDefinition::<Clip>::new());
        editors.insert(VecCollectionPropertyEditorDefinition::<i32>::new());
        editors.insert(InspectablePropertyEditorDefinition::<TextureImportOptions>::new());
        Self::default()
    }
}

/// It is no edit, so an instance does not come to override its prefab.
fn set_quietly(rectangle: &mut Rectangle, uv: Rect<f32>) {
    rectangle.field_mut("uv_rect", &mut |field| {
        let Some(field) = field else { return };
        field.as_inheritable_variable_mut(&mut |variable| {
            let Some(variable) = variable else { return };
            let flags = variable.flags();
            let _ = variable.inner_value_mut().set(Box::new(uv));
            variable.set_flags(flags);
        });
    });
}

fn cut(graph: &mut Graph) {
    let mut sheets = Sheets::default();
    for node in graph.linear_iter_mut() {
        if let Some(rectangle) = node.cast_mut::<Rectangle>()
            && let Some(sheet) = sheets.of(rectangle.material())
            && let Some(look) = sheet.look(rectangle)
            && look.uv.size != rectangle.uv_rect().size
        {
            set_quietly(rectangle, look.uv);
        }
    }
}

impl EditorPlugin for Clips {
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let (engine, loads) = (&mut editor.engine, Shelf::loads());
        let resources = engine.resource_manager.state();
        let files = resources.count_registered_resources();
        let now = Some((loads, files, engine.scenes.iter().count()));
        if now == self.seen || resources.count_pending_resources() > 0 {
            return;
        }
        let held = resources.resources();
        drop(resources);
        self.seen = now;
        for prefab in held.iter().filter_map(|it| it.try_cast::<Model>()) {
            if let Some(prefab) = prefab.data_ref().as_loaded_mut() {
                prefab.get_field_mut::<Scene>("scene", &mut |scene| {
                    scene.into_iter().for_each(|it| cut(&mut it.graph));
                });
            }
        }
        (engine.scenes.iter_mut()).for_each(|scene| cut(&mut scene.graph));
    }
}
