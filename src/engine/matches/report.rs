//! What the games of a match add up to.

use std::collections::{BTreeMap, HashSet};

use serde::{Serialize, Serializer};

use super::{Estimate, GameResult, Match};

/// The outcome of a match.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct MatchReport {
    /// The games that count, which are whole groups.
    pub games: usize,
    /// In the order that they were given.
    pub players: Vec<PlayerReport>,
    /// Each side's share of the wins, from 0 to 1.
    #[serde(serialize_with = "as_object")]
    pub sides: Vec<(&'static str, f64)>,
    /// The mean length of a game, with its opening.
    pub mean_plies: f64,
    /// The games that no side did better in than another.
    pub draws: usize,
    /// How many of the games differ from each other.
    pub distinct: usize,
    /// Whether a sequential test showed a gain, if it came to a verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) is_gain: Option<bool>,
    #[serde(skip)]
    pub(crate) side_shares: Vec<Estimate>,
    /// The fewest plies in a game, and the most.
    #[serde(skip)]
    pub(crate) extreme_plies: (usize, usize),
    /// The games that were too long, and were scored as draws.
    #[serde(skip)]
    pub(crate) cut_off: usize,
    /// The games in which no player had a move to choose.
    #[serde(skip)]
    pub(crate) unplayed: usize,
    /// The best player, if it is shown to be better than the next.
    #[serde(skip)]
    pub(crate) strongest: Option<usize>,
}

/// How one player did in a match.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct PlayerReport {
    /// What it is called.
    pub name: String,
    /// Its share of the wins in each seat that it took, from 0 to 1. A draw or a shared win is split.
    pub score: f64,
    /// Half of the 95% interval of `score`.
    pub error: f64,
    /// Its mean result: 1 for a win and -1 for a loss, or else the game's margin or payoff.
    pub mean_payoff: f64,
    /// The CPU time of a move.
    pub cpu_ms: f64,
    /// The games that it lost by a crash, a hang or an illegal move.
    pub(crate) forfeits: usize,
    /// What it did in the first of those.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) first_forfeit: Option<String>,
}

fn as_object<S: Serializer>(pairs: &[(&'static str, f64)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(pairs.iter().copied())
}

impl MatchReport {
    /// The score of each of several equal players.
    pub(crate) fn par(&self) -> f64 {
        1.0 / self.sides.len().max(2) as f64
    }

    /// The side that is shown to win more than its share.
    pub(crate) fn favoured_side(&self) -> Option<&'static str> {
        let is_favoured = |share: &Estimate| share.exceeds(self.par(), self.sides.len());
        let favoured = self.sides.iter().zip(&self.side_shares).filter(|(_, it)| is_favoured(it));
        favoured.max_by(|a, b| a.0.1.total_cmp(&b.0.1)).map(|((name, _), _)| *name)
    }
}

#[derive(Clone, Copy, Default)]
struct Mean {
    sum: f64,
    count: f64,
}

impl Mean {
    fn add(&mut self, sum: f64, count: f64) {
        self.sum += sum;
        self.count += count;
    }

    fn get(self) -> f64 {
        self.sum / self.count.max(1.0)
    }
}

#[derive(Clone, Default)]
struct PlayerTally {
    scores: Estimate,
    /// Its lead over each player, mapped from -1..1 to 0..1.
    leads: Vec<Estimate>,
    payoff: Mean,
    cpu_ms: Mean,
}

pub(super) struct Tally<'a> {
    contest: &'a Match<'a>,
    report: MatchReport,
    players: Vec<PlayerTally>,
    plies: Mean,
    fingerprints: HashSet<u64>,
}

