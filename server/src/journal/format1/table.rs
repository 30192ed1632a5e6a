use serde::Deserialize;
#[derive(Deserialize)]
pub(super) struct OldTable {
    s: u8,
}
impl OldTable {
    pub fn id(&self) -> u32 {
        0
    }
    pub fn is_public(&self) -> bool {
        true
    }
    pub fn convert(&self, _: Option<&switch_games::Game>) -> serde_json::Result<String> {
        serde_json::to_string(&self.s)
    }
    pub fn handovers(&self, _: &switch_games::Game) -> serde_json::Result<String> {
        Ok(String::new())
    }
}
