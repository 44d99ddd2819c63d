//! `htp`, as HexGui and scripts drive it.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::harness::{command, folder_with, run_with_input};

/// The replies to a script, each without its closing empty line.
fn replies(script: &str) -> Vec<String> {
    let run = run_with_input("htp --threads 1", script.as_bytes());
    assert_eq!((run.status, &run.stderr[..]), (Some(0), ""), "{run:?}");
    run.stdout.split_terminator("\n\n").map(|reply| reply.trim_end().to_owned()).collect()
}

/// The last reply, after commands that must all succeed. Semicolons part the commands.
#[track_caller]
fn last_reply(script: &str) -> String {
    let mut all = replies(&script.replace("; ", "\n"));
    let last = all.pop().unwrap();
    assert!(all.iter().all(|reply| reply.starts_with('=')), "{all:?}");
    last
}

#[test]
fn ids_comments_and_blank_lines_follow_the_protocol_and_quit_ends_it() {
    let script =
        "\u{feff}10 name\r\n\n#? [hexproof]\n  KNOWN_command undo # why\n7 nonsense\nquit\nname\n";
    assert_eq!(
        replies(script),
        ["=10 hexproof", "= true", "?7 unknown command: \"nonsense\"", "="]
    );
}

#[test]
fn a_bad_command_is_refused_and_changes_nothing() {
    let long = format!("name {}", "x".repeat(65_532));
    for (bad, cause) in [
        ("play w b2", "illegal move: b2 is already occupied"),
        ("play w z9", "off the 3x3 board"),
        ("play green a1", "not a colour"),
        ("play w", "argument 2 is missing"),
        ("play b swap-pieces", "a swap must answer"),
        ("play-game a1 a1", "move 2"),
        ("play-game a1 swap swap", "move 3: illegal move"),
        ("boardsize 20", "at most 19x19"),
        ("boardsize 0", "impossible board size"),
        ("undo 2", "unexpected argument"),
        ("loadsgf no-such.sgf", "no-such.sgf"),
        ("loadsgf -", "-: this is not a file"),
        ("time_settings 60 10", "argument 3 is missing"),
        ("param_mohex level 11", "from 1 to 10"),
        ("param_mohex num_threads 1025", "the most threads are 1024"),
        ("param_mohex max_time -1", "a number of seconds"),
        ("param_dfpn threads 0", "argument 2"),
        ("param_dfpn nonsense 1", "unknown parameter"),
        ("vc-between-cells-full b north z9", "off the 3x3 board"),
        (&long, "longer than 65536 bytes"),
        (&long[..65_536], "unexpected argument"),
    ] {
        let all = replies(&format!("boardsize 3\nplay b b2\nshowboard\n{bad}\nshowboard"));
        assert!(all[3].starts_with("? ") && all[3].contains(cause), "{}", all[3]);
        assert_eq!(all[2], all[4]);
    }
}

#[test]
fn undo_takes_back_stones_and_swapped_pieces_and_nothing_else() {
    let after =
        |moves: &str| last_reply(&format!("boardsize 2; play b b1; {moves}; all_legal_moves"));
    assert_eq!(after("play w swap-pieces"), "= a1 b1 b2");
    assert_eq!(after("play w swap-pieces; undo"), "= a1 a2 b2");
    assert_eq!(after("play w swap-sides; play w pass; play b resign; undo"), "= a1 b1 a2 b2");
    assert_eq!(after("play-game a1 b2 pass resign; undo"), "= b1 a2 b2");
    assert_eq!(after("undo; undo"), "= a1 b1 a2 b2");
}

#[test]
fn loadsgf_plays_as_many_moves_as_it_is_asked_to() {
    let folder = folder_with(&[("a #1.sgf", "(;SZ[3:1]AW[a1];B[b1];W[c1];B[resign])")]);
    let load = format!("loadsgf \"{}\"", folder.path().join("a #1.sgf").display());
    assert_eq!(last_reply(&format!("{load} 0; all_legal_moves")), "= b1 c1");
    assert_eq!(last_reply(&format!("{load}; undo; all_legal_moves")), "= c1");
    assert_eq!(last_reply(&format!("{load}; final_score")), "= B+");
}

#[test]
fn the_solver_answers_as_benzene_does() {
    assert_eq!(last_reply("boardsize 3 3; play black b2; dfpn-solve-state white"), "= black");
    assert_eq!(last_reply("boardsize 4; dfpn-solver-find-winning b"), "= d1 c2 b3 a4");
    assert_eq!(
        last_reply("boardsize 2; dfs-solver-find-winning b; dfpn-get-bounds b"),
        "= b1 W a2 W a1 L b2 L"
    );
    assert_eq!(last_reply("boardsize 1 2; play b a1; dfpn-solve-state b; dfpn-get-pv b"), "= a2");
    assert_eq!(
        last_reply("boardsize 13; param_dfpn timelimit 0.01; dfpn-solve-state b"),
        "= empty"
    );
    let stopped = last_reply("boardsize 13; param_dfpn timelimit 0.01; dfpn-solver-find-winning b");
    assert!(stopped.starts_with("? stopped"), "{stopped}");
}

