//! Layouts as text and as MBF: what is accepted reads back as itself, in either form.
#![no_main]

use switch_rules::mines::Layout;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for read in [Layout::from_mbf(bytes), Layout::from_text(&String::from_utf8_lossy(bytes))] {
        match read {
            Ok(layout) => check(&layout),
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
    }
});

fn check(layout: &Layout) {
    let size = layout.size();
    assert_eq!(layout.mines().count(), size.mines());
    assert!((1..=size.safe_cells()).contains(&layout.bbbv()));
    assert_eq!(Layout::from_text(&layout.to_string()).as_ref(), Ok(layout));
    let from_mbf = Layout::from_mbf(&layout.to_mbf()).expect("an MBF file that we wrote");
    assert!(from_mbf.size() == size && from_mbf.mines().eq(layout.mines()));
}
