//! The rules of shed, on stacked decks and against a separate model, and the check of its deal.

use serde_json::{Value, json};
use switch_games::shed::{ShedAction, ShedRefusal, ShedStep};
use switch_games::{Action, Denied, Event, House, Kind, Refusal, Seen, Shown, Step};
use switch_games::{Game, Series};
use switch_protocol::fair::Foul;
use switch_protocol::{Name, Seat, Secret, Viewer};
use switch_rules::cards::{Card, Deck, IndexSource, JavaRandom};

use crate::table::{Table, deck, house, lineup};

const ANN: Viewer = Viewer::Player(Seat(0));
const BO: Viewer = Viewer::Player(Seat(1));

/// A game in which the seats hold `hands`, and `upcard` is turned up. Ann begins.
pub fn stacked(hands: &[&str], upcard: &str) -> Table {
    let hands: Vec<Deck> = hands.iter().map(|hand| deck(hand)).collect();
    let dealt = (0..7).flat_map(|index| hands.iter().map(move |hand| hand.cards()[index]));
    let mut order: Vec<Card> = dealt.chain([upcard.parse().unwrap()]).collect();
    order.extend(Card::all().filter(|card| !order.contains(card)).collect::<Vec<_>>());
    let mut stacked = Deck::empty();
    for &card in order.iter().rev() {
        stacked.add(card).unwrap();
    }
    Table::of(&House { deck: Some(stacked), ..house(Kind::Shed) }, hands.len(), 0)
}

fn three() -> Table {
    stacked(&["2H JS 8H KH AS 5H 9C", "2C JC JH 3H 4H AD 6D", "2D JD 7H 8C KS 10H QH"], "6H")
}

fn text(report: &Value) -> &str {
    report["text"].as_str().unwrap()
}

#[test]
fn a_turn_says_all_that_a_player_needs() {
    let mut table = three();
    let events: Vec<Value> = table.reports(ANN).iter().map(|it| it["event"].clone()).collect();
    assert_eq!(events, ["dealt", "hand", "upcard"]);
    assert_eq!(table.turn(Seat(1)), None);
    assert_eq!(table.turn(Seat(0)).unwrap()["playable"], json!(["2H", "5H", "8H", "KH", "AS"]));
    table.play(&[(0, "kh"), (2, "play 10h"), (1, "JH"), (0, "JS")]);
    let expected = json!({
        "event": "turn", "playable": ["JD"], "owed": 5, "seconds": 30,
        "text": "Your turn: `play` J♦, or `draw` to take the 5 that you owe, within 30 s\n  \
                 Top: J♠, follow spades, 5 owed. Cards: Cy 6 → Bo 6 → Ann 5",
    });
    assert_eq!(table.turn(Seat(2)), Some(expected));
}

#[test]
fn debts_add_up_and_only_the_same_rank_answers_them() {
    let mut table = three();
    table.play(&[(0, "2H")]);
    for card in ["JC", "3H", "AD c"] {
        assert!(table.refusal(1, card).contains("owe 2 cards; answer with a two"), "{card}");
    }
    table.play(&[(1, "2C"), (2, "2D"), (0, "draw")]);
    assert_eq!(table.last(ANN, "drew")["cards"], json!(["2S", "3C", "3D", "3S", "4C", "4D"]));
    let overheard = table.last(BO, "drew");
    assert_eq!((&overheard["count"], &overheard["cards"]), (&json!(6), &Value::Null));
    assert_eq!(table.turn(Seat(1)).unwrap()["playable"], json!(["6D", "AD"]));
}

#[test]
fn a_red_jack_cancels_what_black_jacks_have_added() {
    let mut table =
        stacked(&["JS 3C 4C 5C 6C 7C 9C", "JC 3D 4D 5D 6D 7D 9D", "JH 3H 4H 5H 6H 7H 9H"], "3S");
    table.play(&[(0, "JS"), (1, "JC")]);
    assert_eq!(table.turn(Seat(2)).unwrap()["owed"], 10);
    table.play(&[(2, "JH")]);
    assert_eq!(text(&table.last(ANN, "played")), "* Cy played J♥, so nothing is owed");
    assert_eq!(table.turn(Seat(0)).unwrap()["owed"], 0);
}

