//! The journal: crashes, damage, greed and records.

#[cfg(target_os = "linux")]
mod abuse;
mod crashes;
#[cfg(target_os = "linux")]
mod full_disk;
pub mod journal;
mod old_journal;
mod records;
