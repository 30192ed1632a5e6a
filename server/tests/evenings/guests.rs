//! What a random guest does next.

use std::time::Duration;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use switch_client::{Input, Session};
use switch_protocol::cards::Card;
use switch_protocol::{Secret, TableRef, View, Wish};

use crate::room::Room;

pub const HOST_KEY: Secret = Secret([9; 32]);

pub fn do_something(room: &mut Room, rng: &mut ChaCha8Rng) {
    let guest = rng.random_range(..room.guests.len());
    let table = some_table(room, rng);
    match rng.random_range(0..200) {
        0 => room.crash_server(),
        1 => room.compact_journal(),
        2 => room.wait(Duration::from_secs(rng.random_range(60..700)), true),
        3..=20 => room.wait(Duration::from_millis(rng.random_range(0..40_000)), rng.random()),
        _ if room.guests[guest].session.is_none() => {
            let wishes = [
                Wish::AnySeat,
                Wish::AnySeat,
                Wish::AnySeat,
                Wish::Lobby,
                Wish::Join(table.clone()),
                Wish::Watch(table),
            ];
            room.launch(guest, wishes.choose(rng).unwrap().clone());
        }
        21..=22 => room.launch(guest, Wish::AnySeat),
        23..=28 => room.cut(guest),
        29..=31 => room.dial(guest),
        32..=100 if room.guests[guest].wire.is_none() => room.dial(guest),
        32..=33 => room.input(guest, Input::End),
        34..=44 => drop(room.deliver(guest, rng.random_range(1..200))),
        45..=90 => {
            let command = any_command(room, &table, rng);
            room.type_line(guest, &command);
        }
        _ => {
            let command =
                sensible_command(room.guests[guest].session.as_ref().and_then(Session::view), rng);
            room.type_line(guest, &command);
        }
    }
}

fn some_table(room: &Room, rng: &mut ChaCha8Rng) -> TableRef {
    let known = room.guests.iter().filter_map(|guest| guest.session.as_ref()?.table()).choose(rng);
    known.filter(|_| rng.random_bool(0.9)).map_or(TableRef::Number(1), |table| table.reference())
}

fn sensible_command(view: Option<&View>, rng: &mut ChaCha8Rng) -> String {
    let cell = format!("{} {}", rng.random_range(1..=6), rng.random_range(1..=6));
    match view.filter(|view| view.ending.is_none()).map(View::cards) {
        None => ["start", "again", "again", "bot"].choose(rng).unwrap().to_string(),
        Some(Some(cards)) => {
            cards.passable().choose(rng).map_or("hand".into(), |card| format!("pass {card}"))
        }
        Some(None) => format!("{} {cell}", ["step", "step", "flag", "chord"].choose(rng).unwrap()),
    }
}

fn any_command(room: &Room, table: &TableRef, rng: &mut ChaCha8Rng) -> String {
    let name = &room.guests.choose(rng).unwrap().name;
    let game =
        ["classic", "sets", "mines", "race", "sets private", "race seats 2"].choose(rng).unwrap();
    let commands = [
        format!("join {table}"),
        format!("join {table}"),
        format!("watch {table}"),
        format!("new {game}"),
        format!("kick {name}"),
        format!("mute {name}"),
        format!("give {} {name}", rng.random_range(1..4)),
        format!("give {} {name}", rng.random_range(1..4)),
        format!("pass {}", Card::all().choose(rng).unwrap()),
        format!("host {}", HOST_KEY.to_hex()),
        format!("resume {table}"),
    ];
    let plain = "join,leave,quit,start,again,bot,kick ada,pause,resume,resume,lock,unlock,hint,say hello,tables,top,players,field,step 7 7";
    commands.into_iter().chain(plain.split(',').map(String::from)).choose(rng).unwrap()
}
