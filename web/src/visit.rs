//! One WebSocket from its greeting to its end. The greeting is JSON; every later message from the
//! page is a typed command.

use std::time::Duration;

use axum::extract::ws::WebSocket;
use serde::{Deserialize, Serialize};
use switch_client::link::{Link, Player};
use switch_client::{Exit, Input, Options, Session};
use switch_protocol::{Farewell, Secret, Wish};
use tokio::io::DuplexStream;
use tokio::sync::Notify;
use tokio::time::timeout;

use crate::browser::Browser;

const TIME_TO_GREET: Duration = Duration::from_secs(10);

#[derive(Deserialize)]
struct Greeting {
    name: String,
    token: Secret,
    /// `None` is the next free seat or, with `watch`, the lobby.
    table: Option<String>,
    watch: bool,
    /// The page was at `table` before, so if that has gone another place will do.
    back: bool,
    /// The key of the game that it last saw there, if it had no seat.
    watched: Option<String>,
}

/// The last message to a page: why it is over, and so whether to try again.
#[derive(Serialize)]
struct Bye {
    bye: Why,
    text: String,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Why {
    Quit,
    Name,
    Refused,
    Kicked,
    Replaced,
    /// The server may be back soon.
    Lost,
}

fn bye(bye: Why, text: impl ToString) -> Bye {
    Bye { bye, text: text.to_string() }
}

/// Plays for the page on `socket`. If the page goes, the hall sees a dropped connection.
pub async fn attend(
    socket: WebSocket,
    home: String,
    connect: impl FnOnce() -> Result<DuplexStream, String>,
) {
    let gone = Notify::new();
    let mut browser = Browser::new(socket, home, &gone);
    let visit = async {
        let (Ok(last) | Err(last)) = play(&mut browser, connect).await;
        browser.part(&last).await;
    };
    tokio::select! {
        () = visit => {}
        () = gone.notified() => {}
    }
}

async fn play(
    browser: &mut Browser<'_>,
    connect: impl FnOnce() -> Result<DuplexStream, String>,
) -> Result<Bye, Bye> {
    let greeting = match timeout(TIME_TO_GREET, browser.input(true)).await {
        Ok(Input::Line(line)) => serde_json::from_str(&line).ok(),
        _ => None,
    };
    let greeting: Greeting = greeting
        .ok_or_else(|| bye(Why::Refused, "the page did not greet the server; reload it"))?;
    let watched = greeting.watched.as_ref().and_then(|key| key.parse().ok());
    let mut session = Session::new(options(greeting)?);
    watched.inspect(|&key| session.recall_watching(key));
    session.look.data_only = true;
    let stream = connect().map_err(|reason| bye(Why::Lost, reason))?;
    let exit = Link::new(session, browser).converse(stream).await;
    let exit = exit.map_err(|_| bye(Why::Lost, "the server dropped the connection"))?;
    let why = match exit {
        Exit::Finished => Why::Quit,
        Exit::Dismissed(Farewell::Name(_)) => Why::Name,
        Exit::Dismissed(Farewell::Kicked) => Why::Kicked,
        Exit::Dismissed(Farewell::Replaced) => Why::Replaced,
        Exit::Dismissed(Farewell::Stopping) => {
            return Ok(bye(Why::Lost, "the host stopped the server"));
        }
        _ => Why::Refused,
    };
    Ok(bye(why, exit))
}

fn options(Greeting { name, token, table, watch, back, .. }: Greeting) -> Result<Options, Bye> {
    let table = table.map(|table| table.parse()).transpose();
    let wish = match table.map_err(|rule| bye(Why::Refused, rule))? {
        None if watch => Wish::Lobby,
        None => Wish::AnySeat,
        Some(table) if back => Wish::Back { table, watching: watch, mid_game: false },
        Some(table) if watch => Wish::Watch(table),
        Some(table) => Wish::Join(table),
    };
    Ok(Options {
        name: name.parse().map_err(|rule| bye(Why::Name, rule))?,
        token,
        randomness: Secret::from_os().map_err(|cause| bye(Why::Refused, cause))?,
        wish,
        scripted: false,
        verifies: false,
        alone: false,
    })
}
