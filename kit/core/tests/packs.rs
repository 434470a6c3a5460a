//! What a pack may hold, and where its levels and their records are found.
#![cfg(test)]

use flate2::{Compression, write::GzEncoder};
use rules::files::{is_file, listing, read_limited};
use rules::level::{AssetId, Mark};
use rules::pack::*;
use rules::save::SaveStore;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use tar::EntryType;

const LEVEL: &str = "levels/a.rgs";
const PICTURE_ID: &str = "11111111-2222-4333-8444-555555555555";

fn manifest(author: &str, level_id: &str) -> Manifest {
    Manifest {
        version: PACK_VERSION,
        signature: Signature {
            title: "Caves".into(),
            author: author.into(),
        },
        levels: vec![Listed {
            file: LEVEL.into(),
            id: AssetId(level_id.into()),
            title: "A".into(),
            mode: "maze".into(),
            is_cleared: false,
        }],
        files: [("data/a.png".into(), PICTURE_ID.into())].into(),
        needs: BTreeMap::new(),
        scripts: BTreeMap::new(),
    }
}

fn pack(author: &str, level_id: &str, picture: &str) -> Vec<u8> {
    let level = format!("FTAX:0;\nData[Uuid<uuid:{PICTURE_ID}>]{{}}");
    let files = [(LEVEL, &*level), ("data/a.png", picture)];
    let files = files.map(|(name, text)| (name.into(), text.into()));
    Pack::write(&manifest(author, level_id), &files.into()).unwrap()
}

/// Why a pack is refused whose next entry is this one, as another program might write it.
fn refusal(name: &str, kind: EntryType, size: u64) -> String {
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    let json = serde_json::to_vec(&manifest("Ann", "1")).unwrap();
    let first = ("keepsake-pack.json", EntryType::Regular, json.len() as u64);
    for ((name, kind, size), bytes) in [(first, &json[..]), ((name, kind, size), b"")] {
        let mut header = tar::Header::new_gnu();
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.set_entry_type(kind);
        header.set_size(size);
        header.set_cksum();
        archive.append(&header, bytes).unwrap();
    }
    let bytes = archive.into_inner().unwrap().finish().unwrap();
    Pack::from_bytes(&bytes).unwrap_err().to_string()
}

#[test]
fn a_pack_holds_only_plain_data_inside_itself() {
    for name in [
        "../a.png",
        "/a.png",
        "a/../../a.png",
        "C:a.png",
        r"..\a.png",
    ] {
        assert!(refusal(name, EntryType::Regular, 0).contains("no plain file"));
    }
    for link in [EntryType::Symlink, EntryType::Link] {
        assert!(refusal("a.png", link, 0).contains("no plain file"));
    }
    for name in ["a.so", "a.shader", "a.gltf"] {
        assert!(refusal(name, EntryType::Regular, 0).contains("may hold only"));
    }
    assert!(refusal("a.png", EntryType::Regular, 0).contains("it lacks levels/a.rgs"));
}

#[test]
fn a_pack_past_a_limit_is_refused() {
    let large = refusal("a.png", EntryType::Regular, MAX_UNPACKED_BYTES + 1);
    assert_eq!(large, "it is over the limit of 128 MiB when unpacked");
    let files = (0..=MAX_PACK_FILES).map(|number| (format!("{number}.png"), Vec::new()));
    let many = Pack::write(&manifest("Ann", "1"), &files.collect()).unwrap_err();
    assert_eq!(many.to_string(), "it is over the limit of 2000 files");
}

#[test]
fn a_pack_that_is_cut_off_or_too_new_is_refused() {
    let bytes = pack("Ann", "1", "blue");
    assert!((0..bytes.len()).all(|length| Pack::from_bytes(&bytes[..length]).is_err()));
    let newer = Manifest {
        version: 2,
        ..manifest("Ann", "1")
    };
    let refused = Pack::write(&newer, &BTreeMap::new());
    assert_eq!(refused, Err(PackError::UnknownVersion(2)));
}

#[test]
fn two_packs_with_the_same_names_and_ids_give_the_engine_different_ones() {
    let home = tempfile::tempdir().unwrap();
    let [one, other] = ["blue", "red"].map(|colour| {
        let file = home.path().join(colour);
        fs::write(&file, pack("Ann", "1", colour)).unwrap();
        let picture = file.join("data/a.png");
        assert_eq!(read_limited(&picture, 9).unwrap(), colour.as_bytes());
        assert!(is_file(&picture) && !is_file(&file.join("../blue")));
        let level = Inside::of(&file.join(LEVEL)).unwrap();
        let id = level.pack.engine_id("data/a.png").unwrap();
        let mentions = Mentions::in_file(&level.bytes_for_engine().unwrap());
        assert_eq!(mentions.unwrap().files, [id.clone()].into());
        id
    });
    assert!(one != other && one != PICTURE_ID);
}

#[test]
fn a_new_version_takes_a_packs_place_and_its_records_and_no_other_pack_does() {
    let home = tempfile::tempdir().unwrap();
    let (home, download) = (home.path(), home.path().join("caves.bin"));
    let mut store = SaveStore::open(home, &[]);
    let drop_in = |bytes: Vec<u8>| {
        fs::write(&download, bytes).unwrap();
        install(&download, home).unwrap().0
    };
    let mut key = |pack: &Path| store.enter(Mark::of_file(&pack.join(LEVEL)));

    let first = drop_in(pack("Ann", "1", "blue"));
    let (anns, link) = (key(&first), Inside::of(&first.join(LEVEL)).unwrap().link());
    assert_eq!(drop_in(pack("Ann", "1", "blue")), first);
    let bobs = drop_in(pack("Bob", "1", "blue"));
    assert!(bobs != first && key(&bobs) != anns);

    assert_eq!(drop_in(pack("Ann", "1", "red")), first);
    assert!(is_file(&first.with_extension("1.bak")));
    assert_eq!(listing(&home.join("shared")).len(), 2);
    let moved = home.join("shared/renamed");
    fs::rename(&first, &moved).unwrap();
    assert_eq!(key(&moved), anns);
    let found = link.unwrap().find_in(&installed(home));
    assert_eq!(found, Some(moved.join(LEVEL)));
    assert_eq!(levels_of_mode(home, "maze").len(), 2);

    fs::write(&moved, pack("Ann", "another level", "red")).unwrap();
    let later = fs::File::options().write(true).open(&moved).unwrap();
    later.set_modified(std::time::UNIX_EPOCH).unwrap();
    assert_ne!(key(&moved), anns);

    fs::write(&download, "a letter").unwrap();
    assert_eq!(install(&download, home), Err(PackError::NoPack));
}