#[test]
fn the_upcard_has_no_effect() {
    for upcard in ["2S", "JS", "8S", "KS", "AS"] {
        let mut table = stacked(
            &["3S 3C 4C 5C 6C 7C 9C", "4S 3D 4D 5D 6D 7D 9D", "5S 3H 4H 5H 6H 7H 9H"],
            upcard,
        );
        let turn = table.turn(Seat(0)).unwrap();
        assert_eq!((&turn["playable"], &turn["owed"]), (&json!(["3S"]), &json!(0)), "{upcard}");
        table.play(&[(0, "3S"), (1, "4S")]);
    }
}

#[test]
fn with_two_players_an_eight_gives_another_turn_and_a_king_does_not() {
    let mut table = stacked(&["8H 8C 8D 8S 2S 4S KS", "KH 3D 4D 5D 6D 7D 10D"], "3H");
    table.play(&[(0, "8H"), (0, "8C"), (0, "8D"), (0, "8S"), (0, "KS"), (1, "draw"), (0, "4S")]);
    assert_eq!(text(&table.last(BO, "played")), "* Ann played 4♠\n* Ann is down to one card");
    table.play(&[(1, "draw"), (0, "2S")]);
    // Bo has drawn the twos of clubs and diamonds, and draws nothing for the last card.
    let result = table.last(BO, "result");
    assert!(text(&result).ends_with("Winner is: Ann with 49 points"), "{result}");
    let scores = [&result["players"][0]["score"], &result["players"][1]["score"]];
    assert_eq!(scores, [49, 0]);
    assert_eq!(table.last(ANN, "hand")["cards"], json!([]));
}

#[test]
fn an_ace_calls_a_suit_however_it_is_written() {
    let lines = ["play AS diamonds", "play as d", "AS ♦", "p A♠️ Diamond", "play ace of spades, d"];
    for line in lines {
        let mut table = three();
        table.play(&[(0, line)]);
        let played = table.last(BO, "played");
        assert_eq!([&played["player"], &played["card"], &played["suit"]], ["Ann", "AS", "D"]);
        assert_eq!(table.turn(Seat(1)).unwrap()["playable"], json!(["6D", "AD"]));
    }
}

#[test]
fn a_wrong_move_gets_its_reason() {
    let mut table = three();
    for (seat, line, reason) in [
        (1, "3H", "not your turn"),
        (1, "draw", "not your turn"),
        (0, "3H", "you do not hold (THREE,HEARTS)"),
        (0, "9C", "cannot be played on (SIX,HEARTS); play hearts, a six or an ace, or `draw`"),
        (0, "AS", "an ace needs the suit that it calls, as in `play AS hearts`"),
        (0, "5H spades", "only an ace calls a suit"),
        (0, "play AS purple", "`purple` is no suit"),
        (0, "play 1H", "not a card"),
        (0, "play", "play CARD [SUIT]"),
        (0, "draw 2", "type it like this: draw"),
    ] {
        let refusal = table.refusal(seat, line);
        assert!(refusal.contains(reason), "`{line}` gave: {refusal}");
    }
    assert_eq!(table.game.turn(), Some(1));
}

#[test]
fn a_move_that_is_sent_twice_is_refused_even_when_the_turn_has_come_round() {
    let mut table = three();
    let draw = table.typed(Seat(0), "draw").unwrap();
    table.play(&[(0, "draw"), (1, "draw"), (2, "draw")]);
    assert_eq!(table.act(Seat(0), draw), Err(Denied::Move(Refusal::Shed(ShedRefusal::TurnOver))));
}

#[test]
fn where_everybody_only_draws_the_fewest_points_win_after_a_thousand_turns() {
    let mut table = Table::usual(Kind::Shed, 3, 0);
    for turn in 0..1000 {
        let draw = Action::Shed(ShedAction::Draw { turn });
        assert_eq!(table.act(Seat((turn % 3) as u8), draw), Ok(true));
    }
    table.settle();
    assert_eq!(text(&table.last(BO, "drew")), "* Ann drew nothing, as no card is left");
    let Shown::Shed(left) = &table.view(BO).ending().unwrap().shown else { panic!("another game") };
    let fewest = left.iter().map(|it| it.points).min();
    let outcome = table.outcome();
    assert_eq!(Some(left[outcome.winners[0].index()].points), fewest);
    assert!(outcome.seats.iter().all(|seat| seat.score == 0));
    assert!(text(&table.last(BO, "result")).starts_with("Nobody went out in 1000 turns"));
    assert!(table.view(BO).verify().is_ok());
}

