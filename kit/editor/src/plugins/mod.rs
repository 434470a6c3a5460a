//! Editor plugins, one job each.

mod asset_browser;
mod auto_edges;
mod backslashes;
mod camera_preview;
mod clips;
mod first_view;
mod following;
mod front_only;
mod layout;
mod one_pick;
mod perks;
mod resave;
mod saving;
mod script_fields;
mod settings_file;
mod shortcuts;
mod zoom;

pub use asset_browser::CarefulBrowser;
pub use auto_edges::AutoEdges;
pub use backslashes::Backslashes;
pub use camera_preview::NoCameraPreview;
pub use clips::Clips;
pub use first_view::FirstView;
pub use following::Following;
pub use front_only::FrontOnly;
pub use layout::Layout;
pub use one_pick::OnePick;
pub use perks::PerkFields;
pub use resave::Resave;
pub use saving::Saving;
pub use script_fields::ScriptFields;
pub use settings_file::SettingsFile;
pub use shortcuts::Shortcuts;
pub use zoom::Zoom;
