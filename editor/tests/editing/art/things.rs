use super::{assert_are_sound, assets, balls, draw};
use crate::designer::{Project, named};
use crate::palette::RE;
use check::art::Studio;
use check::art::thing::{Cutting, Doing, NewThing};
use check::content::Content;
use check::headless::Headless;
use check::palette::Palette;
use check::sketch::Draft;
use fyrox::core::TypeUuidProvider;
use rules::run::{Outcome, RunResult, Setup};
use rules::{grid::Cell, input::Input, seed::Seed};
use sim::declared::{copy_of_prefab, harm_of};
use sim::space::{mirror, place_of};
use std::path::{Path, PathBuf};

const WINDOW: &str = "New thing window";
const CREATE: &[&str] = &[WINDOW, "Create"];
const RED: [u8; 4] = [255, 0, 0, 255];

fn palette(mode: &str) -> &'static Palette {
    game::TOOLBOX.palettes().find(|it| it.mode == mode).unwrap()
}

fn make(
    game: &Headless,
    mode: &str,
    name: &str,
    picture: Option<&Path>,
    doing: Doing,
) -> anyhow::Result<PathBuf> {
    let (name, picture, cutting) = (name.into(), picture.map(Into::into), Cutting::default());
    Studio::of(game::TOOLBOX, &game.engine).make_thing(
        palette(mode),
        &NewThing {
            name,
            picture,
            cutting,
            doing,
        },
    )
}

/// Walks along a corridor with the thing in it, and gives how that ends and how far the hero gets.
fn walk_into(game: &mut Headless, mode: &str, thing: &Path) -> (RunResult, f32) {
    let sketch =
        rules::sketch::Sketch::parse(b"##########\n#........#\n#@......G#\n##########").unwrap();
    let mut draft = Draft::from_sketch(&game.assets(), palette(mode), &sketch).unwrap();
    let prefab = format!("{mode}/{}", thing.file_stem().unwrap().display());
    draft
        .place(&prefab, "Hazards", Cell { x: 4, y: 1 })
        .unwrap();
    let file = PathBuf::from(format!("../{}.rgs", prefab.replace('/', "_")));
    draft.save_as(&file).unwrap();
    let level = game.load(&file).unwrap();
    let warnings = game::TOOLBOX.warnings(
        Content::of(&level.scene.graph),
        &game.engine.resource_manager,
    );
    assert!(
        warnings.iter().all(|it| it.message.contains("wall")),
        "{prefab}: {warnings:?}"
    );
    let mut run = game.start(&level, Setup::of_seed(Seed(1))).unwrap();
    run.play([Input::toward(1, 0); 240]).unwrap();
    let hero = Content::of(run.graph()).heroes().next().map(place_of);
    (run.result().unwrap(), mirror(hero.unwrap_or_default()).x)
}

#[test]
fn each_kind_of_thing_does_its_job_in_a_run() {
    let (_project, files) = (Project::new(), assets());
    let mut game = Headless::new(game::TOOLBOX).unwrap();
    let (ball, block) = (
        balls("ball.png", 4, RED),
        draw("block.png", (16, 16), |_, _| RED),
    );
    for mode in ["gauntlet", "re"] {
        let mut walk = |name, picture, doing| {
            let thing = make(&game, mode, name, Some(picture), doing).unwrap();
            walk_into(&mut game, mode, &thing)
        };
        let is_hurt = |it: RunResult| it.outcome == Outcome::Died || it.deaths > 0;
        let (plain, _) = walk("Moss", &ball, Doing::Decorates);
        assert!(
            plain.outcome == Outcome::Cleared && !is_hurt(plain),
            "{plain}"
        );
        assert!(is_hurt(walk("Burr", &ball, Doing::Hurts).0));
        assert!(is_hurt(
            walk("Scripted", &ball, Doing::Script(props::Hazard::type_uuid())).0
        ));
        assert!(is_hurt(
            walk(
                "Big burr",
                &block,
                Doing::Variant(format!("data/prefabs/{mode}/burr.rgs").into())
            )
            .0
        ));
        assert!(walk("Cherry", &ball, Doing::IsCollected).0.score > plain.score);
        for (name, picture) in [("Rock", &ball), ("Crate", &block)] {
            let (result, reached) = walk(name, picture, Doing::IsSolid);
            assert!(
                result.outcome == Outcome::Timeout && (2.9..3.6).contains(&reached),
                "{name}: {result} at {reached}"
            );
        }
        for (name, doing) in [("Raft", Doing::Moves), ("Wasp", Doing::HurtsAndMoves)] {
            let file = make(&game, mode, name, Some(&ball), doing).unwrap();
            assert!(
                copy_of_prefab::<props::Patrol>(&game.assets().prefab(&file).unwrap()).is_some()
            );
        }
    }
    let live = Doing::Variant("data/prefabs/re/live_block.rgs".into());
    let ember = make(
        &game,
        "re",
        "Ember",
        Some(&balls("ember.png", 7, RED)),
        live,
    )
    .unwrap();
    assert!(walk_into(&mut game, "re", &ember).0.deaths > 0);
    assert_are_sound(&Vec::from_iter(
        assets().into_iter().filter(|it| !files.contains(it)),
    ));
}

