use mokepon_engine::battle::Side;
use mokepon_rules::game::Game;

use super::evidence::Evidence;
use crate::diagnose::counts::{self, Aim};
use crate::diagnose::logs::Logs;
use crate::diagnose::report::{Finding, FindingKind};
use crate::diagnose::rules::{Claim, Inquiry};
use crate::diagnose::wording::Wording;

/// Every finding, the worst first. `doubts` are the edits that were taken back for lack of proof.
pub(in crate::diagnose) fn all(
    game: &Game,
    logs: &Logs,
    wording: &Wording,
    inquiry: &Inquiry,
    doubts: &[Claim],
) -> Vec<Finding> {
    let (evidence, claims) = (Evidence { logs, inquiry }, inquiry.claims());
    let (surveys, rules) = (&inquiry.surveys, &inquiry.rules);
    let aim = Aim::new(surveys, rules);
    let last_energy = Side::BOTH.map(|side| counts::last_energy(surveys, rules, side));
    let strays = counts::strays(
        surveys,
        rules,
        aim.is_mixed_up(),
        last_energy[Side::Enemy as usize].is_some(),
    );

    let mut findings = evidence.changes(&claims, &aim);
    findings.extend(evidence.residue(doubts));
    findings.extend(aim.findings().chain(last_energy.into_iter().flatten()).chain(strays));
    findings.sort_by_key(|finding| {
        (finding.kind == FindingKind::Rate, std::cmp::Reverse(finding.battles))
    });
    findings.extend(evidence.words(game, wording, &claims));
    findings
}
