//! The options: their file, their bindings and the prompts that name them.

mod bindings;
mod file;
mod text;
