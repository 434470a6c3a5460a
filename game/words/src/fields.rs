//! Saying what is wrong with the scripts on a level's root.

use sim::scripts::prelude::*;

/// Names the Inspector's field in what is wrong with its text.
pub fn in_field<T>(name: &str, read: Result<T, String>) -> Result<T, String> {
    read.map_err(|problem| format!("its {name} cannot be used: {problem}"))
}

/// Another script of the root's, which the editor lists under `name`.
pub fn beside<'a, T: ScriptTrait>(graph: &'a Graph, name: &str) -> Result<&'a T, String> {
    (graph[graph.get_root()].try_get_script())
        .ok_or_else(|| format!("its root has no {name} script; add one in the Inspector"))
}
