//! The caps on players and tables, which are too large to reach over sockets in a quick test.

use std::net::{IpAddr, Ipv4Addr};
use std::time::Duration;

use switch_games::{ClientMessage, Denied, Farewell, Order, Request, ServerMessage};
use switch_protocol::frame::Decoder;
use switch_protocol::{Dial, Hello, Secret, Wish};
use switch_server::hall::{ConnId, Hall};
use switch_server::{Config, limits};

const LOOPBACK: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);

struct Crowd {
    hall: Hall,
    serial: u32,
}

impl Crowd {
    fn new() -> Self {
        Self { hall: Hall::new(Config::default(), Secret::seeded(1)), serial: 0 }
    }

    /// The last thing that the server says to it.
    fn send(
        &mut self,
        player: usize,
        from: IpAddr,
        message: ClientMessage,
    ) -> Option<ServerMessage> {
        self.hall.receive(ConnId(player as u64), from, message, Duration::ZERO);
        let mut last = None;
        self.hall.outputs().take_frames(|_, frames, _| {
            Decoder::default().feed(frames, |message| last = Some(message)).is_ok()
        });
        self.hall.outputs().take_records();
        self.hall.outputs().closes.clear();
        last
    }

    fn greet(&mut self, player: usize, from: IpAddr) -> ServerMessage {
        let token = Secret::seeded(player as i64);
        let hello = Hello {
            name: format!("P{player}"),
            token,
            device: token,
            dial: Dial { run: 0, attempt: 0, sent: 0 },
            commitment: None,
            wish: Wish::Lobby,
            seen: None,
        };
        self.send(player, from, ClientMessage::Hello(Box::new(hello))).unwrap()
    }

    fn open_table(&mut self, player: usize) -> Result<(), Denied> {
        self.serial += 1;
        let request = ClientMessage::Request(self.serial, Request::New(Order::default()));
        match self.send(player, LOOPBACK, request).unwrap() {
            ServerMessage::Done(_) => Ok(()),
            ServerMessage::Refused(_, denied) => Err(denied),
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn past_a_cap_on_players_a_newcomer_is_refused_until_one_leaves() {
    let lan = IpAddr::V4(Ipv4Addr::new(192, 168, 1, 7));
    for (from, cap) in [(LOOPBACK, limits::PLAYERS), (lan, limits::FROM_ONE_ADDRESS)] {
        let mut crowd = Crowd::new();
        (0..cap).for_each(|player| assert_eq!(crowd.greet(player, from), ServerMessage::Ready));
        assert_eq!(crowd.greet(cap, from), ServerMessage::Bye(Farewell::Full));
        assert_eq!(crowd.greet(cap + 1, LOOPBACK) == ServerMessage::Ready, from == lan);
        crowd.send(0, from, ClientMessage::Quit);
        assert_eq!(crowd.greet(cap + 2, from), ServerMessage::Ready);
    }
}

#[test]
fn past_the_cap_on_tables_a_new_one_is_refused_until_one_closes() {
    let mut crowd = Crowd::new();
    for player in 0..=limits::TABLES {
        assert_eq!(crowd.greet(player, LOOPBACK), ServerMessage::Ready);
    }
    (0..limits::TABLES).for_each(|player| crowd.open_table(player).unwrap());
    assert_eq!(crowd.open_table(limits::TABLES), Err(Denied::TooManyTables));
    crowd.send(0, LOOPBACK, ClientMessage::Quit);
    crowd.open_table(limits::TABLES).unwrap();
}
