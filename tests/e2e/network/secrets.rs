//! What reaches a player, a spectator and the host's log before a game ends, and what the network
//! shows of it all.

use std::collections::HashSet;

use switch_games::{Event, ServerMessage};
use switch_protocol::frame;
use switch_protocol::{Secret, Wish};
use switch_rules::cards::Card;

use crate::harness::{Machine, Peer, Process, Proxy, SERVER, Server, Tap, strings};

/// Every card that the messages name, in any field.
fn cards_in(messages: &[ServerMessage]) -> HashSet<String> {
    let json = serde_json::to_string(messages).unwrap();
    Card::all()
        .map(|card| card.code().to_owned())
        .filter(|code| json.contains(&format!("\"{code}\"")))
        .collect()
}

fn frames(messages: &[impl frame::Message]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for message in messages {
        frame::encode(message, &mut bytes);
    }
    bytes
}

fn holds(bytes: &[u8], wanted: &[u8]) -> bool {
    bytes.windows(wanted.len()).any(|window| window == wanted)
}

/// Whether `bytes` hold `secret` as it is, or in hexadecimal.
fn shows(bytes: &[u8], secret: &Secret) -> bool {
    holds(bytes, &secret.0) || holds(bytes, secret.to_hex().as_bytes())
}

/// The tokens that the clients of `machine` keep. Each is the start of its file.
pub fn tokens(machine: &Machine) -> Vec<Secret> {
    let files = std::fs::read_dir(machine.data_dir().join("tokens")).unwrap();
    let contents = files.map(|file| std::fs::read(file.unwrap().path()).unwrap());
    contents.map(|bytes| Secret(*bytes.first_chunk().unwrap())).collect()
}

pub fn host_key(machine: &Machine) -> String {
    Process::spawn(&mut machine.command(SERVER, "host-key")).finish().succeeded().remove(0)
}

/// Returns once everything that was sent to `client` so far has arrived.
fn catch_up(client: &Process) {
    client.send("tables").event("tables");
}

#[test]
fn no_other_hand_choice_token_or_share_of_the_deal_is_sent_or_logged() {
    let machine = Machine::new();
    let mut command = machine.server_command("--game sets --players 2 --rounds 1 --pace 0s");
    let server = Server::start(command.env("RUST_LOG", "trace"));
    let taps = [Tap::new(server.address), Tap::new(server.address)];
    let ann = machine.seat_json(&taps[0], "Ann");
    let bo = machine.seat_json(&server, "Bo");
    let own: HashSet<String> = strings(&ann.event("hand")["cards"]).into_iter().collect();
    let watcher = machine.client(&taps[1], "Wes", "--json --table 1 --watch");
    watcher.event("dealt");
    bo.take_turn();
    ann.event_that("chose", |chose| chose["player"] == "Bo");
    catch_up(&ann);
    catch_up(&watcher);
    bo.send("say the end of the log");
    server.expect("the end of the log");

    let [to_ann, to_watcher] = taps.each_ref().map(Tap::received);
    let log = server.lines().concat();
    assert_eq!((own.len(), cards_in(&to_ann)), (26, own.clone()));
    assert_eq!(cards_in(&to_watcher), HashSet::new());
    let words: HashSet<&str> = log.split(|c: char| !c.is_alphanumeric()).collect();
    assert!(Card::all().all(|card| !words.contains(card.code())));
    assert!(Card::all().all(|card| !log.contains(&card.to_string())));

    ann.send(&format!("pass {}", own.iter().next().unwrap())).event("result");
    let mut hidden = tokens(&machine);
    let ending = taps[0].received().into_iter().find_map(|message| match message {
        ServerMessage::Event(Event::Ended(ending)) => ending.secrets,
        _ => None,
    });
    let shares = ending.unwrap();
    hidden.extend(shares.seats.iter().flatten().chain([&shares.server]));
    assert_eq!(hidden.len(), 3 + 3);
    let told = [frames(&to_ann), frames(&to_watcher), log.into_bytes()].concat();
    assert!(!hidden.iter().any(|secret| shows(&told, secret)));
    // The same search does find what is there: Ann's own token, and her share.
    let from_ann = frames(&taps[0].sent());
    assert_eq!(hidden.iter().filter(|secret| shows(&from_ann, secret)).count(), 2);
}

