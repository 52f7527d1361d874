//! What the renderers share.

use kepbot_engine::{Block, Reply};

/// Each paragraph or heading by itself, and the items of each list together.
pub(crate) fn runs(reply: &Reply) -> impl Iterator<Item = &[Block]> {
    reply.blocks.chunk_by(|a, b| matches!((a, b), (Block::Item(_), Block::Item(_))))
}

/// Escapes what both HTML and Slack's text read as markup.
pub(crate) fn escape_angles(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// A zero-width space keeps "@everyone" from pinging, or from being drawn as if it had.
pub(crate) fn without_pings(text: &str) -> String {
    text.replace('@', "@\u{200b}")
}
