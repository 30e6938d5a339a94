use mokepon_engine::battle::{Battle, BattleState, BySide, FighterState, Side, StackState};
use mokepon_rules::game::{Clock, Game, SkillId, Stat, TeamPlace};
use serde::Serialize;

/// A [`BattleState`] whose fighters have their maximums and their skills.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "the fields are those of `BattleState`")]
pub struct BattleView<'g> {
    pub terrain: String,
    pub turn: u32,
    pub max_turns: u32,
    pub time: u64,
    pub to_act: Option<Side>,
    pub fighters: BySide<FighterView<'g>>,
    pub inventory: Vec<StackState>,
    pub equipped: Option<String>,
    pub enemy_inventory: Vec<StackState>,
    pub enemy_equipped: Option<String>,
    pub teams: Option<BySide<TeamView<'g>>>,
    /// Whether the side to act must pick a replacement.
    pub replacing: bool,
    /// Whether an item of the other side's has taken back the choice of the side to act.
    pub choosing_again: bool,
}

/// A fighter, with what a menu shows of it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FighterView<'g> {
    /// Its stats, block and effects.
    #[serde(flatten)]
    pub state: FighterState,
    /// The most hp that it can have.
    pub max_hp: u16,
    /// The most energy that it can have.
    pub max_energy: u16,
    /// All its skills, usable or not.
    pub skills: Vec<SkillView<'g>>,
    /// Its types.
    pub types: Vec<&'g str>,
    /// The speed that orders this turn, under the speed clock.
    pub speed: Option<u32>,
}

/// A skill, with its [`Preview`](crate::play::Preview).
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SkillView<'g> {
    /// Its name.
    pub name: &'g str,
    /// The energy that it takes. A negative cost regains energy.
    pub cost: i16,
    /// From 0 to 1.
    pub hit_chance: f64,
    /// What a hit is sure to deal.
    pub damage: u32,
    /// Its type, if it has one.
    #[serde(rename = "type")]
    pub skill_type: Option<&'g str>,
    /// The higher priority moves first under the speed clock.
    pub priority: i8,
    /// What the type chart multiplies its damage by, on the present foe.
    pub effectiveness: f64,
}

/// A side's team.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TeamView<'g> {
    /// The place of the member that is fighting.
    pub place: TeamPlace,
    /// The others, in the order of the team. One with 0 hp has fainted.
    pub bench: Vec<MemberView<'g>>,
}

/// A member on the bench.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MemberView<'g> {
    /// Its place in the team.
    pub place: TeamPlace,
    /// The member, with what its skills would do to the present foe.
    #[serde(flatten)]
    pub fighter: FighterView<'g>,
}

impl<'g> BattleView<'g> {
    /// The battle as it stands, without a choice that is waiting.
    pub fn new(game: &'g Game, battle: &Battle) -> Self {
        let battle = &*battle.as_seen();
        let BattleState {
            terrain,
            turn,
            max_turns,
            time,
            to_act,
            fighters,
            inventory,
            equipped,
            enemy_inventory,
            enemy_equipped,
            teams,
            interruption: _,
            round: _,
        } = battle.state(game);
        let team = |side, bench: &[FighterState]| {
            let member = |((place, _), state): (_, &FighterState)| {
                let fighter =
                    FighterView::new(game, &battle.with_in_front(side, place), side, state.clone());
                MemberView { place, fighter }
            };
            TeamView {
                place: battle.place(side),
                bench: battle.bench(side).zip(bench).map(member).collect(),
            }
        };
        Self {
            terrain,
            turn,
            max_turns,
            time,
            to_act,
            fighters: BySide::from_fn(|side| {
                FighterView::new(game, battle, side, fighters[side].clone())
            }),
            inventory,
            equipped,
            enemy_inventory,
            enemy_equipped,
            teams: teams.map(|teams| BySide::from_fn(|side| team(side, &teams[side].bench))),
            replacing: battle.is_replacing(),
            choosing_again: battle.is_choosing_again(),
        }
    }
}

impl<'g> FighterView<'g> {
    fn new(game: &'g Game, battle: &Battle, side: Side, state: FighterState) -> Self {
        let (fighter, foe) = (battle.fighter(side), battle.creatures()[side.other()]);
        let skill = |&id: &SkillId| {
            let (preview, skill) = (battle.preview(game, side, id), &game[id]);
            SkillView {
                name: &skill.name,
                cost: skill.cost,
                hit_chance: preview.hit_chance,
                damage: preview.damage,
                skill_type: skill.skill_type.map(|id| &*game[id].name),
                priority: skill.priority,
                effectiveness: game.effectiveness(id, foe).to_f64(),
            }
        };
        let creature = &game[fighter.creature()];
        Self {
            state,
            max_hp: fighter.max(game, Stat::Hp),
            max_energy: fighter.max(game, Stat::Energy),
            skills: creature.skills.iter().map(skill).collect(),
            types: creature.types.iter().map(|&id| &*game[id].name).collect(),
            speed: (game.settings().clock == Clock::Speed).then(|| battle.speeds(game)[side]),
        }
    }
}
