//! docs/protocol.md and the golden bytes, held to the types that really cross the wire. bincode
//! writes positions and not names, so these are what notices a change; after a release, any change
//! also needs a new `channel::VERSION`.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;

use serde_json::Value;
use switch_games::{ClientMessage, ServerMessage};
use switch_protocol::frame::{self, Decoder, Message};

use super::keys::join_arguments;
use crate::harness::{Machine, Peer, Process};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn page() -> String {
    std::fs::read_to_string(format!("{ROOT}/docs/protocol.md")).unwrap()
}

/// The lines of the page's blocks in this `language`, without their comments.
fn fenced<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let blocks = page.split("```").filter_map(|block| block.strip_prefix(language));
    let lines = blocks.flat_map(str::lines).filter_map(|line| line.split(" -- ").next());
    lines.map(str::trim_end).filter(|line| !line.is_empty()).collect()
}

/// Every named type, as the page's tracer finds it: `{"is": KIND, "of": PARTS}`.
fn schema() -> Value {
    serde_json::to_value(switch_web::Schema::of_messages().unwrap()).unwrap()
}

fn kind(shape: &Value) -> &str {
    shape["is"].as_str().unwrap()
}

fn parts(shape: &Value) -> &[Value] {
    shape["of"].as_array().unwrap()
}

/// Encodings of `shape` that between them hold every variant of every type not yet `seen`.
fn samples(shape: &Value, schema: &Value, seen: &mut HashSet<String>) -> Vec<Vec<u8>> {
    let mut after = |first: usize, inner: &Value| -> Vec<Vec<u8>> {
        let rests = samples(inner, schema, seen);
        rests.iter().map(|rest| [&[first as u8], &rest[..]].concat()).collect()
    };
    match kind(shape) {
        "unit" => vec![vec![]],
        "bool" => vec![vec![1]],
        "byte" => vec![vec![2]],
        // It is a valid side of a field, and number of mines.
        "count" | "signed" => vec![vec![9]],
        "wide" => vec![[&[253], &(1_u64 << 40).to_le_bytes()[..]].concat()],
        "float" => vec![0.25_f64.to_le_bytes().into()],
        // It is a valid name and table code.
        "string" => vec![b"\x08ABCDEFGH".into()],
        "option" | "list" => after(1, &shape["of"]),
        "enum" => {
            let variants = parts(shape).iter().enumerate();
            variants.flat_map(|(number, variant)| after(number, &variant[1])).collect()
        }
        "array" => {
            let count = shape["of"][1].as_u64().unwrap() as usize;
            samples(&shape["of"][0], schema, seen).iter().map(|item| item.repeat(count)).collect()
        }
        "tuple" => in_turn(parts(shape).iter().map(|part| samples(part, schema, seen))),
        "struct" => in_turn(parts(shape).iter().map(|field| samples(&field[1], schema, seen))),
        "named" => {
            let name = shape["of"].as_str().unwrap();
            let is_new = seen.insert(name.into());
            let mut all = samples(&schema[name], schema, seen);
            all.truncate(if is_new { usize::MAX } else { 1 });
            all
        }
        other => panic!("no sample of {other}"),
    }
}

/// Each field goes through its samples, and then keeps its last.
fn in_turn(fields: impl Iterator<Item = Vec<Vec<u8>>>) -> Vec<Vec<u8>> {
    let fields: Vec<_> = fields.collect();
    let row = |n: usize| fields.iter().flat_map(|all| all[n.min(all.len() - 1)].clone()).collect();
    (0..fields.iter().map(Vec::len).max().unwrap_or(1)).map(row).collect()
}

/// Each line of the file is a frame in hexadecimal, a space, and the same message as JSON.
fn check_golden<M: Message>(name: &str, file: &str) {
    let schema = schema();
    let mut lines = String::new();
    for body in samples(&schema[name], &schema, &mut HashSet::new()) {
        let (message, _) = M::decode_limited(&body).unwrap_or_else(|| panic!("{body:?}"));
        let mut frame = Vec::new();
        frame::encode(&message, &mut frame);
        assert!(frame.ends_with(&body), "{body:?} is written as {frame:?}");
        for byte in frame {
            write!(lines, "{byte:02x}").unwrap();
        }
        writeln!(lines, " {}", serde_json::to_string(&message).unwrap()).unwrap();
    }
    let path = format!("{ROOT}/protocol/tests/vectors/{file}");
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(&path, &lines).unwrap();
    }
    let golden = std::fs::read_to_string(path).unwrap();
    assert!(golden.lines().eq(lines.lines()), "the wire has changed; BLESS=1 rewrites {file}");
}

#[test]
fn every_variant_has_its_golden_bytes() {
    check_golden::<ClientMessage>("ClientMessage", "client-messages.txt");
    check_golden::<ServerMessage>("ServerMessage", "server-messages.txt");
}

