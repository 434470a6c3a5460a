//! Editor plugins, one job each.

mod auto_edges;
mod backslashes;
mod camera_preview;
mod first_view;
mod front_only;
mod layout;
mod own_tiles;
mod perks;
mod resave;
mod saving;
mod script_fields;
mod settings_file;
mod shortcuts;

pub use auto_edges::{AutoEdges, fit_edges, wants_edges};
pub use backslashes::Backslashes;
pub use camera_preview::NoCameraPreview;
pub use first_view::FirstView;
pub use front_only::FrontOnly;
pub use layout::Layout;
pub use own_tiles::OwnTiles;
pub use perks::PerkFields;
pub use resave::Resave;
pub use saving::Saving;
pub use script_fields::ScriptFields;
pub use settings_file::SettingsFile;
pub use shortcuts::Shortcuts;
