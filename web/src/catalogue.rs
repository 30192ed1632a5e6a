//! The one module of the page that is made at run time: the games, the shapes of the messages, and
//! the server's announced name. `page/catalogue.d.ts` describes it.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;
use switch_games::Kind;
use switch_protocol::channel::VERSION;

use crate::Site;
use crate::schema::Schema;

pub const PATH: &str = "/catalogue.js";

/// The module, compressed.
pub fn gzip(site: &Site) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    let written = packer.write_all(script(site).as_bytes());
    written.and_then(|()| packer.finish()).expect("a Vec takes any write")
}

fn script(site: &Site) -> String {
    let schema = json!(Schema::of_messages().expect("a test traces the same types"));
    let mut imports = String::new();
    let mut games = String::new();
    for kind in Kind::ALL {
        let info = kind.info();
        let facts = json!({
            "title": info.title,
            "summary": info.summary,
            "rules": info.rules,
            "fewest": info.players.start(),
            "most": info.players.end(),
            "hasBots": info.has_bots(),
        });
        imports.push_str(&format!("import {kind}_ from \"/games/{}/main.js\";\n", kind.folder()));
        games.push_str(&format!("{kind}: {{ ...{facts}, module: {kind}_ }},\n"));
    }
    let announced = json!(site.announced());
    format!(
        "{imports}export const games = {{\n{games}}};\n\
         export const version = {VERSION};\nexport const schema = {schema};\n\
         export const announced = {announced};\n"
    )
}
