use crate::level::TurtleLevel;
use fyrox::resource::texture::TextureResource;
use fyrox::scene::dim2::rectangle::Rectangle;
use sim::scripts;
use sim::scripts::prelude::*;
use sim::space::{TILE_PIXELS, half_view, mirror, move_to, place_of};

/// A backdrop layer that changes with distance. Its children are three rectangles as wide as the
/// screen, which file past in a ring. Each gets its next picture while it is out of sight.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "40990350-8ae1-4817-92a2-76741af0b80b")]
#[visit(optional)]
pub struct Scenery {
    /// The pictures in the order in which they come, over and over. Their edges must all match.
    pub pictures: InheritableVariable<Vec<Option<TextureResource>>>,
    /// How far the turtle swims before the next picture comes in, in tiles.
    #[reflect(min_value = 30.0, max_value = 10000.0, step = 30.0)]
    pub stretch: InheritableVariable<f32>,
    /// How much of the world's motion it shares: 0 stands still, and 1 keeps up with the obstacles.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub share: InheritableVariable<f32>,
    /// How far the turtle has swum, in tiles.
    #[reflect(hidden)]
    swum: Kept<f64>,
}

impl Default for Scenery {
    fn default() -> Self {
        Self {
            pictures: Vec::new().into(),
            stretch: 240.0.into(),
            share: 1.0.into(),
            swum: Kept::default(),
        }
    }
}

impl Scenery {
    /// The picture of a page that came on screen when the layer had moved this many tiles.
    fn picture_at(&self, moved: f64) -> Option<&TextureResource> {
        let stretches = moved / f64::from(*self.share * *self.stretch);
        let index = (stretches as usize).checked_rem(self.pictures.len())?;
        self.pictures[index].as_ref()
    }

    fn arrange(&self, graph: &mut Graph, layer: Handle<Node>) {
        let (width, pixels) = (f64::from(2.0 * half_view().x), f64::from(TILE_PIXELS));
        // Rounded once for all pages, or neighbours could end up a pixel apart.
        let moved = (*self.swum * f64::from(*self.share) * pixels).round() / pixels;
        let pages = graph[layer].children().to_vec();
        let ring = width * pages.len() as f64;
        for (index, page) in pages.into_iter().enumerate() {
            // Along the layer's whole length, the place of this page that is nearest to the view.
            let first = index as f64 * width;
            let along = first + ((moved - first) / ring).round() * ring;
            let x = (along - moved) as f32;
            let y = place_of(&graph[page]).y;
            move_to(graph, page, mirror(Vec2::new(x, y)));
            if let Some(picture) = self.picture_at(along - width)
                && let Some(rectangle) = graph[page].cast::<Rectangle>()
                && let Some(material) = rectangle.material().data_ref().as_loaded_mut()
            {
                material.bind("diffuseTexture", picture.clone());
            }
        }
    }

    /// Runs of one level share its materials, so the intro would show where the last one ended.
    pub(super) fn arrange_all(graph: &mut Graph) {
        let layers: Vec<_> = scripts::all::<Self>(graph)
            .map(|(layer, scenery)| (layer, scenery.clone()))
            .collect();
        for (layer, scenery) in layers {
            scenery.arrange(graph, layer);
        }
    }
}

impl Behaviour for Scenery {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let Some(stride) = TurtleLevel::of(tick.graph)?.stride(tick.graph, tick.run)? else {
            return Ok(());
        };
        *self.swum += f64::from(stride);
        self.arrange(tick.graph, tick.node);
        Ok(())
    }
}

impl Declared for Scenery {}

impl_script!(Scenery);
