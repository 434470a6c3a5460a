//! Sorting all that is in a map into walls, things and pictures.

use super::choice::Choice;
use super::frame::Frame;
use super::kinds::{Kind, Kinds};
use super::names::solidity;
use crate::palette::{Ground, Palette};
use maps::{Area, Field, Layer, Map, Object, Shape, Sprite, Stamp, Value};
use rules::grid::{Cell, WallGrid};
use rules::sketch::{MAX_THINGS, Mark};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

/// The prefabs that go on each cell of a large object. Any other is there once.
const FILLING: [Mark; 9] = [
    Mark::Spike,
    Mark::OneWay,
    Mark::Crumble,
    Mark::ConveyorRight,
    Mark::ConveyorLeft,
    Mark::ConveyorUp,
    Mark::ConveyorDown,
    Mark::Spring,
    Mark::Lock,
];

/// In tiles. No prefab of ours is larger.
const LARGEST_THING: f32 = 4.0;

/// How many cells a map's solid objects may cover in all, counted once for each corner of their shapes.
const MOST_COVERED: f32 = 2e8;

pub struct Thing<'a> {
    /// Unique in its map, and the same after an edit of the source.
    pub id: String,
    pub kind: String,
    pub prefab: String,
    /// Counted from the map's bottom left tile.
    pub cell: Cell,
    pub fields: &'a [Field],
    pub object: Option<&'a Object>,
}

/// What is still drawn of a layer.
pub struct Art<'a> {
    pub layer: &'a Layer,
    pub stamps: Vec<&'a Stamp>,
    /// Each with its id and its name.
    pub sprites: Vec<(&'a str, &'a str, &'a Sprite)>,
}

pub struct Sorted<'a> {
    pub walls: WallGrid,
    /// Whether the source has pictures of its own for most of them.
    pub are_walls_drawn: bool,
    pub things: Vec<Thing<'a>>,
    /// The furthest first.
    pub art: Vec<Art<'a>>,
    pub objects: HashMap<&'a str, &'a Object>,
    /// How many of each kind have become nothing at all.
    pub left_out: BTreeMap<String, usize>,
    /// The kinds with objects that are larger than the one thing in their place.
    pub shrunk: BTreeSet<String>,
    /// How many starts there were beyond the one that is kept.
    pub spare_starts: usize,
    /// The fields of all else that is no thing, each with its kind.
    pub unused: Vec<(String, &'a Field)>,
}

/// Each link in a field.
pub fn links_in(value: &Value) -> Vec<&str> {
    match value {
        Value::Link(id) => vec![id],
        Value::List(values) => values.iter().flat_map(links_in).collect(),
        _ => Vec::new(),
    }
}

fn area_of(sprite: &Sprite) -> Area {
    let (sides, corner) = ([sprite.across, sprite.down], sprite.corner);
    Area {
        corner: [0, 1].map(|at| corner[at] + sides[0][at].min(0.0) + sides[1][at].min(0.0)),
        size: [0, 1].map(|at| sides[0][at].abs() + sides[1][at].abs()),
    }
}

struct Sorter<'a, 'k, 'c> {
    sorted: Sorted<'a>,
    map: &'a Map,
    frame: Frame,
    palette: &'static Palette,
    kinds: &'k mut Kinds<'c>,
    /// Which have a thing of each prefab already.
    taken: HashSet<(String, Cell)>,
    drawn: WallGrid,
    covered: f32,
}

