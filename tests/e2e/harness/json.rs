//! Reading JSON: the events of `switch-client --json`, and the worked cases of the rules.

use serde_json::Value;

use super::Process;

#[track_caller]
fn parse(line: &str) -> Value {
    let event: Value = serde_json::from_str(line).unwrap_or_default();
    assert!(event["event"].is_string(), "not an event: {line}");
    event
}

impl Process {
    /// The next event of this kind. Events before it are passed over.
    #[track_caller]
    pub fn event(&self, kind: &str) -> Value {
        self.event_that(kind, |_| true)
    }

    #[track_caller]
    pub fn event_that(&self, kind: &str, fits: impl Fn(&Value) -> bool) -> Value {
        let fits = |event: Value| event["event"] == kind && fits(&event);
        parse(&self.expect_that(&format!("{kind} event"), |line| fits(parse(line))))
    }

    /// Every event of this kind so far.
    pub fn events(&self, kind: &str) -> Vec<Value> {
        self.lines().iter().map(|line| parse(line)).filter(|event| event["event"] == kind).collect()
    }

    /// Sends `command`, which must be refused for `cause` with an `error` event.
    #[track_caller]
    pub fn refused_json(&self, command: &str, cause: &str) {
        let error = self.send(command).event("error");
        assert!(error["message"].as_str().unwrap().contains(cause), "no {cause:?} in {error}");
    }

    /// The answer to `field`.
    #[track_caller]
    pub fn field(&self) -> Value {
        self.send("field").event("field")
    }

    /// Waits for the next turn in `sets`, and passes the first card that may go. Returns that card.
    #[track_caller]
    pub fn take_turn(&self) -> String {
        let card = strings(&self.event("turn")["passable"]).remove(0);
        self.send(&format!("pass {card}"));
        card
    }
}

#[track_caller]
pub fn strings(array: &Value) -> Vec<String> {
    serde_json::from_value(array.clone()).unwrap()
}

/// The cases in rules/tests/vectors/`name`.jsonl.
pub fn vectors(name: &str) -> Vec<Value> {
    let path = format!("{}/rules/tests/vectors/{name}.jsonl", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    assert!(!text.is_empty());
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
