//! A match's results in tables and sentences.

use serde_json::Value;

use crate::engine::matches::{Match, MatchReport, PlayerReport, elo};
use crate::engine::{Proven, Query};
use crate::search::Searcher;

/// The report on each set of rules, and then those side by side.
pub(super) fn describe(variants: &[(&Value, &Match, MatchReport)], has_book: bool) -> String {
    let mut text = String::new();
    for (rules, contest, report) in variants {
        let has_rules = rules.as_object().is_some_and(|it| !it.is_empty());
        let under = if has_rules { format!(" with {rules}") } else { String::new() };
        let from = match (has_book, contest.opening_plies) {
            (true, _) => format!("a book of {}", contest.starts.len()),
            (false, 0) => "the start".to_owned(),
            (false, plies) => format!("{plies} random moves"),
        };
        let name = contest.game.profile.name;
        text += &format!(
            "{name}{under}: {} games from {from}, seed {}\n\n",
            report.games, contest.seed
        );
        text += &players(report);
        text += "\n";
        if variants.len() == 1 {
            text += &(sides(variants) + "\n");
        }
        text.extend(
            findings(contest, report, has_book).into_iter().map(|sentence| sentence + "\n"),
        );
        text.extend((variants.len() > 1).then_some("\n"));
    }
    text.extend((variants.len() > 1).then(|| sides(variants)));
    text
}

fn players(report: &MatchReport) -> String {
    let row = |player: &PlayerReport| {
        let rating = |score| match elo(score, report.par()) {
            lead if lead.is_finite() => format!("{:+}", lead.round() as i64),
            lead => if lead > 0.0 { "+∞" } else { "-∞" }.to_owned(),
        };
        let PlayerReport { score, error, .. } = *player;
        vec![
            player.name.clone(),
            percent(score, error),
            format!("{} ({} to {})", rating(score), rating(score - error), rating(score + error)),
            format!("{:+.2}", player.mean_payoff),
            format!("{:.1} ms", player.cpu_ms),
        ]
    };
    let heading = ["Player", "Score", "Elo", "Payoff", "CPU a move"].map(String::from).to_vec();
    let mut rows: Vec<_> = [heading].into_iter().chain(report.players.iter().map(row)).collect();
    // A player that takes every seat has no score against another.
    if report.players.len() == 1 && report.sides.len() > 1 {
        rows.iter_mut().for_each(|row| drop(row.drain(1..3)));
    } else if report.sides.len() == 1 {
        rows.iter_mut().for_each(|row| drop(row.remove(2)));
    }
    aligned(&rows)
}

fn sides(variants: &[(&Value, &Match, MatchReport)]) -> String {
    let mut names = Vec::new();
    for (name, _) in variants.iter().flat_map(|(_, _, report)| &report.sides) {
        names.extend((!names.contains(name)).then_some(*name));
    }
    let row = |(rules, _, report): &(&Value, &Match, MatchReport)| {
        let share = |name: &&str| {
            let side = report.sides.iter().position(|(known, _)| known == name);
            side.map(|side| report.side_shares[side])
                .map_or(String::new(), |it| percent(it.mean(), it.error()))
        };
        let (fewest, most) = report.extreme_plies;
        let draws = format!("{:.1}%", 100.0 * report.draws as f64 / report.games as f64);
        let plies = format!("{:.1} ({fewest} to {most})", report.mean_plies);
        [rules.to_string()]
            .into_iter()
            .chain(names.iter().map(share))
            .chain([draws, plies])
            .collect()
    };
    let heading =
        ["Rules"].iter().chain(&names).chain(&["Draws", "Plies"]).map(ToString::to_string);
    let mut rows: Vec<Vec<_>> =
        [heading.collect()].into_iter().chain(variants.iter().map(row)).collect();
    if variants.len() == 1 {
        rows.iter_mut().for_each(|row| drop(row.remove(0)));
    }
    aligned(&rows)
}

fn findings(contest: &Match, report: &MatchReport, has_book: bool) -> Vec<String> {
    let mut said = Vec::new();
    let name = |index: usize| &report.players[index].name;
    let has_forfeits = report.players.iter().any(|player| player.forfeits > 0);
    let is_one_group = report.distinct <= contest.group_size()
        && report.games > contest.group_size()
        && !has_forfeits;
    if is_one_group {
        said.push("The same games were played over and over, so they show nothing; raise --opening-plies.".to_owned());
    } else if let Some(test) = contest.sprt {
        let (low, high) = (test.low, test.high);
        said.push(match report.is_gain {
            Some(true) => format!("{} is a gain: its lead is shown to be over {low} Elo.", name(0)),
            Some(false) => {
                format!("{} is not a gain: its lead is shown to be under {high} Elo.", name(0))
            }
            None => format!("The test has not yet shown whether {} is a gain.", name(0)),
        });
    } else if report.players.len() > 1 {
        said.push(match report.strongest {
            Some(best) if report.players.len() == 2 => {
                format!("{} is stronger than {}.", name(best), name(1 - best))
            }
            Some(best) => format!("{} is the strongest.", name(best)),
            None => "No player is shown to be stronger than the rest.".to_owned(),
        });
    }
    if report.sides.len() > 1 && !is_one_group && !has_forfeits {
        said.push(match report.favoured_side() {
            Some(side) => format!("The side {side} is favoured."),
            None => "No side is shown to be favoured.".to_owned(),
        });
    }
    if report.players.len() == 1 && !has_book {
        said.extend(value_of_the_start(contest).map(|Proven { winner, .. }| match winner {
            Some(side) => format!("With best play from the start, {side} wins."),
            None => "With best play from the start, the game is a draw.".to_owned(),
        }));
    }
    for player in &report.players {
        let forfeits =
            |first| format!("{} forfeited {} of the games; {first}.", player.name, player.forfeits);
        said.extend(player.first_forfeit.as_ref().map(forfeits));
    }
    if report.cut_off > 0 {
        said.push(format!(
            "{} of the games were too long to finish, and count as draws.",
            report.cut_off
        ));
    }
    if report.unplayed > 0 {
        said.push(format!(
            "{} of the games ended before any player had a choice.",
            report.unplayed
        ));
    }
    if has_book && report.games > contest.starts.len() * contest.group_size() {
        said.push(
            "The book's openings were used more than once, so the results hold for those alone."
                .to_owned(),
        );
    }
    said
}

/// Random openings can hide who wins a small game, so the engine tries to prove that.
fn value_of_the_start(contest: &Match) -> Option<Proven> {
    let start = contest.game.open(contest.starts.first()?.clone()).ok();
    let start = start.filter(|it| it.game.profile.shares_values())?;
    start.best_move(&mut Searcher::new(crate::cli::TABLE_BYTES), &Query::default()).ok()?.outcome
}

fn percent(share: f64, error: f64) -> String {
    format!("{:.1} ± {:.1}%", 100.0 * share, 100.0 * error)
}

fn aligned(rows: &[Vec<String>]) -> String {
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let line = |row: &Vec<String>| {
        let cells =
            row.iter().enumerate().map(|(column, cell)| format!("{cell:<0$}   ", width(column)));
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}
