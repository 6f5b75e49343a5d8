//! Writes SVG for slides and for paper. Its looks are all in attributes, so a picture looks the
//! same wherever it is pasted. Colour only ever repeats what a shape or a line already says.

mod text;

use std::fmt::{self, Display};

pub(super) use self::text::{Font, printable, short_number, shortened};

pub(super) const INK: &str = "#111827";
/// Still dark enough to survive a photocopier.
pub(super) const GREY: &str = "#6b7280";
pub(super) const GREEN: &str = "#15803d";
pub(super) const RED: &str = "#c81e1e";

pub(super) const MARGIN: f64 = 16.0;
pub(super) const HEADING: Font = Font::of(17.0).bold().left();
pub(super) const NOTE: Font = Font::of(13.0).left();
pub(super) const LINE_HEIGHT: f64 = 19.0;

/// The short and long sides of A4 within margins, in pixels.
pub(super) const PAGE: (f64, f64) = (710.0, 1030.0);
/// A picture that would have to shrink further than this keeps its own size, to be scrolled.
const LEAST_SCALE: f64 = 0.35;

pub(super) type Point = (f64, f64);

#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub colour: &'static str,
    pub width: f64,
    /// Empty for a solid line.
    pub dashes: &'static str,
}

impl Pen {
    pub const fn solid(colour: &'static str, width: f64) -> Self {
        Self { colour, width, dashes: "" }
    }
}

impl Display for Pen {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, r#"stroke="{}" stroke-width="{}""#, self.colour, self.width)?;
        if self.dashes.is_empty() {
            Ok(())
        } else {
            write!(out, r#" stroke-dasharray="{}""#, self.dashes)
        }
    }
}

#[derive(Default)]
pub(super) struct Picture(String);

impl Picture {
    /// Draws the SVG path `data`. A `fill` of `none` leaves it open.
    pub fn path(&mut self, data: impl Display, pen: Pen, fill: &str) {
        self.0 += &format!("<path d=\"{data}\" fill=\"{fill}\" {pen}/>\n");
    }

    pub fn line(&mut self, (x, y): Point, (to_x, to_y): Point, pen: Pen) {
        self.path(format_args!("M{x:.1} {y:.1}L{to_x:.1} {to_y:.1}"), pen, "none");
    }

    pub fn rect(
        &mut self,
        (x, y): Point,
        (width, height): Point,
        radius: f64,
        pen: Pen,
        fill: &str,
    ) {
        self.0 += &format!(
            "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" rx=\"{radius}\" fill=\"{fill}\" {pen}/>\n"
        );
    }

    /// Writes `text`, whatever it holds, as text. `y` is the height of its middle.
    pub fn text(&mut self, text: &str, (x, y): Point, font: Font) {
        if text.is_empty() {
            return;
        }
        let style = [
            (font.colour != INK, &*format!(" fill=\"{}\"", font.colour)),
            (font.is_bold, " font-weight=\"bold\""),
            (font.is_monospace, " font-family=\"monospace\" xml:space=\"preserve\""),
            (font.is_left, " text-anchor=\"start\""),
        ]
        .map(|(applies, attribute)| if applies { attribute } else { "" })
        .concat();
        let size = font.size;
        let baseline = y + 0.35 * font.size;
        let text = escaped(text);
        self.0 += &format!(
            "<text x=\"{x:.1}\" y=\"{baseline:.1}\" font-size=\"{size}\"{style}>{text}</text>\n"
        );
    }

    /// Writes `text` in lines of `width` from `top` down, and gives the height below them.
    pub fn paragraph(&mut self, text: &str, mut top: f64, width: f64, font: Font) -> f64 {
        let line_height = LINE_HEIGHT * font.size / NOTE.size;
        for line in font.wrap(text, width) {
            self.text(&line, (MARGIN, top + line_height / 2.0), font);
            top += line_height;
        }
        top
    }

    /// The document, at a size that fits on A4 one way up or the other.
    pub fn finish(self, title: &str, (width, height): Point) -> String {
        let fitting = (PAGE.0 / width.min(height)).min(PAGE.1 / width.max(height));
        let scale = if fitting < LEAST_SCALE { 1.0 } else { fitting.min(1.0) };
        let shown_width = width * scale;
        let shown_height = height * scale;
        let title = escaped(title);
        let way_up = if width > height.max(PAGE.0) { "landscape" } else { "portrait" };
        // With `:root`, a page that the picture is pasted into keeps its own paper.
        let head = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width:.0} {height:.0}\" width=\"{shown_width:.0}\" \
             height=\"{shown_height:.0}\" role=\"img\" font-family=\"Helvetica, Arial, sans-serif\" text-anchor=\"middle\" \
             fill=\"{INK}\" stroke-linejoin=\"round\" stroke-linecap=\"round\">\n\
             <title>{title}</title>\n\
             <style>@page sheet{{size:A4 {way_up};margin:10mm}}svg:root{{page:sheet}}</style>\n\
             <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n"
        );
        let mut document = self.0;
        document.insert_str(0, &head);
        document + "</svg>\n"
    }
}

/// The data of a path round a circle.
pub(super) fn circle((x, y): Point, radius: f64) -> String {
    format!("M{x:.1} {:.1}a{radius} {radius} 0 1 0 .01 0z", y - radius)
}

fn escaped(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
