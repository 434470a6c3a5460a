//! Putting a rectangle on the frame that a pose asks for.

use super::choice::{Choice, are_alike, row_for};
use super::clips::{Clock, Reel};
use super::sheet::{cell_of, grid_of};
use super::{Clip, Layout, Moment, Pose, Sheet, Shelf};
use crate::scripts::Sprite;
use crate::space::Vec2;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::{dim2::rectangle::Rectangle, graph::Graph, node::Node};
use std::sync::Arc;

/// Shows a clip of a picture's sheet. If that does not name it, it is where `layout` says.
pub fn show(graph: &mut Graph, picture: Handle<Node>, layout: &Layout, pose: Pose) {
    let Ok(node) = graph.try_get_node_mut(picture) else {
        return;
    };
    let Some(picture) = Picture::of(node) else {
        return;
    };
    let found = picture.find(&pose, layout);
    let is_played = pose.moment == Moment::Playing && node.has_script::<Sprite>();
    match found.clip {
        // The layout only says which row, and the Sprite has the frames.
        Some(clip) if is_played && !found.is_own && clip.frames == 0 => {
            let row = clip.row + found.row.unwrap_or(0);
            Sprite::follow(node, pose, Some(row));
        }
        Some(clip) if !(is_played && found.is_own) => {
            Sprite::hold(node);
            let frame = picture.reel(clip).frame_at(pose.moment, Clock::default());
            picture.put(node, frame, clip.row.saturating_add(found.row.unwrap_or(0)));
        }
        _ => {
            let row = found.row;
            Sprite::follow(node, pose, row);
        }
    }
}

/// How many ticks a pose's clip takes to play once, if a frame with no time of its own takes `usual`.
pub fn ticks_of(
    graph: &Graph,
    picture: Handle<Node>,
    layout: &Layout,
    pose: &Pose,
    usual: u32,
) -> u32 {
    let ticks = graph.try_get_node(picture).ok().and_then(|node| {
        let picture = Picture::of(node)?;
        let clip = picture.find(pose, layout).clip?;
        Some(picture.reel(clip).ticks(usual))
    });
    ticks.unwrap_or(usual)
}

/// How many pixels higher the frame on show has what the figure wears.
pub fn rise(graph: &Graph, picture: Handle<Node>, layout: &Layout) -> i32 {
    let rise = graph.try_get_node(picture).ok().and_then(|node| {
        let picture = Picture::of(node)?;
        let options = (picture.sheet.as_ref().map(|it| &it.options))
            .filter(|it| !it.clips.is_empty() || !it.rises.is_empty());
        let frame = match picture.pages() {
            Some(_) => picture.cell[1] / picture.grid[1],
            None => picture.cell[0],
        };
        let rises = &options.unwrap_or(layout.options()).rises;
        rises.get(frame as usize).copied()
    });
    rise.unwrap_or(0)
}

/// A rectangle's sheet, and where on that it is.
pub(crate) struct Picture {
    sheet: Option<Arc<Sheet>>,
    /// How many frames there are across and down one page.
    grid: [u32; 2],
    /// The column and the row of its Uv Rect.
    pub cell: [u32; 2],
}

struct Found<'a> {
    clip: Option<&'a Clip>,
    /// The clip is the sheet's, and not the layout's.
    is_own: bool,
    /// Counted from the clip's own.
    row: Option<u32>,
}

impl Picture {
    pub fn of(node: &Node) -> Option<Self> {
        let rectangle = node.cast::<Rectangle>()?;
        let sheet = Shelf::sheet_in(rectangle.material()).flatten();
        Some(Self::with(rectangle, sheet))
    }

    pub fn with(rectangle: &Rectangle, sheet: Option<Arc<Sheet>>) -> Self {
        let uv = rectangle.uv_rect();
        let share = (sheet.as_ref()).map_or(uv.size, |it| it.frame_share(rectangle));
        Self {
            sheet,
            grid: grid_of(share),
            cell: cell_of(uv),
        }
    }

    fn pages(&self) -> Option<u32> {
        Some(self.sheet.as_ref()?.page_count()? as u32)
    }

    fn clips(&self) -> &[Clip] {
        self.sheet.as_ref().map_or(&[], |it| &it.options.clips)
    }

    fn reel<'a>(&'a self, clip: &'a Clip) -> Reel<'a> {
        let times = self.sheet.as_ref().map_or(&[][..], |it| &it.times);
        Reel::new(clip, self.pages().unwrap_or(self.grid[0]), times)
    }

