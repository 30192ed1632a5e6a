//! The real client against a server that cheats, and the real server against a player who stalls.

use std::net::TcpListener;

use switch_games::switch::{Rounds, SwitchStep};
use switch_games::{ClientMessage, Ending, Event, Game, Lineup, Seal, ServerMessage};
use switch_games::{Settings, Setup, Shown, Step, TableInfo};
use switch_protocol::fair::Secrets;
use switch_protocol::{Digest, Occupant, Phase, Place, Presence, Seat, Secret, Viewer, Wish};

use crate::harness::{Machine, Peer, Process, Proxy};

const VERIFIED: &str = "Deal verified: your secret went into the shuffle.";
const DOUBTFUL: &str = "Deal verified, but";
const LEFT_OUT: &str = "WARNING: you had no part in this deal";
const FOUL: &str = "WARNING: THIS DEAL WAS NOT FAIR";

const SERVERS: Secret = Secret([1; 32]);
const HOSTS: Secret = Secret([2; 32]);
const OTHER: Secret = Secret([3; 32]);

/// A mock server, with the real client as Ann in seat 1 and its host in seat 2.
struct Dealer {
    ann: Process,
    peer: Peer<ClientMessage>,
    commitment: Digest,
    lineup: Lineup,
    _machine: Machine,
}

impl Dealer {
    fn new() -> Self {
        let machine = Machine::new();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let ann = machine.client(listener.local_addr().unwrap(), "Ann", "");
        let mut peer = Peer::accept(&listener);
        let Some(ClientMessage::Hello(hello)) = peer.receive() else { panic!("no greeting") };
        let players = vec!["Ann".parse().unwrap(), "Host".parse().unwrap()];
        let settings = Settings::Classic(Rounds { rounds: 2 });
        let lineup = Lineup { key: 1, settings, players, first: Seat(0), seeded: false };
        peer.send(&[ServerMessage::Welcome(lineup.players[0].clone())]);
        let mut dealer =
            Self { ann, peer, commitment: hello.commitment.unwrap(), lineup, _machine: machine };
        dealer.seat_ann();
        dealer.peer.send(&[ServerMessage::Ready]);
        dealer
    }

    fn seat_ann(&mut self) {
        let occupant = |name| Occupant {
            name,
            presence: Presence::Here,
            wins: 0,
            ready: false,
            claimed: false,
        };
        let table = TableInfo {
            id: 1,
            code: None,
            settings: self.lineup.settings,
            seats: 52,
            players: self.lineup.players.iter().cloned().map(occupant).collect(),
            queue: Vec::new(),
            watchers: Vec::new(),
            more_watchers: false,
            banned: Vec::new(),
            owner: Some(self.lineup.players[1].clone()),
            cut_off: false,
            phase: Phase::Waiting,
            paused: false,
            locked: false,
            deals_when_full: false,
            games: 0,
        };
        self.peer.send(&[
            ServerMessage::Table(Box::new(table)),
            ServerMessage::Placed(Place::Seated(Seat(0))),
        ]);
    }

    fn send_seal(&mut self, server: Secret, anns: Digest) {
        let seats = vec![Some(anns), Some(HOSTS.digest())];
        let seal = Seal { lineup: self.lineup.clone(), server: server.digest(), seats };
        self.peer.send(&[ServerMessage::Seal(Box::new(seal))]);
    }

    /// The honest way to come by the secrets.
    fn collect(&mut self) -> Secrets {
        self.send_seal(SERVERS, self.commitment);
        let (secret, next) = self.peer.expect(|message| match *message {
            ClientMessage::Reveal { secret, next } => Some((secret, next)),
            _ => None,
        });
        assert_eq!(secret.digest(), std::mem::replace(&mut self.commitment, next));
        Secrets { server: SERVERS, seats: vec![Some(secret), Some(HOSTS)] }
    }

    /// What Ann is told of a game that is dealt from `secrets` and played by the rules.
    fn events(&self, secrets: Secrets) -> Vec<Event> {
        let mut game = Game::begin(Setup::sealed(self.lineup.clone(), secrets)).unwrap();
        while game.go_on() {}
        game.seen_by(Viewer::Player(Seat(0))).collect()
    }

    /// The same with a deck of the host's choosing, and `shown` at the end.
    fn stacked(&self, shown: Option<Secrets>) -> Vec<Event> {
        let mut events = self.events(Secrets { server: OTHER, seats: vec![None, None] });
        ending(&mut events).secrets = shown;
        events
    }