pub fn sort<'a>(
    map: &'a Map,
    frame: Frame,
    palette: &'static Palette,
    kinds: &mut Kinds,
) -> Result<Sorted<'a>, String> {
    let walls = WallGrid::filled(map.size[0] as usize, map.size[1] as usize, false);
    let walls = walls.map_err(|it| it.to_string())?;
    let objects = map.layers.iter().flat_map(|it| &it.objects);
    let objects: HashMap<_, _> = objects.map(|it| (it.id.as_str(), it)).collect();
    let mut links = HashMap::<&str, Vec<&Object>>::new();
    for &object in objects.values() {
        let ids = object.fields.iter().flat_map(|it| links_in(&it.value));
        for &other in ids.filter_map(|it| objects.get(it)) {
            links.entry(&object.id).or_default().push(other);
            links.entry(&other.id).or_default().push(object);
        }
    }
    let mut sorter = Sorter {
        drawn: walls.clone(),
        sorted: Sorted {
            walls,
            are_walls_drawn: false,
            things: Vec::new(),
            art: Vec::new(),
            objects,
            left_out: BTreeMap::new(),
            shrunk: BTreeSet::new(),
            spare_starts: 0,
            unused: Vec::new(),
        },
        map,
        frame,
        palette,
        kinds,
        taken: HashSet::new(),
        covered: 0.0,
    };
    for layer in &map.layers {
        let kind = sorter.kinds.of_layer(layer);
        let backdrop = layer
            .backdrop
            .iter()
            .map(|it| ("", layer.name.as_str(), it));
        let mut art = Art {
            layer,
            stamps: Vec::new(),
            sprites: backdrop.collect(),
        };
        sorter.leave_unused(&kind.0, &layer.fields);
        sorter.sort_tiles(&kind, &mut art)?;
        for object in &layer.objects {
            let links = links.get(&*object.id).map_or(&[][..], |it| it);
            let kind = sorter.kinds.of_object(&kind, object, links);
            sorter.sort_object(kind, object, &mut art)?;
        }
        if !art.stamps.is_empty() || !art.sprites.is_empty() {
            sorter.sorted.art.push(art);
        }
    }
    Ok(sorter.finish())
}

impl<'a> Sorter<'a, '_, '_> {
    fn leave_out(&mut self, kind: &str) {
        *self.sorted.left_out.entry(kind.into()).or_default() += 1;
    }

    fn leave_unused(&mut self, kind: &str, fields: &'a [Field]) {
        let is_unused = |it: &&Field| solidity(std::slice::from_ref(it)).is_none();
        let unused = fields.iter().filter(is_unused);
        (self.sorted.unused).extend(unused.map(|it| (kind.into(), it)));
    }

    fn cells_of(&mut self, area: Area, shape: &Shape) -> Result<Vec<Cell>, String> {
        let size = self.frame.way(area.size).abs();
        let [across, down] = [0, 1].map(|at| size[at].min(self.map.size[at] as f32) + 1.0);
        self.covered += match shape {
            Shape::Box => across * down,
            Shape::Outline(corners) => across * down * corners.len() as f32,
            Shape::Line(corners) => (across + down) * corners.len() as f32,
        };
        match self.covered <= MOST_COVERED {
            true => Ok(self.frame.cells_of(area, shape)),
            false => Err("its shapes are too many and too large to be made into tiles".into()),
        }
    }

    fn add(&mut self, thing: Thing<'a>) -> Result<(), String> {
        self.sorted.things.push(thing);
        match self.sorted.things.len() <= MAX_THINGS {
            true => Ok(()),
            false => Err(format!(
                "it places over {MAX_THINGS} things, which is the limit"
            )),
        }
    }

