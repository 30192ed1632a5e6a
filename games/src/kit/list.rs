//! Turns the list of games into enums with a variant for each, so that dispatch is static and no
//! case can be forgotten.

use super::{ActionOf, DealtOf, Rules, ShownOf, StepOf};
use crate::{Action, Dealt, Kind, Offer, Refusal, Settings, Shown, Step};

/// A listed game's way between its own types and the list's. The list implements it.
pub trait Listing: Rules {
    const KIND: Kind;

    fn any_settings(own: Self::Settings) -> Settings;
    fn any_action(own: ActionOf<Self>) -> Action;
    fn any_refusal(own: Self::Refusal) -> Refusal;
    fn any_dealt(own: DealtOf<Self>) -> Dealt;
    fn any_step(own: StepOf<Self>) -> Step;
    fn any_offer(own: Self::Offer) -> Offer;
    fn any_shown(own: ShownOf<Self>) -> Shown;

    /// Each is `None` for another game's.
    fn own_settings(any: Settings) -> Option<Self::Settings>;
    fn own_action(any: Action) -> Option<ActionOf<Self>>;
    fn own_dealt(any: &Dealt) -> Option<&DealtOf<Self>>;
    fn own_step(any: &Step) -> Option<&StepOf<Self>>;
    fn own_shown(any: &Shown) -> Option<&ShownOf<Self>>;
}

/// Takes a line for each folder: `folder { Game, OtherGame }`. The first game is the usual one.
macro_rules! games {
    ($($folder:ident { $($game:ident),+ })+) => {
        $(pub mod $folder;)+
        $crate::kit::games!(@list $($($folder::$game),+),+);
    };
    (@list $($folder:ident::$game:ident),+) => {
        /// The types of the listed games, for the envelope.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Listed;

        impl switch_protocol::Catalogue for Listed {
            type Kind = Kind;
            type Options = Options;
            type Settings = Settings;
            type Action = Action;
            type Refusal = Refusal;
            type Dealt = Dealt;
            type Step = Step;
            type Offer = Offer;
            type Shown = Shown;

            fn repeat(action: Action) -> switch_protocol::Repeat {
                match action {
                    $(Action::$game(own) => <$folder::$game as kit::Rules>::repeat(own)),+
                }
            }
        }

        $crate::kit::games!(@wire
            /// Which game.
            #[derive(Copy, Eq, Hash, PartialOrd, Ord)] Kind { $($game),+ }
            /// A game with all its options filled in.
            #[derive(Copy)] Settings { $($game(<$folder::$game as kit::Rules>::Settings)),+ }
            /// A move.
            #[derive(Copy)] Action { $($game(kit::ActionOf<$folder::$game>)),+ }
            /// Why a game does not take a move, or cannot be laid.
            Refusal { $($game(<$folder::$game as kit::Rules>::Refusal)),+ }
            /// What one viewer is shown at the start.
            Dealt { $($game(kit::DealtOf<$folder::$game>)),+ }
            /// One step of a game, as one viewer may know it.
            Step { $($game(kit::StepOf<$folder::$game>)),+ }
            /// What a seat holds, scores and may do.
            Offer { $($game(<$folder::$game as kit::Rules>::Offer)),+ }
            /// What was hidden until the end.
            Shown { $($game(kit::ShownOf<$folder::$game>)),+ }
        );

        pub(crate) enum AnyPlay { $($game(Box<kit::Play<$folder::$game>>)),+ }

        #[derive(Clone, Debug, PartialEq)]
        pub(crate) enum AnyFollow { $($game(Box<kit::Follow<$folder::$game>>)),+ }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$game),+];
            pub const WORDS: &[&str] = &[$(<$folder::$game as kit::Rules>::INFO.word),+];

            /// The folder of `games/src` that holds the game.
            pub fn folder(self) -> &'static str {
                match self { $(Self::$game => stringify!($folder)),+ }
            }
        }

        impl Settings {
            pub fn kind(self) -> Kind {
                match self { $(Self::$game(_) => Kind::$game),+ }
            }
        }

        /// Runs `$work` on whichever game's variant `$any`, of the enum `$list`, is.
        macro_rules! each {
            ($list:ident, $any:expr, $own:pat => $work:expr) => {
                match $any { $($crate::$list::$game($own) => $work),+ }
            };
        }

        /// Runs `$work` with `$rules` naming the rules of `$kind`.
        macro_rules! with_rules {
            ($kind:expr, $rules:ident => $work:expr) => {
                match $kind {
                    $($crate::Kind::$game => {
                        type $rules = $crate::$folder::$game;
                        $work
                    })+
                }
            };
        }

        pub(crate) use {each, with_rules};

        $($crate::kit::games!(@listing $folder::$game);)+
    };
    (@wire $($(#[$mark:meta])* $name:ident { $($variants:tt)+ })+) => {$(
        $(#[$mark])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "lowercase")]
        pub enum $name { $($variants)+ }
    )+};
    (@listing $folder:ident::$game:ident) => {
        impl kit::Listing for $folder::$game {
            const KIND: Kind = Kind::$game;

            fn any_settings(own: Self::Settings) -> Settings { Settings::$game(own) }
            fn any_action(own: kit::ActionOf<Self>) -> Action { Action::$game(own) }
            fn any_refusal(own: Self::Refusal) -> Refusal { Refusal::$game(own) }
            fn any_dealt(own: kit::DealtOf<Self>) -> Dealt { Dealt::$game(own) }
            fn any_step(own: kit::StepOf<Self>) -> Step { Step::$game(own) }
            fn any_offer(own: Self::Offer) -> Offer { Offer::$game(own) }
            fn any_shown(own: kit::ShownOf<Self>) -> Shown { Shown::$game(own) }

            fn own_settings(any: Settings) -> Option<Self::Settings> {
                if let Settings::$game(own) = any { Some(own) } else { None }
            }
            fn own_action(any: Action) -> Option<kit::ActionOf<Self>> {
                if let Action::$game(own) = any { Some(own) } else { None }
            }
            fn own_dealt(any: &Dealt) -> Option<&kit::DealtOf<Self>> {
                if let Dealt::$game(own) = any { Some(own) } else { None }
            }
            fn own_step(any: &Step) -> Option<&kit::StepOf<Self>> {
                if let Step::$game(own) = any { Some(own) } else { None }
            }
            fn own_shown(any: &Shown) -> Option<&kit::ShownOf<Self>> {
                if let Shown::$game(own) = any { Some(own) } else { None }
            }
        }

        impl From<kit::Play<$folder::$game>> for AnyPlay {
            fn from(play: kit::Play<$folder::$game>) -> Self { Self::$game(Box::new(play)) }
        }

        impl From<kit::Follow<$folder::$game>> for AnyFollow {
            fn from(follow: kit::Follow<$folder::$game>) -> Self { Self::$game(Box::new(follow)) }
        }
    };
}

/// Names the envelope's types as they are with the listed games inside.
macro_rules! concrete {
    ($($name:ident),+) => {$(
        #[doc = concat!("[`switch_protocol::", stringify!($name), "`] of the listed games.")]
        pub type $name = switch_protocol::$name<Listed>;
    )+};
}

pub(crate) use {concrete, games};
