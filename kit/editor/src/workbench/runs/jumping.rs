use super::desk::Desk;
use crate::child::{Child, Word};
use crate::modes::Modes;
use crate::tab;
use check::job::News;
use fyrox::core::{log::Log, reflect::Reflect};
use fyroxed_base::Editor;
use rules::proof::JumpArc;
use sim::hit_areas;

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
fn tuning(editor: &Editor, modes: Modes) -> Option<String> {
    let content = tab::content(editor)?;
    modes
        .toolbox
        .named(modes.toolbox.palette_of(content)?.mode)?
        .jump_arc()?;
    let hero = content.heroes().next()?;
    let mut numbers =
        Vec::from_iter(hit_areas(content.graph, hero.handle()).map(|area| area.reach));
    let parts = (hero.scripts().chain(content.graph[content.root].scripts()))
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
    pub fn follow(&mut self, editor: &Editor, modes: Modes, is_wanted: bool) {
        let tuning = tuning(editor, modes).filter(|_| is_wanted);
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
                let arguments = vec!["job".into(), "jump-arc".into(), level.into()];
                desk.launcher.start(editor, host::Purpose::Check, arguments)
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
                Word::Ended(_) => self.child = None,
            }
        }
    }
}
