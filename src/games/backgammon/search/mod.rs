//! Backgammon's tuned search: expectiminimax that deepens, and looks deeper only at the plays that look
//! best. Where a side may double before its roll, it weighs that too.

mod turn;

pub(super) use self::turn::Double;
use self::turn::{Turn, backed_up, turns_after};
use super::board::Board;
use super::{Move, Outlook, Position};
use crate::search::{Game, Limits, Line, MAX_DEPTH, Report, Searcher, Stop, StoppedBy};

/// A play, as the position that it leads to, and its outlook for the side that makes it. It is
/// exact if every line was followed to the end of the game.
pub(super) type Play = Line<Position, Outlook>;

/// Plays valued at one depth, best first. There is at least one.
pub(super) type Plays = Report<Position, Outlook>;

impl Plays {
    /// Until it is looked at, a play is worth what the position is.
    pub(super) fn unsearched(outlook: Outlook, plays: Vec<Position>) -> Self {
        let lines = plays.into_iter().map(|play| Line::new(play, outlook, false)).collect();
        Self::new(lines, 0, 0, StoppedBy::Depth)
    }

    /// Values and ranks every play at `depth`. If that is cut short, the plays not reached come last.
    pub(super) fn value_all(
        &mut self,
        depth: u32,
        mut value: impl FnMut(Position) -> Result<Play, Stop>,
    ) -> Result<(), Stop> {
        let mut reached = 0;
        let finished = self.lines.iter_mut().try_for_each(|line| {
            *line = value(line.first)?;
            reached += 1;
            Ok(())
        });
        rank(&mut self.lines[..reached]);
        finished.map(|()| self.depth = depth)
    }

    pub(super) fn all_exact(&self) -> bool {
        self.lines.iter().all(|line| line.exact)
    }
}

/// A move filter. It passes the plays that are worth a deeper look: a few of the best, if they are close enough.
#[derive(Clone, Copy)]
struct Filter {
    most: usize,
    margin: f32,
}

impl Filter {
    /// Below the root, a slightly worse play changes the value by little.
    const REPLIES: Self = Self { most: 2, margin: 0.01 };

    fn at_root(depth: u32) -> Self {
        match depth {
            2 => Self { most: 12, margin: 0.2 },
            3 => Self { most: 6, margin: 0.08 },
            _ => Self { most: 3, margin: 0.04 },
        }
    }

    /// How many of `ranked` pass.
    fn passes(self, ranked: &[Play]) -> usize {
        let floor = ranked[0].score.equity() - self.margin * ranked[0].first.stakes.unit();
        ranked.iter().take(self.most).filter(|line| line.score.equity() >= floor).count()
    }
}

/// The best of some `plays` from `position`, at least `lines` of them. Any limits give a play.
pub fn auto(
    searcher: &mut Searcher,
    (position, plays): (&Position, Vec<Position>),
    limits: Limits,
    lines: usize,
    progress: &mut dyn FnMut(&Plays),
) -> Plays {
    searcher.begin(limits);
    let last_depth = limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
    let mut report = Report::unsearched(position.prospects(), plays);
    let mut search = Search { searcher, full_width: position.is_ending(), plays: Vec::new() };
    loop {
        let finished = match report.depth {
            0 => search
                .searcher
                .visit()
                .and_then(|()| report.value_all(1, |play| search.value(play, 0))),
            _ => search.deepen(&mut report, lines),
        };
        (report.nodes, report.threads) = (search.searcher.all_nodes(), search.searcher.threads());
        if let Err(stop) = finished {
            return Report { stopped_by: stop.into(), ..report };
        }
        progress(&report);
        // Nothing has been filtered out yet at depth 1.
        if (search.full_width || report.depth == 1) && report.all_exact() {
            return Report { stopped_by: StoppedBy::Solved, ..report };
        }
        if report.depth == last_depth {
            return report;
        }
    }
}

struct Search<'a> {
    searcher: &'a mut Searcher,
    /// Nothing is filtered out, so that the position can be solved.
    full_width: bool,
    /// Room for generating plays.
    plays: Vec<Board>,
}

impl Search<'_> {
    /// Values the most promising plays one turn deeper.
    fn deepen(&mut self, report: &mut Plays, lines: usize) -> Result<(), Stop> {
        let required = lines.max(2).min(report.lines.len());
        let passed = self.passes(Filter::at_root(report.depth + 1), &report.lines).max(required);
        // Each roll after each play is work for a thread.
        let lines = &report.lines[..passed];
        let full_width = self.full_width;
        let depth = report.depth;
        let open = lines.iter().filter(|line| !line.exact);
        let turns: Vec<_> = open.flat_map(|line| turns_after(line.first, full_width)).collect();
        let replies = self.searcher.share_out(&turns, |searcher, &turn| {
            Search { searcher, full_width, plays: Vec::new() }.best_play(turn, depth)
        });
        let mut replies = replies.into_iter();
        let mut deeper = Vec::new();
        let finished = lines.iter().try_for_each(|line| {
            let reply = |_| replies.next().unwrap_or(Err(Stop::Time));
            let line =
                if line.exact { line.clone() } else { backed_up(line.first, full_width, reply)? };
            deeper.push(line);
            Ok(())
        });
        // An unfinished depth still counts, as a narrower filter, once it has valued the plays required.
        if deeper.len() >= required {
            rank(&mut deeper);
            (report.lines, report.depth) = (deeper, report.depth + 1);
        }
        finished
    }

    /// Values a play by the `replies` turns that follow it.
    fn value(&mut self, play: Position, replies: u32) -> Result<Play, Stop> {
        if replies == 0 || play.is_over() {
            self.searcher.visit()?;
            return Ok(Line::new(play, play.prospects().flipped(), play.is_over()));
        }
        backed_up(play, self.full_width, |turn| self.best_play(turn, replies))
    }

    /// The best play of a roll, which is exact only if all its rivals are.
    fn best_play(&mut self, turn: Turn, depth: u32) -> Result<Play, Stop> {
        let Turn { position, roll, is_first } = turn;
        if is_first {
            self.searcher.visit()?;
        }
        position.board.plays(roll, &mut self.plays);
        let count = self.plays.len();
        let mut valued = Vec::with_capacity(count);
        for index in 0..count {
            valued.push(self.value(position.play(Move::Play(self.plays[index])), 0)?);
        }
        if depth > 1 {
            rank(&mut valued);
            valued.truncate(self.passes(Filter::REPLIES, &valued));
            for candidate in valued.iter_mut().filter(|candidate| !candidate.exact) {
                *candidate = self.value(candidate.first, depth - 1)?;
            }
        }
        let exact = valued.len() == count && valued.iter().all(|candidate| candidate.exact);
        let best = valued.iter().fold(&valued[0], |best, rival| {
            if rival.score.equity() > best.score.equity() { rival } else { best }
        });
        Ok(Line::new(best.first, best.score, exact))
    }

    fn passes(&self, filter: Filter, ranked: &[Play]) -> usize {
        if self.full_width { ranked.len() } else { filter.passes(ranked) }
    }
}

/// Sorts plays best first. Once the result is certain they all tie, and dawdling would look broken.
fn rank(plays: &mut [Play]) {
    plays.sort_by(|a, b| {
        b.score
            .equity()
            .total_cmp(&a.score.equity())
            .then(b.first.headway().cmp(&a.first.headway()))
    });
}