    /// Ann's verdict on `events`.
    fn tell(&mut self, events: Vec<Event>) -> String {
        self.peer.send(&events.into_iter().map(ServerMessage::Event).collect::<Vec<_>>());
        self.lineup.key += 1;
        self.ann.expect_that("verdict", |line| {
            line.starts_with("Deal verified") || line.starts_with("WARNING")
        })
    }

    fn deal(&mut self, secrets: Secrets) -> String {
        self.tell(self.events(secrets))
    }
}

#[track_caller]
fn assert_verdict(verdict: String, start: &str, cause: &str) {
    assert!(verdict.starts_with(start) && verdict.contains(cause), "{verdict}");
}

/// The verdict on a deal from secrets that were changed after Ann revealed hers.
fn with_secrets(change: impl FnOnce(&mut Secrets)) -> String {
    let mut dealer = Dealer::new();
    let mut secrets = dealer.collect();
    change(&mut secrets);
    dealer.deal(secrets)
}

/// The verdict on an honest deal whose events were changed.
fn with_events(change: impl FnOnce(&mut Vec<Event>)) -> String {
    let mut dealer = Dealer::new();
    let secrets = dealer.collect();
    let mut events = dealer.events(secrets);
    change(&mut events);
    dealer.tell(events)
}

fn with_ending(change: impl FnOnce(&mut Ending)) -> String {
    with_events(|events| change(ending(events)))
}

fn ending(events: &mut [Event]) -> &mut Ending {
    let Some(Event::Ended(ending)) = events.last_mut() else { panic!("the game has no end") };
    ending
}

#[test]
fn honest_deals_are_verified_each_with_a_new_secret() {
    let mut dealer = Dealer::new();
    let secrets = [(); 2].map(|()| {
        let secrets = dealer.collect();
        assert_eq!(dealer.deal(secrets.clone()), VERIFIED);
        secrets.seats[0]
    });
    assert_ne!(secrets[0], secrets[1]);
}

#[test]
fn a_stacked_deck_is_caught() {
    let mut dealer = Dealer::new();
    let secrets = dealer.collect();
    assert_verdict(dealer.tell(dealer.stacked(Some(secrets))), FOUL, "cards played");
    dealer.collect();
    assert_verdict(dealer.tell(dealer.stacked(None)), FOUL, "did not show");
}

#[test]
fn a_swapped_added_or_moved_secret_is_caught() {
    let cheats: [fn(&mut Secrets); 5] = [
        |secrets| secrets.server = OTHER,
        |secrets| secrets.seats[0] = Some(OTHER),
        |secrets| secrets.seats[1] = Some(OTHER),
        |secrets| secrets.seats.push(None),
        |secrets| secrets.seats.swap(0, 1),
    ];
    for cheat in cheats {
        assert_verdict(with_secrets(cheat), FOUL, "committed");
    }
}

#[test]
fn a_dropped_secret_is_reported_whoever_it_was() {
    assert_verdict(with_secrets(|secrets| secrets.seats[0] = None), LEFT_OUT, "");
    assert_verdict(with_secrets(|secrets| secrets.seats[1] = None), DOUBTFUL, "Host");
}

#[test]
fn a_commitment_changed_after_the_reveal_is_caught() {
    let mut dealer = Dealer::new();
    let secrets = Secrets { server: OTHER, ..dealer.collect() };
    dealer.send_seal(OTHER, secrets.seats[0].unwrap().digest());
    assert_verdict(dealer.deal(secrets), FOUL, "committed");
}

#[test]
fn a_seal_with_a_false_commitment_gets_no_secret() {
    let mut dealer = Dealer::new();
    dealer.send_seal(SERVERS, OTHER.digest());
    let secrets = Secrets { server: SERVERS, seats: vec![Some(OTHER), Some(HOSTS)] };
    assert_verdict(dealer.deal(secrets), LEFT_OUT, "");
    dealer.ann.send("quit");
    dealer.peer.expect(|message| {
        assert!(!matches!(message, ClientMessage::Reveal { .. }));
        (*message == ClientMessage::Quit).then_some(())
    });
}

