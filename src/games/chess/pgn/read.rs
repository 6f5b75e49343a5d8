//! Takes the start and the main line out of one game of PGN.

use serde_json::{Value, json};

use super::refusal;
use super::tokens::{Token, Tokens};
use crate::games::Setup;
use crate::games::chess::Position;
use crate::games::chess::fen::Variant;
use crate::games::chess::moves::looks_like_move;
use crate::input::form::FLAG;
use crate::input::{InputCode, InputError, quoted};

/// What sites call ordinary chess and Chess960 in the `Variant` tag, in letters and digits alone
/// and without the word "chess".
const ORDINARY: [&str; 4] = ["standard", "fromposition", "normal", ""];
const CHESS960: [&str; 6] = ["960", "fischerandom", "fischerrandom", "frc", "freestyle", "wildfr"];

fn several_games() -> InputError {
    refusal("goes on after its game; begin each game on a new line, with its tags or with \"1.\"")
}

/// Puts the moves of `pgn` into `setup`, and the position of its `FEN` tag if it has one.
pub(in crate::games::chess) fn expand(pgn: &str, setup: &mut Setup) -> Result<(), InputError> {
    let (mut tokens, mut moves) = (Tokens::new(pgn), Vec::new());
    while let Some(token) = tokens.next()? {
        match token {
            Token::Tag { name, value } => {
                // Words before a tag are a preface, unless they are an earlier game's moves.
                if moves.drain(..).any(looks_like_move) {
                    return Err(several_games());
                }
                read_tag(name, value, setup)?;
            }
            Token::Move(text) => moves.push(text),
            Token::Result => break,
        }
        if moves.len() > Setup::MAX_MOVES {
            let detail =
                format!("the PGN has more than {} moves, which is the limit", Setup::MAX_MOVES);
            return Err(InputError::new(InputCode::TooLarge, "pgn", detail));
        }
    }
    let has_castling = moves.iter().any(|text| text.starts_with(['O', 'o', '0']));
    let fen = setup.board.as_ref().and_then(Value::as_str);
    if fen.is_some_and(|fen| is_of_chess960(fen, has_castling)) {
        set_chess960(setup);
    }
    setup.moves = moves.into_iter().map(Value::from).collect();
    if pgn.trim().is_empty() {
        setup.warnings.push("the PGN is empty, so no move was played".to_owned());
    }
    if let Some(comment) = tokens.comment_with_moves {
        setup.warnings.push(format!(
            "\"{}\" begins a comment that runs to the end of its line, so the moves in {} were not played",
            &comment[..1],
            quoted(&comment.into())
        ));
    }
    check_epilogue(tokens, setup)
}

/// After the result may come a sentence, but not another game.
fn check_epilogue(mut tokens: Tokens, setup: &mut Setup) -> Result<(), InputError> {
    let mut is_all_moves = true;
    let mut run = 0;
    let mut longest_run = 0;
    // Prose need not close its brackets, so a fault only ends the search.
    while let Ok(Some(token)) = tokens.next() {
        match token {
            Token::Tag { .. } => return Err(several_games()),
            Token::Move(text) if looks_like_move(text) => run += 1,
            Token::Move(_) => (is_all_moves, run) = (false, 0),
            Token::Result if run > 0 => break,
            Token::Result => {}
        }
        longest_run = longest_run.max(run);
    }
    let has_only_later_moves = longest_run > 0 && setup.moves.is_empty();
    if (is_all_moves && run > 0) || has_only_later_moves || tokens.unread.contains("\"]") {
        return Err(several_games());
    }
    if longest_run > 1 || tokens.unread.contains("\n1.") {
        setup.warnings.push("the PGN has moves after its result, which were not played".to_owned());
    }
    Ok(())
}

fn read_tag(name: &str, value: &str, setup: &mut Setup) -> Result<(), InputError> {
    if name.eq_ignore_ascii_case("Variant") {
        read_variant(value, setup)?;
    }
    if name.eq_ignore_ascii_case("FEN") && !value.is_empty() {
        if setup.board.as_ref().is_some_and(|board| *board != value) {
            return Err(refusal("has a FEN tag, and another board was given; send only one"));
        }
        setup.board = Some(value.into());
    }
    Ok(())
}

fn read_variant(value: &str, setup: &mut Setup) -> Result<(), InputError> {
    let variant = value.to_lowercase().replace(|symbol: char| !symbol.is_alphanumeric(), "");
    let variant = variant.replace("chess", "");
    if ORDINARY.contains(&variant.as_str()) {
        return Ok(());
    }
    if !CHESS960.contains(&variant.as_str()) {
        return Err(refusal(format!(
            "is of the variant {}; only standard chess and Chess960 are played",
            quoted(&value.into())
        )));
    }
    if !set_chess960(setup) {
        return Err(refusal("is of Chess960, but rules.chess960 is false; leave that out"));
    }
    Ok(())
}

/// Sets the rule and gives `true`, unless the caller has turned it off.
fn set_chess960(setup: &mut Setup) -> bool {
    // Rules that are no object are refused when they are read.
    let Value::Object(rules) = setup.rules.get_or_insert(json!({})) else { return true };
    let stated = rules.entry("chess960").or_insert(Value::Null);
    if stated.is_null() {
        *stated = true.into();
    }
    (FLAG.read)(stated) != Some(false)
}

/// Whether the castling rights of `fen` fit only Chess960. Board editors write `KQkq` whatever the
/// position, so those letters count only at the start, or if somebody castles.
fn is_of_chess960(fen: &str, has_castling: bool) -> bool {
    let read =
        |is_chess960| Position::read_fen(fen, None, Variant { is_chess960, is_composed: false });
    let Ok((position, None)) = read(true) else { return false };
    let is_telling = has_castling || fen.contains("/pppppppp/8/8/8/8/PPPPPPPP/");
    read(false).ok().is_none_or(|(ordinary, _)| is_telling && ordinary.fen() != position.fen())
}
