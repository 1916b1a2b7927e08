//! `claimeven serve`, as an HTTP client meets it. The app itself is tested in a browser, in `claimeven-web/tests`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};

const BINARY: &str = env!("CARGO_BIN_EXE_claimeven");

struct Server {
    process: Child,
    /// As in `127.0.0.1:4711`.
    address: String,
}

struct Answer {
    status: u16,
    /// In lower case.
    head: String,
    body: String,
}

impl Answer {
    fn read(mut stream: TcpStream) -> Self {
        let mut bytes = Vec::new();
        // A server that refuses a body may reset the connection after its answer.
        let _ = stream.read_to_end(&mut bytes);
        let text = String::from_utf8(bytes).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Self { status: head[9..12].parse().unwrap(), head: head.to_lowercase(), body: body.to_owned() }
    }

    #[track_caller]
    fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    fn assert_refused(&self, status: u16, cause: &str) {
        assert_eq!(self.status, status, "{}", self.body);
        let error = serde_json::from_str::<Value>(&self.body).unwrap()["error"].as_str().unwrap().to_owned();
        assert!(error.contains(cause), "{error}");
    }
}

impl Server {
    fn start(flags: &[&str]) -> Self {
        let mut command = Command::new(BINARY);
        command.args(["serve", "--port", "0"]).args(flags);
        if !flags.contains(&"--threads") {
            command.args(["--threads", "1"]);
        }
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut url = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut url).unwrap();
        Self { process, address: url.split('/').nth(2).unwrap().to_owned() }
    }

    /// Sends a request, with its own Host unless `headers` has one.
    fn send(&self, route: &str, headers: &str, body: &str) -> TcpStream {
        let host = if headers.contains("Host:") { String::new() } else { format!("Host: {}\r\n", self.address) };
        let request = format!(
            "{route} HTTP/1.1\r\n{host}{headers}Connection: close\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        );
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let _ = stream.write_all(request.as_bytes());
        stream
    }

    fn get(&self, path: &str, headers: &str) -> Answer {
        Answer::read(self.send(&format!("GET {path}"), headers, ""))
    }

    fn begin(&self, route: &str, body: &str) -> TcpStream {
        self.send(&format!("POST /api/{route}"), "Content-Type: application/json\r\n", body)
    }

    fn post(&self, route: &str, body: Value) -> Answer {
        Answer::read(self.begin(route, &body.to_string()))
    }

    fn wait_for(&self, running: u64, waiting: u64) {
        let is_reached = |status: Value| status["running"] == running && status["waiting"] == waiting;
        let mut polls = (0..6000).inspect(|_| sleep(Duration::from_millis(10)));
        assert!(polls.any(|_| is_reached(self.get("/api/status", "").json())), "never {running} and {waiting}");
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn the_app_is_served_on_loopback_under_a_strict_policy() {
    let server = Server::start(&[]);
    assert!(server.address.starts_with("127.0.0.1:"));
    let page = server.get("/", "");
    assert!(page.status == 200 && page.body.contains("js/start.js"));
    assert!(page.head.contains("content-security-policy: default-src 'none'; script-src 'self';"));
    let script = server.get("/js/main.js", "");
    assert!(script.head.contains("content-type: text/javascript"));
    let tag = script.head.lines().find_map(|line| line.strip_prefix("etag: ")).unwrap();
    assert_eq!(server.get("/js/main.js", &format!("If-None-Match: {tag}\r\n")).status, 304);
    for path in ["/package.json", "/../Cargo.toml", "/api/nothing"] {
        server.get(path, "").assert_refused(404, "no such route");
    }
}

#[test]
fn a_port_in_use_is_reported() {
    let server = Server::start(&[]);
    let port = server.address.rsplit(':').next().unwrap();
    let second = Command::new(BINARY).args(["serve", "--port", port]).output().unwrap();
    assert_eq!(second.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&second.stderr).contains("--port 0"));
}

#[test]
fn other_sites_are_refused() {
    let server = Server::start(&["--allow-host", "games.test"]);
    let status = |headers: &str| server.get("/api/status", &format!("{headers}\r\n"));
    for host in ["localhost:8080", "[::1]:1", "GAMES.test"] {
        assert_eq!(status(&format!("Host: {host}\r\nOrigin: http://{host}")).status, 200);
    }
    for host in ["other.test", "localhost.other.test", "127.0.0.1.other.test", ""] {
        status(&format!("Host: {host}")).assert_refused(403, "Host");
    }
    for header in
        ["Origin: http://other.test", "Origin: null", "Origin: http://127.0.0.1:1", "Sec-Fetch-Site: cross-site"]
    {
        status(header).assert_refused(403, "Origin");
    }
    assert_eq!(server.get("/", "Sec-Fetch-Site: cross-site\r\n").status, 200);
}

#[test]
fn gamesolvers_route_gives_proven_scores_or_none() {
    let server = Server::start(&[]);
    assert_eq!(
        server.get("/solve?pos=444444", "").json(),
        json!({"pos": "444444", "score": [-1, 0, 1, 100, 1, 0, -1]})
    );
    assert_eq!(server.get("/solve?pos=", "").json()["score"], json!([-2, -1, 0, 1, 0, -1, -2]));
    server.get("/solve?pos=4444444", "").assert_refused(422, "move 7: column 4 is full");
    server.get("/solve?pos=4343434", "").assert_refused(422, "the game is over");
    Server::start(&["--no-book", "--time", "1ms"]).get("/solve?pos=1", "").assert_refused(503, "limit of 1 ms");
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let server = Server::start(&["--time", "2s"]);
    let too_long = vec!["1"; 1001];
    let refusals = [
        ("analyze", json!({"time_ms": 2001}), 422, "limit of 2000"),
        ("analyze", json!({"time_ms": 0}), 422, "from 1"),
        ("analyze", json!({"pos": "44"}), 422, "unknown field `pos`"),
        ("analyze", json!({"game": "chess"}), 422, "unknown game"),
        ("position", json!({"position": "444", "moves": ["4", "4", "4", "4"]}), 422, "move 7: column 4 is full"),
        ("position", json!({"moves": too_long}), 422, "1000 moves"),
        ("position", json!({"position": "4".repeat(300_000)}), 413, "256 KiB"),
        ("position", json!({"layout": {"kind": "grid", "columns": []}}), 422, "0 columns"),
        ("move", json!({"game": "nim", "player": "learner:memory.json"}), 422, "cannot use a file"),
        ("move", json!({"game": "nim", "player": "learner", "memory": "{"}), 422, "memory"),
        ("move", json!({"position": "4343434", "player": "random"}), 422, "the game is over"),
        ("judge", json!({}), 422, "no move"),
        ("trial", json!({"player": "random"}), 422, "asks for nothing"),
        ("search", json!({"algorithm": "minimax", "tree": 10_001}), 422, "10000 nodes"),
        ("explain", json!({"weights": {"z9": 1}}), 422, "no weight"),
    ];
    for (route, body, status, cause) in refusals {
        server.post(route, body).assert_refused(status, cause);
    }
    Answer::read(server.begin("analyze", "{")).assert_refused(400, "JSON");
    Answer::read(server.send("POST /api/analyze", "", "{}")).assert_refused(415, "application/json");
    server.get("/api/analyze", "").assert_refused(405, "no GET");
}

#[test]
fn long_searches_queue_up_block_nothing_else_and_stop_with_their_clients() {
    let server = Server::start(&["--time", "1h"]);
    let endless = json!({"game": "connect4:10x10", "algorithm": "minimax", "time_ms": 3_600_000}).to_string();
    let queue = server.get("/api/status", "").json()["limits"]["queue"].as_u64().unwrap();
    let mut clients = Vec::new();
    for waiting in [0, queue / 2, queue] {
        clients.resize_with(waiting as usize + 1, || server.begin("search", &endless));
        server.wait_for(1, waiting);
    }
    let refused = Answer::read(server.begin("search", &endless));
    refused.assert_refused(503, "the queue is full");
    assert!(refused.head.contains("retry-after: 1"));

    assert_eq!(server.get("/", "").status, 200);
    assert_eq!(server.post("position", json!({"position": "44"})).json()["to_move"], "first");
    assert_eq!(server.post("analyze", json!({"position": "414141", "time_ms": 250})).json()["best"], "4");
    assert_eq!(server.post("analyze", json!({"game": "nim", "weak": true, "time_ms": 9000})).json()["outcome"], "win");
    let ordinary = json!({"position": "414141", "player": "level:5", "time_ms": 9000});
    assert_eq!(server.post("move", ordinary).json()["move"], "4");
    drop(clients);
    server.wait_for(0, 0);
}

#[test]
fn searches_in_other_games_leave_an_engine_for_one_more() {
    let server = Server::start(&["--time", "1h", "--threads", "3"]);
    let endless = |game: &str| json!({"game": game, "player": "minimax:depth=40", "time_ms": 3_600_000});
    let _clients = ["connect4:10x10", "connect4:11x9", "connect4:12x8"]
        .map(|game| server.begin("move", &endless(game).to_string()));
    server.wait_for(3, 0);
    assert_eq!(server.post("analyze", json!({"position": "414141", "time_ms": 250})).json()["best"], "4");
}

#[test]
fn the_perfect_player_says_when_it_had_to_guess() {
    let server = Server::start(&[]);
    let ask = |position: &str, time_ms: u64| {
        let question = json!({"game": "connect4:10x10", "position": position, "player": "perfect", "time_ms": time_ms});
        server.post("move", question).json()["unproven"].clone()
    };
    assert_eq!([ask("-", 1), ask("4151", 30_000)], [true, false]);
}

#[test]
fn any_player_s_guess_is_unproven_and_varies_unless_a_seed_is_given() {
    let server = Server::start(&[]);
    for player in ["level:10", "level:5", "random", "pvs:2"] {
        let question = json!({"game": "connect4:10x10", "player": player, "time_ms": 20});
        assert_eq!(server.post("move", question).json()["unproven"], true, "{player}");
    }
    assert_eq!(server.post("move", json!({"position": "414141", "player": "level:5"})).json()["unproven"], false);
    let choices: Vec<_> = (0..30).map(|_| server.post("move", json!({"player": "random"})).json()).collect();
    assert!(choices.iter().any(|choice| choice["move"] != choices[0]["move"]));
    for choice in choices {
        assert_eq!(
            server.post("move", json!({"player": "random", "seed": choice["seed"]})).json()["move"],
            choice["move"]
        );
    }
}

#[test]
fn the_best_move_can_be_had_without_the_others() {
    let question = json!({"game": "popout", "position": "4 4", "best": true, "time_ms": 30_000});
    let found = Server::start(&[]).post("analyze", question).json();
    assert_eq!([&found["moves"], &found["line"]].map(|moves| moves.as_array().unwrap().len()), [1, 19]);
}

#[test]
fn a_setting_that_the_algorithm_would_ignore_is_refused() {
    let server = Server::start(&[]);
    for (algorithm, setting, value) in [
        ("alpha-beta", "simulations", json!(5)),
        ("proof-number", "exploration", json!(1.0)),
        ("pvs", "guess", json!(1)),
        ("mcts", "heuristic", json!("cells")),
        ("mcts", "table", json!(true)),
    ] {
        server.post("search", json!({"algorithm": algorithm, "depth": 2, setting: value})).assert_refused(422, setting);
    }
}

#[test]
fn moves_come_with_their_places() {
    let server = Server::start(&[]);
    let last = |game: &str, position: &str| {
        let board = server.post("position", json!({"game": game, "position": position})).json();
        (board["history"].as_array().unwrap().last().unwrap().clone(), board["frames"].as_array().unwrap().len())
    };
    let cases = [
        ("connect4:12x4", "ll", json!({"move": "12", "by": "second", "kind": "drop", "stack": 11, "level": 1}), 0),
        ("popout", "4 5 p4", json!({"move": "p4", "by": "first", "kind": "pop", "stack": 3}), 0),
        ("score4", "b3", json!({"move": "b3", "by": "first", "kind": "drop", "stack": 9, "level": 0}), 0),
        ("kalah", "3 1", json!({"move": "1", "by": "first", "kind": "sow", "stack": 0}), 5),
        ("nim", "3:4", json!({"move": "3:4", "by": "first", "kind": "take", "stack": 2, "count": 4}), 0),
    ];
    for (game, position, action, frames) in cases {
        assert_eq!(last(game, position), (action, frames));
    }
}

#[test]
fn the_learners_memory_stays_with_the_client() {
    let server = Server::start(&[]);
    let lost = json!({"game": "nim", "position": "<2,4,0> 2:1 2:1 1:1 2:2 1:1"});
    let learning = server.post("learn", lost).json();
    assert_eq!(learning["learned"][0]["position"], "<2,4,0>");
    assert_eq!(server.post("learn", json!({"game": "nim"})).json()["lessons"], json!([]));
    for seed in 0..20 {
        let question = json!({"game": "nim", "position": "<2,4,0>", "player": "learner", "seed": seed, "memory": learning["memory"]});
        assert_ne!(server.post("move", question).json()["move"], "2:1");
    }
}

/// Whether `value` has the types, the required fields and no other fields than `schema` gives it.
fn conforms(value: &Value, schema: &Value, document: &Value) -> Result<(), String> {
    let known = described_fields(value, schema, document)?;
    let unknown = value.as_object().into_iter().flatten().find(|(name, _)| !known.contains(name));
    unknown.map_or(Ok(()), |(name, _)| Err(format!("{name} is not described")))
}

/// The fields of `value` that `schema` describes, unless `value` does not fit it.
fn described_fields(value: &Value, schema: &Value, document: &Value) -> Result<Vec<String>, String> {
    if let Some(name) = schema["$ref"].as_str() {
        return described_fields(
            value,
            document.pointer(&name[1..]).ok_or(format!("{name} is not defined"))?,
            document,
        );
    }
    let choices = schema["oneOf"].as_array().or(schema["anyOf"].as_array()).into_iter().flatten();
    let mut known =
        choices.map(|it| described_fields(value, it, document)).reduce(Result::or).unwrap_or(Ok(Vec::new()))?;
    let kind = match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "number",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    };
    let is_listed = schema["enum"].as_array().is_none_or(|names| names.contains(value));
    let mut required = schema["required"].as_array().into_iter().flatten();
    if schema.get("type").is_some_and(|kinds| !kinds.to_string().contains(kind))
        || !is_listed
        || schema.get("const").is_some_and(|only| only != value)
        || required.any(|name| value.get(name.as_str().unwrap()).is_none())
    {
        return Err(format!("{value} is not {schema}"));
    }
    if let Some((items, each)) = value.as_array().zip(schema.get("items")) {
        items.iter().try_for_each(|item| conforms(item, each, document))?;
    }
    for (name, field) in value.as_object().into_iter().flatten() {
        if let Some(own) = schema["properties"].get(name) {
            conforms(field, own, document).map_err(|cause| format!("{name}: {cause}"))?;
            known.push(name.clone());
        }
    }
    Ok(known)
}

