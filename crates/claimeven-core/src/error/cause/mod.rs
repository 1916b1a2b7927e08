//! The catalogue of errors: a function for each, named after its code, with its message in English and in German. Front
//! ends make their own refusals from it, so that those have a code and a translation too. Each function's documentation
//! is its English message, with the parameters in braces.
//!
//! Programs rely on the codes and on the names of their parameters, so those never change. An entry with a parameter
//! called `cause` only adds a place or a remedy to that error, and takes its code.

/// Declares entries, in groups by their [`ErrorKind`](crate::ErrorKind). Those under `Cause` take their cause's kind.
macro_rules! catalogue {
    ($($kind:ident { $($code:ident($($name:ident),*) $english:literal, $german:literal;)+ })+) => {
        use crate::error::{Entry, Error, Param};

        $($(
            #[doc = concat!("`", $english, "`")]
            pub fn $code($($name: impl Into<Param>),*) -> Error {
                let params: Vec<Param> = vec![$($name.into()),*];
                Error { kind: catalogue!(@kind $kind, params), entry: &catalogue!(@entry $code($($name),*) $english, $german), params }
            }
        )+)+

        #[cfg(test)]
        pub(super) const ENTRIES: &[Entry] = &[$($(catalogue!(@entry $code($($name),*) $english, $german)),+),+];
    };
    (@entry $code:ident($($name:ident),*) $english:literal, $german:literal) => {
        Entry { code: stringify!($code), names: &[$(stringify!($name)),*], templates: [$english, $german] }
    };
    (@kind Cause, $params:ident) => {
        $params.iter().find_map(Param::cause).map_or(crate::ErrorKind::Io, Error::kind)
    };
    (@kind $kind:ident, $params:ident) => {
        crate::ErrorKind::$kind
    };
}

mod books;
mod certificates;
mod coaching;
mod files;
mod input;
mod players;
mod positions;
mod rules;
mod server;
mod settings;

pub use books::*;
pub use certificates::*;
pub use coaching::*;
pub use files::*;
pub use input::*;
pub use players::*;
pub use positions::*;
pub use rules::*;
pub use server::*;
pub use settings::*;

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_entry_uses_all_its_parameters_in_both_languages() {
        let entries: Vec<_> = [
            books::ENTRIES,
            certificates::ENTRIES,
            coaching::ENTRIES,
            server::ENTRIES,
            files::ENTRIES,
            input::ENTRIES,
            players::ENTRIES,
            positions::ENTRIES,
            rules::ENTRIES,
            settings::ENTRIES,
        ]
        .into_iter()
        .flatten()
        .collect();
        for entry in &entries {
            for template in entry.templates {
                let placeholders = template.split(['{', '}']).skip(1).step_by(2);
                let used: BTreeSet<_> =
                    placeholders.map(|text| text.split(':').next().unwrap().trim_matches('\'')).collect();
                assert_eq!(used, entry.names.iter().copied().collect(), "{template}");
            }
        }
        assert_eq!(entries.iter().map(|entry| entry.code).collect::<BTreeSet<_>>().len(), entries.len());
    }
}
