//! The journal: crashes, damage, greed and records.

#[cfg(target_os = "linux")]
mod abuse;
mod crashes;
mod damage;
#[cfg(target_os = "linux")]
mod full_disk;
#[cfg(target_os = "linux")]
mod greed;
pub mod journal;
mod old_journal;
mod records;
#[cfg(unix)]
mod upkeep;
