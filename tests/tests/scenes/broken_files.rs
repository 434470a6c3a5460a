use check::headless::Headless;
use proving_ground::playground::*;
use rand::Rng;
use rules::run::Setup;
use rules::seed::Seed;
use sim::Terrain;
use sim::problem::FileProblem;
use sim::scripts;
use sim::scripts::Walls;
use std::fs;
use std::path::Path;

const FIXTURE: &str = "tests/fixtures/gauntlet_v1.rgs";

fn try_to_play(engine: &mut Headless, file: &Path) -> Result<(), FileProblem> {
    let level = engine.load(file)?;
    engine
        .start(&level, Setup::default())?
        .play([RIGHT; 30])
        .map(drop)
}

#[test]
fn a_level_that_cannot_be_played_says_which_and_why() {
    let (mut engine, folder) = (engine(), tempfile::tempdir().unwrap());
    let file = |name: &str| folder.path().join(format!("{name}.rgs"));
    for (name, drawing) in [
        ("no hero", "..G"),
        ("more than one hero", "@@G"),
        ("no goal", "@.."),
    ] {
        draft(&engine, drawing).save_as(&file(name)).unwrap();
    }
    let mut turned = draft(&engine, "@#G");
    let (walls, _) = scripts::all::<Walls>(&turned.scene.graph).next().unwrap();
    turned.scene.graph[walls].set_scale_xyz(2.0, 1.0, 1.0);
    turned.save_as(&file("scaled")).unwrap();

    let level = fs::read_to_string(FIXTURE).unwrap();
    let coin = fs::read_to_string("data/prefabs/gauntlet/coin.rgs.meta").unwrap();
    let coin = coin.split('"').nth(1).unwrap();
    fs::write(
        file("not in data"),
        level.replace(coin, "11111111-2222-4333-8444-555555555555"),
    )
    .unwrap();
    fs::write(file("cut off"), &level[..level.len() / 2]).unwrap();
    fs::write(file("not a file from the Fyrox editor"), "hello").unwrap();
    fs::write(
        file("nests"),
        format!("{}{}", &level[..7], "a[]{".repeat(100_000)),
    )
    .unwrap();
    fs::copy("data/prefabs/gauntlet/coin.rgs", file("not a level")).unwrap();

    let causes = [
        "no hero",
        "more than one hero",
        "no goal",
        "scaled",
        "not in data",
        "cut off",
        "not a file from the Fyrox editor",
        "nests",
        "not a level",
        "No such file",
    ];
    for cause in causes {
        let problem = try_to_play(&mut engine, &file(cause)).unwrap_err();
        assert!(
            problem.file == file(cause) && problem.cause.contains(cause),
            "{problem}"
        );
    }
}

#[test]
fn a_level_with_a_wrong_number_or_a_lost_line_plays_or_is_refused() {
    let (mut engine, folder) = (engine(), tempfile::tempdir().unwrap());
    let (level, file) = (
        fs::read_to_string(FIXTURE).unwrap(),
        folder.path().join("mangled.rgs"),
    );
    let numbers: Vec<_> = ["<u32:", "<f32:", "<vec3f32:"]
        .iter()
        .flat_map(|tag| level.match_indices(tag).map(|(at, tag)| at + tag.len()))
        .collect();
    let mut refused = 0;
    for seed in 0..300 {
        let mut chance = Seed(seed).stream("damage");
        let at = numbers[chance.random_range(0..numbers.len())];
        let end = at + level[at..].find(['>', ';']).unwrap();
        let wrong = ["0", "1", "3", "-1", "70000", "1e30", "NaN", "inf", ">]}\n"]
            [chance.random_range(0..9)];
        fs::write(&file, format!("{}{wrong}{}", &level[..at], &level[end..])).unwrap();
        if let Err(problem) = try_to_play(&mut engine, &file) {
            assert_eq!(problem.file, file);
            refused += 1;
        }
    }
    assert!(refused > 30, "only {refused} were refused");
}

#[test]
fn a_copied_level_has_its_own_walls() {
    let (engine, folder) = (engine(), tempfile::tempdir().unwrap());
    let (original, copy) = (
        folder.path().join("original.rgs"),
        folder.path().join("copy.rgs"),
    );
    draft(&engine, "@#.G").save_as(&original).unwrap();
    draft(&engine, "@##G").save_as(&copy).unwrap();
    // A file that was copied and then edited has the same ids for its tiles.
    let tile_ids = |text: &str| -> Vec<String> {
        text.split("Tiles[")
            .skip(1)
            .filter_map(|rest| Some(rest.split_once("Uuid<uuid:")?.1[..36].into()))
            .collect()
    };
    let mut text = fs::read_to_string(&copy).unwrap();
    let ids = tile_ids(&fs::read_to_string(&original).unwrap());
    assert_eq!(ids.len(), 3);
    for (own, shared) in tile_ids(&text).iter().zip(&ids) {
        text = text.replace(own, shared);
    }
    fs::write(&copy, text).unwrap();

    let levels = [original, copy].map(|file| engine.load(&file).unwrap());
    let walls = levels.map(|level| {
        Terrain::read(&level.scene.graph)
            .unwrap()
            .walls
            .iter()
            .filter(|(_, is_wall)| *is_wall)
            .count()
    });
    assert_eq!(walls, [1, 2]);
}
