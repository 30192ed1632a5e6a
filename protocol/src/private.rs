//! Files that only their owner may read: keys, tokens and journals.

use std::fs::{DirBuilder, File, OpenOptions};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use crate::Secret;

/// Makes `path` and its parents, if they are missing, for this user alone.
pub fn create_dir(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Opens `path` to read and write. If it or its directory is missing, it is made for this user
/// alone.
pub fn open(path: &Path) -> io::Result<File> {
    if let Some(directory) = path.parent() {
        create_dir(directory)?;
    }
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.read(true).write(true).create(true).truncate(false).open(path)
}

/// The secret that `path` holds in hexadecimal. If the file is missing or empty, a new one is drawn
/// and kept. Anything else in it fails with [`ErrorKind::InvalidData`].
pub fn secret(path: &Path) -> io::Result<Secret> {
    let mut file = open(path)?;
    // Two programs that start at once must end up with one secret.
    file.lock()?;
    let mut text = String::new();
    if file.read_to_string(&mut text)? > 0 {
        return text.parse().map_err(|_| io::Error::new(ErrorKind::InvalidData, "it is damaged"));
    }
    let secret = Secret::from_os().map_err(io::Error::other)?;
    file.write_all(format!("{}\n", secret.to_hex()).as_bytes())?;
    file.sync_all()?;
    Ok(secret)
}
