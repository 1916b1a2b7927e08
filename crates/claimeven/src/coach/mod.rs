//! What went wrong in a game and why, as data for a front end to draw, and in English and German.
//!
//! | To | Use |
//! |---|---|
//! | judge every move of a game, or one | [`review`], [`review_move`], [`judge`] |
//! | see why a position is won | [`why()`] |
//! | explain a position without searching it | [`reasons()`] |
//! | sum up many games of one player | [`scorecard()`], [`Summary`] |
//! | teach the basic ideas | [`course()`] |
//! | put a player through tactical exercises | [`Scenario`] |
//!
//! ```
//! use claimeven::coach::{self, Verdict};
//! use claimeven::{Engine, Limits, Options, Rules};
//!
//! let rules: Rules = "nim:1-2".parse()?;
//! let engine = Engine::new(&rules, Options::default())?;
//! let review = coach::review(&engine, &rules.position("1:1 2:1 2:1")?, &Limits::none(), |_| {})?;
//! assert_eq!(review.moves[0].verdict, Verdict::OutcomeChanging);
//! assert_eq!(review.moves[0].best.to_string(), "2:2");
//! # Ok::<(), claimeven::Error>(())
//! ```

mod course;
mod difference;
mod facts;
mod graph;
mod judgement;
mod line;
mod review;
mod reviewer;
mod scenario;
mod scenario_file;
mod scorecard;
mod summary;
mod why;
mod words;

pub use course::{Exercise, Unit, course};
pub use facts::{
    Cell, Claim, FollowUp, Forced, ForcedMove, Motif, NimCase, NimSum, Parity, Pop, Promise, Reasons, Remark, Rule,
    Sentence, Sowing, Threat, Topic, Why,
};
pub use graph::Point;
pub use judgement::{Judgement, Verdict, judge};
pub use line::{GuessedLine, Line, ProvenLine};
pub use review::{Cause, Decision, Review};
pub use reviewer::{review, review_move};
pub use scenario::{Failure, Goal, Scenario, Trial};
pub use scorecard::{Mistake, Scorecard, scorecard};
pub use summary::{Direction, Habit, Kept, Period, Stage, Summary, Weakness};
pub(crate) use why::motif_in;
pub use why::{Rationale, why};
pub use words::reasons;
