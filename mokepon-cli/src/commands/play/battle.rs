use anyhow::Result;
use clap::Args;
use mokepon_core::record::Recorder;

use super::flags::{Flags, Opened};
use super::host::Host;
use crate::options::{self, SetupArgs};

/// Play a battle against a policy, by hand or from another program
#[derive(Args)]
#[command(mut_arg("resume", |arg| arg.conflicts_with_all(["enemy", "terrain"])))]
#[command(after_help = "\
Choose by number or name, or type `hint` or `quit`. What the set-up leaves out is drawn from the
seed. When input is not a terminal, one action is read from each line.

Examples:
  mokepon play
  mokepon play --player Impike --items health=1,poison=1 --enemy-policy search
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
    flags: Flags,
}

impl Play {
    pub fn run(self) -> Result<()> {
        let Opened { game, resumed, mut output } = self.flags.open("play")?;
        let mut host = Host::new(&game, &self.flags, resumed.as_ref())?;
        let mut front = self.flags.line_front(&game);
        let battles: Box<dyn Iterator<Item = Recorder>> = match resumed {
            Some(resumed) => Box::new([resumed].into_iter()),
            None => {
                let setup = self.setup.resolve(&game)?;
                let (game, seed) = (&game, options::seed_or_fresh(self.flags.seed));
                let numbers = self.battles.map_or(self.battle..=self.battle, |all| 0..=all - 1);
                Box::new(numbers.map(move |number| Recorder::start(game, &setup, seed, number)))
            }
        };
        for mut now in battles {
            let saved_in = host.run(&mut now, front.as_mut(), output.take())?;
            if now.to_act().is_some() {
                self.flags.note_stop(&now, saved_in.as_deref());
                break;
            }
        }
        Ok(())
    }
}
