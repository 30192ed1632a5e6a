//! What the audit of a deal found.

use serde_json::json;
use switch_games::kit::prose::listed;
use switch_games::{Line, Report, Seen, Tone};
use switch_protocol::Seats;
use switch_protocol::fair::Foul;

use crate::session::Verdict;

pub(crate) fn verdict(seen: &Seen, verdict: Result<Verdict, Foul>) -> Report {
    let line = match verdict {
        Ok(Verdict::Own { calls: 1, withheld: Seats::NONE }) => {
            Line::toned(Tone::Faint, "Deal verified: your secret went into the shuffle.")
        }
        Ok(Verdict::Own { calls: 1, withheld }) => Line::new(format_args!(
            "Deal verified, but it was made without the promised secret of {}.",
            listed(withheld.iter().map(|seat| &seen.lineup().players[seat.index()]))
        )),
        Ok(Verdict::Own { calls, .. }) => Line::new(format_args!(
            "Deal verified, but the server called for secrets {calls} times. A restart does that; \
             so would a host hoping for better cards."
        )),
        Ok(Verdict::Onlooker) => Line::toned(
            Tone::Faint,
            "Deal verified against the secrets shown. This client put none in, so it cannot vouch \
             for them.",
        ),
        // A server can make a client late, so this line does not say `Deal verified`.
        Ok(Verdict::Late) => Line::toned(
            Tone::Faint,
            "This client was offline or late at the deal, so it put no secret in and cannot vouch \
             for it. The cards follow from the secrets shown.",
        ),
        Ok(Verdict::LeftOut) => Line::toned(
            Tone::Alarm,
            "WARNING: you had no part in this deal, as the server did not use your secret although \
             this client was there in time. A host stacking the deck would do that.",
        ),
        Err(foul) => {
            Line::toned(Tone::Alarm, format_args!("WARNING: THIS DEAL WAS NOT FAIR: {foul}."))
        }
    };
    let ok = matches!(verdict, Ok(Verdict::Own { .. } | Verdict::Onlooker));
    Report::new("verified", json!({ "ok": ok }), [line])
}