#[test]
fn a_variant_follows_its_original_and_a_picture_that_cannot_fit_is_refused() {
    let _project = Project::new();
    let game = Headless::new(game::TOOLBOX).unwrap();
    let [spike, lock] =
        ["spike", "lock"].map(|it| PathBuf::from(format!("data/prefabs/gauntlet/{it}.rgs")));
    let (ball, files) = (balls("ball.png", 7, RED), assets());
    let refusal = |name, picture, doing| {
        make(&game, "gauntlet", name, picture, doing)
            .unwrap_err()
            .to_string()
    };
    assert!(
        refusal("Vault", Some(&ball), Doing::Variant(lock))
            .contains("copy of data/sprites/gauntlet/lock.png")
    );
    assert!(refusal("Spike", Some(&ball), Doing::Hurts).contains("already has that name"));
    assert_eq!(refusal("Thorn", None, Doing::Hurts), "Pick a picture.");
    assert!(assets() == files);

    let options = "(anisotropy: 1.0)";
    std::fs::write("data/sprites/gauntlet/spike.png.options", options).unwrap();
    make(
        &game,
        "gauntlet",
        "Barb",
        Some(&balls("barb.png", 6, RED)),
        Doing::Variant(spike.clone()),
    )
    .unwrap();
    assert_eq!(
        std::fs::read_to_string("data/sprites/gauntlet/barb.png.options").unwrap(),
        options
    );

    let thorn = make(
        &game,
        "gauntlet",
        "Thorn",
        Some(&ball),
        Doing::Variant(spike.clone()),
    )
    .unwrap();
    let text = std::fs::read_to_string(&spike).unwrap();
    std::fs::write(
        &spike,
        text.replace("Damage[Value<u32:1>", "Damage[Value<u32:3>"),
    )
    .unwrap();
    let later = Headless::new(game::TOOLBOX).unwrap();
    let hazard = copy_of_prefab::<props::Hazard>(&later.assets().prefab(&thorn).unwrap());
    assert_eq!(*hazard.unwrap().damage, 3);
}

#[test]
fn a_new_thing_and_its_variant_are_in_the_palette_at_once() {
    let project = Project::new();
    balls("ball.png", 4, RED);
    project.edit(RE, |designer| {
        designer.art("New thing...");
        designer.fill_in(
            WINDOW,
            &[
                ("Name", "Burr"),
                ("Picture", "../ball.png"),
                ("Frames", "5"),
            ],
        );
        designer.wait_to_read(&[WINDOW, "Status"], &["do not divide into 5 frames"]);
        designer.fill_in(WINDOW, &[("Frames", " ")]);
        designer.wait_to_read(&[WINDOW, "Status"], &["4 frames, and is 1×1 tiles"]);
        designer.press(CREATE);
        designer.one_step(&["Palette", "Burr"], (12, 4), (12, 4));
        assert!(designer.with(|editor| harm_of(named(editor, "Burr")).is_some()));
        assert!(Path::new("data/sprites/re/burr.png").exists());

        designer.art("New thing...");
        designer.press(&[WINDOW, "Is a variant"]);
        let originals =
            designer.with(|it| Studio::of(game::TOOLBOX, &it.engine).originals(palette("re")));
        assert!(originals.iter().all(|it| it.0 != "Hero"));
        designer.pick_from(
            [WINDOW, "Which"],
            originals.iter().position(|it| it.0 == "Burr").unwrap(),
        );
        designer.fill_in(WINDOW, &[("Name", "Thistle")]);
        designer.press(CREATE);
        designer.wait_for_tab("data/prefabs/re/thistle.rgs");
        designer.open(RE);
        designer.one_step(&["Palette", "Thistle"], (14, 4), (14, 4));
        assert!(designer.with(|editor| harm_of(named(editor, "Thistle")).is_some()));
        designer.has_no_warnings();
    });
}
