use super::prelude::*;
use fyrox::core::algebra::Vector3;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::dim2::rectangle::{Rectangle, RectangleBuilder};
use fyrox::scene::transform::TransformBuilder;

/// In an effect, spells out the number that came with the cue and floats it up. Its rectangle
/// shows the first frame of a sheet that goes on with the digits 0 to 9.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "29491686-7a49-4366-abd5-dc8d5dfd94e2")]
#[visit(optional)]
pub struct FloatingNumber {
    /// How fast it rises, in tiles per second.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub rise: InheritableVariable<f32>,
}

impl FloatingNumber {
    pub fn spell(graph: &mut Graph, sign: Handle<Node>, number: u32) -> GameResult {
        let rectangle = graph.try_get_mut_of_type::<Rectangle>(sign)?;
        let (first_frame, material) = (rectangle.uv_rect(), (**rectangle.material()).clone());
        let digits = number.to_string();
        let centring = rectangle.local_transform().scale().x * digits.len() as f32 / 2.0;
        rectangle
            .local_transform_mut()
            .offset(Vector3::x() * centring);
        for (column, digit) in (1u8..).zip(digits.bytes()) {
            let mut uv = first_frame;
            uv.position.x += f32::from(digit - b'0' + 1) * uv.size.x;
            let beside = TransformBuilder::new()
                .with_local_position(-Vector3::x() * f32::from(column))
                .build();
            let digit = RectangleBuilder::new(BaseBuilder::new().with_local_transform(beside))
                .with_material(material.clone())
                .with_uv_rect(uv)
                .build(graph);
            graph.link_nodes(digit, sign);
        }
        Ok(())
    }
}

impl Declared for FloatingNumber {
    fn powers(&self) -> Vec<Power> {
        vec![Power::Roams]
    }

    fn attention(&self) -> Attention {
        Attention::Nearby
    }
}

impl ScriptTrait for FloatingNumber {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        context.scene.graph[context.handle]
            .local_transform_mut()
            .offset(Vector3::y() * *self.rise * context.dt);
        Ok(())
    }
}
