//! How well the bot plays shed.

use switch_games::shed::{ShedAction, ShedOffer};
use switch_games::{Action, House, Kind, Offer};
use switch_protocol::Seat;
use switch_rules::cards::{Card, IndexSource, JavaRandom, Rank, Suit};

use crate::shed::stacked;
use crate::table::{Table, house};

/// Picks one of the playable cards from a hand, and the suit that an ace would call.
type Rival = fn(&[Card], &[Card], &mut JavaRandom) -> (Card, Suit);

fn random(playable: &[Card], _: &[Card], dice: &mut JavaRandom) -> (Card, Suit) {
    (playable[dice.below(playable.len() as u32) as usize], Suit::ALL[dice.below(4) as usize])
}

/// Plays from its longest suit, keeps aces for last, and calls its longest suit.
fn plain(playable: &[Card], hand: &[Card], dice: &mut JavaRandom) -> (Card, Suit) {
    let length =
        |suit| hand.iter().filter(|it| it.suit() == suit && it.rank() != Rank::Ace).count();
    let merit = |card: &&Card| (card.rank() != Rank::Ace, length(card.suit()), dice.below(52));
    let card = playable.iter().max_by_key(merit).unwrap();
    (*card, *Suit::ALL.iter().max_by_key(|&&suit| length(suit)).unwrap())
}

fn rivals_move(table: &Table, seat: Seat, rival: Rival, dice: &mut JavaRandom) -> Action {
    let Some(Offer::Shed(ShedOffer { turn, playable, .. })) = table.game.offer(seat) else {
        panic!("no offer")
    };
    if playable.is_empty() {
        return Action::Shed(ShedAction::Draw { turn });
    }
    let playable: Vec<Card> = playable.into_iter().map(|(card, _)| card).collect();
    let (card, call) = rival(&playable, &table.hand(seat), dice);
    Action::Shed(ShedAction::Play { turn, card, call: (card.rank() == Rank::Ace).then_some(call) })
}

/// How many of the games with the seeds `0..games` the bot wins. It begins every other one.
fn wins(games: i64, rival: Rival) -> usize {
    let mut dice = JavaRandom::new(0);
    let is_won = |&seed: &i64| {
        let bot = Seat((seed % 2) as u8);
        let mut table = Table::of(&House { seed: Some(seed), ..house(Kind::Shed) }, 2, 0);
        while let [seat] = table.awaited()[..] {
            let action = if seat == bot {
                table.seen(seat).bot()[0]
            } else {
                rivals_move(&table, seat, rival, &mut dice)
            };
            table.act(seat, action).unwrap();
        }
        table.settle();
        table.outcome().winners == [bot]
    };
    (0..games).filter(is_won).count()
}

#[test]
#[ignore = "it wants a release build"]
fn the_bots_strength() {
    let against_plain = wins(10_000, plain);
    let against_random = wins(10_000, random);
    println!("wins of 10,000: {against_plain} against plain, {against_random} against random");
    assert!(against_plain > 6000 && against_random >= 7000);
}

#[test]
#[ignore = "it wants a release build"]
fn bots_who_may_draw_by_choice_do_not_hold_each_other_up() {
    for seed in 0..280 {
        let mut table = Table::usual(Kind::Shed, 2 + seed as usize % 7, seed);
        while let [seat] = table.awaited()[..] {
            let action = table.seen(seat).bot()[0];
            table.act(seat, action).unwrap();
        }
        assert!(table.game.turn() < Some(1000), "nobody went out with the seed {seed}");
    }
}

#[test]
fn the_bot_wins_most_games_against_random_cards() {
    let wins = wins(16, random);
    assert!(wins >= 10, "only {wins} of 16");
}

#[test]
fn the_bot_goes_out_by_way_of_its_eights() {
    let mut table = stacked(&["8H 8C 8D 8S 4S 9H 10H", "KH 3D 4D 5D 6D 7D 10D"], "3H");
    table.play(&[(0, "9H"), (1, "draw"), (0, "10H"), (1, "draw")]);
    while table.game.outcome().is_none() {
        assert!(table.advance().is_none_or(|(seat, _)| seat == Seat(0)));
    }
}

/// The two games mirror each other, but for the suit on which Bo draws.
#[test]
fn the_bot_calls_the_suit_that_its_rival_has_shown_to_lack() {
    for (lacking, other) in [(Suit::Hearts, 'D'), (Suit::Diamonds, 'H')] {
        let three = format!("3{}", lacking.letter());
        let ann = format!("{three} 3S 10C 9S AS 5H 5D");
        let bo = format!("8S 8C 9C 10S 4{other} 7{other} 4S");
        let mut table = stacked(&[&ann, &bo], &format!("Q{}", lacking.letter()));
        table.play(&[(0, &three), (1, "draw"), (0, "3S"), (1, "8S"), (1, "8C"), (1, "9C")]);
        table.play(&[(0, "10C"), (1, "10S"), (0, "9S"), (1, "4S")]);
        let Action::Shed(action) = table.seen(Seat(0)).bot()[0] else { panic!("another game") };
        assert!(
            matches!(action, ShedAction::Play { call, .. } if call == Some(lacking)),
            "{action:?}"
        );
    }
}
