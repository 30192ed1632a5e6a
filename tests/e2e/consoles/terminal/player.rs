//! The client at a terminal.

use switch_rules::cards::Card;
use vt100::Color;

use super::{CTRL_C, CTRL_D, UP, colour_of, open};
use crate::harness::{CLIENT, Machine, Process, Server, Terminal, strings};
use crate::inputs::layouts::ALWAYS_A_GUESS;

const CTRL_R: &str = "\x12";
const SETS: &str = "solo --game sets --players 2 --seed 1 --turn-time 1h --pace 0s";

#[test]
fn a_draft_stays_whole_while_lines_arrive_and_no_line_is_lost() {
    let wide = "你好世界，这是一条很长的消息，它会折到下一行去";
    for (columns, (first, second)) in [(80, ("half a ", "line")), (40, (wide, "，然后结束"))] {
        let machine = Machine::new();
        let server = machine.server("");
        let bo = machine.seat(&server, "Bo");
        let ann = open(&machine, &format!("{server} --name Ann"), columns);
        ann.expect_prompt("2 seated").press(&format!("say {first}"));
        let has_draft = |rows: &[String]| rows.concat().ends_with(first.trim_end());
        ann.expect_that("the draft", has_draft);
        let lines: Vec<String> = (0..30).map(|n| format!("<Bo> line {n}")).collect();
        for (n, line) in lines.iter().enumerate() {
            bo.send(&format!("say line {n}"));
            if n % 3 == 2 {
                ann.expect_that(line, |rows| rows.contains(line) && has_draft(rows));
            }
        }
        ann.press(&format!("{second}\r"));
        assert_eq!(bo.expect("<Ann>"), format!("<Ann> {first}{second}"));
        ann.expect("<Ann>");
        let rows = ann.rows();
        assert_eq!(
            rows.iter().filter(|row| row.contains("<Bo>")).cloned().collect::<Vec<_>>(),
            lines
        );
        assert_eq!(rows.iter().filter(|row| row.contains("> say")).count(), 1, "{rows:#?}");
    }
}

#[test]
fn it_asks_for_a_name_until_it_gets_one_that_is_fit_and_free() {
    let machine = Machine::new();
    let server = machine.server("");
    let _ann = machine.seat(&server, "Ann");
    let terminal = open(&machine, &server.to_string(), 80);
    for (answer, reply) in [("  ", "at least one letter"), ("ann", "is taken"), ("Bo", "seat 2")] {
        terminal.expect_prompt("Your name>").press(&format!("{answer}\r")).expect(reply);
    }
    terminal.expect_prompt("2 seated");
    let taken = open(&machine, &format!("{server} --name ANN"), 80);
    taken.expect("is taken");
    taken.expect_prompt("Your name>");
}

#[test]
fn a_wrong_address_is_reported_before_a_name_is_asked() {
    let machine = Machine::new();
    let mut terminal = open(&machine, &format!("{}:1", Server::own_ip()), 80);
    terminal.expect("error: ");
    assert_ne!(terminal.wait(), 0);
    assert!(!terminal.raw().contains("Your name"));
}

#[test]
fn a_full_table_whose_field_cannot_be_made_stops_waiting_for_players() {
    let machine = Machine::new();
    let server = machine.server(&format!("--game mines --players 1 {ALWAYS_A_GUESS}"));
    let terminal = open(&machine, &format!("{server} --name Ann"), 80);
    terminal.expect("error: ");
    terminal.expect_prompt("1 seated: start");
}

#[test]
fn a_racers_prompt_follows_the_best_rival() {
    let machine = Machine::new();
    machine.write("field", "o*..\n");
    let server = machine.server("--game race --players 2 --layout field");
    let terminal = open(&machine, &format!("{server} --name Ann"), 80);
    let rival = machine.seat(&server, "Bo");
    terminal.expect_prompt("best rival 33%");
    rival.expect("New game");
    rival.send("step 1 3");
    terminal.expect_prompt("best rival 66%");
}

