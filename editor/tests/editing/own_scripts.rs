//! Scripts that the editor has never heard of, from a plugin that is reloaded.

use crate::designer::{Designer, Project, content, named};
use crate::palette::{GAUNTLET, RE};
use fyrox::core::pool::Handle;
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use fyrox::gui::message::KeyCode;
use fyrox::plugin::error::GameResult;
use fyrox::plugin::{DynamicPlugin, Plugin, PluginRegistrationContext};
use fyrox::scene::dim2::rectangle::RectangleBuilder;
use fyrox::scene::{base::BaseBuilder, node::Node};
use fyrox::script::{Script, ScriptTrait};
use fyroxed_base::Message;
use fyroxed_base::command::{Command, SetPropertyCommand};
use fyroxed_base::scene::GameScene;
use fyroxed_base::scene::commands::{GameSceneContext, graph::AddNodeCommand};
use sim::declared::{Declared, Fact, ScriptList};
use sim::space::{Vec2, move_to};
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};

/// One build of a script. Its types are its own, as those of a rebuilt library are.
macro_rules! build {
    ($name:ident $(, $new_field:ident)*) => {
        mod $name {
            use super::*;

            #[derive(Clone, Debug, Default, Reflect, Visit)]
            pub enum Tone {
                #[default]
                Low,
                High,
            }

            #[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
            #[type_uuid(id = "7d0a3f0e-52c1-4b7e-9a44-0c6e1d8b2f91")]
            #[visit(optional)]
            pub struct Bell {
                pub strokes: u32,
                $(
                    /// This field is new.
                    pub $new_field: String,
                )*
                pub tone: Tone,
                pub swing: Vec2,
                pub ropes: Vec<Handle<Node>>,
            }

            impl ScriptTrait for Bell {}

            impl Declared for Bell {
                fn facts(&self) -> Vec<Fact> {
                    vec![
                        Fact::Travels(sim::field!(self.swing), self.swing),
                        Fact::Triggered {
                            name: "bell",
                            trigger: "rope",
                            field: sim::field!(self.ropes),
                            triggers: self.ropes.clone(),
                        },
                    ]
                }
            }

            pub fn describe(script: &Script) -> Option<String> {
                let Bell { strokes, tone, swing, ropes, .. } = script.cast()?;
                Some(format!("{strokes} {tone:?} {} {} {}", swing.x, swing.y, ropes.len()))
            }
        }
    };
}

build!(first);
build!(second, motto);
build!(third, motto, founder);

#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "2b9c6e57-0d13-4c8a-b6f2-85a7e4d10c3e")]
struct Rope {}

impl ScriptTrait for Rope {}

impl Declared for Rope {
    fn facts(&self) -> Vec<Fact> {
        vec![Fact::Trigger("rope")]
    }
}

#[derive(Clone, Debug, Reflect, Visit)]
struct Belfry {
    #[visit(skip)]
    build: u8,
}

impl Plugin for Belfry {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        let list = ScriptList::new(
            &context.serialization_context.script_constructors,
            self.assembly_name(),
        );
        match self.build {
            1 => list.add_declared::<first::Bell>("Bell"),
            2 => list.add_declared::<second::Bell>("Bell"),
            _ => list.add_declared::<third::Bell>("Bell"),
        };
        list.add_declared::<Rope>("Rope");
        Ok(())
    }
}

struct Library {
    loaded: Belfry,
    built: Arc<AtomicU8>,
}

impl DynamicPlugin for Library {
    fn display_name(&self) -> String {
        "Belfry".into()
    }

    fn is_reload_needed_now(&self) -> bool {
        self.built.load(Ordering::Relaxed) != self.loaded.build
    }

    fn as_loaded_ref(&self) -> &dyn Plugin {
        &self.loaded
    }

    fn as_loaded_mut(&mut self) -> &mut dyn Plugin {
        &mut self.loaded
    }

    fn is_loaded(&self) -> bool {
        true
    }

    fn reload(
        &mut self,
        fill: &mut dyn FnMut(&mut dyn Plugin) -> Result<(), String>,
    ) -> Result<(), String> {
        self.loaded.build = self.built.load(Ordering::Relaxed);
        fill(&mut self.loaded)
    }
}

struct Ringer<'a> {
    designer: &'a Designer,
    built: Arc<AtomicU8>,
}

impl<'a> Ringer<'a> {
    fn new(designer: &'a Designer) -> Self {
        let built = Arc::new(AtomicU8::new(1));
        let library = Library {
            loaded: Belfry { build: 1 },
            built: built.clone(),
        };
        designer.with(|editor| workshop::add_reloadable(editor, library).unwrap());
        Self { designer, built }
    }

    fn reload(&self) {
        self.built.fetch_add(1, Ordering::Relaxed);
        self.designer.with(|_| ());
    }

    fn add(&self, name: &'static str, (x, y): (i32, i32), script: impl ScriptTrait) {
        self.designer.send(move |_| {
            let base = BaseBuilder::new().with_name(name).with_script(script);
            let node = RectangleBuilder::new(base).build_node();
            Message::DoCommand(Command::new(AddNodeCommand::new(node, Handle::NONE, true)))
        });
        // The command puts it at the origin.
        self.designer.with(move |editor| {
            let node = named(editor, name).handle();
            let tab: &GameScene =
                (editor.scenes.current_scene_controller_ref().downcast_ref()).unwrap();
            let graph = &mut editor.engine.scenes[tab.scene].graph;
            move_to(graph, node, Vec2::new(-x as f32, y as f32));
        });
    }

    fn set(&self, name: &'static str, field: &'static str, value: impl Reflect + Send) {
        self.designer.send(move |editor| {
            let node = named(editor, name).handle();
            let command = SetPropertyCommand::new(field.into(), Box::new(value), move |context| {
                let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
                Some(graph[node].script_mut(0)? as &mut dyn Reflect)
            });
            Message::DoCommand(Command::new(command))
        });
    }

