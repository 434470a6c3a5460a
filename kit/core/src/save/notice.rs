//! What the player is told about their save.

use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Notice {
    #[error("A damaged save was set aside as {}.", .0.display())]
    SetAside(PathBuf),
    #[error("Your last good save was restored.")]
    Restored,
    #[error("{} is from a newer Keepsake, so it is left alone. What you play now is not saved.", .0.display())]
    Newer(PathBuf),
    #[error("Cannot save in {}: {reason}. Your progress is held until saving works again.", folder.display())]
    CannotSave { folder: PathBuf, reason: String },
    #[error("Saving works again, and nothing was lost.")]
    SavedAgain,
    #[error("Another copy of Keepsake is running. Both add to the same save.")]
    SecondCopy,
}
