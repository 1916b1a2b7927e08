use claimeven::internals::network::{WIDTH, line_search};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::layers::{Backwards, Pass, ROWS, ZEROS};
use super::*;

const GAMES: [&str; 3] = ["connect4:8x7", "popout:7x6", "score4"];
const EFFORT: Effort = Effort { depth: 1, proof_nodes: 300 };

fn random() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(1)
}

fn examples(rules: &Rules, games: u32) -> Vec<Example> {
    SelfPlay::new(rules, 0, None, EFFORT, random()).unwrap().examples(games).unwrap()
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    for game in GAMES {
        let (rules, mut random, mut pass) = (game.parse().unwrap(), random(), Pass::new());
        let (board, examples) = (lattice(&rules).unwrap(), examples(&rules, 3));
        let mut weights = Model::new(&mut random).weights();
        let mut gradient = vec![ZEROS; ROWS];
        for example in &examples {
            let (_, slopes) = example.loss(&pass.forward(&weights, &board, example.pieces));
            pass.backward(&Backwards::new(&weights), &board, &slopes, &mut gradient);
        }
        let (mut error, mut size) = (0.0, 0.0);
        for row in (0..ROWS).filter(|&row| gradient[row] != ZEROS && (row % 20 == 0 || row >= layers::TO_STACK)) {
            let unit = random.random_range(0..WIDTH);
            let [below, above] = [-1e-3, 2e-3].map(|step| {
                weights[row][unit] += step;
                let loss = |example: &Example| example.loss(&pass.forward(&weights, &board, example.pieces)).0;
                examples.iter().map(loss).map(f64::from).sum::<f64>()
            });
            weights[row][unit] -= 1e-3;
            error += ((above - below) / 2e-3 - f64::from(gradient[row][unit])).abs();
            size += f64::from(gradient[row][unit].abs());
        }
        assert!(error < 0.02 * size, "{game}: {error} of {size}");
    }
}

#[test]
fn fitting_lowers_the_loss_and_the_library_reads_the_weights_alike() {
    for game in GAMES {
        let (rules, mut random) = (game.parse().unwrap(), random());
        let (boards, mut examples) = ([lattice(&rules).unwrap()], examples(&rules, 4));
        let mut model = Model::new(&mut random);
        let before = model.mean_loss(&boards, &examples);
        model.fit(&boards, &mut examples, 60_000, 0.02, &mut random);
        assert!(model.mean_loss(&boards, &examples) < 0.9 * before, "{game}");

        let file = with_header(&model.encode(boards[0].has_pops)).leak();
        let search = line_search(&rules, Some(file)).unwrap().unwrap();
        let mut position = rules.start();
        for _ in 0..6 {
            position = position.play(*position.legal_moves().choose(&mut random).unwrap()).unwrap();
            let margin = Pass::new().forward(&model.weights(), &boards[0], search.pieces(&position)).odds[1].abs();
            let [win, _] = search.chances(&position, 0);
            assert!((win - 1.0 / (1.0 + margin.exp())).abs() < 0.02, "{game}: {win} and {margin}");
        }
    }
}

#[test]
fn a_full_board_of_popout_where_a_draw_can_be_claimed_is_an_example_too() {
    let rules = "popout:4x3".parse().unwrap();
    let examples = examples(&rules, 60);
    assert!(examples.iter().any(|example| (example.pieces[0] | example.pieces[1]).count_ones() == 12));
    assert!(Model::new(&mut random()).mean_loss(&[lattice(&rules).unwrap()], &examples).is_finite());
}

#[test]
fn a_run_that_was_stopped_ends_with_the_same_weights() {
    let stage = |rounds| [Stage { rounds, games: 2, effort: EFFORT, lessons: 0.004, rate: 0.01 }];
    let [whole, stopped] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let run =
        |rounds, work: &Path| train(&[("connect4:7x6", 2), ("connect4:8x7", 1)], &stage(rounds), 1.0, 1, work).unwrap();
    let first_round = run(1, stopped.path());
    assert!(run(2, stopped.path()) == run(2, whole.path()));
    assert!(run(2, stopped.path()) != first_round);
}