#[test]
fn an_interruption_ends_one_search_and_no_later_one() {
    let mut engine = command("htp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (engine.stdin.take().unwrap(), engine.stdout.take().unwrap());
    let mut lines = BufReader::new(output).lines().map(Result::unwrap);
    // The limit only keeps a failing test from running for ever.
    input
        .write_all(
            b"boardsize 13\nparam_dfpn use_guifx 1\nparam_dfpn timelimit 600\ndfpn-solve-state b\n",
        )
        .unwrap();
    lines.find(|line| line == "gogui-gfx:").unwrap();
    input.write_all(b"# interrupt\nboardsize 6\nplay b a1\ndfpn-solve-state w\n").unwrap();
    drop(input);
    let replies: Vec<_> = lines.filter(|line| line.starts_with('=')).collect();
    assert_eq!(replies, ["= empty", "= ", "= ", "= white"]);
    assert!(engine.wait().unwrap().success());
}

#[test]
fn deductions_are_drawn_in_hexguis_codes() {
    let ask = |question| last_reply(&format!("boardsize 4; play b b2; {question}"));
    assert_eq!(ask("compute-fillin w"), "= a1 fdb b1 fcb c1 fcb a2 fdb");
    assert!(ask("compute-inferior w").contains(" iv["));
    assert!(ask("vc-get-mustplay w").contains("d4 x"));
    assert_eq!(ask("vc-between-cells-full b b2 north"), "= \nblack b2 north full or [ b1 c1 ] [ ]");
    assert!(
        ask("vc-between-cells-semi b north b2").contains("black north b2 semi and [ b1 ] [ ] b1")
    );
    assert!(ask("vc-connected-to-full b b2").starts_with("= north "));
    assert_eq!(ask("vc-between-cells-full w b2 west"), "=");
}

#[test]
fn every_entry_of_the_analysis_menu_works() {
    for entry in last_reply("hexgui-analyze_commands").lines() {
        let [_, _, command] = entry.split('/').collect::<Vec<_>>()[..] else { panic!("{entry}") };
        let command = command
            .replace("%m", "w")
            .replace("%c", "b")
            .replace("%P", "b2 south")
            .replace("%p", "b2");
        assert!(
            last_reply(&format!("boardsize 4; play b b2; {command}")).starts_with('='),
            "{command}"
        );
    }
}

#[test]
fn a_lost_game_is_played_on_and_a_finished_one_resigned() {
    let reply = last_reply("boardsize 3; play b b2; genmove w");
    assert!(["= b1", "= c1", "= a3", "= b3"].contains(&&reply[..]), "{reply} is no intrusion");
    assert_eq!(last_reply("boardsize 1; play b a1; genmove w"), "= resign");
}

#[test]
fn first_stones_are_appraised_under_the_swap_rule_when_it_is_allowed() {
    assert!(last_reply("boardsize 3; hexproof-analyze b").contains("b2 W"));
    let allowed = "param_game allow_swap 1; param_mohex max_games 20";
    assert!(last_reply(&format!("boardsize 3; {allowed}; hexproof-analyze b")).contains("b2 L"));
    let labels = last_reply(&format!("boardsize 11; {allowed}; hexproof-analyze b"));
    let chances: Vec<u8> =
        labels.split(' ').filter_map(|word| word.strip_prefix('~')?.parse().ok()).collect();
    assert!(chances.len() == 121 && chances.iter().all(|&chance| chance <= 50), "{labels}");
}

#[test]
fn the_swap_is_taken_only_when_it_is_allowed_and_pays() {
    let allowed = "boardsize 3; param_game allow_swap 1";
    assert_eq!(last_reply(&format!("{allowed}; play b c1; genmove w")), "= swap-pieces");
    assert!(
        !last_reply(&format!("{allowed}; play b c1; genmove w; all_legal_moves")).contains("a3")
    );
    for script in [
        format!("{allowed}; play b a1"),
        format!("{allowed}; play-game c1 swap"),
        format!("{allowed}; play b c1; play w swap-sides"),
        "boardsize 3; play b c1".to_owned(),
    ] {
        assert!(!last_reply(&format!("{script}; genmove w")).contains("swap"), "{script}");
    }
}

#[test]
fn parameters_and_clocks_are_kept() {
    let listed = last_reply("param_mohex max_time 0.25; param_mohex num_threads 3; param_mohex");
    assert!(
        listed.contains("[string] max_time 0.25") && listed.contains("num_threads 3"),
        "{listed}"
    );
    assert_eq!(
        last_reply("time_settings 60 10 1; time_left w 12; time_left"),
        "= Black: 60.0\nWhite: 12.0"
    );
    // With no time at all there is still a move, on the largest board.
    assert_ne!(last_reply("boardsize 19; time_left b 0; genmove b"), "= resign");
}

/// The game is from a public report against benzene, which would not finish it.
#[test]
fn a_won_game_is_finished_without_delay() {
    let game = "boardsize 11; play-game i8 h10 j7 j6 k11 f6 j11 g10 i11 e5 h11 e11 g11 j8 f11 c6 f10 \
                g7 e10 b6 d11 i6 c11 h6 d10 f7 c10 d5 b11 f5 b10 f2 a11 j2 a10 f4 a9";
    // White lacks only a stone at each edge.
    assert_eq!(last_reply(&format!("{game}; genmove w; genmove w; final_score")), "= W+");
}
