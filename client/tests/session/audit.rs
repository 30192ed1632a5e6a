//! What a player is told of a deal that did not use their secret, and witnesses kept on disk.

use serde_json::json;
use switch_client::Witness;
use switch_games::{ClientMessage, Game, Kind, Seal, ServerMessage, Setup};
use switch_protocol::Secret;
use switch_protocol::fair::Secrets;

use crate::stage::{Stage, events, lineup, options, table};

const SERVERS: Secret = Secret([1; 32]);
const BOS: Secret = Secret([2; 32]);

/// Ann is seated, and the seal has come. Her secret has not left.
fn sealed() -> Stage {
    let mut stage = Stage::new(options());
    let seats = vec![stage.dial().commitment, Some(BOS.digest())];
    stage.admit(table(Kind::Classic), Vec::new());
    let seal = Seal { lineup: lineup(Kind::Classic), server: SERVERS.digest(), seats };
    stage.hear([ServerMessage::Seal(Box::new(seal))]);
    stage
}

fn revealed(stage: &mut Stage) -> Secret {
    let [ClientMessage::Reveal { secret, .. }] = stage.session.take_outgoing()[..] else {
        panic!("no secret")
    };
    secret
}

fn whole_game(anns: Option<Secret>) -> Vec<ServerMessage> {
    let secrets = Secrets { server: SERVERS, seats: vec![anns, Some(BOS)] };
    let mut game = Game::begin(Setup::sealed(lineup(Kind::Classic), secrets)).unwrap();
    while game.go_on() {}
    events(&game)
}

#[track_caller]
fn assert_verdict(mut stage: Stage, ok: bool, start: &str) {
    let [verdict] = &stage.reports("verified")[..] else { panic!("no one verdict") };
    assert!(verdict.keys["ok"] == ok && verdict.lines[0].text.starts_with(start), "{verdict:?}");
}

const LATE: &str = "This client was offline or late";

#[test]
fn a_secret_that_was_sent_in_time_and_not_used_is_a_warning() {
    let mut stage = sealed();
    revealed(&mut stage);
    stage.hear(whole_game(None));
    assert_verdict(stage, false, "WARNING: you had no part");
}

#[test]
fn a_deal_that_arrives_with_its_seal_is_a_plain_note() {
    let mut stage = sealed();
    stage.hear(whole_game(None));
    assert_verdict(stage, false, LATE);
}

#[test]
fn a_secret_that_was_slow_to_arrive_is_a_plain_note() {
    let mut stage = sealed();
    revealed(&mut stage);
    stage.wait(2);
    stage.hear(whole_game(None));
    assert_verdict(stage, false, LATE);
}

#[test]
fn a_deal_during_an_outage_is_a_plain_note() {
    let mut stage = Stage::seated(options(), table(Kind::Classic));
    stage.dial();
    stage.admit(table(Kind::Classic), whole_game(None));
    assert_verdict(stage, false, LATE);
}

#[test]
fn being_late_excuses_no_foul() {
    let mut stage = sealed();
    stage.hear(whole_game(Some(BOS)));
    assert_verdict(stage, false, "WARNING: THIS DEAL WAS NOT FAIR");
}

#[test]
fn a_slow_deal_with_the_players_secret_is_verified() {
    let mut stage = sealed();
    let secret = revealed(&mut stage);
    stage.wait(2);
    stage.hear(whole_game(Some(secret)));
    assert_verdict(stage, true, "Deal verified: your secret");
}

#[test]
fn a_witness_that_release_0_1_kept_still_vouches_for_its_deal() {
    let anns = Secret([3; 32]);
    let kept = json!({
        "seal": {
            "lineup": {
                "key": 7,
                "settings": { "classic": { "rounds": 5 } },
                "players": ["Ann", "Bo"],
                "first": 0,
                "seeded": false,
            },
            "server": SERVERS.digest().to_string(),
            "seats": [anns.digest().to_string(), BOS.digest().to_string()],
        },
        "revealed": anns.to_hex(),
        "calls": 1,
    });
    let mut stage = Stage::new(options());
    stage.session.recall(serde_json::from_str::<Witness>(&kept.to_string()).unwrap());
    stage.dial();
    stage.admit(table(Kind::Classic), whole_game(Some(anns)));
    assert_verdict(stage, true, "Deal verified: your secret");
}
