//! What a random guest does next.

use std::time::Duration;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use switch_client::Input;
use switch_games::Kind;
use switch_protocol::{Secret, TableRef, Wish};
use switch_rules::cards::Card;

use crate::checks;
use crate::room::{HOST_KEY, Room};

pub fn do_something(room: &mut Room, rng: &mut ChaCha8Rng) {
    let guest = rng.random_range(..room.guests.len());
    let table = some_table(room, rng);
    match rng.random_range(0..200) {
        0 => room.crash_server(),
        1 => checks::no_table_is_stuck(room),
        2 => room.wait(Duration::from_secs(rng.random_range(60..700)), true),
        3..=20 => room.wait(Duration::from_millis(rng.random_range(0..40_000)), rng.random()),
        _ if room.guests[guest].session.is_none() => {
            let others = [Wish::Lobby, Wish::Join(table.clone()), Wish::Watch(table)];
            let wish = others.choose(rng).filter(|_| rng.random()).cloned();
            room.launch(guest, wish.unwrap_or(Wish::AnySeat));
        }
        21 => room.launch(guest, Wish::AnySeat),
        // On another device, or in order to start afresh.
        22 => {
            room.guests[guest].token = Secret(rng.random());
            room.launch(guest, Wish::AnySeat);
        }
        23..=28 => room.cut(guest),
        29..=31 => room.dial(guest),
        32..=100 if room.guests[guest].wire.is_none() => room.dial(guest),
        32..=33 => room.input(guest, Input::End),
        34..=44 => _ = room.deliver(guest, rng.random_range(1..200)),
        45..=95 => {
            let command = any_command(room, &table, rng);
            room.type_line(guest, &command);
        }
        _ if room.make_move(guest) => {}
        _ if room.guests[guest].running().is_some() => {}
        _ => room.type_line(guest, ["start", "again", "again", "bot"].choose(rng).unwrap()),
    }
}

fn some_table(room: &Room, rng: &mut ChaCha8Rng) -> TableRef {
    let known = room.guests.iter().filter_map(|guest| guest.session.as_ref()?.table()).choose(rng);
    known.filter(|_| rng.random_bool(0.9)).map_or(TableRef::Number(1), |table| table.reference())
}

fn any_command(room: &Room, table: &TableRef, rng: &mut ChaCha8Rng) -> String {
    let name = &room.guests.choose(rng).unwrap().name;
    let option = ["", "", "", "private", "seats 2"].choose(rng).unwrap();
    let game = format!("{} {option}", Kind::ALL.choose(rng).unwrap());
    let card = Card::all().choose(rng).unwrap();
    let cell = format!("{} {}", rng.random_range(1..=7), rng.random_range(1..=6));
    let commands = [
        format!("join {table}"),
        format!("join {table}"),
        format!("watch {table}"),
        format!("new {game}"),
        format!("game {game}"),
        format!("game {game}"),
        format!("kick {name}"),
        format!("unban {name}"),
        format!("unban {name}"),
        format!("mute {name}"),
        format!("admit {name}"),
        format!("admit {name}"),
        format!("give {} {name}", rng.random_range(1..4)),
        format!("give {} {name}", rng.random_range(1..4)),
        format!("pass {card}"),
        format!("play {card}"),
        format!("step {cell}"),
        format!("flag {cell}"),
        format!("chord {cell}"),
        format!("host {}", HOST_KEY.to_hex()),
        format!("resume {table}"),
    ];
    let plain = "join,leave,quit,start,again,bot,kick ada,pause,resume,resume,lock,unlock,hint,hint,\
                 draw,say hello,tables,who,top,history,replay 1,players,standings,standings reset";
    commands.into_iter().chain(plain.split(',').map(String::from)).choose(rng).unwrap()
}
