//! What scripts are written with, and the scripts that the picture and the ground themselves read.

mod effect;
mod floating_number;
mod follow_camera;
mod modelled_player;
mod music;
mod parallax;
pub mod prelude;
mod sprite;
mod walls;

pub use crate::lookup::*;
pub use effect::Effect;
pub use floating_number::FloatingNumber;
pub use follow_camera::FollowCamera;
pub use modelled_player::ModelledPlayer;
pub use music::Music;
pub use parallax::Parallax;
pub use sprite::Sprite;
pub use walls::Walls;

use crate::declared::ScriptList;

pub(crate) fn register(list: &ScriptList) {
    list.add_declared::<Effect>("Effect")
        .add_declared::<FloatingNumber>("Floating Number")
        .add_declared::<FollowCamera>("Follow Camera")
        .add_declared::<ModelledPlayer>("Modelled Player")
        .add_declared::<Music>("Music")
        .add_declared::<Parallax>("Parallax")
        .add_declared::<Sprite>("Sprite")
        .add_declared::<Walls>("Walls");
}
