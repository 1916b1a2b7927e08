//! Derives what the browser app and the server keep as files: the OpenAPI document, and each game's facts.
//!
//! `cargo run -p claimeven-api --features schema --example describe` writes them, and CI fails if that changes them.

use std::path::Path;
use std::{fs, io};

use claimeven::GameInfo;
use claimeven_api::{ApiError, Described, Request, Routes, Status};
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

struct Document {
    answers: SchemaGenerator,
    /// A field with a default is optional in a request but not in an answer, so the two share no definitions.
    requests: SchemaGenerator,
    paths: Map<String, Value>,
}

impl Document {
    fn add<Answer: Described>(&mut self, path: &str, method: &str, mut operation: Value) {
        let (answer, error) = (self.answers.subschema_for::<Answer>(), self.answers.subschema_for::<ApiError>());
        let response = |description: &str, schema| json!({ "description": description, "content": content(schema) });
        // gamesolver's `/solve` has that name.
        let name = if path == "/api/solve" { Some("solvePosition") } else { path.rsplit('/').next() };
        operation["operationId"] = name.into();
        operation["responses"] = json!({
            "200": response("The answer", &answer),
            "4XX": response("The request is malformed, illegal, too large, or from another site", &error),
            "503": response("The request is beyond the server's time, queue or memory; with Retry-After, only for now", &error),
        });
        self.paths.insert(path.to_owned(), json!({ method: operation }));
    }
}

impl Routes for Document {
    fn get<R: Request>(&mut self) {
        let request = self.requests.root_schema_for::<R>();
        let fields = request.get("properties").and_then(Value::as_object).into_iter().flatten();
        let parameters =
            Vec::from_iter(fields.map(|(name, schema)| json!({ "name": name, "in": "query", "schema": schema })));
        self.add::<R::Answer>(R::PATH, "get", json!({ "summary": R::SUMMARY, "parameters": parameters }));
    }

    fn post<R: Request>(&mut self) {
        let body = json!({ "required": true, "content": content(&self.requests.root_schema_for::<R>()) });
        self.add::<R::Answer>(R::PATH, "post", json!({ "summary": R::SUMMARY, "requestBody": body }));
    }
}

fn content(schema: &Schema) -> Value {
    json!({ "application/json": { "schema": schema } })
}

/// Keeps the first paragraph of a doc comment, as one line and without the targets of its links.
fn shorten_description(schema: &mut Schema) {
    let Some(Value::String(text)) = schema.get_mut("description") else { return };
    let paragraph = text.split("\n\n").next().unwrap_or_default().replace('\n', " ");
    let after_link =
        |part: &str| part.strip_prefix('(').and_then(|part| part.split_once(')')).map_or(part, |it| it.1).to_owned();
    *text = paragraph.split(']').map(after_link).collect::<String>().replace('[', "").replace("Self::", "");
}

/// An answer leaves out an optional field that has no value, so such a field is never null.
fn drop_needless_nulls(schema: &mut Schema) {
    let required = schema.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
    let fields = schema.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten();
    for (_, field) in fields.filter(|(name, _)| !required.contains(&name.as_str().into())) {
        for (key, null) in [("type", json!("null")), ("anyOf", json!({ "type": "null" }))] {
            if let Some(Value::Array(choices)) = field.get_mut(key) {
                choices.retain(|choice| *choice != null);
            }
        }
    }
}

fn openapi() -> Value {
    let settings = SchemaSettings::draft2020_12()
        .with(|it| (it.definitions_path, it.meta_schema) = ("/components/schemas".into(), None))
        .with_transform(RecursiveTransform(shorten_description));
    let mut document = Document {
        answers: settings.clone().for_serialize().with_transform(RecursiveTransform(drop_needless_nulls)).into(),
        requests: settings.with(|it| it.inline_subschemas = true).into(),
        paths: Map::new(),
    };
    document.add::<Status>("/api/status", "get", json!({ "summary": "Get the server's limits and load" }));
    claimeven_api::list(&mut document);
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "claimeven",
            "description": "Plays, solves and explains two-player games. The server holds no game state.",
            "version": env!("CARGO_PKG_VERSION"),
        },
        "paths": document.paths,
        "components": { "schemas": document.answers.take_definitions(true) },
    })
}

/// Leaves a file that is up to date untouched, since a build or a linter may be reading it.
fn update(path: &Path, text: &str) -> io::Result<()> {
    if fs::read_to_string(path).is_ok_and(|old| old == text) { Ok(()) } else { fs::write(path, text) }
}

fn main() -> io::Result<()> {
    let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("../claimeven-web");
    update(&web.join("openapi.json"), &format!("{}\n", openapi()))?;
    let games: String = GameInfo::ALL.iter().map(|info| format!("  {}: {},\n", info.name, json!(info))).collect();
    let heading = "// Each game's `GameInfo`. The example `describe` of claimeven-api writes this file.";
    update(
        &web.join("assets/js/games.js"),
        &format!("{heading}\n\nexport const INFO = /** @type {{const}} */ ({{\n{games}}});\n"),
    )
}
