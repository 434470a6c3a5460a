//! The daily boards, and the line to their server.

pub mod connect;
pub mod post;
pub mod standings;
