use super::TurtleLevel;
use crate::scripts::prelude::*;
use crate::space::{half_view, mirror, move_to, place_of, snap};
use fyrox::resource::texture::TextureResource;
use fyrox::scene::dim2::rectangle::Rectangle;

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
}

impl Behaviour for Scenery {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let Some(stride) = TurtleLevel::of(tick.graph)?.stride(tick.graph, tick.run)? else {
            return Ok(());
        };
        *self.swum += f64::from(stride);
        let (width, moved) = (
            f64::from(2.0 * half_view().x),
            *self.swum * f64::from(*self.share),
        );
        let pages = tick.graph[tick.node].children().to_vec();
        let ring = width * pages.len() as f64;
        for (index, page) in pages.into_iter().enumerate() {
            // Along the layer's whole length, the place of this page that is nearest to the view.
            let first = index as f64 * width;
            let along = first + ((moved - first) / ring).round() * ring;
            // On whole pixels, or neighbours could be rounded apart.
            let x = snap(Vec2::x() * (along - moved) as f32).x;
            let y = place_of(&tick.graph[page]).y;
            move_to(tick.graph, page, mirror(Vec2::new(x, y)));
            if let Some(picture) = self.picture_at(along - width)
                && let Some(rectangle) = tick.graph[page].cast::<Rectangle>()
                && let Some(material) = rectangle.material().data_ref().as_loaded_mut()
            {
                material.bind("diffuseTexture", picture.clone());
            }
        }
        Ok(())
    }
}

impl_script!(Scenery);
