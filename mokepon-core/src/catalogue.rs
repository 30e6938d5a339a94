//! What a game holds, as lists to show.
