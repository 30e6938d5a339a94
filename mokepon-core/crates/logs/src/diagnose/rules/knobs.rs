//! Every number, choice and step of a game, as a knob.

use mokepon_engine::log::Topic;
use mokepon_rules::game::{
    Clock, CreatureId, EffectId, Fraction, Game, Hole, ItemId, Message, Modifier, SkillId, Stat,
    TerrainId, Trait, Trigger,
};
use mokepon_rules::limits;
use mokepon_rules::load::{Number, Parameter, choices, normalise_key};

use super::knob::{Bearing, Edit, Knob, Range, Unknown, Values};
use super::subject::Subject;

/// The prices of changes. There are few choices, more numbers, and very many creatures' numbers.
const CHOICE: f64 = 9.0;
pub(super) const NUMBER: f64 = 10.0;
pub(super) const STEP: f64 = 15.0;
const OF_CREATURE: f64 = 21.0;

/// The shortest messages of attacks that are tried in another's place.
const PLAINEST: usize = 4;

/// Collects the knobs of one subject.
pub(super) struct KnobList<'p> {
    pub game: &'p Game,
    pub subject: Subject,
    /// Whether the logs have battles of teams.
    pub has_teams: bool,
    pub knobs: Vec<Knob>,
}

impl Subject {
    pub(super) fn knobs(self, game: &Game, has_teams: bool) -> Vec<Knob> {
        let (mut list, section) =
            (KnobList { game, subject: self, has_teams, knobs: Vec::new() }, self.section(game));
        match self {
            Self::Game => list.of_game(),
            Self::Terrain(id) => list.of_terrain(&section, id),
            Self::Skill(id) => list.of_skill(&section, id),
            Self::Chart(own, other) => list.of_entry(&section, own, other),
            Self::Effect(id) => list.of_effect(&section, id),
            Self::Item(id) => list.of_item(&section, id),
            Self::Creature(id) => list.of_creature(&section, id),
        }
        list.knobs
    }
}

/// The value that a key has in a game, if it is written there.
pub(in crate::diagnose) fn written<'g>(game: &'g Game, key: &str) -> Option<&'g str> {
    game.data().get(&normalise_key(key)).map(String::as_str)
}

