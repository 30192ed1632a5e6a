//! Layouts as text, MBF and JSON: as people save them, broken, and at random.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use switch_rules::mines::{Cell, Layout, LayoutError, Placement, generate};

use crate::fields::{seed, size};

fn layouts() -> impl Strategy<Value = Layout> {
    let placements = prop_oneof![Just(Placement::Opening), Just(Placement::Anywhere)];
    (1..25u64, 1..25u64, any::<u64>(), placements).prop_map(|(rows, cols, number, placement)| {
        generate(size(rows, cols, number % (rows * cols)), placement, seed(number)).unwrap()
    })
}

#[test]
fn broken_text_names_the_line_and_the_cause() {
    let cases = [
        (" \r\n\n", "the layout is empty"),
        ("\n...\n..\n", "line 3 has 2 cells but the first row has 3"),
        ("..\n .x", "line 2, column 3: 'x' is not"),
        ("..* .*. *..", "line 1 has some cells together and some apart"),
        ("#..\n...", "line 1, column 1: '#' is not"),
        ("..ab.\n.....", "line 1, column 3: 'a' is not"),
        ("00ab0\n00000", "line 1, column 3: 'a' is not"),
        ("0,0,1\n0,Infinity,0", "line 2, column 3: 'I' is not"),
        ("xxoxx\n.....", "line 1, column 1: 'x' is not"),
        ("3 3\n..*\n...", "line 1 gives a size that the rows do not have: they are 2 by 3 with 1"),
        ("\n2x3/2\n001\n000", "line 2 gives a size"),
        ("Height: 2\nWidth: 2\nBoard:\n00*\n000", "line 2 gives a size"),
        ("..*\n...\nMines: 2", "line 3 gives a size"),
        ("..*\n1..", "line 2, column 1: 1 is not the number of mines round it, which is 0"),
        ("0 0 2\n0 0 0\n0 0 0", "line 1 gives a size"),
        ("..\nField two\n..", "line 2 ends the field but more rows follow"),
        (".\u{1b}", "line 1, column 2: '\\u{1b}' is not"),
        ("o.\n.o", "line 2 has a second `o`"),
        ("..\n\n..", "line 2 ends the field but more rows follow"),
        ("**\n**", "4 mines are too many"),
        (&".".repeat(256), "line 1: a field has at most 255 rows and 255 columns"),
        (&".\n".repeat(10_000), "line 256: a field has at most 255 rows"),
    ];
    for (text, cause) in cases {
        let message = Layout::from_text(text).unwrap_err().to_string();
        assert!(message.starts_with(cause), "{message}");
    }
}

#[test]
fn a_field_reads_the_same_whoever_wrote_it() {
    let rawvf = "RawVF_Version: Rev5\nProgram: Vienna Minesweeper\nVersion: 0.52.3\nPlayer: A. B.\n\
                 Level: Custom\nWidth: 4\nHeight: 3\nMines: 2\n3BV: 4\nMarks: Off\nBoard:\n\
                 000*\n0*00\n0000\nEvents:\n0.00 start\n0.00 lc 1 1 (8 8)\n0.08 lr 1 1 (8 8)\n";
    for text in [
        "3 4\n...*\n.*..\n....",
        "4 3 2\n\n...*\n.*..\n....",
        "4x3/2\n…*\n.*..\n….",
        "3 by 4 with 2 mines\n. . . *\n. * . .\n. . . .",
        "# Friday's field\nrows=3 cols=4 mines=2\n...*\n.*..\n....\n\nMade by Ann",
        "0001\n0100\n0000",
        "3 4 2\n0 0 0 1\n0 1 0 0\n0 0 0 0",
        "0,0,0,1,\r\n0,1,0,0,\r\n0,0,0,0,\r\n,,,,\r\n",
        "\".\";\".\";\".\";\"*\"\n.\t*\t.\t.\n|.|.|.|.|",
        "112*\n1*21\n1110",
        "```text\n０００１\n０１００\n００００\n```",
        rawvf,
    ] {
        let read = Layout::from_text(text).map(|layout| layout.to_string());
        assert_eq!(read.as_deref(), Ok("...*\n.*..\n...."), "{text}");
    }
}

