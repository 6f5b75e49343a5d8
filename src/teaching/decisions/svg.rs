//! A decision as a picture: the table with each rule's choice, the regrets, and the robustness curves.

use super::info_gap::extremes;
use super::rules::Ranking;
use super::{Decision, Sheet};
use crate::teaching::picture::{
    Font, GREEN, GREY, HEADING, INK, MARGIN, NOTE, PAGE, Pen, Picture, Point, short_number,
    shortened,
};

const CELL: Font = Font::of(13.0);
const ROW_HEIGHT: f64 = 24.0;
const HEAD_HEIGHT: f64 = 38.0;
/// For the words and the curves.
const WIDTH: f64 = PAGE.0 - 2.0 * MARGIN;
const MAX_NAME_CHARS: usize = 32;
/// A longer fraction is shown as a decimal.
const MAX_FRACTION_CHARS: usize = 15;

/// A column of a table.
#[derive(Default)]
struct Column {
    title: String,
    subtitle: String,
    cells: Vec<String>,
    /// The rows that its rule picks.
    chosen: Vec<usize>,
}

impl Decision {
    /// The table with each rule's choice, the regrets and any robustness curves, as an SVG picture.
    pub fn svg(&self) -> String {
        let sheet = &self.sheet;
        let mut picture = Picture::default();
        let title =
            if sheet.sign > 0.0 { "Gains: more is better" } else { "Losses: less is better" };
        let (rules, regret) = (self.rule_columns(), sheet.regret_column());
        let choices: Vec<_> =
            rules.iter().chain([&regret]).map(|rule| sheet.choice(rule)).collect();

        let mut top = picture.paragraph(title, MARGIN, WIDTH, HEADING);
        let states = sheet.state_columns(&sheet.gains, sheet.sign, true);
        let (right, bottom) = table(&mut picture, top, [sheet.name_column(), states, rules]);
        top = picture.paragraph("Regrets", bottom + MARGIN, WIDTH, HEADING);
        let states = sheet.state_columns(&self.minimax_regret.regrets, 1.0, false);
        let (regrets_right, bottom) =
            table(&mut picture, top, [sheet.name_column(), states, vec![regret]]);

        top = picture.paragraph("What each rule chooses", bottom + MARGIN, WIDTH, HEADING);
        let legend = "In the tables, a heavy box marks a rule's choice, and a dash means none.";
        for sentence in choices.into_iter().chain(self.game_sentences()).chain([legend.into()]) {
            top = picture.paragraph(&sentence, top, WIDTH, NOTE);
        }
        if let Some(horizons) = &sheet.horizons {
            top = picture.paragraph("Robustness curves", top + MARGIN, WIDTH, HEADING);
            top = sheet.draw_curves(&mut picture, horizons, top, WIDTH);
        }
        picture.finish(title, (PAGE.0.max(right.max(regrets_right) + MARGIN), top + MARGIN))
    }

    fn rule_columns(&self) -> Vec<Column> {
        let Sheet { rankings, sign, optimism, horizons, .. } = &self.sheet;
        let ranked = |title: &str, subtitle: &str, ranking: &Ranking| Column {
            title: title.into(),
            subtitle: subtitle.into(),
            cells: ranking.figures.iter().map(|figure| short_number(figure * sign)).collect(),
            chosen: ranking.chosen.clone(),
        };
        let [fearful, hopeful] =
            if *sign > 0.0 { ["Maximin", "Maximax"] } else { ["Minimax", "Minimin"] };
        let mut columns = vec![
            ranked(fearful, "worst", &rankings.maximin),
            ranked(hopeful, "best", &rankings.maximax),
            ranked("Laplace", "mean", &rankings.laplace),
        ];
        if let Some((ranking, optimism)) = rankings.hurwicz.as_ref().zip(*optimism) {
            columns.push(ranked(
                "Hurwicz",
                &format!("optimism {}", short_number(optimism)),
                ranking,
            ));
        }
        if let Some((info_gap, horizons)) = self.info_gap.as_ref().zip(horizons.as_ref()) {
            let reaching = |title: &str, aim: f64, figures: &[Option<f64>], better| Column {
                title: title.into(),
                subtitle: format!(
                    "for {} {}",
                    if *sign > 0.0 { '≥' } else { '≤' },
                    short_number(aim * sign)
                ),
                cells: figures
                    .iter()
                    .map(|figure| figure.map_or("–".into(), short_number))
                    .collect(),
                chosen: extremes(figures, better),
            };
            columns.push(reaching(
                "Robustness",
                horizons.requirement,
                &info_gap.robustness,
                f64::max,
            ));
            if let Some(windfall) = horizons.windfall {
                columns.push(reaching(
                    "Opportuneness",
                    windfall,
                    &info_gap.opportuneness,
                    f64::min,
                ));
            }
        }
        columns
    }

