//! Perks' assets and the dictionary.

use game::assets::FileProblem;
use rules::perk::{Asset, PERKS_FOLDER};
use rules::words::WordList;
use std::path::Path;

/// `flaw` is why its script refuses it, if it does. That takes the current scripts to tell.
pub fn perk_problems(file: &Path, asset: &Asset, flaw: Option<String>) -> Vec<String> {
    let flaw = flaw.map(|flaw| format!("The game cannot use it: {flaw}."));
    let icon = match game::perks::read_icon(&asset.icon) {
        Ok(_) => None,
        Err(_) if asset.icon.is_empty() => Some("It has no icon. Pick one.".into()),
        Err(problem) => Some(format!(
            "Its icon cannot be loaded: {problem}. Pick another."
        )),
    };
    let is_astray = file.starts_with("data") && file.parent() != Some(PERKS_FOLDER.as_ref());
    let place = is_astray.then(|| format!("The game reads only {PERKS_FOLDER}. Move it there."));
    [flaw, icon, place].into_iter().flatten().collect()
}

pub fn check_perk(file: &Path) -> Result<Vec<String>, FileProblem> {
    let asset = Asset::read(file).map_err(|cause| FileProblem::new(file, cause))?;
    let flaw = asset.build().err().map(|flaw| flaw.to_string());
    Ok(perk_problems(file, &asset, flaw))
}

pub fn check_words(file: &Path) -> Result<Vec<String>, FileProblem> {
    let list = WordList::read(file).map_err(|problem| FileProblem::new(file, problem.cause))?;
    let unusable = (list.unusable.count > 0).then(|| format!("The game has {}", list.unusable));
    let empty = (list.words.words().len() == 0).then(|| "It holds no words.".into());
    Ok(unusable.into_iter().chain(empty).collect())
}
