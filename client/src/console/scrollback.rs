//! Reading an emulated terminal, for the tests here and those that drive the real programs.

/// Every row that has been shown, those that have scrolled away too.
pub fn all_rows(screen: &mut vt100::Screen) -> Vec<String> {
    let mut rows = Vec::new();
    for back in (1..=screen.scrollback_len()).rev() {
        screen.set_scrollback(back);
        rows.extend(screen.rows(0, u16::MAX).next());
    }
    screen.set_scrollback(0);
    rows.extend(screen.rows(0, u16::MAX));
    rows
}