/// The rules once more, on the text of the JSON events.
struct Model {
    hands: Vec<Vec<String>>,
    stock: usize,
    buried: usize,
    top: String,
    suit: char,
    owed: usize,
    next: isize,
    stride: isize,
}

impl Model {
    fn seat(&self) -> usize {
        self.next.rem_euclid(self.hands.len() as isize) as usize
    }

    fn playable(&self) -> Vec<String> {
        let rank = |card: &str| card[..card.len() - 1].to_owned();
        let mut cards = self.hands[self.seat()].clone();
        cards.retain(|card| {
            let is_free = card.ends_with(self.suit) || card.starts_with('A');
            rank(card) == rank(&self.top) || (self.owed == 0 && is_free)
        });
        cards.sort();
        cards
    }

    fn play(&mut self, card: &str, call: char) {
        let seat = self.seat();
        self.hands[seat].retain(|held| held != card);
        self.buried += 1;
        self.top = card.into();
        self.suit = call;
        match card.as_bytes() {
            [b'2', _] => self.owed += 2,
            [b'J', b'C' | b'S'] => self.owed += 5,
            [b'J', _] => self.owed = 0,
            [b'8', _] => self.next += self.stride,
            [b'K', _] => self.stride = -self.stride,
            _ => {}
        }
        self.next += self.stride;
    }

    /// Takes `cards`, which must be as many as are due and there, and in no hand yet.
    fn draw(&mut self, cards: Vec<String>) {
        let due = std::mem::take(&mut self.owed).max(1);
        if due > self.stock {
            self.stock += std::mem::take(&mut self.buried);
        }
        assert_eq!(cards.len(), due.min(self.stock));
        assert!(self.hands.iter().flatten().chain([&self.top]).all(|it| !cards.contains(it)));
        self.stock -= cards.len();
        let seat = self.seat();
        self.hands[seat].extend(cards);
        self.next += self.stride;
    }
}

fn strings(cards: &Value) -> Vec<String> {
    serde_json::from_value(cards.clone()).unwrap()
}

/// A whole game of random moves, one in four a needless draw, each checked against the model.
fn random_game(seats: usize, seed: i64) -> Table {
    let mut table = Table::usual(Kind::Shed, seats, seed);
    let mut dice = JavaRandom::new(seed);
    let hand = |seat| strings(&table.last(Viewer::Player(seat), "hand")["cards"]);
    let hands: Vec<_> = table.seats().map(hand).collect();
    let each = if seats >= 6 { 5 } else { 7 };
    assert!(hands.iter().all(|hand| hand.len() == each));
    let top = table.last(Viewer::Spectator, "upcard")["card"].as_str().unwrap().to_owned();
    let suit = top.chars().last().unwrap();
    let next = table.game.lineup().first.index() as isize;
    let stock = 51 - seats * each;
    let mut model = Model { hands, stock, buried: 0, top, suit, owed: 0, next, stride: 1 };
    while model.hands.iter().all(|hand| !hand.is_empty()) {
        let seat = Seat(model.seat() as u8);
        let turn = table.turn(seat).expect("the turn is elsewhere");
        let mut playable = strings(&turn["playable"]);
        playable.sort();
        assert_eq!((&playable, &turn["owed"]), (&model.playable(), &json!(model.owed)));
        if playable.is_empty() || dice.below(4) == 0 {
            let drawn = table.game.events();
            table.play(&[(seat.0, "draw")]);
            let event = table.game.event(drawn, Viewer::Player(seat));
            let Some(Event::Step(Step::Shed(ShedStep::Drew { cards, .. }))) = event else {
                panic!("no draw")
            };
            model.draw(strings(&json!(cards)));
        } else {
            let card = &playable[dice.below(playable.len() as u32) as usize];
            let any = ['C', 'D', 'H', 'S'][dice.below(4) as usize];
            let call = if card.starts_with('A') { any } else { card.chars().last().unwrap() };
            table.play(&[(seat.0, &format!("play {card} {call}"))]);
            model.play(card, call);
        }
    }
    let points =
        |hand: &Vec<String>| hand.iter().map(|it| it.parse::<Card>().unwrap().points()).sum();
    let points: Vec<u32> = model.hands.iter().map(points).collect();
    for (&own, result) in points.iter().zip(&table.outcome().seats) {
        assert_eq!(result.score, if own == 0 { points.iter().sum() } else { 0 });
        assert_eq!(usize::from(result.place), 1 + points.iter().filter(|&&it| it < own).count());
    }
    table
}

