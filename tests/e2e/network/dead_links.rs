//! Connections that fall silent. The limits are many seconds long, so one test waits out them all.

use std::net::TcpListener;

use switch_protocol::Wish;
use switch_protocol::frame::GREETING;

use crate::harness::{Machine, Peer, Proxy};

#[test]
fn silence_is_noticed_at_both_ends_and_an_idle_player_is_not_dropped() {
    let machine = Machine::new();
    let server = machine.server("--game sets --players 2 --turn-time 1h");
    let idler = machine.seat(&server, "Idler");
    idler.send("leave").expect("You are in the lobby");
    let proxy = Proxy::new(server.address);
    let (ann, bo) = (machine.seat(&proxy, "Ann"), machine.seat(&server, "Bo"));
    let hand = ann.expect("Your hand:");
    ann.expect("Your turn");
    proxy.black_hole();

    let (mut mute, mut stalled) = (Peer::connect(server.address), Peer::connect(server.address));
    stalled.write(&[&GREETING[..], &[0, 0, 0, 100, 0]].concat());
    let mut lapsed = Peer::join(server.address, "Lapsed", Wish::Lobby);
    let mute_service = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut misdirected = machine.client(mute_service.local_addr().unwrap(), "Cy", "");

    misdirected.wait().failed("does not answer");
    for peer in [&mut mute, &mut stalled, &mut lapsed] {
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
