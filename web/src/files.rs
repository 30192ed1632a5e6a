//! The page's files, built into the program.

pub const SVG: &str = "image/svg+xml";

macro_rules! embedded {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embedded![
    "base.css",
    "cards.css",
    "cards.js",
    "circle.js",
    "dom.js",
    "fill.js",
    "flag.svg",
    "grid.js",
    "hand.js",
    "icon.svg",
    "index.html",
    "link.js",
    "lobby.js",
    "log.js",
    "main.js",
    "memory.js",
    "menu.js",
    "mine.svg",
    "mines.css",
    "mines.js",
    "pace.js",
    "records.js",
    "result.js",
    "screens.css",
    "sheet.js",
    "sweep.js",
    "table.js"
];

/// The media type and text of the file at `path`.
pub fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let &(name, text) = FILES.iter().find(|&&(name, _)| name == wanted)?;
    let media_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        _ => SVG,
    };
    Some((media_type, text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_of_the_page_is_served_and_together_they_are_under_100_kb() {
        let mut bytes = 0;
        for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/page")).unwrap() {
            let name = file.unwrap().file_name().into_string().unwrap();
            if !name.ends_with(".d.ts") && !name.starts_with('.') {
                bytes += find(&format!("/{name}")).expect(&name).1.len();
            }
        }
        assert!(bytes < 100_000, "{bytes}");
    }
}
