use crate::{Map, Problem, files::Files};
pub fn read(file: &std::path::Path, _: &mut Files) -> Result<Vec<Map>, Problem> { Err(Problem::new(file, "to do")) }
