//! The SWITCH server: lobby, tables, sockets, log and journal.
