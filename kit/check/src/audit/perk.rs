//! Perks' assets.

use rules::perk::{Asset, PERKS_FOLDER, PerkScript};
use sim::problem::FileProblem;
use std::path::Path;

/// `flaw` is why its script refuses it, if it does. That takes the current scripts to tell.
pub fn perk_problems(file: &Path, asset: &Asset, flaw: Option<String>) -> Vec<String> {
    let flaw = flaw.map(|flaw| format!("The game cannot use it: {flaw}."));
    let icon = match sim::perks::read_icon(&asset.icon) {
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

pub fn check_perk(file: &Path, scripts: &[PerkScript]) -> Result<Vec<String>, FileProblem> {
    let asset = Asset::read(file).map_err(|cause| FileProblem::new(file, cause))?;
    let flaw = asset.build(scripts).err().map(|flaw| flaw.to_string());
    Ok(perk_problems(file, &asset, flaw))
}
