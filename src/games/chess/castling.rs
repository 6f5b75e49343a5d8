//! The castling field of a FEN, and of Chess960's X-FEN and Shredder-FEN.

use cozy_chess::{Board, BoardBuilder, Color, File, Piece, Rank, Square};

/// The rights of `field` in ordinary chess, or in Chess960, where a letter may name a rook's file.
/// Grants those that have their king and rook in place, and gives the letters of the others.
pub(super) fn grant(field: &str, is_chess960: bool, setup: &mut BoardBuilder) -> String {
    let mut impossible = String::new();
    for symbol in "KQABCDEFGHkqabcdefgh".chars().filter(|&symbol| field.contains(symbol)) {
        let color = if symbol.is_ascii_uppercase() { Color::White } else { Color::Black };
        let files = king_and_rook(setup, color, symbol.to_ascii_lowercase(), is_chess960);
        let rights = setup.castle_rights_mut(color);
        let is_granted = files.is_some_and(|(king, rook)| {
            let right = if rook > king { &mut rights.short } else { &mut rights.long };
            *right.get_or_insert(rook) == rook
        });
        if !is_granted {
            impossible.push(symbol);
        }
    }
    impossible
}

/// The files of the two pieces that a right speaks of. `k` and `q` mean the outermost rook.
fn king_and_rook(
    setup: &BoardBuilder,
    color: Color,
    symbol: char,
    is_chess960: bool,
) -> Option<(File, File)> {
    let files = |piece, ordinary: &'static [File]| {
        let allowed: &[File] = if is_chess960 { &File::ALL } else { ordinary };
        let square = move |file| Square::new(file, Rank::First.relative_to(color));
        allowed.iter().copied().filter(move |&it| setup.square(square(it)) == Some((piece, color)))
    };
    let king = files(Piece::King, &[File::E]).next()?;
    let mut rooks = files(Piece::Rook, &[File::A, File::H]);
    let rook = match symbol {
        'k' => rooks.rfind(|&rook| rook > king),
        'q' => rooks.find(|&rook| rook < king),
        _ => rooks.find(|&rook| char::from(rook) == symbol),
    };
    Some((king, rook?))
}

/// The field as X-FEN has it: `KQkq`, but the file of a rook that is not the outermost.
pub(super) fn field(board: &Board) -> String {
    let letters = |color: Color| {
        let rights = board.castle_rights(color);
        let rooks =
            board.colored_pieces(color, Piece::Rook) & Rank::First.relative_to(color).bitboard();
        let sides =
            [(rights.short, rooks.iter().max(), 'k'), (rights.long, rooks.iter().min(), 'q')];
        sides.into_iter().filter_map(move |(right, outermost, side)| {
            let letter = if right? == outermost?.file() { side } else { right?.into() };
            Some(if color == Color::White { letter.to_ascii_uppercase() } else { letter })
        })
    };
    let field: String = Color::ALL.into_iter().flat_map(letters).collect();
    if field.is_empty() { "-".to_owned() } else { field }
}
