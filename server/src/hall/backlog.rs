//! What waits for one connection: a game to catch up with, a replay, a large event, and whatever
//! was sent after any of those. It is given out a piece at a time, as the socket drains.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use switch_games::{Answer, Game, ServerMessage};
use switch_protocol::{GameKey, TableId, Viewer, frame};

use crate::limits;

/// The most that a backlog gives out at once.
pub(super) const PIECE_BYTES: usize = 16 << 10;
/// About what a parcel costs besides its bytes.
const PARCEL_BYTES: usize = 96;

pub(super) enum Parcel {
    /// Whole frames, perhaps shared with other backlogs. `charged` bytes count as this one's.
    Frames {
        bytes: Arc<[u8]>,
        given: usize,
        charged: usize,
    },
    /// These events of a table's game, as far as `viewer` is told them.
    Events {
        table: TableId,
        game: GameKey,
        viewer: Viewer,
        events: Range<usize>,
    },
    Replay {
        game: Box<Game>,
        charged: usize,
        events: Range<usize>,
    },
}

impl Parcel {
    fn weight(&self) -> Weight {
        let (length, held) = match self {
            Self::Frames { bytes, charged, .. } => (bytes.len(), *charged),
            Self::Events { .. } => (0, 0),
            // Even the longest game must leave room for its own replay.
            Self::Replay { charged, .. } => (0, limits::UNSENT_BYTES.min(*charged)),
        };
        Weight { behind: PARCEL_BYTES + length, held: PARCEL_BYTES + held }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Weight {
    /// How far behind the reader is, in bytes.
    pub behind: usize,
    /// The memory that is held for this reader alone.
    pub held: usize,
}

/// The table no longer has the game that a reader was catching up with.
pub(super) struct Overtaken;

#[derive(Default)]
pub(super) struct Backlog {
    parcels: VecDeque<Parcel>,
    weight: Weight,
    /// It is in the queue of those that may give a piece.
    pub is_listed: bool,
}

impl Backlog {
    pub fn is_empty(&self) -> bool {
        self.parcels.is_empty()
    }

    pub fn weight(&self) -> Weight {
        self.weight
    }

    pub fn has_replay(&self) -> bool {
        self.parcels.iter().any(|parcel| matches!(parcel, Parcel::Replay { .. }))
    }

    pub fn push(&mut self, parcel: Parcel) {
        self.weigh(&parcel);
        self.parcels.push_back(parcel);
    }

    fn weigh(&mut self, parcel: &Parcel) {
        self.weight.behind += parcel.weight().behind;
        self.weight.held += parcel.weight().held;
    }

    fn pop(&mut self) {
        if let Some(parcel) = self.parcels.pop_front() {
            self.weight.behind -= parcel.weight().behind;
            self.weight.held -= parcel.weight().held;
        }
    }

    /// The rest of the frames that have been begun, without which nothing else can follow.
    pub fn unfinished(&self) -> &[u8] {
        match self.parcels.front() {
            Some(Parcel::Frames { bytes, given: given @ 1.., .. }) => &bytes[*given..],
            _ => &[],
        }
    }

    /// Appends the next piece to `piece`, and returns how many bytes of events it had to encode.
    pub fn give<'a>(
        &mut self,
        piece: &mut Vec<u8>,
        find: impl Fn(TableId, GameKey) -> Option<&'a Game>,
    ) -> Result<usize, Overtaken> {
        let (full, mut encoded) = (piece.len() + PIECE_BYTES, 0);
        while piece.len() < full {
            let (frames, is_done) = match self.parcels.front_mut() {
                None => break,
                Some(Parcel::Frames { bytes, given, .. }) => {
                    let end = bytes.len().min(*given + full - piece.len());
                    piece.extend_from_slice(&bytes[*given..end]);
                    *given = end;
                    (Vec::new(), end == bytes.len())
                }
                Some(Parcel::Events { table, game, viewer, events }) => {
                    let game = find(*table, *game).ok_or(Overtaken)?;
                    let told = events.by_ref().filter_map(|index| game.event(index, *viewer));
                    (encode(told.map(ServerMessage::Event)), Range::is_empty(events))
                }
                Some(Parcel::Replay { game, events, .. }) => {
                    let told = events.by_ref().filter_map(|index| game.replayed(index));
                    let answer = |event| ServerMessage::Answer(Box::new(Answer::Replayed(event)));
                    (encode(told.map(answer)), Range::is_empty(events))
                }
            };
            if is_done {
                self.pop();
            }
            if !frames.is_empty() {
                encoded += frames.len();
                let next = Parcel::Frames { charged: frames.len(), bytes: frames.into(), given: 0 };
                self.weigh(&next);
                self.parcels.push_front(next);
            }
        }
        Ok(encoded)
    }
}

/// Takes about a piece's worth of `messages`.
fn encode(mut messages: impl Iterator<Item = ServerMessage>) -> Vec<u8> {
    let mut frames = Vec::new();
    while frames.len() < PIECE_BYTES
        && let Some(message) = messages.next()
    {
        frame::encode(&message, &mut frames);
    }
    frames
}
