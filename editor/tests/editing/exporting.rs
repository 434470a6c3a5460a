//! File, Export Project. `desktop-tests` takes it through a build.

use crate::designer::{Designer, Project, widget};
use crate::palette::GAUNTLET;
use desktop_tests::wait_until;
use fyrox::graph::SceneGraph;
use fyrox::gui::{file_browser::FileBrowser, menu::MenuItemMessage};
use std::fs;

const STATUS: &[&str] = &["Export window", "Status"];

impl Designer {
    fn open_export(&self) {
        self.with(|editor| {
            let ui = editor.engine.user_interfaces.first();
            ui.post(editor.menu.file_menu.export_project, MenuItemMessage::Click);
        });
    }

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
        designer.open_export();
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

/// Stands a few lines in for the script that compiles the web build.
fn build_web_with(lines: &str) {
    fs::create_dir_all("packaging").unwrap();
    fs::write("packaging/web", lines).unwrap();
}

#[cfg(unix)]
#[test]
fn a_web_export_saves_first_shows_how_it_goes_and_can_be_stopped() {
    Project::new().edit(GAUNTLET, |designer| {
        let before = fs::read(GAUNTLET).unwrap();
        designer.press(&["Palette", "Wall"]);
        designer.drag((12, 4), (12, 7));
        designer.open_export();
        designer.press(&["Export window", "Web"]);
        build_web_with(&format!(
            r#"echo '==> Packing'; mkdir -p "$3"; cp {GAUNTLET} "$3/level"
            echo 'warning: It is large.'; echo "$1 $2 is in $3.""#
        ));
        designer.press(&["Export window", "Export"]);
        let said = designer.wait_to_read(STATUS, &["is in"]);
        assert!(said.starts_with("--build --out is in /"), "{said}");
        assert!(said.ends_with("dist/web.\nwarning: It is large."), "{said}");
        let exported = fs::read("dist/web/level").unwrap();
        assert!(exported != before && exported == fs::read(GAUNTLET).unwrap());

        build_web_with(r"printf 'error[E0425]: no hero\n --> game/src/lib.rs:3:5\n' >&2; exit 101");
        designer.press(&["Export window", "Export"]);
        designer.wait_to_read(
            STATUS,
            &["failed: game/src/lib.rs:3:5: error[E0425]: no hero"],
        );

        build_web_with(
            r"sleep 600 & echo $! >compiler; printf '==> Building\nBuilding [> ] 3/9: a\r'; wait",
        );
        designer.press(&["Export window", "Export"]);
        designer.wait_to_read(STATUS, &["Building: 3 of 9 crates"]);
        designer.press(&["Export window", "Stop"]);
        designer.wait_to_read(STATUS, &["Stopped"]);
        let compiler = fs::read_to_string("compiler").unwrap();
        wait_until("the compiler to end", || {
            let mut list = std::process::Command::new("ps");
            let state = list.args(["-o", "stat=", "-p", compiler.trim()]).output()?;
            Ok(matches!(state.stdout.trim_ascii(), [] | [b'Z', ..]).then_some(()))
        })
        .unwrap();

        fs::write("dist/index.html", "mine").unwrap();
        designer.export_to("dist");
        designer.wait_to_read(STATUS, &["index.html is there already"]);
    });
}
