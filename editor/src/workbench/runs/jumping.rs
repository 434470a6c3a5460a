use super::Desk;
use crate::child::{Build, Child, Word};
use crate::tab;
use fyrox::core::{log::Log, reflect::Reflect};
use fyroxed_base::Editor;
use game::re::ReLevel;
use game::sim::hit_areas;
use rules::proof::JumpArc;
use std::ffi::OsStr;
use tools::job::News;
use tools::kit::{Ground, Kit};
use tools::reflect::field;

/// The hero's jump, measured again whenever something that shapes it has changed.
#[derive(Default)]
pub struct Jump {
    pub arc: Option<JumpArc>,
    /// The tuning that the arc is of, or is being measured for.
    tuning: Option<String>,
    is_due: bool,
    child: Option<Child>,
}

/// Everything about the level in front that a jump depends on. `None` if its hero cannot jump.
fn tuning(editor: &Editor) -> Option<String> {
    let content = tab::content(editor)?;
    let hero = Kit::of(content)
        .filter(|kit| kit.ground == Ground::Platforms)?
        .heroes(content)
        .next()?;
    let mut numbers = Vec::from_iter(field::<ReLevel, f32>(
        &content.graph[content.root],
        "gravity",
    ));
    numbers.extend(hit_areas(content.graph, hero.handle()).map(|area| area.reach));
    let parts = hero
        .scripts()
        .map(|script| script as &dyn Reflect)
        .chain([hero as &dyn Reflect]);
    for part in parts {
        part.fields_ref(&mut |fields| {
            for field in fields {
                field
                    .value
                    .field_value_as_reflect()
                    .downcast_ref::<f32>(&mut |number| numbers.extend(number));
            }
        });
    }
    Some(format!("{numbers:?}"))
}

impl Jump {
    pub fn follow(&mut self, editor: &Editor, is_wanted: bool) {
        let tuning = tuning(editor).filter(|_| is_wanted);
        if tuning != self.tuning {
            *self = Self {
                is_due: tuning.is_some(),
                tuning,
                ..Self::default()
            };
        }
    }

    pub(super) fn tend(&mut self, desk: &Desk, editor: &mut Editor) {
        if std::mem::take(&mut self.is_due) {
            let level = desk.snapshot(editor, editor.scenes.current_scene_entry_ref().id, "jump");
            let child = level.and_then(|level| {
                Child::start(
                    editor,
                    &desk.waker,
                    Build::Skip,
                    &[OsStr::new("job"), "jump-arc".as_ref(), level.as_ref()],
                )
            });
            self.child = child
                .map_err(|error| Log::warn(format!("The jump cannot be measured: {error:#}")))
                .ok();
        }
        while let Some(word) = self.child.as_mut().and_then(Child::hear) {
            match word {
                Word::News(news) => {
                    if let News::Measured(arc) = *news {
                        self.arc = arc;
                    }
                }
                Word::Remark(_) | Word::Built(_) => {}
                Word::Ended(_) => self.child = None,
            }
        }
    }
}
