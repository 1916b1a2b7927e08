//! One JSON object a line.

use claimeven::coach::Rationale;
use claimeven::{Entry, Error};
use serde::Serialize;

use super::{Answer, Reply};

pub fn line(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("records have only string keys") + "\n"
}

pub fn reply(reply: &Reply<'_>) -> String {
    #[derive(Serialize)]
    struct Answered<'a> {
        #[serde(flatten)]
        answer: &'a Answer,
        #[serde(skip_serializing_if = "Option::is_none")]
        recorded: Option<i32>,
        #[serde(skip_serializing_if = "Option::is_none")]
        agrees: Option<bool>,
        #[serde(skip_serializing_if = "Option::is_none")]
        why: Option<Option<&'a Rationale>>,
    }
    match reply.answer {
        Ok(answer) => line(&Answered { answer, recorded: reply.recorded(), agrees: reply.agrees, why: reply.why }),
        Err(error) => reply.entry.map_or(String::new(), |entry| refusal(entry, reply.line, error)),
    }
}

pub fn refusal(entry: &Entry, input_line: Option<u64>, error: &Error) -> String {
    #[derive(Serialize)]
    struct Refused<'a> {
        position: &'a str,
        #[serde(flatten)]
        error: &'a Error,
        #[serde(skip_serializing_if = "Option::is_none")]
        input_line: Option<u64>,
    }
    line(&Refused { position: &entry.text, error, input_line })
}
