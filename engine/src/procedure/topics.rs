//! The topics that a case file can answer. docs/questions.md describes each.

/// Every question has one of these, unless it asks for dice or a draw.
#[rustfmt::skip]
pub const ANSWER_TOPICS: &[&str] = &[
    "accept-agreement", "advance-project", "agreement-resource", "agreement-value", "alliance", "alliances",
    "allocate-hits", "annex", "attach-to", "attack-too", "attack-where", "attack-whom", "bid", "bid-share",
    "borg-direction", "borg-discard", "borg-hand", "borg-lane", "borg-nodes", "borg-tie", "borrowed-command",
    "buy", "call-allies", "card-choice", "card-commands", "card-cost", "card-name", "card-offer", "cede",
    "colonise-discovery", "combat-amount", "combat-card", "combat-payee", "combat-swap", "command-action",
    "conqueror", "cooperate", "copy", "crew-is-right", "cube-destination", "dampen", "destroy-node",
    "develop", "disband", "disc", "disc-clash", "discard-card", "discard-command", "discard-project",
    "divide-dice", "draft-anchor", "drop-ships", "early-command", "end-borg-turn", "enlisted", "escape",
    "escape-to", "exchange-resources", "exhaust-agreement", "exhaust-commands", "exit-at", "exit-together",
    "expelled-to", "free-battle", "free-node", "free-ship", "garrison-fleet", "garrison-from",
    "garrison-ships", "gather-ship", "give-agreement", "give-up-ship", "go-on", "grow-fleet",
    "hegemony-bonus", "join-defence", "keep-disc", "keep-tech", "lane", "lane-clash", "lane-limit",
    "lend-die", "look-at-turn-cards", "lose-resource", "lose-ship", "manoeuvre", "manoeuvre-ships",
    "mine-losses", "mine-roll", "mulligan", "new-home", "next-turn", "node", "ongoing", "opposite",
    "other-yield", "partner-move", "partner-ships", "passage", "payment", "permission", "pick-ship",
    "pilot-to", "place-agent", "place-lane", "place-research", "project", "project-deck", "rebel",
    "red-command-card", "redraw", "reroll", "resisting-fleet", "retreat", "retreat-to", "reveal-agenda",
    "scatter-to", "scrap", "seize-project", "sell-ships", "share", "shipyard", "show-agenda", "simultaneous",
    "skim", "stack-clash", "starting-advancement", "starting-node", "starting-project", "steer",
    "study-ships", "substitute", "surrender", "swap-turn-card", "swap-turn-with", "swap-with", "toll",
    "toll-resource", "trade-with", "travellers", "turn-card", "turn-card-aside", "turn-card-dealt",
    "turn-cards-seen", "warp-tokens-to", "which-fleet", "whose-deck", "whose-ship", "yield-project",
];
