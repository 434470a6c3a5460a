//! What the clear check tells beyond its verdict, and the overlays that are worked out by playing.

use crate::checking::STATUS;
use crate::designer::{Designer, Project, content, widget};
use crate::palette::{GAUNTLET, RE};
use check::difficulty::Difficulty;
use check::job::News;
use desktop_tests::{built, wait_until};
use fyrox::gui::{check_box::CheckBoxMessage, message::KeyCode};
use re::ReLevel;
use rules::finding::{Blocker, Certainty, Finding, FindingKind, LevelEdit, Remedy, Stopped};
use rules::proof::{Answer, ClearCheck, Progress, Prover};
use rules::replay::Replay;
use sim::declared::copy_of;
use std::fs;
use std::path::Path;
use std::process::Command;

const FINDINGS: &[&str] = &["Warnings", "Findings"];
const LEGEND: &[&str] = &["Legend"];
const MARKS: &str = "data/templates/new/re.meant";

/// Stands in for the game. A check says what each of two files holds, once that is there.
const TELLER: &str = r#"case "$1 $2" in
replay*) cp "$2" seen.part && mv seen.part seen.replay ;;
*clear-check)
  [ "$5" = --proof ] && cp "$6" offered.replay
  for news in first last; do
    until [ -f $news ]; do sleep 0.02; done
    cat $news && rm $news
  done ;;
esac"#;

fn tell(file: &str, news: News) {
    let line = serde_json::to_string(&news).unwrap() + "\n";
    rules::files::write_atomically(file.as_ref(), line.as_bytes()).unwrap();
}

fn announce(verdict: &ClearCheck) {
    let progress = Progress {
        verdict: Some(Box::new(verdict.clone())),
        ..Progress::default()
    };
    tell("first", News::Progress(progress));
}

/// Each seed gives a replay that can be told from the others.
fn replays<const N: usize>(level: &str) -> [Box<Replay>; N] {
    let mut simulate = Command::new(built("executor", "keepsake").unwrap());
    let recorded = simulate.args(["simulate", level, "--record", "some.replay"]);
    assert!(recorded.output().unwrap().status.success());
    let replay = Replay::read("some.replay".as_ref()).unwrap();
    std::array::from_fn(|seed| {
        let mut replay = Box::new(replay.clone());
        replay.setup.seed.0 = seed as _;
        replay
    })
}

fn wait_for_replay(file: &str) -> Box<Replay> {
    Box::new(wait_until(file, || Ok(Replay::read(file.as_ref()).ok())).unwrap())
}

impl Designer {
    fn switch(&self, path: &'static [&'static str], is_on: bool) {
        self.with(move |editor| {
            let ui = editor.engine.user_interfaces.first();
            ui.send(
                widget(ui, path).unwrap(),
                CheckBoxMessage::Check(Some(is_on)),
            );
        });
        self.with(|_| ());
    }

    fn section_pars(&self) -> Vec<u32> {
        self.with(|editor| {
            let pars = content(editor)
                .nodes()
                .filter_map(sim::declared::section_par);
            pars.collect()
        })
    }

    fn par_and_silver(&self) -> (u32, u32) {
        self.with(|editor| {
            let level = content(editor)
                .nodes()
                .find_map(copy_of::<ReLevel>)
                .unwrap();
            (*level.par, *level.silver)
        })
    }
}

