//! Typed commands, and the rules for piping them in.

use crate::harness::{CLIENT, Machine, Process, shared_log};

#[test]
fn help_explains_one_command() {
    let lines = Machine::new().run("solo --game mines", "help PASS\n").succeeded();
    assert!(lines.last().unwrap().contains("pass CARD"), "{lines:?}");
    assert!(!lines.concat().contains("say TEXT"));
}

#[test]
fn a_client_whose_input_ends_at_a_waiting_table_says_why_it_stays() {
    let machine = Machine::new();
    let server = machine.server("");
    let mut ann = machine.seat(&server, "Ann");
    ann.close_input();
    ann.expect("The input has ended");
}

#[test]
fn letter_case_stray_spaces_and_line_endings_do_not_matter() {
    let machine = Machine::new();
    let play = |input| machine.run("solo --seed 1 --pace 1h", input).succeeded();
    let clean = play("hand\nplayers\nsay Good  game\nquit\n");
    assert!(clean.contains(&"<Player> Good  game".into()));
    assert_eq!(clean.iter().filter(|line| line.starts_with("Your hand: ")).count(), 2);
    assert_eq!(clean.iter().filter(|line| line.starts_with("  seat ")).count(), 3);
    assert_eq!(play("\u{feff}HAND\r\n\r\n \tPlayers \r\n  SAY   Good  game \r\nQuit"), clean);
}

#[test]
fn help_lists_every_command() {
    let help = Machine::new().run("solo --game mines", "help\n").succeeded();
    let verbs = "help start hand players say quit tables new join watch leave bot pass again kick \
                 pause resume step flag chord hint field history replay top \
                 game standings who unban announce rules play draw admit refuse merge";
    for verb in verbs.split(' ') {
        assert!(help.iter().any(|line| line.trim_start().starts_with(verb)), "{verb}: {help:#?}");
    }
}

#[test]
fn a_bad_command_gets_one_error_line_and_the_client_goes_on() {
    let machine = Machine::new();
    let server = machine.server("");
    let mut ann = machine.seat(&server, "Ann");
    let (long, endless) = (format!("say {}", "x".repeat(501)), "x".repeat(1 << 20));
    let cases = [
        ("dance", "`help` lists them"),
        ("say", "say TEXT"),
        ("start now", "like this: start"),
        ("hand", "no cards"),
        ("field", "no field"),
        ("pass", "pass CARD"),
        ("pass KS", "no game"),
        ("step", "step ROW COL"),
        ("step 1 1", "no field"),
        ("hint", "no field"),
        ("join 99", "no such table"),
        ("join ABCDEFGH", "no such table"),
        ("join -1", "its number"),
        ("watch 99", "no such table"),
        ("join 1", "already"),
        ("kick Nobody", "nobody called Nobody"),
        ("kick ann", "yourself"),
        ("unban Bo", "nobody called Bo"),
        ("admit Bo", "nobody asks"),
        ("announce hello", "only the server's host"),
        ("merge Ann into Bo", "only the server's host"),
        ("invite", "console"),
        ("game sets private", "from its opening"),
        ("game sets seats 14", "2 to 13"),
        ("new poker", "classic, sets, "),
        ("new sets rounds 1001", "0 to 1000"),
        ("new sets seats 14", "2 to 13"),
        ("new mines rows 10000 cols 10000 mines 5", "255"),
        ("new mines rows 3 cols 3 mines 9", "at most 8"),
        (&long, "500"),
        (&endless, "over the limit"),
    ];
    for (command, cause) in cases {
        ann.refused(command, cause);
    }
    ann.write(b"\xff\xfe\x00\n").expect_error("no command");
    ann.send("players").expect("Table 1 (classic, 5 rounds): waiting");
    ann.send("quit");
    let outcome = ann.wait();
    assert_eq!((outcome.code, outcome.stderr.len()), (Some(0), cases.len() + 1));
}

#[test]
fn under_json_errors_are_events_and_every_line_is_one() {
    let machine = Machine::new();
    let mut solo = Process::spawn(&mut machine.command(CLIENT, "solo --json --pace 0s"));
    solo.send("dance").send("help").send("say hi");
    solo.finish().succeeded();
    assert!(solo.events("error")[0]["message"].as_str().unwrap().contains("dance"));
    let counts = ["seated", "dealt", "round", "switch", "result", "verified", "help", "chat"]
        .map(|kind| solo.events(kind).len());
    assert_eq!(counts, [1, 1, 5, 15, 1, 1, 1, 1]);

    let mut refused = machine.client("127.0.0.1:0", "Ann", "--json");
    let outcome = refused.wait();
    assert_eq!(
        (outcome.code, outcome.stderr.len(), refused.events("error").len()),
        (Some(2), 0, 1)
    );
}

#[test]
fn each_piped_command_waits_for_the_one_before() {
    let machine = Machine::new();
    let server = machine.server("--pace 0s");
    let mut ann = machine.client(&server, "Ann", "");
    ann.write(b"new sets rounds 2\nbot\nbot\nstart\nhand\nplayers\n");
    let lines = ann.finish().succeeded();
    assert!(lines.iter().any(|line| line == "Table 2 (sets, 2 rounds): playing"), "{lines:#?}");
    assert_eq!(shared_log(&lines).len(), 2 * (1 + 3) + 1);
}

