//! Writes a first corpus for each target: the wire format's vectors, and a game of each kind.

use std::path::Path;

use switch_client::command::{Command, MANUAL};
use switch_fuzz::pieces;
use switch_fuzz::room::{DROP, RESTART, Room, WAIT};
use switch_protocol::frame::{self, Message};
use switch_protocol::{Action, ClientMessage, Request};

const CLIENT_VECTORS: &str = include_str!("../../protocol/tests/vectors/client-messages.txt");
const SERVER_VECTORS: &str = include_str!("../../protocol/tests/vectors/server-messages.txt");
const HEADER: usize = 4;

fn piece(lead: u8, body: &[u8]) -> Vec<u8> {
    u8::try_from(body.len()).map_or(Vec::new(), |length| [&[lead, length], body].concat())
}

fn sent(lead: u8, message: &impl Message) -> Vec<u8> {
    let mut bytes = Vec::new();
    frame::encode(message, &mut bytes);
    piece(lead, &bytes[HEADER..])
}

fn typed(player: u8, line: &str) -> Vec<u8> {
    let request = match line.parse().expect("a command") {
        Command::Request(request) => request,
        Command::Step(cell) => Request::Act(Action::Step(cell)),
        Command::Flag(cell) => Request::Act(Action::Flag { cell, set: true }),
        _ => Request::Start { after: 0 },
    };
    sent(player, &ClientMessage::Request(request))
}

fn game(kind: &str) -> Vec<u8> {
    let opening = [(0, &*format!("new {kind}")), (1, "join 1"), (2, "watch 1"), (0, "bot")]
        .map(|(player, line)| typed(player, line));
    let moves = ["start", "hint", "flag 9 9", "say hi"].map(|line| typed(0, line));
    let trouble = [piece(WAIT, &[3]), piece(DROP | 1, &[]), typed(1, "top")];
    let steps = (1..=9).map(|at| typed(at % 2, &format!("step {at} {}", at / 2 + 1)));
    let end = [piece(WAIT, &[31; 16]), piece(RESTART, &[])];
    opening.into_iter().chain(moves).chain(trouble).chain(steps).chain(end).flatten().collect()
}

fn told(input: &[u8]) -> Vec<u8> {
    let mut room = Room::default();
    pieces(input).for_each(|(lead, body)| room.take(lead, body));
    room.told.iter().flat_map(|message| sent(0, message)).collect()
}

/// Each vector alone as a raw stream, and as a piece in the middle of each of `games`.
fn with_vectors(games: &[Vec<u8>], vectors: &str) -> Vec<Vec<u8>> {
    let mut inputs = games.to_vec();
    for line in vectors.lines() {
        let frame = hex::decode(line.split(' ').next().unwrap_or(line)).expect("hexadecimal");
        for game in games {
            let mut parts: Vec<_> = pieces(game).map(|(lead, body)| piece(lead, body)).collect();
            parts.insert(parts.len() / 2, piece(0, &frame[HEADER..]));
            inputs.push(parts.concat());
        }
        inputs.push(frame);
    }
    inputs
}

fn write(target: &str, inputs: impl IntoIterator<Item: AsRef<[u8]>>) -> std::io::Result<()> {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    std::fs::create_dir_all(&corpus)?;
    (0..).zip(inputs).try_for_each(|(n, input)| std::fs::write(corpus.join(format!("{n}")), input))
}

fn main() -> std::io::Result<()> {
    let games = ["classic", "sets", "mines", "race"].map(game);
    write("client_frames", with_vectors(&games, CLIENT_VECTORS))?;
    write("server_frames", with_vectors(&games.each_ref().map(|game| told(game)), SERVER_VECTORS))?;
    let usages = MANUAL.iter().flat_map(|(_, commands)| commands.iter().map(|&(usage, _)| usage));
    let lines =
        ["new mines rows 20 cols=20 --mines 60 no-guess", "new sets rounds 3 seats 4 private"];
    write("commands", usages.chain(lines).chain(["pass K♠", "step (1, 2)", "give 2 Bo"]))?;
    let cards = ["KS", "10h", "K♠\u{fe0f}", "(KING,SPADES)", "ace of clubs", "#12", "ABCDEFGH"];
    write(
        "cards_and_names",
        cards.into_iter().chain(["José", "李明", "Ａda (bοt)", "e\u{301}´ ﬁ"]),
    )?;
    write("layouts", [&b"o..\n..*"[..], b"\xef\xbb\xbf .*\r\n ..\r\n", &[3, 2, 0, 2, 2, 1, 0, 0]])
}
