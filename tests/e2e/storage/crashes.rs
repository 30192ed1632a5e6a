//! `kill -9` at any moment, and a restart: the players' games go on as if nothing had happened.
//!
//! `SWITCH_SOAK_KILLS=100` asks each test for that many kills.

use std::net::SocketAddr;
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::harness::{Machine, Process, Server};
use crate::party::{Party, game_log, wide_field};
use crate::storage::journal::games_on_record;

const NAMES: [&str; 3] = ["Ann", "Bo", "Cy"];
const USUAL_KILLS: u32 = 3;
const MOST_GAMES: u64 = 1000;

/// A server that can be killed, and started again at the same address.
struct Mortal<'a> {
    machine: &'a Machine,
    arguments: String,
    server: Server,
}

impl<'a> Mortal<'a> {
    fn start(machine: &'a Machine, arguments: &str) -> Self {
        let ip = Server::own_ip();
        let arguments = format!("{arguments} --turn-time 1h --no-web");
        let server = machine.server(&format!("{arguments} --listen {ip}:0"));
        Self { machine, arguments: format!("{arguments} --listen {server}"), server }
    }

    fn address(&self) -> SocketAddr {
        self.server.address
    }

    fn restart(&mut self) {
        self.server.kill();
        self.server = self.machine.server(&self.arguments);
    }
}

/// Chooses the moments, and counts the kills that fell inside a game.
struct Killer {
    random: ChaCha8Rng,
    kills: u32,
    wanted: u32,
}

impl Killer {
    fn new(wanted: u32) -> Self {
        Self { random: ChaCha8Rng::seed_from_u64(5), kills: 0, wanted }
    }

    /// Every scale of time up to `micros` is equally likely, so that some kills fall inside a commit.
    fn linger(&mut self, micros: f64) {
        let micros = micros.powf(self.random.random_range(0.3..1.0));
        std::thread::sleep(Duration::from_micros(micros as u64));
    }

    fn perhaps_strike(&mut self, mortal: &mut Mortal, players: &[Process]) {
        if self.kills >= self.wanted || !self.random.random_ratio(1, 3) {
            return;
        }
        self.linger(10_000.0);
        mortal.server.kill();
        self.kills += u32::from(players.iter().all(|player| player.events("result").is_empty()));
        if self.random.random_ratio(1, 4) {
            let recovering = Process::spawn(&mut mortal.machine.server_command(&mortal.arguments));
            self.linger(50_000.0);
            drop(recovering);
        }
        mortal.restart();
    }

    /// Plays one game on a new server. Returns what each player was told, and then the rankings.
    fn play(&mut self, machine: &Machine, arguments: &str) -> (Vec<Vec<String>>, Value) {
        let mut mortal = Mortal::start(machine, &format!("{arguments} --pace 10ms --rounds 5"));
        let players = Party::seat(machine, mortal.address(), &NAMES);
        players[0].send("start");
        self.perhaps_strike(&mut mortal, &players);
        let mut party = Party::dealt(players);
        while !party.is_over() {
            party.make_move(|players| self.perhaps_strike(&mut mortal, players));
        }
        let mut players = party.play_out();
        // The result must not be counted again by the next start.
        mortal.restart();
        players[0].event_that("connection", |news| news["connected"] == true);
        let history = players[0].send("history").event("history");
        assert_eq!(history["games"].as_array().unwrap().len(), 1);
        let table = players[0].events("table").pop().unwrap();
        for player in table["players"].as_array().unwrap() {
            let has_won =
                history["games"][0]["winners"].as_array().unwrap().contains(&player["name"]);
            assert_eq!(player["wins"], u32::from(has_won), "{table}");
        }
        let top = players[0].send("top").event("top");
        (players.iter_mut().map(|player| player.finish().succeeded()).collect(), top)
    }
}

/// Plays `game` with each seed from 0 on, until it has met all the kills asked for.
fn soak(what: &str, mut game: impl FnMut(&mut Killer, u64)) {
    let wanted = std::env::var("SWITCH_SOAK_KILLS").map(|kills| kills.parse().unwrap());
    let (mut killer, mut games) = (Killer::new(wanted.unwrap_or(USUAL_KILLS)), 0);
    while killer.kills < killer.wanted {
        assert!(games < MOST_GAMES, "too few kills fall inside a game");
        game(&mut killer, games);
        games += 1;
    }
    println!("{what}: {} kills in {games} games", killer.kills);
}

