fn main() -> std::io::Result<()> {
    perk_finder::find(&[
        ("boons", "dungeon_rules::boon::BOON"),
        ("twists", "dungeon_rules::boon::TWIST"),
    ])
}
