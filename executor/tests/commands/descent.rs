//! The Descent's pieces, as `prove` and `check` see them.

use crate::released::Project;
use serde_json::json;

const SHUT: &str = "data/pieces/trap_lines.rgs";
const LOOSE: &str = "data/pieces/two_tracks.rgs";

#[test]
fn prove_crosses_every_piece_but_one_that_is_shut_and_one_with_an_unsafe_doorway() {
    let project = Project::new();
    // Its traps then never rest.
    project.edit(SHUT, |it| {
        let phase = "Phase[Value<f32:0.5>Flags<u8:1>]{}";
        let never =
            "SafeSeconds[Value<f32:0>Flags<u8:1>]{} WarningSeconds[Value<f32:0>Flags<u8:1>]{}";
        it.replace(phase, &never.replace(' ', "\n"))
    });
    project.edit(LOOSE, |it| it.replace("vec2f32:10; 0>", "vec2f32:14; 0>"));

    let report = project.run("prove descent --count 1 --seed 1 --record runs", 1);
    let impassable = report["impassable"].as_object().unwrap();
    assert_eq!(Vec::from_iter(impassable.keys()), [SHUT, LOOSE], "{report}");
    assert!(impassable[SHUT].to_string().contains("no way through"));
    assert!(impassable[LOOSE].to_string().contains("must be safe"));
    assert!(report["pieces"].as_object().unwrap().len() >= 30);
    assert_eq!(report["pieces"][LOOSE], 0);
    let reason = report["failures"][0]["reason"].to_string();
    assert!(reason.contains("no way through"), "{report}");
    assert_eq!(
        project.run("verify runs/descent-1.replay", 0)["changed"],
        json!([])
    );

    let report = project.run(&format!("check --quick {SHUT} {LOOSE}"), 1);
    let verdicts = [0, 1].map(|at| report["levels"][at]["verdict"].clone());
    assert_eq!(verdicts, ["not_found", "impossible"]);
    assert_eq!(report["problems"][0]["kind"], "bad_piece");
    project.run("prove descent --level data/levels/gauntlet/3_forge.rgs", 2);
}
