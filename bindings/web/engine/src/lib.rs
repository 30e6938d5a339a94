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
mod playback;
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

macro_rules! export {
    ($($module:ident::$name:ident($request:ty) -> $result:ty;)*) => {$(
        #[wasm_bindgen]
        pub fn $name(request: Ts<$request>) -> Answer<$result> {
            answer(request, $module::$name)
        }
    )*};
}

export! {
    games::inspect(games::GameFiles) -> games::GameInfo;
    merge::merge(merge::MergeRequest) -> merge::Merged;
    files::open(files::OpenRequest) -> files::Opened;
    files::recognise(files::RecogniseRequest) -> games::GameFiles;
    check::diagnose(check::CheckRequest) -> check::Diagnosis;
    playback::watch(playback::Subject) -> playback::Timeline;
    play::play(play::PlayRequest) -> play::Played;
    play::hint(play::PlayRequest) -> play::Hint;
    play::save(play::SaveRequest) -> games::Text;
    balance::balance(balance::BalanceRequest) -> balance::Balance;
}
