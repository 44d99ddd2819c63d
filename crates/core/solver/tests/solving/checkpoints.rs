//! Searches that are stopped, killed or starved of disk, and go on.

use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex};

use fastrand::Rng;
use hexproof_board::Position;
use hexproof_solver::{
    Checkpoint, CheckpointError, Durable, Goal, Options, Report, ScratchSpace, SolveError, Subject,
    Technique, Techniques, Tuning, inherit, resume,
};
use hexproof_testing::assert_exercised;

use crate::harness::{position, solved, stop_if, winning_openings, with_threads};

/// A file that takes only so many more bytes. Running out in mid-write is what a kill or a full
/// disk looks like afterwards.
#[derive(Clone, Default)]
struct Disk(Arc<Mutex<(Cursor<Vec<u8>>, usize)>>);

impl Disk {
    fn with(bytes: &[u8]) -> Disk {
        Disk(Arc::new(Mutex::new((Cursor::new(bytes.to_vec()), usize::MAX))))
    }

    fn contents(&self) -> Vec<u8> {
        self.0.lock().unwrap().0.get_ref().clone()
    }
}

impl Write for Disk {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (file, room) = &mut *self.0.lock().unwrap();
        // The head is written whole, or not at all.
        let count =
            if file.position() == 0 && *room < bytes.len() { 0 } else { bytes.len().min(*room) };
        *room -= count;
        if count == 0 {
            Err(io::ErrorKind::StorageFull.into())
        } else {
            file.write(&bytes[..count])
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Read for Disk {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.0.lock().unwrap().0.read(bytes)
    }
}

impl Seek for Disk {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.lock().unwrap().0.seek(to)
    }
}

