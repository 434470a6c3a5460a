//! A server's address, from what a player typed.

use http::Uri;
use serde::{Deserialize, Serialize};
use std::net::IpAddr;

/// Such as `https://example.org/keepsake`, with no slash at its end.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Address(String);

impl Address {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_this_machine(&self) -> bool {
        self.0.parse().is_ok_and(|uri| is_loopback(&uri))
    }
}

fn is_loopback(uri: &Uri) -> bool {
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse().is_ok_and(|it: IpAddr| it.is_loopback())
}

impl TryFrom<String> for Address {
    type Error = &'static str;

    /// With no scheme it is HTTPS, unless it is this machine.
    fn try_from(typed: String) -> Result<Self, Self::Error> {
        const ADVICE: &str = "An address looks like board.example.org or http://192.168.0.7:8080.";
        let typed = typed.trim();
        let (scheme, rest) = typed.split_once("://").unwrap_or(("", typed));
        let uri: Uri = format!("http://{rest}").parse().or(Err(ADVICE))?;
        let scheme = match scheme.to_ascii_lowercase().as_str() {
            "" if is_loopback(&uri) => "http",
            "" | "https" => "https",
            "http" => "http",
            _ => return Err(ADVICE),
        };
        let authority = uri.authority().filter(|it| !it.host().is_empty());
        let authority = authority.ok_or(ADVICE)?.as_str().to_ascii_lowercase();
        if rest.contains(['@', '?', '#']) {
            return Err(ADVICE);
        }
        let path = uri.path().trim_end_matches('/');
        Ok(Self(format!("{scheme}://{authority}{path}")))
    }
}

impl From<Address> for String {
    fn from(address: Address) -> Self {
        address.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_https_unless_it_is_this_machine_or_says_so() {
        let read = |typed: &str| Address::try_from(typed.to_owned()).map(String::from);
        for (typed, address) in [
            (" Board.Example.org/ ", "https://board.example.org"),
            ("example.org/Keep/", "https://example.org/Keep"),
            ("localhost:8080", "http://localhost:8080"),
            ("127.0.0.1:1", "http://127.0.0.1:1"),
            ("[::1]:1", "http://[::1]:1"),
            ("HTTP://example.org", "http://example.org"),
        ] {
            assert_eq!(read(typed).as_deref(), Ok(address));
        }
        for typed in [
            "",
            "two words",
            "file:///etc",
            "a@example.org",
            "a?b",
            ":80",
        ] {
            assert!(read(typed).is_err(), "{typed}");
        }
    }
}
