//! Where a journal's files are, and who may use them.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use switch_protocol::{Secret, private};

use super::JournalError;

/// The server's journal, in its data directory.
pub const JOURNAL_FILE: &str = "journal.sqlite3";
pub(super) const HOST_KEY_FILE: &str = "host-key";
pub(super) const LOCK_FILE: &str = "lock";
const SET_ASIDE: &str = "set-aside";

/// A journal's database, by its path, and the files that go with it.
#[derive(Clone, Debug)]
pub(super) struct Place(PathBuf);

impl Place {
    pub fn new(database: impl Into<PathBuf>) -> Self {
        Self(database.into())
    }

    pub fn of_server(directory: &Path) -> Self {
        Self(directory.join(JOURNAL_FILE))
    }

    pub fn database(&self) -> &Path {
        &self.0
    }

    pub fn name(&self) -> String {
        self.0.file_name().unwrap_or_default().display().to_string()
    }

    /// The path of another file in the same directory.
    pub fn beside(&self, name: &str) -> PathBuf {
        self.0.with_file_name(name)
    }

    pub fn suffixed(&self, suffix: &str) -> PathBuf {
        let mut path = self.0.clone().into_os_string();
        path.push(suffix);
        path.into()
    }

    /// SQLite's write-ahead log.
    pub fn wal(&self) -> PathBuf {
        self.suffixed("-wal")
    }

    /// Where format 1 kept its latest turns.
    pub fn tail(&self) -> PathBuf {
        self.0.with_extension("tail")
    }

    /// An empty file, by which a reader tells the writer that it has met damage.
    fn flag(&self) -> PathBuf {
        self.suffixed(".damaged")
    }

    pub fn is_flagged(&self) -> bool {
        self.flag().exists()
    }

    /// Asks for a salvage if `error` is damage.
    pub fn flag_if_damaged(&self, error: &JournalError) {
        if matches!(error, JournalError::Damaged(_)) {
            // A reader who may not write here has reported the damage all the same.
            let _ = create(&self.flag());
        }
    }

    /// The database, and then all that is meaningless without it.
    pub fn files(&self) -> [PathBuf; 5] {
        [self.0.clone(), self.wal(), self.suffixed("-shm"), self.tail(), self.flag()]
    }

    /// Fails with `Absent` or `Gone` unless there is a database to open. SQLite would take an
    /// empty one for new, and delete its write-ahead log.
    pub fn require(&self) -> Result<(), JournalError> {
        let has_remains = length(&self.wal())? > Some(0) || length(&self.tail())? > Some(0);
        match length(&self.0)? {
            Some(1..) => Ok(()),
            None if !has_remains => Err(JournalError::Absent),
            _ => Err(JournalError::Gone(self.name())),
        }
    }

    /// A path under `set-aside` that is not in use: the time, and then `label`.
    pub fn set_aside(&self, label: &str) -> io::Result<PathBuf> {
        let folder = self.beside(SET_ASIDE);
        create_dir(&folder)?;
        let time = jiff::Timestamp::now().strftime("%Y-%m-%dT%H-%M-%SZ").to_string();
        let mut path = folder.join(format!("{time}{label}"));
        let mut copies = 1;
        while path.try_exists()? {
            copies += 1;
            path = folder.join(format!("{time}-{copies}{label}"));
        }
        Ok(path)
    }
}

/// `None` if there is no such file.
pub(super) fn length(path: &Path) -> io::Result<Option<u64>> {
    match fs::metadata(path) {
        Ok(metadata) => Ok(Some(metadata.len())),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// Opens a file that only the owner of its directory may use, making it if it is missing.
pub(super) fn create(path: &Path) -> io::Result<File> {
    let is_new = fs::symlink_metadata(path).is_err();
    let file = private::open(path)?;
    if is_new {
        give_to_directory(path);
    }
    Ok(file)
}

pub(super) fn create_dir(path: &Path) -> io::Result<()> {
    private::create_dir(path)?;
    give_to_directory(path);
    Ok(())
}

/// What root makes in a service's directory would otherwise be closed to the service.
#[cfg(unix)]
pub(super) fn give_to_directory(path: &Path) {
    use std::os::unix::fs::{MetadataExt, lchown};

    if let Some(Ok(directory)) = path.parent().map(fs::metadata) {
        // Only root may, and only root needs to.
        let _ = lchown(path, Some(directory.uid()), Some(directory.gid()));
    }
}

#[cfg(not(unix))]
pub(super) fn give_to_directory(_: &Path) {}

/// Takes the lock at `path`, or fails with `InUse`. It is a file of its own, never deleted, since
/// SQLite locks the database for other ends.
pub(super) fn lock(path: &Path) -> Result<File, JournalError> {
    let file = create(path)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(JournalError::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

/// The key that proves a client to be the host's. It is made on first use.
///
/// Fails if its file is damaged, or cannot be read or made.
pub fn host_key(directory: &Path) -> io::Result<Secret> {
    let path = directory.join(HOST_KEY_FILE);
    create(&path)?;
    private::secret(&path).map_err(|error| match error.kind() {
        ErrorKind::InvalidData => {
            io::Error::other("the file host-key is damaged; delete it to get a new key")
        }
        _ => error,
    })
}

/// Whether `directory` has a journal whose players know the server by its key, so that a new key
/// would make strangers of them. It changes nothing.
///
/// Call it before the journal is opened: closing any handle on a file drops SQLite's locks.
pub fn needs_key(directory: &Path) -> bool {
    const USER_VERSION: std::ops::Range<usize> = 60..64;
    let mut header = [0; USER_VERSION.end];
    let file = File::open(directory.join(JOURNAL_FILE));
    file.and_then(|mut file| file.read_exact(&mut header)).is_ok()
        && header[USER_VERSION] >= 2_u32.to_be_bytes()[..]
}
