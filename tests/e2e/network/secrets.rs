//! What reaches a player, a spectator and the host's log before a game ends.

use std::collections::HashSet;

use switch_protocol::cards::Card;
use switch_protocol::frame::Decoder;
use switch_protocol::{Event, ServerMessage, Shown};

use crate::harness::{Machine, Process, Proxy, Server, strings};

fn decode(bytes: &[u8]) -> Vec<ServerMessage> {
    let mut messages = Vec::new();
    Decoder::default().feed(bytes, |message| messages.push(message)).unwrap();
    messages
}

/// Every card that the messages name, in any field.
fn cards_in(bytes: &[u8]) -> HashSet<String> {
    let json = serde_json::to_string(&decode(bytes)).unwrap();
    Card::all()
        .map(|card| card.code().to_owned())
        .filter(|code| json.contains(&format!("\"{code}\"")))
        .collect()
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
    let proxies = [Proxy::new(server.address), Proxy::new(server.address)];
    let (ann, bo) = (machine.seat_json(&proxies[0], "Ann"), machine.seat_json(&server, "Bo"));
    let own: HashSet<String> = strings(&ann.event("hand")["cards"]).into_iter().collect();
    let watcher = machine.client(&proxies[1], "Wes", "--json --table 1 --watch");
    watcher.event("dealt");
    bo.take_turn();
    ann.event_that("chose", |chose| chose["player"] == "Bo");
    [&ann, &watcher].into_iter().for_each(catch_up);
    bo.send("say the end of the log");
    server.expect("the end of the log");

    let [to_ann, to_watcher] = proxies.each_ref().map(Proxy::received);
    let log = server.lines().concat();
    assert_eq!((own.len(), cards_in(&to_ann)), (26, own.clone()));
    assert_eq!(cards_in(&to_watcher), HashSet::new());
    let words: HashSet<&str> = log.split(|c: char| !c.is_alphanumeric()).collect();
    assert!(Card::all().all(|card| !words.contains(card.code())));
    assert!(Card::all().all(|card| !log.contains(&card.to_string())));

    ann.send(&format!("pass {}", own.iter().next().unwrap())).event("result");
    let tokens = std::fs::read_dir(machine.data_dir().join("tokens")).unwrap();
    let mut hidden: Vec<Vec<u8>> =
        tokens.map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
    for message in decode(&proxies[0].received()) {
        if let ServerMessage::Event(Event::Ended(ending)) = message
            && let Shown::Hands { secrets: Some(secrets), .. } = ending.shown
        {
            let shares = secrets.seats.iter().flatten().chain([&secrets.server]);
            hidden.extend(shares.map(|share| share.0.to_vec()));
        }
    }
    assert_eq!(hidden.len(), 3 + 3);
    for secret in hidden {
        assert!([&to_ann, &to_watcher].iter().all(|sent| sent.windows(32).all(|at| at != secret)));
        assert!(
            !log.contains(&secret.iter().map(|byte| format!("{byte:02x}")).collect::<String>())
        );
    }
}

/// What Ann is sent up to the start of play, less the game's random key.
fn opening_messages(machine: &Machine, options: &str, bots: usize) -> Vec<ServerMessage> {
    let server =
        machine.server(&format!("{options} --players {} --pace 1h --no-journal", bots + 1));
    let proxy = Proxy::new(server.address);
    let ann = machine.seat_json(&proxy, "Ann");
    ann.write("bot\n".repeat(bots).as_bytes());
    catch_up(&ann);
    let mut messages = decode(&proxy.received());
    messages
        .retain(|message| !matches!(message, ServerMessage::Clock { .. } | ServerMessage::Pong));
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
