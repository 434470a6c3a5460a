use super::*;
use dungeon::middle_of;
use dungeon::puzzle::BlockPuzzle;
use dungeon_rules::puzzle::blocks::Blocks;
use rand::Rng;

fn pen(run: &Simulation) -> Blocks {
    run.script::<BlockPuzzle>().puzzle().clone()
}

fn first_push(run: &Simulation) -> (Cell, (i32, i32)) {
    match plan(run.graph()).unwrap()[0] {
        Errand::Push(block, way) => (block, way.step()),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_room_takes_its_proven_pushes_and_then_the_blocks_sink() {
    let mut dungeon = daily();
    for seed in 0..4 {
        let mut run = start(&mut dungeon, PuzzleKind::Blocks, seed);
        let pushes = plan(run.graph()).unwrap();
        assert_eq!(pushes.len(), pen(&run).fewest_pushes as usize);
        for push in pushes {
            assert!(!run.is_solved());
            run.run_errands(&[push]);
        }
        run.hold(STILL, 15);
        assert!(run.is_solved());
        for socket in pen(&run).sockets {
            run.run_errands(&[Errand::GoTo(socket)]);
            assert_eq!(run.cell(), socket);
        }
    }
}

#[test]
fn a_block_cannot_be_jumped_or_pushed_from_the_air() {
    let mut dungeon = daily();
    let mut run = start(&mut dungeon, PuzzleKind::Blocks, 0);
    let (block, (dx, dy)) = first_push(&run);
    run.run_errands(&[Errand::GoTo(block.step(-dx, -dy))]);
    run.hold(Input::toward(dx, dy).with(Button::Jump), 36);
    assert_eq!(run.cell(), block.step(-dx, -dy));
    assert_eq!(pen(&run).blocks, pen(&run).homes);
}

#[test]
fn the_button_sends_every_block_home() {
    let mut dungeon = daily();
    let mut resets = 0;
    for seed in 0..6 {
        let mut run = start(&mut dungeon, PuzzleKind::Blocks, seed);
        run.run_errands(&plan(run.graph()).unwrap()[..1]);
        assert_ne!(pen(&run).blocks, pen(&run).homes);
        run.run_errands(&[Errand::GoTo(pen(&run).button)]);
        if run.cell() == pen(&run).button {
            assert_eq!(pen(&run).blocks, pen(&run).homes);
            resets += 1;
        }
    }
    assert!(resets >= 3);
}

#[test]
fn a_reset_carries_out_a_hero_who_is_on_a_blocks_home() {
    let mut dungeon = daily();
    let mut run = start(&mut dungeon, PuzzleKind::Blocks, 0);
    let (home, _) = first_push(&run);
    run.run_errands(&[plan(run.graph()).unwrap()[0], Errand::GoTo(home)]);
    assert_eq!(run.cell(), home);
    run.hold(STILL.with(Button::Restart), 1);
    assert_eq!(pen(&run).blocks, pen(&run).homes);
    assert_eq!(run.cell(), pen(&run).porch);
    assert!(run.finish(1));
}

#[test]
fn no_mashing_of_keys_gets_a_hero_into_a_block_or_strands_one() {
    let mut dungeon = daily();
    for seed in 0..8 {
        let mut run = start(&mut dungeon, PuzzleKind::Blocks, seed);
        run.run_errands(&plan(run.graph()).unwrap()[..2]);
        let mut chance = Seed(seed).stream("mashing");
        for _ in 0..60 {
            let mut input = Input::toward(chance.random_range(-1..=1), chance.random_range(-1..=1));
            if chance.random_bool(0.3) {
                input = input.with(Button::Jump);
            }
            for _ in 0..chance.random_range(1..40) {
                run.step(input).unwrap();
                let (pen, place) = (pen(&run), walk::place(run.graph()).unwrap());
                let is_clear = |&block: &Cell| (middle_of(block) - place).amax() > 0.7;
                assert!(pen.is_solved() || pen.blocks.iter().all(is_clear), "{seed}");
            }
        }
        assert!(run.finish(1), "seed {seed}");
    }
}
