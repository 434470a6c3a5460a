//! Turns the list of modes into what each part of the kit takes.

macro_rules! modes {
    (games { $($game:ident::$mode:ident $brings:tt,)* } annexes { $($name:ident: $host:ident::$annex:ident $own:tt,)* } examples { $($example:ident::$kind:ident $has:tt,)* }) => {
        $crate::list::modes!(@all [$(stringify!($name),)* $(stringify!($example),)*] $($game::$mode $brings)* $($host::$annex $own)* $($example::$kind $has)*);
    };
    (@all $examples:tt $($krate:ident::$mode:ident { tools: $tools:path $(, perks: $perks:path)? $(, editor: $editor:path)? })*) => {
        /// What a run needs.
        pub const ROSTER: sim::roster::Roster = sim::roster::Roster {
            modes: &[$(&$krate::$mode),*],
            perks: &[$($($perks,)?)*],
            scripts: scripts::register,
        };

        /// What the window needs.
        pub const LINEUP: shell::lineup::Lineup = shell::lineup::Lineup {
            roster: ROSTER,
            modes: &[$(&$krate::$mode),*],
            off_the_title: &$examples,
        };

        /// What the commands and the clear check need.
        #[cfg(feature = "tools")]
        pub const TOOLBOX: check::toolbox::Toolbox = check::toolbox::Toolbox {
            lineup: LINEUP,
            modes: &[$(&$tools),*],
        };

        /// What modes add to the editor. It is a macro so that only the editor depends on those crates.
        #[macro_export]
        macro_rules! extensions {
            () => { &[$($(&$editor,)?)*] };
        }
    };
}

pub(crate) use modes;
