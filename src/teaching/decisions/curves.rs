//! Each option's robustness against the requirement. Where two curves cross, the choice changes.

use super::Sheet;
use super::info_gap::Horizons;
use super::matrix::greatest;
use crate::teaching::picture::{
    Font, GREEN, GREY, INK, LINE_HEIGHT, MARGIN, NOTE, Pen, Picture, Point, RED, circle,
    short_number,
};

const LABEL: Font = Font::of(13.0);
const HEIGHT: f64 = 170.0;
/// The room between the axes and the outermost points.
const INSET: f64 = 22.0;
/// How far each curve is drawn from the last, so that none hides another.
const STAGGER: f64 = 3.5;

/// Each curve's pen, and the path of its marker from the marker's top; a circle where that is empty.
/// More options than these get more charts.
const STYLES: [(Pen, &str); 5] = [
    (Pen::solid("#1d4ed8", 2.0), ""),
    (Pen { colour: RED, width: 2.0, dashes: "8 5" }, "h4v8h-8v-8z"),
    (Pen { colour: GREEN, width: 2.2, dashes: "0.1 4.5" }, "l5 8h-10z"),
    (Pen { colour: "#7e22ce", width: 2.0, dashes: "9 4 1 4" }, "m0 -1l5 5l-5 5l-5 -5z"),
    (Pen::solid(INK, 1.0), "h5l-5 8l-5 -8z"),
];

/// Maps the range of some numbers to a stretch of the page.
struct Axis {
    /// In order.
    numbers: Vec<f64>,
    stretch: (f64, f64),
}

impl Axis {
    fn new(mut numbers: Vec<f64>, stretch: (f64, f64)) -> Self {
        numbers.sort_by(f64::total_cmp);
        Self { numbers, stretch }
    }

    fn place(&self, number: f64) -> f64 {
        let low = self.numbers[0];
        let high = self.numbers[self.numbers.len() - 1];
        let share = if high > low { (number - low) / (high - low) } else { 0.5 };
        self.stretch.0 + share * (self.stretch.1 - self.stretch.0)
    }

    /// The place and label of as many numbers as fit, if each label needs `room`.
    fn ticks(&self, room: impl Fn(&str) -> f64) -> Vec<(f64, String)> {
        let mut ticks: Vec<(f64, String)> = Vec::new();
        for &number in &self.numbers {
            let place = self.place(number);
            let label = short_number(number);
            let is_clear = |(last, text): &(f64, String)| {
                (place - last).abs() >= room(text).midpoint(room(&label))
            };
            if ticks.last().is_none_or(is_clear) {
                ticks.push((place, label));
            }
        }
        ticks
    }
}

impl Sheet {
    /// Draws the charts from `top` down, and gives the height below them.
    pub(super) fn draw_curves(
        &self,
        picture: &mut Picture,
        horizons: &Horizons,
        mut top: f64,
        width: f64,
    ) -> f64 {
        let note =
            "Each mark is the worst payoff within a distance. Curves are set slightly apart.";
        top = picture.paragraph(note, top, width, NOTE);
        let options: Vec<_> = (0..self.gains.len()).collect();
        for options in options.chunks(STYLES.len()) {
            top = self.chart(picture, horizons, options, top + LINE_HEIGHT + 4.0, width);
        }
        top
    }

    fn chart(
        &self,
        picture: &mut Picture,
        horizons: &Horizons,
        options: &[usize],
        top: f64,
        width: f64,
    ) -> f64 {
        let corners = |&option: &usize| -> Vec<Point> {
            let worst_cases = horizons.worst_cases(&self.gains[option]).into_iter().rev();
            worst_cases.map(|(distance, gain)| (gain * self.sign, distance)).collect()
        };
        let curves: Vec<_> = options.iter().map(corners).collect();
        let names: Vec<_> = options.iter().map(|&option| self.option(option)).collect();
        let widest = |texts: &mut dyn Iterator<Item = String>| {
            greatest(texts.map(|text| LABEL.width(&text)))
        };
        let left = MARGIN + 8.0 + widest(&mut horizons.distances.iter().copied().map(short_number));
        let right = MARGIN + width - 60.0 - widest(&mut names.iter().cloned());
        let requirement = horizons.requirement * self.sign;
        let bottom = top + HEIGHT;
        let payoffs = curves.iter().flatten().map(|&(payoff, _)| payoff).chain([requirement]);
        let across = Axis::new(payoffs.collect(), (left + 2.0 * INSET, right - 2.0 * INSET));
        let up = Axis::new(horizons.distances.clone(), (bottom - INSET, top + INSET));
        draw_axes(picture, (left, top), (right, bottom), &across, &up);
        let asked = across.place(requirement);
        picture.line(
            (asked, top + 4.0),
            (asked, bottom),
            Pen { colour: GREY, width: 1.0, dashes: "4 3" },
        );
        let note = format!("required: {}", short_number(requirement));
        let clear = left + LABEL.width("robustness") + LABEL.width(&note) / 2.0;
        picture.text(&note, (asked.max(clear), top - 6.0), LABEL);

        // The easiest requirements are the lowest gains, or the highest losses.
        let easiest = if self.sign > 0.0 { left } else { right };
        for (index, ((curve, name), (pen, marker))) in
            curves.iter().zip(names).zip(STYLES).enumerate()
        {
            let shift = (index as f64 - (curves.len() - 1) as f64 / 2.0) * STAGGER;
            let placed = |&(payoff, distance): &Point| {
                (across.place(payoff) + shift, up.place(distance) + shift)
            };
            let points: Vec<_> = curve.iter().map(placed).collect();
            let steps: String = points.iter().map(|(x, y)| format!("V{y:.1}H{x:.1}")).collect();
            picture.path(format_args!("M{easiest:.1} {:.1}{steps}", points[0].1), pen, "none");
            let key = top + INSET + index as f64 * LINE_HEIGHT;
            picture.line((right + 12.0, key), (right + 52.0, key), pen);
            picture.text(&name, (right + 60.0, key), LABEL.left());
            let mark = |&(x, y): &Point| match marker {
                "" => circle((x, y), 4.0),
                outline => format!("M{x:.1} {:.1}{outline}", y - 4.0),
            };
            let marks: String = points.iter().chain([&(right + 32.0, key)]).map(mark).collect();
            picture.path(marks, Pen::solid(pen.colour, 1.5), "white");
        }
        bottom + 2.0 * LINE_HEIGHT
    }
}

fn draw_axes(
    picture: &mut Picture,
    (left, top): Point,
    (right, bottom): Point,
    across: &Axis,
    up: &Axis,
) {
    let pen = Pen::solid(INK, 1.0);
    picture.path(format_args!("M{left:.1} {top:.1}V{bottom:.1}H{right:.1}"), pen, "none");
    picture.text("robustness", (MARGIN, top - 10.0), LABEL.left());
    picture.text("requirement", (left.midpoint(right), bottom + 31.0), LABEL);
    for (x, label) in across.ticks(|label| LABEL.width(label) + 8.0) {
        picture.line((x, bottom), (x, bottom + 4.0), pen);
        picture.text(&label, (x, bottom + 13.0), LABEL);
    }
    for (y, label) in up.ticks(|_| LINE_HEIGHT) {
        picture.line((left - 4.0, y), (left, y), pen);
        picture.text(&label, (left - 8.0 - LABEL.width(&label) / 2.0, y), LABEL);
    }
}
