mod counting;
mod gtp;
mod play;
mod rules;
mod sgf;
