fn main() -> std::io::Result<()> {
    perk_finder::find(&[("modifiers", "gauntlet_rules::MODIFIER")])
}
