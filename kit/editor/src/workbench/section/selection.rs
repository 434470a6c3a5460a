//! The section that is selected, and the command that changes it.

use super::cell_box::CellBox;
use super::draft::{Draft, Scope, Swaps};
use super::layers::{Layers, Patch};
use super::units::Units;
use crate::level::view::TileGrid;
use crate::tab::{graph_in, nodes_of, selecting};
use check::content::Content;
use fyrox::core::{Uuid, pool::Handle};
use fyrox::fxhash::{FxHashMap, FxHashSet};
use fyrox::scene::node::Node;
use fyroxed_base::command::{Command, CommandContext, CommandTrait};
use fyroxed_base::{plugin::EditorPlugin, scene::commands::GameSceneContext};
use rules::grid::Cell;
use sim::space::place_of;
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Clone)]
pub struct Section {
    pub things: Vec<Handle<Node>>,
    pub cells: CellBox,
    /// What comes back when its tiles go, so that it does no harm to what it is moved across.
    /// `None` if it is only things.
    pub(super) beneath: Option<Rc<Patch>>,
}

impl Section {
    /// The tiles in a box, and the things whose places are.
    pub fn in_box(content: Content, scope: Scope, cells: CellBox) -> Self {
        let (grid, layers) = (TileGrid::of(content), Layers::of(content, scope));
        let mut things = Units::of(content).things;
        things.retain(|&it| cells.contains(grid.cell_at(place_of(&content.graph[it]))));
        Self {
            things,
            cells,
            beneath: (!layers.0.is_empty()).then(|| Rc::new(layers.bare_ground(cells))),
        }
    }

    /// `None` unless all of `nodes` are things.
    fn of_things(content: Content, nodes: &[Handle<Node>]) -> Option<Self> {
        let (nodes, mut things) = (FxHashSet::from_iter(nodes), Units::of(content).things);
        things.retain(|it| nodes.contains(it));
        let cell = |&it| -> Cell { TileGrid::of(content).cell_at(place_of(&content.graph[it])) };
        let cells = CellBox::around(things.iter().map(|it: &Handle<Node>| cell(it)))?;
        (things.len() == nodes.len()).then_some(Self {
            things,
            cells,
            beneath: None,
        })
    }

    pub fn has_tiles(&self) -> bool {
        self.beneath.is_some()
    }
}

/// One tab's latest box.
#[derive(Clone)]
pub struct Mark {
    section: Rc<RefCell<Option<Section>>>,
    /// Stands for the tab's scene, until that is read again and its handles may mean other nodes.
    pub home: Uuid,
}

impl Mark {
    pub fn clear(&self) {
        self.section.take();
    }

    /// The box lasts for as long as its things stay selected.
    pub fn boxed(&self, selected: &[Handle<Node>]) -> Option<Section> {
        let section = self.section.borrow();
        section.as_ref().filter(|it| it.things == selected).cloned()
    }

    /// The box, or else the selected things.
    pub fn section(&self, content: Content, selected: &[Handle<Node>]) -> Option<Section> {
        (self.boxed(selected)).or_else(|| Section::of_things(content, selected))
    }

    /// Selects a section, or with `None` only these things.
    pub fn selecting(&self, things: Vec<Handle<Node>>, section: Option<Section>) -> Command {
        Command::new(Selecting {
            things: selecting(things),
            mark: self.clone(),
            section: section.filter(Section::has_tiles),
        })
    }
}

/// It is a plugin only so that whatever has the editor can find it.
#[derive(Default)]
pub struct Marks(RefCell<FxHashMap<Uuid, Mark>>);

impl Marks {
    pub fn of(&self, tab: Uuid) -> Mark {
        let fresh = || Mark {
            section: Rc::default(),
            home: Uuid::new_v4(),
        };
        self.0.borrow_mut().entry(tab).or_insert_with(fresh).clone()
    }

    /// Call it when a tab's file is read again.
    pub fn forget(&self, tab: Uuid) {
        self.0.borrow_mut().remove(&tab);
    }
}

impl EditorPlugin for Marks {}

struct Selecting {
    things: Command,
    mark: Mark,
    section: Option<Section>,
}

impl std::fmt::Debug for Selecting {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.things.fmt(f)
    }
}

impl CommandTrait for Selecting {
    fn is_significant(&self) -> bool {
        false
    }

    fn name(&mut self, context: &dyn CommandContext) -> String {
        self.things.name(context)
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        self.section = self.mark.section.replace(self.section.take());
        self.things.execute(context);
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}

type Work = Box<dyn FnOnce(&mut Draft, Option<Section>) -> Option<Section>>;

/// One step to undo. `work` is done when the command first runs, with the section that is selected by
/// then, and gives the next one.
pub fn revise(
    name: &'static str,
    scope: Scope,
    mark: Mark,
    work: impl FnOnce(&mut Draft, Option<Section>) -> Option<Section> + 'static,
) -> Command {
    Command::new(Revision {
        name,
        work: Some((scope, mark, Box::new(work))),
        swaps: Swaps::default(),
        selecting: None,
    })
}

struct Revision {
    name: &'static str,
    work: Option<(Scope, Mark, Work)>,
    swaps: Swaps,
    selecting: Option<Command>,
}

impl std::fmt::Debug for Revision {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

impl CommandTrait for Revision {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        self.name.into()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        self.swaps.redo(graph_in(context));
        if let Some((scope, mark, work)) = self.work.take() {
            let selected = nodes_of(context.get::<GameSceneContext>().selection).to_vec();
            let mut draft = Draft::new(graph_in(context), scope);
            let section = mark.section(draft.content(), &selected);
            let section = work(&mut draft, section);
            let things = section.as_ref().map(|it| it.things.clone());
            self.swaps = draft.finish();
            self.selecting = Some(mark.selecting(things.unwrap_or_default(), section));
        }
        self.selecting.iter_mut().for_each(|it| it.execute(context));
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.swaps.undo(graph_in(context));
        self.selecting.iter_mut().for_each(|it| it.revert(context));
    }

    fn finalize(&mut self, context: &mut dyn CommandContext) {
        self.swaps.forget(graph_in(context));
    }
}
