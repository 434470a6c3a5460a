//! Perks in the asset browser and the Inspector.

use crate::designer::{Designer, Project, widget};
use crate::palette::GAUNTLET;
use desktop_tests::wait_until;
use fyrox::graph::SceneGraph;
use fyrox::gui::{message::KeyCode, text_box::TextBox};
use fyrox::resource::texture::Texture;
use fyroxed_base::Message;
use fyroxed_base::plugins::inspector::editors::texture::{TextureEditor, TextureEditorMessage};
use rules::perk::{Asset, Catalogue, Rarity};
use std::fs;

const ORIGINAL: &str = "data/perks/vowel_first.perk";
const COPY: &str = "data/perks/copy.perk";
const VERDICT: &[&str] = &["Perk", "Verdict"];

impl Designer {
    fn select_perk(&self, id: &str) {
        let file = format!("data/perks/{id}.perk");
        self.send(|_| Message::ShowInAssetBrowser(file.into()));
        self.wait_to_read(&["Perk"], &[&format!("{id}  ·  Perk")]);
    }

    fn type_perk_field(&self, label: &'static str, text: &str) {
        self.type_into(
            move |ui| {
                let mut parts = ui.traverse_iter(widget(ui, &["Perk", label]).unwrap());
                parts
                    .find(|(_, part)| part.cast::<TextBox>().is_some())
                    .unwrap()
                    .0
            },
            text,
        );
        // A number is taken when its field loses the focus.
        self.ctrl(KeyCode::KeyS);
        self.with(|_| ());
    }

    fn pick_icon(&self, file: &'static str) {
        self.with(move |editor| {
            let ui = editor.engine.user_interfaces.first();
            let mut parts = ui.traverse_iter(widget(ui, &["Perk", "Icon"]).unwrap());
            let picker = parts.find(|(_, part)| part.cast::<TextureEditor>().is_some());
            let texture = editor.engine.resource_manager.request::<Texture>(file);
            ui.send(
                picker.unwrap().0,
                TextureEditorMessage::Texture(Some(texture)),
            );
        });
    }
}

fn asset(file: &str) -> Asset {
    Asset::read(file.as_ref()).unwrap()
}

#[test]
fn a_copy_becomes_a_variant_even_with_the_originals_meta_file() {
    let project = Project::new();
    let original = fs::read(ORIGINAL).unwrap();
    project.edit(GAUNTLET, |designer| {
        designer.select_perk("vowel_first");
        designer.wait_to_read(VERDICT, &["×1.5 if the word starts with a vowel."]);
        fs::copy(ORIGINAL, COPY).unwrap();
        fs::copy(format!("{ORIGINAL}.meta"), format!("{COPY}.meta")).unwrap();
        designer.select_perk("copy");
        designer.type_perk_field("Name", "Wide \"Mouth\" \\");
        designer.type_perk_field("factor", "2.25");
        designer.press(&["Perk", "Rarity", "Rare"]);
        designer.pick_icon("data/sprites/perks/long_haul.png");
        let verdict = designer.wait_to_read(VERDICT, &["×2.25"]);
        assert_eq!(verdict, "×2.25 if the word starts with a vowel.");
        designer.select_perk("vowel_first");
        designer.wait_to_read(VERDICT, &["×1.5"]);
    });
    assert_eq!(fs::read(ORIGINAL).unwrap(), original);
    let (catalogue, _) = Catalogue::read("data/perks".as_ref(), &game::ROSTER.perk_scripts());
    assert_eq!(
        catalogue.get(&"copy".into()).unwrap().asset,
        Asset {
            name: "Wide \"Mouth\" \\".into(),
            icon: "data/sprites/perks/long_haul.png".into(),
            rarity: Rarity::Rare,
            numbers: [("factor".into(), 2.25)].into(),
            ..asset(ORIGINAL)
        }
    );
}

#[test]
fn a_mistake_is_saved_and_explained_and_undo_takes_it_out_of_the_file() {
    Project::new().edit(GAUNTLET, |designer| {
        let before = asset(ORIGINAL);
        designer.select_perk("vowel_first");
        designer.type_perk_field("Description", "×{factor} and {extra}");
        designer.wait_to_read(VERDICT, &["braces around something other"]);
        assert_eq!(asset(ORIGINAL).description, "×{factor} and {extra}");
        designer.press(&["Perk", "extra", "Add this number"]);
        designer.wait_to_read(VERDICT, &["no use for extra"]);

        // What another program has changed since is none of the undo's business.
        let text = fs::read_to_string(ORIGINAL).unwrap();
        fs::write(ORIGINAL, text.replace("1.5", "4.0")).unwrap();
        designer.wait_to_read(VERDICT, &["×4 and 1"]);
        let expected = Asset {
            numbers: [("factor".into(), 4.0)].into(),
            ..before
        };
        wait_until("the undo", || {
            designer.ctrl(KeyCode::KeyZ);
            designer.with(|_| ());
            Ok((asset(ORIGINAL).description == expected.description).then_some(()))
        })
        .unwrap();
        assert_eq!(asset(ORIGINAL), expected);
        designer.wait_to_read(VERDICT, &["×4 if the word"]);
    });
}

#[test]
fn looking_at_a_perk_changes_nothing_and_a_damaged_one_gets_no_fields() {
    let project = Project::new();
    let commented = format!("// Mine.\n{}", fs::read_to_string(ORIGINAL).unwrap());
    fs::write(ORIGINAL, &commented).unwrap();
    fs::write(COPY, &commented[..60]).unwrap();
    project.edit(GAUNTLET, |designer| {
        designer.select_perk("vowel_first");
        designer.type_perk_field("factor", "1.5");
        designer.select_perk("copy");
        designer.wait_to_read(VERDICT, &["It cannot be read"]);
        assert_eq!(designer.read(&["Perk", "Name"]), None);
    });
    for (file, status) in [(ORIGINAL, 0), (COPY, 2)] {
        let mut editor = std::process::Command::new(env!("CARGO_BIN_EXE_editor"));
        let resaved = editor.args(["--resave", file]).output().unwrap();
        assert_eq!(resaved.status.code(), Some(status));
    }
    assert_eq!(fs::read_to_string(ORIGINAL).unwrap(), commented);
    assert_eq!(fs::read_to_string(COPY).unwrap(), commented[..60]);
}
