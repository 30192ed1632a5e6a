//! Compresses the page's files, and those of each game's `page` folder, into a table for
//! `src/files.rs`. Styles are joined into one sheet, and sprites go into `index.html`.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write as _;
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};
use std::{env, fs};

use flate2::Compression;
use flate2::write::GzEncoder;

/// Each file's path in a URL, and its text.
type Files = Vec<(String, String)>;

fn main() -> Result<(), Box<dyn Error>> {
    let mut sources = Files::new();
    read_folder(Path::new("page"), "", &mut sources)?;
    for game in entries(Path::new(&env::var("DEP_SWITCH_GAMES_FOLDERS")?))? {
        if game.join("page").is_dir() {
            read_folder(&game.join("page"), &format!("/games/{}", name(&game)), &mut sources)?;
        }
    }

    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut table = String::from("&[\n");
    for (index, (path, text)) in assemble(sources).iter().enumerate() {
        let mut packer = GzEncoder::new(Vec::new(), Compression::best());
        packer.write_all(text.as_bytes())?;
        fs::write(out.join(format!("{index}.gz")), packer.finish()?)?;
        writeln!(table, "({path:?}, include_bytes!(\"{index}.gz\")),")?;
    }
    Ok(fs::write(out.join("files.rs"), table + "]")?)
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Files come before folders, so that a part's style can override the shell's.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        paths.push(entry?.path());
    }
    paths.retain(|path| !name(path).starts_with('.'));
    paths.sort_by_key(|path| (path.is_dir(), path.clone()));
    Ok(paths)
}

fn read_folder(folder: &Path, url: &str, files: &mut Files) -> io::Result<()> {
    for path in entries(folder)? {
        let url = format!("{url}/{}", name(&path));
        if path.is_dir() {
            read_folder(&path, &url, files)?;
        } else if [".html", ".css", ".js", ".svg"].iter().any(|ending| url.ends_with(ending)) {
            files.push((url, fs::read_to_string(path)?));
        }
    }
    Ok(())
}

fn assemble(sources: Files) -> BTreeMap<String, String> {
    let mut served = BTreeMap::<String, String>::new();
    let mut sprites = String::new();
    let mut preloads = String::new();
    for (path, text) in sources {
        if path.ends_with(".css") {
            served.entry("/page.css".into()).or_default().push_str(&trim(&text));
        } else if path.ends_with("/sprites.svg") {
            sprites.push_str(&text);
        } else if path.ends_with(".js") {
            preloads.push_str(&format!("<link rel=\"modulepreload\" href=\"{path}\">\n"));
            served.insert(path, trim(&text));
        } else {
            served.insert(path, text);
        }
    }
    let index = served.remove("/index.html").unwrap_or_default();
    let index = index.replace("<!-- modules -->", &preloads).replace("<!-- sprites -->", &sprites);
    served.insert("/".into(), index);
    served
}

/// Leaves out indentation, `/* */` comments and lines of `//`, so that they cost nothing to send.
/// Each line keeps its number. No string in the page spans lines or holds `/*`.
fn trim(source: &str) -> String {
    let mut code = String::new();
    let mut rest = source;
    while let Some((before, after)) = rest.split_once("/*") {
        let (comment, after) = after.split_once("*/").unwrap_or((after, ""));
        code.push_str(before);
        code.extend(comment.matches('\n'));
        rest = after;
    }
    code.push_str(rest);
    let lines = code.lines().map(str::trim);
    lines.flat_map(|line| [if line.starts_with("//") { "" } else { line }, "\n"]).collect()
}
