use fyrox::core::{Uuid, pool::Handle, uuid};
use fyrox::engine::Engine;
use fyrox::gui::{BuildContext, button::Button};
use fyroxed_base::interaction::InteractionMode;
use fyroxed_base::scene::{Selection, controller::SceneController};
use fyroxed_base::settings::Settings;
use sim::space::Vec2;

/// The toolbar's entry for the level tools. It only keeps the stock modes away from the mouse;
/// the workbench reads the mouse itself, because it needs more of the editor than a mode is given.
pub struct LevelMode;

impl LevelMode {
    pub const ID: Uuid = uuid!("5d1f3c52-8f0b-4d0e-b1a7-2e9c64a0c3d8");
}

impl InteractionMode for LevelMode {
    fn on_left_mouse_button_down(
        &mut self,
        _: &Selection,
        _: &mut dyn SceneController,
        _: &mut Engine,
        _: Vec2,
        _: Vec2,
        _: &Settings,
    ) {
    }

    fn on_left_mouse_button_up(
        &mut self,
        _: &Selection,
        _: &mut dyn SceneController,
        _: &mut Engine,
        _: Vec2,
        _: Vec2,
        _: &Settings,
    ) {
    }

    fn on_mouse_move(
        &mut self,
        _: Vec2,
        _: Vec2,
        _: &Selection,
        _: &mut dyn SceneController,
        _: &mut Engine,
        _: Vec2,
        _: &Settings,
    ) {
    }

    fn make_button(&mut self, ctx: &mut BuildContext, selected: bool) -> Handle<Button> {
        let button = crate::widgets::button(ctx, "Level tools", "Work with the Palette's tools");
        crate::widgets::light(ctx.inner(), button, selected);
        button
    }

    fn uuid(&self) -> Uuid {
        Self::ID
    }
}
