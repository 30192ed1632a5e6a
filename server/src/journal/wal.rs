//! SQLite's write-ahead log, read directly (<https://sqlite.org/fileformat2.html#walformat>).
//!
//! SQLite takes a damaged frame for the end of the log: it drops every later commit without a
//! word, and writes over them. This notices that, and recovers those commits.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;

/// Both formats use SQLite's default.
pub(super) const PAGE_BYTES: usize = 4096;
const HEADER_BYTES: usize = 32;
const FRAME_HEADER_BYTES: usize = 24;
/// The first salt counts the times that the log has started over; older frames stay at its end.
const MOST_RESTARTS: u32 = 1 << 20;

struct Wal {
    file: BufReader<File>,
    header: [u8; HEADER_BYTES],
}

struct Frame([u8; FRAME_HEADER_BYTES + PAGE_BYTES]);

impl Frame {
    fn page_number(&self) -> u32 {
        word(&self.0, 0)
    }

    /// The size of the database in pages, if this frame ends a commit.
    fn commit(&self) -> Option<u32> {
        Some(word(&self.0, 1)).filter(|&pages| pages > 0)
    }

    fn salts(&self) -> [u32; 2] {
        [word(&self.0, 2), word(&self.0, 3)]
    }

    /// One salt will do, since the other may be what is damaged.
    fn belongs_with(&self, salts: [u32; 2]) -> bool {
        self.salts()[0] == salts[0] || self.salts()[1] == salts[1]
    }

    fn page(&self) -> &[u8] {
        &self.0[FRAME_HEADER_BYTES..]
    }
}

impl Wal {
    /// `None` if there is no log, or it has not even a header.
    fn open(path: &Path) -> io::Result<Option<Self>> {
        let mut file = match File::open(path) {
            Ok(file) => BufReader::with_capacity(64 << 10, file),
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Err(error) => return Err(error),
        };
        let mut header = [0; HEADER_BYTES];
        Ok(fill(&mut file, &mut header)?.then_some(Self { file, header }))
    }

    fn next_frame(&mut self) -> io::Result<Option<Frame>> {
        let mut frame = Frame([0; _]);
        Ok(fill(&mut self.file, &mut frame.0)?.then_some(frame))
    }

    fn rewind(&mut self) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(HEADER_BYTES as u64)).map(drop)
    }

    fn salts(&self) -> [u32; 2] {
        [word(&self.header, 4), word(&self.header, 5)]
    }

    /// The header's checksum, from which those of the frames go on. `None` if it is wrong.
    fn header_sum(&self) -> Option<[u32; 2]> {
        let sum = self.sum([0, 0], &self.header[..24]);
        (sum == [word(&self.header, 6), word(&self.header, 7)]).then_some(sum)
    }

    fn sum(&self, [mut first, mut second]: [u32; 2], bytes: &[u8]) -> [u32; 2] {
        let is_big_endian = word(&self.header, 0) & 1 == 1;
        let number = if is_big_endian { u32::from_be_bytes } else { u32::from_le_bytes };
        for &[a, b, c, d, e, f, g, h] in bytes.as_chunks().0 {
            first = first.wrapping_add(number([a, b, c, d])).wrapping_add(second);
            second = second.wrapping_add(number([e, f, g, h])).wrapping_add(first);
        }
        [first, second]
    }
}

/// Whether the log at `path` holds a commit that SQLite would drop. Nobody may be writing to it.
pub(super) fn is_damaged(path: &Path) -> io::Result<bool> {
    let Some(mut wal) = Wal::open(path)? else { return Ok(false) };
    let Some(mut sum) = wal.header_sum() else { return Ok(wal.next_frame()?.is_some()) };
    let salts = wal.salts();
    let mut next = wal.next_frame()?;
    while let Some(frame) = &next {
        sum = wal.sum(wal.sum(sum, &frame.0[..8]), frame.page());
        if frame.salts() != salts || sum != [word(&frame.0, 4), word(&frame.0, 5)] {
            break;
        }
        next = wal.next_frame()?;
    }
    // What follows is harmless if it is older than the log, or was never committed.
    if next.as_ref().is_some_and(|frame| salts[0].wrapping_sub(frame.salts()[0]) > MOST_RESTARTS) {
        return Ok(true);
    }
    while let Some(frame) = next {
        if frame.belongs_with(salts) && frame.commit().is_some() {
            return Ok(true);
        }
        next = wal.next_frame()?;
    }
    Ok(false)
}

/// Writes every commit in the log at `path` into `database`, whatever its checksums say. A later
/// frame usually replaces a damaged one, and the rows have checksums of their own.
pub(super) fn replay(path: &Path, database: &mut File) -> io::Result<()> {
    let Some(mut wal) = Wal::open(path)? else { return Ok(()) };
    let mut salts = wal.salts();
    if wal.header_sum().is_none() {
        // Damage that took the header may have taken the first frame, but hardly the second.
        for _ in 0..2 {
            salts = wal.next_frame()?.map_or(salts, |frame| frame.salts());
        }
        wal.rewind()?;
    }
    let mut frames = 0;
    let mut committed = 0;
    while let Some(frame) = wal.next_frame()? {
        frames += 1;
        if frame.belongs_with(salts) && frame.commit().is_some() {
            committed = frames;
        }
    }
    // Each page that the database lacks has a frame, so a higher number is damage.
    let most_pages = database.metadata()?.len() / PAGE_BYTES as u64 + committed;
    wal.rewind()?;
    for _ in 0..committed {
        if let Some(frame) = wal.next_frame()?
            && frame.belongs_with(salts)
            && let number = u64::from(frame.page_number())
            && (1..=most_pages).contains(&number)
        {
            database.seek(SeekFrom::Start((number - 1) * PAGE_BYTES as u64))?;
            database.write_all(frame.page())?;
        }
    }
    Ok(())
}

/// The `index`th big-endian 32-bit number.
fn word(bytes: &[u8], index: usize) -> u32 {
    u32::from_be_bytes(bytes.as_chunks().0[index])
}

/// Returns whether there were enough bytes.
fn fill(file: &mut impl Read, bytes: &mut [u8]) -> io::Result<bool> {
    match file.read_exact(bytes) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(false),
        Err(error) => Err(error),
    }
}
