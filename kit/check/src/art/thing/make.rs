//! Putting a new thing's prefab together.

use super::{Doing, Figure, HitArea, NewThing};
use crate::art::{Studio, attach, batch::Batch, empty_scene, placed, stem_of};
use crate::content::{has, root_of};
use crate::palette::{Ground, Palette, prefab_file};
use anyhow::{Context, ensure};
use fyrox::asset::untyped::UntypedResource;
use fyrox::core::variable::mark_inheritable_properties_modified;
use fyrox::core::{TypeUuidProvider, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::material::{Material, MaterialResource};
use fyrox::scene::dim2::{
    collider::ColliderBuilder, rectangle::RectangleBuilder, rigidbody::RigidBodyBuilder,
};
use fyrox::scene::{
    Scene, base::BaseBuilder, node::Node, pivot::PivotBuilder, rigidbody::RigidBodyType,
};
use fyrox::script::Script;
use rules::files;
use sim::declared::{Declared, Fact, Role, declared, set_on};
use sim::field;
use sim::scripts::{Sprite, Walls};
use sim::space::Vec2;
use std::any::TypeId;
use std::path::{Path, PathBuf};

/// The layers of the guide, for a new picture to start in.
const STILL_DEPTH: f32 = 0.2;
const MOVING_DEPTH: f32 = -0.05;
const DECORATION_DEPTH: f32 = 0.25;

/// What a thing needs in order to do its job.
struct Parts {
    scripts: Vec<Script>,
    is_solid: bool,
    is_touched: bool,
    moves: bool,
}

/// Its path from the project's root, if it is in `data/`.
fn in_project(file: &Path) -> Option<PathBuf> {
    let (data, file) = (
        Path::new("data").canonicalize().ok()?,
        file.canonicalize().ok()?,
    );
    let inside = Path::new("data").join(file.strip_prefix(data).ok()?);
    (!inside.ancestors().any(files::is_clutter)).then(|| fyrox::core::replace_slashes(inside))
}

pub(super) fn set_frames(picture: &mut Node, figure: &Figure) -> anyhow::Result<()> {
    if has::<Sprite>(picture) {
        set_on(picture, |it: &Sprite| field!(it.frames), figure.frames)
            .map_err(|it| anyhow::anyhow!("{it}"))?;
    }
    Ok(())
}

impl Studio {
    /// A script that does a job, as the mode's own things have it.
    fn borrowed(
        &self,
        palette: &Palette,
        job: &str,
        does: fn(&dyn Declared) -> bool,
    ) -> anyhow::Result<Script> {
        let usual = palette.marks.iter().map(|it| prefab_file(it.1));
        let in_prefab = |file: PathBuf| {
            let find = |root: &Node| {
                root.scripts()
                    .find(|it| declared(it).is_some_and(does))
                    .cloned()
            };
            root_of(&self.assets.prefab(&file).ok()?, find)?
        };
        let script = usual.chain(palette.prefabs()).find_map(in_prefab);
        let mut script = script.with_context(|| {
            format!("Nothing in {} {job}. Pick a script instead.", palette.title)
        })?;
        // A field that is inherited is not saved.
        mark_inheritable_properties_modified(&mut script, &[TypeId::of::<UntypedResource>()]);
        Ok(script)
    }

    fn parts(&self, palette: &Palette, doing: &Doing) -> anyhow::Result<Parts> {
        let hurts = || {
            self.borrowed(palette, "hurts", |it| {
                matches!(it.role(), Some(Role::Hazard(_)))
            })
        };
        let moves = || self.borrowed(palette, "moves", |it| it.route().is_some());
        let scripts = match doing {
            Doing::Hurts => vec![hurts()?],
            Doing::HurtsAndMoves => vec![hurts()?, moves()?],
            Doing::IsCollected => vec![self.borrowed(palette, "is collected", |it| {
                matches!(it.role(), Some(Role::Coin(_)))
            })?],
            Doing::Moves => vec![moves()?],
            Doing::Script(id) => vec![self.script(*id)?],
            Doing::IsSolid | Doing::Decorates | Doing::Variant(_) => Vec::new(),
        };
        let says =
            |is_so: &dyn Fn(&dyn Declared) -> bool| scripts.iter().filter_map(declared).any(is_so);
        let is_solid = matches!(doing, Doing::IsSolid | Doing::Moves)
            || says(&|it| it.facts().contains(&Fact::NeedsBody));
        Ok(Parts {
            is_solid,
            // A script that says nothing may well want to know of a touch.
            is_touched: says(&|it| it.facts().contains(&Fact::NeedsSensor))
                || !is_solid && !scripts.is_empty(),
            moves: says(&|it| it.route().is_some()),
            scripts,
        })
    }

    /// The one that [`Self::make_thing`] would fit.
    pub fn hit_area(
        &self,
        palette: &Palette,
        doing: &Doing,
        figure: &Figure,
    ) -> anyhow::Result<Option<HitArea>> {
        if let Doing::Variant(original) = doing {
            return self.variant_hit_area(original, figure);
        }
        let parts = self.parts(palette, doing)?;
        Ok((parts.is_solid || parts.is_touched).then(|| figure.hit_area(parts.is_solid)))
    }

    /// Gives its file, which is among the mode's prefabs. If anything is wrong, it leaves no file behind.
    pub fn make_thing(&self, palette: &Palette, new: &NewThing) -> anyhow::Result<PathBuf> {
        let (name, stem) = (new.name.trim(), stem_of(&new.name)?);
        let file = prefab_file(&format!("{}/{stem}", palette.mode));
        ensure!(
            !files::exists(&file),
            "{} already has that name. Pick another.",
            file.display()
        );
        let (mut batch, mut scene) = (Batch::default(), empty_scene());
        let mut look = None;
        if let Some(source) = &new.picture {
            let (figure, folder) = (
                Figure::read(source, new.cutting)?,
                Path::new("data/sprites").join(palette.mode),
            );
            let own = in_project(source).map_or_else(
                || batch.copy_in(figure.picture.source(), &folder, &stem),
                Ok,
            )?;
            if let Doing::Variant(original) = &new.doing {
                self.pass_options_on(&mut batch, original, &figure, &own)?;
            }
            look = Some((figure, self.material(Material::standard_2d(), &own)?));
        }
        let root = match &new.doing {
            Doing::Variant(original) => self.add_variant(&mut scene, original, look)?,
            doing => {
                self.add_thing(&mut scene, palette, doing, look.context("Pick a picture.")?)?
            }
        };
        scene.graph[root].set_name(name);
        self.write_prefab(&mut batch, &file, &scene, root)?;
        self.load::<fyrox::resource::model::Model>(&file)?;
        batch.keep();
        Ok(file)
    }

    fn add_thing(
        &self,
        scene: &mut Scene,
        palette: &Palette,
        doing: &Doing,
        (figure, material): (Figure, MaterialResource),
    ) -> anyhow::Result<Handle<Node>> {
        let (mut parts, size) = (self.parts(palette, doing)?, figure.size());
        // What is solid covers whole tiles, and what is seen from the side stands on the ground.
        let stands =
            palette.ground == Ground::Platforms && !parts.moves && *doing != Doing::IsCollected;
        let middle = Vec2::new(
            if parts.is_solid && size.x % 2.0 == 0.0 {
                -0.5
            } else {
                0.0
            },
            if stands || parts.is_solid && size.y > 1.0 {
                (size.y - 1.0) / 2.0
            } else {
                0.0
            },
        );
        let half = Vec2::repeat(figure.tile_pixels as f32 / 2.0);
        let fills_a_tile = size == Vec2::repeat(1.0)
            && figure.hit_area(true) == HitArea::Box { middle: half, half };
        // As part of the walls, a row of them has no seams to catch on.
        if *doing == Doing::IsSolid && fills_a_tile && palette.ground != Ground::Open {
            parts.scripts.push(self.script(Walls::type_uuid())?);
            parts.is_solid = false;
        }

        let mut base = BaseBuilder::new();
        let colliders = [
            (parts.is_solid, "Shape", false),
            (parts.is_touched, "Hit area", true),
        ];
        for (_, name, is_sensor) in colliders.into_iter().filter(|it| it.0) {
            let area = figure.hit_area(parts.is_solid);
            let collider = ColliderBuilder::new(placed(
                name,
                (middle + figure.way_to(area)).push(0.0),
                Vec2::repeat(1.0),
            ))
            .with_shape(area.shape(figure.tile_pixels as f32))
            .with_sensor(is_sensor)
            .with_friction(f32::from(parts.moves && !is_sensor));
            base = base.with_child(collider.build(&mut scene.graph));
        }
        let depth = match doing {
            Doing::Decorates => DECORATION_DEPTH,
            Doing::HurtsAndMoves => MOVING_DEPTH,
            _ => STILL_DEPTH,
        };
        let mut picture = RectangleBuilder::new(placed("Picture", middle.push(depth), size))
            .with_material(material)
            .with_uv_rect(figure.first_frame())
            .build_node();
        attach(&mut picture, self.script(Sprite::type_uuid())?);
        set_frames(&mut picture, &figure)?;
        base = base.with_child(scene.graph.add_node(picture));

        let body = if parts.moves {
            RigidBodyType::KinematicPositionBased
        } else {
            RigidBodyType::Static
        };
        let mut root = match parts.is_solid || parts.is_touched {
            true => RigidBodyBuilder::new(base)
                .with_body_type(body)
                .build_node(),
            false => PivotBuilder::new(base).build_node(),
        };
        parts
            .scripts
            .into_iter()
            .for_each(|it| attach(&mut root, it));
        Ok(scene.graph.add_node(root))
    }
}
