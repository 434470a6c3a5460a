//! Making a list's rows from the one that its file holds.
//!
//! A widget that is its parent's only child is a row if its name says so:
//!
//! - `Row#` is copied as often as fits in the parent, and `Day# x37` so many times. In each copy
//!   the first `#` of every name becomes the row's number.
//! - `{Left,Right}Key` is copied once for each name, here `LeftKey` and `RightKey`.
//!
//! On a canvas, the row's margin is the gap. A text in the row that says `<a|b|c>` has one of
//! these words in each copy.
//!
//! A widget with `{mode}` in its name, or `{Mode}` for a capital, is copied once for each mode.

use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox_ui::{Thickness, UiNode, UserInterface, canvas::Canvas, text::Text};
use sim::space::{CANVAS_PIXELS, Vec2};
use std::collections::HashMap;

/// A tiny row in a large list would otherwise take all the memory there is.
const MOST_WIDGETS: usize = 10_000;

/// What a screen that all modes share says of one.
#[derive(Clone, Debug)]
pub struct ModeWords {
    pub name: &'static str,
    /// A text that says `<Pitch>` gets the entry `Pitch`, or is left empty.
    pub words: HashMap<String, String>,
}

impl ModeWords {
    pub(super) fn is_named_in(name: &str) -> bool {
        name.contains("{mode}") || name.contains("{Mode}")
    }

    pub(super) fn put_in(&self, name: &str) -> String {
        let mut letters = self.name.chars();
        let capital = letters.next().into_iter().flat_map(char::to_uppercase);
        let capitalised: String = capital.chain(letters).collect();
        (name.replace("{mode}", self.name)).replace("{Mode}", &capitalised)
    }
}

pub(super) fn make_rows(ui: &mut UserInterface, modes: &[ModeWords]) -> Result<(), String> {
    // The modes come first, or a row around them would take their blanks for its own.
    from_the_top(ui, |ui, widget, is_alone| {
        match ModeWords::is_named_in(ui.node(widget).name()) && !modes.is_empty() {
            true => copy_for_modes(ui, widget, modes, is_alone),
            false => Ok(()),
        }
    })?;
    from_the_top(ui, |ui, widget, is_alone| {
        let name = ui.node(widget).name();
        match is_alone && (name.contains('#') || choices(name).is_some()) {
            true => copy_row(ui, widget),
            false => Ok(()),
        }
    })
}

/// Tells `visit` of each widget whether it is an only child, and goes on into any copies made.
fn from_the_top(
    ui: &mut UserInterface,
    visit: impl Fn(&mut UserInterface, Handle<UiNode>, bool) -> Result<(), String>,
) -> Result<(), String> {
    let mut open = vec![ui.root()];
    while let Some(parent) = open.pop() {
        let children = ui.node(parent).children().to_vec();
        for &child in &children {
            visit(ui, child, children.len() == 1)?;
        }
        open.extend(ui.node(parent).children());
    }
    Ok(())
}

fn copy_row(ui: &mut UserInterface, row: Handle<UiNode>) -> Result<(), String> {
    let (grid, name) = (Grid::of(ui, row), ui.node(row).name().to_owned());
    let stated = (name.rsplit_once(" x")).and_then(|(name, it)| Some((name, it.parse().ok()?)));
    let (name, count) = stated.unwrap_or((&name, grid.columns.saturating_mul(grid.lines)));
    let names = match choices(name) {
        Some(_) => alternatives(name),
        None => vec![name.to_owned(); count.clamp(1, MOST_WIDGETS)],
    };
    for (index, (copy, name)) in (copies(ui, row, names.len())?.into_iter().zip(names)).enumerate()
    {
        let (column, line) = (index % grid.columns, index / grid.columns);
        grid.place(ui, copy, Vec2::new(column as f32, line as f32));
        ui.node_mut(copy).set_name(name);
        change_all(ui, copy, |widget| {
            let name = widget.name().replacen('#', &(index + 1).to_string(), 1);
            widget.set_name(name);
            fill_blank(widget, |words| Some(words.split('|').nth(index)?.into()));
        });
    }
    Ok(())
}

/// What comes before, in and after the last pair of braces, if that holds a comma.
fn choices(name: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = name.rsplit_once('{')?;
    let (choices, after) = rest.split_once('}')?;
    choices.contains(',').then_some((before, choices, after))
}

/// Every name that `{A,B}` stands for. The first pair of braces varies fastest.
pub(super) fn alternatives(name: &str) -> Vec<String> {
    let Some((before, choices, after)) = choices(name) else {
        return vec![name.into()];
    };
    let starts = alternatives(before);
    let ending_in = |choice| (starts.iter()).map(move |start| format!("{start}{choice}{after}"));
    (choices.split(',').flat_map(ending_in).take(MOST_WIDGETS)).collect()
}

