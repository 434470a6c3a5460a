//! Reading the keepsakes from each mode's `keepsakes.ui`.

use super::{Measure, Won};
use crate::lineup::Lineup;
use crate::presented::Presented;
use fyrox::graph::SceneGraph;
use fyrox::resource::texture::TextureResource;
use fyrox_ui::{UiNode, UserInterface, image::Image, text::Text};
use rules::save::Save;
use sim::assets::Assets;
use sim::problem::FileProblem;
use std::path::PathBuf;

/// In a mode's folder of screens. The mode need not have one.
pub const FILE_NAME: &str = "keepsakes.ui";

/// The widget whose children are the keepsakes.
const LIST: &str = "Keepsakes";

#[derive(Clone)]
pub struct Keepsake {
    /// Its mode's name and its widget's id, which renaming and reordering leave alone.
    pub id: String,
    pub mode: &'static dyn Presented,
    pub name: String,
    pub goal: String,
    /// What the shelf says of it once it is won.
    pub story: String,
    pub picture: TextureResource,
    pub measure: Measure,
    /// What the measure must reach. It is at least 1.
    pub count: u64,
}

impl Keepsake {
    fn read(
        mode: &'static dyn Presented,
        ui: &UserInterface,
        card: &UiNode,
    ) -> Result<Self, String> {
        let part = |name: &str| Some(ui.find_by_name(card.handle(), name)?.1);
        let text = |name: &str| match part(name).and_then(|it| it.cast::<Text>()) {
            Some(text) => Ok(text.text().trim().to_owned()),
            None => Err(format!("it lacks Text \"{name}\"")),
        };
        let (measure, count) = (text("Measure")?, text("Count")?);
        let measures = mode.tracker().map_or(&[][..], |it| it.measures());
        let Some(&measure) = measures.iter().find(|it| it.name == measure) else {
            let known = match Vec::from_iter(measures.iter().map(|it| it.name)).join(", ") {
                none if none.is_empty() => "none".into(),
                names => names,
            };
            return Err(format!(
                "its Measure is \"{measure}\", and the mode has {known}"
            ));
        };
        let number = count.replace([',', ' '], "").parse().ok();
        let number = (number.filter(|&it: &u64| it > 0))
            .ok_or_else(|| format!("its Count is \"{count}\", and not a whole number above 0"))?;
        let picture = part("Picture").and_then(|it| (*it.cast::<Image>()?.texture).clone());
        Ok(Self {
            id: format!("{}/{}", mode.name(), card.id),
            mode,
            name: text("Name")?,
            goal: text("Goal")?.replace("{count}", &count),
            story: text("Story")?,
            picture: picture.ok_or("it lacks an Image \"Picture\" with a texture")?,
            measure,
            count: number,
        })
    }

    pub fn is_won(&self, save: &Save) -> bool {
        save.part::<Won>().won.contains(&self.id)
    }

    /// Up to its count.
    pub fn progress(&self, save: &Save) -> u64 {
        (self.measure.of)(save).min(self.count)
    }
}

#[derive(Clone, Default)]
pub struct Catalogue {
    /// In the order of the modes, and then of their files.
    pub keepsakes: Vec<Keepsake>,
    /// Why any are left out.
    pub problems: Vec<FileProblem>,
}

fn file_of(mode: &dyn Presented) -> PathBuf {
    format!("data/ui/{}/{FILE_NAME}", mode.name()).into()
}

impl Catalogue {
    pub fn read(assets: &Assets, lineup: Lineup) -> Self {
        let mut catalogue = Self::default();
        for mode in lineup.on_the_title() {
            let file = file_of(mode);
            if rules::files::is_file(&file) {
                match assets.ui(&file) {
                    Ok(ui) => catalogue.add(mode, &ui),
                    Err(problem) => catalogue.problems.push(problem),
                }
            }
        }
        catalogue
    }

    /// Those in `ui`, which has been read from the mode's file.
    pub fn add(&mut self, mode: &'static dyn Presented, ui: &UserInterface) {
        let problem = |cause: String| FileProblem::new(file_of(mode), cause);
        let Some((_, list)) = ui.find_by_name_from_root(LIST) else {
            let cause = format!("it lacks widget \"{LIST}\", which the game needs");
            return self.problems.push(problem(cause));
        };
        for card in list.children().iter().map(|&card| ui.node(card)) {
            match Keepsake::read(mode, ui, card) {
                Ok(keepsake) => self.keepsakes.push(keepsake),
                Err(cause) => self.problems.push(problem(format!(
                    "the keepsake \"{}\" is left out, because {cause}",
                    card.name()
                ))),
            }
        }
    }

    /// Those whose goals the save shows to be met, and that are not on the shelf yet.
    pub fn due(&self, save: &Save) -> Vec<&Keepsake> {
        let is_due = |it: &&Keepsake| !it.is_won(save) && it.progress(save) == it.count;
        self.keepsakes.iter().filter(is_due).collect()
    }

    pub fn count_won(&self, save: &Save) -> usize {
        self.keepsakes.iter().filter(|it| it.is_won(save)).count()
    }
}
