//! How much of a level a script looks at, which decides what may sleep.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Attention {
    /// It may look at any node, so nothing in its level sleeps.
    Everything,
    /// It runs on every tick. It looks only at its own nodes, those that its `Handle<Node>` fields
    /// name, things that never sleep, and what is within two tiles of a dynamic body.
    Nearby,
    /// The same, and it also looks and casts this many tiles around its node on the next tick.
    Around(f32),
    /// It looks no further than [`Self::Nearby`], never moves its node, and does nothing that
    /// matters while the camera, the hero and every dynamic body are far away. So it may sleep then.
    Idle,
}