#[test]
fn findings_follow_the_verdict_and_can_be_watched_marked_and_acted_on() {
    let project = Project::new();
    fs::remove_file(MARKS).unwrap();
    let [clear, dying, best] = replays(RE);
    let by = Prover::Bot;
    let mut check = ClearCheck::from(Answer::Cleared { by, replay: clear });
    project.edit(RE, |designer| {
        designer.play_with("true", TELLER);
        designer.press(&["Level", "Clear check"]);
        announce(&check);
        let status = designer.wait_to_read(STATUS, &["Looking for findings"]);
        assert!(status.starts_with("Cleared") && Path::new(RE).with_extension("replay").exists());

        let finding = |kind, certainty, message: &str, replay: &Replay| Finding {
            replay: Some(Box::new(replay.clone())),
            fewest_deaths: vec![20, 3],
            ..Finding::new(kind, certainty, [-9.0, 4.0], message.into())
        };
        check.findings = vec![
            finding(FindingKind::Par, Certainty::NotFound, "Raise it.", &best),
            finding(
                FindingKind::DeathLoop,
                Certainty::Certain,
                "Move it.",
                &dying,
            ),
        ];
        tell("last", News::Checked(Box::new(check.clone())));
        designer.wait_to_read(STATUS, &["It has a death loop"]);
        assert_eq!(
            designer.read(FINDINGS).unwrap().replace('\n', "|"),
            "Death loop at 9, 4 (certain)|Watch|Meant|Move it.|\
             Par at 9, 4 (not found, so not certain)|Set par to 23|Watch|Meant|Raise it."
        );
        designer.press(&["Death loop", "Watch"]);
        assert_eq!(wait_for_replay("seen.replay"), dying);

        const MEANT: &[&str] = &["Death loop", "Meant"];
        designer.switch(MEANT, true);
        assert!(
            fs::read_to_string(MARKS)
                .unwrap()
                .contains(r#"{"kind":"death_loop","place":[-9.0,4.0]}"#)
        );
        assert!(designer.read(STATUS).unwrap().ends_with("has 1 finding."));
        designer.switch(MEANT, false);
        assert!(!Path::new(MARKS).exists());
        fs::write(MARKS, "<<<<<<< HEAD").unwrap();
        designer.switch(MEANT, true);
        assert_eq!(fs::read_to_string(MARKS).unwrap(), "<<<<<<< HEAD");
        assert!(designer.read(FINDINGS).unwrap().contains(MARKS));
        fs::remove_file(MARKS).unwrap();

        let (par, silver) = designer.par_and_silver();
        designer.press(&["Par", "Set par"]);
        assert_eq!(designer.par_and_silver(), (23, 23 + silver - par));
        assert_eq!(designer.section_pars(), [20]);
        assert_eq!(wait_for_replay("offered.replay"), best);
        announce(&check);
        designer.wait_to_read(FINDINGS, &["Set par"]);
        designer.press(&["Level", "Stop"]);
        let status = designer.read(STATUS).unwrap();
        assert!(
            status.starts_with("Cleared") && status.ends_with("cancelled."),
            "{status}"
        );

        designer.ctrl(KeyCode::KeyZ);
        assert_eq!(designer.par_and_silver(), (par, silver));
        assert_eq!(designer.section_pars(), [0; 0]);
        let stale = designer.read(FINDINGS).unwrap();
        assert!(
            stale.starts_with("The level has changed") && !stale.contains("Set par"),
            "{stale}"
        );
    });
}

#[test]
fn a_proposed_edit_is_one_click_and_one_step_to_undo() {
    let project = Project::new();
    let [replay] = replays(RE);
    project.edit(RE, |designer| {
        designer.play_with("true", TELLER);
        let (before, (x, y)) = (designer.level(), designer.tile_of("Goal"));
        let walls = LevelEdit::Walls {
            add: vec![[-12.0, 9.0], [-13.0, 9.0]],
            remove: vec![[-12.0, 3.0]],
        };
        let from = designer.with(|it| sim::space::place_of(crate::designer::named(it, "Goal")));
        let moved = LevelEdit::Move {
            name: "Goal".into(),
            from: from.into(),
            to: [from.x + 2.0, from.y],
        };
        for (edit, is_moved) in [(walls, false), (moved, true)] {
            let check = ClearCheck::from(Answer::NotFound {
                stuck_at: [-9.0, 4.0],
                unsure: None,
                stopped: Stopped::Time,
                blocker: Some(Blocker {
                    place: [-10.0, 4.0],
                    message: "A gap.".into(),
                }),
                remedy: Some(Remedy {
                    edit,
                    message: "Do so.".into(),
                    replay: replay.clone(),
                }),
            });
            designer.press(&["Level", "Clear check"]);
            announce(&check);
            tell("last", News::Checked(Box::new(check)));
            let status = designer.wait_to_read(STATUS, &["an edit that clears it"]);
            assert!(status.contains("Time ran out"), "{status}");
            assert!(
                designer
                    .read(FINDINGS)
                    .unwrap()
                    .starts_with("Blocked at 10, 4\nA gap.")
            );
            let cells = match is_moved {
                true => format!("Do so. It goes from {x}, {y} to {}, {y}.", x - 2),
                false => "Do so. Cells to remove: 12, 3. Cells to add: 12, 9; 13, 9.".into(),
            };
            let proposal = designer.read(&["Proposed edit"]).unwrap();
            assert!(proposal.contains(&cells), "{proposal}");

            designer.press(&["Proposed edit", "Apply"]);
            let walls = [(12, 9), (13, 9), (12, 3)].map(|(x, y)| designer.is_wall(x, y));
            assert_eq!(walls, [!is_moved, !is_moved, is_moved]);
            assert_eq!(designer.tile_of("Goal"), (x - 2 * i32::from(is_moved), y));
            assert_eq!(wait_for_replay("offered.replay"), replay);
            fs::remove_file("offered.replay").unwrap();
            designer.press(&["Level", "Stop"]);
            designer.ctrl(KeyCode::KeyZ);
            assert!(designer.level() == before);
        }
    });
}

#[test]
fn reach_follows_an_edit_and_difficulty_says_whose_figures_it_shows() {
    Project::new().edit(GAUNTLET, |designer| {
        // The real game, overheard.
        let script = r#"[ $2 = reach ] || exec "$0" "$@"; "$0" "$@" | tee overheard"#;
        let keepsake = built("executor", "keepsake").unwrap().display().to_string();
        designer.with(move |editor| {
            let command = &mut editor.settings.data_mut().build.profiles[0].run_command;
            (command.command, command.args) =
                ("sh".into(), vec!["-c".into(), script.into(), keepsake]);
        });
        let wait_until_goal_is = |is_reached: bool| {
            let is_so = || {
                let overheard = fs::read_to_string("overheard").ok()?;
                let News::Reached(reach) = serde_json::from_str(overheard.lines().next()?).ok()?
                else {
                    return None;
                };
                (reach.ground.iter().any(|it| it.place[0] < -24.0) == is_reached).then_some(())
            };
            wait_until("the reach", || Ok(is_so())).unwrap();
        };
        assert_eq!(designer.read(LEGEND).unwrap(), "");
        designer.switch(&["Level", "Reach"], true);
        wait_until_goal_is(true);
        designer.wait_to_read(LEGEND, &["can be reached"]);
        designer.press(&["Palette", "Wall"]);
        designer.drag((23, 3), (23, 13));
        wait_until_goal_is(false);
        designer.switch(&["Level", "Reach"], false);
        assert_eq!(designer.read(LEGEND).unwrap(), "");

        designer.ctrl(KeyCode::KeyZ);
        designer.switch(&["Level", "Difficulty"], true);
        let legend = designer.wait_to_read(LEGEND, &[Difficulty::CAVEAT, "Not shown"]);
        assert!(legend.contains("dies by mistake"), "{legend}");
    });
}
