//! Editor plugins, one job each.

mod auto_edges;
mod first_view;
mod own_tiles;
mod resave;
mod saving;
mod settings_file;

pub use auto_edges::AutoEdges;
pub use first_view::FirstView;
pub use own_tiles::OwnTiles;
pub use resave::Resave;
pub use saving::Saving;
pub use settings_file::SettingsFile;