#[test]
fn a_recording_shows_no_name_chat_card_code_token_or_key() {
    const NAME: &str = "Annabella Smith";
    const CHAT: &str = "meet me at midnight";
    let machine = Machine::new();
    let server = machine.server("--pace 0s");
    let key = host_key(&machine);
    // The tap sees the messages, and the proxy behind it what the network would.
    let proxy = Proxy::new(server.address);
    let tap = Tap::new(proxy.address);
    let ann = machine.seat_json(&tap, NAME);
    ann.send(&format!("host {key}")).send("new sets private rounds 1").send("bot");
    ann.send(&format!("say {CHAT}")).send("start").take_turn();
    ann.event("result");

    let mut private: Vec<Vec<u8>> = vec![NAME.into(), CHAT.into()];
    private.push(key.parse::<Secret>().unwrap().0.into());
    private.extend(tokens(&machine).iter().map(|token| token.0.into()));
    for message in tap.received() {
        match message {
            ServerMessage::Table(table) => {
                private.extend(table.code.map(|code| code.to_string().into()));
            }
            ServerMessage::Event(Event::Began(began)) => {
                let frame = frames(&[ServerMessage::Event(Event::Began(began))]);
                // It ends with the hand and its score.
                private.push(frame[frame.len() - 26..].into());
            }
            _ => {}
        }
    }
    private.sort();
    private.dedup();
    assert_eq!(private.len(), 6, "{private:?}");
    let count_in = |bytes: &[u8]| private.iter().filter(|wanted| holds(bytes, wanted)).count();
    let recording = || [proxy.sent(), proxy.received()].concat();
    assert_eq!(count_in(&[frames(&tap.sent()), frames(&tap.received())].concat()), private.len());
    assert_eq!(count_in(&recording()), 0);

    let mut careless = Peer::join(proxy.address, "Careless", Wish::Lobby);
    careless.write(&[&[0, 32], &tokens(&machine)[0].0[..]].concat());
    careless.rest();
    assert_eq!(count_in(&recording()), 1, "a planted token must be found");
}

/// What Ann is sent up to the start of play, less the game's random key.
fn opening_messages(machine: &Machine, options: &str, bots: usize) -> Vec<ServerMessage> {
    let server =
        machine.server(&format!("{options} --players {} --pace 1h --no-journal", bots + 1));
    let tap = Tap::new(server.address);
    let ann = machine.seat_json(&tap, "Ann");
    ann.write("bot\n".repeat(bots).as_bytes());
    catch_up(&ann);
    let mut messages = tap.received();
    messages.retain(|message| !matches!(message, ServerMessage::Turn(_) | ServerMessage::Pong));
    let began = messages.iter_mut().find_map(|message| match message {
        ServerMessage::Event(Event::Began(began)) => Some(began),
        _ => None,
    });
    began.unwrap().lineup.key = 0;
    messages
}

#[test]
fn twin_deals_that_differ_only_in_other_hands_and_the_seed_look_the_same() {
    let machine = Machine::new();
    let mut decks: Vec<Vec<String>> = Vec::new();
    let (one, twin) = loop {
        let deck = machine.run(&format!("deck --seed {}", decks.len()), "").succeeded();
        // At a table of 52, the first seat gets only the deck's last card.
        if let Some(earlier) = decks.iter().position(|other| other.last() == deck.last()) {
            assert_ne!(decks[earlier], deck);
            break (earlier, decks.len());
        }
        decks.push(deck);
    };
    let sent = |seed| opening_messages(&machine, &format!("--seed {seed}"), 51);
    assert_eq!(sent(one), sent(twin));
}

#[test]
fn twin_fields_that_differ_only_in_hidden_mines_look_the_same() {
    let machine = Machine::new();
    machine.write("one", "o.*.*.\n..*...\n");
    machine.write("twin", "o.*...\n..*..*\n");
    let sent = |file| opening_messages(&machine, &format!("--game race --layout {file}"), 1);
    assert_eq!(sent("one"), sent("twin"));
}
