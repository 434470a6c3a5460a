//! `keepsake balance` on short levels in a copy of the project.

use desktop_tests::Sandbox;
use serde_json::{Value, json};
use std::fs;
use std::process::{Command, Output};

struct Project(Sandbox);

impl Project {
    fn run(&self, line: &str) -> Output {
        Command::new(env!("CARGO_BIN_EXE_keepsake"))
            .args(line.split(' '))
            .current_dir(self.0.project())
            .env("KEEPSAKE_HOME", self.0.home())
            .output()
            .unwrap()
    }

    #[track_caller]
    fn json(&self, line: &str, status: i32) -> Value {
        let output = self.run(&format!("{line} --json"));
        assert_eq!(output.status.code(), Some(status), "{output:?}");
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// Whether the plot marks a perk as a problem.
    fn has_red_label(&self, plot: &str) -> bool {
        let plot = image::open(self.0.project().join(plot)).unwrap().to_rgb8();
        plot.pixels().any(|pixel| pixel.0 == [0xff, 0x7f, 0x9c])
    }

    fn with_targets(targets: &str) -> Self {
        let project = Self(Sandbox::new().unwrap());
        let file = (project.0.project()).join("data/levels/words/1_the_study.rgs");
        let level = fs::read_to_string(&file).unwrap();
        let (before, rest) = level.split_once("Targets[Value<str:\"").unwrap();
        let (_, after) = rest.split_once('"').unwrap();
        fs::write(
            file,
            format!("{before}Targets[Value<str:\"{targets}\"{after}"),
        )
        .unwrap();
        project
    }

    /// In place of Gauntlet's own.
    fn with_levels(drawings: &[&str]) -> Self {
        let project = Self(Sandbox::new().unwrap());
        let folder = project.0.project().join("data/levels/gauntlet");
        fs::remove_dir_all(&folder).unwrap();
        fs::create_dir(folder).unwrap();
        for (number, row) in (1..).zip(drawings) {
            let wall = "#".repeat(row.len() + 2);
            let drawing = format!("{wall}\n#{row}#\n{wall}\n");
            fs::write(project.0.project().join("drawing.txt"), drawing).unwrap();
            let out = format!("data/levels/gauntlet/{number}_hall.rgs");
            project.json(
                &format!("sketch drawing.txt --mode gauntlet --out {out}"),
                0,
            );
        }
        project
    }
}

#[test]
fn wordsmiths_report_has_each_round_and_each_perk_of_the_mode() {
    let project = Project::with_targets("20 99999");
    let output = project.run("balance words --count 1 --json");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let passed = [0, 1].map(|round| &report["rounds"][round]["passed"]);
    assert_eq!(passed, [1.0, 0.0]);
    let listed = project.json("perks", 0);
    let listed = listed.as_array().unwrap().iter();
    assert_eq!(
        report["perks"].as_array().unwrap().len(),
        listed.filter(|perk| perk["mode"] == "words").count()
    );
}

#[test]
fn wordsmith_fails_once_a_perk_is_tuned_to_win_alone_or_to_do_nothing() {
    let project = Project::with_targets("30 500");
    let line = "balance words --count 1 --perks paperweight";
    let fair = project.json(line, 0);
    assert_eq!(fair["perks"][0]["id"], "paperweight");

    let file = project.0.project().join("data/perks/paperweight.perk");
    let mut asset = rules::perk::Asset::read(&file).unwrap();
    for (points, finding) in [(500.0, "win_alone"), (0.0, "never_fire")] {
        asset.numbers.insert("points".into(), points);
        asset.write(&file).unwrap();
        let report = project.json(&format!("{line} --plot plot.png"), 1);
        assert_eq!(fair[finding], json!([]));
        assert_eq!(report[finding], json!(["paperweight"]));
        assert!(image::open(project.0.project().join("plot.png")).is_ok());
    }
}

#[test]
fn gauntlet_fails_if_its_levels_give_a_perk_nothing_to_do() {
    let project = Project::with_levels(&["@oG", "@ooG"]);
    let report = project.json("balance gauntlet --count 10 --plot plot.png", 1);
    let never_fires = |perk| {
        let problem = json!({"problem": "never_fires", "perk": perk});
        report["problems"].as_array().unwrap().contains(&problem)
    };
    assert!(never_fires("pinata") && !never_fires("mint_condition"));
    assert_eq!(
        report["later_levels"][0]["mean_percent_by_run"],
        json!([100])
    );
    assert!(project.has_red_label("plot.png"));

    // One level by itself need not suit every perk.
    let alone = "balance data/levels/gauntlet/2_hall.rgs --count 10 --plot plot.png";
    assert_eq!(project.json(alone, 0)["problems"], json!([]));
    assert!(!project.has_red_label("plot.png"));
}

#[test]
fn perks_and_plots_that_cannot_be_are_refused() {
    let project = Project(Sandbox::new().unwrap());
    for (line, reason) in [
        ("balance words --perks nope", "no perk called"),
        ("balance words --perks pinata", "not for words"),
        (
            "balance gauntlet --perks pinata",
            "--perks is for Wordsmith",
        ),
        ("balance words --plot plot.jpg", "must end in .png"),
    ] {
        let output = project.run(line);
        assert_eq!(output.status.code(), Some(2), "{line}");
        assert!(
            String::from_utf8_lossy(&output.stderr).contains(reason),
            "{output:?}"
        );
    }
}

#[test]
fn any_level_file_gets_a_map_of_deaths_from_the_player_that_the_data_describes() {
    let project = Project(Sandbox::new().unwrap());
    let folder = project.0.project();
    fs::write(folder.join("leap.txt"), "@..........G\n####^^^^####").unwrap();
    project.json("sketch leap.txt --mode re --out leap.rgs", 0);
    let measure = || {
        let report = project.json("balance leap.rgs --plot plot.png", 0);
        let plot = image::open(folder.join("plot.png")).unwrap().to_rgb8();
        let red = plot.pixels().filter(|it| it.0 == [0xe6, 0x39, 0x4f]);
        let mistakes = &report["difficulty"]["sections"][0]["mistakes"];
        (mistakes.as_f64().unwrap(), red.count())
    };
    let (mistakes, red) = measure();
    assert!(mistakes > 0.0);
    let text = project.run("balance leap.rgs --count 1").stdout;
    assert!(String::from_utf8_lossy(&text).contains("a model's figures"));

    let file = folder.join("data/scenes/modelled_player.rgs");
    let tune = |field: &str, value: &str| {
        let (text, key) = (
            fs::read_to_string(&file).unwrap(),
            format!("{field}[Value<f32:"),
        );
        let (before, rest) = text.split_once(&key).unwrap();
        let (_, after) = rest.split_once('>').unwrap();
        fs::write(&file, format!("{before}{key}{value}>{after}")).unwrap();
    };
    for field in ["JitterSeconds", "TimingSeconds", "AimTiles"] {
        tune(field, "0");
    }
    let (flawless, red_of_the_key) = measure();
    assert!(flawless == 0.0 && red_of_the_key < red);

    tune("ReactionSeconds", "-3");
    let refused = project.run("balance leap.rgs");
    assert_eq!(refused.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("modelled_player.rgs"));
}