#[test]
fn when_input_ends_a_card_player_stays_for_the_coming_game() {
    for game in ["classic", "sets"] {
        let machine = Machine::new();
        let server = machine.server(&format!("--game {game} --players 2 --pace 0s --turn-time 1h"));
        let mut ann = machine.seat(&server, "Ann");
        ann.close_input();
        let bo = machine.client(&server, "Bo", "").finish().succeeded();
        let lines = ann.wait().succeeded();
        assert!(lines.iter().any(|line| line.starts_with("Deal verified")), "{lines:#?}");
        assert_eq!(shared_log(&lines), shared_log(&bo));
        let rounds = lines.iter().filter(|line| line.starts_with("-Starting ROUND ")).count();
        assert_eq!(rounds, if game == "sets" { 8 } else { 5 });
    }
}

#[test]
fn when_input_ends_anybody_else_leaves_once_answered() {
    let machine = Machine::new();
    let server = machine.server("");
    let _owner = machine.seat(&server, "Ann");
    for (options, input) in [("--table 1 --watch", ""), ("", "leave\n"), ("", "new mines\nstart\n")]
    {
        let mut client = machine.client(&server, "Bo", options);
        client.write(input.as_bytes()).send("tables");
        let lines = client.finish().succeeded();
        assert!(lines.iter().any(|line| line.starts_with("  table 1 ")), "{lines:#?}");
    }
}

#[test]
fn a_client_whose_reader_has_gone_ends_quietly() {
    let machine = Machine::new();
    for arguments in ["solo --pace 1h", "deck", "field --count 1000000"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = machine.command(CLIENT, arguments);
        Process::spawn_with(&mut command, std::process::Stdio::piped(), writer.into())
            .wait()
            .succeeded();
    }
}

#[test]
fn rules_explain_the_game_at_hand_or_the_one_named() {
    let machine = Machine::new();
    let answer = |input| machine.run("solo --game mines", input).succeeded().join("\n");
    assert!(answer("rules\n").contains("One mine ends the game for all"));
    for input in ["rules sets\n", "help sets\n"] {
        let text = answer(input);
        assert!(text.contains("10 for a pair") && !text.contains("say TEXT"), "{text}");
    }
}

#[test]
fn a_field_is_played_in_short_forms_and_its_time_is_in_seconds() {
    let machine = Machine::new();
    machine.write("field.txt", "*.*\n***\n*.*\n");
    let moves = "f 1 1\n１　２\n3,2\n";
    let lines = machine.run("solo --game mines --layout field.txt", moves).succeeded();
    assert!(lines.contains(&"* Player flagged 1 1".into()), "{lines:#?}");
    let time = lines.iter().find_map(|line| line.strip_prefix("Field cleared in ")).unwrap();
    let (whole, tenths) = time.split_once(" s,").unwrap().0.split_once('.').unwrap();
    assert!(whole.parse::<u32>().is_ok() && tenths.len() == 1, "{time}");
}

#[test]
fn history_is_in_local_time_for_people_and_names_the_players_own_place() {
    let machine = Machine::new();
    let server = machine.server("--pace 0s --rounds 1");
    let mut command = machine.command(CLIENT, &format!("{server} --name Ann --json"));
    let ann = Process::spawn(command.env("TZ", "PST8"));
    let result = ann.send("bot").send("start").event("result");
    let history = ann.send("history mine").event("history");
    let (game, text) = (&history["games"][0], history["text"].as_str().unwrap());
    let ended: jiff::Timestamp = game["ended"].as_str().unwrap().parse().unwrap();
    let local = (ended - jiff::SignedDuration::from_hours(8)).strftime("%Y-%m-%d %H:%M");
    assert!(text.contains(&local.to_string()) && text.contains(" (you"), "{text}");
    assert_eq!(game["place"], result["players"][0]["place"]);

    let bo = machine.client(&server, "Bo", "--json --lobby");
    assert_eq!(bo.send("history mine").event("history")["games"], serde_json::json!([]));
}

#[test]
fn who_and_players_list_those_who_wait_and_watch() {
    let machine = Machine::new();
    let server = machine.server("--pace 1h");
    let ann = machine.seat(&server, "Ann");
    ann.send("bot").send("start").expect("Your hand:");
    let others = [("Bo", ""), ("Cy", "--table 1 --watch"), ("Di", "--lobby")];
    let others = others.map(|(name, options)| machine.client(&server, name, options));
    others[0].expect("You play in the next game");
    others[1].expect("You are watching");
    others[2].expect("You are in the lobby");
    ann.send("who");
    for (place, name) in [("seat 1", "Ann"), ("waiting", "Bo"), ("watching", "Cy"), ("lobby", "Di")]
    {
        let row = ann.expect_that(name, |line| line.starts_with("  ") && line.ends_with(name));
        assert!(row.contains(place), "{row}");
    }
    ann.send("players").expect("in the next game: Bo");
    ann.expect("watching: Cy");
}

#[test]
fn a_script_ends_with_the_standings_of_all_its_games() {
    let machine = Machine::new();
    let server = machine.server("--pace 0s --rounds 1");
    let mut ann = machine.client(&server, "Ann", "--json");
    ann.write(b"bot\nstart\ngame sets rounds 1\nstart\n");
    ann.finish().succeeded();
    let standings = ann.events("standings");
    assert_eq!(standings.len(), 2, "{standings:#?}");
    let rows = standings[1]["rows"].as_array().unwrap();
    assert!(rows.iter().all(|row| row["games"] == 2), "{rows:#?}");
    assert_eq!(rows.iter().map(|row| row["points"].as_u64().unwrap()).sum::<u64>(), 2);
}
