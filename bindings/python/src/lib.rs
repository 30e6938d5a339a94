//! The native part of the `mokepon` package. It converts arguments, calls the core, and converts
//! the result. A doc comment on a class or a method is its Python docstring.

mod adventure;
mod analysis;
mod argument;
mod arrays;
mod battle;
mod environment;
mod errors;
mod game;
mod keywords;
mod logs;
mod policy;
mod rules;
mod runner;
mod simulate;
mod sources;
mod two_sides;
mod values;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        adventure::Adventure,
        battle::Battle,
        environment::Environment,
        errors::{DataError, DataWarning, Error, IllegalAction, LogError},
        game::Game,
        two_sides::{feature_bounds, payoff, submit},
    };
}
