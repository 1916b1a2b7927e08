//! Each request of the JSON API, as a type with a plain function that answers it. Nothing here knows how a request
//! arrives or on which thread it runs. `claimeven-web` adds HTTP and queues.
//!
//! ```
//! use claimeven::Limits;
//! use claimeven_api::{MoveRequest, Request, Service};
//!
//! let request: MoveRequest = serde_json::from_str(r#"{"position": "414141", "player": "level:5"}"#)?;
//! let choice = request.answer(&Service::default(), &request.position()?, &Limits::none())?;
//! assert_eq!(serde_json::to_value(choice)?["move"], "4");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod coach;
mod engines;
mod error;
mod lab;
mod place;
mod players;
mod puzzles;
mod recent;
mod service;
mod solve;
mod training;

use std::time::Duration;

use claimeven::{Limits, Position};
#[cfg(feature = "schema")]
pub use schemars::JsonSchema as Described;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use board::{PictureRequest, PositionRequest};
pub use coach::{JudgeRequest, ReasonsRequest, ReviewRequest, ScenariosRequest, TrialRequest, WhyRequest};
pub use error::ApiError;
pub use lab::{ExplainRequest, RulesRequest, SearchRequest};
pub use players::{LearnRequest, MoveRequest};
pub use puzzles::PuzzleRequest;
pub use service::{ServerLimits, Service, Status};
pub use solve::{AnalyzeRequest, ScoresRequest, SolveRequest};
pub use training::{CardsRequest, CourseRequest, DrillRequest, RepertoireRequest, SummaryRequest};

/// The largest request, as JSON.
pub const MOST_BYTES: usize = 256 << 10;

/// With the `schema` feature, a type that has a JSON schema. Without it, any type.
#[cfg(not(feature = "schema"))]
pub trait Described {}
#[cfg(not(feature = "schema"))]
impl<T> Described for T {}

/// What a request may spend.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// The limit for each search.
    pub time: Duration,
    /// The most searches that it makes.
    pub searches: u32,
}

/// A question, in three steps: read its position, ask for its budget, and answer it within that.
pub trait Request: DeserializeOwned + Described + Send + Sync + 'static {
    /// Where it is served.
    const PATH: &str;
    /// What it does, in a line.
    const SUMMARY: &str;
    /// Whether a server should first try it for a moment, before it queues it with its whole budget. See
    /// [`Self::needs_more_time`].
    const IS_OFTEN_EASY: bool = false;
    /// What a success returns.
    type Answer: Serialize + Described + Send + 'static;

    /// The position that it is about. This never searches.
    fn position(&self) -> Result<Position, ApiError>;

    /// What it may spend, or `None` if it does not search.
    fn budget(&self, _service: &Service) -> Result<Option<Budget>, ApiError> {
        Ok(None)
    }

    /// Does the work. `position` is its own, and `limits` hold the time of its budget.
    fn answer(&self, service: &Service, position: &Position, limits: &Limits) -> Result<Self::Answer, ApiError>;

    /// Whether a try of only `time` may have given less than the whole budget would.
    fn needs_more_time(&self, _tried: &Result<Self::Answer, ApiError>, _time: Duration) -> bool {
        true
    }
}

/// Something that registers every kind of request, such as a router.
pub trait Routes {
    /// A request whose fields come in the query of a GET.
    fn get<R: Request>(&mut self);
    /// A request whose fields come as the JSON body of a POST.
    fn post<R: Request>(&mut self);
}

/// Registers every kind of request with `routes`. The [`Status`] is not among them, since only the transport knows it.
pub fn list(routes: &mut impl Routes) {
    routes.post::<RulesRequest>();
    routes.post::<PositionRequest>();
    routes.post::<SolveRequest>();
    routes.post::<AnalyzeRequest>();
    routes.post::<MoveRequest>();
    routes.post::<LearnRequest>();
    routes.post::<ReviewRequest>();
    routes.post::<JudgeRequest>();
    routes.post::<ReasonsRequest>();
    routes.post::<WhyRequest>();
    routes.post::<SummaryRequest>();
    routes.post::<RepertoireRequest>();
    routes.post::<DrillRequest>();
    routes.post::<CardsRequest>();
    routes.get::<CourseRequest>();
    routes.post::<PictureRequest>();
    routes.get::<ScenariosRequest>();
    routes.post::<TrialRequest>();
    routes.post::<PuzzleRequest>();
    routes.post::<SearchRequest>();
    routes.post::<ExplainRequest>();
    routes.get::<ScoresRequest>();
}
