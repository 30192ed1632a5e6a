//! The caps on players and tables, which are too large to reach over sockets in a quick test.

use std::net::{IpAddr, Ipv4Addr};
use std::time::Duration;

use switch_protocol::frame::{Decoder, GREETING};
use switch_protocol::{ClientMessage, Hello, Order, Request, Secret, ServerMessage, Wish};
use switch_server::hall::{ConnId, Hall};
use switch_server::{Config, limits};

const LOOPBACK: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);

struct Crowd(Hall);

impl Crowd {
    fn new() -> Self {
        Self(Hall::new(Config::default(), Secret::seeded(1)))
    }

    /// The reason, if the message is refused.
    fn send(&mut self, player: usize, from: IpAddr, message: ClientMessage) -> Result<(), String> {
        self.0.receive(ConnId(player as u64), from, message, Duration::ZERO);
        let (mut bytes, mut outcome) = (GREETING.to_vec(), Ok(()));
        self.0.outputs().take_frames(|_, frames| bytes.extend(frames));
        self.0.outputs().take_for_journal();
        self.0.outputs().closes.clear();
        let fed = Decoder::default().feed(&bytes, |message| match message {
            ServerMessage::Bye(farewell) => outcome = Err(farewell.to_string()),
            ServerMessage::Refused(reason) => outcome = Err(reason.to_string()),
            _ => {}
        });
        fed.unwrap();
        outcome
    }

    fn greet(&mut self, player: usize, from: IpAddr) -> Result<(), String> {
        let (name, token) = (format!("P{player}"), Secret([1; 32]));
        let hello =
            Hello { name, token, commitment: token.digest(), wish: Wish::Lobby, seen: None };
        self.send(player, from, ClientMessage::Hello(Box::new(hello)))
    }

    fn open_table(&mut self, player: usize) -> Result<(), String> {
        self.send(player, LOOPBACK, ClientMessage::Request(Request::New(Order::default())))
    }
}

#[test]
fn past_the_cap_on_players_a_newcomer_is_told_until_somebody_leaves() {
    let lan = IpAddr::from([10, 0, 0, 1]);
    for (from, cap) in [(LOOPBACK, limits::PLAYERS), (lan, limits::FROM_ONE_ADDRESS)] {
        let mut crowd = Crowd::new();
        (0..cap).for_each(|player| crowd.greet(player, from).unwrap());
        assert!(crowd.greet(cap, from).unwrap_err().contains("all the players it can take"));
        assert_eq!(crowd.greet(cap + 1, IpAddr::from([10, 0, 0, 2])).is_ok(), from == lan);
        crowd.send(0, from, ClientMessage::Quit).unwrap();
        crowd.greet(cap + 2, from).unwrap();
    }
}

#[test]
fn past_the_cap_on_tables_a_new_one_is_refused_until_one_closes() {
    let mut crowd = Crowd::new();
    (0..=limits::TABLES).for_each(|player| crowd.greet(player, LOOPBACK).unwrap());
    (0..limits::TABLES).for_each(|player| crowd.open_table(player).unwrap());
    assert!(crowd.open_table(limits::TABLES).unwrap_err().contains("tables"));
    crowd.send(0, LOOPBACK, ClientMessage::Quit).unwrap();
    crowd.open_table(limits::TABLES).unwrap();
}
