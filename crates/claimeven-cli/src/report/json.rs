//! One JSON object a line.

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
    }
    #[derive(Serialize)]
    struct Refused<'a> {
        position: &'a str,
        error: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        input_line: Option<u64>,
    }
    match reply.answer {
        Ok(answer) => line(&Answered { answer, recorded: reply.entry.recorded, agrees: reply.agrees }),
        Err(error) => line(&Refused { position: &reply.entry.text, error: error.to_string(), input_line: reply.line }),
    }
}
