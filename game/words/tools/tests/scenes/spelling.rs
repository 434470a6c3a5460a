use super::*;
use words_rules::{Move, RoundKind, Twist};

#[test]
fn a_word_is_spelled_by_typing_by_clicking_or_by_pad() {
    let mut study = study("100");
    let mut window = Window::open(&mut study);
    window.spell("ahh");
    window.make(Gesture::Erase);
    window.play("A");

    for letter in "aha".chars() {
        window.click(&window.tile(letter));
    }
    window.click("Play");
    window.settle();

    let mut window = window.with_pad();
    for letter in "aha".chars() {
        window.steer_to(&window.tile(letter));
        window.steer("!");
    }
    window.make(Gesture::Submit);
    window.settle();
    assert_eq!(window.read("Played"), "AHA 6 · AHA 6 · AHA 6");
    assert_eq!(window.read("Target/Points"), "18 / 100");
    assert_eq!(window.read("Play/Count"), "1");
}

#[test]
fn a_refused_word_says_why_costs_nothing_and_stays_out_of_the_replay() {
    let mut study = study("100");
    let mut window = Window::open(&mut study);
    for (word, why) in [
        ("hhh", "HHH is not in the dictionary."),
        ("ah", "A word needs at least 3 letters."),
    ] {
        window.spell(word);
        let before = (window.game().clone(), window.tape.clone());
        window.make(CONFIRM);
        assert_eq!(window.read("AdviceText"), why);
        window.spell("z");
        assert_eq!(window.read("AdviceText"), "You have no Z left.");
        assert_eq!((window.game().clone(), window.tape.clone()), before);
        window.make(Gesture::Discard);
    }
}

#[test]
fn the_first_hand_names_a_word_to_try_and_the_key_that_plays_it() {
    let mut study = Playground::of_file(LEVEL);
    let mut window = Window::open(&mut study);
    let advice = window.read("AdviceText");
    let example = advice.trim_end_matches('.').rsplit(' ').next().unwrap();
    window.spell(example);
    assert_eq!(
        window.read("AdviceText"),
        format!("{example} is a word. Press Enter to play it.")
    );
}

#[test]
fn scoring_plays_out_letter_by_letter_and_then_perk_by_perk() {
    let mut study = study("100");
    let mut window = Window::open(&mut study);
    window.give(&["vowel_first"]);
    window.spell("aha");
    window.heard.clear();
    window.make(CONFIRM);
    assert_eq!(
        window.game().table.round().score,
        9,
        "the run does not wait"
    );

    let mut seen = Vec::new();
    while window.is_busy() {
        let panel = window.panel();
        let newest = (1..=8).rfind(|float| panel.is_visible(&format!("Float{float}")));
        let float = newest.and_then(|float| panel.text(&format!("Float{float}Text")));
        let is_pinging = panel.picture("Modifier1/Frame") == panel.picture("ModifierPing");
        let running = panel.text("ScoreText").unwrap();
        if seen.last().is_none_or(|(last, _, _)| *last != running) {
            seen.push((running, float.unwrap(), is_pinging));
        }
        window.frame();
    }
    let expected = [
        ("1", "+1", false),
        ("5", "+4", false),
        ("6", "+1", false),
        ("9", "×1.5", true),
    ];
    assert_eq!(
        seen,
        expected.map(|(score, float, ping)| (score.into(), float.into(), ping))
    );
    let heard: Vec<_> = (window.heard.iter())
        .map(|cue| window.player.assets.file_of(&cue.prefab).unwrap())
        .map(|file| file.file_stem().unwrap().to_string_lossy().into_owned())
        .collect();
    assert_eq!(heard, ["letter", "letter", "letter", "multiply"]);
    assert!(window.heard[0].pitch < window.heard[2].pitch);
}

#[test]
fn scoring_can_be_sped_up_hurried_or_skipped() {
    let mut study = study("100");
    let mut window = Window::open(&mut study);
    let normal = window.play("aha");
    window.spell("aha");
    window.steer("!!");
    assert!(window.is_busy() && window.settle() < normal / 2);

    window.spell("aha");
    window.steer("!!!");
    assert!(!window.is_busy());

    window.make(Gesture::Faster);
    assert_eq!(window.read("Speed/Label"), "Speed ×2");
    window.spell("aha");
    window.make(CONFIRM);
    let frames = (1..normal).find(|_| {
        window.frame();
        window.panel().is_visible("Verdict")
    });
    assert!(frames.unwrap().abs_diff(normal / 2) <= 2);
}

#[test]
fn pressing_on_through_a_scoring_takes_no_perk() {
    let mut study = study("6 100");
    let mut window = Window::open(&mut study);
    window.spell("aha");
    window.steer("!!!!!!");
    assert_eq!(window.panel().file(), SHOP);
    assert_eq!(window.game().offers.len(), 3);
}

