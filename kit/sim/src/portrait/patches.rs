//! A scene's tiles and sprites, in the order of drawing. Places here count rightwards and upwards.

use crate::Bounds;
use crate::animation::Sheets;
use crate::declared::{Role, has_role};
use crate::picture::DEPTH;
use crate::scripts::{Parallax, Sprite, Walls};
use crate::space::{TILE_PIXELS, Vec2, half_view, mirror, place_of, snap};
use fyrox::core::{TypeUuidProvider, color::Color, pool::Handle};
use fyrox::fxhash::FxHashMap;
use fyrox::graph::SceneGraph;
use fyrox::material::MaterialResource;
use fyrox::scene::tilemap::TileMap;
use fyrox::scene::{dim2::rectangle::Rectangle, graph::Graph, node::Node};

/// A parallelogram, by the top left corner of what it shows and the sides that meet there.
#[derive(Clone, Copy)]
pub struct Quad {
    pub corner: Vec2,
    pub across: Vec2,
    pub down: Vec2,
}

impl Quad {
    pub fn bounds(self) -> Bounds {
        let sides = [self.across, self.down];
        let [min, max] = [Vec2::inf, Vec2::sup].map(|pick| {
            self.corner
                + sides
                    .iter()
                    .map(|it| pick(it, &Vec2::zeros()))
                    .sum::<Vec2>()
        });
        Bounds { min, max }
    }
}

/// The part of a sheet that a patch shows.
#[derive(Clone, Copy)]
pub enum Cutting {
    Pixels(Quad),
    /// Of the sheet's width and height.
    Shares(Quad),
}

/// Whether a patch goes on beyond its edges, as a backdrop must in a level that is larger than the screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spread {
    None,
    Sideways,
    SidewaysAndUp,
}

#[derive(Clone, Copy)]
pub struct Patch {
    pub place: Quad,
    /// A material by its place in the list, or else the tint alone.
    pub paint: Option<(usize, Cutting)>,
    pub tint: Color,
    pub spread: Spread,
    depth: f32,
}

pub struct Patches {
    /// The furthest first.
    pub all: Vec<Patch>,
    pub materials: Vec<MaterialResource>,
    /// All of the level.
    pub frame: Bounds,
    pub hero: Option<Vec2>,
}

#[derive(Default)]
struct Gathering {
    tiles: Vec<Patch>,
    sprites: Vec<Patch>,
    /// They keep their place on the screen.
    backdrops: Vec<Patch>,
    materials: Vec<MaterialResource>,
    numbers: FxHashMap<u64, usize>,
    sheets: Sheets,
    /// A corner of some tile, and of a wall if there is one.
    grid: Option<Vec2>,
    camera: Option<Vec2>,
    hero: Option<Vec2>,
}

fn has<T: TypeUuidProvider>(node: &Node) -> bool {
    node.scripts().any(|script| script.id() == T::type_uuid())
}

/// One of a node's own axes, at its length in the world.
fn axis(node: &Node, which: usize) -> Vec2 {
    mirror(node.global_transform().column(which).xy())
}

fn union(a: Bounds, b: Bounds) -> Bounds {
    Bounds {
        min: a.min.inf(&b.min),
        max: a.max.sup(&b.max),
    }
}

/// Give or take a pixel.
fn spans_the_screen(patch: &Patch) -> bool {
    let bounds = patch.place.bounds();
    bounds.max.x - bounds.min.x > 2.0 * half_view().x - 1.0 / TILE_PIXELS
}

impl Patches {
    pub fn of(graph: &Graph, root: Handle<Node>) -> Self {
        let (mut found, mut open) = (Gathering::default(), vec![(root, false)]);
        while let Some((handle, is_on_camera)) = open.pop() {
            let Ok(node) = graph.try_get_node(handle) else {
                continue;
            };
            let is_for_designers = has_role(node, |it| matches!(it, Role::Hint | Role::Marker));
            if node.is_enabled() && node.visibility() && !is_for_designers {
                found.add(node, is_on_camera);
                let children = node.children().iter().rev();
                open.extend(children.map(|&child| (child, is_on_camera || node.is_camera())));
            }
        }
        let frame = found.frame();
        if !found.tiles.is_empty() {
            found.spread_backdrops(frame);
        }
        let mut all = found.backdrops;
        all.extend(found.tiles.into_iter().chain(found.sprites));
        all.retain(|it| it.depth.abs() <= DEPTH);
        all.sort_by(|a, b| (b.depth + 0.0).total_cmp(&(a.depth + 0.0)));
        Self {
            all,
            materials: found.materials,
            frame,
            hero: found.hero,
        }
    }
}

impl Gathering {
    fn add(&mut self, node: &Node, is_on_camera: bool) {
        let place = mirror(place_of(node));
        if has_role(node, |it| it == Role::Hero) {
            self.hero.get_or_insert(place);
        }
        if node.is_camera() {
            self.camera.get_or_insert(place);
        } else if let Some(map) = node.cast::<TileMap>() {
            self.grid = self.grid.filter(|_| !has::<Walls>(node)).or(Some(place));
            self.add_tiles(node, map);
        } else if let Some(rectangle) = node.cast::<Rectangle>() {
            let patch = self.sprite(node, rectangle);
            match is_on_camera || has::<Parallax>(node) {
                true => self.backdrops.push(patch),
                false => self.sprites.push(patch),
            }
        }
    }

