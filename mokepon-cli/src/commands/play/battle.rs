use anyhow::Result;
use clap::Args;
use mokepon_core::record::Recorder;
use mokepon_core::{BySide, CommandLine, CreatureId, Game, Policy, Setup, Side};

use super::flags::{Opened, PlayArgs};
use super::terminal::Terminal;
use super::{host, screen};
use crate::options::{self, Format, SetupArgs};
use crate::output;

/// Play a battle against a policy, by hand or from another program
#[derive(Args)]
#[command(mut_arg("resume", |arg| arg.conflicts_with_all(["enemy", "terrain", "team_size", "enemy_items"])))]
#[command(after_help = "\
Choose by number or name, or type `hint`, `help` or `quit`. On a terminal you pick your creature
or team first; whatever else the set-up leaves out is drawn from the seed. When input is not a
terminal, one action is read from each line.

Examples:
  mokepon play
  mokepon play --player Impike --items health=1,poison=1 --enemy-policy search
  mokepon play --data duel --team-size 3
  mokepon play --record game.json
  mokepon play --resume game.json
  mokepon play --format json --side both --battles 100")]
pub struct Play {
    /// Which of the seed's battles to play
    #[arg(long, value_name = "K", default_value_t = 0)]
    #[arg(conflicts_with_all = ["battles", "resume"])]
    battle: u64,

    /// Play battles 0 to N-1 of the seed in a row
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    #[arg(conflicts_with_all = ["record", "resume"])]
    battles: Option<u64>,

    #[command(flatten)]
    setup: SetupArgs,

    #[command(flatten)]
    flags: PlayArgs,
}

impl Play {
    pub fn run(self) -> Result<()> {
        let Opened { game, resumed, policies, mut output } = self.flags.open("play")?;
        let mut battles: Box<dyn Iterator<Item = Recorder>> = match resumed {
            Some(resumed) => Box::new([resumed].into_iter()),
            None => {
                let setup = self.setup.named().resolve(&game)?;
                let (game, seed) = (&game, options::seed_or_fresh(self.flags.seed));
                let taken = BySide::from_fn(|side| policies[side].is_none());
                self.setup.note_idle_items(BySide::from_fn(|side| {
                    policies[side] == Some(Policy::Random)
                }));
                let Some(setup) = self.pick_creatures(game, setup, seed, taken)? else {
                    return Ok(());
                };
                let numbers = self.battles.map_or(self.battle..=self.battle, |all| 0..=all - 1);
                Box::new(numbers.map(move |number| Recorder::start(game, &setup, seed, number)))
            }
        };
        let mut session =
            self.flags.session(&game, battles.next().expect("there is at least one"), policies)?;
        let mut front = self.flags.line_front(&game);
        loop {
            let saved_in = host(&game, &mut session, front.as_mut(), output.take())?;
            self.flags.note_stop(session.recorder(), saved_in.as_deref());
            match session.recorder().result().and_then(|_| battles.next()) {
                Some(next) => session.begin_another(next),
                None => return Ok(()),
            }
        }
    }

    /// Lets a person at a terminal choose the team of each side that they take. `None` if they
    /// quit. The list starts on the creature that the seed draws, so Enter gives the seed's battle.
    fn pick_creatures(
        &self,
        game: &Game,
        mut setup: Setup,
        seed: u64,
        taken: BySide<bool>,
    ) -> Result<Option<Setup>> {
        let open: Vec<Side> = Side::BOTH
            .into_iter()
            .filter(|&it| taken[it] && setup.fixed(it).next().is_none())
            .collect();
        let is_asked =
            !open.is_empty() && self.flags.format == Format::Text && self.battles.is_none();
        let Some(terminal) = is_asked.then(Terminal::whole_screen).transpose()?.flatten() else {
            return Ok(Some(setup));
        };
        let mut flags = String::new();
        for side in open {
            let drawn = |picked: &[CreatureId]| {
                let setup = setup.clone().team(side, picked.iter().copied());
                let start = Recorder::start(game, &setup, seed, self.battle);
                let next = start.battle().and_then(|battle| battle.team(side).nth(picked.len()));
                next.expect("the team is drawn up to its size").1.creature()
            };
            let (whose, size) =
                (BySide { player: "your", enemy: "the enemy's" }[side], setup.size(game, side));
            let Some(team) = screen::choose_team(game, &terminal, whose, size, drawn)? else {
                return Ok(None);
            };
            flags += &format!(" --{side} {}", CommandLine::quote(&game.lineup_name(team.clone())));
            setup = setup.team(side, team);
        }
        drop(terminal);
        output::note(format_args!("to make the same choice at once, add{flags}"));
        Ok(Some(setup))
    }
}
