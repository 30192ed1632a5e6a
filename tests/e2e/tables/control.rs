//! The powers of a table's owner and of the server's host.

use crate::harness::{Machine, Process, SERVER, shared_log};

const SETS: &str = "--game sets --rounds 2 --pace 0s --turn-time 1h";

#[test]
fn only_the_owner_controls_a_table() {
    let machine = Machine::new();
    let server = machine.server(SETS);
    let [_ann, bo] = ["Ann", "Bo"].map(|name| machine.seat(&server, name));
    for command in ["kick Ann", "pause", "resume", "lock", "unlock", "bot", "give 1 Bo"] {
        bo.refused(command, "only Ann");
    }
    assert!(bo.send("players").expect("Table 1").ends_with("waiting"));
}

#[test]
fn a_kicked_player_is_told_and_stays_out_and_the_game_goes_on() {
    let machine = Machine::new();
    let server = machine.server(SETS);
    let [mut ann, mut bo, mut cy] = ["Ann", "Bo", "Cy"].map(|name| machine.seat(&server, name));
    ann.send("start").send("kick bo");
    bo.wait().failed("kicked");
    cy.expect("Bo was kicked");
    machine.client(&server, "Bo", "--table 1").wait().failed("kicked");
    Machine::new().client(&server, "BO", "--table 1 --watch").wait().failed("kicked");
    machine.client(&server, "Bo2", "--table 1").wait().failed("kicked");
    // Another device at the same address is welcome, until the table is locked.
    let other = Machine::new();
    other.client(&server, "Di", "--table 1 --watch").expect("You are watching");
    ann.send("lock").expect("locked");
    other.client(&server, "Ed", "--table 1").wait().failed("locked");
    ann.send("unlock").expect("unlocked");
    other.client(&server, "Ed", "--table 1").expect("You are watching");
    ann.send("unban Bo").expect("Bo");
    machine.client(&server, "Bo2", "--table 1").expect("You are watching");
    cy.close_input();
    assert_eq!(shared_log(&ann.finish().succeeded()).len(), 2 * (1 + 3) + 1);
}

#[test]
fn a_paused_table_takes_no_move_until_it_is_resumed() {
    let machine = Machine::new();
    let server = machine.server(SETS);
    let [ann, mut bo] = ["Ann", "Bo"].map(|name| machine.seat_json(&server, name));
    let pass = format!("pass {}", ann.send("start").event("turn")["passable"][0].as_str().unwrap());
    ann.send("pause");
    bo.event_that("table", |table| table["paused"] == true);
    bo.close_input();
    ann.refused_json(&pass, "paused");
    assert!(ann.events("chose").is_empty());
    ann.send("resume").send(&pass).event("switch");
}

#[test]
fn the_host_is_known_by_the_key_and_rules_every_table() {
    let machine = Machine::new();
    let server = machine.server(SETS);
    let [ann, mut bo, host] = ["Ann", "Bo", "Host"].map(|name| machine.seat(&server, name));
    host.send("leave");
    // Being on the server's machine, with its data directory, proves nothing.
    for command in ["pause 1", "lock 1", "mute Ann", "chat off"] {
        host.refused(command, "host");
    }
    host.refused(&format!("host {}", "0".repeat(64)), "not the host's key");
    let mut command = machine.command(SERVER, "host-key --data-dir switch");
    let key = Process::spawn(&mut command).wait().succeeded().concat();
    host.send(&format!("host {key}")).expect("You are the host");

    host.send("pause 1");
    ann.expect("The table is paused");
    host.send("mute Ann").expect("Ann is muted");
    ann.refused("say hello", "muted");
    host.send("unmute Ann").send("chat off").expect("Chat is off");
    ann.refused("say hello", "chat off");
    host.send("chat on").expect("Chat is on");
    ann.send("say hello");
    bo.expect("<Ann> hello");
    host.send("kick Bo");
    host.expect("Bo");
    bo.wait().failed("from this server");
    machine.client(&server, "Bo", "").wait().failed("from this server");
    host.send("unban Bo").expect("Bo");
    machine.client(&server, "Bo", "--lobby").expect("You are in the lobby");
    server.expect("kicked");
    assert!(!server.lines().concat().contains(&key));
}
