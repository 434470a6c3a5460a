//! File, Export Project. `desktop-tests` takes it through a build.

use crate::designer::{Designer, Project, widget};
use crate::palette::GAUNTLET;
use fyrox::graph::SceneGraph;
use fyrox::gui::{file_browser::FileBrowser, menu::MenuItemMessage};
use std::fs;

const STATUS: &[&str] = &["Export window", "Status"];

impl Designer {
    fn export_to(&self, folder: &str) {
        self.type_into(
            |ui| widget(ui, &["Export window", "Folder"]).unwrap(),
            folder,
        );
        self.press(&["Export window", "Export"]);
    }
}

#[test]
fn the_stock_export_never_opens_and_ours_asks_or_refuses_before_it_touches_anything() {
    Project::new().edit(GAUNTLET, |designer| {
        designer.with(|editor| {
            let ui = editor.engine.user_interfaces.first();
            ui.post(editor.menu.file_menu.export_project, MenuItemMessage::Click);
        });
        assert!(designer.with(|editor| editor.export_window.is_none()));
        designer.export_to(".");
        designer.wait_to_read(STATUS, &["the project's own folder"]);

        designer.press(&["Export window", "Browse"]);
        let shown = designer.with(|editor| {
            let ui = editor.engine.user_interfaces.first();
            let mut parts = ui.traverse_iter(widget(ui, &["Export folder"]).unwrap());
            parts.find_map(|(_, part)| Some(part.cast::<FileBrowser>()?.path.clone()))
        });
        assert_eq!(
            shown.unwrap().canonicalize().unwrap(),
            fs::canonicalize("build").unwrap()
        );

        fs::write("build/executor", "mine").unwrap();
        designer.export_to("build");
        designer.wait_to_read(&["That name is taken"], &["build/executor-old-1"]);
        assert_eq!(fs::read_to_string("build/executor").unwrap(), "mine");
    });
}
