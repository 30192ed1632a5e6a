//! Connections that fall silent, and a server that stands still.

use std::io::Read;
use std::net::TcpListener;

use switch_protocol::Wish;

use crate::harness::{Machine, Peer, Proxy, dial};

/// The limits are many seconds long, so one test waits out them all.
#[test]
fn silence_is_noticed_at_both_ends_and_an_idle_player_is_not_dropped() {
    let machine = Machine::new();
    let server = machine.server("--game sets --players 2 --turn-time 1h");
    let idler = machine.seat(&server, "Idler");
    idler.send("leave").expect("You are in the lobby");
    let proxy = Proxy::new(server.address);
    let ann = machine.seat(&proxy, "Ann");
    let bo = machine.seat(&server, "Bo");
    let hand = ann.expect("Your hand:");
    ann.expect("Your turn");
    proxy.black_hole();

    let mut mute = dial(server.address);
    let mut stalled = Peer::connect(server.address);
    stalled.send_frames(&[100, 0]);
    let mut lapsed = Peer::join(server.address, "Lapsed", Wish::Lobby);
    let mute_service = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut misdirected = machine.client(mute_service.local_addr().unwrap(), "Cy", "");

    misdirected.wait().failed("does not answer");
    assert_eq!(mute.read(&mut [0]).unwrap(), 0);
    for peer in [&mut stalled, &mut lapsed] {
        assert_eq!(peer.rest(), []);
    }
    ann.expect("Lost the server");
    bo.expect("Ann has lost the connection");
    proxy.mend();
    ann.expect("You are in seat 1");
    assert_eq!(ann.send("hand").expect("Your hand:"), hand);

    idler.send("say still here").expect("<Idler> still here");
    assert!(!idler.lines().concat().contains("Lost"));
    server.expect("still here");
    for (reason, count) in [("did not greet", 1), ("frame stalled", 1), ("fell silent", 2)] {
        assert_eq!(server.lines().iter().filter(|line| line.contains(reason)).count(), count);
    }
}

#[cfg(unix)]
#[test]
fn time_in_which_the_server_did_not_run_is_nobodys() {
    let machine = Machine::new();
    let server = machine.server("--game sets --players 2 --rounds 1 --pace 0s --turn-time 3s");
    let [ann, bo] = ["Ann", "Bo"].map(|name| machine.seat_json(&server, name));
    let cards = [&ann, &bo].map(|player| player.event("turn")["passable"][0].clone());
    let pass = cards.map(|card| format!("pass {}", card.as_str().unwrap()));
    server.signal("STOP");
    ann.send(&pass[0]);
    // A newcomer gives up after longer than a turn.
    machine.client(&server, "Cy", "").wait().failed("does not answer");
    server.signal("CONT");
    ann.event_that("chose", |chose| chose["player"] == "Ann");
    let result = bo.send(&pass[1]).event("result");
    for player in result["players"].as_array().unwrap() {
        assert_eq!(player["automatic"], 0, "{result}");
    }
}