    fn find<'a>(&'a self, pose: &'a Pose, layout: &'a Layout) -> Found<'a> {
        // An Aseprite file with no tags may have a sheet's columns as its frames.
        let fits = |pages| self.clips().is_empty() && pages == layout.grid()[0];
        let own = Choice::among(self.clips(), pose);
        let plain = || {
            Choice::among(&layout.options().clips, pose).filter(|_| self.pages().is_none_or(fits))
        };
        let resting = || Some(Choice::of(self.sheet.as_ref()?.resting_clip()?, pose));
        let (choice, is_own) = match (own, pose.moment) {
            (Some(own), _) => (Some(own), true),
            (None, Moment::Playing) => (plain(), false),
            (None, _) => (plain().or_else(resting), false),
        };
        let (facing, variant) = match &choice {
            Some(choice) => (choice.facing, choice.variant),
            None => (&*pose.facing, pose.variant),
        };
        Found {
            clip: choice.map(|it| it.clip),
            is_own,
            row: row_for(self.rows(layout), self.grid[1], facing, variant),
        }
    }

    /// The layout's serve unless the sheet names its own, or has clips further down.
    fn rows<'a>(&'a self, layout: &'a Layout) -> &'a [String] {
        let own = self.sheet.as_ref().map_or(&[][..], |it| &it.options.rows);
        if !own.is_empty() {
            return own;
        }
        let is_on_top = |clip: &Clip| clip.row == 0 && clip.end() <= self.grid[0];
        let are_free = self.pages().is_some() || self.clips().iter().all(is_on_top);
        match are_free {
            true => &layout.options().rows,
            false => &[],
        }
    }

    /// A frame past the end of its row is in the next.
    pub fn put(&self, node: &mut Node, frame: u32, row: u32) {
        let [columns, rows] = self.grid;
        let cell = match self.pages() {
            Some(pages) => [self.cell[0] % columns, frame % pages * rows + row % rows],
            None if self.clips().is_empty() => [frame, row],
            None => [frame % columns, row.saturating_add(frame / columns)],
        };
        if let Some(rectangle) = node.cast_mut::<Rectangle>() {
            let mut uv = rectangle.uv_rect();
            uv.position = Vec2::new(cell[0] as f32, cell[1] as f32).component_mul(&uv.size);
            rectangle.set_uv_rect(uv);
        }
    }

    /// Leaves it on its frame.
    pub fn put_in_row(&self, node: &mut Node, row: u32) {
        if self.pages().is_some() {
            self.put(node, self.cell[1] / self.grid[1], row);
        } else if let Some(rectangle) = node.cast_mut::<Rectangle>() {
            let mut uv = rectangle.uv_rect();
            uv.position.y = row as f32 * uv.size.y;
            rectangle.set_uv_rect(uv);
        }
    }

    /// The frame and the row that a Sprite has reached, if the sheet has a clip for it: the one that
    /// a script has `asked` for, the one that it has `named`, one with a speed of its own that
    /// begins at `home`, or else what an Aseprite file rests on.
    pub fn playing(
        &self,
        (asked, row): (&Pose, Option<u32>),
        named: &str,
        home: [u32; 2],
        mut clock: Clock,
    ) -> Option<[u32; 2]> {
        let (sheet, clips) = (self.sheet.as_ref()?, self.clips());
        let rows_face = sheet.has_pages() || !sheet.options.rows.is_empty();
        let begins_at_home = |clip: &&Clip| {
            let row = if rows_face { 0 } else { home[1] };
            !sheet.has_pages() && clip.has_speed() && [clip.first_frame, clip.row] == [home[0], row]
        };
        let own = Choice::among(clips, asked).map(|it| it.clip);
        let is_named = |clip: &&Clip| !named.is_empty() && are_alike(&clip.name, named);
        let clip = (own.or_else(|| clips.iter().find(is_named)))
            .or_else(|| clips.iter().find(begins_at_home))
            .or_else(|| sheet.resting_clip())?;
        let reel = self.reel(clip);
        if own.is_some() && reel.is_timed() {
            clock.ahead = 0;
        }
        let row = match (row, own) {
            (Some(row), None) if !sheet.has_pages() => row,
            (None, None) if rows_face => clip.row.saturating_add(home[1]),
            (row, _) => clip.row.saturating_add(row.unwrap_or(0)),
        };
        Some([reel.frame_at(Moment::Playing, clock), row])
    }
}
