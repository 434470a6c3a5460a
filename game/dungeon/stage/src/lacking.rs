//! Declaring the fields that need a file.

/// A `Fact::LacksFile` for each of these fields that holds no file, as in `lacking!(self: a, b)`.
#[macro_export]
macro_rules! lacking {
    ($script:ident: $($field:ident),*) => {{
        let fields = [$((sim::field!($script.$field), $script.$field.is_none())),*];
        let lacking = fields.into_iter().filter(|&(_, lacks)| lacks);
        lacking.map(|(field, _)| sim::declared::Fact::LacksFile(field)).collect()
    }};
}
