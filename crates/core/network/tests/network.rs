//! The weights file, and the forward pass.

use fastrand::Rng;
use hexproof_board::{Cell, Position, Size, Symmetry, with_width};
use hexproof_network::{Estimate, Evaluator, Network, Shape, Weights, WeightsError};
use hexproof_simd::Isa;
use hexproof_tactics::{Deductions, Tactics, Technique, Techniques};
use hexproof_testing::{open_position, random_size};

const SHIPPED: &[u8] = include_bytes!("../solver.net");

/// A network with every kind of layer, and weights at random.
fn any_network(rng: &mut Rng) -> Network {
    let shape = "player 64 /256 ring32-mean own96 bridges64-max+3 ring32+1";
    let mut weights = Weights::zero(shape.parse().unwrap());
    weights.values.fill_with(|| 0.25 * rng.f32() - 0.12);
    Network::new(&weights)
}

fn estimate<const W: usize>(network: &Network, position: &Position, isa: Isa) -> Estimate {
    estimate_with(network, position, Tactics::<W> { isa, ..Tactics::new(position.size()) })
}

fn estimate_with<const W: usize>(
    network: &Network,
    position: &Position,
    tactics: Tactics<W>,
) -> Estimate {
    let mut deductions = Deductions::default();
    let stones = tactics.grid.stones(position);
    deductions.compute(&tactics, stones);
    let (mover, open) = (position.to_move(), tactics.grid.free(stones));
    Evaluator::default().evaluate(network, &tactics, &deductions, mover, open).clone()
}

#[test]
fn weights_are_written_as_they_were_read() {
    let weights = Weights::from_bytes(SHIPPED).unwrap();
    assert!(weights.to_bytes() == SHIPPED);
    assert!(Network::new(&weights) == Network::from_bytes(SHIPPED).unwrap());
    assert!(Network::embedded().is_bounded());
}

#[test]
fn a_shape_is_written_as_it_was_read_and_a_wrong_word_is_named() {
    let text = "player 64 /256 ring32-mean own96 bridges64-max+3";
    assert_eq!(text.parse::<Shape>().unwrap().to_string(), text);
    for word in ["ring48", "ring64+1", "ring32+2", "ring32+0", "bridges32", "ring32-min", "ring"] {
        let fault = format!("solver 32 /128 {word}").parse::<Shape>().unwrap_err();
        assert!(fault.to_string().contains(word), "{fault}");
    }
}

#[test]
fn damaged_weights_are_refused() {
    let fault = |bytes: &[u8]| Network::from_bytes(bytes).err();
    let with_byte_changed = |at: usize| {
        let mut bytes = SHIPPED.to_vec();
        bytes[at] ^= 1;
        fault(&bytes)
    };
    assert_eq!(fault(b""), Some(WeightsError::WrongMagic));
    assert_eq!(with_byte_changed(7), Some(WeightsError::WrongMagic), "another version");
    assert!(matches!(with_byte_changed(8), Some(WeightsError::Shape(_))));
    assert_eq!(fault(&[SHIPPED, &[0]].concat()), Some(WeightsError::WrongLength));
    for length in (8..SHIPPED.len()).step_by(997).chain([SHIPPED.len() - 1]) {
        assert_eq!(fault(&SHIPPED[..length]), Some(WeightsError::WrongLength), "{length} bytes");
    }
}

#[test]
fn every_instruction_set_and_width_gives_the_same_estimate() {
    let mut rng = Rng::with_seed(1);
    let networks = [Network::embedded(), any_network(&mut rng).into()];
    for network in networks.iter().cycle().take(100) {
        let size = random_size(&mut rng, 2..=19);
        let empty = rng.usize(size.area() / 2..=size.area());
        let position = open_position(&mut rng, size, empty);
        let expected = estimate::<6>(network, &position, Isa::PLAIN);
        let scored = expected.moves.iter().map(|score| size.cell(score.cell.into()));
        assert!(scored.eq(position.cells_of(None)));
        for isa in Isa::available() {
            let found = with_width!(size, W => estimate::<W>(network, &position, isa));
            assert_eq!(found, expected, "{} on {position:?}", isa.name());
        }
    }
}

/// H-search is left out, since what it finds depends on the order of the cells.
#[test]
fn white_sees_in_the_mirror_what_black_sees() {
    let (mut rng, mirror) = (Rng::with_seed(2), Symmetry { is_mirrored: true, is_turned: false });
    // The player's circuits are solved in board order, which can change their last digit.
    let networks = [(Network::embedded(), 0.0), (any_network(&mut rng).into(), 0.03)];
    for (network, leeway) in networks.iter().cycle().take(100) {
        let size = random_size(&mut rng, 2..=14);
        let empty = rng.usize(size.area() * 2 / 3..=size.area());
        let position = open_position(&mut rng, size, empty);
        let [ours, theirs] = [position.clone(), mirror.position(&position)].map(|form| {
            let techniques = Techniques::ALL.without(Technique::Connections);
            estimate_with(network, &form, Tactics::<6> { techniques, ..Tactics::new(form.size()) })
        });
        assert!((ours.value - theirs.value).abs() <= *leeway, "{position:?}");
        for score in ours.moves {
            let cell = size.mirrored().index(size.cell(score.cell.into()).mirrored());
            let twin = theirs.moves.iter().find(|twin| usize::from(twin.cell) == cell).unwrap();
            assert!((score.winning - twin.winning).abs() <= *leeway, "{position:?}");
        }
    }
}

#[test]
fn the_shipped_network_prefers_the_centre_and_knows_a_bad_opening() {
    let (network, size) = (Network::embedded(), Size::new(7, 7).unwrap());
    let [centre, corner] = ["d4", "a1"].map(|cell| cell.parse::<Cell>().unwrap());
    let first = estimate::<1>(&network, &Position::empty(size), Isa::best());
    assert!(first.moves[size.index(centre)].winning > first.moves[size.index(corner)].winning);
    let value_for_white = |opening| {
        let mut position = Position::empty(size);
        position.play(opening).unwrap();
        estimate::<1>(&network, &position, Isa::best()).value
    };
    assert!(value_for_white(corner) > value_for_white(centre));
}
