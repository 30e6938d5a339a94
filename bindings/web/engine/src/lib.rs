//! The core, for the page's workers. Each function takes one request and gives one result, whose
//! TypeScript types are generated from the types here.
//!
//! A request holds all that it depends on. What is kept between calls only saves time, so the page
//! stops a job, or gets over a failure, by starting another worker.

mod balance;
mod check;
mod failure;
mod files;
mod frame;
mod games;
mod host;
mod merge;
mod play;
mod reel;
mod setup;

use failure::Failure;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

type Answer<T> = Result<Ts<T>, JsValue>;

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| host::panicked(&panic.to_string())));
}

/// A [`Failure`] is thrown as plain data, and anything else that is thrown is a fault of ours.
fn answer<R: Tsify<JsType: Clone> + DeserializeOwned, T: Tsify + Serialize>(
    request: Ts<R>,
    work: impl FnOnce(R) -> Result<T, Failure>,
) -> Answer<T> {
    match work(request.to_rust().map_err(JsError::from)?) {
        Ok(result) => Ok(result.into_ts().map_err(JsError::from)?),
        Err(failure) => Err(failure.into_ts().map_err(JsError::from)?.into()),
    }
}

#[wasm_bindgen]
pub fn bundled() -> Result<Ts<games::Bundle>, JsError> {
    Ok(games::bundle().into_ts()?)
}

#[wasm_bindgen]
pub fn inspect(game: Ts<games::GameFiles>) -> Answer<games::GameInfo> {
    answer(game, games::inspect)
}

#[wasm_bindgen]
pub fn merge(request: Ts<merge::MergeRequest>) -> Answer<merge::Merged> {
    answer(request, merge::merge)
}

#[wasm_bindgen]
pub fn open(request: Ts<files::OpenRequest>) -> Answer<files::Opened> {
    answer(request, files::open)
}

#[wasm_bindgen]
pub fn recognise(request: Ts<files::RecogniseRequest>) -> Answer<games::GameFiles> {
    answer(request, files::recognise)
}

#[wasm_bindgen]
pub fn diagnose(request: Ts<check::CheckRequest>) -> Answer<check::Diagnosis> {
    answer(request, check::diagnose)
}

#[wasm_bindgen]
pub fn watch(subject: Ts<reel::Subject>) -> Answer<reel::Timeline> {
    answer(subject, reel::watch)
}

#[wasm_bindgen]
pub fn play(request: Ts<play::PlayRequest>) -> Answer<play::Played> {
    answer(request, play::play)
}

#[wasm_bindgen]
pub fn hint(request: Ts<play::PlayRequest>) -> Answer<play::Hint> {
    answer(request, play::hint)
}

#[wasm_bindgen]
pub fn save(request: Ts<play::SaveRequest>) -> Answer<games::Text> {
    answer(request, play::save)
}

#[wasm_bindgen]
pub fn balance(request: Ts<balance::BalanceRequest>) -> Answer<balance::Balance> {
    answer(request, balance::balance)
}