#[test]
fn broken_mbf_names_the_cause() {
    let cases: [(&[u8], &str); 7] = [
        (&[3, 2], "the MBF file is cut off: it has 2 bytes and needs 4"),
        (&[3, 2, 0, 2, 0, 0, 1], "the MBF file is cut off: it has 7 bytes and needs 8"),
        (&[3, 2, 0, 0, 9], "the MBF file has 5 bytes but"),
        (&[0, 2, 0, 0], "a field has 1 to 255 rows"),
        (&[3, 2, 1, 0], "256 mines are too many"),
        (&[3, 2, 0, 1, 0, 2], "mine 1 of the MBF file: cell 3 1 is off the field"),
        (&[3, 2, 0, 2, 2, 1, 2, 1], "mine 2 of the MBF file repeats cell 2 3"),
    ];
    for (bytes, cause) in cases {
        let message = Layout::from_mbf(bytes).unwrap_err().to_string();
        assert!(message.starts_with(cause), "{message}");
    }
}

#[test]
fn json_is_a_list_of_rows_and_is_checked() {
    let layout = Layout::from_text("*.\n.o").unwrap();
    assert_eq!(layout.opening(), Some(Cell { row: 1, col: 1 }));
    assert_eq!(serde_json::to_string(&layout).unwrap(), r#"["*.",".o"]"#);
    for broken in ["[]", r#"["..","."]"#, r#"["*"]"#, r#"[".\n."]"#] {
        assert!(serde_json::from_str::<Layout>(broken).is_err(), "{broken}");
    }
}

#[test]
fn the_largest_field_survives_both_formats() {
    let layout = generate(size(255, 255, 65_024), Placement::Anywhere, seed(1)).unwrap();
    assert_eq!(Layout::from_text(&layout.to_string()).as_ref(), Ok(&layout));
    assert_eq!(Layout::from_mbf(&layout.to_mbf()), Ok(layout));
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn text_as_people_save_it_reads_like_clean_text(
        layout in layouts(),
        before in "\u{feff}?( ?\r?\n){0,3}",
        line_end in "[ \t]{0,2}(\r?\n|\r)",
        after in "[ \r\n]{0,5}",
    ) {
        let saved = before + &layout.to_string().replace('\n', &line_end) + &after;
        prop_assert_eq!(Layout::from_text(&saved), Ok(layout));
    }

    /// The short fields matter here, whose first row could pass for a size line and the other way.
    #[test]
    fn a_size_line_is_never_taken_for_a_row(
        layout in layouts(),
        has_size_line: bool,
        is_binary: bool,
        between in "[ ,\t]?",
    ) {
        let size = layout.size();
        prop_assume!(size.cells() > 1);
        let rows = layout.to_string();
        let rows = if is_binary { rows.replace('.', "0").replace('*', "1") } else { rows };
        let mut text = String::new();
        if has_size_line {
            text = format!("{} {} {}\n", size.rows(), size.cols(), size.mines());
        }
        text.extend(rows.chars().map(|symbol| format!("{symbol}{between}")));
        prop_assert_eq!(Layout::from_text(&text), Ok(layout));
    }

    #[test]
    fn json_keeps_a_layout_and_mbf_all_but_its_opening(layout in layouts()) {
        let json = serde_json::to_string(&layout).unwrap();
        prop_assert_eq!(&serde_json::from_str::<Layout>(&json).unwrap(), &layout);
        let read = Layout::from_mbf(&layout.to_mbf()).unwrap();
        prop_assert_eq!(read.to_string(), layout.to_string().replace('o', "."));
    }

    #[test]
    fn an_mbf_file_cut_anywhere_is_called_cut_off(layout in layouts(), cut: prop::sample::Index) {
        let bytes = layout.to_mbf();
        let read = Layout::from_mbf(&bytes[..cut.index(bytes.len())]);
        prop_assert!(matches!(read, Err(LayoutError::CutOff { .. })), "{read:?}");
    }

    #[test]
    fn any_text_is_refused_or_read_cell_for_cell(text in "([.*]{2}\n|[.*o \r\né]){0,6}") {
        if let Ok(layout) = Layout::from_text(&text) {
            let rows = text.replace(' ', "");
            prop_assert_eq!(layout.to_string(), Vec::from_iter(rows.split_whitespace()).join("\n"));
        }
    }

    #[test]
    fn a_damaged_mbf_file_is_refused_or_read_in_full(
        layout in layouts(),
        place: prop::sample::Index,
        byte in 0..30u8,
    ) {
        let mut bytes = layout.to_mbf();
        *place.get_mut(&mut bytes) = byte;
        if let Ok(read) = Layout::from_mbf(&bytes) {
            prop_assert_eq!(4 + 2 * read.mines().count(), bytes.len());
        }
    }
}