#[test]
fn every_route_answers_as_the_openapi_document_says() {
    let server = Server::start(&["--no-book"]);
    let document = server.get("/api/openapi.json", "").json();
    let places = [
        ("connect4", "41414"),
        ("connect4:4x4", "22"),
        ("popout:5x4", "1 2 p1"),
        ("score4", "a1 b1 a1 b1 a1"),
        ("kalah:4x3", "2 1 4"),
        ("nim", "1:1"),
    ];
    for (path, operations) in document["paths"].as_object().unwrap() {
        let operation = operations.get("get").unwrap_or(&operations["post"]);
        let check = |answer: Answer| {
            let schema = &operation["responses"]["200"]["content"]["application/json"]["schema"];
            conforms(&answer.json(), schema, &document).unwrap_or_else(|cause| panic!("{path}: {cause}"));
        };
        if operations.get("get").is_some() {
            check(server.get(&format!("{path}?pos=2252576253462244111563365343671351441"), ""));
            continue;
        }
        let route = path.trim_start_matches("/api/");
        let searches = ["alpha-beta", "mcts", "proof-number"].into_iter().cycle();
        for ((game, position), algorithm) in places.into_iter().zip(searches) {
            let mut body = match route {
                "puzzle" => json!({ "game": game, "time_ms": 300 }),
                "analyze" | "judge" | "why" => json!({"time_ms": 20}),
                "summary" => json!({"games": [{"position": position, "side": "first"}], "time_ms": 100}),
                "repertoire" | "drill" if ["connect4", "score4", "popout:5x4"].contains(&game) => continue,
                "repertoire" => json!({"side": "first", "length": 2}),
                "drill" => json!({"side": "second", "length": 2, "now": 5}),
                "cards" => {
                    let played = &server
                        .post("move", json!({"game": game, "position": position, "player": "random"}))
                        .json()["move"];
                    json!({"answer": {"game": game, "position": position, "move": played, "recalled": true, "now": 5}})
                }
                "move" => json!({"player": "level:3"}),
                "trial" => json!({"player": "random", "survive": 2, "time_ms": 20}),
                "search" if algorithm == "alpha-beta" => {
                    json!({"algorithm": algorithm, "depth": 3, "deepening": true, "tree": 50, "time_ms": 50})
                }
                "search" => json!({"algorithm": algorithm, "depth": 3, "tree": 50, "time_ms": 50}),
                _ => json!({}),
            };
            if route != "cards" {
                body["game"] = game.into();
            }
            if !["rules", "puzzle", "summary", "cards"].contains(&route) {
                body["position"] = position.into();
            }
            conforms(&body, &operation["requestBody"]["content"]["application/json"]["schema"], &document).unwrap();
            check(server.post(route, body));
        }
    }
}