    /// The solution of the zero-sum game, in words.
    fn game_sentences(&self) -> [String; 3] {
        let mixed = &self.mixed;
        let fractions = self.mixed.fractions.as_ref();
        let number = |decimal: f64, fraction: Option<&String>| match fraction {
            Some(fraction) if fraction.len() <= MAX_FRACTION_CHARS => fraction.replace('-', "−"),
            _ => short_number(decimal),
        };
        let strategy =
            |mix: &[f64], exact: Option<&Vec<String>>, name: &dyn Fn(usize) -> String| {
                let used = (0..mix.len()).filter(|&index| mix[index] > 0.0).map(|index| {
                    format!(
                        "{} ({})",
                        name(index),
                        number(mix[index], exact.map(|exact| &exact[index]))
                    )
                });
                used.collect::<Vec<_>>().join(", ")
            };
        let value = number(mixed.value, fractions.map(|exact| &exact.value));
        let saddle = if self.saddle_points.is_empty() { "no" } else { "a" };
        let own =
            strategy(&mixed.row, fractions.map(|exact| &exact.row), &|row| self.sheet.option(row));
        let other = strategy(&mixed.column, fractions.map(|exact| &exact.column), &|at| {
            self.sheet.state(at)
        });
        [
            format!(
                "Against an opponent who picks the state, there is {saddle} saddle point, and the value is {value}."
            ),
            format!("Your probabilities: {own}."),
            format!("The opponent's: {other}."),
        ]
    }
}

impl Sheet {
    pub(super) fn option(&self, row: usize) -> String {
        name(self.options.as_deref(), "option", row)
    }

    fn state(&self, column: usize) -> String {
        name(self.states.as_deref(), "state", column)
    }

    fn name_column(&self) -> Vec<Column> {
        let cells = (0..self.gains.len()).map(|row| self.option(row)).collect();
        vec![Column { cells, ..Column::default() }]
    }

    fn state_columns(&self, table: &[Vec<f64>], sign: f64, with_distances: bool) -> Vec<Column> {
        let horizons = self.horizons.as_ref().filter(|_| with_distances);
        let column = |state: usize| Column {
            title: self.state(state),
            subtitle: horizons
                .map(|horizons| format!("distance {}", short_number(horizons.distances[state])))
                .unwrap_or_default(),
            cells: table.iter().map(|row| short_number(row[state] * sign)).collect(),
            chosen: Vec::new(),
        };
        (0..table[0].len()).map(column).collect()
    }

    fn regret_column(&self) -> Column {
        let Ranking { figures, chosen } = &self.rankings.regret;
        Column {
            title: "Minimax regret".into(),
            subtitle: "greatest".into(),
            cells: figures.iter().map(|figure| short_number(-figure)).collect(),
            chosen: chosen.clone(),
        }
    }

    fn choice(&self, rule: &Column) -> String {
        let names: Vec<_> = rule.chosen.iter().map(|&row| self.option(row)).collect();
        format!(
            "{}: {}.",
            rule.title,
            if names.is_empty() { "none".into() } else { names.join(", ") }
        )
    }
}

fn name(names: Option<&[String]>, noun: &str, index: usize) -> String {
    names
        .map_or_else(|| format!("{noun} {index}"), |names| shortened(&names[index], MAX_NAME_CHARS))
}

/// Draws a table with a line after each of its `groups` of columns, and gives its bottom right corner.
fn table(picture: &mut Picture, top: f64, groups: [Vec<Column>; 3]) -> Point {
    let level = |row: usize| top + HEAD_HEIGHT + row as f64 * ROW_HEIGHT;
    let rows = groups[0][0].cells.len();
    let mut x = MARGIN;
    for group in &groups {
        if x > MARGIN {
            picture.line((x, top + 4.0), (x, level(rows)), Pen::solid(INK, 1.0));
        }
        for Column { title, subtitle, cells, chosen } in group {
            let texts = [title, subtitle].into_iter().chain(cells);
            let width = texts.map(|text| CELL.width(text)).fold(0.0, f64::max) + 14.0;
            let centre = x + width / 2.0;
            picture.text(
                title,
                (centre, top + if subtitle.is_empty() { 27.0 } else { 12.0 }),
                CELL.bold(),
            );
            picture.text(subtitle, (centre, top + 27.0), CELL);
            for (row, cell) in cells.iter().enumerate() {
                let is_bold = chosen.contains(&row);
                if is_bold {
                    let corner = (x + 4.0, level(row) + 3.0);
                    let size = (width - 8.0, ROW_HEIGHT - 6.0);
                    picture.rect(corner, size, 3.0, Pen::solid(GREEN, 2.2), "#e7f6ec");
                }
                picture.text(
                    cell,
                    (centre, level(row) + ROW_HEIGHT / 2.0),
                    Font { is_bold, ..CELL },
                );
            }
            x += width;
        }
    }
    for row in 0..=rows {
        let pen = if row % rows == 0 { Pen::solid(INK, 1.0) } else { Pen::solid(GREY, 0.4) };
        picture.line((MARGIN, level(row)), (x, level(row)), pen);
    }
    (x, level(rows))
}
