//! Every answer that is not a success.

use std::fmt::Display;

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

/// Why a request was refused.
#[derive(Debug, Serialize, ToSchema)]
pub struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    #[serde(skip)]
    is_passing: bool,
    /// The cause, in English and fit to show to a user.
    error: String,
}

impl Refusal {
    pub fn new(status: StatusCode, cause: impl Display) -> Self {
        Self { status, is_passing: false, error: cause.to_string() }
    }

    /// The request is well formed, but asks for something that cannot be.
    pub fn invalid(cause: impl Display) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, cause)
    }

    /// The request is beyond the server's time or memory.
    pub fn beyond(cause: impl Display) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, cause)
    }

    /// The same request may succeed in a moment.
    pub fn busy(cause: impl Display) -> Self {
        Self { is_passing: true, ..Self::beyond(format_args!("the server is busy: {cause}")) }
    }

    #[cfg(test)]
    pub fn status(&self) -> StatusCode {
        self.status
    }
}

impl From<claimeven::Error> for Refusal {
    fn from(error: claimeven::Error) -> Self {
        match error.kind() {
            claimeven::ErrorKind::Stopped => Self::beyond(error),
            claimeven::ErrorKind::Io => Self::new(StatusCode::INTERNAL_SERVER_ERROR, error),
            _ => Self::invalid(error),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, self.is_passing.then_some([(header::RETRY_AFTER, "1")]), Json(self)).into_response()
    }
}
