//! A game in progress, as every front end plays it.
