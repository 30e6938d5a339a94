//! Programs with faults that no change of the data can say, and correct ones with odd habits.

mod battle;
mod faults;

use battle::{Fight, Player};
use faults::Fault;
use mokepon_core::diagnose::*;

use crate::*;

#[derive(Debug)]
pub struct Program {
    seed: u64,
    faults: Vec<Fault>,
    player: Player,
    battles: u64,
    names_terrain: bool,
    /// Every battle has the same dice.
    has_fixed_seed: bool,
    /// Each battle's log stops after so many lines.
    lines: usize,
}

/// How a diagnosis did.
#[derive(Debug, Default)]
pub struct Marks {
    /// The findings that blame what the program has right.
    pub false_findings: Vec<String>,
    /// The faults that no finding puts in the right mechanism.
    pub missed: Vec<Fault>,
    /// The faults that have more than one finding.
    pub split: Vec<Fault>,
    pub summaries: Vec<String>,
}

impl Program {
    /// Plays 200 battles at random, and names their terrain.
    pub fn plain(seed: u64, faults: &[Fault]) -> Self {
        let (faults, player, lines) = (faults.to_vec(), Player::Random, usize::MAX);
        Self {
            seed,
            faults,
            player,
            battles: 200,
            names_terrain: true,
            has_fixed_seed: false,
            lines,
        }
    }

    /// Of each sixty seeds, the first have each fault alone, and the rest have pairs.
    pub fn faulty(seed: u64) -> Self {
        let (all, mut dice) = (Fault::ALL, SeededDice::new(seed, u64::MAX));
        let place = seed as usize % 60;
        let mut faults = vec![all[seed as usize % all.len()]];
        let second = all[dice.one_of(all.len() as u32, Roll::Other) as usize];
        faults.extend((place >= all.len() && second != faults[0]).then_some(second));
        Self::plain(seed, &faults)
    }

    /// Up to two faults, with any habits and any number of battles.
    pub fn any(seed: u64) -> Self {
        let mut dice = SeededDice::new(seed, u64::MAX - 1);
        let mut below = |n: usize| dice.one_of(n as u32, Roll::Other) as usize;
        let faults = (0..below(3)).map(|_| Fault::ALL[below(Fault::ALL.len())]).collect();
        Self {
            seed,
            faults,
            player: [Player::Random, Player::Script, Player::Bot, Player::Thrifty][below(4)],
            battles: [3, 10, 10, 30, 30, 100][below(6)],
            names_terrain: below(3) > 0,
            has_fixed_seed: below(4) == 0,
            lines: [4, 9, 20].get(below(12)).copied().unwrap_or(usize::MAX),
        }
    }

    pub fn logs(&self, game: &Game) -> String {
        let log = |number| {
            let mut draw = SeededDice::new(self.seed + 1, number);
            let mut below = |n: usize| draw.one_of(n as u32, Roll::Other) as usize;
            let creatures =
                [(); 2].map(|()| game.creatures().nth(below(game.creatures().len())).unwrap());
            let terrain = game.terrains().nth(below(game.terrains().len())).unwrap();
            let dice = SeededDice::new(self.seed, if self.has_fixed_seed { 0 } else { number });
            let log =
                Fight::new(game, (&self.faults, self.player), (creatures, terrain), dice).play();
            let heading =
                self.names_terrain.then(|| format!("# terrain: {}\n", game[terrain].name));
            let lines = log.split_inclusive('\n').take(self.lines);
            heading.unwrap_or_default() + &lines.collect::<String>()
        };
        (0..self.battles).map(log).collect()
    }

    pub fn marks(&self) -> Marks {
        let game = Game::classic();
        let diagnosis = diagnosis_of(&game, &self.logs(&game));
        let findings = || diagnosis.findings.iter().filter(|it| it.kind != FindingKind::Wording);
        let line = |key: &String| {
            diagnosis.patch.lines().find(|it| it.starts_with(&format!("{key}="))).unwrap()
        };
        let names = |finding: &Finding, fault: &Fault| {
            !finding.keys.is_empty()
                && finding.keys.iter().all(|key| fault.truth().lines.contains(&line(key)))
        };
        // Of what was seen, only the mechanism is a claim.
        let is_in = |finding: &Finding, causes: &[&str]| {
            finding.keys.is_empty() && causes.contains(&&*finding.cause)
        };
        let finds = |finding: &Finding, fault: &Fault| {
            names(finding, fault) || is_in(finding, fault.truth().homes)
        };
        let is_about = |finding: &Finding, fault: &Fault| {
            finds(finding, fault) || is_in(finding, fault.truth().signs)
        };
        let is_false =
            |finding: &&Finding| !self.faults.iter().any(|fault| is_about(finding, fault));
        let is_missed = |fault: &&Fault| match fault.truth().homes {
            // One event in another's words is explained in full, where nothing else is wrong.
            [] => self.faults.len() == 1 && diagnosis.explained < diagnosis.battles,
            _ => !findings().any(|finding| finds(finding, fault)),
        };
        let is_split = |_: &&Fault| self.faults.len() == 1 && findings().count() > 1;
        let describe = |finding: &Finding| format!("{}: {}", finding.cause, finding.summary);
        Marks {
            false_findings: findings().filter(is_false).map(describe).collect(),
            missed: self.faults.iter().filter(is_missed).copied().collect(),
            split: self.faults.iter().filter(is_split).copied().collect(),
            summaries: findings().map(describe).collect(),
        }
    }
}

