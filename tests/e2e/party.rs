//! Real clients that play any game by a fixed rule, one move at a time.

use std::fmt::Display;

use serde_json::Value;
use switch_rules::mines::{Cell, Sight, Size, Tile, next_steps};

use crate::harness::{Machine, Process, eventually, strings};

pub const KINDS: [&str; 5] = ["classic", "sets", "mines", "race", "shed"];

/// The events that belong to a game, and not to its table or the connection.
const OF_THE_GAME: [&str; 15] = [
    "dealt", "hand", "round", "chose", "switch", "opened", "flagged", "exploded", "progress",
    "out", "upcard", "played", "drew", "result", "error",
];

/// What `--json` lines say of a game, without the wording and the time taken.
pub fn game_log(lines: &[String]) -> Vec<Value> {
    let events = lines.iter().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let mut log: Vec<Value> = events.filter(|event| is_one_of(event, &OF_THE_GAME)).collect();
    for event in &mut log {
        event.as_object_mut().unwrap().retain(|key, _| key != "text" && key != "millis");
    }
    log
}

/// The players of one game, in seat order. Their clients have `--json`.
pub struct Party {
    pub players: Vec<Process>,
    /// How many moves have been made.
    pub moves: usize,
    dealt: Value,
    /// For each player, the field as it will be when they next move.
    fields: Vec<Value>,
}

impl Party {
    pub fn seat(machine: &Machine, server: impl Display, names: &[&str]) -> Vec<Process> {
        names.iter().map(|name| machine.seat_json(&server, name)).collect()
    }

    /// Opens a table as `new ORDER` does, and seats the others there. The server must leave it to
    /// the owner to start.
    pub fn gather(
        machine: &Machine,
        server: impl Display,
        order: &str,
        names: &[&str],
    ) -> Vec<Process> {
        let owner = machine.client(&server, names[0], "--json --lobby");
        let seated = owner.send(&format!("new {order}")).event("seated");
        let table = seated["code"].as_str().map_or(seated["table"].to_string(), String::from);
        let join = |name: &&str| {
            let player = machine.client(&server, name, &format!("--json --table {table}"));
            player.event("seated");
            player
        };
        std::iter::once(owner).chain(names[1..].iter().map(join)).collect()
    }

    pub fn start(players: Vec<Process>) -> Self {
        players[0].send("start");
        Self::dealt(players)
    }

    /// Waits until everybody has been told of the deal.
    pub fn dealt(players: Vec<Process>) -> Self {
        let dealt =
            players.iter().map(|player| player.event("dealt")).collect::<Vec<_>>().remove(0);
        let on_field =
            players.iter().filter(|_| dealt["game"] == "mines" || dealt["game"] == "race");
        let fields = on_field.map(|player| player.send("field").event("field")).collect();
        Self { players, moves: 0, dealt, fields }
    }

    pub fn is_over(&self) -> bool {
        match self.dealt["rounds"].as_u64() {
            Some(rounds) => self.moves == rounds as usize * self.players.len(),
            None if self.dealt["game"] == "shed" => self.shed_turn().is_none(),
            None => self.fields.iter().any(|field| field["state"] != "playing"),
        }
    }

    /// Waits for the turn that follows the moves so far. `None` if the result does instead.
    fn shed_turn(&self) -> Option<(&Process, Value)> {
        eventually("the next turn", || {
            self.players.iter().find_map(|player| {
                let since = shed_events_after(player, self.moves)?;
                let next = since.into_iter().find(|event| is_one_of(event, &["turn", "result"]))?;
                Some((next["event"] == "turn").then_some((player, next)))
            })
        })
    }

