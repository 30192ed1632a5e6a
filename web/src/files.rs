//! The page's files, built into the program and kept as gzip.

use std::io::Read;

use flate2::read::GzDecoder;
use hyper::body::Bytes;

/// Each file's path in a URL, and its bytes. `build.rs` makes the table.
const EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

const HTML: &str = "text/html; charset=utf-8";
const SVG: &str = "image/svg+xml";

/// One of the page's files.
pub struct File {
    pub media_type: &'static str,
    pub gzip: Bytes,
}

impl File {
    pub fn embedded(path: &str) -> Option<Self> {
        let &(_, gzip) = EMBEDDED.iter().find(|&&(name, _)| name == path)?;
        Some(Self::new(path, Bytes::from_static(gzip)))
    }

    pub fn new(path: &str, gzip: Bytes) -> Self {
        let media_type = match path.rsplit('.').next() {
            Some("css") => "text/css",
            Some("js") => "text/javascript",
            Some("svg") => SVG,
            _ => HTML,
        };
        Self { media_type, gzip }
    }

    /// A policy binds only a document, and would be wasted on a script or a style sheet.
    pub fn is_document(&self) -> bool {
        [HTML, SVG].contains(&self.media_type)
    }

    /// For the rare client that takes no gzip.
    pub fn plain(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        GzDecoder::new(&*self.gzip).read_to_end(&mut bytes).expect("this program packed the file");
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Site, catalogue};

    #[test]
    fn the_whole_page_is_under_100_kb_as_sent() {
        let embedded: usize = EMBEDDED.iter().map(|(_, gzip)| gzip.len()).sum();
        let sent = embedded + catalogue::gzip(&Site::example()).len();
        assert!(sent < 100_000, "{sent} bytes");
    }

    #[test]
    fn the_index_names_every_module_and_holds_the_sprites() {
        let index = String::from_utf8(File::embedded("/").unwrap().plain()).unwrap();
        for (path, _) in EMBEDDED.iter().filter(|(path, _)| path.ends_with(".js")) {
            assert!(index.contains(&format!("href=\"{path}\"")), "{path}");
        }
        for kind in switch_games::Kind::ALL {
            assert!(index.contains(&format!("id=\"icon-{kind}\"")), "{kind} has no icon");
        }
    }
}