impl Durable for Disk {
    fn sync(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Saves at every report, and stops after so many nodes. A finished search's proof must be valid.
fn run(
    disk: &Disk,
    start: &Position,
    goal: Goal,
    options: &Options,
    nodes: u64,
) -> Result<Report, SolveError> {
    let checkpoint = Checkpoint {
        file: Box::new(disk.clone()),
        space: ScratchSpace::in_memory(),
        is_due: &mut || true,
    };
    let (report, mut proofs) =
        resume(start, goal, options, checkpoint, true, |report| stop_if(report.nodes >= nodes))?;
    if report.is_complete {
        let mut file = Vec::new();
        proofs.write(Subject::Position, &mut file).unwrap();
        let theorem = hexproof_checker::check(&file[..]).unwrap();
        assert_eq!(Some(hexproof_strategy::color_of(theorem.player)), report.winner);
    }
    Ok(report)
}

#[test]
fn a_search_that_is_stopped_again_and_again_repeats_little() {
    for moves in ["7 b2", "9 f8 b6 c6 d4 c5 c4 b4 c2 e4"] {
        let (start, disk, options) = (position(moves), Disk::with(b""), Options::default());
        let whole = solved(&start, Goal::Winner, &options);
        let (mut runs, mut total) = (0, 0);
        let last = loop {
            let report = run(&disk, &start, Goal::Winner, &options, whole.nodes / 6).unwrap();
            assert_eq!(report.earlier_nodes, total);
            (runs, total) = (runs + 1, total + report.nodes);
            assert!(total < 2 * whole.nodes, "{moves}: {total} nodes, against {}", whole.nodes);
            if report.is_complete {
                break report;
            }
        };
        println!("{moves}: {total} nodes in {runs} runs, against {}", whole.nodes);
        assert!(last.winner == whole.winner && runs >= 3);
        let again = run(&disk, &start, Goal::Winner, &options, 0).unwrap();
        assert_eq!((again.winner, again.nodes), (whole.winner, 0));
    }
}

#[test]
fn advice_is_not_asked_again_by_a_search_that_goes_on() {
    let tuning = Tuning { advice_work: 1000, ..Tuning::default() };
    let (start, disk) = (position("9 i3"), Disk::with(b""));
    let options = Options { tuning, ..Options::default() };
    run(&disk, &start, Goal::Winner, &options, 2500).unwrap();
    for _ in 0..3 {
        // Advice at the root would be stopped before any move was in hand.
        let report = run(&disk, &start, Goal::Winner, &options, 1).unwrap();
        assert!(report.line.len() > 1, "{report:?}");
    }
}

#[test]
fn a_search_that_dies_at_any_byte_goes_on_to_the_right_map_and_a_valid_proof() {
    let (mut rng, start, mut deaths) = (Rng::with_seed(1), position("6"), 0);
    for (threads, memory) in [(1, 1 << 30), (3, 1 << 30), (1, 256 << 10), (2, 256 << 10)] {
        let (disk, options) = (Disk::with(b""), Options { memory, ..with_threads(threads) });
        let report = loop {
            disk.0.lock().unwrap().1 = rng.usize(..60_000) >> rng.usize(..2) << (deaths / 100);
            match run(&disk, &start, Goal::EveryMove, &options, u64::MAX) {
                Ok(report) => break report,
                Err(SolveError::Checkpoint(CheckpointError::Disk(_))) => deaths += 1,
                Err(other) => panic!("{other}"),
            }
        };
        assert_eq!(report.winning_moves, winning_openings("6x6"));
    }
    assert_exercised("deaths", deaths, 12);
}

#[test]
fn a_file_that_does_not_fit_is_refused_and_left_alone() {
    let (start, disk, options) = (position("6 b1"), Disk::with(b""), Options::default());
    run(&disk, &start, Goal::Winner, &options, u64::MAX).unwrap();
    let fault = |bytes: &[u8], start: &Position, options: &Options| {
        let disk = Disk::with(bytes);
        let Err(SolveError::Checkpoint(fault)) = run(&disk, start, Goal::Winner, options, 0) else {
            panic!("it was taken")
        };
        assert!(disk.contents() == bytes);
        fault
    };
    let saved = disk.contents();
    for place in (0..40).chain((40..saved.len()).step_by(97)) {
        let mut changed = saved.clone();
        changed[place] ^= 4;
        let expected = if place < 7 { CheckpointError::Foreign } else { CheckpointError::Damaged };
        assert_eq!(fault(&changed, &start, &options), expected, "byte {place}");
        fault(&saved[..place + 1 - usize::from(place + 1 == saved.len())], &start, &options);
    }
    let mut later = saved.clone();
    later[7] += 1;
    let checksum = crc32fast::hash(&later[..20]);
    later[20..24].copy_from_slice(&checksum.to_le_bytes());
    assert_eq!(fault(&later, &start, &options), CheckpointError::Newer);
    for other in ["6 b2", "6x7 b1", "12 b1"] {
        assert_eq!(
            fault(&saved, &position(other), &options),
            CheckpointError::OtherPosition(start.size())
        );
    }
    let techniques = Techniques::ALL.without(Technique::FillIn);
    assert_eq!(
        fault(&saved, &start, &Options { techniques, ..options }),
        CheckpointError::OtherTechniques
    );
}

#[test]
fn a_checkpoint_of_each_version_goes_on() {
    let files: [&[u8]; 2] = [
        include_bytes!("../fixtures/openings-6-v1.checkpoint"),
        include_bytes!("../fixtures/openings-6-v2.checkpoint"),
    ];
    for (file, version) in files.into_iter().zip(1..) {
        assert_eq!(file[7], version);
        let report =
            run(&Disk::with(file), &position("6"), Goal::EveryMove, &Options::default(), u64::MAX)
                .unwrap();
        assert!(report.earlier_nodes > 100 && report.nodes > 100, "{report:?}");
        assert_eq!(report.winning_moves, winning_openings("6x6"));
    }
}

#[test]
fn a_search_inherits_what_that_of_an_earlier_position_had_found() {
    let (disk, options) = (Disk::with(b""), Options::default());
    let whole = run(&disk, &position("7 b2"), Goal::Winner, &options, u64::MAX).unwrap();
    let (part, heir) = (position(&format!("7 b2 {}", whole.best_move.unwrap())), Disk::with(b""));
    let go_on = &mut || stop_if(false);
    assert!(
        inherit(Box::new(disk.clone()), Box::new(heir.clone()), &part, go_on)
            .unwrap()
            .is_continue()
    );
    let report = run(&heir, &part, Goal::Winner, &options, u64::MAX).unwrap();
    assert_eq!((report.winner, report.earlier_nodes, report.nodes), (whole.winner, 0, 1));
    let other_board = inherit(Box::new(disk), Box::new(Disk::with(b"")), &position("8"), go_on);
    assert_eq!(other_board, Err(CheckpointError::Damaged));
}

#[test]
fn a_search_gives_way_to_another_that_has_saved_to_its_file() {
    let (disk, start, options) = (Disk::with(b""), position("6"), Options::default());
    let is_due = &mut || run(&disk, &start, Goal::EveryMove, &options, 1).is_ok();
    let checkpoint =
        Checkpoint { file: Box::new(disk.clone()), space: ScratchSpace::in_memory(), is_due };
    let first = resume(&start, Goal::EveryMove, &options, checkpoint, false, |_| stop_if(false));
    assert!(first.is_err_and(|error| error.to_string().contains("another process")));
    assert!(run(&disk, &start, Goal::EveryMove, &options, u64::MAX).unwrap().earlier_nodes > 0);
}

#[test]
fn a_record_of_no_known_form_is_damage_even_under_a_right_checksum() {
    const SUBJECT: &[u64] = &[16 | 5 << 8, 3, 3, 0, 0, 0];
    let go_on = |records: &[&[u64]]| {
        let body: Vec<u8> = records.concat().iter().flat_map(|word| word.to_le_bytes()).collect();
        let length = (24 + body.len() as u64).to_le_bytes();
        let head = [&b"HEXCKP\0\x01"[..], &length, &crc32fast::hash(&body).to_le_bytes()].concat();
        let file = [&head[..], &crc32fast::hash(&head).to_le_bytes(), &body].concat();
        run(&Disk::with(&file), &position("3"), Goal::Winner, &Options::default(), u64::MAX).err()
    };
    assert_eq!(go_on(&[SUBJECT, &[20 | 1 << 8, 7]]), None);
    let damaged: [(&str, &[&[u64]]); 9] = [
        ("no subject", &[&[20 | 1 << 8, 7]]),
        ("two subjects", &[SUBJECT, SUBJECT]),
        ("an unknown kind", &[SUBJECT, &[15]]),
        ("a record past the end", &[SUBJECT, &[20 | 2 << 8, 7]]),
        ("a word too many", &[SUBJECT, &[20 | 2 << 8, 7, 7]]),
        ("a note that cites itself", &[SUBJECT, &[5 | 1 << 8, 72]]),
        ("a cell off the board", &[SUBJECT, &[17 | 4 << 8, 0, 0, 0, 1 << 9]]),
        ("two stones on a cell", &[SUBJECT, &[4 << 8, 1, 1, 0, 0]]),
        ("a move off the board", &[SUBJECT, &[19 | 8 << 8, 0, 0, 0, 0, 0, 0, 9, 0]]),
    ];
    for (name, records) in damaged {
        assert_eq!(
            go_on(records),
            Some(SolveError::Checkpoint(CheckpointError::Damaged)),
            "{name}"
        );
    }
}

#[test]
fn a_long_checkpoint_can_be_stopped_while_it_is_read_and_loses_nothing() {
    let (start, disk, options) = (position("11"), Disk::with(b""), Options::default());
    let mut nodes = 0;
    while disk.contents().len() < 3 << 20 {
        nodes += run(&disk, &start, Goal::Winner, &options, 3000).unwrap().nodes;
    }
    let saved = disk.contents();
    for polls in 0.. {
        let (file, space, mut left) = (Box::new(disk.clone()), ScratchSpace::in_memory(), 0..polls);
        let checkpoint = Checkpoint { file, space, is_due: &mut || true };
        let observer = |_: &Report| stop_if(left.next().is_none());
        let (report, _) =
            resume(&start, Goal::Winner, &options, checkpoint, true, observer).unwrap();
        if !report.is_resuming {
            assert_eq!(report.earlier_nodes, nodes);
            // Three times in each of its two readings.
            return assert!(polls >= 6, "{polls}");
        }
        assert!(report.nodes == 0 && disk.contents() == saved);
    }
}
