//! The journal under a real hall, without sockets or a clock.

mod costs;
mod host;
mod old_damage;
mod rankings;
mod spoiling;
