//! Why the server says no, and what a person at a terminal can do about it.

use switch_games::{Denied, Farewell};
use switch_protocol::Text;

/// The cause of a refusal, to follow `error: `.
pub fn denied(denied: &Denied) -> String {
    match denied {
        Denied::Move(refusal) => refusal.to_string(),
        Denied::GameOver => "that game is over; `again` asks for another".into(),
        Denied::OtherGame => "that move belongs to another game; `help` lists this one's".into(),
        Denied::NoHints => "this game has no hints".into(),
        Denied::BadOptions(reason) => reason.to_string(),
        Denied::BadSeats { kind, seats } => kind.not_for((*seats).into()),
        Denied::TooFewPlayers { kind, players } => {
            let cause = kind.not_for((*players).into());
            format!("{cause}; wait for somebody to join, or add a `bot`")
        }
        Denied::CannotGoPrivate => {
            "a table is private or public from its opening; `new GAME private` opens one".into()
        }
        Denied::NoSuchTable => {
            "there is no such table; `tables` lists the public ones, and a private one needs its code"
                .into()
        }
        Denied::TooManyTables => "the server has its limit of tables; join one of them".into(),
        Denied::Full(table) => {
            format!("table {table} is full; `watch` it to look on, or `new` opens another")
        }
        Denied::NoFreeSeat => "every seat is taken; `kick NAME` frees one".into(),
        Denied::Locked(table) => format!("table {table} is locked; ask its owner to `unlock` it"),
        Denied::Banned(table) => format!(
            "you were kicked from table {table}; choose another table, or ask its owner to `unban` you"
        ),
        Denied::AlreadyThere => "you are there already".into(),
        Denied::MidGame => "you are in the middle of a game; `leave` gives up your seat".into(),
        Denied::InLobby => {
            "you are not at a table; `join` takes a seat, and `tables` lists them".into()
        }
        Denied::AtConsole => {
            "the console sits at no table and cannot play; name a table, as in `start table 1`".into()
        }
        Denied::Watching(table) => {
            format!("you are only watching; `join {table}` takes a seat for the next game")
        }
        Denied::NotOwner(owner) => format!("only {owner}, who owns the table, can do that"),
        Denied::OwnerFirst { owner, seconds } => format!(
            "only {owner}, who owns the table, can start it yet; type `again`, and it starts in \
             {seconds} s if {owner} does nothing"
        ),
        Denied::StandingIn(owner) => {
            format!("you only stand in for {owner}, who owns the table, so you cannot kick them")
        }
        Denied::NotHost => {
            "only the server's host can do that; the host types `host KEY` first".into()
        }
        Denied::WrongKey => "that is not the host's key; `switch-server host-key` prints it".into(),
        Denied::Playing => "a game is under way; wait for its end".into(),
        Denied::NotPlaying => "no game is under way; `start` deals one".into(),
        Denied::Paused => "the table is paused; its owner can `resume`".into(),
        Denied::NoBots => "bots do not play this game; `game GAME` changes it".into(),
        Denied::Nobody(name) => {
            format!("nobody called {name} is here; `players` and `who` list who is")
        }
        Denied::NotBanned(name) => format!("nobody called {name} is kept out"),
        Denied::NoClaim(name) => format!("nobody asks to be let into a seat as {name}"),
        Denied::Unkickable => {
            "you cannot kick yourself or the host; `leave` gives up your own seat".into()
        }
        Denied::NoSuchSeat(seat) => format!("there is no seat {seat}; `players` lists the seats"),
        Denied::SeatInUse(seat) => format!(
            "the player in seat {seat} is connected; only an absent player's seat or a bot's can be \
             given"
        ),
        Denied::NotWatching(name) => {
            format!("{name} must be watching the table in order to be given a seat there")
        }
        Denied::SecondSeat(name) => {
            format!("{name} has had a seat in this game already, and so cannot take another")
        }
        Denied::ChatOff => "the host has switched chat off".into(),
        Denied::Muted => "the host has muted you".into(),
        Denied::ChatLength => format!("a message has 1 to {} characters", Text::CHAT_LIMIT),
        Denied::TooFast => "that is too much at once; wait a moment and try again".into(),
        Denied::Unsure => {
            "the server restarted before your last command was answered; check whether it was taken"
                .into()
        }
        Denied::NoRecords => "this server keeps no records".into(),
        Denied::NoSuchGame(id) => format!("there is no finished game {id}; `history` lists them"),
        Denied::NoSuchRecord(name) => {
            format!("no record is kept under the name {name}; `top` lists the names")
        }
        Denied::RecordsFailed(reason) => format!("the records cannot be used: {reason}"),
        Denied::Fault => "that failed, after a fault in the server".into(),
    }
}

/// Why the server closed the connection, to follow `error: `.
pub fn farewell(farewell: &Farewell) -> String {
    match farewell {
        Farewell::BadName(rule) => rule.to_string(),
        Farewell::NameTaken(name) => format!("the name {name} is taken; choose another"),
        Farewell::NotAdmitted(name) => format!(
            "the name {name} is taken, and nobody let you into that seat; choose another, or ask \
             the table's owner to `admit` you"
        ),
        Farewell::Denied(reason) => denied(reason),
        Farewell::Full => "the server has all the players it can take; try again later".into(),
        Farewell::NotLocal => "this server takes only players on its own network; its host can \
                               start it with --allow-public"
            .into(),
        Farewell::GameGone => {
            "the game is gone: the server no longer has it; connect again for a new one".into()
        }
        Farewell::Kicked => {
            "you were kicked from the table; you can connect again and play at another".into()
        }
        Farewell::Banned => {
            "you were kicked from this server by its host, who can `unban` you".into()
        }
        Farewell::Replaced => {
            "you have connected again from somewhere else, so this connection is closed".into()
        }
        Farewell::Garbled(reason) => format!("the server could not read this client: {reason}"),
        Farewell::Stopping => "the host stopped the server; connect again when it is back".into(),
    }
}
