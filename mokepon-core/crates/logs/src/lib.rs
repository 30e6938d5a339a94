//! Checking battle logs, and finding the rules that a program plays.
//!
//! Programs use it through `mokepon-core`. What is hidden from these docs is for its sibling crates.

pub mod diagnose;
pub mod replay;
#[doc(hidden)] #[macro_export] macro_rules! dbgl { ($($t:tt)*) => { if std::env::var("D").is_ok() { let s = std::fs::read_to_string("/proc/self/stat").unwrap(); eprintln!("  {:>6} {}", s.split(' ').nth(13).unwrap(), format!($($t)*).chars().take(260).collect::<String>()); } } } // DBG