#[test]
fn tab_completes_commands_and_the_cards_that_may_be_passed_and_up_recalls() {
    let machine = Machine::new();
    let terminal = open(&machine, SETS, 80);
    terminal.expect_prompt("your turn").press("playe\t").expect_prompt("> players").press("\r");
    terminal.expect("Table 1 (sets");
    terminal.press(UP).expect_prompt("> players").press(CTRL_C);
    terminal.expect_that("a new prompt", |rows| rows.last().unwrap().ends_with("CARD>"));

    let mut hand = machine.run("deck --seed 1", "").succeeded();
    hand.reverse();
    let card = |text: &String| text.parse::<Card>().unwrap();
    let mut hand: Vec<_> = hand.iter().step_by(2).map(card).collect();
    hand.sort();
    let codes: Vec<String> = hand.iter().map(|card| card.code().to_owned()).collect();
    terminal.press("pass \t").expect_that("the cards", |rows| {
        let menu = rows.rsplit(|row| row.ends_with("> pass")).next().unwrap();
        menu.iter().flat_map(|row| row.split_whitespace()).eq(&codes)
    });
    // With the list open, one Enter still sends a card that is typed in full.
    terminal.press(&format!("{}\r", codes[3])).expect("-Starting ROUND 2-");
    terminal.expect(&format!("switch from Player: card {}", hand[3]));
}

#[test]
fn tab_completes_a_name_with_a_space_and_the_history_can_be_searched() {
    let machine = Machine::new();
    let terminal = open(&machine, SETS, 80);
    terminal.expect_prompt("your turn").press("say needle\t\r").expect("<Player> needle");
    terminal.press("kick ada (\t").expect_prompt("> kick Ada (bot)");
    terminal.press(CTRL_R).expect_prompt("(search: )").press("eed").expect_prompt("say needle");
}

#[test]
fn a_due_choice_rings_once_unless_the_bell_is_off() {
    let machine = Machine::new();
    for (option, bells) in [("", 1), ("--no-bell", 0)] {
        let mut terminal = open(&machine, &format!("{SETS} {option}"), 80);
        terminal.expect("Your turn");
        terminal.expect_prompt("pass CARD>").press("say hello\r").expect("<Player> hello");
        terminal.press("quit\r");
        assert_eq!((terminal.wait(), terminal.bells()), (0, bells));
    }
}

#[test]
fn the_prompt_says_what_can_be_done_and_whom_the_table_waits_for() {
    let machine = Machine::new();
    let server = machine.server("--game sets --rounds 1 --pace 0s --turn-time 1h");
    let ann = open(&machine, &format!("{server} --name Ann"), 80);
    ann.expect_prompt("waiting for players");
    let bo = machine.seat_json(&server, "Bo");
    ann.expect_prompt("2 seated: start").press("start\r").expect_prompt("pass CARD>");
    let held = strings(&bo.event("hand")["cards"]);
    let mut codes = Card::all().map(|card| card.code().to_owned());
    ann.press(&format!("pass {}\r", codes.find(|code| !held.contains(code)).unwrap()));
    ann.expect_prompt("waiting for Bo (3");
    bo.take_turn();
    ann.expect_prompt("again").press("leave\r").expect_prompt("lobby");
}

#[test]
fn red_suits_and_the_players_own_switches_stand_out() {
    let machine = Machine::new();
    let terminal = open(&machine, "solo --seed 1 --rounds 1 --pace 0s --players 4", 100);
    terminal.expect("Winner is: ");
    terminal.expect_prompt("again").press("draft").expect_prompt("draft");
    let plain = ["♣", "♠", "switch from Ada", "draft"].map(|text| colour_of(&terminal, text));
    assert_eq!(plain, [Color::Default; 4]);
    for text in ["♥", "♦", "switch from Player", "switch to Player"] {
        assert_ne!(colour_of(&terminal, text), Color::Default, "{text}");
    }
}

#[test]
fn twenty_six_cards_are_readable_on_a_plain_terminal() {
    let machine = Machine::new();
    for (key, value) in [("LANG", "C"), ("TERM", "dumb"), ("NO_COLOR", "1")] {
        let mut command = machine.command(CLIENT, "solo --players 2 --pace 1h");
        let mut terminal = Terminal::spawn(command.env(key, value), 80);
        terminal.expect("-Starting ROUND 1-");
        terminal.press("quit\r");
        assert_eq!(terminal.wait(), 0);
        let rows = terminal.rows();
        let hand = rows.iter().skip_while(|row| !row.starts_with("Your hand:")).take(2);
        let is_card = |word: &&str| word.parse::<Card>().is_ok();
        assert_eq!(hand.flat_map(|row| row.split(' ')).filter(is_card).count(), 26, "{rows:#?}");
        let raw = terminal.raw();
        assert_eq!(raw.is_ascii(), key == "LANG");
        assert_eq!(raw.contains('\x1b'), key != "TERM");
        assert_eq!(terminal.has_used_styles(), key == "LANG");
    }
}

