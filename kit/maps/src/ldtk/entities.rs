//! Entities, and how their tiles are laid out.

use super::json::{self, plain};
use super::{Reader, pictures::Cut, remarks::quoted};
use crate::{Area, Object, Shape, Sprite};
use std::array::from_fn;

impl Reader<'_> {
    pub(super) fn entities(
        &mut self,
        layer: &json::Layer,
        level: i64,
    ) -> Result<Vec<Object>, String> {
        self.limits.entities.take(layer.entity_instances.len())?;
        (layer.entity_instances.iter())
            .map(|it| self.entity(it, layer, level))
            .collect()
    }

    fn entity(
        &mut self,
        entity: &json::Entity,
        layer: &json::Layer,
        level: i64,
    ) -> Result<Object, String> {
        let size = plain([entity.width, entity.height]);
        if size.iter().any(|&it| it < 0.0) {
            return Err(format!(
                "the entity {} has a size below 0",
                quoted(&entity.name)
            ));
        }
        let offset = layer.offset();
        let corner =
            from_fn(|axis| offset[axis] + entity.px[axis].0 - entity.pivot[axis].0 * size[axis]);
        let area = Area { corner, size };
        // Before LDtk 1.0, an entity has no id and its tags are only in its definition.
        let id = (entity.iid.clone().filter(|it| !it.is_empty()))
            .unwrap_or_else(|| format!("{level}-{}-{}", layer.layer_def_uid, entity.def_uid));
        let def = self.defs.entities.get(&entity.def_uid);
        let mut names = vec![entity.name.clone()];
        if let Some(tags) = entity.tags.as_ref().or(def.map(|it| &it.tags)) {
            names.extend(self.limits.copy_all(tags)?);
        }
        names.retain(|it| !it.is_empty());
        Ok(Object {
            id: self.entity_ids.unique(id),
            names,
            area,
            shape: Shape::Box,
            sprite: self.sprite(entity, def, area)?,
            fields: self.fields(&entity.field_instances, layer.grid, offset),
        })
    }

    fn sprite(
        &mut self,
        entity: &json::Entity,
        def: Option<&json::EntityDef>,
        area: Area,
    ) -> Result<Option<Sprite>, String> {
        let Some(tile) = &entity.tile else {
            return Ok(None);
        };
        let (defs, name) = (self.defs, quoted(&entity.name));
        let [x, y, width, height] = tile.rect();
        let set = tile.tileset_uid.and_then(|it| defs.tile_sets.get(&it));
        let Some((uid, set)) = (tile.tileset_uid.zip(set)).filter(|_| width.min(height) >= 1.0)
        else {
            self.remarks.say(format!(
                "the entity {name} has a tile that does not exist; it is not drawn"
            ));
            return Ok(None);
        };
        if set.is_embedded || area.size.contains(&0.0) {
            return Ok(None);
        }
        let Some(sheet) = self.sheet(uid, set) else {
            return Ok(None);
        };
        let whole = [width, height];
        let mode = (def.and_then(|it| it.tile_render_mode.as_deref())).unwrap_or("Stretch");
        if mode == "NineSlice" && area.size != whole {
            self.remarks.say(format!(
                "the entity {name} is drawn in nine slices; here its tile is stretched"
            ));
        }
        let Layout {
            part,
            size,
            repeats,
        } = Layout::new(mode, whole, area.size);
        // The pivot says both which part is kept and where it goes.
        let pivot = plain(entity.pivot);
        let [left, top] = from_fn(|axis| pivot[axis] * (whole[axis] - part[axis]));
        let cut = Cut {
            alpha: json::alpha(def.and_then(|it| it.tile_opacity)),
            ..Cut::new([x + left, y + top, part[0], part[1]])
        };
        let picture = (self.cut(&sheet, cut))
            .map_err(|cause| format!("the tile of the entity {name} cannot be cut out: {cause}"))?;
        Ok(Some(Sprite {
            picture,
            corner: from_fn(|axis| {
                area.corner[axis] + pivot[axis] * (area.size[axis] - size[axis])
            }),
            across: [size[0], 0.0],
            down: [0.0, size[1]],
            repeats,
        }))
    }
}

struct Layout {
    /// How much of the tile is shown, in its own pixels.
    part: [f32; 2],
    /// How large that is on the map.
    size: [f32; 2],
    repeats: [f32; 2],
}

impl Layout {
    fn new(mode: &str, tile: [f32; 2], room: [f32; 2]) -> Self {
        let scales: [f32; 2] = from_fn(|axis| room[axis] / tile[axis]);
        let cropped: [f32; 2] = from_fn(|axis| room[axis].min(tile[axis]));
        let once = [1.0; 2];
        let (part, size, repeats) = match mode {
            "FitInside" => (tile, tile.map(|it| it * scales[0].min(scales[1])), once),
            "Cover" => (
                from_fn(|axis| (room[axis] / scales[0].max(scales[1])).min(tile[axis])),
                room,
                once,
            ),
            "Repeat" => (tile, room, scales),
            "FullSizeCropped" | "Crop" => (cropped, cropped, once),
            "FullSizeUncropped" => (tile, tile, once),
            _ => (tile, room, once),
        };
        Self {
            part,
            size,
            repeats,
        }
    }
}
