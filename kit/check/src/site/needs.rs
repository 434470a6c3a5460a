//! Which files the title needs, and which each mode does.

use super::sources::{Files, name_of};
use crate::toolbox::Toolbox;
use fyrox::asset::registry::RegistryContainer;
use rules::level::LEVELS_FOLDER;
use rules::pack::{Manifest, Mentions, SHIPPED_PACKS, is_authored, is_pack};
use rules::perk::PERKS_FOLDER;
use shell::presented::Presented;
use sim::mode::levels_folder;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// It has a folder for each mode's screens, and the rest is the shell's.
const SCREENS: &str = "data/ui";
/// The title and the shelf need these of each mode's screens.
const OF_EACH_MODE: [&str; 2] = ["about.ui", shell::keepsakes::FILE_NAME];
const ON_THE_TITLE: [&str; 2] = ["data/scenes", "data/fonts"];
/// No mode needs these. Of the packs, that means only what they are made from.
const FOR_THE_EDITOR: [&str; 2] = ["data/templates", SHIPPED_PACKS];

type Names<'a> = BTreeSet<&'a str>;

/// The files that just these modes need.
pub(super) struct Group<'a> {
    pub modes: Vec<&'static str>,
    pub files: Names<'a>,
}

fn lies_in(file: &Path, folders: &[&str]) -> bool {
    folders.iter().any(|folder| file.starts_with(folder))
}

fn is_directly_in(file: &Path, folder: &str) -> bool {
    file.parent() == Some(folder.as_ref())
}

fn is_shipped_pack(file: &Path) -> bool {
    is_directly_in(file, SHIPPED_PACKS) && is_pack(file)
}

/// Small files that say what there is. They are read at the start, but not all that they name is.
fn is_index(file: &Path) -> bool {
    (file.extension()).is_some_and(|it| it == "meta" || it == "options")
        || is_directly_in(file, "data")
        || is_directly_in(file, LEVELS_FOLDER)
        || file.starts_with(PERKS_FOLDER) && file.extension() == Some("perk".as_ref())
}

fn screens_of(mode: &dyn Presented) -> PathBuf {
    Path::new(SCREENS).join(mode.name())
}

/// Each file, with those that it refers to.
struct Links<'a>(BTreeMap<&'a str, Names<'a>>);

impl<'a> Links<'a> {
    fn new(data: &'a Files, registry: &RegistryContainer) -> Self {
        let named = |name: &str| Some(data.get_key_value(name)?.0.as_str());
        let with_id = |id: &String| named(&name_of(registry.get(&id.parse().ok()?)?)?);
        let links = |name: &str, bytes: &[u8]| -> Names<'a> {
            let file = Path::new(name);
            if is_shipped_pack(file) {
                let needs = Manifest::of_file(file).map(|it| it.needs);
                return (needs.unwrap_or_default().keys().filter_map(with_id)).collect();
            }
            // The engine may have written it in binary.
            let is_scene = is_authored(file) || file.extension() == Some("ui".as_ref());
            let text = match str::from_utf8(bytes) {
                Ok(text) => text.to_owned(),
                Err(_) if is_scene => sim::assets::as_text(bytes).unwrap_or_default(),
                Err(_) => String::new(),
            };
            let ids = Mentions::in_file(text.as_bytes()).unwrap_or_default().files;
            let paths = (text.match_indices("\"data/"))
                .filter_map(|(quote, _)| named(text[quote + 1..].split('"').next()?));
            ids.iter().filter_map(with_id).chain(paths).collect()
        };
        let all = data.iter();
        Self((all.map(|(name, bytes)| (name.as_str(), links(name, bytes)))).collect())
    }

    fn files(&self, is_wanted: impl Fn(&Path) -> bool) -> Names<'a> {
        let all = self.0.keys().copied();
        all.filter(|name| is_wanted(name.as_ref())).collect()
    }

    /// The wanted files, and all that they lead to.
    fn closure(&self, is_wanted: impl Fn(&Path) -> bool) -> Names<'a> {
        let (mut open, mut found) = (Vec::from_iter(self.files(is_wanted)), Names::new());
        while let Some(name) = open.pop() {
            if found.insert(name) {
                open.extend(&self.0[name]);
            }
        }
        found
    }

    fn of_title(&self, modes: &[&dyn Presented]) -> Names<'a> {
        let is_a_modes = |file: &Path| {
            let mut folders = modes.iter().map(|it| screens_of(*it));
            !OF_EACH_MODE.iter().any(|it| file.ends_with(it))
                && folders.any(|it| file.starts_with(it))
        };
        let mut files = self.closure(|file| {
            lies_in(file, &ON_THE_TITLE) || file.starts_with(SCREENS) && !is_a_modes(file)
        });
        files.extend(self.files(is_index));
        files
    }

    fn of_mode(&self, mode: &dyn Presented, toolbox: Toolbox) -> Names<'a> {
        let (screens, mut places) = (mode.screens(), vec![levels_folder(mode), screens_of(mode)]);
        let screens = [screens.hud, screens.results]
            .into_iter()
            .chain(screens.intro)
            .chain(screens.lab);
        let named = (screens.chain(mode.needs().iter().map(|it| it.file)))
            .chain(mode.recorded().data_folders().iter().copied())
            .chain(mode.perked().map(|_| PERKS_FOLDER));
        places.extend(named.map(Into::into));
        places.extend(mode.parts().into_iter().flat_map(|it| it.files()));
        let own = toolbox.named(mode.name()).and_then(|it| it.own_files());
        let has_level = |pack: Manifest| pack.levels.iter().any(|it| it.mode == mode.name());
        let mut files = self.closure(|file| {
            places.iter().any(|place| file.starts_with(place))
                || own.is_some_and(|own| own.owns(file))
                || is_shipped_pack(file) && Manifest::of_file(file).is_ok_and(has_level)
        });
        // Its list of levels looks into each of them.
        files.extend(self.files(is_shipped_pack));
        files
    }
}

/// Each file is in just one group, and the first is the title's. A file that nothing is known to
/// need goes with every mode, since a script may read it by its path.
pub(super) fn split<'a>(
    toolbox: Toolbox,
    data: &'a Files,
    registry: &RegistryContainer,
) -> Vec<Group<'a>> {
    let (links, modes) = (Links::new(data, registry), toolbox.lineup.modes);
    let first = links.of_title(modes);
    let needs = Vec::from_iter((modes.iter()).map(|it| (it.name(), links.of_mode(*it, toolbox))));
    let is_known = |name: &str| first.contains(name) || needs.iter().any(|it| it.1.contains(name));
    let unknown = links
        .closure(|file| !lies_in(file, &FOR_THE_EDITOR) && !file.to_str().is_some_and(is_known));

    let mut groups = BTreeMap::<_, Names>::new();
    for name in (data.keys().map(String::as_str)).filter(|name| !first.contains(name)) {
        let users = (needs.iter()).filter(|(_, own)| own.contains(name) || unknown.contains(name));
        let users = Vec::from_iter(users.map(|(mode, _)| *mode));
        groups.entry(users).or_default().insert(name);
    }
    let everyone = Vec::from_iter(modes.iter().map(|it| it.name()));
    let groups = std::iter::once((everyone, first)).chain(groups);
    (groups.map(|(modes, files)| Group { modes, files })).collect()
}
