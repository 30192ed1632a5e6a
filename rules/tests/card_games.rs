//! Properties of classic and sets, and the strength of the bot.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use switch_rules::cards::{Card, Deck, JavaRandom};
use switch_protocol::fair::{self, Secrets};
use switch_protocol::{Action, Lineup, Name, Seat, Secret, Settings, View};
use switch_rules::cards::choose_card;
use switch_rules::{Awaiting, Follower, Game, Refusal, Start};

fn lineup(settings: Settings, players: usize, first: u8) -> Lineup {
    let players: Vec<Name> = (0..players).map(Name::bot).collect();
    Lineup { key: 0, settings, first: Seat(first % players.len() as u8), players, seeded: false }
}

/// Plays to the end, and shows `check` every seat's view after each fact.
fn play(start: Start, choose: impl Fn(&View) -> Card, mut check: impl FnMut(&[&View])) -> Game {
    let mut followers: Vec<Follower> =
        start.lineup.players.iter().map(|_| Follower::default()).collect();
    let mut game = Game::new(start).unwrap();
    loop {
        let seats = Seat::all(usize::MAX).zip(&mut followers);
        let views: Vec<&View> = seats.map(|(seat, it)| it.catch_up(&game, seat).unwrap()).collect();
        check(&views);
        let fact = match game.awaiting() {
            Awaiting::Nothing => return game,
            Awaiting::Choices(seats) => {
                let seat = seats.iter().next().unwrap();
                let view = views[seat.index()];
                let pass = Action::Pass { round: view.cards().unwrap().round, card: choose(view) };
                game.decide(seat, pass, Default::default()).unwrap()
            }
            _ => game.next_fact(),
        };
        game.apply(fact.unwrap()).unwrap();
    }
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(52), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_card_is_lost_or_doubled_and_the_deal_verifies(
        secret: [u8; 32], sets: bool, players in 2usize..=52, first: u8, rounds in 0u16..7,
    ) {
        let (settings, players, dealt) = match (sets, 2 + players % 12) {
            (true, players) => (Settings::Sets { rounds }, players, 52 - 52 % players),
            (false, _) => (Settings::Classic { rounds }, players, 52),
        };
        let secrets = Secrets { server: Secret(secret), seats: vec![None; players] };
        let start = Start::cards(lineup(settings, players, first), secrets.deck(), Some(secrets));
        play(start, |view| choose_card(view).unwrap(), |views| {
            let mut held = Deck::empty();
            for view in views {
                view.cards().unwrap().hand.cards().iter().for_each(|&card| held.add(card).unwrap());
                assert_eq!(fair::replay(view).is_ok(), view.ending.is_some());
            }
            assert_eq!(held.len(), dealt);
        });
    }
}

#[test]
fn illegal_passes_are_refused_with_their_reason() {
    let mut game =
        Game::new(Start::cards(lineup(Settings::Sets { rounds: 2 }, 2, 0), Deck::new(), None))
            .unwrap();
    let [ace_spades, ace_hearts, ace_diamonds]: [Card; 3] =
        ["AS", "AH", "AD"].map(|card| card.parse().unwrap());
    let mut pass = |seat, round, card| {
        while let Some(fact) = game.next_fact() {
            game.apply(fact).unwrap();
        }
        let fact = game.decide(Seat(seat), Action::Pass { round, card }, Default::default())?;
        game.apply(fact.unwrap()).unwrap();
        Ok(())
    };
    assert_eq!(pass(0, 1, ace_hearts), Err(Refusal::NotHeld(ace_hearts)));
    assert_eq!(pass(0, 1, ace_spades), Ok(()));
    assert_eq!(pass(0, 1, ace_diamonds), Err(Refusal::AlreadyChosen(ace_spades)));
    assert_eq!(pass(1, 1, ace_hearts), Ok(()));
    assert_eq!(pass(0, 1, ace_diamonds), Err(Refusal::RoundOver(1)));
    assert_eq!(pass(0, 2, ace_hearts), Err(Refusal::JustReceived(ace_hearts)));
    assert_eq!(pass(0, 2, ace_diamonds), Ok(()));
}

#[test]
fn the_bot_beats_three_who_pass_their_lowest_card() {
    const GAMES: i64 = 10_000;
    let won = |&seed: &i64| {
        let bot = Seat((seed % 4) as u8);
        let choose = |view: &View| match view.seat == Some(bot) {
            true => choose_card(view).unwrap(),
            false => view.cards().unwrap().passable().min_by_key(|card| card.points()).unwrap(),
        };
        let deck = Deck::shuffled(&mut JavaRandom::new(seed.wrapping_mul(0x9E37_79B9_7F4A)));
        let start = Start::cards(lineup(Settings::Sets { rounds: 8 }, 4, 0), deck, None);
        play(start, choose, |_| {}).ending().unwrap().winners == [bot]
    };
    let wins = (0..GAMES).filter(won).count();
    println!("the bot won {wins} of {GAMES} games");
    assert!(wins >= 5500, "only {wins} of {GAMES}");
}
