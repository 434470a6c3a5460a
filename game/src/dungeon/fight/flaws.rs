//! What a designer can get wrong in a fight's prefabs.

use super::attacks::{self, Attack, Summon};
use super::{Boss, Enemy, FightKit, Threat};
use crate::scripts::{self, prelude::*};

/// Advice on the fight scripts of one node of a prefab.
pub fn flaws(graph: &Graph, node: Handle<Node>) -> Vec<String> {
    let (mut advice, this) = (Vec::new(), &graph[node]);
    let mut unless = |holds: bool, text: &str| advice.extend((!holds).then(|| text.to_owned()));
    let is_enemy = |prefab| scripts::of_prefab::<Enemy>(prefab, "").is_ok();
    let is_assigned = |picture| graph.is_valid_handle(picture);

    if let Some(enemy) = this.try_get_script::<Enemy>() {
        let phases = this
            .try_get_script::<Boss>()
            .map_or(1, |boss| boss.phase_at(0.0));
        let attacks = attacks::nodes_of(graph, node);
        let is_armed_in = |phase| {
            attacks.iter().any(|&attack| {
                !graph[attack].has_script::<Summon>()
                    && Attack::of(&graph[attack]).is_used_in(phase)
            })
        };
        match (1..=phases).find(|&phase| !is_armed_in(phase)) {
            Some(_) if phases == 1 => unless(
                false,
                "It has no attack that hurts. Add an attack script to it or to a child.",
            ),
            Some(phase) => unless(
                false,
                &format!(
                    "It has no attack that hurts in phase {phase}. Change an attack's First Phase or Last Phase."
                ),
            ),
            None => {}
        }
        unless(
            is_assigned(*enemy.picture),
            "Its Picture is empty. Assign the child that shows it.",
        );
        unless(
            is_assigned(*enemy.portal),
            "Its Portal is empty, so it would appear with no warning. Assign a picture.",
        );
    } else {
        unless(
            !this.has_script::<Boss>(),
            "It has Dungeon Boss but no Dungeon Enemy. Add that script.",
        );
    }
    match attacks::pattern_of(this).map(|pattern| pattern.prefab()) {
        Some(prefab) if this.has_script::<Summon>() => unless(
            is_enemy(prefab),
            "Its Enemy is not an enemy. Drag in a prefab from data/prefabs/dungeon/enemies.",
        ),
        Some(prefab) => unless(
            scripts::of_prefab::<Threat>(prefab, "").is_ok(),
            "Its Threat is not a threat. Drag in a prefab from data/prefabs/dungeon/fight/threats.",
        ),
        None => {}
    }
    if let Some(threat) = this.try_get_script::<Threat>() {
        unless(
            is_assigned(*threat.mark) || threat.dot.is_some(),
            "Nothing announces it. Give it a Mark, or a Dot if it flies.",
        );
    }
    if let Some(kit) = this.try_get_script::<FightKit>() {
        let mut enemies = kit
            .enemies
            .iter()
            .filter(|prefab| prefab.is_some())
            .peekable();
        unless(
            enemies.peek().is_some() && enemies.all(is_enemy),
            "Its Enemies must be one or more prefabs with the Dungeon Enemy script.",
        );
        unless(
            is_enemy(&kit.boss),
            "Its Boss must be a prefab with the Dungeon Enemy script.",
        );
    }
    advice
}
