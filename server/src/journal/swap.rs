//! Putting a new database in place of the old one, so that a kill at any moment loses neither.
//!
//! The new files are made in a folder `NAME.new`. Making the folder `NAME.old` decides the swap;
//! from then on, whoever finds that folder finishes it. What was replaced ends up in `set-aside`.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::place::{self, Place};

/// A swap that is being prepared. Dropping it leaves everything as it was.
pub(super) struct Swap<'a> {
    place: &'a Place,
}

impl<'a> Swap<'a> {
    /// The caller must hold the journal's lock.
    pub fn begin(place: &'a Place) -> io::Result<Self> {
        Self::finish(place)?;
        place::create_dir(&incoming(place))?;
        Ok(Self { place })
    }

    /// Where to make the new database.
    pub fn database(&self) -> PathBuf {
        self.path(&self.place.name())
    }

    /// Where to make a file that is to replace the one with this name.
    pub fn path(&self, name: &str) -> PathBuf {
        incoming(self.place).join(name)
    }

    /// A folder for files that are not to be swapped in.
    pub fn scratch(&self) -> io::Result<tempfile::TempDir> {
        tempfile::tempdir_in(incoming(self.place))
    }

    /// Returns where the old files are now, if there were any.
    pub fn commit(self) -> io::Result<Option<PathBuf>> {
        for file in fs::read_dir(incoming(self.place))? {
            File::options().write(true).open(file?.path())?.sync_all()?;
        }
        sync_folder(&incoming(self.place));
        place::create_dir(&outgoing(self.place))?;
        Self::finish(self.place)
    }

    pub fn is_unfinished(place: &Place) -> bool {
        outgoing(place).exists()
    }

    /// Finishes a swap that was decided, and clears away one that was not.
    pub fn finish(place: &Place) -> io::Result<Option<PathBuf>> {
        let (new, old) = (incoming(place), outgoing(place));
        let mut kept = None;
        if old.try_exists()? {
            for file in fs::read_dir(&new)? {
                let file = file?;
                let target = new.with_file_name(file.file_name());
                if target == place.database() {
                    place.files().iter().try_for_each(|path| move_into(&old, path))?;
                } else {
                    move_into(&old, &target)?;
                }
                fs::rename(file.path(), target)?;
            }
            // That succeeds only if it is empty.
            if fs::remove_dir(&old).is_err() {
                fs::rename(&old, kept.insert(place.set_aside("")?))?;
            }
            sync_folder(&place.beside("."));
        }
        unless_missing(fs::remove_dir_all(new))?;
        Ok(kept)
    }
}

impl Drop for Swap<'_> {
    fn drop(&mut self) {
        if !Self::is_unfinished(self.place) {
            // The next start tries again.
            let _ = fs::remove_dir_all(incoming(self.place));
        }
    }
}

fn incoming(place: &Place) -> PathBuf {
    place.suffixed(".new")
}

fn outgoing(place: &Place) -> PathBuf {
    place.suffixed(".old")
}

fn move_into(folder: &Path, path: &Path) -> io::Result<()> {
    let target = folder.join(path.file_name().unwrap_or_default());
    // After a kill, a reader may have made an empty log in place of the one that is there already.
    if target.try_exists()? && place::length(path)? == Some(0) {
        return fs::remove_file(path);
    }
    unless_missing(fs::rename(path, target))
}

fn unless_missing(result: io::Result<()>) -> io::Result<()> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        other => other,
    }
}

pub(super) fn sync_folder(path: &Path) {
    // Not every system can, and those that cannot need not.
    let _ = File::open(path).and_then(|folder| folder.sync_all());
}
