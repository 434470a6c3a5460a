use fyrox::core::log::Log;
use fyroxed_base::command::{CommandContext, CommandTrait};
use rules::perk::{Asset, AssetError, Rarity};
use std::mem::swap;
use std::path::PathBuf;

pub type TextField = fn(&mut Asset) -> &mut String;

/// A new value for one field, so that undoing it leaves the others as they are by then.
#[derive(Debug)]
pub enum NewValue {
    Text(TextField, String),
    Rarity(Rarity),
    /// `None` removes it.
    Number(String, Option<f64>),
}

/// A change that has been saved. It holds the value to go back to.
#[derive(Debug)]
pub struct Edit {
    file: PathBuf,
    change: NewValue,
    is_applied: bool,
}

impl Edit {
    /// `None` if the file has that value already.
    pub fn make(file: PathBuf, change: NewValue) -> Result<Option<Self>, AssetError> {
        let mut edit = Self {
            file,
            change,
            is_applied: true,
        };
        Ok(edit.exchange()?.then_some(edit))
    }

    /// Gives whether the values differ.
    fn exchange(&mut self) -> Result<bool, AssetError> {
        let before = Asset::read(&self.file)?;
        let mut asset = before.clone();
        match &mut self.change {
            NewValue::Text(field, text) => swap(field(&mut asset), text),
            NewValue::Rarity(rarity) => swap(&mut asset.rarity, rarity),
            NewValue::Number(name, number) => {
                *number = match *number {
                    Some(number) => asset.numbers.insert(name.clone(), number),
                    None => asset.numbers.remove(name),
                }
            }
        }
        asset.write(&self.file).map(|()| asset != before)
    }

    fn set_applied(&mut self, is_applied: bool) {
        if std::mem::replace(&mut self.is_applied, is_applied) != is_applied
            && let Err(cause) = self.exchange()
        {
            Log::err(format!("{}: {cause}", self.file.display()));
        }
    }
}

impl CommandTrait for Edit {
    /// It leaves the tab with nothing to save.
    fn is_significant(&self) -> bool {
        false
    }

    fn name(&mut self, _: &dyn CommandContext) -> String {
        format!("Edit {}", self.file.display())
    }

    fn execute(&mut self, _: &mut dyn CommandContext) {
        self.set_applied(true);
    }

    fn revert(&mut self, _: &mut dyn CommandContext) {
        self.set_applied(false);
    }
}
