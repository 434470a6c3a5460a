fn main() -> std::io::Result<()> {
    perk_finder::find(&[
        ("modifiers", "words_rules::PerkRole::Modifier.kind()"),
        ("gifts", "words_rules::PerkRole::Gift.kind()"),
        ("upgrades", "words_rules::PerkRole::Upgrade.kind()"),
    ])
}
