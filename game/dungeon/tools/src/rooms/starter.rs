//! Starting a room: a bare hall with a socket on each side, and the markers that its kind needs.

use super::files::PREFABS_FOLDER;
use super::looks;
use crate::palettes::ROOM;
use anyhow::{Context, ensure};
use check::content::Content;
use check::palette::Group;
use check::{naming, new_level};
use dungeon::{Drawing, RoomCard};
use dungeon_rules::layout::{LARGEST, Mark, Purpose, ROOMS_FOLDER};
use dungeon_rules::{Height, PuzzleKind, Tile};
use fyrox::core::algebra::Vector2;
use fyrox::graph::SceneGraph;
use fyrox::resource::model::ModelResourceExtension;
use fyrox::scene::{Scene, tilemap::TileMap};
use rules::autotile::Neighbours;
use rules::grid::Cell;
use sim::assets::Assets;
use sim::declared::set_on;
use sim::field;
use sim::space::{move_to, tile_of};
use std::path::{Path, PathBuf};

/// With its walls. It is as deep as a room can be, which a block puzzle needs.
const SIZE: (i32, i32) = (25, LARGEST.1);
const SOCKETS: &[(i32, i32)] = &[(12, 13), (24, 7), (12, 0), (0, 7)];
const MIDDLE: &[(i32, i32)] = &[(12, 7)];
const QUARTERS: &[(i32, i32)] = &[(6, 4), (18, 4), (6, 9), (18, 9)];
const RING: &[(i32, i32)] = &[
    (14, 11),
    (16, 9),
    (16, 5),
    (14, 3),
    (10, 3),
    (8, 5),
    (8, 9),
    (10, 11),
];

fn markers(purpose: Purpose) -> &'static [(Mark, &'static [(i32, i32)])] {
    match purpose {
        Purpose::Start => &[],
        Purpose::Fight => &[(Mark::Enemy, QUARTERS), (Mark::Enemy, MIDDLE)],
        Purpose::Boss => &[(Mark::Enemy, QUARTERS), (Mark::Boss, MIDDLE)],
        Purpose::Rest | Purpose::Side => &[(Mark::Find, MIDDLE)],
        Purpose::Puzzle(PuzzleKind::Braziers) => {
            &[(Mark::Brazier, QUARTERS), (Mark::Mural, &[(8, 13)])]
        }
        Purpose::Puzzle(PuzzleKind::Plates) => &[(Mark::Plate, QUARTERS)],
        Purpose::Puzzle(PuzzleKind::Runes) => &[(Mark::Rune, RING)],
        Purpose::Puzzle(PuzzleKind::Blocks) => &[(Mark::Pen, &[(12, 6)])],
    }
}

pub fn marker_file(mark: Mark) -> PathBuf {
    Path::new(PREFABS_FOLDER).join(format!("room_parts/{}.rgs", mark.name()))
}

/// Saves a room in its style's folder, and gives its file. It never overwrites.
pub fn create(
    assets: &Assets,
    style: &Path,
    purpose: Purpose,
    title: &str,
) -> anyhow::Result<PathBuf> {
    let folder = style.file_stem().context("Pick a style.")?;
    let name = new_level::stem_for(title.trim())?;
    let file = Path::new(ROOMS_FOLDER).join(folder).join(name + ".rgs");
    ensure!(
        !file.exists(),
        "{} already has that name. Pick another.",
        file.display()
    );
    let mut scene = build(assets, style, purpose)?;
    let root = scene.graph.get_root();
    scene.graph[root].set_name(title.trim());
    new_level::save_new(&mut scene, &file)?;
    Ok(file)
}

pub fn build(assets: &Assets, style: &Path, purpose: Purpose) -> anyhow::Result<Scene> {
    let template = ROOM.template();
    let mut scene = assets.scene(&template)?;
    let root = scene.graph.get_root();
    let (card, prefab) = (&mut scene.graph[root], Some(assets.prefab(style)?));
    set_on(card, |it: &RoomCard| field!(it.style), prefab)
        .and_then(|()| set_on(card, |it: &RoomCard| it.box_for(purpose).0, true))
        .map_err(|error| anyhow::anyhow!("{}: {}", template.display(), error.kind))?;
    lay_tiles(Content::of(&scene.graph)).with_context(|| {
        format!(
            "{} needs tile maps called Walls and Floor",
            template.display()
        )
    })?;
    looks::dress(&mut scene.graph, root);
    let drawing = Drawing::read(&scene.graph, root)
        .map_err(|cause| anyhow::anyhow!("A room of {} is no use: {cause}.", style.display()))?;

    let mut placed = Vec::new();
    for &(mark, cells) in [(Mark::Socket, SOCKETS)].iter().chain(markers(purpose)) {
        let prefab = assets.prefab(&marker_file(mark))?;
        for &(x, y) in cells {
            let node = prefab.instantiate(&mut scene);
            let graph = &mut scene.graph;
            let parent = Group::of(&graph[node]).parent_in(Content::of(graph));
            graph.link_nodes(node, parent.handle());
            graph.update_hierarchical_data_for_descendants(node);
            move_to(graph, node, drawing.place_of(Cell { x, y }));
            placed.push(node);
        }
    }
    naming::number(&mut scene.graph, root, &placed);
    scene.graph.update_hierarchical_data();
    Ok(scene)
}

fn lay_tiles(content: Content) -> Option<()> {
    let tiles_of = |name| {
        content.graph[looks::tile_map(content, name)?]
            .cast::<TileMap>()?
            .tiles()
    };
    let (walls, floor) = (tiles_of(looks::WALLS)?, tiles_of(looks::FLOOR)?);
    let is_wall = |Cell { x, y }| !(1..SIZE.0 - 1).contains(&x) || !(1..SIZE.1 - 1).contains(&y);
    let tile_at = |cell| match is_wall(cell) {
        true => Tile::Wall,
        false => Tile::Floor(Height(0)),
    };
    for cell in (0..SIZE.1).flat_map(|y| (0..SIZE.0).map(move |x| Cell { x, y })) {
        let at = Vector2::new(cell.x, cell.y);
        let picture = looks::picture_of(tile_at(cell), cell, tile_at(cell.step(0, 1)));
        floor.data_ref().set(at, tile_of(picture));
        if is_wall(cell) {
            let picture = Neighbours::of(cell, is_wall).picture_at(cell);
            walls.data_ref().set(at, tile_of(picture));
        }
    }
    Some(())
}
