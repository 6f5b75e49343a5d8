//! Makes the chess endgame tables by retrograde analysis. Run it from the repository's root.
//!
//! It lists each position's successors once, and then finds the wins in one move, in two, and so on.

use std::{fs, io};

use cozy_chess::{Board, BoardBuilder, Color, GameStatus, Move, Piece, Square, get_king_moves};
use minimaxd::internals::chess::{KBNK, KPK, KQKR, Material};

const FOLDER: &str = "src/games/chess/endgames";

/// What a position's moves lead to.
#[derive(Clone)]
enum Node {
    /// It is illegal, or white cannot win it.
    NoWin,
    /// Black is mated, or white converts to a won ending at once.
    Won,
    /// The indices of the positions after the moves that keep the material.
    Open(Box<[u32]>),
}

fn main() -> io::Result<()> {
    for (name, material) in [("kpk", KPK), ("kbnk", KBNK), ("kqkr", KQKR)] {
        let distances = solve(material);
        let wins = distances.iter().filter(|&&moves| moves > 0).count();
        let longest = distances.iter().max().unwrap_or(&0);
        println!("{name}: {wins} wins, the longest in {longest} moves");
        fs::write(format!("{FOLDER}/{name}.bin"), distances)?;
    }
    Ok(())
}

fn solve(material: Material) -> Vec<u8> {
    let [white, black] = Color::ALL.map(|mover| nodes(material, mover));
    let mut distances = vec![0; white.len()];
    for moves in 1.. {
        let is_lost = |node: &Node| match node {
            Node::NoWin => false,
            Node::Won => true,
            Node::Open(next) => next.iter().all(|&next| distances[next as usize] > 0),
        };
        let lost: Vec<_> = black.iter().map(is_lost).collect();
        let wins = |node: &Node| match node {
            Node::NoWin => false,
            Node::Won => true,
            Node::Open(next) => next.iter().any(|&next| lost[next as usize]),
        };
        for (distance, node) in distances.iter_mut().zip(&white) {
            if *distance == 0 && wins(node) {
                *distance = moves;
            }
        }
        if !distances.contains(&moves) {
            break;
        }
    }
    distances
}

/// The node of each index, with `mover` to move.
fn nodes(material: Material, mover: Color) -> Vec<Node> {
    let count = material.0.len();
    let mut nodes = vec![None; material.positions()];
    let mut squares = vec![Square::A1; count];
    for number in 0..Square::NUM.pow(count as u32) {
        for (place, square) in squares.iter_mut().enumerate() {
            *square = Square::index((number >> (6 * place)) % Square::NUM);
        }
        if squares[0] != squares[1] && !get_king_moves(squares[0]).has(squares[1]) {
            nodes[material.index(&squares)]
                .get_or_insert_with(|| node(material, &squares, mover).unwrap_or(Node::NoWin));
        }
    }
    nodes.into_iter().map(|node| node.unwrap_or(Node::NoWin)).collect()
}

/// `None` if the position is illegal.
fn node(material: Material, squares: &[Square], mover: Color) -> Option<Node> {
    let mut setup = BoardBuilder { side_to_move: mover, ..BoardBuilder::empty() };
    for (&square, &(color, piece)) in squares.iter().zip(material.0) {
        if setup.square_mut(square).replace((piece, color)).is_some() {
            return None;
        }
    }
    let board = setup.build().ok()?;
    let (conversions, others): (Vec<_>, Vec<_>) = legal_moves(&board)
        .into_iter()
        .partition(|legal| legal.promotion.is_some() || board.occupied().has(legal.to));
    let successor = |legal: &Move| {
        let moved = |&square| if square == legal.from { legal.to } else { square };
        material.index(&squares.iter().map(moved).collect::<Vec<_>>()) as u32
    };
    Some(match (mover, board.status()) {
        (Color::Black, GameStatus::Won) => Node::Won,
        (_, GameStatus::Won | GameStatus::Drawn) => Node::NoWin,
        // In these endings, any capture by black leaves white too little to mate with.
        (Color::Black, _) if !conversions.is_empty() => Node::NoWin,
        _ if conversions.iter().any(|&legal| converts(&board, legal)) => Node::Won,
        _ => Node::Open(others.iter().map(successor).collect()),
    })
}

/// Whether a capture or a promotion leaves white a safe queen or rook, and no stalemate.
fn converts(board: &Board, legal: Move) -> bool {
    let mut after = board.clone();
    after.play_unchecked(legal);
    let majors = after.pieces(Piece::Queen) | after.pieces(Piece::Rook);
    !majors.is_empty()
        && after.status() != GameStatus::Drawn
        && legal_moves(&after).iter().all(|reply| !majors.has(reply.to))
}

fn legal_moves(board: &Board) -> Vec<Move> {
    let mut moves = Vec::new();
    board.generate_moves(|set| {
        moves.extend(set);
        false
    });
    moves
}
