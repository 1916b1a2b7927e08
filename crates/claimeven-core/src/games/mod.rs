//! The rules and notation of each game, and the list of games.

pub mod connect4;
pub mod custom;
pub mod kalah;
pub mod nim;
pub mod popout;
pub mod score4;
mod stacks;

use crate::error::{Error, cause};
use crate::game::{GameNotation, Spec};
use crate::info::GameInfo;

/// The list of games, in the order of menus. It calls the macro `$then` with the list, followed by any other arguments.
#[doc(hidden)]
#[macro_export]
macro_rules! every_game {
    ($then:ident $($arguments:tt)*) => {
        $crate::$then! {
            [
                connect4::Connect4,
                popout::PopOut,
                score4::Score4,
                kalah::Kalah,
                nim::Nim,
            ]
            $($arguments)*
        }
    };
}

/// Evaluates `$body` with `$game` bound to the concrete game of `$rules`.
#[doc(hidden)]
#[macro_export]
macro_rules! with_game {
    ([$($module:ident::$name:ident,)*] $rules:expr, $game:ident => $body:expr) => {
        match $rules.game() {
            $($crate::games::AnyGame::$name($game) => $body,)*
            $crate::games::AnyGame::Custom($game) => $body,
        }
    };
    ($rules:expr, $game:ident => $body:expr) => {
        $crate::every_game!(with_game $rules, $game => $body)
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! declare_games {
    ([$($module:ident::$name:ident,)*]) => {
        /// One of the games, with its size and options.
        #[derive(Clone, Debug)]
        pub enum AnyGame {
            $($name($module::$name),)*
            /// A user's own, which no menu offers.
            Custom(custom::Custom),
        }

        impl AnyGame {
            pub fn parse(spec: &Spec<'_>) -> Result<Self, Error> {
                $(if spec.name == $module::$name::INFO.name || $module::$name::OTHER_NAMES.contains(&spec.name) {
                    return $module::$name::parse(spec).map(Self::$name);
                })*
                if spec.name == custom::Custom::INFO.name {
                    return custom::Custom::parse(spec).map(Self::Custom);
                }
                Err(cause::unknown_game(spec.name, Vec::from_iter(GameInfo::ALL.iter().map(|it| it.name.to_owned()))))
            }
        }

        impl GameInfo {
            /// Every game, in the order that menus show them.
            pub const ALL: &[&Self] = &[$($module::$name::INFO,)*];
        }
    };
}
every_game!(declare_games);
