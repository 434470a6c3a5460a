use crate::extension::{Extension, PieceEditor};
use crate::level::overlay::Overlay;
use crate::tab;
use check::content::Content;
use check::palette::{Ground, Palette};
use check::toolbox::Toolbox;
use fyrox::core::Uuid;
use fyroxed_base::Editor;
use sim::assets::Assets;

/// The modes as the editor has them.
#[derive(Clone, Copy)]
pub struct Modes {
    pub toolbox: Toolbox,
    pub extensions: &'static [&'static dyn Extension],
}

impl Modes {
    /// `None` unless the tab holds a level or a piece of one.
    pub fn palette_in(self, editor: &Editor, tab: Uuid) -> Option<&'static Palette> {
        self.toolbox.palette_of(tab::content_of(editor, tab)?)
    }

    pub fn is_piece(self, editor: &Editor, tab: Uuid) -> bool {
        (self.palette_in(editor, tab)).is_some_and(|it| it.ground == Ground::Piece)
    }

    pub fn editor_for(self, palette: &Palette) -> Option<&'static dyn PieceEditor> {
        let own = self.extensions.iter().find(|it| it.mode() == palette.mode);
        own.filter(|_| palette.ground == Ground::Piece)?.pieces()
    }

    pub fn piece_of(self, content: Content) -> Option<&'static dyn PieceEditor> {
        self.editor_for(self.toolbox.palette_of(content)?)
    }

    /// Those of levels, with those of every mode's pieces before the last.
    pub fn overlays(self) -> Vec<Overlay> {
        let mut overlays = Vec::from(Overlay::OF_LEVELS);
        let pieces = self.extensions.iter().filter_map(|it| it.pieces());
        for &own in pieces.flat_map(|it| it.overlays()) {
            if !overlays.contains(&own) {
                overlays.insert(overlays.len() - 1, own);
            }
        }
        overlays
    }

    pub fn assets(self, editor: &Editor) -> Assets {
        self.toolbox.lineup.roster.assets(&editor.engine)
    }
}
