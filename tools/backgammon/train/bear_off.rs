//! Works out the one-sided bear-off table.

use minimaxd::internals::backgammon::{
    BEAR_OFF_HEADER, Board, CHECKERS, Checkers, HOME, MAX_ROLLS, OFF, Roll, home_board_index,
};

type RollsNeeded = [f64; MAX_ROLLS];

/// The table in its stored form.
pub fn build() -> Vec<u8> {
    let boards = home_boards();
    let finish = solve(&boards, |checkers| checkers.on(OFF) == CHECKERS);
    let start = solve(&boards, |checkers| checkers.on(OFF) > 0);
    let mut table = BEAR_OFF_HEADER.to_vec();
    let mut records = Vec::new();
    for (finish, start) in finish.iter().zip(&start) {
        table.extend((records.len() as u32).to_le_bytes());
        let finish = rounded(finish);
        let start = rounded(&start[1..]);
        let fewest = finish.iter().take_while(|&&chance| chance == 0).count();
        records.extend([fewest as u8, (finish.len() - fewest) as u8]);
        records
            .extend(finish[fewest..].iter().chain(&start).flat_map(|chance| chance.to_le_bytes()));
    }
    table.extend((records.len() as u32).to_le_bytes());
    table.extend(records);
    table
}

/// Every home board, in the order of the table.
fn home_boards() -> Vec<Checkers> {
    let mut boards = vec![Checkers::ALL_OFF];
    for point in 1..=HOME {
        let with_point = |board: Checkers| {
            (0..=CHECKERS)
                .filter_map(move |count| Checkers::new(board.stacks().chain([(point, count)])))
        };
        boards = boards.into_iter().flat_map(with_point).collect();
    }
    boards.sort_by_key(home_board_index);
    boards
}

/// The rolls that each board needs to reach a goal, playing for the fewest on average.
fn solve(boards: &[Checkers], reached: impl Fn(&Checkers) -> bool) -> Vec<RollsNeeded> {
    let (mut needed, mut means) = (Vec::<RollsNeeded>::new(), Vec::<f64>::new());
    let mut plays = Vec::new();
    for &mover in boards {
        let mut chances = [0.0; MAX_ROLLS];
        if reached(&mover) {
            chances[0] = 1.0;
        } else {
            for roll in Roll::ALL {
                Board { mover, opponent: Checkers::ALL_OFF }.plays(roll, &mut plays);
                let results = plays.iter().map(|play| home_board_index(&play.opponent));
                let best = results
                    .min_by(|&a, &b| means[a].total_cmp(&means[b]))
                    .expect("a roll has a play");
                for (chance, later) in chances[1..].iter_mut().zip(needed[best]) {
                    *chance += later * f64::from(roll.ways()) / 36.0;
                }
            }
        }
        means.push(chances.iter().zip(0..).map(|(chance, rolls)| chance * f64::from(rolls)).sum());
        needed.push(chances);
    }
    needed
}

/// Chances in 65,535ths, without trailing zeros. Rounding the running total keeps their sum whole.
fn rounded(chances: &[f64]) -> Vec<u16> {
    let mut total = 0.0;
    let mut given = 0;
    let shares = chances.iter().map(|chance| {
        total += chance * f64::from(u16::MAX);
        let share = total.round() as u16 - given;
        given += share;
        share
    });
    let mut shares: Vec<u16> = shares.collect();
    while shares.pop_if(|share| *share == 0).is_some() {}
    shares
}
