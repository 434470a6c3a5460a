//! The few pieces around the hero. New ones are laid out of sight ahead, and old ones are removed.

use super::level::DescentLevel;
use super::piece::{DOORWAY, Piece};
use super::shrine::{Gift, Offer, Shrine};
use super::stock::Deck;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::dim2::collider::{ColliderBuilder, ColliderShape};
use fyrox::scene::dim2::rigidbody::RigidBodyBuilder;
use fyrox::scene::rigidbody::RigidBodyType;
use fyrox::scene::transform::TransformBuilder;
use gauntlet_rules::all_perks;
use gauntlet_rules::descent::{Card, Dealer, Dealt, Slot, offers};
use rules::grid::{Block, Cell};
use serde::{Deserialize, Serialize};
use sim::declared::{Pace, declared_mut, of_node};
use sim::scripts::{self, FollowCamera, prelude::*};
use sim::space::{half_view, mirror, move_to, place_of};
use sim::{Bounds, Run, Terrain};

/// Pieces reach at least this far beyond each side of the view, in tiles.
const SPARE: f32 = 1.0;
/// After this many tiles everything is moved back by as many, since far places are less exact.
const LAP: u32 = 1024;
/// Where every piece's lowest row ends, so that its tiles are on the editor's grid.
const BOTTOM: f32 = -0.5;

/// A piece that is in the scene.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Laid {
    pub node: Handle<Node>,
    /// Its place in the corridor. The entrance has 0.
    pub number: u32,
    pub floor: u32,
    /// Those that are still open.
    pub offers: Vec<Offer>,
    /// How far right its ends are, in tiles.
    pub(super) left: f32,
    right: f32,
    /// As it was just before it dealt this one.
    dealer: Dealer,
}

