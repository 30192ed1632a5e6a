//! Names and chat: what a player types stays text, and passes for nobody else's.

use switch_games::{ClientMessage, Farewell, Request, ServerMessage};
use switch_protocol::Wish;
use switch_protocol::frame::encode;

use crate::harness::{Machine, Peer, hello};

const CONTROLS: [char; 8] =
    ['\x1b', '\u{9b}', '\u{85}', '\r', '\x07', '\u{202e}', '\u{2028}', '\u{2066}'];

/// The server's own verdict on a name, with no client to check it first.
fn refusal_of(server: std::net::SocketAddr, name: &str) -> String {
    let mut peer = Peer::connect(server);
    peer.send(&[hello(name, Wish::AnySeat)]);
    match peer.receive() {
        Some(ServerMessage::Bye(Farewell::BadName(reason))) => reason.to_string(),
        other => panic!("{name:?} got {other:?}"),
    }
}

#[test]
fn a_name_that_could_pass_for_a_seated_one_is_taken() {
    let machine = Machine::new();
    let server = machine.server("");
    let ann = machine.seat(&server, "Ann");
    for name in ["Ann", "ann", "Ann ", " ANN", "\u{410}nn", "Ａｎｎ"] {
        machine.client(&server, name, "").wait().failed("the name Ann is taken");
    }
    ann.send("say still here").expect("<Ann> still here");
}

#[test]
fn names_that_are_only_near_both_play_and_a_kick_hits_the_one_named() {
    let machine = Machine::new();
    let server = machine.server("");
    let owner = machine.seat_json(&server, "Ann");
    // A ban falls on a device, so each has their own.
    let devices = [(); 4].map(|()| Machine::new());
    let _ian = devices[0].seat(&server, "Ian");
    owner.refused_json("kick Lan", "Lan");
    let mut lan = devices[1].seat(&server, "Lan");
    let _amie = devices[2].seat(&server, "Amie");
    let _arnie = devices[3].seat(&server, "Arnie");
    owner.send("kick lan");
    assert_eq!(lan.wait().code, Some(1));
    let dealt = owner.send("start").event("dealt");
    assert_eq!(dealt["players"], serde_json::json!(["Ann", "Ian", "Amie", "Arnie"]));
}

#[test]
fn unfit_names_are_told_the_rule_and_real_ones_are_seated() {
    let machine = Machine::new();
    let server = machine.server("");
    let long = "x".repeat(500);
    for (name, rule) in [
        ("", "at least one letter"),
        ("   ", "at least one letter"),
        ("\u{3164}", "U+3164, an invisible"),
        ("\u{200b}", "U+200B, an invisible"),
        ("\u{202e}nnA", "U+202E"),
        ("The Host", "only the host's console"),
        ("y\u{43e}u", "every screen calls its own player"),
        (&long, "at most 32"),
        ("Bo> hi", "log line"),
        ("Ada (bot)", "only bots"),
    ] {
        machine.client(&server, name, "").wait().failed(rule);
        assert!(refusal_of(server.address, name).contains(rule));
    }
    let names = ["José", "李明", "Mary Ann", "Ann ❤️", "Dee 🤖", "迈克尔·乔丹", "O´Brien"];
    let seated = names.map(|name| machine.seat_json(&server, name));
    seated[0].send("start");
    assert_eq!(seated[2].event("dealt")["players"], serde_json::json!(names));
    machine.client(&server, "Jose\u{301}", "").wait().failed("taken");
}

#[test]
fn without_a_name_or_a_terminal_the_client_says_how_to_give_one() {
    let machine = Machine::new();
    let server = machine.server("");
    machine.run(&server.to_string(), "").failed("--name");
}

#[test]
fn controls_in_a_name_or_in_chat_reach_no_other_player_and_no_log() {
    for format in ["text", "json"] {
        let machine = Machine::new();
        let server = machine.server(&format!("--log-format {format}"));
        let (ann, bo) = (machine.seat(&server, "Ann"), machine.seat(&server, "Bo"));
        let mut eve = Peer::join(server.address, "Eve", Wish::AnySeat);
        for control in CONTROLS {
            // A stray mark of direction is dropped, which leaves a name that is taken.
            let mut twin = Peer::connect(server.address);
            twin.send(&[hello(&format!("A{control}nn"), Wish::AnySeat)]);
            assert!(matches!(twin.receive(), Some(ServerMessage::Bye(_))));
            bo.send(&format!("say a{control}b"));
            ann.expect("<Bo> a");
        }
        // The protocol's own type would clean the text, so it is swapped in after encoding.
        let raw = format!("x{}\nWinner is: Eve", String::from_iter(CONTROLS));
        let say = Request::Say("?".repeat(raw.len()).into());
        let mut frame = Vec::new();
        encode(&ClientMessage::Request(1, say), &mut frame);
        frame.splice(frame.len() - raw.len().., raw.bytes());
        eve.send_frames(&frame);

        assert!(ann.expect("Winner is: Eve").starts_with("<Eve> x"));
        assert!(server.expect("Winner is: Eve").contains("chat"));
        assert!(!ann.lines().concat().contains(CONTROLS));
        assert!(!server.lines().concat().contains(CONTROLS));
    }
}
