//! A seat outlives its connection, and belongs to whoever has its token.

use switch_games::{ClientMessage, Request};
use switch_protocol::Wish;

use super::secrets::host_key;
use crate::harness::{Machine, Peer, Proxy, hello, shared_log};

const SETS: &str = "--game sets --players 2 --pace 0s --turn-time 1h";

#[test]
fn the_same_command_after_a_kill_returns_to_the_seat_hand_and_round() {
    let machine = Machine::new();
    let server = machine.server(SETS);
    let [ann, mut bo] = ["Ann", "Bo"].map(|name| machine.seat_json(&server, name));
    for _ in 1..5 {
        ann.take_turn();
        bo.take_turn();
    }
    let turn = bo.event("turn");
    let hand = bo.events("hand").pop();
    bo.kill();

    let bo = machine.client(&server, "Bo", "--json");
    assert_eq!(bo.event("seated")["seat"], 2);
    let again = bo.event("turn");
    assert_eq!((&again["round"], &again["passable"]), (&5.into(), &turn["passable"]));
    assert_eq!(bo.events("hand").pop(), hand);
}

#[test]
fn a_stranger_cannot_take_a_seat_by_its_name_online_or_dropped() {
    let machine = Machine::new();
    let elsewhere = Machine::new();
    let server = machine.server(SETS);
    let [mut ann, bo] = ["Ann", "Bo"].map(|name| machine.seat(&server, name));
    let hand = ann.expect("Your hand:");
    let is_refused = |from: &Machine| {
        let outcome = from.client(&server, "Ann", "").wait();
        assert_eq!(outcome.stdout, [""; 0]);
        outcome.failed("taken");
    };
    is_refused(&elsewhere);
    // Nor does a second client of her own displace the one that runs.
    is_refused(&machine);
    ann.send("say here").expect("<Ann> here");
    ann.kill();
    bo.expect("Ann has lost the connection");
    let mut stranger = elsewhere.client(&server, "Ann", "");
    bo.expect("admit Ann");
    bo.send("refuse Ann");
    let outcome = stranger.wait();
    assert!(!outcome.stdout.concat().contains("Your hand"));
    outcome.failed("taken");
    assert_eq!(machine.seat(&server, "Ann").expect("Your hand:"), hand);
}

#[test]
fn the_owner_can_hand_a_seat_to_a_player_who_has_lost_her_token() {
    let machine = Machine::new();
    let other_device = Machine::new();
    let server = machine.server(SETS);
    let [bo, mut ann] = ["Bo", "Ann"].map(|name| machine.seat(&server, name));
    let hand = ann.expect("Your hand:");
    let watching = other_device.client(&server, "Annie", "--table 1 --watch");
    watching.expect("You are watching");
    bo.refused("give 2 Annie", "connected");
    ann.kill();
    bo.expect("Ann has lost the connection");
    bo.send("give 2 Annie");
    watching.expect("You are in seat 2 at table 1");
    assert_eq!(watching.expect("Your hand:"), hand);
    watching.expect("Your turn");
}

#[cfg(unix)]
#[test]
fn tokens_are_kept_for_their_user_alone() {
    use std::os::unix::fs::PermissionsExt;

    let machine = Machine::new();
    let server = machine.server("");
    let _clients = ["Ann", "Bo"].map(|name| machine.seat(&server, name));
    let folder = machine.data_dir().join("tokens");
    let files = std::fs::read_dir(&folder).unwrap().map(|file| file.unwrap().path());
    let mode = |path: std::path::PathBuf| path.metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!(files.map(mode).collect::<Vec<_>>(), [0o600; 2]);
    assert_eq!(mode(folder), 0o700);
}

#[test]
fn a_client_that_cannot_keep_its_token_says_so_and_plays() {
    let machine = Machine::new();
    let broken = Machine::new();
    let server = machine.server("");
    broken.write("switch", "a file where the directory should be");
    assert!(broken.seat(&server, "Ann").lines()[0].contains("token cannot be kept"));
}

/// What a player was told of the games themselves, whatever their name.
fn story(lines: &[String], name: &str) -> Vec<String> {
    let starts = ["New game", "Your hand", "-Starting", "* You chose", "switch from", "Winner is"];
    let told = lines.iter().filter(|line| starts.iter().any(|start| line.starts_with(start)));
    told.map(|line| line.replace(name, "Ann")).collect()
}