    fn sort_tiles(&mut self, of_layer: &Kind, art: &mut Art<'a>) -> Result<(), String> {
        let layer = art.layer;
        let is_value = |it: &maps::Tile| it.stamp.is_none() && layer.is_grid;
        let mut known = HashMap::new();
        for tile in &layer.tiles {
            let tag = tile.tag.as_deref();
            let key = (tile.tag.as_ref().map(Arc::as_ptr), is_value(tile));
            let is_new = !known.contains_key(&key);
            let own = known.entry(key).or_insert_with(|| match is_value(tile) {
                true => Some(self.kinds.of_value(of_layer, tag?)),
                false => self.kinds.of_tile(of_layer, layer, tag?),
            });
            let kind = own.as_ref().unwrap_or(of_layer);
            let choice = match layer.is_grid && !is_value(tile) {
                // These only dress the grid's values.
                true => Choice::Picture,
                false => self.kinds.choose(kind),
            };
            let (cells, fields) = (
                self.cells_of(tile.area, &Shape::Box)?,
                tag.map(|it| &it.fields),
            );
            let fields = fields.map_or(&[][..], |it| it);
            if is_new && !matches!(choice, Choice::Prefab(_)) {
                self.leave_unused(&kind.0, fields);
            }
            let stamp =
                (tile.stamp.as_ref()).filter(|_| matches!(choice, Choice::Wall | Choice::Picture));
            art.stamps.extend(stamp);
            if stamp.is_none() && matches!(choice, Choice::Picture | Choice::Nothing) {
                self.leave_out(&kind.0);
            }
            for cell in cells {
                if stamp.is_some() && layer.is_visible {
                    self.drawn.set(cell, true);
                }
                match &choice {
                    Choice::Wall => self.sorted.walls.set(cell, true),
                    Choice::Prefab(prefab) if self.taken.insert((prefab.clone(), cell)) => {
                        let place = cell.step(self.frame.corner.x, self.frame.corner.y);
                        self.add(Thing {
                            id: format!("{prefab} at {place}"),
                            kind: kind.0.clone(),
                            prefab: prefab.clone(),
                            cell,
                            fields,
                            object: None,
                        })?;
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }

    fn sort_object(
        &mut self,
        kind: Kind,
        object: &'a Object,
        art: &mut Art<'a>,
    ) -> Result<(), String> {
        let choice = self.kinds.choose(&kind);
        let Choice::Prefab(prefab) = &choice else {
            let sprite = object.sprite.as_ref().filter(|_| choice != Choice::Nothing);
            let name = object.names.first().unwrap_or(&art.layer.name);
            (art.sprites).extend(sprite.map(|it| (object.id.as_str(), name.as_str(), it)));
            if let Some(sprite) = sprite.filter(|_| art.layer.is_visible) {
                let cells = self.cells_of(area_of(sprite), &Shape::Box)?;
                cells.into_iter().for_each(|it| self.drawn.set(it, true));
            }
            let is_wall = choice == Choice::Wall;
            let cells = match is_wall {
                true => self.cells_of(object.area, &object.shape)?,
                false => Vec::new(),
            };
            match sprite.is_none() && cells.is_empty() {
                true => self.leave_out(&kind.0),
                false => self.leave_unused(&kind.0, &object.fields),
            }
            (cells.into_iter()).for_each(|it| self.sorted.walls.set(it, true));
            return Ok(());
        };
        let is_filling = |&mark| Choice::of_mark(self.palette, mark).as_ref() == Some(&choice);
        let cells = match &object.shape {
            shape if FILLING.iter().any(is_filling) && object.area.size != [0.0; 2] => {
                self.cells_of(object.area, shape)?
            }
            Shape::Line(path) => Vec::from_iter(path.first().map(|&it| self.frame.cell_at(it))),
            _ if self.palette.ground == Ground::Platforms => vec![self.frame.foot_of(object.area)],
            _ => vec![self.frame.middle_of(object.area)],
        };
        if cells.is_empty() {
            self.leave_out(&kind.0);
        }
        let is_large = self.frame.way(object.area.size).abs().max() > LARGEST_THING;
        if is_large && cells.len() == 1 && !matches!(object.shape, Shape::Line(_)) {
            self.sorted.shrunk.insert(kind.0.clone());
        }
        (cells.into_iter().enumerate()).try_for_each(|(nth, cell)| {
            self.add(Thing {
                id: format!("{prefab} {nth} of {}", object.id),
                kind: kind.0.clone(),
                prefab: prefab.clone(),
                cell,
                fields: &object.fields,
                object: Some(object),
            })
        })
    }

    fn finish(self) -> Sorted<'a> {
        let mut sorted = self.sorted;
        // A level has one hero. One that is drawn on several tiles stands on the lowest.
        let start = Choice::of_mark(self.palette, Mark::Start).map(String::from);
        let starts = sorted
            .things
            .extract_if(.., |it| Some(&it.prefab) == start.as_ref());
        let starts = Vec::from_iter(starts);
        sorted.spare_starts = starts.len().saturating_sub(1);
        let height = |it: &Thing| it.object.is_none().then_some(it.cell.y);
        sorted.things.extend(starts.into_iter().min_by_key(height));
        let (walls, drawn) = (&sorted.walls, &self.drawn);
        let is_solid = |cell| walls.get(cell) == Some(true);
        let all = walls
            .iter()
            .filter(|it| it.1)
            .map(|it| drawn.get(it.0) == Some(true));
        sorted.are_walls_drawn = all.map(|it| if it { 1 } else { -1 }).sum::<i32>() > 0;
        // A point on the ground's edge stands on it.
        for thing in &mut sorted.things {
            let is_point = thing.object.is_some_and(|it| it.area.size[1] == 0.0);
            if is_point && is_solid(thing.cell) && !is_solid(thing.cell.step(0, 1)) {
                thing.cell = thing.cell.step(0, 1);
            }
        }
        sorted
    }
}
