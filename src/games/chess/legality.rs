//! Why a position cannot arise in a game.

use cozy_chess::{
    BitBoard, Board, BoardBuilder, BoardBuilderError, Color, Piece, Square, get_between_rays,
    get_bishop_moves, get_king_moves, get_knight_moves, get_pawn_attacks, get_rook_moves,
};

use super::fen::color_name;
use super::position::BACK_RANKS;
use crate::input::InputError;

/// The board that `setup` describes, or the first reason why there is none. A composed position
/// need only be playable: cozy-chess has room for 16 pieces and 8 pawns a side.
pub(super) fn build(setup: &BoardBuilder, is_composed: bool) -> Result<Board, InputError> {
    let kings = [king(setup, Color::White)?, king(setup, Color::Black)?];
    for color in Color::ALL {
        check_pawns(setup, color)?;
        if is_composed { check_count(setup, color) } else { check_promotions(setup, color) }?;
    }
    check_kings(setup, kings)?;
    if !is_composed {
        check_checks(setup, kings[setup.side_to_move as usize])?;
    }
    setup.build().map_err(|error| match (error, setup.en_passant) {
        (BoardBuilderError::InvalidEnPassant, Some(square)) => InputError::impossible(
            "impossible_en_passant",
            format!(
                "the last move cannot have been a {} pawn's double step over {square}; \
                 set the en passant field to \"-\"",
                color_name(!setup.side_to_move)
            ),
        ),
        (error, _) => InputError::invalid_board(error.to_string()),
    })
}

fn pieces(setup: &BoardBuilder, color: Color, piece: Piece) -> BitBoard {
    Square::ALL.into_iter().filter(|&square| setup.square(square) == Some((piece, color))).collect()
}

fn king(setup: &BoardBuilder, color: Color) -> Result<Square, InputError> {
    let kings = pieces(setup, color, Piece::King);
    let name = color_name(color);
    kings.next_square().filter(|_| kings.len() == 1).ok_or_else(|| {
        let reason = if kings.is_empty() { "missing_king" } else { "too_many_kings" };
        InputError::impossible(
            reason,
            format!("{name} has {} kings; each side needs exactly one", kings.len()),
        )
    })
}

fn check_pawns(setup: &BoardBuilder, color: Color) -> Result<(), InputError> {
    let pawns = pieces(setup, color, Piece::Pawn);
    let name = color_name(color);
    if let Some(square) = (pawns & BACK_RANKS).next_square() {
        let detail = format!("a {name} pawn stands on {square}; pawns belong on ranks 2 to 7");
        return Err(InputError::impossible("pawn_on_back_rank", detail));
    }
    if pawns.len() > 8 {
        let detail = format!("{name} has {} pawns; a side has at most 8", pawns.len());
        return Err(InputError::impossible("too_many_pawns", detail));
    }
    Ok(())
}

fn check_count(setup: &BoardBuilder, color: Color) -> Result<(), InputError> {
    let count: u32 = Piece::ALL.into_iter().map(|piece| pieces(setup, color, piece).len()).sum();
    if count > 16 {
        let detail = format!("{} has {count} pieces; a side has at most 16", color_name(color));
        return Err(InputError::impossible("too_many_pieces", detail));
    }
    Ok(())
}

fn check_promotions(setup: &BoardBuilder, color: Color) -> Result<(), InputError> {
    let pawns = pieces(setup, color, Piece::Pawn);
    let name = color_name(color);
    let beyond = |piece, at_start| pieces(setup, color, piece).len().saturating_sub(at_start);
    let promoted = beyond(Piece::Knight, 2)
        + beyond(Piece::Bishop, 2)
        + beyond(Piece::Rook, 2)
        + beyond(Piece::Queen, 1);
    if promoted + pawns.len() > 8 {
        let detail = format!(
            "{name} has {} pawns, and pieces that took {promoted} more to promote; a side has at most 8",
            pawns.len()
        );
        return Err(InputError::impossible("too_many_pieces", detail));
    }
    Ok(())
}

fn check_kings(setup: &BoardBuilder, kings: [Square; 2]) -> Result<(), InputError> {
    if get_king_moves(kings[0]).has(kings[1]) {
        let detail = format!("the kings on {} and {} touch; move them apart", kings[0], kings[1]);
        return Err(InputError::impossible("kings_adjacent", detail));
    }
    let (mover, waiter) = (setup.side_to_move, !setup.side_to_move);
    if let Some(checker) = checkers(setup, waiter, kings[waiter as usize]).first() {
        let detail = format!(
            "{} is in check from {checker} with {} to move; is the side to move wrong?",
            color_name(waiter),
            color_name(mover)
        );
        return Err(InputError::impossible("opponent_in_check", detail));
    }
    Ok(())
}

fn check_checks(setup: &BoardBuilder, king: Square) -> Result<(), InputError> {
    let checkers = checkers(setup, setup.side_to_move, king);
    // A double check uncovers a line, and not the one that the moved piece checks along.
    let is_possible = match checkers[..] {
        [] | [_] => true,
        [one, other] => {
            let from_afar = |checker| !get_between_rays(checker, king).is_empty();
            (from_afar(one) || from_afar(other)) && !get_between_rays(one, other).has(king)
        }
        _ => false,
    };
    if !is_possible {
        let squares: Vec<_> = checkers.iter().map(Square::to_string).collect();
        let detail = format!(
            "no move gives check from {} at once; take a check away",
            squares.join(" and ")
        );
        return Err(InputError::impossible("impossible_check", detail));
    }
    Ok(())
}

/// The pieces that attack the king of `color`.
fn checkers(setup: &BoardBuilder, color: Color, king: Square) -> Vec<Square> {
    let occupied =
        Square::ALL.into_iter().filter(|&square| setup.square(square).is_some()).collect();
    let sight = |piece| match piece {
        Piece::Pawn => get_pawn_attacks(king, color),
        Piece::King => BitBoard::EMPTY,
        Piece::Knight => get_knight_moves(king),
        Piece::Bishop => get_bishop_moves(king, occupied),
        Piece::Rook => get_rook_moves(king, occupied),
        Piece::Queen => get_bishop_moves(king, occupied) | get_rook_moves(king, occupied),
    };
    Piece::ALL.into_iter().flat_map(|piece| sight(piece) & pieces(setup, !color, piece)).collect()
}