impl<'a> Tally<'a> {
    pub fn new(contest: &'a Match<'a>) -> Self {
        let named = |name: &String| PlayerReport { name: name.clone(), ..PlayerReport::default() };
        let report = MatchReport {
            players: contest.entrants.iter().map(|entrant| named(&entrant.name)).collect(),
            sides: contest.sides.iter().map(|&name| (name, 0.0)).collect(),
            side_shares: vec![Estimate::default(); contest.sides.len()],
            extreme_plies: (usize::MAX, 0),
            ..MatchReport::default()
        };
        let count = contest.entrants.len();
        let player =
            PlayerTally { leads: vec![Estimate::default(); count], ..PlayerTally::default() };
        Self {
            contest,
            report,
            players: vec![player; count],
            plies: Mean::default(),
            fingerprints: HashSet::new(),
        }
    }

    /// Counts the groups that are whole, and tells whether the match is settled. It goes by their numbers,
    /// as the games that finish first are the short ones, which would bias it.
    pub fn take_groups(&mut self, waiting: &mut BTreeMap<usize, GameResult>) -> bool {
        while self.report.is_gain.is_none() && self.report.games < self.contest.total_games() {
            let numbers = self.report.games..self.report.games + self.contest.group_size();
            if waiting.range(numbers.clone()).count() < numbers.len() {
                return false;
            }
            let group: Vec<_> = numbers.filter_map(|number| waiting.remove(&number)).collect();
            self.add_group(&group);
            let verdict =
                |test: super::Sprt| test.verdict(self.players[0].scores, self.report.par());
            self.report.is_gain = self.contest.sprt.and_then(verdict);
        }
        true
    }

    fn add_group(&mut self, group: &[GameResult]) {
        let mut scores = vec![Mean::default(); self.players.len()];
        for game in group {
            self.add_game(game);
            for (side, &share) in game.shares.iter().enumerate() {
                scores[self.contest.entrant_at(game.number, side)].add(share, 1.0);
            }
        }
        for (player, own) in self.players.iter_mut().zip(&scores) {
            player.scores.add(own.get());
            for (lead, other) in player.leads.iter_mut().zip(&scores) {
                lead.add((own.get() - other.get()).midpoint(1.0));
            }
        }
        for (side, shares) in self.report.side_shares.iter_mut().enumerate() {
            shares
                .add(group.iter().map(|game| game.shares[side]).sum::<f64>() / group.len() as f64);
        }
    }

    fn add_game(&mut self, game: &GameResult) {
        let report = &mut self.report;
        report.games += 1;
        report.distinct += usize::from(self.fingerprints.insert(game.fingerprint));
        report.draws += usize::from(
            game.shares.len() > 1 && game.shares.iter().all(|&it| it == game.shares[0]),
        );
        report.cut_off += usize::from(game.is_cut_off);
        report.unplayed += usize::from(game.choices.iter().all(|&count| count == 0));
        let (fewest, most) = report.extreme_plies;
        report.extreme_plies = (fewest.min(game.plies), most.max(game.plies));
        self.plies.add(game.plies as f64, 1.0);
        for side in 0..game.shares.len() {
            let player = &mut self.players[self.contest.entrant_at(game.number, side)];
            player.cpu_ms.add(game.cpu_ms[side], game.choices[side].into());
            game.payoffs.iter().for_each(|payoffs| player.payoff.add(payoffs[side], 1.0));
        }
        if let Some((side, why)) = &game.forfeit {
            let player = &mut report.players[self.contest.entrant_at(game.number, *side)];
            player.forfeits += 1;
            player.first_forfeit.get_or_insert(format!("in game {} it {why}", game.number + 1));
        }
    }

    pub fn report(self) -> MatchReport {
        let mut report = self.report;
        report.mean_plies = self.plies.get();
        for ((_, share), shares) in report.sides.iter_mut().zip(&report.side_shares) {
            *share = shares.mean();
        }
        for (player, tally) in report.players.iter_mut().zip(&self.players) {
            player.score = tally.scores.mean();
            player.error = tally.scores.error();
            player.mean_payoff = tally.payoff.get();
            player.cpu_ms = tally.cpu_ms.get();
        }
        let count = self.players.len();
        let leads_all = |&own: &usize| {
            (0..count)
                .all(|other| other == own || self.players[own].leads[other].exceeds(0.5, count))
        };
        report.strongest = (0..count).find(leads_all).filter(|_| count > 1);
        report
    }
}
