//! A fault costs one table, and the checks would notice one that hangs.

use std::time::Duration;

use switch_games::{Denied, Kind};
use switch_protocol::{Place, Wish};
use switch_server::hall::{Job, JobResult};

use crate::checks;
use crate::room::{Room, playing, work};

/// Guests 0 and 1 play sets at table 1, and guest 2 is about to play `game` with a bot at table 2.
fn two_tables(game: &str) -> Room {
    let mut room = Room::gathered(playing(Kind::Sets), 2, 3);
    room.order(0, "start");
    room.arrive(2, Wish::Lobby);
    room.order(2, &format!("new {game}"));
    room.order(2, "bot");
    room
}

fn assert_only_the_second_table_has_ended(mut room: Room) {
    room.expects_faults = true;
    room.type_line(2, "start");
    room.wait(Duration::from_secs(5), true);
    assert!(room.guests[2].has_read("fault in the server") > 0);
    assert_eq!(room.guests[2].session().place(), Place::Lobby);
    assert_eq!(room.hall.population().0, 1);
    room.play_out(0..2);
    room.order(2, "join");
}

#[test]
fn a_bot_whose_plan_fails_ends_only_its_own_table() {
    let mut room = two_tables("race");
    room.worker = |job, journal| match work(job, journal)? {
        JobResult::Planned { table, key, seat, turn, .. } => {
            Some(JobResult::Planned { table, key, seat, turn, moves: Vec::new() })
        }
        other => Some(other),
    };
    assert_only_the_second_table_has_ended(room);
}

#[test]
fn a_table_that_panics_ends_alone() {
    let mut room = two_tables("race");
    room.worker = |job, journal| match work(job, journal)? {
        JobResult::Laid { table, key, .. } => {
            Some(JobResult::Laid { table, key, game: Err(Denied::Fault) })
        }
        other => Some(other),
    };
    assert_only_the_second_table_has_ended(room);
}

#[test]
fn a_job_that_panics_still_answers() {
    let mut room = Room::gathered(playing(Kind::Sets), 1, 1);
    room.expects_faults = true;
    room.worker = |job, _| Some(job.run(|_| panic!("the records fail")));
    assert!(room.attempt(0, "top").unwrap().contains("fault in the server"));
    room.worker = work;
    room.order(0, "top");
}

#[test]
#[should_panic(expected = "this table is stuck")]
fn one_stuck_table_among_others_is_noticed() {
    let mut room = two_tables("race");
    room.worker =
        |job, journal| if matches!(job, Job::Lay { .. }) { None } else { work(job, journal) };
    room.type_line(2, "start");
    checks::no_table_is_stuck(&mut room);
}
