use rand::Rng;
use rules::options::{Deed, Flaw, Hand, Options, Percent, Setting, Step};
use rules::seed::Seed;

const VERSION_1: &str = include_str!("../fixtures/options_v1.txt");

fn flaws(text: &str) -> Vec<(usize, Flaw)> {
    let (_, bad_lines) = Options::parse(text.as_bytes());
    bad_lines
        .into_iter()
        .map(|it| (it.number, it.flaw))
        .collect()
}

#[test]
fn a_version_1_file_opens_whole() {
    let (options, bad_lines) = Options::parse(VERSION_1.as_bytes());
    assert_eq!(bad_lines, []);
    assert_eq!(
        Setting::ALL.map(|setting| options.get(setting)),
        [40, 70, 1, 3, 0, 0, 0, 80, 15]
    );
    assert_eq!(options.bindings.moves(Hand::LeftKeys), "ESDF");
    assert_eq!(options.rewrite(b""), VERSION_1.as_bytes());
}

#[test]
fn a_bad_line_is_named_and_the_rest_is_kept() {
    let text = "music = loud\neffects = 30\nshake = maybe\nvolume = 3\nspeed = 10\nflashes\n\
                pad.jump = Start\nleft_keys.jump = Q W E R T\nversion = 2\neffects = 20\npad.up = A\npad.lab =";
    assert_eq!(
        flaws(text),
        [
            (1, Flaw::OutOfRange(Setting::Music)),
            (2, Flaw::Repeated(10)),
            (3, Flaw::NotASwitch(Setting::Shake)),
            (4, Flaw::Unknown("volume".into())),
            (5, Flaw::OutOfRange(Setting::Speed)),
            (6, Flaw::NoValue),
            (7, Flaw::NoSuchControl("Start".into())),
            (8, Flaw::TooManyControls),
            (9, Flaw::OtherVersion),
            (11, Flaw::Unknown("pad.up".into())),
            (12, Flaw::NoControls),
        ]
    );
    let expected = Options {
        effects: Percent(20),
        ..Options::default()
    };
    assert_eq!(Options::parse(text.as_bytes()).0, expected);
}

#[test]
fn any_editors_way_of_saving_it_reads_the_same() {
    let utf_16 = format!("\u{feff}{VERSION_1}");
    let variants = [
        VERSION_1.replace('\n', "\r\n").into_bytes(),
        VERSION_1.replace('\n', "\r").into_bytes(),
        VERSION_1.replace('\n', " \t# note\n\n").into_bytes(),
        VERSION_1.replace(" = ", "=").to_uppercase().into_bytes(),
        VERSION_1
            .replace(", ", " ")
            .replace("= on", "= yes")
            .into_bytes(),
        VERSION_1.replace("40", "40%").trim_end().into(),
        VERSION_1.replace("= Y", "= \"Y\"").into_bytes(),
        utf_16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        utf_16.into_bytes(),
        [b"# caf\xe9\n", VERSION_1.as_bytes()].concat(),
    ];
    for variant in variants {
        assert_eq!(
            Options::parse(&variant),
            Options::parse(VERSION_1.as_bytes())
        );
    }
}

#[test]
fn a_change_keeps_comments_bad_lines_and_line_ends() {
    let old = b"# mine\r\nMusic=20   # quiet\r\nshake = maybe\r\nEFFECTS=50\r\nfrom_the_future = 1";
    let (mut options, _) = Options::parse(old);
    options.step(Setting::Music, Step::Up);
    options.step(Setting::Shake, Step::Round);
    assert_eq!(
        String::from_utf8_lossy(&options.rewrite(old)),
        "# mine\r\nmusic = 30   # quiet\r\nshake = maybe\r\nEFFECTS=50\r\nfrom_the_future = 1\r\nshake = off\r\n"
    );
}

#[test]
fn whatever_the_file_held_it_gives_back_what_was_written() {
    let mut chance = Seed(9).stream("options");
    for _ in 0..300 {
        let mut old = VERSION_1.as_bytes().to_vec();
        for _ in 0..chance.random_range(0..40) {
            let at = chance.random_range(0..old.len());
            old[at] = b"\r\n#=, 0\xff\xef"[chance.random_range(0..9)];
        }
        let mut options = Options::default();
        for setting in Setting::ALL {
            options.set(setting, chance.random_range(0..=100));
        }
        options.bindings.bind(Hand::Pad, Deed::Jump, []);
        assert_eq!(Options::parse(&options.rewrite(&old)).0, options);
    }
}

#[test]
fn steps_stop_at_the_ends_unless_they_go_round() {
    let stepped = |from, step| {
        let mut options = Options::default();
        options.set(Setting::Speed, from);
        options.step(Setting::Speed, step);
        options.speed.0
    };
    let steps = [Step::Down, Step::Up, Step::Round];
    assert_eq!(steps.map(|step| stepped(100, step)), [90, 100, 50]);
    assert_eq!(steps.map(|step| stepped(75, step)), [70, 80, 80]);
    assert_eq!(steps.map(|step| stepped(50, step)), [50, 60, 60]);
}
