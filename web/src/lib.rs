//! The SWITCH web page: one client core for each browser.