impl Laid {
    /// The middle of its first column.
    pub fn doorway(&self) -> Vec2 {
        mirror(Vec2::new(self.left + 0.5, BOTTOM + DOORWAY as f32 + 0.5))
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Corridor {
    cards: Vec<Card>,
    dealer: Dealer,
    /// From left to right.
    pub(super) laid: Vec<Laid>,
    /// How far right the next piece begins.
    end: f32,
    laps: u32,
}

/// Adds a copy of a piece whose routes and beats have this pace.
pub fn copy_at(graph: &mut Graph, prefab: &ModelResource, pace: Pace) -> Option<Handle<Node>> {
    let piece = scripts::instantiate_under(graph, prefab, graph.get_root())?;
    for node in below(graph, piece) {
        let scripts = graph[node].scripts_mut().filter_map(declared_mut);
        scripts.for_each(|script| script.set_pace(pace));
    }
    graph.update_hierarchical_data_for_descendants(piece);
    Some(piece)
}

fn below(graph: &Graph, node: Handle<Node>) -> Vec<Handle<Node>> {
    graph.traverse_iter(node).map(|(it, _)| it).collect()
}

/// Moves a node, and the start of each route under it. `under_way` is the latest tick that has run,
/// if those routes have begun.
fn shift(graph: &mut Graph, node: Handle<Node>, by: Vec2, under_way: Option<u32>) {
    move_to(graph, node, place_of(&graph[node]) + by);
    graph.update_hierarchical_data_for_descendants(node);
    for node in below(graph, node) {
        if let Some((route, tick)) = of_node(&graph[node], |it| it.route()).zip(under_way) {
            let start = place_of(&graph[node]) - route.offset_after(tick);
            let scripts = graph[node].scripts_mut().filter_map(declared_mut);
            scripts.for_each(|script| script.move_route(start));
        }
    }
}

/// `corner` is where the blocks' cell (0, 0) begins.
fn add_walls(graph: &mut Graph, piece: Handle<Node>, corner: Vec2, blocks: &[Block]) {
    let body = RigidBodyBuilder::new(BaseBuilder::new().with_name(Terrain::BODY))
        .with_body_type(RigidBodyType::Static)
        .build(graph);
    graph.link_nodes(body, piece);
    let corner = corner - place_of(&graph[piece]);
    for block in blocks {
        let half = Vec2::new(block.width as f32, block.height as f32) / 2.0;
        let centre =
            corner + mirror(Vec2::new(block.corner.x as f32, block.corner.y as f32) + half);
        let transform = TransformBuilder::new().with_local_position(centre.push(0.0));
        let collider =
            ColliderBuilder::new(BaseBuilder::new().with_local_transform(transform.build()))
                .with_shape(ColliderShape::cuboid(half.x, half.y))
                .build(graph);
        graph.link_nodes(collider, body);
    }
}

impl Corridor {
    /// It has no piece until it is [tended](Self::tend).
    pub(super) fn new(deck: &Deck) -> Result<Self, String> {
        if let Some(prefab) = deck.prefabs.first().filter(|_| deck.is_trial) {
            Piece::card_of(prefab).map_err(|it| it.message.trim_end_matches('.').to_owned())?;
        }
        Ok(Self {
            cards: deck.cards(),
            end: -0.5,
            ..Self::default()
        })
    }

    pub fn laid(&self) -> &[Laid] {
        &self.laid
    }

    pub(super) fn laps(&self) -> u32 {
        self.laps
    }

    /// How far everything has been moved back, in tiles.
    pub(super) fn lapped(&self) -> f32 {
        self.laps as f32 * LAP as f32
    }

    pub fn piece_at(&self, place: Vec2) -> Option<&Laid> {
        self.laid.iter().rfind(|it| it.left <= mirror(place).x)
    }

    /// Removes all of its pieces, and goes on from the one that `old` has at `place`. Gives the
    /// doorway of that one.
    pub(super) fn resume(&mut self, graph: &mut Graph, old: &Self, place: Vec2) -> Option<Vec2> {
        let piece = old.piece_at(place)?;
        for node in graph[graph.get_root()].children().to_vec() {
            if graph[node].has_script::<Piece>() {
                graph.remove_node(node);
            }
        }
        self.laid.clear();
        (self.dealer, self.end, self.laps) = (piece.dealer.clone(), piece.left, old.laps);
        Some(piece.doorway())
    }

    /// Keeps the view full around the hero. Gives whether anything has changed.
    pub(super) fn tend(&mut self, graph: &mut Graph, run: &mut Run) -> Result<bool, GameError> {
        let camera = scripts::all::<FollowCamera>(graph).next();
        let lead = camera.map_or(0.0, |(_, it)| {
            it.lead.x.clamp(-half_view().x, half_view().x)
        });
        let middle = |run: &Run| mirror(run.focus()).x + lead;
        let (reach, first) = (half_view().x + SPARE, self.laid.first().map(|it| it.number));
        let mut has_changed = false;
        while self.laid.len() > 1 && self.laid[0].right < middle(run) - reach {
            graph.remove_node(self.laid.remove(0).node);
            has_changed = true;
        }
        // A route begins on the tick after its piece was laid, which is no later than this one.
        if has_changed && self.laid[0].left > LAP as f32 {
            self.lap(graph, run)?;
        }
        // Near the left end the camera stands further right than it would like to.
        let left = self.laid.first().map_or(self.end, |it| it.left);
        while self.end < middle(run).max(left + reach) + reach {
            self.lay_next(graph, run)?;
            has_changed = true;
        }
        if let Some(oldest) = self.laid.first().filter(|it| Some(it.number) != first) {
            let door = Block {
                corner: Cell {
                    x: -1,
                    y: DOORWAY - 2,
                },
                width: 1,
                height: 5,
            };
            add_walls(graph, oldest.node, mirror(Vec2::new(left, BOTTOM)), &[door]);
        }
        run.set_bounds(Bounds {
            min: mirror(Vec2::new(self.end, BOTTOM)),
            max: mirror(Vec2::new(left, BOTTOM + 2.0 * DOORWAY as f32 + 1.0)),
        });
        Ok(has_changed)
    }

    fn lap(&mut self, graph: &mut Graph, run: &mut Run) -> GameResult {
        let (tiles, tick) = (LAP as f32, run.tick().checked_sub(1));
        let back = mirror(Vec2::new(-tiles, 0.0));
        let cameras = scripts::all::<FollowCamera>(graph).map(|(it, _)| it);
        let mut nodes = Vec::from_iter(cameras.chain([DescentLevel::of(graph)?.hero()]));
        for piece in &mut self.laid {
            (piece.left, piece.right) = (piece.left - tiles, piece.right - tiles);
            nodes.push(piece.node);
        }
        (nodes.into_iter()).for_each(|node| shift(graph, node, back, tick));
        (self.end, self.laps) = (self.end - tiles, self.laps + 1);
        run.set_focus(run.focus() + back);
        Ok(())
    }

    fn lay_next(&mut self, graph: &mut Graph, run: &Run) -> GameResult {
        let (level, seed, dealer) = (
            DescentLevel::of(graph)?,
            run.setup().seed,
            self.dealer.clone(),
        );
        let deck = Deck::of(graph, seed);
        let dealt = match self.cards.first().filter(|_| deck.is_trial) {
            Some(card) => self.dealer.deal_only(card),
            None => (self.dealer.deal(seed, &self.cards, *level.pieces_per_floor))
                .map_err(|floor| GameError::str(format!("no piece comes on floor {floor}")))?,
        };
        let Dealt { number, floor, .. } = dealt;
        let (prefab, what) = match &dealt.slot {
            Slot::Entrance => ((*level.entrance).clone(), "its Entrance"),
            Slot::Landing => ((*level.landing).clone(), "its Landing"),
            Slot::Piece(id) => (deck.with_id(id), "a piece"),
        };
        let lack = || GameError::str(format!("{what} is missing; give it a piece's file"));
        let (prefab, pace) = (prefab.ok_or_else(lack)?, level.pace_on(floor));
        let terrain = Terrain::read(
            &prefab
                .data_ref()
                .as_loaded_ref()
                .ok_or_else(lack)?
                .get_scene()
                .graph,
        )
        .map_err(|cause| GameError::str(format!("{what} cannot be used: {cause}")))?;

        let node = copy_at(graph, &prefab, pace).ok_or_else(lack)?;
        let corner = mirror(Vec2::new(self.end, BOTTOM));
        shift(graph, node, corner - terrain.to_world([0.0; 2]), None);
        add_walls(graph, node, corner, &terrain.walls.blocks());
        let left = self.end;
        self.end += terrain.walls.width() as f32;
        self.laid.push(Laid {
            node,
            number,
            floor,
            offers: stock_shrines(graph, run, node, number)?,
            left,
            right: self.end,
            dealer,
        });
        Ok(())
    }
}

/// From left to right. No perk is offered to a hero that has it.
fn stock_shrines(
    graph: &mut Graph,
    run: &Run,
    piece: Handle<Node>,
    number: u32,
) -> Result<Vec<Offer>, GameError> {
    let mut shrines = below(graph, piece);
    shrines.retain(|&it| graph[it].has_script::<Shrine>());
    if shrines.is_empty() {
        return Ok(Vec::new());
    }
    shrines.sort_by(|&a, &b| place_of(&graph[b]).x.total_cmp(&place_of(&graph[a]).x));
    let (level, known) = (
        DescentLevel::of(graph)?,
        all_perks(&run.perks().catalogue()),
    );
    let owned = level.runner().perks();
    let pool = level.perk_pool();
    let pool = pool.filter(|id| known.contains(id) && owned.iter().all(|it| it.id != *id));
    let mut perks = offers(run.setup().seed, number, pool.collect()).into_iter();
    let mut stocked = Vec::new();
    for shrine in shrines {
        let gift = match *scripts::of::<Shrine>(graph, shrine)?.sells_a_heart {
            true => Some(Gift::Heart),
            false => perks.next().map(Gift::Perk),
        };
        match gift {
            Some(gift) => stocked.push(Offer { shrine, gift }),
            None => Shrine::put_out(graph, shrine),
        }
    }
    Ok(stocked)
}
