//! Writes a first corpus for each target: the wire format's vectors, and a game of each kind.

use std::path::Path;

use switch_fuzz::pieces;
use switch_fuzz::room::{DROP, RESTART, Room, WAIT};
use switch_games::command::{Command, Context, verbs};
use switch_games::{ClientMessage, Kind, Request, Seen, ServerMessage};
use switch_protocol::channel::Channel;
use switch_protocol::frame::{self, Message};
use switch_rules::cards::Deck;

const CLIENT_VECTORS: &str = include_str!("../../protocol/tests/vectors/client-messages.txt");
const SERVER_VECTORS: &str = include_str!("../../protocol/tests/vectors/server-messages.txt");
const LONGEST_SHORT_FRAME: u8 = 250;
const MOVES: usize = 9;

/// Nothing, if `body` is too long for a piece.
fn piece(lead: u8, body: &[u8]) -> Vec<u8> {
    u8::try_from(body.len()).map_or(Vec::new(), |length| [&[lead, length], body].concat())
}

fn frame_as_piece(lead: u8, frame: &[u8]) -> Vec<u8> {
    match frame {
        [0..=LONGEST_SHORT_FRAME, body @ ..] => piece(lead, body),
        _ => Vec::new(),
    }
}

fn sent(lead: u8, message: &impl Message) -> Vec<u8> {
    let mut frame = Vec::new();
    frame::encode(message, &mut frame);
    frame_as_piece(lead, &frame)
}

/// An input, and the room that it has led to.
#[derive(Default)]
struct Script {
    input: Vec<u8>,
    room: Room,
    serial: u32,
}

impl Script {
    fn add(&mut self, more: Vec<u8>) {
        for (lead, body) in pieces(&more) {
            self.room.take(lead, body);
        }
        self.input.extend(more);
    }

    fn request(&mut self, player: u8, request: Request) {
        self.serial += 1;
        self.add(sent(player, &ClientMessage::Request(self.serial, request)));
    }

    /// Leaves the line out if it means no request in this game.
    fn type_line(&mut self, player: u8, line: &str) {
        let seen = self.seen();
        let command = Command::parse(line, Context { seen: seen.as_ref(), ..Context::default() });
        if let Ok(Command::Request(request)) = command {
            self.request(player, request);
        }
    }

    fn move_as_a_bot(&mut self) {
        let Some(seen) = self.seen() else { return };
        if let Some(&action) = seen.bot().first() {
            self.request(0, Request::Act { game: seen.lineup().key, action });
        }
    }

    fn seen(&self) -> Option<Seen> {
        let mut seen = None;
        for message in &self.room.told {
            if let ServerMessage::Event(event) = message {
                Seen::fold(&mut seen, event).expect("an honest game");
            }
        }
        seen
    }
}

fn play(kind: Kind) -> Script {
    let mut script = Script::default();
    script.type_line(0, &format!("new {kind}"));
    script.type_line(1, "join 1");
    script.type_line(2, "watch 1");
    script.type_line(0, "bot");
    script.type_line(0, "start");
    script.add(piece(WAIT, &[3, 3]));
    for line in ["hint", "flag 9 9", "say hi"] {
        script.type_line(0, line);
    }
    script.add(piece(DROP | 1, &[]));
    script.type_line(1, "top");
    for _ in 0..MOVES {
        script.move_as_a_bot();
        script.add(piece(WAIT, &[1]));
    }
    script.add(piece(WAIT, &[31; 16]));
    script.add(piece(RESTART, &[]));
    script
}

fn frames(vectors: &str) -> impl Iterator<Item = Vec<u8>> {
    let digits = vectors.lines().filter_map(|line| line.split(' ').next());
    digits.map(|digits| hex::decode(digits).expect("hexadecimal"))
}

/// Each vector alone as a raw stream, and as a piece in the middle of each of `games`.
fn with_vectors(games: &[Vec<u8>], vectors: &str) -> Vec<Vec<u8>> {
    let mut inputs = games.to_vec();
    for frame in frames(vectors) {
        for game in games {
            let mut parts: Vec<_> = pieces(game).map(|(lead, body)| piece(lead, body)).collect();
            parts.insert(parts.len() / 2, frame_as_piece(0, &frame));
            inputs.push(parts.concat());
        }
        inputs.push(frame);
    }
    inputs
}

fn write(target: &str, inputs: impl IntoIterator<Item: AsRef<[u8]>>) -> std::io::Result<()> {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    std::fs::create_dir_all(&corpus)?;
    for (number, input) in inputs.into_iter().enumerate() {
        std::fs::write(corpus.join(number.to_string()), input)?;
    }
    Ok(())
}

fn write_messages() -> std::io::Result<()> {
    let scripts: Vec<Script> = Kind::ALL.iter().copied().map(play).collect();
    let inputs: Vec<_> = scripts.iter().map(|script| script.input.clone()).collect();
    write("client_frames", with_vectors(&inputs, CLIENT_VECTORS))?;
    let told = |script: &Script| script.room.told.iter().flat_map(|it| sent(0, it)).collect();
    write("server_frames", with_vectors(&Vec::from_iter(scripts.iter().map(told)), SERVER_VECTORS))
}

/// The first bytes of each input are the target's own: the size of a read, and a byte to spoil.
fn write_transports() -> std::io::Result<()> {
    let mut call = Vec::new();
    Channel::<ServerMessage>::call(&mut call).expect("a key");
    let streams = frames(CLIENT_VECTORS).chain([call]);
    write("channel", streams.map(|stream| [&[6, 0], &*stream].concat()))?;
    let whole: &[u8] = b"\x02\x82\x83maskabc\x88\x80mask";
    let in_fragments = b"\x00\x02\x81maska\x89\x82maskhi\x80\xfe\x00\x02maskbc";
    write("websocket", [whole, in_fragments])
}

fn main() -> std::io::Result<()> {
    write_messages()?;
    write_transports()?;
    let orders = ["new mines rows 20 cols=20 --mines 60 no-guess", "game sets rounds 3 seats 4"];
    let moves = ["pass K♠", "play AS hearts", "8c", "step (1, 2)", "f １ ２", "give 2 Bo"];
    write("commands", verbs().chain(orders).chain(moves))?;
    let cards = ["KS", "10h", "K♠\u{fe0f}", "(KING,SPADES)", "ace of clubs", "#12", "ABCDEFGH"];
    let names = ["José", "李明", "Ａda (bοt)", "e\u{301}´ ﬁ", "\u{202a}👩\u{200d}🚀 Mae"];
    write("cards_and_names", cards.into_iter().chain(names))?;
    let short = Vec::from_iter(Deck::new().cards().iter().map(|card| card.code())).join(" ");
    write("decks", [Deck::new().to_string(), format!("# New\r\n{short}")])?;
    let texts = ["o..\n..*", "\u{feff}2x2/1\r\n0 1\r\n0 0", "Width: 2\nBoard:\n1*\nEvents:\n0 lc"];
    write("layouts", texts.map(str::as_bytes).into_iter().chain([&[3, 2, 0, 2, 2, 1, 0, 0][..]]))
}