impl KnobList<'_> {
    fn of_game(&mut self) {
        let game = self.game;
        for key in ["battle.damageScale", "battle.advantage", "battle.disadvantage"] {
            self.number(key, Bearing::Play);
        }
        for key in ["battle.rounding", "battle.lingersFirst", "battle.playerGrace", "battle.clock"]
        {
            self.choice(key, Bearing::Play);
        }
        self.number("battle.traits", Bearing::Play);
        self.number("battle.damageRoll", Bearing::Play);
        self.removal("battle.damageRoll");
        if game.has_typed_skills() {
            self.number("battle.sameTypeBonus", Bearing::Play);
            Message::OF_CHART.into_iter().for_each(|message| self.words(message.into()));
            self.told_as_hit(Message::Useless.into(), ["{target}", "0"]);
        }
        if game.settings().enemy_items {
            self.words(Message::EnemyBroke.into());
        }
        if self.has_teams {
            self.words(Message::PlayerFainted.into());
            self.words(Message::EnemyFainted.into());
        }
        for stat in Stat::ALL {
            self.number(&format!("stat.{stat}.max"), bearing_of(stat));
            // A default stands for each creature's own.
            self.number(&format!("stat.{stat}.default"), bearing_of(stat));
        }
        if game.items().any(|id| game[id].tool().is_some()) {
            self.choice("battle.creative", Bearing::Play);
        }
        let flat =
            ["battle.advantage", "battle.disadvantage"].map(|key| (key.into(), "100%".into()));
        self.add(
            Bearing::Play,
            CHOICE,
            Range::Choice(vec![Edit { keys: flat.into(), gloss: None }], Values::Far),
        );
        self.of_all_creatures();
        let optional = [
            Message::Miss,
            Message::Blocked,
            Message::Triggered,
            Message::Applied,
            Message::Changed,
            Message::Removed,
            Message::Resisted,
            Message::AfterAction,
            Message::Dropped,
            Message::Broke,
        ];
        optional.into_iter().for_each(|message| self.words(message.into()));
        self.told_as_hit(Message::Miss.into(), ["{target}", "0"]);
    }

    /// A program may tell of any harm, or of none, in the words of an attack.
    fn told_as_hit(&mut self, topic: Topic, [target, figure]: [&str; 2]) {
        let game = self.game;
        let of_attack =
            |id| written(game, &Topic::Skill(id).key(game)).filter(|_| game[id].is_attack);
        let borrowed = |text: &str| {
            let holes = ["{damage}", "{inflicted}", "{amount}"].into_iter();
            holes.fold(text.replace("{target}", target), |text, hole| text.replace(hole, figure))
        };
        let mut texts: Vec<String> = game.skills().filter_map(of_attack).map(borrowed).collect();
        texts.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        texts.dedup();
        texts.truncate(PLAINEST);
        self.others(Bearing::Words, CHOICE, topic.key(game), texts);
    }

    fn of_skill(&mut self, section: &str, id: SkillId) {
        let (game, key) = (self.game, |field: &str| format!("{section}.{field}"));
        self.number(&key("cost"), Bearing::Energy);
        self.choice(&key("aimed"), Bearing::Aim);
        self.steps(&key("does"), Topic::Skill(id));
        self.number(&key("power"), Bearing::Play);
        // A program is not suspected of a kind of rule that its game does without.
        if game[id].aimed
            && game.skills().any(|other| game[other].accuracy.fixed() != Some(Fraction::ONE))
        {
            self.number(&key("accuracy"), Bearing::Aim);
        }
        if game.has_typed_skills() {
            self.type_of_skill(key("type"), id);
        }
        if self.goes_by_speed() {
            self.number(&key("priority"), Bearing::Order);
        }
    }

    fn goes_by_speed(&self) -> bool {
        self.game.settings().clock == Clock::Speed
    }

    fn of_terrain(&mut self, section: &str, id: TerrainId) {
        let game = self.game;
        for (field, types) in [("favours", &game[id].favours), ("hinders", &game[id].hinders)] {
            let alone = game
                .types()
                .filter(|&other| types[..] != [other])
                .map(|other| game[other].name.clone());
            let values = alone.chain((!types.is_empty()).then(String::new)).collect();
            self.others(Bearing::Play, STEP, format!("{section}.{field}"), values);
        }
    }

    fn of_effect(&mut self, section: &str, id: EffectId) {
        let (effect, key) = (&self.game[id], |field: &str| format!("{section}.{field}"));
        // An effect that only makes skills miss shows in nothing else, but for a figure in a message.
        let only_aim = effect.reactions.is_empty()
            && !effect.modifiers.is_empty()
            && effect.modifiers.iter().all(|it| matches!(it, Modifier::MissChance(_)));
        let bearing = if only_aim { Bearing::Aim } else { Bearing::Play };
        self.number(&key("turns"), Bearing::Play);
        ["stacking", "countdown", "compounds"]
            .iter()
            .for_each(|field| self.choice(&key(field), bearing));
        self.number(&key("missChance"), Bearing::Aim);
        if self.goes_by_speed() {
            self.number(&key("speed"), Bearing::Order);
            self.removal(&key("speed"));
        }
        if self.has_teams {
            self.choice(&key("staysOnBench"), bearing);
        }
        for field in [
            "damageDealt",
            "damageTaken",
            "attackBonus",
            "blockBonus",
            "buffsGiven",
            "debuffsGiven",
            "buffsReceived",
            "debuffsReceived",
            "prevents",
        ] {
            self.number(&key(field), Bearing::Play);
            self.removal(&key(field));
        }
        for reaction in &effect.reactions {
            let trigger = key(reaction.trigger.key());
            self.number(&format!("{trigger}.chance"), Bearing::Luck);
            self.number(&format!("{trigger}.damage"), Bearing::Play);
            let topic = Topic::Reaction(id, reaction.trigger as u8);
            self.steps(&trigger, topic);
            if reaction.deed.says.is_empty()
                && reaction.deed.steps.iter().any(|it| it.verb.is_harm())
            {
                self.told_as_hit(topic, ["{owner}", "{amount}"]);
            }
        }
        if effect.reaction(Trigger::TurnEnd).is_some() || effect.says_last.is_some() {
            self.words(Topic::LastTurn(id));
        }
    }

    fn of_item(&mut self, section: &str, id: ItemId) {
        let game = self.game;
        self.number(&format!("{section}.food"), Bearing::Play);
        self.steps(&format!("{section}.does"), Topic::Item(id));
        for (part, fields) in
            [("tool", &["damage"][..]), ("material", &["damage", "efficiency", "uses", "level"])]
        {
            let Some(name) = written(game, &format!("{section}.{part}")) else { continue };
            let keys = fields.iter().map(|field| format!("{part}.{name}.{field}"));
            for key in keys.filter(|key| written(game, key).is_some()) {
                self.number(&key, Bearing::Play);
            }
        }
    }

    fn of_creature(&mut self, section: &str, id: CreatureId) {
        let (game, creature) = (self.game, &self.game[id]);
        let key = |field: &str| format!("{section}.{field}");
        for stat in Stat::ALL {
            self.number(&key(stat.name()), bearing_of(stat));
        }
        if game.settings().clock == Clock::Cooldown {
            self.number(&key("interval"), Bearing::Play);
        }
        if self.goes_by_speed() {
            self.speed_of_creature(key("speed"), id);
        }
        self.traits_of_creature(&key("traits"), id);
        self.types_of_creature(key("type"), id);
        let skills: Vec<&str> =
            creature.skills.iter().map(|&skill| game[skill].name.as_str()).collect();
        let more = game.skills().filter(|skill| !creature.skills.contains(skill)).take(30);
        let values =
            more.map(|skill| format!("{} | {}", skills.join(" | "), game[skill].name)).collect();
        self.others(Bearing::Energy, 0.0, key("skills"), values);
        self.knobs.iter_mut().for_each(|knob| knob.price = OF_CREATURE);
    }

    /// Unless the key is written, every amount counts: those of the common traits, and those left out.
    fn traits_of_creature(&mut self, key: &str, id: CreatureId) {
        let game = self.game;
        if written(game, key).is_some() {
            return self.number(key, Bearing::Play);
        }
        let spelt = |it: &Trait| format!("{} {}", game[it.effect].name, it.amount);
        let traits = &game[id].traits;
        for (at, it) in traits.iter().enumerate() {
            let earlier: String = traits[..at].iter().map(|it| spelt(it) + " | ").collect();
            let parameter = Parameter {
                before: format!("{earlier}{} ", game[it.effect].name),
                after: traits[at + 1..].iter().map(|it| format!(" | {}", spelt(it))).collect(),
                ..Parameter::new(key, Number::Whole(it.amount.into()), 1..=limits::AMOUNT.into())
            };
            self.parameter(key, parameter, Bearing::Play);
        }
    }

    pub fn add(&mut self, bearing: Bearing, price: f64, range: Range) {
        self.knobs.push(Knob { subject: self.subject, bearing, price, range });
    }

    pub fn others(&mut self, bearing: Bearing, price: f64, key: String, values: Vec<String>) {
        let edits = values.into_iter().map(|value| Edit::of(&key, value)).collect();
        self.add(bearing, price, Range::Choice(edits, Values::Far));
    }

    /// A knob for each number of a key, written or left to its default.
    pub fn number(&mut self, key: &str, bearing: Bearing) {
        let stored = normalise_key(key);
        let is_of_key = |it: &&Parameter| match self.subject {
            // The key may go by the creature's name, and the game's goes by its number.
            Subject::Creature(id) => {
                it.creature == Some(id) && key.rsplit('.').next() == Some(it.field())
            }
            _ => it.key == stored,
        };
        let parameters: Vec<_> = self.game.parameters().iter().filter(is_of_key).collect();
        parameters.into_iter().for_each(|it| self.parameter(key, it.clone(), bearing));
    }

    pub fn parameter(&mut self, key: &str, parameter: Parameter, bearing: Bearing) {
        let unknown = Unknown { key: key.to_owned(), parameter, hints: Vec::new() };
        let bearing = if unknown.follows("chance") { Bearing::Luck } else { bearing };
        let is_fine = unknown.value().abs() > 20 && !unknown.is_percent();
        self.add(bearing, NUMBER + if is_fine { 3.0 } else { 0.0 }, Range::Number(unknown));
    }

    fn choice(&mut self, key: &str, bearing: Bearing) {
        let words = choices(key.rsplit('.').next().unwrap_or_default());
        let now = written(self.game, key).map_or(words[0].to_owned(), |word| {
            mokepon_rules::text::fold(word).replace("yes", "true")
        });
        let values = words
            .into_iter()
            .filter(|&word| word != now && (word, &*now) != ("false", "no"))
            // Under turns, a countdown in milliseconds is only a roundabout way to say one turn.
            .filter(|&word| word != "time" || self.game.settings().clock == Clock::Cooldown)
            // Where no speed differs, the speed clock would only excuse any order.
            .filter(|&word| word != "speed" || has_speeds(self.game))
            .map(|word| Edit::of(key, word.to_owned()))
            .collect();
        self.add(bearing, CHOICE, Range::Choice(values, Values::Near));
    }

    fn removal(&mut self, key: &str) {
        if written(self.game, key).is_some() {
            self.others(Bearing::Play, NUMBER + 1.0, key.to_owned(), vec![String::new()]);
        }
    }

    /// A message may be left out, and a figure in it may be another of the same steps.
    pub fn words(&mut self, topic: Topic) {
        let key = topic.key(self.game);
        let Some(text) = written(self.game, &key) else { return };
        let all = ["{amount}", "{roll}", "{damage}", "{turns}", "{inflicted}", "{recoil}"];
        let tells_apart = all[4..].iter().any(|figure| text.contains(figure));
        let figures = all.into_iter().take(if tells_apart { all.len() } else { 4 });
        let shown = figures
            .clone()
            .filter(|figure| text.contains(figure) && topic.deed(self.game).is_some());
        let swaps = shown.flat_map(|old| {
            figures.clone().filter(move |&new| new != old).map(move |new| text.replace(old, new))
        });
        let has_figures = topic.templates(self.game).iter().any(|it| {
            [Hole::Amount, Hole::Roll, Hole::Damage, Hole::Inflicted, Hole::Recoil]
                .into_iter()
                .any(|hole| it.has(hole))
        });
        // Leaving a figure out would make any figure lawful.
        let silence = (!has_figures || matches!(topic, Topic::Message(_))).then(String::new);
        self.others(Bearing::Shown, CHOICE, key.clone(), swaps.collect());
        self.others(Bearing::Words, CHOICE, key, Vec::from_iter(silence));
    }
}

fn has_speeds(game: &Game) -> bool {
    game.data().keys().any(|key| key.ends_with(".speed") || key.ends_with(".priority"))
}

fn bearing_of(stat: Stat) -> Bearing {
    match stat {
        Stat::Hp | Stat::Strength | Stat::Defence => Bearing::Play,
        Stat::Energy => Bearing::Energy,
        Stat::Accuracy | Stat::Dodge => Bearing::Aim,
    }
}
