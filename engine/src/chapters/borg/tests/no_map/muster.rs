//! What players would say of the Ships that a Cube attacks.

use std::collections::VecDeque;

use crate::chapters::combat::Circumstance;
use crate::chapters::dominion;
use crate::procedure::{Ask, Question, crew};
use crate::state::{Group, State};
use crate::vocabulary::{DiscRule, FactionId, Sector, Topic};

#[derive(Default)]
pub(super) struct Muster {
    /// Each player's Sectors, as they were named.
    pub(super) posts: Vec<(FactionId, Sector)>,
    to_say: VecDeque<Said>,
    counted: Option<Group>,
    disc: Option<String>,
}

enum Said {
    /// The key of the option that brings these Ships in.
    Ships(String, Group),
    /// An option's key, if it is offered.
    Detail(String),
    Disc(String),
}

fn is_offered(question: &Question, key: &str) -> bool {
    matches!(&question.ask, Ask::Choice(choices) if choices.iter().any(|it| it.key == key))
}

impl Muster {
    pub(super) fn of(state: &State, cube: Sector, always_adjacent: bool) -> Self {
        let exposed = |at: Sector| {
            let owners = state
                .owners_in(at)
                .into_iter()
                .filter(move |_| !state.has_disc_rule(at, DiscRule::HidesShips));
            owners.map(move |owner| (owner, at))
        };
        let mut posts: Vec<_> = exposed(cube).collect();
        if always_adjacent || posts.is_empty() {
            posts.extend(state.adjacent(cube).into_iter().flat_map(exposed));
        }
        posts.sort();
        let mut to_say = VecDeque::new();
        let telling = |at: Sector| {
            let rules = [DiscRule::NoShields, DiscRule::OnlySixesHit, DiscRule::NoWarp];
            at.system().filter(|_| rules.iter().any(|&rule| state.has_disc_rule(at, rule)))
        };
        for &(owner, at) in &posts {
            for (index, (group, _)) in state.own_groups_in(owner, at).into_iter().enumerate() {
                to_say.push_back(Said::Ships(
                    if index == 0 { owner.to_string() } else { "more".to_owned() },
                    group,
                ));
            }
            to_say.extend(details(state, owner, at, cube).into_iter().map(Said::Detail));
            to_say.extend(telling(at).map(|it| Said::Disc(it.to_string())));
        }
        to_say.extend(telling(cube).filter(|_| !posts.is_empty()).map(|it| Said::Disc(format!("cube@{it}"))));
        Self { posts, to_say, ..Self::default() }
    }

    /// The key of the answer or, for a Fleet's crew, its number.
    pub(super) fn say(&mut self, state: &State, question: &Question) -> String {
        let counted = || self.counted.unwrap();
        match question.topic {
            Topic::ShipCount => state.group_size(counted()).to_string(),
            Topic::ShipFleet => counted().fleet.map_or("no".to_owned(), |it| it.to_string()),
            Topic::FleetCrew => {
                let mut seated = state.players().iter().map(|it| it.faction);
                let rival = seated.find(|&it| question.prompt.contains(state.side_name(it))).unwrap();
                crew(state, counted()).count(rival).to_string()
            }
            Topic::BattlePhenomenon => self.disc.take().unwrap(),
            _ => loop {
                match self.to_say.pop_front() {
                    None => break "no".to_owned(),
                    Some(Said::Ships(key, group)) => {
                        self.counted = Some(group);
                        break key;
                    }
                    Some(Said::Disc(key)) => {
                        self.disc = Some(key);
                        break "phenomenon".to_owned();
                    }
                    Some(Said::Detail(key)) if is_offered(question, &key) => break key,
                    Some(Said::Detail(_)) => {}
                }
            },
        }
    }
}

fn details(state: &State, owner: FactionId, at: Sector, cube: Sector) -> Vec<String> {
    let own = state.system_at(at).filter(|it| it.control == Some(owner));
    let mut nearby = state.systems_touching(at).into_iter().filter_map(|it| state.system(it));
    let circumstances = [
        (Circumstance::OwnSystem, own.is_some()),
        (Circumstance::OwnCultureNode, own.is_some_and(|it| it.nodes.culture > 0)),
        (
            Circumstance::Territory,
            at.system().is_some_and(|it| dominion::territory(state, owner).contains(&it)),
        ),
        (Circumstance::Agent, nearby.any(|it| it.agents_of(owner) > 0)),
        (Circumstance::Token, cube.system().is_some_and(|it| state.tokens_on(it).next().is_some())),
    ];
    let base = own.and_then(|it| it.starbase).map(|_| "starbase".to_owned());
    base.into_iter().chain(circumstances.into_iter().filter(|it| it.1).map(|it| it.0.to_string())).collect()
}
