//! The page of a level's sections, which its card opens once the player has got somewhere in it.

use crate::keepsake::{self, Keepsake};
use crate::level::ReLevel;
use crate::screens::{self, RESULTS, TO_SECTIONS};
use crate::{SquareHero, lanterns};
use pixel::ui::{Paging, Panel};
use re_rules::{Journey, Outline, ReProgress, Row, Treasure};
use rules::loadout::Loadout;
use rules::run::{Aid, Setup};
use serde::{Deserialize, Serialize};
use shell::pages::{Action, Actions, Desk, Pages};
use sim::declared::{all_with, section_par};
use sim::scripts;
use sim::scripts::prelude::*;
use std::path::{Path, PathBuf};

pub const SECTIONS: &str = "data/ui/re/sections.ui";
/// The buttons `Section1`, `Section2` and so on.
const ROW: &str = "Section";

/// All that the page shows, read as it opens.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Sheet {
    file: PathBuf,
    title: String,
    record: String,
    /// What the button for the whole level says.
    play: String,
    rows: Vec<Row>,
    /// For each keepsake, whether the player has it.
    found: Vec<bool>,
    paging: Paging,
}

fn outline(graph: &Graph) -> Outline {
    let lanterns = Vec::from_iter(lanterns::checkpoints(graph).map(|(node, _)| node));
    let starts = [graph.get_root()].into_iter().chain(lanterns.clone());
    let section_of = |keepsake| {
        let start = *scripts::of::<Keepsake>(graph, keepsake).ok()?.section;
        match graph.try_get_node(start).ok()?.has_script::<SquareHero>() {
            true => Some(0),
            false => Some(lanterns.iter().position(|&it| it == start)? + 1),
        }
    };
    let treasure = |(node, id)| Treasure {
        id,
        section: section_of(node),
    };
    Outline {
        lanterns: lanterns
            .iter()
            .map(|&it| lanterns::of_node(&graph[it]))
            .collect(),
        pars: starts.map(|it| section_par(&graph[it])).collect(),
        keepsakes: keepsake::all(graph).into_iter().map(treasure).collect(),
        has_keys: all_with(graph, |it| it.custody()).next().is_some(),
    }
}

impl Sheet {
    /// `None` for a broken level. Playing that says what is wrong with it.
    fn read(file: &Path, desk: &Desk) -> Option<Self> {
        let mut scene = desk.assets.scene(file).ok()?;
        scene.graph.update_hierarchical_data();
        let (level, outline) = (ReLevel::of(&scene.graph).ok()?, outline(&scene.graph));
        let (progress, key) = (
            desk.save.part::<ReProgress>(),
            desk.save.levels.key_of_file(file),
        );
        let (explored, best) = (
            progress.explored(&key),
            Aid::first(|aid| progress.best(&key, aid)),
        );
        let record = best.map_or("Not cleared yet".into(), |(aid, best)| {
            aid.marked(format_args!(
                "{:?}: {}",
                best.medal,
                screens::deaths(best.deaths)
            ))
        });
        let title = match level.title.trim() {
            "" => file.file_stem()?.to_string_lossy().replace('_', " "),
            title => title.into(),
        };
        Some(Self {
            file: file.into(),
            title,
            record: format!("{record} · par {}", *level.par),
            play: match progress.journeys.get(&key) {
                Some(journey) => format!("Resume at section {}", journey.checkpoints.len() + 1),
                None => "Play the whole level".into(),
            },
            rows: outline.rows(&explored, best.is_some()),
            found: outline.found(&explored),
            paging: Paging::default(),
        })
    }

    /// With the focus on a section, if that is on the page on show.
    fn open(mut self, section: Option<usize>, desk: &Desk) -> Vec<Action> {
        let before: Self = desk.notes.read();
        if section.is_some() && before.file == self.file {
            self.paging = before.paging;
        }
        desk.notes.write(&self);
        let mut buttons = (1..=self.rows.len()).map(|number| format!("{ROW}{number}"));
        let focus = section.and_then(|_| buttons.find(|it| self.paging.item(it, ROW) == section));
        vec![
            Action::Open(SECTIONS),
            Action::Focus(focus.unwrap_or_else(|| "Play".into())),
        ]
    }
}