#[test]
fn pasted_lines_wait_for_enter_and_stay_part_of_a_command_that_was_begun() {
    let machine = Machine::new();
    let server = machine.server("");
    let bo = machine.seat(&server, "Bo");
    let ann = open(&machine, &format!("{server} --name Ann"), 80);
    ann.expect_prompt("2 seated").press("say ").paste("one\rleave\rtwo\r");
    ann.expect_prompt("say one leave two").press("\r");
    assert_eq!(bo.expect("<Ann>"), "<Ann> one leave two");

    ann.paste("say three\rsay four\r").expect_prompt("say four");
    assert_eq!(bo.send("say first").expect("<"), "<Bo> first");
    ann.press("\r");
    assert_eq!([bo.expect("<"), bo.expect("<")], ["<Ann> three", "<Ann> four"]);
}

#[test]
fn every_way_out_restores_the_terminal() {
    let machine = Machine::new();
    for keys in ["quit\r", CTRL_C, CTRL_D] {
        let mut terminal = open(&machine, SETS, 80);
        terminal.expect_prompt("your turn").press(keys);
        assert_eq!(terminal.wait(), 0);
    }
    let mut terminal = open(&machine, SETS, 40);
    terminal.expect_prompt("your turn").press("say a draft that takes up more than one row");
    terminal.expect_prompt("one row").signal("TERM");
    assert_eq!(terminal.wait(), 0);
    let rows = terminal.rows().concat();
    assert!(rows.contains("Your turn") && !rows.contains("your turn") && !rows.contains("draft"));
}

#[test]
fn when_the_server_stops_the_client_shows_its_last_lines_and_exits_without_a_key() {
    let machine = Machine::new();
    let server = machine.server("");
    let bo = machine.seat(&server, "Bo");
    let mut ann = open(&machine, &format!("{server} --name Ann"), 80);
    ann.expect_prompt("2 seated").press("half a line").expect_prompt("half a line");
    bo.send("say last words").expect("<Bo> last words");
    server.signal("INT");
    assert_eq!(ann.wait(), 1);
    let rows = ann.rows();
    assert!(rows.contains(&"<Bo> last words".into()) && !rows.concat().contains("half a line"));
    assert!(rows.last().unwrap().starts_with("error: the host stopped the server"), "{rows:#?}");
}

#[test]
fn a_client_whose_terminal_closes_ends_even_without_a_hang_up_signal() {
    let machine = Machine::new();
    let server = machine.server("");
    let bo = machine.seat(&server, "Bo");
    let pty = portable_pty::native_pty_system().openpty(Default::default()).unwrap();
    // It is not the client's controlling terminal, so closing it sends no signal.
    let mut command = machine.command("sh", "-c");
    command.arg("exec \"$@\" <\"$0\" >\"$0\" 2>&1").arg(pty.master.tty_name().unwrap());
    let mut ann = Process::spawn(command.args([CLIENT, &server.to_string(), "--name", "Ann"]));
    bo.expect("Ann sits");
    drop(pty);
    ann.wait().succeeded();
    bo.expect("Ann has left");
}

#[test]
fn offline_looks_at_a_terminal_as_it_does_in_the_rules() {
    let machine = Machine::new();
    let mut terminal = open(&machine, "offline", 80);
    for (question, answer) in [("players:", "2"), ("1:", "Ann"), ("2:", "Bo"), ("switched?", "0")] {
        terminal.expect_prompt(question).press(&format!("{answer}\r"));
    }
    assert_eq!(terminal.wait(), 0);
    assert_eq!(
        terminal.rows()[..3],
        ["Enter the number of players: 2", "Enter Name of Player 1:", "Ann"]
    );
}