#[test]
fn a_break_at_any_point_of_two_games_loses_and_doubles_nothing() {
    let machine = Machine::new();
    let server = machine.server("--game sets --rounds 2 --seed 9 --pace 0s --turn-time 1h");
    let proxy = Proxy::new(server.address);
    let sit_with_a_bot = |name: &str, options| {
        proxy.break_after(usize::MAX);
        let client = machine.client(&proxy, name, options);
        client.send("new sets private").send("bot").send("say ready").expect("> ready");
        client
    };
    let mut scout = sit_with_a_bot("Ann 0000", "--json");
    let mut script = String::new();
    let before = proxy.received().len();
    for deal in ["start", "again"] {
        scout.send(deal);
        script += &format!("{deal}\npass {}\npass {}\n", scout.take_turn(), scout.take_turn());
    }
    scout.finish().succeeded();
    let length = proxy.received().len() - before;

    let play = |bytes: usize| {
        let name = format!("Ann {bytes:04}");
        let mut ann = sit_with_a_bot(&name, "");
        proxy.break_after(bytes);
        ann.write(script.as_bytes());
        let lines = ann.finish().succeeded();
        (story(&lines, &name), lines.iter().any(|line| line.contains("Connected again")))
    };
    let (unbroken, _) = play(2 * length);
    assert_eq!(shared_log(&unbroken).len(), 2 * (2 * 3 + 1));
    let mut returns = 0;
    for bytes in (1..length).step_by(length / 40) {
        let (told, came_back) = play(bytes);
        assert_eq!(told, unbroken, "with a break after {bytes} bytes");
        returns += usize::from(came_back);
    }
    assert!(returns >= 30, "only {returns} breaks were in time");
}

#[test]
fn a_table_waits_while_every_player_is_cut_off() {
    let machine = Machine::new();
    let server = machine.server("--game sets --rounds 1000 --pace 100ms --turn-time 100ms");
    let proxy = Proxy::new(server.address);
    let ann = machine.seat(&proxy, "Ann");
    ann.send("bot").send("start").expect("Your hand:");
    proxy.cut();
    server.expect("connection lost");
    // By now many turn times have passed.
    proxy.await_attempts(8);
    let waited = server.lines().len();
    assert!(server.lines()[waited - 1].contains("connection lost"));
    proxy.mend();
    ann.expect("You are in seat 1 at table 1");
    server.expect("switch from Ann");
}

#[test]
fn after_the_grace_time_the_table_is_freed_and_the_client_says_that_the_game_is_gone() {
    let machine = Machine::new();
    let server = machine.server("--game sets --turn-time 1h --grace 200ms");
    let proxy = Proxy::new(server.address);
    let mut ann = machine.seat(&proxy, "Ann");
    ann.send("bot").send("start").expect("Your turn");
    proxy.cut();
    server.expect("table closed");
    proxy.mend();
    ann.wait().failed("the game is gone");
    Machine::new().seat(&server, "Ann");
}

#[test]
fn the_only_person_at_a_table_can_quit_and_come_back_to_the_same_game() {
    let machine = Machine::new();
    let server = machine.server("--pace 1h");
    let mut ann = machine.seat(&server, "Ann");
    let hand = ann.send("bot").send("start").expect("Your hand");
    ann.send("quit");
    ann.wait().succeeded();
    assert_eq!(machine.seat(&server, "Ann").expect("Your hand"), hand);
}

#[test]
fn a_drop_costs_a_spectator_no_place_at_a_locked_table_and_the_host_no_powers() {
    let machine = Machine::new();
    let server = machine.server("--pace 1h");
    let key = host_key(&machine);
    let ann = machine.seat(&server, "Ann");
    let proxy = Proxy::new(server.address);
    ann.send("bot").send("start").expect("Your hand");
    let bo = machine.client(proxy.address, "Bo", "--table 1 --watch");
    bo.send(&format!("host {key}")).expect("You are the host");
    ann.send("lock");
    bo.expect("is locked");
    proxy.cut();
    server.expect("connection lost");
    proxy.mend();
    bo.expect("You are watching table 1");
    bo.send("chat off").expect("Chat is off");
}

#[test]
fn a_greeting_that_arrives_after_its_successors_displaces_nobody() {
    let machine = Machine::new();
    let server = machine.server("");
    let ClientMessage::Hello(earlier) = hello("Ann", Wish::AnySeat) else { unreachable!() };
    let mut later = earlier.clone();
    later.dial.attempt += 1;
    let mut delayed = Peer::connect(server.address);
    let mut successor = Peer::connect(server.address);
    successor.send(&[ClientMessage::Hello(later)]);
    successor.ready();
    delayed.send(&[ClientMessage::Hello(earlier)]);
    assert_eq!(delayed.rest(), []);
    assert_eq!(successor.request(Request::Say("still here".into())), Ok(()));
}
