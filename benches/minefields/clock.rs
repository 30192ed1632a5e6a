//! CPU time, in milliseconds.

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

/// What `job` gives, and the time that this process and the programs that it ran spent on it.
pub fn timed<T>(job: impl FnOnce() -> T) -> (T, f64) {
    let before = spent();
    let result = std::hint::black_box(job());
    (result, spent() - before)
}

fn spent() -> f64 {
    let millis = |who| {
        let usage = getrusage(who).expect("a process may read its own usage");
        (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e3
    };
    millis(UsageWho::RUSAGE_SELF) + millis(UsageWho::RUSAGE_CHILDREN)
}
