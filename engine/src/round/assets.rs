//! The Resources, Ascendancy and cards that a player starts with (5.7, 5.8).

use crate::procedure::{Cx, Flow, Prompt};
use crate::{
    CardId, CardKind, Choice, Counter, FactionId, Holding, Resources, Rule, RuleOption, StartingLevel, State,
    economy,
};

const MULLIGANS: u16 = 2;

#[derive(Clone, Copy)]
struct Assets {
    resources: Resources,
    ascendancy: u16,
    advancement: bool,
    project: bool,
}

impl Assets {
    const HUMBLE: Self =
        Self { resources: Resources::NONE, ascendancy: 0, advancement: false, project: false };
    const OFFICIAL: Self = Self { resources: Resources::new(3, 3, 3), ascendancy: 1, ..Self::HUMBLE };
    const MEDIUM: Self = Self { advancement: true, ..Self::OFFICIAL };
    const QUICK: Self = Self { resources: Resources::new(8, 6, 4), project: true, ..Self::MEDIUM };

    /// The richest start that the Starting Level or an option gives, and the rule that gives it.
    fn of(state: &State) -> (Rule, Self) {
        match state.config.start {
            StartingLevel::QuickGame => ("5.8.3".into(), Self::QUICK),
            _ if state.is_official(RuleOption::FastStart) => (RuleOption::FastStart.into(), Self::QUICK),
            StartingLevel::MediumGame => ("5.8.2".into(), Self::MEDIUM),
            _ if state.is_official(RuleOption::StartingAssets) => {
                (RuleOption::StartingAssets.into(), Self::OFFICIAL)
            }
            StartingLevel::HumbleBeginnings => ("5.8.1".into(), Self::HUMBLE),
        }
    }
}

pub(super) fn deal_assets(cx: &mut Cx<'_>, player: FactionId) -> Flow {
    let (rule, assets) = Assets::of(cx);
    let ascendancy =
        cx.catalogue.faction(player).and_then(|faction| faction.ascendancy).unwrap_or(assets.ascendancy);
    cx.gain(rule, player, assets.resources)?;
    cx.count(rule, player, Counter::Ascendancy, ascendancy)?;
    if cx.config.start == StartingLevel::HumbleBeginnings && !cx.is_official(RuleOption::Mulligans) {
        cx.count("5.8.1.6", player, Counter::Mulligans, MULLIGANS)?;
    }
    let starting = cx.catalogue.cards_of(player, CardKind::Advancement).filter(|card| card.starting);
    for card in starting.map(|card| card.id).collect::<Vec<CardId>>() {
        cx.hold("5.7.4", player, card, Some(Holding::Ready))?;
    }
    economy::set_up_faction(cx, player)?;
    if assets.advancement
        && let Some(card) = pick_card(cx, rule, player, "starting-advancement", "completed")?
    {
        economy::complete_project(cx, rule, player, card)?;
    }
    if assets.project
        && let Some(card) = pick_card(cx, rule, player, "starting-project", "as a Project")?
    {
        economy::start_project(cx, rule, player, card)?;
    }
    cx.refresh_commands("5.7.2", player, u16::MAX)
}

fn pick_card(cx: &mut Cx<'_>, rule: Rule, player: FactionId, topic: &str, how: &str) -> Flow<Option<CardId>> {
    let options: Vec<(Choice, CardId)> =
        economy::advancement_deck(cx, player).into_iter().map(|name| cx.card_option(name.card())).collect();
    cx.choose(
        Prompt::new(player, topic, rule, format!("Which Advancement do you start with {how}?")),
        options,
    )
}
