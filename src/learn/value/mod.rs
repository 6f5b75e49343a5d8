//! A value network for any game, learned from its rules alone.

mod descent;
mod file;
#[cfg(feature = "server")]
mod fit;
mod inputs;
mod network;
mod survey;
mod task;
#[cfg(all(test, feature = "server"))]
mod tests;

pub(crate) use self::descent::{Lessons, SelfPlay};
#[cfg(feature = "server")]
pub(crate) use self::fit::Learner;
pub(crate) use self::inputs::{Item, Layout, Reader};
pub(crate) use self::network::{Evaluator, Network};
pub(crate) use self::survey::Survey;
pub(crate) use self::task::{Task, Trainee, json_id};
