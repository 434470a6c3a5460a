//! What a script says of itself. Modes, bots, warnings and the editor ask through this, and never by
//! a script's name, so they understand a new script as well as one that ships.

mod attention;
mod copy;
mod fact;
mod list;
mod power;
mod query;
mod role;
mod statement;
mod timing;

pub use attention::Attention;
pub use copy::{copy_of, copy_of_prefab, set_on};
pub use fact::{Fact, Field};
pub use list::{Declarations, ScriptList, declared, declared_mut};
pub use power::Power;
pub use query::{
    above, all_with, facts_of, flame_mut, harm_of, has_role, of_node, powers_of, retime, role_of,
    section_par, set_custody, with_role,
};
pub use role::{Custody, Flame, Harm, Role};
pub use statement::Declared;
pub use timing::{Beat, Pace, Route, Stage};
