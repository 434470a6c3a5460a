//! `leaderboard.json`: the server in use, and the player's name and token on each.

use crate::address::Address;
use rules::files::{read_limited, without_bom, write_privately};
use rules::leaderboard::{Name, Token};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::Path;

const FILE: &str = "leaderboard.json";
const VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub name: Name,
    pub token: Token,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Accounts {
    version: u32,
    /// `None` while the board is local.
    pub server: Option<Address>,
    /// Each server has a token of its own, so that none can post as the player on another.
    pub identities: BTreeMap<Address, Identity>,
}

impl Accounts {
    pub fn read(home: &Path) -> Result<Self, String> {
        let file = home.join(FILE);
        let read = || -> io::Result<Self> {
            let accounts: Self =
                serde_json::from_slice(without_bom(&read_limited(&file, MAX_BYTES)?))?;
            match accounts.version {
                VERSION => Ok(accounts),
                _ => Err(io::Error::other("it is from a newer Keepsake")),
            }
        };
        match read() {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self {
                version: VERSION,
                server: None,
                identities: BTreeMap::new(),
            }),
            read => read.map_err(|error| {
                format!(
                    "{}: {error}. The board stays local until that file is mended or removed.",
                    file.display()
                )
            }),
        }
    }

    /// As the file is now, since another tab or window may have written it.
    pub fn change(home: &Path, change: impl FnOnce(&mut Self)) -> Result<Self, String> {
        let mut accounts = Self::read(home)?;
        change(&mut accounts);
        accounts.write(home).map(|()| accounts)
    }

    /// In one step, and readable by its owner alone.
    fn write(&self, home: &Path) -> Result<(), String> {
        let file = home.join(FILE);
        let write = || write_privately(&file, &serde_json::to_vec_pretty(self)?);
        write().map_err(|error| format!("Cannot write {}: {}.", file.display(), error.kind()))
    }

    pub fn in_use(&self) -> Option<(&Address, &Identity)> {
        self.identities.get_key_value(self.server.as_ref()?)
    }
}