fn is_reshuffle(event: &Event) -> bool {
    matches!(event, Event::Step(Step::Shed(ShedStep::Drew { reshuffled: true, .. })))
}

#[test]
fn random_games_follow_the_model_and_verify_for_everybody() {
    let mut reshuffles = 0;
    for seed in 0..42 {
        let table = random_game(2 + seed as usize % 7, seed);
        assert!(table.viewers().into_iter().all(|viewer| table.view(viewer).verify().is_ok()));
        reshuffles += table.events(ANN).iter().filter(|event| is_reshuffle(event)).count();
    }
    assert!(reshuffles > 20, "only {reshuffles} reshuffles");
}

/// What Ann's client says of a game in which it was told `events`.
fn verdict(events: &[Event]) -> Result<(), Foul> {
    let mut seen = None;
    for event in events {
        Seen::fold(&mut seen, event).unwrap();
    }
    seen.unwrap().verify().map(drop)
}

#[test]
fn a_server_that_stacks_a_reshuffle_is_caught() {
    // The cheat has the honest deal and moves, but another key behind its reshuffles.
    let mut honest = Table::usual(Kind::Shed, 2, 0);
    let opening = String::from_utf8(honest.facts().as_bytes().to_vec()).unwrap();
    let mut opening: Value = serde_json::from_str(&opening).unwrap();
    opening["began"]["hidden"]["key"] = json!("07".repeat(32));
    let facts = format!("{opening}\n").into_bytes().into();
    let mut cheat = Table::new(switch_games::Game::restore(&facts).unwrap());
    for table in [&mut honest, &mut cheat] {
        while table.game.outcome().is_none() {
            let seat = table.awaited()[0];
            let offered = table.offered(seat);
            // The draw comes first. Ten turns of play leave cards to reshuffle.
            let action =
                if table.game.turn() <= Some(10) { offered.last() } else { offered.first() };
            table.act(seat, *action.unwrap()).unwrap();
            table.settle();
        }
        assert!(table.events(ANN).iter().any(is_reshuffle));
    }
    for viewer in honest.viewers() {
        assert_eq!(verdict(&honest.events(viewer)), Ok(()));
        assert_eq!(verdict(&cheat.events(viewer)), Err(Foul::Cards));
    }
}

#[test]
fn a_false_count_leftover_or_score_is_caught() {
    let events = random_game(3, 1).events(ANN);
    let tampered = |tamper: fn(&mut Event)| {
        let mut events = events.clone();
        events.iter_mut().for_each(tamper);
        verdict(&events)
    };
    let false_count = |event: &mut Event| {
        if let Event::Step(Step::Shed(ShedStep::Drew { left, .. })) = event {
            *left += 1;
        }
    };
    let false_leftover = |event: &mut Event| {
        if let Event::Ended(ending) = event
            && let Shown::Shed(leftovers) = &mut ending.shown
        {
            leftovers.rotate_left(1);
        }
    };
    let false_score = |event: &mut Event| {
        if let Event::Ended(ending) = event {
            ending.outcome.seats[1].score += 1;
        }
    };
    assert_eq!(tampered(false_count), Err(Foul::Cards));
    assert_eq!(tampered(false_leftover), Err(Foul::Cards));
    assert_eq!(tampered(false_score), Err(Foul::Result));
}

#[test]
fn moves_made_for_a_person_are_marked_and_counted_but_not_a_bots() {
    let house = house(Kind::Shed);
    let mut lineup = lineup(&house, 2);
    lineup.players = ["Ann".parse().unwrap(), Name::bot(0)].into_iter().collect();
    let setup = Series::default().setup(lineup, &house, 0, Secret::seeded(0));
    let mut table = Table::new(Game::begin(setup).unwrap());
    while table.game.outcome().is_none() {
        table.advance();
    }
    let reports = table.reports(Viewer::Spectator);
    let count = |words: &str| reports.iter().filter(|it| text(it).contains(words)).count();
    let made = table.outcome().seats[0].automatic as usize;
    assert_eq!((count(" for Ann:"), count(" for Ada")), (made, 0));
    let result = table.last(Viewer::Spectator, "result");
    assert!(text(&result).ends_with(&format!("\nMoves made by the table: {made} for Ann")));
}
