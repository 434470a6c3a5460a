//! A pack's title and author, where none are given.

use rules::pack::Signature;
use std::path::Path;
use std::process::Command;

/// As much of it as fits, if anything is left.
fn fitted(text: &str) -> Option<String> {
    let signs = text.trim().chars().filter(|it| !it.is_control());
    let text = String::from_iter(signs.take(Signature::MAX_LENGTH));
    Some(text.trim().to_owned()).filter(|it| !it.is_empty())
}

/// For a pack of the one level that is called so.
pub fn usual_title(level: &str) -> String {
    fitted(level).unwrap_or_else(|| "Untitled".into())
}

/// `deep_caves.keepsake` gives "Deep caves".
pub(super) fn title_of_file(file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let mut signs = stem.chars().map(|it| if it == '_' { ' ' } else { it });
    let first = signs.next().into_iter().flat_map(char::to_uppercase);
    usual_title(&String::from_iter(first.chain(signs)))
}

/// The name that git has for the user, or else that of their account.
pub fn usual_author() -> String {
    let git = Command::new("git").args(["config", "user.name"]).output();
    let in_git = git.map(|it| String::from_utf8_lossy(&it.stdout).into_owned());
    let accounts = ["USER", "USERNAME"].into_iter().flat_map(std::env::var);
    let name = (in_git.into_iter().chain(accounts)).find_map(|it| fitted(&it));
    name.unwrap_or_else(|| "Anonymous".into())
}