#[test]
fn a_lineup_changed_after_the_reveal_is_caught() {
    let cheats: [fn(&mut Lineup); 4] = [
        |lineup| lineup.first = Seat(1),
        |lineup| lineup.settings = Settings::Classic(Rounds { rounds: 3 }),
        |lineup| lineup.players[1] = "Aaron".parse().unwrap(),
        |lineup| lineup.key += 1,
    ];
    for cheat in cheats {
        let mut dealer = Dealer::new();
        let secrets = dealer.collect();
        cheat(&mut dealer.lineup);
        assert_verdict(dealer.deal(secrets), FOUL, "seats or settings changed");
    }
}

#[test]
fn a_deal_that_turns_seeded_after_the_reveal_is_caught() {
    let mut dealer = Dealer::new();
    dealer.collect();
    dealer.lineup.seeded = true;
    assert_verdict(dealer.tell(dealer.stacked(None)), FOUL, "");
}

#[test]
fn a_deal_without_a_seal_is_not_verified_in_the_first_game_or_in_a_rematch() {
    let mut dealer = Dealer::new();
    for _game in 0..2 {
        let chosen = Secrets { server: OTHER, seats: vec![None, None] };
        assert_verdict(dealer.deal(chosen), LEFT_OUT, "");
    }
}

#[test]
fn a_secret_from_the_game_before_cannot_be_used_again() {
    let mut dealer = Dealer::new();
    let secrets = dealer.collect();
    assert_eq!(dealer.deal(secrets.clone()), VERIFIED);
    assert_verdict(dealer.deal(secrets), LEFT_OUT, "");
}

#[test]
fn repeated_seals_are_counted_even_with_a_change_of_table_between() {
    let mut dealer = Dealer::new();
    dealer.collect();
    dealer.collect();
    dealer.peer.send(&[ServerMessage::Placed(Place::Lobby)]);
    dealer.seat_ann();
    let secrets = dealer.collect();
    assert_verdict(dealer.deal(secrets), DOUBTFUL, "3 times");
}

#[test]
fn a_wrong_winner_score_or_hand_is_caught() {
    let other_winner =
        with_ending(|ending| ending.outcome.winners[0] = ending.outcome.winners[0].next(2));
    assert_verdict(other_winner, FOUL, "winner");
    assert_verdict(with_ending(|ending| ending.outcome.seats[1].score += 1), FOUL, "scores");
    let swapped = with_ending(|ending| {
        let Shown::Classic(hands) = &mut ending.shown else { panic!("no hands") };
        hands.swap(0, 1);
    });
    assert_verdict(swapped, FOUL, "cards played");
}

#[test]
fn a_game_cut_short_is_caught() {
    let verdict = with_events(|events| {
        let last_round = events
            .iter()
            .position(|event| *event == Event::Step(Step::Classic(SwitchStep::Round(2))))
            .unwrap();
        events.drain(last_round..events.len() - 1);
    });
    assert_verdict(verdict, FOUL, "cards played");
}

#[test]
fn a_player_who_never_reveals_or_reveals_falsely_is_left_out_of_the_deal() {
    let machine = Machine::new();
    let server = machine.server("--pace 0s --players 3");
    let mut silent = Peer::join(server.address, "Silent", Wish::AnySeat);
    let mut liar = Peer::join(server.address, "Liar", Wish::AnySeat);
    let ann = machine.seat(&server, "Ann");
    liar.expect(|message| matches!(message, ServerMessage::Seal(_)).then_some(()));
    liar.send(&[ClientMessage::Reveal { secret: OTHER, next: OTHER.digest() }]);
    let secrets = silent.expect(|message| match message {
        ServerMessage::Event(Event::Ended(ending)) => ending.secrets.clone(),
        _ => None,
    });
    assert_eq!(secrets.seats[..2], [None, None]);
    assert_verdict(ann.expect("Deal verified"), DOUBTFUL, "Silent and Liar");
}

#[test]
fn a_player_who_was_offline_at_the_deal_gets_a_plain_note() {
    let machine = Machine::new();
    let server = machine.server("--pace 0s --players 2");
    let proxy = Proxy::new(server.address);
    let ann = machine.seat(proxy.address, "Ann");
    proxy.black_hole();
    machine.seat(&server, "Bo").finish().succeeded();
    proxy.cut();
    proxy.mend();
    ann.expect("offline or late at the deal");
    assert!(!ann.lines().concat().contains("WARNING"));
}

#[test]
fn an_old_deal_played_again_is_not_verified() {
    let mut dealer = Dealer::new();
    let secrets = dealer.collect();
    let events = dealer.events(secrets);
    assert_eq!(dealer.tell(events.clone()), VERIFIED);
    assert_verdict(dealer.tell(events), LEFT_OUT, "");
}
