//! Keeps other sites' pages away from the server, and other sites' code out of the app.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, header};
use axum::middleware::Next;
use axum::response::Response;
use claimeven::cause;
use claimeven_api::ApiError;

use crate::routes::refuse;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

const HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", POLICY),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-cache"),
];

/// The host names that the server answers to. This stops DNS rebinding: a page can point a name of its own at this
/// machine, but cannot forge an address.
#[derive(Default)]
pub struct Hosts(Vec<String>);

impl Hosts {
    pub fn allow(&mut self, name: &str) {
        self.0.push(name.to_owned());
    }

    fn has(&self, host: &str) -> bool {
        let Ok(authority) = host.parse::<Authority>() else { return false };
        let name = authority.host();
        let mut names = self.0.iter().map(String::as_str).chain(["localhost"]);
        name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok() || names.any(|known| known.eq_ignore_ascii_case(name))
    }

    fn admit(&self, request: &Request) -> Result<(), claimeven::Error> {
        let value = |name: &str| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
        let host = value(header::HOST.as_str()).filter(|host| self.has(host));
        let host = host.ok_or_else(cause::foreign_host)?;
        let is_own = |origin: &str| origin.split_once("://").is_some_and(|(_, rest)| rest.eq_ignore_ascii_case(host));
        // Browsers send no Origin for an image or a frame, so the fetch metadata is checked too. Another site may link
        // to the app, but may not load the API.
        let is_foreign = matches!(value("sec-fetch-site"), Some("cross-site" | "same-site"));
        if !value(header::ORIGIN.as_str()).is_none_or(is_own) || (is_foreign && request.uri().path() != "/") {
            return Err(cause::foreign_origin());
        }
        Ok(())
    }
}

pub async fn check(State(hosts): State<Arc<Hosts>>, request: Request, next: Next) -> Response {
    let mut response = match hosts.admit(&request) {
        Ok(()) => next.run(request).await,
        Err(error) => refuse(ApiError::new(403, error)),
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
