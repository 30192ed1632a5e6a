//! Shed as a table drives it.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use switch_protocol::{Name, Outcome, Seat, Seats, TableId, Viewer};
use switch_rules::cards::Rank;
use tracing::info;

use super::dealer::{Deal, Dealer, Happening};
use super::words::suit_name;
use super::{Leftover, NoOptions, ShedAction, ShedDealt, ShedOffer, ShedRefusal, ShedStep};
use super::{ShedView, info};
use crate::Lineup;
use crate::kit::prose::counted;
use crate::kit::{Awaiting, Chance, Corrupt, House, Info, Judgement, Mover, Options, Rules};
use crate::kit::{Transcript, cards};

#[derive(Serialize, Deserialize)]
pub struct ShedFact(Happening);

/// A game of shed.
pub struct Shed(Dealer);

impl Rules for Shed {
    const INFO: &'static Info = &info::SHED;

    type Settings = NoOptions;
    type Hidden = Deal;
    type Fact = ShedFact;
    type Refusal = ShedRefusal;
    type Offer = ShedOffer;
    type View = ShedView;

    fn settings(_: &Options, _: &House) -> NoOptions {
        NoOptions {}
    }

    fn hide(_: NoOptions, lineup: &Lineup, chance: &Chance) -> Result<Deal, ShedRefusal> {
        Ok(Deal::new(lineup, chance))
    }

    fn begin(
        _: NoOptions,
        lineup: &Lineup,
        deal: &Deal,
        _: &mut Transcript<ShedStep>,
    ) -> Result<Self, Corrupt> {
        if deal.fits(lineup.players.len()) { Ok(Self(Dealer::new(deal))) } else { Err(Corrupt) }
    }

    fn dealt(deal: &Deal, viewer: Viewer) -> ShedDealt {
        deal.seen_by(viewer)
    }

    fn view(_: NoOptions, lineup: &Lineup, seat: Option<Seat>, dealt: &ShedDealt) -> ShedView {
        ShedView::new(lineup, seat, dealt)
    }

    fn awaiting(&self) -> Awaiting {
        if self.0.is_decided() {
            return Awaiting::Judgement;
        }
        Awaiting::Choices(Seats::NONE.with(self.0.position().next))
    }

    fn turn(&self) -> u32 {
        u32::from(self.0.position().turns) + 1
    }

    fn next_fact(&self) -> Option<ShedFact> {
        None
    }

    fn decide(
        &self,
        seat: Seat,
        action: ShedAction,
        _: Duration,
    ) -> Result<Option<ShedFact>, ShedRefusal> {
        Ok(Some(ShedFact(self.0.decide(seat, action)?)))
    }

    fn apply(
        &mut self,
        ShedFact(happening): &ShedFact,
        mover: Option<Mover>,
        tell: &mut Transcript<ShedStep>,
    ) -> Result<(), Corrupt> {
        let Mover { seat, automatic } = mover.ok_or(Corrupt)?;
        let step = self.0.apply(seat, happening, automatic)?;
        match step {
            ShedStep::Played { .. } => tell.all(step),
            ShedStep::Drew { .. } => {
                let face_down = step.face_down();
                tell.apart(seat, step, face_down);
            }
        }
        Ok(())
    }

    fn offer(&self, seat: Seat) -> ShedOffer {
        self.0.offer(seat)
    }

    fn judge(&self, _: &Lineup) -> Judgement {
        self.0.judge()
    }

    fn shown(&self) -> Vec<Leftover> {
        self.0.leftovers()
    }

    fn log(table: TableId, names: &[Name], step: &ShedStep) {
        let (ShedStep::Played { seat, automatic, .. } | ShedStep::Drew { seat, automatic, .. }) =
            *step;
        let name = &names[seat.index()];
        let player = name.as_str();
        let mark = if automatic && !name.is_bot() { " (automatic)" } else { "" };
        match *step {
            ShedStep::Played { card, position, .. } if card.rank() == Rank::Ace => {
                info!(
                    table,
                    player,
                    "played {} and called {}{mark}",
                    card.code(),
                    suit_name(position.suit)
                );
            }
            ShedStep::Played { card, .. } => info!(table, player, "played {}{mark}", card.code()),
            ShedStep::Drew { count, .. } => {
                info!(table, player, "drew {}{mark}", counted(count.into(), "card"));
            }
        }
    }

    fn log_end(table: TableId, names: &[Name], outcome: &Outcome, _: &Vec<Leftover>) {
        for (name, line) in cards::winners(names, outcome) {
            info!(table, player = name.as_str(), brief = %line, "{line}");
        }
    }
}