#[test]
fn with_no_refresh_left_a_pass_takes_two_presses() {
    let mut study = study("100");
    *script::<WordsRules>(&mut study.level).refreshes = 1;
    let mut window = Window::open(&mut study);
    (0..3).for_each(|_| window.make(Gesture::Swap));
    let moves: Vec<_> = window
        .tape
        .inputs()
        .filter_map(|it| it.choice?.read::<Move>())
        .collect();
    assert_eq!(moves, [Move::Refresh, Move::Pass]);
    assert_eq!(window.read("Refresh/Label"), "Pass");
}

#[test]
fn the_tooltip_follows_the_mouse_and_the_focus() {
    let mut study = study("100");
    let mut window = Window::open(&mut study);
    window.give(&["vowel_first"]);
    window.point_at("Modifier1");
    assert!(window.read("TipText").contains("1.5"));
    window.steer_to(&window.tile('h'));
    assert_eq!(window.read("TipTitle"), "Letter H");
    assert_eq!(window.read("TipAside"), "4 points");
    window.point_at("Bag");
    assert_eq!(window.read("TipAside"), "20 of 32 tiles to draw");
}

#[test]
fn clicking_on_through_a_scoring_does_not_leave_the_perk_screen() {
    let mut study = study("6 100");
    let mut window = Window::open(&mut study);
    window.spell("aha");
    let at = window.middle("Play");
    for _ in 0..8 {
        window.make(Gesture::Menu(MenuInput::Click(at)));
        window.make(Gesture::Release(at));
    }
    assert_eq!(window.game().phase, Phase::Shop);
    assert!(window.panel().bounds("NextRound").unwrap().contains(at));
}

#[test]
fn arrows_go_round_a_row_and_skip_none() {
    let mut study = study("6 100");
    let mut window = Window::open(&mut study);
    window.play("aha");
    let mut after = |keys| {
        window.steer(keys);
        let panel = window.panel();
        let mut buttons = panel.buttons().map(|(name, _)| name);
        let focus = buttons.find(|name| panel.is_visible(&format!("{name}/Pointer")));
        focus.unwrap().to_owned()
    };
    assert_eq!(
        [">", "<", "<", "^", "^", "^^"].map(&mut after),
        ["Offer1", "Offer3", "Offer2", "Sell", "Target", "Round"]
    );
}

#[test]
fn every_twist_has_a_picture_of_its_own_and_is_spelled_out() {
    let mut study = study("100");
    let mut window = Window::open(&mut study);
    window.play("aha");
    window.make(Gesture::Swap);
    let mut pictures = vec![window.panel().picture("Round/Icon").unwrap()];
    for twist in Twist::ALL {
        let twisted = |game: &mut Game| {
            let mut saved = serde_json::json!(game);
            saved["table"]["round"]["kind"] = serde_json::json!(RoundKind::Twist(twist));
            *game = serde_json::from_value(saved).unwrap();
            Vec::new()
        };
        WordsLevel::change(window.run.graph_mut(), twisted).unwrap();
        window.settle();
        let (name, rule) = twist.wording();
        assert_eq!(window.read("Round/Title"), format!("Round 1 of 1: {name}"));
        assert_eq!(window.read("AdviceText"), rule);
        let picture = window.panel().picture("Round/Icon").unwrap();
        assert!(!pictures.contains(&picture), "{name}");
        pictures.push(picture);
    }
}

#[test]
fn a_plate_is_as_wide_as_its_text() {
    let mut study = study("100");
    let mut window = Window::open(&mut study);
    window.spell("aha");
    window.make(CONFIRM);
    assert_eq!(window.read("Float1Text"), "+1");
    assert!((12.0..24.0).contains(&window.panel().bounds("Float1Plate").unwrap().w()));
}

#[test]
fn a_pad_that_takes_over_picks_with_a_and_does_not_play() {
    let mut study = study("100");
    let mut window = Window::open(&mut study).with_pad();
    window.steer("!!");
    assert_eq!(
        window.game().draft[0].tile,
        window.game().table.hand()[0].id
    );
}

#[test]
fn advice_names_the_keys_or_the_buttons_that_are_in_hand() {
    let mut study = study("100");
    let mut window = Window::open(&mut study);
    assert!(
        window
            .read("AdviceText")
            .starts_with("Type or click a word from your tiles, such")
    );
    let mut window = window.with_pad();
    assert!(
        window
            .read("AdviceText")
            .starts_with("Spell a word from your tiles with A, such")
    );
    window.spell("aha");
    window.point_at("Play");
    assert_eq!(
        window.read("AdviceText"),
        "AHA is a word. Press X to play it."
    );
    assert_eq!(window.read("TipAside"), "X");
}
