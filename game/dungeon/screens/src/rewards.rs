//! Each style's trophy and cosmetic, and putting cosmetics on the heroes.

use dungeon_rules::Loadout;
use dungeon_rules::records::{Records, Reward};
use dungeon_stage::catalogue::Catalogue;
use dungeon_stage::{DungeonStyle, party};
use fyrox::core::math::Rect;
use fyrox::material::{Material, MaterialResource};
use fyrox::resource::texture::TextureResource;
use fyrox::scene::dim2::rectangle::Rectangle;
use rules::party::Difficulty;
use shell::showing::Showing;
use sim::animation::{self, Layout, Pose};
use sim::assets::Assets;
use sim::parts::scenes_in;
use sim::scripts;
use sim::scripts::prelude::*;
use sim::scripts::set_visible;
use sim::space::TILE_PIXELS;
use std::path::PathBuf;

const STYLES_FOLDER: &str = "data/prefabs/dungeon/styles";
/// The rectangle in the hero's prefab that shows what it wears.
const COSMETIC: &str = "Cosmetic";

static LAYOUT: Layout = Layout::new(include_str!("../layouts/cosmetic.ron"));

/// What a style gives. Each picture has a column for each difficulty.
pub struct Prizes {
    pub name: String,
    pub title: String,
    pub trophy: Option<TextureResource>,
    pub cosmetic: Option<TextureResource>,
}

impl Prizes {
    fn of(style: &DungeonStyle) -> Self {
        Self {
            name: (*style.name).clone(),
            title: (*style.title).clone(),
            trophy: (*style.trophy).clone(),
            cosmetic: (*style.cosmetic).clone(),
        }
    }

    pub fn reward(&self, difficulty: Difficulty) -> Reward {
        Reward {
            style: self.name.clone(),
            difficulty,
        }
    }
}

/// Of every style that loads, in the order of their files.
pub fn styles(assets: &Assets) -> Vec<Prizes> {
    let read = |file: &PathBuf| scripts::of_prefab(&assets.prefab(file).ok(), "A style").ok();
    scenes_in(STYLES_FOLDER)
        .iter()
        .filter_map(read)
        .map(|style| Prizes::of(&style))
        .collect()
}

pub fn in_play(graph: &Graph) -> Option<Prizes> {
    DungeonStyle::of(graph).ok().map(Prizes::of)
}

pub fn of_run(showing: &Showing) -> Option<Reward> {
    Some(in_play(showing.graph)?.reward(Loadout::of(showing.run.setup()).difficulty))
}

/// It touches only a picture that every hero has anyway, so the run cannot tell.
pub fn dress(graph: &mut Graph, records: &Records) {
    let dressed: Vec<_> = party::heroes(graph)
        .filter_map(|(node, hero)| {
            let worn = records.worn[hero.seat().index()].as_ref()?;
            let (picture, _) = graph.find_by_name(node, COSMETIC)?;
            // A hero who is down wears nothing.
            let rise = (!hero.is_down()).then(|| hero.head_rise(graph));
            Some((picture, worn, hero.facing_name(), rise))
        })
        .collect();
    for (picture, worn, facing, rise) in dressed {
        // A child of the hero's picture measures in frames.
        let frame_pixels = graph[graph[picture].parent()].local_transform().scale().y * TILE_PIXELS;
        // Its tag says which style's sheet it has been given.
        let is_new = graph[picture].tag() != worn.style;
        let style = is_new.then(|| Catalogue::of(graph).ok()?.style_named(&worn.style));
        let Ok(rectangle) = graph.try_get_mut_of_type::<Rectangle>(picture) else {
            continue;
        };
        if let Some(style) = style {
            let sheet = style.and_then(|style| (*style.cosmetic).clone());
            rectangle.set_tag(worn.style.clone());
            rectangle.set_enabled(sheet.is_some());
            let [width, height] = LAYOUT.grid().map(|it| 1.0 / it as f32);
            rectangle.set_uv_rect(Rect::new(0.0, 0.0, width, height));
            let mut material = Material::standard_2d();
            material.bind("diffuseTexture", sheet);
            **rectangle.material_mut() = MaterialResource::new_embedded(material);
        }
        let rise = rise.filter(|_| rectangle.is_enabled());
        let mut place = **rectangle.local_transform().position();
        place.y = rise.unwrap_or(0) as f32 / frame_pixels.max(1.0);
        rectangle.local_transform_mut().set_position(place);
        let pose = Pose::of(match worn.difficulty {
            Difficulty::Relaxed => "relaxed",
            Difficulty::Normal => "normal",
            Difficulty::Hard => "hard",
        });
        animation::show(graph, picture, &LAYOUT, pose.facing(facing));
        set_visible(graph, picture, rise.is_some());
        graph.update_hierarchical_data_for_descendants(picture);
    }
}