    /// Makes the next move, calls `meanwhile` while it is under way, and waits for its effect.
    pub fn make_move(&mut self, meanwhile: impl FnOnce(&[Process])) {
        let (seat, lap) = (self.moves % self.players.len(), self.moves / self.players.len());
        let player = &self.players[seat];
        match self.dealt["game"].as_str().unwrap() {
            "classic" => {
                meanwhile(&self.players);
                self.players[0].event("switch");
            }
            "sets" => {
                let turn = player.event_that("turn", |turn| turn["round"] == lap + 1);
                player.send(&format!("pass {}", strings(&turn["passable"])[0]));
                meanwhile(&self.players);
                player.event_that("chose", |chose| !chose["card"].is_null());
            }
            "shed" => {
                let (player, turn) = self.shed_turn().unwrap();
                player.send(&match strings(&turn["playable"]).first() {
                    Some(ace) if ace.starts_with('A') => format!("play {ace} hearts"),
                    Some(card) => format!("play {card}"),
                    None => "draw".into(),
                });
                meanwhile(&self.players);
                eventually("the move", || shed_events_after(player, self.moves + 1));
            }
            game => {
                // A flag goes by what its player sees, so they must have seen the move before.
                let told = |player: &Process| game_log(&player.lines()).len();
                let before = &self.players[self.moves.saturating_sub(1) % self.players.len()];
                eventually("the last move", || {
                    (game == "race" || told(player) >= told(before)).then_some(())
                });
                player.send(&field_move(&self.fields[seat], lap));
                meanwhile(&self.players);
                self.fields[seat] = player.send("field").event("field");
                if game == "mines" {
                    self.fields = vec![self.fields[seat].clone(); self.players.len()];
                }
            }
        }
        self.moves += 1;
    }

    /// Plays to the end, and waits until everybody has the result.
    pub fn play_out(mut self) -> Vec<Process> {
        while !self.is_over() {
            self.make_move(|_| {});
        }
        for player in &self.players {
            if player.events("result").is_empty() {
                player.event("result");
            }
        }
        self.players
    }

    /// Plays to the end, and returns all that each client printed before it left.
    pub fn finish(self) -> Vec<Vec<String>> {
        self.play_out().iter_mut().map(|player| player.finish().succeeded()).collect()
    }
}

fn is_one_of(event: &Value, kinds: &[&str]) -> bool {
    kinds.iter().any(|kind| event["event"] == *kind)
}

/// What `player` was told between so many `moves` of their latest game and the next move.
/// `None` if they have not heard of that many.
fn shed_events_after(player: &Process, moves: usize) -> Option<Vec<Value>> {
    let events: Vec<Value> = player.lines().iter().map(|line| line.parse().unwrap()).collect();
    let game = events.rsplit(|event| event["event"] == "dealt").next()?;
    game.split(|event| is_one_of(event, &["played", "drew"])).nth(moves).map(<[_]>::to_vec)
}

/// A step that the numbers prove safe, which a no-guess field always has. Now and then a flag.
fn field_move(field: &Value, lap: usize) -> String {
    let rows = strings(&field["rows"]);
    let size = Size::new(rows.len() as u64, rows[0].len() as u64, field["mines"].as_u64().unwrap());
    let (mut sight, tiles) = (Sight::new(size.unwrap()), rows.concat().into_bytes());
    for (index, tile) in tiles.iter().enumerate().filter(|(_, tile)| tile.is_ascii_digit()) {
        sight.set(sight.size().cell(index), Tile::Open(tile - b'0')).unwrap();
    }
    let safe: Cell = next_steps(&sight)[0];
    let is_flagged = tiles[sight.size().index(safe).unwrap()] == b'F';
    format!("{} {safe}", if is_flagged || lap % 4 == 1 { "flag" } else { "step" })
}

/// A layout of 255 columns whose opening shows every safe cell but 1 1, which mines wall in.
pub fn wide_field(rows: usize) -> String {
    let rest = ".".repeat(253);
    format!(".*{rest}\n**{rest}\n{}{rest}.o", format!("..{rest}\n").repeat(rows - 3))
}

/// A layout of 255 columns whose opening takes many bytes to tell: stripes of mines make nearly
/// every number unlike its neighbour.
pub fn striped_field(rows: usize) -> String {
    let row = |n| match n % 4 {
        1 => format!("...{}\n", "*.".repeat(126)),
        _ => format!("{}\n", ".".repeat(255)),
    };
    format!("o{}\n{}", ".".repeat(254), String::from_iter((1..rows).map(row)))
}
