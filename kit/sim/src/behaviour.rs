//! The trait for scripts that take part in a run.

use super::Run;
use crate::panics;
use crate::space::{Vec2, place_of};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::plugin::error::GameResult;
use fyrox::scene::{graph::Graph, node::Node};
use fyrox::script::{ScriptMessagePayload, ScriptMessageSender};
use rules::event::GameEvent;

/// What a script can reach during one tick.
pub struct Tick<'a> {
    /// The script's own node.
    pub node: Handle<Node>,
    pub graph: &'a mut Graph,
    pub run: &'a mut Run,
    pub(super) messages: &'a ScriptMessageSender,
}

impl Tick<'_> {
    /// Where the script's node was when the tick began.
    pub fn place(&self) -> Vec2 {
        place_of(&self.graph[self.node])
    }

    /// Has [`Behaviour::last_word`] called, after the touches that have been told so far.
    pub fn ask_for_last_word(&self) {
        self.messages.send_to_target(self.node, Touched::LastWord);
    }
}

/// Sent to a body when the hero touches one of its hit areas.
#[derive(Clone, Copy, Debug)]
pub enum Touched {
    Surely,
    /// Further along a way, so only if no earlier touch of this tick has hit it or ended the run.
    UnlessStopped,
    /// No touch, but what [`Tick::ask_for_last_word`] sends.
    #[doc(hidden)]
    LastWord,
}

impl Touched {
    #[doc(hidden)]
    pub fn deliver(self, script: &mut impl Behaviour, tick: &mut Tick) -> GameResult {
        let stops = |event: &GameEvent| {
            matches!(
                event,
                GameEvent::Hit { damage: 1.. } | GameEvent::Destroyed | GameEvent::GoalReached
            )
        };
        match self {
            Self::LastWord => script.last_word(tick),
            Self::UnlessStopped if tick.run.events().iter().any(stops) => Ok(()),
            _ => {
                tick.run.touched.push(tick.node);
                script.touched(tick)
            }
        }
    }
}

impl ScriptMessagePayload for Touched {}

/// A Fyrox script with the run at hand. An error stops the run and names the node, with or
/// without a window. [`impl_script!`](crate::impl_script) connects it to the engine.
pub trait Behaviour {
    /// Runs 60 times a second.
    fn tick(&mut self, _tick: &mut Tick) -> GameResult {
        Ok(())
    }

    /// Runs after every script's `tick`, once on each tick in which the hero touches this body.
    fn touched(&mut self, _tick: &mut Tick) -> GameResult {
        Ok(())
    }

    /// Runs just before the physics, if `tick` asked for it. A hero sees here what others did to it.
    fn last_word(&mut self, _tick: &mut Tick) -> GameResult {
        Ok(())
    }
}

#[doc(hidden)]
pub fn dispatch(
    graph: &mut Graph,
    node: Handle<Node>,
    messages: &ScriptMessageSender,
    call: &mut dyn FnMut(&mut Tick) -> GameResult,
) -> GameResult {
    Run::with(graph, |graph, run| {
        let mut tick = Tick {
            node,
            graph,
            run,
            messages,
        };
        let outcome = panics::catch(|| call(&mut tick)).unwrap_or_else(|panic| {
            let name = graph.try_get_node(node).map(|node| node.name());
            panics::shield(
                panic,
                format!("a script on \"{}\"", name.unwrap_or_default()),
            );
            Ok(())
        });
        if let Err(error) = outcome {
            run.failure.get_or_insert_with(|| {
                format!(
                    "a script on \"{}\" failed: {}",
                    graph[node].name(),
                    error.kind
                )
            });
        }
        Ok(())
    })
}

/// Makes a [`Behaviour`] a Fyrox script.
#[macro_export]
macro_rules! impl_script {
    ($script:ty) => {
        impl fyrox::script::ScriptTrait for $script {
            fn on_start(
                &mut self,
                context: &mut fyrox::script::ScriptContext,
            ) -> fyrox::plugin::error::GameResult {
                context
                    .message_dispatcher
                    .subscribe_to::<$crate::Touched>(context.handle);
                Ok(())
            }

            fn on_update(
                &mut self,
                context: &mut fyrox::script::ScriptContext,
            ) -> fyrox::plugin::error::GameResult {
                $crate::dispatch(
                    &mut context.scene.graph,
                    context.handle,
                    context.message_sender,
                    &mut |tick| $crate::Behaviour::tick(self, tick),
                )
            }

            fn on_message(
                &mut self,
                message: &mut dyn fyrox::script::ScriptMessagePayload,
                context: &mut fyrox::script::ScriptMessageContext,
            ) -> fyrox::plugin::error::GameResult {
                let Some(&touched) = message.downcast_ref::<$crate::Touched>() else {
                    return Ok(());
                };
                $crate::dispatch(
                    &mut context.scene.graph,
                    context.handle,
                    context.message_sender,
                    &mut |tick| touched.deliver(self, tick),
                )
            }
        }
    };
}
