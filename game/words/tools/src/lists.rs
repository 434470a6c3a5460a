//! Checking the word lists.

use check::own_files::OwnFiles;
use sim::assets::Assets;
use sim::problem::FileProblem;
use std::path::{Path, PathBuf};
use words_rules::{OWN_WORDS_FILE, WORD_FILES, WordList};

pub struct WordLists;

impl OwnFiles for WordLists {
    fn owns(&self, file: &Path) -> bool {
        WORD_FILES.iter().any(|list| file == Path::new(list)) || file.ends_with(OWN_WORDS_FILE)
    }

    fn required(&self) -> Vec<PathBuf> {
        WORD_FILES.map(PathBuf::from).into()
    }

    fn problems(&self, file: &Path, _: &Assets) -> Result<Vec<String>, FileProblem> {
        let list = WordList::read(file).map_err(|problem| FileProblem::new(file, problem.cause))?;
        let unusable = (list.unusable.count > 0).then(|| format!("The game has {}", list.unusable));
        let empty = (list.words.words().len() == 0).then(|| "It holds no words.".into());
        Ok(unusable.into_iter().chain(empty).collect())
    }
}
