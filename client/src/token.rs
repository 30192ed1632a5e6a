//! The token that proves who a player is, kept in a file for each server and name.
//!
//! The file is locked while a client uses it, so a second client never displaces a running one:
//! it gets a token of its own, and the server tells it that the name is taken.

use std::fs::{DirBuilder, File, OpenOptions, TryLockError};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::net::SocketAddr;
use std::path::Path;

use switch_protocol::{Digest, Name, Secret};

use crate::Witness;

/// A token, and this process's claim on it.
#[derive(Debug)]
pub struct Token {
    pub secret: Secret,
    /// The last deal that its holder took part in. It follows the token in the file.
    pub witness: Option<Witness>,
    file: File,
}

impl Token {
    /// The token kept in `directory` for `name` at `server`; `fresh` is kept if there is none.
    /// `None` if another client is using it.
    ///
    /// Servers go by address: by a name of their own, one could ask for another's tokens.
    pub fn claim(
        directory: &Path,
        server: SocketAddr,
        name: &Name,
        fresh: Secret,
    ) -> io::Result<Option<Self>> {
        let ip = server.ip().to_canonical();
        let host = if ip.is_loopback() { "localhost".to_owned() } else { ip.to_string() };
        let key = format!("{host} {} {}", server.port(), name.as_str().to_lowercase());
        let (mut folder, mut options) = (DirBuilder::new(), OpenOptions::new());
        #[cfg(unix)]
        {
            std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        folder.recursive(true).create(directory)?;
        let path = directory.join(format!("{:.32}", Digest::of(key.as_bytes())));
        let mut file = options.read(true).write(true).create(true).truncate(false).open(path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => return Ok(None),
            locked => locked?,
        }
        let mut secret = fresh;
        if file.read_exact(&mut secret.0).is_err() {
            secret = fresh;
            file.rewind()?;
            file.write_all(&secret.0)?;
        }
        let witness = serde_json::from_reader(BufReader::new(&file)).ok();
        Ok(Some(Self { secret, witness, file }))
    }

    pub fn keep(&mut self, witness: &Witness) -> io::Result<()> {
        let start = self.file.seek(SeekFrom::Start(self.secret.0.len() as u64))?;
        let json = serde_json::to_vec(witness)?;
        self.file.write_all(&json)?;
        self.file.set_len(start + json.len() as u64)
    }
}
