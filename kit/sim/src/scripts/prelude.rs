//! What nearly every script needs.

pub use crate::behaviour::{Behaviour, Tick};
pub use crate::declared::{Attention, Declared, Fact, Field, Power, Role, ScriptList};
pub use crate::kept::Kept;
pub use crate::space::Vec2;
pub use crate::{field, impl_script};
pub use fyrox::core::{pool::Handle, variable::InheritableVariable};
pub use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
pub use fyrox::graph::SceneGraph;
pub use fyrox::plugin::error::{GameError, GameResult};
pub use fyrox::resource::model::ModelResource;
pub use fyrox::scene::{graph::Graph, node::Node};
pub use fyrox::script::{ScriptContext, ScriptTrait};
pub use rules::event::GameEvent;
