//! What files may be called.

use std::path::{Path, PathBuf};

/// The file that holds an asset's id.
pub fn meta_of(asset: &Path) -> PathBuf {
    let mut meta = asset.as_os_str().to_owned();
    meta.push(".meta");
    meta.into()
}

/// Whether a file or a folder can have this name on Windows, which is the strictest system. There,
/// `con.rgs` is the console and `a:b` is a part of `a`.
pub fn is_portable_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name);
    let stem = stem.trim_end().to_ascii_lowercase();
    let is_port = (stem.strip_suffix(|last: char| last.is_ascii_digit() || "¹²³".contains(last)))
        .is_some_and(|kind| kind == "com" || kind == "lpt");
    let is_device = is_port || ["con", "conin$", "conout$", "prn", "aux", "nul"].contains(&&*stem);
    let has_forbidden = name.contains(|sign: char| sign < ' ' || r#"<>:"/\|?*"#.contains(sign));
    !(name.is_empty() || is_device || has_forbidden || name.ends_with(['.', ' ']))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::listing;

    #[test]
    fn names_that_windows_forbids_are_not_portable() {
        for name in [
            "1_con.rgs",
            "console.rgs",
            "com10",
            "a.b c",
            "café",
            ".editor",
        ] {
            assert!(is_portable_name(name), "{name}");
        }
        let devices = ["con.rgs", "NUL", "Aux .a.b", "com1.rgs", "lpt²"];
        let others = ["", "..", "a:b", "a\\b", "why?", "a.", "a ", "a\n"];
        for name in devices.into_iter().chain(others) {
            assert!(!is_portable_name(name), "{name}");
        }
    }

    #[test]
    fn every_shipped_file_can_be_checked_out_on_windows_and_macos() {
        let mut folders = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("../../data")];
        while let Some(folder) = folders.pop() {
            let mut names = std::collections::BTreeSet::new();
            for path in listing(&folder) {
                let name = path.file_name().unwrap().to_str().unwrap();
                assert!(is_portable_name(name), "{path:?}");
                assert!(names.insert(name.to_lowercase()), "{path:?} has a twin");
                folders.extend(path.is_dir().then_some(path));
            }
        }
    }
}
