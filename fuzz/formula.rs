//! Any text, as steps and as a formula, is refused at a place or gives a game that plays.
#![no_main]

use mokepon_core::{Battle, Loader, Narrator, SeededDice, Setup};

/// Far quicker to load than the classic rules.
const BASE: &str = "battle.maxTurns=4 battle.damageScale=50 battle.types=FIRE|ICE battle.terrains=path \
    type.fire.against.fire=1/3 stat.x.default=2 stat.x.min=-1000000 stat.x.max=1000000 table.t=1|1/7 line.l={amount} \
    steps.s=stop skill.a.name=A skill.a.cost=0 skill.a.type=FIRE skill.a.uses=3 skill.a.power=1/3 skill.a.tags=t \
    skill.a.does=damage~50% effect.e.name=E effect.e.group=g mokepon.0.name=M mokepon.0.hp=99 mokepon.0.energy=9 \
    mokepon.0.strength=9 mokepon.0.accuracy=9 mokepon.0.defence=9 mokepon.0.dodge=9 mokepon.0.skills=A mokepon.0.traits=E";

libfuzzer_sys::fuzz_target!(|text: &str| {
    for key in
        ["skill.a.does", "formula.damage", "effect.e.beforeHit", "effect.e.x", "stat.x.default"]
    {
        let pairs = BASE.split_whitespace().filter_map(|pair| pair.split_once('='));
        let pairs = pairs.chain([(key, text)]);
        let data = pairs.map(|(key, value)| (key.to_owned(), value.replace('~', " "))).collect();
        match Loader::from_data("fuzz", &data).check() {
            Ok(loaded) => {
                let game = loaded.game;
                let (mut dice, mut events) = (SeededDice::new(text.len() as u64, 0), Vec::new());
                let mut battle = Battle::start(&game, &Setup::default(), &mut dice, &mut events);
                battle.play_out(&game, &mut dice, &mut events);
                Narrator::new(&game, &battle).explain(&events, &battle);
                assert_eq!(Battle::from_state(&game, &battle.state(&game)), Ok(battle));
            }
            Err(error) => {
                for place in error.diagnostics.iter().flat_map(|diagnostic| &diagnostic.places) {
                    assert!(place.text.get(place.span.clone()).is_some());
                }
            }
        }
    }
});