fn show_row(panel: &mut Panel, button: &str, number: usize, row: &Row) {
    let part = |name| format!("{button}/{name}");
    panel.set_enabled(button, row.is_open());
    panel.set_text(&part("Label"), format_args!("Section {number}"));
    let (par, best) = match (row.is_open(), row.best) {
        (false, _) => (String::new(), "Not reached".into()),
        (true, None) => (screens::par_in_words(row.par), "No best".into()),
        (true, Some((aid, best))) => (
            screens::par_in_words(row.par),
            format!("{} {best}", aid.pick("Best", "Assisted")),
        ),
    };
    panel.set_text(&part("Par"), par);
    panel.set_text(&part("Best"), best);
    let is_at_par = (row.best.zip(row.par)).is_some_and(|((_, best), par)| best <= par);
    panel.set_visible(&part("Star"), is_at_par);
    panel.show_frame(&part("Lantern"), usize::from(row.is_open()), 0);
    panel.set_visible(&part("Lock"), !row.is_open());
    // Where the sections that have not been reached will come is not known yet.
    let keepsake = row.keepsake.filter(|_| row.is_open());
    panel.set_visible(&part("Keepsake"), keepsake.is_some());
    panel.show_frame(&part("Keepsake"), usize::from(keepsake == Some(true)), 0);
}

fn setup_of(journey: &Journey) -> Setup {
    Setup {
        loadout: Loadout::of(journey),
        ..Setup::default()
    }
}

fn press_on_results(button: &str, desk: &Desk) -> Option<Vec<Action>> {
    let showing = desk.showing.as_ref()?;
    let (state, journey) = (
        crate::level::state(showing.graph).ok()?,
        ReLevel::of(showing.graph).ok()?.journey(),
    );
    match button {
        TO_SECTIONS => {
            let sheet = Sheet::read(&desk.save.levels.file_of(showing.level), desk)?;
            Some(sheet.open(journey.is_alone.then_some(state.effort.behind), desk))
        }
        "Next" if journey.is_alone => Some(vec![Action::Play(setup_of(&Journey {
            deaths: 0,
            ..journey.clone()
        }))]),
        _ => None,
    }
}

pub struct RePages;

impl Pages for RePages {
    fn files(&self) -> &'static [&'static str] {
        &[SECTIONS]
    }

    fn open(&self, _: &Desk) -> Actions {
        Ok(vec![Action::Levels(None)])
    }

    fn open_level(&self, file: &Path, desk: &Desk) -> Option<Vec<Action>> {
        let sheet = Sheet::read(file, desk)?;
        (sheet.rows.get(1)?.is_open()).then(|| sheet.open(None, desk))
    }

    fn show(&self, panel: &mut Panel, desk: &Desk) -> GameResult {
        if panel.file() != SECTIONS {
            return Ok(());
        }
        let mut sheet: Sheet = desk.notes.read();
        panel.set_text("Title", &sheet.title);
        panel.set_text("Record", &sheet.record);
        panel.set_text("Play/Label", &sheet.play);
        let (found, all) = (
            sheet.found.iter().filter(|&&it| it).count(),
            sheet.found.len(),
        );
        panel.set_visible("Keepsakes", all > 0);
        panel.set_text("KeepsakeCount", format_args!("{found} of {all}"));
        panel.show_frame("KeepsakePicture", usize::from(found > 0), 0);
        for (place, nth) in (1..).zip(sheet.paging.show(panel, "Grid", sheet.rows.len())) {
            show_row(panel, &format!("{ROW}{place}"), nth + 1, &sheet.rows[nth]);
        }
        desk.notes.write(&sheet);
        Ok(())
    }

    fn press(&self, file: &str, button: &str, desk: &Desk) -> Option<Vec<Action>> {
        if file != SECTIONS {
            return (file == RESULTS).then(|| press_on_results(button, desk))?;
        }
        let mut sheet: Sheet = desk.notes.read();
        if sheet.paging.press(button) {
            desk.notes.write(&sheet);
            return Some(Vec::new());
        }
        Some(vec![match button {
            "Play" => Action::Enter(sheet.file),
            "Home" => Action::Levels(Some(sheet.file)),
            _ => {
                let journey = re_rules::alone(&sheet.rows, sheet.paging.item(button, ROW)?)?;
                Action::PlayLevel(sheet.file, setup_of(&journey))
            }
        }])
    }
}