#[test]
fn the_program_without_faults_keeps_the_rules() {
    let game = Game::classic();
    assert_eq!(lawful(&game, &Program::plain(0, &[]).logs(&game)), [true; 200]);
}

#[test]
fn no_finding_is_false_whatever_the_faults_and_the_habits() {
    for program in (0..14).map(Program::any) {
        assert_eq!(program.marks().false_findings, [""; 0], "{program:?}");
    }
}

#[test]
fn a_fault_that_data_cannot_say_is_one_finding_in_its_mechanism() {
    use Fault::*;
    for fault in
        [WaitOverfills, EnemyNeverPays, PlayerNeverStunned, BleedReadsOwner, CrashesOnBunker]
    {
        let marks = Program { battles: 60, ..Program::plain(1, &[fault]) }.marks();
        assert!(marks.missed.is_empty() && marks.summaries.len() == 1, "{marks:?}");
    }
}

#[test]
fn a_boost_of_the_wrong_fighter_is_not_put_down_to_its_roll() {
    assert_eq!(Program::plain(60, &[Fault::EnemyBoostsPlayer]).marks().false_findings, [""; 0]);
}

#[test]
fn a_boost_of_the_wrong_fighter_is_not_put_down_to_terrain_and_lets_no_false_cost_pass() {
    let program = Program::plain(111, &[Fault::EnemyBoostsPlayer, Fault::CostPaidTwice]);
    assert_eq!(program.marks().false_findings, [""; 0]);
}

#[test]
fn effects_that_end_early_are_not_put_down_to_the_clock_or_to_a_creature() {
    for seed in [0, 2] {
        let program = Program::plain(seed, &[Fault::CountsDownTwice, Fault::CostPaidTwice]);
        assert_eq!(Program { battles: 100, ..program }.marks().false_findings, [""; 0]);
    }
}

#[test]
fn a_stat_that_is_at_its_top_is_not_put_down_to_a_roll_of_nothing() {
    let program = Program { battles: 20, ..Program::plain(6, &[Fault::NimbleLasts]) };
    assert_eq!(program.marks().false_findings, [""; 0]);
    let (player, has_fixed_seed) = (Player::Thrifty, true);
    let program = Program { seed: 321, battles: 100, player, has_fixed_seed, ..program };
    assert_eq!(Program { names_terrain: false, ..program }.marks().false_findings, [""; 0]);
}

#[test]
fn a_fault_of_every_boost_is_not_laid_on_one_and_hides_no_fault_of_energy() {
    let program = Program::plain(0, &[Fault::BoostsNeverPay, Fault::BoostCountsTwice]);
    let marks = Program { battles: 60, ..program }.marks();
    assert!(marks.missed.is_empty(), "{marks:?}");
    assert!(marks.summaries.iter().all(|it| !it.contains("had used")), "{marks:?}");
}

#[test]
fn a_message_that_comes_at_another_time_is_not_said_to_be_left_out() {
    let game = Game::classic();
    let logs = Program { battles: 50, ..Program::plain(4, &[Fault::EnemyGoesFirst]) }.logs(&game);
    assert!(logs.contains("The bleeding stopped."));
    assert!(diagnosis_of(&game, &logs).findings.iter().all(|it| it.cause != "message left out"));
}

#[test]
fn a_formula_that_reads_the_wrong_fighter_is_named() {
    for (fault, words) in [
        (Fault::AimsByTargetsAccuracy, "the target's accuracy"),
        (Fault::DamageByOwnDefence, "the user's defence"),
    ] {
        let marks = Program::plain(2, &[fault]).marks();
        assert!(matches!(&marks.summaries[..], [only] if only.contains(words)), "{marks:?}");
    }
}

#[test]
fn one_event_in_anothers_words_is_explained_in_full() {
    for fault in [Fault::BleedToldAsHit, Fault::MissToldAsHit] {
        let marks = Program { battles: 40, ..Program::plain(3, &[fault]) }.marks();
        assert!(marks.missed.is_empty() && marks.summaries.is_empty(), "{marks:?}");
    }
}

#[test]
#[ignore = "takes minutes; the manual gives its figures"]
#[allow(clippy::disallowed_macros, reason = "only the library is kept from printing")]
fn rates_of_false_and_of_missed_findings() {
    let (mut falsely_blamed, mut faults, mut missed, mut split) = (0, 0, 0, 0);
    // Earlier seeds were used to tune the diagnosis.
    for program in (60..120).map(Program::faulty).chain((280..420).map(Program::any)) {
        let marks = program.marks();
        if !marks.false_findings.is_empty() {
            falsely_blamed += 1;
            println!("{program:?}: {:?}", marks.false_findings);
        }
        if program.battles == 200 {
            faults += program.faults.len();
            (missed, split) = (missed + marks.missed.len(), split + marks.split.len());
        }
    }
    println!("{falsely_blamed} of 200 programs have a false finding");
    println!("at 200 battles, {missed} of {faults} faults are missed, and {split} found twice");
    assert!(falsely_blamed <= 2 && 10 * missed <= faults);
}
