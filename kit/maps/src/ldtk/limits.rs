//! What a whole project may hold.

pub struct Limit {
    what: &'static str,
    most: usize,
    used: usize,
}

impl Limit {
    fn new(most: usize, what: &'static str) -> Self {
        Self {
            what,
            most,
            used: 0,
        }
    }

    /// Counts things before they are made.
    pub fn take(&mut self, count: usize) -> Result<(), String> {
        self.used = self.used.saturating_add(count);
        match self.used <= self.most {
            true => Ok(()),
            false => Err(format!(
                "the project is over the limit of {} {} in all",
                self.most, self.what
            )),
        }
    }
}

pub struct Limits {
    pub levels: Limit,
    pub layers: Limit,
    pub tiles: Limit,
    pub entities: Limit,
    names: Limit,
}

impl Limits {
    pub fn new() -> Self {
        Self {
            levels: Limit::new(1_000, "levels"),
            layers: Limit::new(100_000, "layers"),
            tiles: Limit::new(4_000_000, "tiles"),
            entities: Limit::new(20_000, "entities"),
            names: Limit::new(64 << 20, "bytes of names"),
        }
    }

    /// A name that the file holds once may be copied to each of many things.
    pub fn copy(&mut self, name: &str) -> Result<String, String> {
        self.names.take(size_of::<String>() + name.len())?;
        Ok(name.into())
    }

    pub fn copy_all(&mut self, names: &[String]) -> Result<Vec<String>, String> {
        names.iter().map(|it| self.copy(it)).collect()
    }
}
