//! Where fields come from: `switch-client field`, the field options, and `--layout`.

use serde_json::{Value, json};

use crate::harness::{CLIENT, Machine, Process, strings};

fn layouts(machine: &Machine, options: &str) -> Vec<Vec<String>> {
    let lines = machine.run(&format!("field {options}"), "").succeeded();
    lines.split(String::is_empty).map(<[String]>::to_vec).collect()
}

/// The `field` event of a solo game after `moves`.
fn field_after(machine: &Machine, options: &str, moves: &str) -> Value {
    let mut command = machine.command(CLIENT, &format!("solo --json --game mines {options}"));
    Process::spawn(&mut command).write(moves.as_bytes()).field()
}

/// The first cell marked `mark`, as it is typed.
fn find(layout: &[String], mark: char) -> String {
    let cell = |(row, text): (usize, &String)| Some(format!("{row} {}", text.find(mark)? + 1));
    (1..).zip(layout).find_map(cell).unwrap()
}

#[test]
fn field_prints_layouts_of_the_size_and_placement_asked_for() {
    let machine = Machine::new();
    for (options, shape) in [
        ("", [9, 9, 10, 1]),
        ("--level intermediate --placement opening", [16, 16, 40, 1]),
        ("--level EXPERT", [16, 30, 99, 1]),
        ("--rows 3 --cols 255 --mines 700 --placement anywhere", [3, 255, 700, 0]),
    ] {
        let printed = layouts(&machine, &format!("{options} --count 3"));
        assert!(printed.len() == 3 && printed[0] != printed[1]);
        for rows in printed {
            let count = |mark| rows.concat().matches(mark).count();
            assert_eq!([rows.len(), rows[0].len(), count('*'), count('o')], shape);
            assert_eq!(count('.') + shape[2] + shape[3], shape[0] * shape[1]);
        }
    }
    assert_ne!(layouts(&machine, ""), layouts(&machine, ""));
}

#[test]
fn a_seed_fixes_the_field_that_is_printed_and_the_one_that_is_played() {
    let machine = Machine::new();
    let layout = layouts(&machine, "--seed -7 --level expert").remove(0);
    assert_ne!(layout, layouts(&machine, "--seed 7 --level expert")[0]);
    machine.write("saved", layout.join("\n"));
    let lose = format!("step {}\n", find(&layout, '*'));
    let rows = field_after(&machine, "--seed -7 --level expert", &lose)["rows"].clone();
    let mines =
        |rows: &[String]| rows.concat().chars().map(|c| "*X".contains(c)).collect::<Vec<_>>();
    assert_eq!(mines(&strings(&rows)), mines(&layout));
    assert_eq!(field_after(&machine, "--layout saved", &lose)["rows"], rows);
}

#[test]
fn only_a_field_placed_anywhere_starts_without_an_opening() {
    let machine = Machine::new();
    for placement in ["no-guess", "opening", "anywhere"] {
        let options = format!("--rows 8 --cols 12 --mines 9 --placement {placement}");
        let field = field_after(&machine, &options, "");
        let rows = strings(&field["rows"]);
        assert_eq!((rows.len(), rows[0].len(), &field["mines"]), (8, 12, &json!(9)));
        assert_eq!(rows.concat().contains('0'), placement != "anywhere");
    }
}

pub const ALWAYS_A_GUESS: &str = "--rows 2 --cols 2 --mines 1";

#[test]
fn a_no_guess_field_that_cannot_be_made_is_refused_with_the_way_out() {
    let machine = Machine::new();
    machine.run(&format!("field {ALWAYS_A_GUESS}"), "").failed("--placement opening");
    machine.run(&format!("solo --game mines {ALWAYS_A_GUESS}"), "").failed("--placement opening");
    let server = machine.server("--game mines");
    let ann = machine.seat(&server, "Ann");
    ann.send("new mines rows 2 cols 2 mines 1").refused("start", "no no-guess field");
    ann.send("new mines rows 2 cols 2 mines 1 opening").send("start").expect("Mines left: 1");
}

#[test]
fn a_text_layout_reads_the_same_however_it_was_saved() {
    let machine = Machine::new();
    let utf16: Vec<u8> =
        "\u{feff}o.*\r\n...\r\n*..\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [
        b"o.*\n...\n*..".as_slice(),
        b"o.*\r\n...\r\n*..\r\n",
        b"\xef\xbb\xbf\r\n\no.*  \n...\t\n*.. \n\n \n",
        &utf16,
        b"3 3 2\no . *\n. . .\n* . .\n",
        b"o01\n000\n100\n",
    ] {
        machine.write("saved.txt", saved);
        let field = field_after(&machine, "--layout saved.txt", "");
        assert_eq!((&field["rows"], &field["mines"]), (&json!(["01#", "12#", "###"]), &json!(2)));
    }
}

#[test]
fn the_board_of_a_replay_is_played() {
    let machine = Machine::new();
    let header =
        "RawVF_Version: Rev2\r\nPlayer: Ren\u{e9}\r\nWidth: 4\r\nHeight: 2\r\nMines: 2\r\n";
    let rest = "Board:\r\n000*\r\n0*00\r\nEvents:\r\n0.00 start\r\n0.00 lc 1 1 (8 8)\r\n";
    machine.write("won.rawvf", [header, rest].concat());
    let field = field_after(&machine, "--layout won.rawvf", "step 1 4\n");
    assert_eq!(field["rows"], json!(["###X", "#*##"]));
}

#[test]
fn an_mbf_file_is_columns_first_and_can_be_written() {
    let machine = Machine::new();
    machine.write("small.MBF", [4, 2, 0, 2, 3, 0, 1, 1]);
    let field = field_after(&machine, "--layout small.MBF", "step 1 4\n");
    assert_eq!(field["rows"], json!(["###X", "#*##"]));

    machine.run("field --seed 1 --mbf made.mbf", "").succeeded();
    let lose = format!("step {}\n", find(&layouts(&machine, "--seed 1")[0], '*'));
    let field = field_after(&machine, "--layout made.mbf", &lose);
    assert_eq!((&field["state"], &field["mines"]), (&json!("dead"), &json!(10)));
}

#[test]
fn a_bad_layout_is_refused_with_its_line_or_its_limit() {
    let machine = Machine::new();
    let (wide, tall, huge) = (".".repeat(256), ".\n".repeat(256), ".".repeat(17 << 20));
    let cases: [(&str, &[u8], &str); 13] = [
        ("a", b"", "empty"),
        ("a", b"...\n..\n", "line 2"),
        ("a", b"\n...\n.x.\n", "line 3, column 2"),
        ("a", b"3 3\n...\n.*.\n", "line 1 gives a size that the rows do not have"),
        ("a", b"o..\n..o\n", "second `o`"),
        ("a", b"**\n**\n", "at most 3"),
        ("a", wide.as_bytes(), "255"),
        ("a", tall.as_bytes(), "255"),
        ("a", huge.as_bytes(), "limit"),
        ("a.mbf", &[9, 9], "cut off"),
        ("a.mbf", &[9, 9, 0, 2, 1, 1, 2], "cut off"),
        ("a.mbf", &[9, 9, 0, 1, 9, 0], "off the field"),
        ("a.mbf", &[9, 9, 0, 2, 1, 1, 1, 1], "repeats"),
    ];
    for (name, contents, cause) in cases {
        machine.write(name, contents);
        let mut server = machine.server_command(&format!("--game mines --layout {name}"));
        Process::spawn(&mut server).wait().failed(cause);
    }
}