    fn number_of(&mut self, material: &MaterialResource) -> usize {
        *self.numbers.entry(material.key()).or_insert_with(|| {
            self.materials.push(material.clone());
            self.materials.len() - 1
        })
    }

    fn sprite(&mut self, node: &Node, rectangle: &Rectangle) -> Patch {
        let middle = match has::<Sprite>(node) {
            true => snap(place_of(node)),
            false => place_of(node),
        };
        let side = |which, is_flipped| axis(node, which) * if is_flipped { 1.0 } else { -1.0 };
        let (across, down) = (
            side(0, rectangle.is_flip_x()),
            side(1, rectangle.is_flip_y()),
        );
        let sheet = self.sheets.of(rectangle.material());
        let look = sheet.and_then(|it| it.look(rectangle));
        let (uv, material) = match &look {
            Some(look) => (look.uv, &look.material),
            None => (rectangle.uv_rect(), &**rectangle.material()),
        };
        let cutting = Cutting::Shares(Quad {
            corner: uv.position,
            across: Vec2::x() * uv.size.x,
            down: Vec2::y() * uv.size.y,
        });
        Patch {
            place: Quad {
                corner: mirror(middle) - (across + down) / 2.0,
                across,
                down,
            },
            paint: Some((self.number_of(material), cutting)),
            tint: rectangle.color(),
            spread: Spread::None,
            depth: node.global_position().z,
        }
    }

    fn add_tiles(&mut self, node: &Node, map: &TileMap) -> Option<()> {
        let (set, tiles) = (map.tile_set()?.data_ref(), map.tiles()?.data_ref());
        let (set, tiles) = (set.as_loaded_ref()?, tiles.as_loaded_ref()?);
        let (origin, depth) = (mirror(place_of(node)), node.global_position().z);
        let (across, up) = (-axis(node, 0), axis(node, 1));
        let mut looks = FxHashMap::default();
        for (at, tile) in tiles.iter() {
            let look = *looks.entry(tile).or_insert_with(|| {
                let tile = set.get_animated_version(0.0, tile).unwrap_or(tile);
                let data = set.get_tile_render_data(tile.into());
                let data = data.filter(|it| !it.is_empty())?;
                let paint = data.material_bounds.map(|it| {
                    let corner = it.bounds.left_top_corner.cast();
                    let cutting = Cutting::Pixels(Quad {
                        corner,
                        across: it.bounds.right_top_corner.cast() - corner,
                        down: it.bounds.left_bottom_corner.cast() - corner,
                    });
                    (self.number_of(&it.material), cutting)
                });
                Some((paint, data.color))
            });
            self.tiles.extend(look.map(|(paint, tint)| Patch {
                place: Quad {
                    corner: origin + across * at.x as f32 + up * (at.y as f32 + 1.0),
                    across,
                    down: -up,
                },
                paint,
                tint,
                spread: Spread::None,
                depth,
            }));
        }
        Some(())
    }

    fn screen(&self) -> Bounds {
        let middle = self.camera.unwrap_or_default();
        Bounds {
            min: middle - half_view(),
            max: middle + half_view(),
        }
    }

    /// The tiles, or else the screen, and each thing that is beyond them. With tiles, it is made of whole ones.
    fn frame(&self) -> Bounds {
        let tiles = self.tiles.iter().map(|it| it.place.bounds()).reduce(union);
        let ground = tiles.unwrap_or(self.screen());
        let things = self.sprites.iter().filter(|it| !spans_the_screen(it));
        let mut frame = ground;
        for thing in things.map(|it| it.place.bounds()) {
            let middle = (thing.min + thing.max) / 2.0;
            // One that only hangs over the edge is cut off, as in the game.
            for axis in [0, 1] {
                if !(ground.min[axis]..=ground.max[axis]).contains(&middle[axis]) {
                    frame.min[axis] = frame.min[axis].min(thing.min[axis]);
                    frame.max[axis] = frame.max[axis].max(thing.max[axis]);
                }
            }
        }
        let Some(grid) = tiles.and(self.grid) else {
            return frame;
        };
        if self.backdrops.iter().any(spans_the_screen) {
            frame.max.y = frame.max.y.max(frame.min.y + 2.0 * half_view().y);
        }
        Bounds {
            min: grid + (frame.min - grid).map(|it| (it + 1e-3).floor()),
            max: grid + (frame.max - grid).map(|it| (it - 1e-3).ceil()),
        }
    }

    /// Lays them out as the screen has them in the level's lower left corner, and goes on from there.
    fn spread_backdrops(&mut self, frame: Bounds) {
        let screen = self.screen();
        self.backdrops.retain(spans_the_screen);
        for layer in &mut self.backdrops {
            let fills_the_top = layer.place.bounds().max.y > screen.max.y - 1.0 / TILE_PIXELS;
            layer.spread = match fills_the_top {
                true => Spread::SidewaysAndUp,
                false => Spread::Sideways,
            };
            layer.place.corner += frame.min - screen.min;
        }
    }
}