    /// It fails on a bell that is not of the latest build.
    fn bells(&self) -> Vec<String> {
        let build = usize::from(self.built.load(Ordering::Relaxed));
        let describe = [first::describe, second::describe, third::describe][build - 1];
        let bells: Option<Vec<_>> = self.designer.with(move |editor| {
            let bells = content(editor)
                .nodes()
                .filter(|node| node.name().starts_with("Bell"));
            bells
                .map(|bell| Some(format!("{}: {}", bell.name(), describe(bell.script(0)?)?)))
                .collect()
        });
        let mut bells = bells.expect("a bell has no script of the latest build");
        bells.sort();
        bells
    }

    fn state(&self) -> (Vec<String>, Vec<String>) {
        (self.bells(), self.designer.level())
    }

    fn is_unsaved(&self) -> bool {
        (self.designer).with(|editor| editor.scenes.current_scene_entry_ref().has_unsaved_changes)
    }
}

#[test]
fn the_link_tool_and_path_handles_work_for_any_script_that_declares_them() {
    Project::new().edit(GAUNTLET, |designer| {
        let ringer = Ringer::new(designer);
        let link_advice = || {
            designer.press(&["Palette", "Link"]);
            designer.read(&["Level", "Advice"]).unwrap()
        };
        assert!(!link_advice().contains("rope"));
        designer.press(&["Palette", "Select"]);
        let swing = Vec2::new(0.0, 2.0);
        ringer.add(
            "Bell",
            (14, 5),
            first::Bell {
                swing,
                ..Default::default()
            },
        );
        ringer.add("Rope", (17, 5), Rope {});
        ringer.reload();

        designer.drag((14, 7), (15, 6));
        assert!(link_advice().contains("a rope to a bell"));
        designer.drag((14, 5), (17, 5));
        assert_eq!(ringer.bells(), ["Bell: 0 Low 1 1 1"]);
        designer.press(&["Palette", "Erase"]);
        designer.click((17, 5));
        assert_eq!(ringer.bells(), ["Bell: 0 Low 1 1 0"]);
    });
}

#[test]
fn every_step_can_be_undone_and_redone_across_reloads() {
    Project::new().edit(GAUNTLET, |designer| {
        let ringer = Ringer::new(designer);
        let original = designer.save();
        let mut states = vec![ringer.state()];
        let steps: [&dyn Fn(); 9] = [
            &|| ringer.add("Bell A", (14, 5), first::Bell::default()),
            &|| ringer.set("Bell A", "tone", first::Tone::High),
            &|| {
                designer.type_first_field("7");
                designer.save();
            },
            &|| ringer.add("Bell B", (17, 5), first::Bell::default()),
            &|| {
                designer.press(&["Palette", "Erase"]);
                designer.click((14, 5));
            },
            &|| designer.one_step(&["Palette", "Coin"], (20, 4), (20, 4)),
            &|| designer.one_step(&["Palette", "Wall"], (21, 4), (21, 6)),
            &|| {
                ringer.reload();
                ringer.set("Bell B", "tone", second::Tone::High);
            },
            &|| ringer.add("Bell C", (14, 6), second::Bell::default()),
        ];
        for step in steps {
            step();
            states.push(ringer.state());
        }
        assert_eq!(states[4].0, ["Bell A: 7 High 0 0 0", "Bell B: 0 Low 0 0 0"]);
        assert_eq!(states[9].0, ["Bell B: 0 High 0 0 0", "Bell C: 0 Low 0 0 0"]);

        let walk = |key, steps: &mut dyn Iterator<Item = usize>| {
            for step in steps {
                designer.ctrl(key);
                assert_eq!(ringer.bells(), states[step].0, "after step {step}");
                assert!(designer.level() == states[step].1, "after step {step}");
            }
        };
        // The next reload comes with steps of both builds to redo.
        walk(KeyCode::KeyZ, &mut (2..9).rev());
        ringer.reload();
        walk(KeyCode::KeyY, &mut (3..=9));
        walk(KeyCode::KeyZ, &mut (0..9).rev());
        let has_bell = |lines: &[String]| lines.iter().any(|line| line.contains("7d0a3f0e"));
        assert!(!has_bell(&original) && !has_bell(&designer.save()));
        walk(KeyCode::KeyY, &mut (1..=9));
        assert!(has_bell(&designer.save()));
    });
}

#[test]
fn a_reload_leaves_each_tabs_history_selection_and_unsaved_mark() {
    Project::new().edit(GAUNTLET, |designer| {
        let ringer = Ringer::new(designer);
        let untouched = designer.save();
        designer.click(designer.tile_of("Coin"));
        designer.type_first_field("7");
        designer.save();
        designer.open(RE);
        ringer.add("Bell", (12, 6), first::Bell::default());
        designer.ctrl(KeyCode::KeyC);
        assert!(
            !designer
                .read(&["Script fields"])
                .unwrap()
                .contains("This field is new")
        );

        ringer.reload();
        assert!(ringer.is_unsaved());
        assert_eq!(designer.selected(), ["Bell"]);
        assert!(
            designer
                .read(&["Script fields"])
                .unwrap()
                .contains("This field is new")
        );
        designer.ctrl(KeyCode::KeyV);
        assert_eq!(
            ringer.bells().len(),
            1,
            "what was copied is of the old build"
        );

        designer.open(GAUNTLET);
        assert!(!ringer.is_unsaved());
        designer.ctrl(KeyCode::KeyZ);
        assert!(ringer.is_unsaved());
        assert!(
            designer.save() == untouched,
            "the override is taken back too"
        );
    });
}
