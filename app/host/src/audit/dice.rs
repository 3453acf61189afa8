//! Each roller's dice, against what fair dice give.

use viewscreen_engine::{Change, Die, Entry, Game, Origin, Side};

use super::is_shown;

/// Pearson's test is sound once each face is expected this often.
const LEAST_EXPECTED: f64 = 5.0;

/// One roller's throws of one kind of die.
#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    pub roller: Side,
    pub die: Die,
    /// How often each of the die's faces came up, from its lowest.
    pub counts: Vec<u64>,
    pub by_table: u64,
    /// Dice in steps that were later undone. They count, or undoing bad luck would hide it.
    pub undone: u64,
    /// Dice of which the players entered only the Hits. They are in no other figure.
    pub faceless: u64,
    /// How many of the game's tallies have enough rolls to be judged.
    judged: usize,
}

/// In seating order, then the Borg and the Independents.
pub fn tallies(game: &Game) -> Vec<Tally> {
    let in_effect = game.journal().in_effect();
    let mut tallies: Vec<Tally> = Vec::new();
    for (entry, stands) in game.entries().iter().zip(in_effect) {
        let Entry::Step(step) = entry else { continue };
        for fact in step.facts.iter().filter(|fact| is_shown(game, fact)) {
            let Change::Rolled { roller, die, count, ref faces, origin, .. } = fact.change else { continue };
            let index =
                tallies.iter().position(|it| (it.roller, it.die) == (roller, die)).unwrap_or_else(|| {
                    tallies.push(Tally::new(roller, die));
                    tallies.len() - 1
                });
            tallies[index].add(faces, count, origin, stands);
        }
    }
    let seat = |side: Side| game.state().players().iter().position(|it| side == it.faction.into());
    tallies.sort_by_key(|it| (it.die, seat(it.roller).unwrap_or(usize::MAX), it.roller));
    let judged = tallies.iter().filter(|it| it.chance_if_fair().is_some()).count();
    tallies.iter_mut().for_each(|it| it.judged = judged);
    tallies
}

impl Tally {
    fn new(roller: Side, die: Die) -> Self {
        Self {
            roller,
            die,
            counts: vec![0; die.faces().len()],
            by_table: 0,
            undone: 0,
            faceless: 0,
            judged: 1,
        }
    }

    fn add(&mut self, faces: &[u8], count: u16, origin: Origin, stands: bool) {
        if faces.is_empty() {
            self.faceless += u64::from(count);
        }
        for face in faces {
            if let Some(index) = self.die.faces().position(|it| it == *face) {
                self.counts[index] += 1;
                self.by_table += u64::from(origin == Origin::Table);
                self.undone += u64::from(!stands);
            }
        }
    }

    pub fn die_name(&self) -> &'static str {
        match self.die {
            Die::Six => "six-sided dice",
            Die::Lane => "Space Lane die",
        }
    }

    pub fn faces(&self) -> impl Iterator<Item = (u8, u64)> {
        self.die.faces().zip(self.counts.iter().copied())
    }

    pub fn dice(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// How often a fair die would show each face.
    pub fn expected(&self) -> f64 {
        self.dice() as f64 / self.counts.len() as f64
    }

    pub fn mean(&self) -> f64 {
        self.faces().map(|(face, count)| f64::from(face) * count as f64).sum::<f64>()
            / self.dice().max(1) as f64
    }

    pub(crate) fn fair_mean(&self) -> f64 {
        f64::from(self.die.faces().start() + self.die.faces().end()) / 2.0
    }

    /// The chance that fair dice fall at least this unevenly, by Pearson's chi-squared test.
    pub(crate) fn chance_if_fair(&self) -> Option<f64> {
        let expected = Some(self.expected()).filter(|&it| it >= LEAST_EXPECTED)?;
        let x: f64 = self.counts.iter().map(|&count| (count as f64 - expected).powi(2) / expected).sum();
        // The distribution's upper tail in closed form, for two and for five degrees of freedom.
        Some(match self.die {
            Die::Lane => (-x / 2.0).exp(),
            Die::Six => {
                let series = (2.0 * x / std::f64::consts::PI).sqrt() * (1.0 + x / 3.0);
                libm::erfc((x / 2.0).sqrt()) + series * (-x / 2.0).exp()
            }
        })
    }

    /// `120 dice, 40 at the table, 3 undone. Average 3.61; fair is 3.5.`
    pub fn summary(&self) -> String {
        let mut text = format!("{} rolled", self.dice());
        for (count, what) in [(self.by_table, "at the table"), (self.undone, "undone")] {
            if count > 0 {
                text += &format!(", {count} {what}");
            }
        }
        if self.faceless > 0 {
            text += &format!(", and {} more entered only as Hits", self.faceless);
        }
        match self.dice() {
            0 => text + ".",
            _ => format!("{text}. Average {:.2}; fair is {}.", self.mean(), self.fair_mean()),
        }
    }

    /// The more rollers there are, the likelier it is that one looks odd, so the chance is that of any doing so.
    pub fn finding(&self) -> String {
        match self.chance_if_fair().map(|chance| 1.0 - (1.0 - chance).powi(self.judged as i32)) {
            None => "Too few rolls to judge.".to_owned(),
            Some(chance) if chance >= 0.05 => {
                format!(
                    "Ordinary: someone's fair dice fall this unevenly in {:.0}% of games.",
                    chance * 100.0
                )
            }
            Some(chance) if chance >= 0.001 => {
                format!("Unusual: someone's fair dice fall this unevenly in one game in {:.0}.", 1.0 / chance)
            }
            Some(_) => {
                "Very unusual: someone's fair dice fall this unevenly in under one game in 1,000.".to_owned()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(die: Die, counts: &[u64]) -> Tally {
        Tally { counts: counts.to_vec(), ..Tally::new(Side::Borg, die) }
    }

    /// The figures are scipy.stats.chisquare's.
    #[test]
    fn the_chance_agrees_with_a_statistics_package() {
        let chance = |die, counts| tally(die, counts).chance_if_fair().unwrap();
        assert!((chance(Die::Six, &[16, 18, 16, 14, 12, 12]) - 0.849_145_036).abs() < 1e-8);
        assert!((chance(Die::Six, &[5, 8, 9, 8, 10, 20]) - 0.019_905_220).abs() < 1e-8);
        assert!((chance(Die::Lane, &[5, 10, 15]) - 0.082_084_999).abs() < 1e-8);
    }

    #[test]
    fn what_is_unusual_for_one_roller_is_ordinary_among_five() {
        let alone = tally(Die::Six, &[5, 8, 9, 8, 10, 20]);
        assert!(alone.finding().starts_with("Unusual"));
        assert!(Tally { judged: 5, ..alone }.finding().ends_with("in 10% of games."));
    }

    #[test]
    fn a_handful_of_sixes_is_not_called_unfair() {
        assert_eq!(tally(Die::Six, &[0, 0, 0, 0, 0, 29]).finding(), "Too few rolls to judge.");
        assert!(tally(Die::Six, &[0, 0, 0, 0, 0, 30]).finding().starts_with("Very unusual"));
    }
}
