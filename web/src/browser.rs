//! A page as a session's player: commands in, frames out, and a heartbeat both ways.

use std::collections::VecDeque;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use serde::Serialize;
use switch_client::link::Player;
use switch_client::{Input, Session};
use switch_protocol::{PING_EVERY, SILENCE_LIMIT};
use tokio::sync::Notify;
use tokio::time::{Instant, timeout, timeout_at};

use crate::frame::Framer;

/// Commands held while an earlier one is unanswered. Beyond these, the socket is not read.
const TYPED_AHEAD: usize = 16;
const TIME_TO_PART: Duration = Duration::from_secs(1);
/// Under the link's own interval, so that none of its pings passes without a beat.
const BEAT_GAP: Duration = PING_EVERY.saturating_sub(Duration::from_secs(1));

pub struct Browser<'a> {
    socket: WebSocket,
    framer: Framer,
    typed: VecDeque<String>,
    has_had_a_turn: bool,
    /// Sending counts against this too, so a page that stops reading is given up as soon.
    gives_up_at: Instant,
    beats_at: Instant,
    gone: &'a Notify,
}

impl<'a> Browser<'a> {
    /// `gone` is notified when the page is lost; no call returns after that.
    pub fn new(socket: WebSocket, home: String, gone: &'a Notify) -> Self {
        Self {
            socket,
            framer: Framer::new(home),
            typed: VecDeque::new(),
            has_had_a_turn: false,
            gives_up_at: Instant::now() + SILENCE_LIMIT,
            beats_at: Instant::now() + BEAT_GAP,
            gone,
        }
    }

    /// A session takes any input as the player's own wish, so a loss must not be one.
    async fn lose(&mut self) {
        self.gone.notify_one();
        std::future::pending().await
    }

    async fn send(&mut self, message: Message) {
        if !matches!(timeout_at(self.gives_up_at, self.socket.send(message)).await, Ok(Ok(()))) {
            self.lose().await;
        }
    }

    async fn send_json(&mut self, value: &(impl Serialize + Sync)) {
        match serde_json::to_string(value) {
            Ok(json) => self.send(Message::Text(json.into())).await,
            Err(_) => self.lose().await,
        }
    }

    /// Sends the last message, and closes in good order so that it is not lost.
    pub async fn part(&mut self, last: &(impl Serialize + Sync)) {
        self.send_json(last).await;
        self.send(Message::Close(None)).await;
        let drained = async { while let Some(Ok(_)) = self.socket.recv().await {} };
        let _ = timeout(TIME_TO_PART, drained).await;
    }
}

impl Player for Browser<'_> {
    async fn input(&mut self, wants_line: bool) -> Input {
        loop {
            // Messages that are already buffered would otherwise keep the one thread from the games.
            if std::mem::take(&mut self.has_had_a_turn) {
                tokio::task::yield_now().await;
            }
            tokio::task::coop::consume_budget().await;
            if wants_line && let Some(line) = self.typed.pop_front() {
                self.has_had_a_turn = true;
                return Input::Line(line);
            }
            if self.typed.len() == TYPED_AHEAD {
                return std::future::pending().await;
            }
            match timeout_at(self.gives_up_at, self.socket.recv()).await {
                Ok(Some(Ok(Message::Text(line)))) => self.typed.push_back(line.as_str().into()),
                Ok(Some(Ok(Message::Ping(_) | Message::Pong(_)))) => {}
                _ => self.lose().await,
            }
            self.gives_up_at = Instant::now() + SILENCE_LIMIT;
        }
    }

    /// The link calls this at least as often as it pings the hall, which drives the heartbeat.
    async fn show(&mut self, session: &mut Session, now: Duration) {
        if let Some(frame) = self.framer.next(session, now) {
            self.send_json(&frame).await;
        }
        if self.beats_at <= Instant::now() {
            self.beats_at = Instant::now() + BEAT_GAP;
            // A browser answers a ping even in a throttled tab, but does not show it to the page.
            self.send(Message::Ping(Default::default())).await;
            self.send(Message::text("{}")).await;
        }
    }
}