/// `shape` in the page's notation. A field or a variant begins with its name.
fn notation(shape: &Value) -> String {
    let member = |part: &Value| format!("{} {}", part[0].as_str().unwrap(), notation(&part[1]));
    match kind(shape) {
        "unit" => String::new(),
        "byte" => "u8".into(),
        "count" => "uint".into(),
        "signed" => "int".into(),
        "wide" => "u64".into(),
        "float" => "f64".into(),
        "named" => shape["of"].as_str().unwrap().into(),
        "option" => format!("{} ?", notation(&shape["of"])),
        "list" => format!("[ {} ]", notation(&shape["of"])),
        "array" => format!("[ {} ; {} ]", notation(&shape["of"][0]), shape["of"][1]),
        "tuple" => parts(shape).iter().map(notation).collect::<Vec<_>>().join(" "),
        "struct" => parts(shape).iter().map(member).collect::<Vec<_>>().join(" "),
        "enum" => {
            let numbered = |(number, variant)| format!("{number} {}", member(variant));
            parts(shape).iter().enumerate().map(numbered).collect::<Vec<_>>().join(" ")
        }
        plain => plain.into(),
    }
}

/// Round brackets and commas group nothing that the bytes show.
fn words(text: &str) -> Vec<String> {
    let mut spaced = text.replace(['(', ')', ',', '=', '`'], " ");
    for mark in ["[", "]", ";", "?"] {
        spaced = spaced.replace(mark, &format!(" {mark} "));
    }
    spaced.split_whitespace().map(String::from).collect()
}

/// The types of the page's listings, and of its table of the types that each game has its own of.
fn documented(page: &str) -> BTreeMap<String, Vec<String>> {
    let mut types: BTreeMap<String, Vec<String>> = BTreeMap::new();
    let mut name = String::new();
    for line in fenced(page, "types") {
        let mut words = words(line);
        if !line.starts_with(' ') {
            name = words.remove(0);
        }
        types.entry(name.clone()).or_default().extend(words);
    }
    let table = page.lines().skip_while(|line| !line.starts_with("| Type | 0 "));
    let rows: Vec<Vec<Vec<String>>> = table
        .take_while(|line| !line.is_empty())
        .map(|line| line.split('|').skip(1).map(words).collect())
        .collect();
    for row in &rows[2..] {
        let variants = types.entry(row[0][0].clone()).or_default();
        for (games, cell) in rows[0].iter().zip(row).skip(1) {
            variants.extend(games.chunks(2).flat_map(|game| [game, cell].concat()));
        }
    }
    types
}

#[test]
fn the_page_lists_every_field_and_variant_in_its_place() {
    let schema = schema();
    let documented = documented(&page());
    // The page also has names, such as `Card`, for what the schema knows only as plain numbers.
    let spelt_out = |words: &[String]| -> String {
        let mut spelt = Vec::new();
        for (index, word) in words.iter().enumerate() {
            let is_variant = index > 0 && words[index - 1].parse::<u8>().is_ok();
            match documented.get(word) {
                Some(meaning) if !is_variant && schema.get(word).is_none() => spelt.extend(meaning),
                _ => spelt.push(word),
            }
        }
        spelt.into_iter().cloned().collect::<Vec<_>>().join(" ")
    };
    for (name, shape) in schema.as_object().unwrap() {
        let listed = documented.get(name).map(|words| spelt_out(words));
        assert_eq!(listed, Some(words(&notation(shape)).join(" ")), "{name} in docs/protocol.md");
    }
}

#[test]
fn the_pages_sample_visit_is_what_a_server_does() {
    let machine = Machine::new();
    let server = machine.server("--game sets");
    let mut peer = Peer::connect(server.address);
    let mut expected = Decoder::<ServerMessage>::default();
    for line in fenced(&page(), "frames") {
        let digits = line[1..].replace(' ', "");
        let byte = |at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap();
        let bytes: Vec<u8> = (0..digits.len()).step_by(2).map(byte).collect();
        if line.starts_with('>') {
            peer.send_frames(&bytes);
        } else {
            expected.feed(&bytes, |message| assert_eq!(peer.receive(), Some(message))).unwrap();
        }
    }
    assert_eq!(peer.rest(), []);
}

#[test]
#[ignore = "needs a python3 that has examples/requirements.txt"]
fn the_python_client_plays_a_game_and_accepts_no_other_key() {
    let machine = Machine::new();
    let server = machine.server("--pace 0s --rounds 3 --turn-time 1h");
    let play = |arguments: &str| {
        let mut python = machine.command("python3", "");
        python.arg(format!("{ROOT}/examples/client.py")).args(arguments.split(' '));
        Process::spawn(&mut python).wait()
    };
    let told = play(join_arguments(&server.expect("switch-client "))).succeeded();
    assert!(told[0].starts_with("Passed 3 cards. Scores: ["), "{told:?}");
    server.expect("Winner is: ");
    let refused = play(&format!("{server} --key {}", "0".repeat(20)));
    assert!(refused.code == Some(1) && refused.stderr[0].contains("another key"), "{refused:?}");
}
