mod play;
mod rules;
mod sgf;
