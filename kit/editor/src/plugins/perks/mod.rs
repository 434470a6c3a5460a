//! A perk's asset in the Inspector.
//!
//! The stock Inspector would do, but it does not save an undo, and it reloads the file that it has
//! just saved over whatever has been typed since. So here the file is the only copy: each change is
//! written at once, and the form follows the file.

mod edit;
mod form;
mod thumbnail;

use crate::widgets::replace_children;
use edit::Edit;
use form::Form;
use fyrox::asset::Resource;
use fyrox::core::{TypeUuidProvider, pool::Handle};
use fyrox::engine::ApplicationLoopController;
use fyrox::graph::SceneGraph;
use fyrox::gui::{
    UiNode, message::UiMessage, stack_panel::StackPanelBuilder, widget::WidgetBuilder,
};
use fyroxed_base::asset::item::{AssetItem, AssetItemMessage};
use fyroxed_base::plugins::inspector::InspectorPlugin;
use fyroxed_base::{Editor, plugin::EditorPlugin};
use host::{Perk, PerkJudge};
use rules::perk::PERK_EXTENSION;
use std::path::PathBuf;

pub struct PerkFields {
    judge: PerkJudge,
    panel: Handle<UiNode>,
    form: Option<Form>,
    /// The file that the asset browser has highlighted last.
    highlighted: Option<PathBuf>,
}

/// The editor does not tell which asset is selected, but it does lend out its contents.
fn selected_perk(editor: &Editor) -> Option<Resource<Perk>> {
    let (tab, mut address) = (editor.scenes.current_scene_entry_ref(), None);
    (tab.selection).first_selected_entity(&*tab.controller, &editor.engine.scenes, &mut |shown| {
        shown.entity.downcast_ref::<Perk>(&mut |perk| {
            address = perk.map(std::ptr::from_ref);
        });
    });
    let (address, resources) = (address?, &editor.engine.resource_manager);
    let loaded = resources.state().resources();
    let mut perks = loaded.iter().filter_map(|one| one.try_cast::<Perk>());
    perks.find(|perk| perk.data_ref().as_loaded_ref().map(std::ptr::from_ref) == Some(address))
}

impl PerkFields {
    pub fn new(judge: PerkJudge) -> Self {
        Self {
            judge,
            panel: Handle::NONE,
            form: None,
            highlighted: None,
        }
    }

    fn selected_file(&self, editor: &Editor) -> Option<PathBuf> {
        // The engine may reload it in the middle of a search.
        let perk = selected_perk(editor).or_else(|| selected_perk(editor))?;
        let resources = &editor.engine.resource_manager;
        // A file that was copied with its `.meta` file is the same resource as its original.
        let is_its = |file: &PathBuf| resources.try_request(file).as_ref() == Some(&perk);
        (self.highlighted.clone().filter(is_its)).or_else(|| resources.resource_path(&perk))
    }

    fn show(&mut self, file: Option<PathBuf>, editor: &mut Editor) {
        self.form = file.map(|file| Form::new(file, self.judge.clone(), editor));
        let ui = editor.engine.user_interfaces.first();
        replace_children(ui, self.panel, self.form.iter().map(|form| form.root));
    }
}

impl EditorPlugin for PerkFields {
    fn on_start(&mut self, editor: &mut Editor) {
        let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        self.panel = StackPanelBuilder::new(WidgetBuilder::new().with_name("Perk"))
            .build(ctx)
            .to_base();
        ctx.link(self.panel, editor.plugins.get::<InspectorPlugin>().head);
        (editor.asset_browser.preview_generators).add(Perk::type_uuid(), thumbnail::Icon);
    }

    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        match (self.selected_file(editor), &mut self.form) {
            // The scripts may have been reloaded.
            (Some(file), Some(form)) if form.file == file && form.is_current() => {
                form.refresh(editor)
            }
            (None, None) => {}
            (file, _) => self.show(file, editor),
        }
    }

    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if self.form.as_ref().is_some_and(|form| !form.is_current()) {
            self.show(self.selected_file(editor), editor);
        }
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if let Some(AssetItemMessage::Select(true)) = message.data()
            && let ui = editor.engine.user_interfaces.first()
            && let Ok(item) = ui.try_get_of_type::<AssetItem>(message.destination())
            && item.path.extension() == Some(PERK_EXTENSION.as_ref())
        {
            self.highlighted = Some(item.path.clone());
            self.on_sync_to_model(editor);
        }
        if let Some(form) = &mut self.form
            && let Some(change) = form.change_in(message, editor)
        {
            match Edit::make(form.file.clone(), change) {
                Ok(None) => {}
                Ok(Some(edit)) => {
                    editor.message_sender.do_command(edit);
                    form.note_saved(editor);
                }
                Err(cause) => form.note_unsaved(&cause, editor),
            }
        }
    }
}
