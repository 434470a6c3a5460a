//! Collecting what is to be drawn, at a moment between two ticks.

use fyrox::core::ImmutableString;
use fyrox::core::algebra::{Matrix4, Point3, Vector3};
use fyrox::graph::SceneGraph;
use fyrox::renderer::bundle::{RenderDataBundleStorage, RenderDataBundleStorageOptions};
use fyrox::renderer::{cache::DynamicSurfaceCache, observer::ObserverPosition};
use fyrox::scene::dim2::rectangle::Rectangle;
use fyrox::scene::{camera::OrthographicProjection, collider::BitMask, graph::Graph};
use sim::Run;
use sim::animation::{Look, Sheets};
use sim::picture::DEPTH;
use sim::scripts::{FollowCamera, Parallax, Sprite};
use sim::space::{CANVAS_PIXELS, Vec2, half_view, mirror, move_to, place_of, snap};

/// The sprites and tiles of `graphs` as seen from `camera`, `blend` of the way through a tick.
pub(super) fn collect<'a>(
    graphs: impl Iterator<Item = &'a mut Graph>,
    camera: Vec2,
    blend: f32,
    batches: &mut DynamicSurfaceCache,
) -> RenderDataBundleStorage {
    batches.clear();
    let observer = observer_at(snap(camera));
    let mut picture = RenderDataBundleStorage::new_empty(observer.clone());
    for graph in graphs {
        let options = RenderDataBundleStorageOptions {
            collect_lights: false,
        };
        let part = between_ticks(graph, snap(camera), blend, |graph| {
            RenderDataBundleStorage::from_graph(
                graph,
                BitMask::all(),
                0.0,
                &observer,
                ImmutableString::new("Forward"),
                options,
                batches,
            )
        });
        picture.bundles.extend(part.bundles);
    }
    picture.sort();
    picture
}

/// Moves each sprite to its whole pixel between the ticks and each backdrop along with the camera,
/// and puts them back after `draw`.
fn between_ticks<T>(
    graph: &mut Graph,
    camera: Vec2,
    blend: f32,
    draw: impl FnOnce(&Graph) -> T,
) -> T {
    let travelled = f64::from(mirror(camera).x)
        + Run::of(graph).map_or(0.0, |run| run.scrolled_between_ticks(blend));
    graph
        .linear_iter_mut()
        .for_each(|node| Parallax::scroll(node, travelled));
    let camera_shift = camera - FollowCamera::place_between_ticks(graph, 1.0);
    let moved: Vec<_> = graph
        .pair_iter()
        .filter(|(_, node)| node.global_visibility())
        .filter_map(|(handle, node)| {
            let place = match node.try_get_script::<Sprite>() {
                Some(sprite) => snap(sprite.place_between_ticks(place_of(node), blend)),
                None => node
                    .has_script::<Parallax>()
                    .then(|| place_of(node) + camera_shift)?,
            };
            (place != place_of(node)).then(|| (handle, place, **node.local_transform().position()))
        })
        .collect();
    for &(sprite, place, _) in &moved {
        move_to(graph, sprite, place);
        graph.update_hierarchical_data_for_descendants(sprite);
    }
    let drawn = on_their_frames(graph, draw);
    for (sprite, _, position) in moved {
        graph[sprite].local_transform_mut().set_position(position);
        graph.update_hierarchical_data_for_descendants(sprite);
    }
    drawn
}

/// Gives each rectangle the cut and the page that its sheet has for it, and puts them back after `draw`.
fn on_their_frames<T>(graph: &mut Graph, draw: impl FnOnce(&Graph) -> T) -> T {
    let swap = |rectangle: &mut Rectangle, look: Look| Look {
        uv: rectangle.set_uv_rect(look.uv),
        material: rectangle.material_mut().set_value_silent(look.material),
    };
    let (mut sheets, mut changed) = (Sheets::default(), Vec::new());
    for (handle, node) in graph.pair_iter_mut() {
        if node.global_visibility()
            && let Some(rectangle) = node.cast_mut::<Rectangle>()
            && let Some(sheet) = sheets.of(rectangle.material())
            && let Some(look) = sheet.look(rectangle)
        {
            changed.push((handle, swap(rectangle, look)));
        }
    }
    let drawn = draw(graph);
    for (handle, look) in changed {
        if let Some(rectangle) = graph[handle].cast_mut::<Rectangle>() {
            swap(rectangle, look);
        }
    }
    drawn
}

fn observer_at(place: Vec2) -> ObserverPosition {
    let eye = Point3::new(place.x, place.y, -DEPTH);
    let view_matrix = Matrix4::look_at_rh(&eye, &(eye + Vector3::z()), &Vector3::y());
    let (z_near, z_far) = (0.0, 2.0 * DEPTH);
    let projection_matrix = OrthographicProjection {
        z_near,
        z_far,
        vertical_size: half_view().y,
    }
    .matrix(CANVAS_PIXELS);
    ObserverPosition {
        translation: eye.coords,
        z_near,
        z_far,
        view_matrix,
        projection_matrix,
        view_projection_matrix: projection_matrix * view_matrix,
    }
}
