//! How often one address may do something. Each copy of the server counts for itself.

use super::problem::Problem;
use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// With more addresses than this in one period, counting starts over, so that memory is bounded.
const MOST_CLIENTS: usize = 200_000;

/// An IPv4 address, or an IPv6 network of 64 bits, which is what one household gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Client(IpAddr);

impl Client {
    pub fn at(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

pub struct Rate {
    most: NonZeroU32,
    period: Duration,
    unit: &'static str,
    /// When this period began, and the counts within it.
    counts: Mutex<(Instant, HashMap<Client, u32>)>,
}

impl Rate {
    pub fn new(most: NonZeroU32, period: Duration, unit: &'static str) -> Self {
        Self {
            most,
            period,
            unit,
            counts: Mutex::new((Instant::now(), HashMap::new())),
        }
    }

    pub fn count(&self, client: Client) -> Result<(), Problem> {
        self.count_at(client, Instant::now())
    }

    fn count_at(&self, client: Client, now: Instant) -> Result<(), Problem> {
        let (began, counts) = &mut *self.counts.lock().unwrap_or_else(PoisonError::into_inner);
        if now >= *began + self.period || counts.len() >= MOST_CLIENTS {
            (*began, *counts) = (now, HashMap::new());
        }
        let count = counts.entry(client).or_default();
        if *count == self.most.get() {
            return Err(Problem::TooOften {
                limit: format!("One address may send {} {}", self.most, self.unit),
                wait: *began + self.period - now,
            });
        }
        *count += 1;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn client(address: &str) -> Client {
        Client::at(address.parse().unwrap())
    }

    #[test]
    fn a_limit_holds_for_one_address_and_one_period() {
        let minute = Duration::from_secs(60);
        let (rate, now) = (Rate::new(NonZeroU32::MIN, minute, ""), Instant::now());
        assert!(rate.count_at(client("127.0.0.1"), now).is_ok());
        assert!(rate.count_at(client("127.0.0.1"), now).is_err());
        assert!(rate.count_at(client("127.0.0.2"), now).is_ok());
        assert!(rate.count_at(client("127.0.0.1"), now + minute).is_ok());
    }

    #[test]
    fn an_ipv6_network_is_one_client() {
        assert_eq!(client("2001:db8::1"), client("2001:db8::ffff:2"));
        assert_ne!(client("2001:db8::1"), client("2001:db8:0:1::1"));
        assert_ne!(client("::ffff:127.0.0.1"), client("::ffff:127.0.0.2"));
    }
}