/// Replaces a text that is all in angle brackets.
fn fill_blank(widget: &UiNode, words_for: impl Fn(&str) -> Option<String>) {
    if let Some(text) = widget.cast::<Text>()
        && let Some(blank) = (text.text().strip_prefix('<')).and_then(|it| it.strip_suffix('>'))
    {
        let words = words_for(blank).unwrap_or_default();
        text.formatted_text.borrow_mut().set_text(words);
    }
}

/// In a list they stand in as few columns as hold them, which get narrower if the screen is too
/// small for those. Elsewhere they lie on each other.
fn copy_for_modes(
    ui: &mut UserInterface,
    first: Handle<UiNode>,
    modes: &[ModeWords],
    is_list: bool,
) -> Result<(), String> {
    let mut grid = Grid::of(ui, first);
    let columns = modes.len().div_ceil(grid.lines);
    let excess = grid.step.x - (CANVAS_PIXELS.x / columns as f32).floor();
    if is_list && columns > 1 && excess > 0.0 {
        let row = ui.node_mut(first);
        let width = row.width() - excess;
        row.set_width(width);
        grid.step.x -= excess;
        grid.first = grid.first.map(|it| it + Vec2::new(excess / 2.0, 0.0));
    }
    let lines = modes.len().div_ceil(columns);
    for (index, (copy, mode)) in
        (copies(ui, first, modes.len())?.into_iter().zip(modes)).enumerate()
    {
        if is_list {
            let column = (index / lines) as f32 - (columns - 1) as f32 / 2.0;
            grid.place(ui, copy, Vec2::new(column, (index % lines) as f32));
        }
        change_all(ui, copy, |widget| {
            let name = mode.put_in(widget.name());
            widget.set_name(name);
            fill_blank(widget, |key| mode.words.get(key).cloned());
        });
    }
    Ok(())
}

/// `first` and its copies, `count` in all.
fn copies(
    ui: &mut UserInterface,
    first: Handle<UiNode>,
    count: usize,
) -> Result<Vec<Handle<UiNode>>, String> {
    let added = count.saturating_mul(ui.traverse_handle_iter(first).count());
    if added.saturating_add(ui.linear_iter().count()) > MOST_WIDGETS {
        let name = ui.node(first).name();
        return Err(format!(
            "the copies of \"{name}\" would give it more than {MOST_WIDGETS} widgets"
        ));
    }
    let (parent, mut all) = (ui.node(first).parent(), vec![first]);
    for _ in 1..count {
        let copy = ui.copy_node(first);
        ui.link_nodes(copy, parent, false);
        all.push(copy);
    }
    Ok(all)
}

fn change_all(ui: &mut UserInterface, top: Handle<UiNode>, change: impl Fn(&mut UiNode)) {
    for widget in ui.traverse_handle_iter(top).collect::<Vec<_>>() {
        change(ui.node_mut(widget));
    }
}

/// The places that a list has for its rows.
struct Grid {
    /// `None` if the list lays out its children by itself.
    first: Option<Vec2>,
    step: Vec2,
    columns: usize,
    lines: usize,
}

impl Grid {
    fn of(ui: &UserInterface, row: Handle<UiNode>) -> Self {
        let size = |widget: &UiNode| Vec2::new(widget.width(), widget.height());
        let row = ui.node(row);
        let (list, margin) = (ui.node(row.parent()), row.margin());
        let first = (list.cast::<Canvas>()).map(|_| row.desired_local_position() + margin.offset());
        let step = size(row) + margin.axes_margin();
        let [columns, lines] = [0, 1].map(|axis| {
            // A list that shrinks to its rows has the room of what holds it.
            let holders = std::iter::successors(Some(list), |it| ui.try_get_node(it.parent()).ok());
            let room = holders.map(|it| size(it)[axis]).find(|it| !it.is_nan());
            let taken = first.map_or(step, |first| first + size(row))[axis];
            let further = (room.unwrap_or_default() - taken) / step[axis];
            (further as usize).saturating_add(1)
        });
        Self {
            first,
            step,
            columns,
            lines,
        }
    }

    fn place(&self, ui: &mut UserInterface, row: Handle<UiNode>, cell: Vec2) {
        if let Some(first) = self.first {
            // A row with no size has no step.
            let offset =
                (cell.component_mul(&self.step)).map(|it| if it.is_nan() { 0.0 } else { it });
            let row = ui.node_mut(row);
            row.set_margin(Thickness::zero());
            row.set_desired_local_position((first + offset).map(f32::floor));
        }
    }
}