fn is_unchanged_by_kills(kind: &str) {
    soak(kind, |killer, seed| {
        let arguments = format!("--game {kind} --seed {seed}");
        let (calm, _) = Killer::new(0).play(&Machine::new(), &arguments);
        let (stormy, _) = killer.play(&Machine::new(), &arguments);
        for (calm, stormy) in calm.iter().zip(&stormy) {
            assert_eq!(game_log(calm).last().unwrap()["event"], "result");
            assert_eq!(game_log(stormy), game_log(calm), "{arguments}");
        }
    });
}

#[test]
fn classic_is_unchanged_by_kills() {
    is_unchanged_by_kills("classic");
}

#[test]
fn sets_is_unchanged_by_kills() {
    is_unchanged_by_kills("sets");
}

#[test]
fn mines_is_unchanged_by_kills() {
    is_unchanged_by_kills("mines");
}

#[test]
fn race_is_unchanged_by_kills() {
    is_unchanged_by_kills("race");
}

#[test]
fn shed_is_unchanged_by_kills() {
    is_unchanged_by_kills("shed");
}

/// It has no twin to compare with, but each client deals it again and replays every switch.
#[test]
fn an_unseeded_game_is_verified_and_rated_once_despite_kills() {
    soak("unseeded sets", |killer, _| {
        let (told, top) = killer.play(&Machine::new(), "--game sets");
        for lines in told {
            let verdicts = lines.iter().filter(|line| line.contains("Deal verified"));
            assert_eq!(verdicts.count(), 1, "{lines:#?}");
        }
        let games = top["ratings"].as_array().unwrap().iter().map(|rating| &rating["games"]);
        assert_eq!(games.collect::<Vec<_>>(), [&json!(1); 3]);
    });
}

#[test]
fn two_choices_of_three_stand_after_a_kill() {
    let machine = Machine::new();
    let mut mortal = Mortal::start(&machine, "--game sets --players 3 --rounds 1 --pace 0s");
    let players = Party::seat(&machine, mortal.address(), &NAMES);
    let hands: Vec<Value> = players.iter().map(|player| player.event("hand")).collect();
    let mut chosen = vec![players[0].take_turn(), players[1].take_turn()];
    players[2].event("chose");
    players[2].event("chose");
    mortal.restart();
    for (player, hand) in players.iter().zip(&hands) {
        player.event_that("connection", |news| news["connected"] == true);
        assert_eq!(player.send("hand").event("hand"), *hand);
    }
    players[0].send(&format!("pass {}", chosen[0]));
    players[0].event_that("error", |error| error["text"].to_string().contains("already chosen"));
    chosen.push(hands[2]["cards"][0].as_str().unwrap().into());
    players[2].send(&format!("pass {}", chosen[2]));
    for player in &players {
        chosen.iter().for_each(|card| assert_eq!(player.event("switch")["card"], **card));
        assert_eq!(player.event("verified")["ok"], true);
    }
    assert_eq!(games_on_record(&machine), 1);
}

/// A large field makes a start slow enough to be hit.
#[test]
fn kills_while_a_large_game_is_resumed_lose_nothing() {
    soak("large races", |killer, _| {
        let machine = Machine::new();
        machine.write("field", wide_field(200));
        let mut mortal =
            Mortal::start(&machine, "--game race --players 2 --pace 0s --layout field");
        let players = Party::seat(&machine, mortal.address(), &NAMES[..2]);
        players[0].event("opened");
        for flags in 1..=killer.wanted.min(10) {
            assert_eq!(players[0].send("flag 1 2").event("flagged")["set"], flags % 2 == 1);
            mortal.restart();
            mortal.server.expect("connected");
            killer.linger(300_000.0);
            mortal.restart();
            killer.kills += 1;
        }
        assert_eq!(players[1].send("step 1 1").event("result")["winners"], json!(["Bo"]));
        players[0].event("result");
        assert!(players.iter().all(|player| player.events("dealt").len() == 1));
        assert_eq!(players[0].events("flagged").len(), killer.wanted.min(10) as usize);
    });
}
