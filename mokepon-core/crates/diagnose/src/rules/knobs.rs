//! Every number, choice and step of a game, as a knob.

use mokepon_engine::log::Topic;
use mokepon_rules::game::{
    Clock, CreatureId, EffectId, Fraction, Game, ItemId, Message, Modifier, SkillId, Stat,
    TerrainId, Trigger, TypeId,
};
use mokepon_rules::load::{Number, Parameter, choices, normalise_key};
use mokepon_rules::sorted::Set;
use mokepon_rules::text::fold;

use super::{Bearing, Edit, Knob, Range, RuleSearch, Subject, Unknown};

/// The prices of changes. There are few choices, more numbers, and very many creatures' numbers.
pub(super) const CHOICE: f64 = 9.0;
const NUMBER: f64 = 10.0;
pub(super) const STEP: f64 = 15.0;
const OF_CREATURE: f64 = 21.0;

/// The shortest messages of attacks that are tried in another's place.
const PLAINEST: usize = 4;
/// The fields of an effect that show in figures, and that a program may also do without.
const MODIFIERS: &str = "damageDealt damageTaken attackBonus blockBonus buffsGiven debuffsGiven \
                         buffsReceived debuffsReceived prevents";

/// Collects the knobs of one subject.
pub(super) struct KnobList<'p> {
    pub game: &'p Game,
    pub subject: Subject,
    /// Whether the logs have battles of teams.
    has_teams: bool,
    knobs: Vec<Knob>,
}

impl RuleSearch<'_> {
    pub(super) fn knobs(&self, subject: Subject) -> Vec<Knob> {
        let mut lasts = self.fits.iter().filter_map(|fit| fit.history.last());
        let (game, has_teams) = (&self.rules.game, lasts.any(|it| it.moment.battle.has_teams()));
        let mut list = KnobList { game, subject, has_teams, knobs: Vec::new() };
        let section = subject.section(game);
        let key = &|field: &str| format!("{section}.{field}");
        match subject {
            Subject::Game => list.of_game(key),
            Subject::Terrain(id) => list.of_terrain(key, id),
            Subject::Skill(id) => list.of_skill(key, id),
            Subject::Chart(own, other) => list.of_entry(&section, own, other),
            Subject::Effect(id) => list.of_effect(key, id),
            Subject::Item(id) => list.of_item(key, id),
            Subject::Creature(id) => list.of_creature(key, id),
        }
        list.knobs
    }
}

/// Gives the key of one of the subject's fields.
type Key<'k> = &'k dyn Fn(&str) -> String;

/// The value that a key has in a game, if it is written there.
pub(crate) fn written<'g>(game: &'g Game, key: &str) -> Option<&'g str> {
    game.data().get(&normalise_key(key)).map(String::as_str)
}

impl KnobList<'_> {
    fn of_game(&mut self, key: Key) {
        use Message::*;
        let game = self.game;
        for field in ["damageScale", "advantage", "disadvantage", "traits", "damageRoll"] {
            self.number(&key(field), Bearing::Play);
        }
        let creative = game.items().any(|id| game[id].tool().is_some()).then_some("creative");
        let fields = ["rounding", "lingersFirst", "playerGrace", "clock"].into_iter();
        fields.chain(creative).for_each(|field| self.choice(&key(field), Bearing::Play));
        self.removal(&key("damageRoll"));
        for stat in Stat::ALL {
            self.number(&format!("stat.{stat}.max"), bearing_of(stat));
            // A default stands for each creature's own.
            self.number(&format!("stat.{stat}.default"), bearing_of(stat));
        }
        self.of_all_creatures();

        let mut optional = vec![Miss, Blocked, Triggered, Applied, Changed, Removed, Resisted];
        optional.extend([AfterAction, Dropped, Broke]);
        optional.extend(game.settings().enemy_items.then_some(EnemyBroke));
        optional.extend([PlayerFainted, EnemyFainted].into_iter().filter(|_| self.has_teams));
        if game.has_typed_skills() {
            self.number(&key("sameTypeBonus"), Bearing::Play);
            optional.extend(Message::OF_CHART);
            self.told_as_hit(Useless.into(), ["{target}", "0"]);
        }
        optional.into_iter().for_each(|message| self.words(message.into()));
        self.told_as_hit(Miss.into(), ["{target}", "0"]);
    }

    /// A program may tell of any harm, or of none, in the words of an attack.
    fn told_as_hit(&mut self, topic: Topic, [target, figure]: [&str; 2]) {
        let (game, mut texts) = (self.game, Set::default());
        let attacks = game.skills().filter(|&id| game[id].is_attack);
        for text in attacks.filter_map(|id| written(game, &Topic::Skill(id).key(game))) {
            let holes = ["{damage}", "{inflicted}", "{amount}"].into_iter();
            let text =
                holes.fold(text.replace("{target}", target), |it, hole| it.replace(hole, figure));
            texts.insert((text.len(), text));
        }
        let plainest = texts.into_iter().take(PLAINEST).map(|(_, text)| text).collect();
        self.others(Bearing::Words, CHOICE, &topic.key(game), plainest);
    }

    fn of_skill(&mut self, key: Key, id: SkillId) {
        let game = self.game;
        self.number(&key("cost"), Bearing::Energy);
        self.choice(&key("aimed"), Bearing::Aim);
        self.steps(&key("does"), Topic::Skill(id));
        self.number(&key("power"), Bearing::Play);
        // A program is not suspected of a kind of rule that its game does without.
        let has_accuracy = |id: SkillId| game[id].accuracy.fixed() != Some(Fraction::ONE);
        if game[id].aimed && game.skills().any(has_accuracy) {
            self.number(&key("accuracy"), Bearing::Aim);
        }
        if game.has_typed_skills() {
            self.one_type(&key("type"), &game[id].types);
        }
        self.number(&key("priority"), Bearing::Order);
    }

    fn of_effect(&mut self, key: Key, id: EffectId) {
        let effect = &self.game[id];
        // An effect that only makes skills miss shows in nothing else, but for a figure in a message.
        let only_aim = effect.reactions.is_empty()
            && !effect.modifiers.is_empty()
            && effect.modifiers.iter().all(|it| matches!(it, Modifier::MissChance(_)));
        self.number(&key("turns"), Bearing::Play);
        let bench = self.has_teams.then_some("staysOnBench");
        for field in ["stacking", "countdown", "compounds"].into_iter().chain(bench) {
            self.choice(&key(field), if only_aim { Bearing::Aim } else { Bearing::Play });
        }
        self.number(&key("missChance"), Bearing::Aim);
        self.number(&key("speed"), Bearing::Order);
        self.removal(&key("speed"));
        for field in MODIFIERS.split(' ') {
            self.number(&key(field), Bearing::Play);
            self.removal(&key(field));
        }
        for reaction in &effect.reactions {
            let (trigger, deed) = (key(reaction.trigger.key()), &reaction.deed);
            self.number(&format!("{trigger}.chance"), Bearing::Luck);
            self.number(&format!("{trigger}.damage"), Bearing::Play);
            let topic = Topic::Reaction(id, reaction.trigger as u8);
            self.steps(&trigger, topic);
            if deed.says.is_empty() && deed.steps.iter().any(|it| it.verb.is_harm()) {
                self.told_as_hit(topic, ["{owner}", "{amount}"]);
            }
        }
        if effect.reaction(Trigger::TurnEnd).is_some() || effect.says_last.is_some() {
            self.words(Topic::LastTurn(id));
        }
    }

    fn of_item(&mut self, key: Key, id: ItemId) {
        let game = self.game;
        self.number(&key("food"), Bearing::Play);
        self.steps(&key("does"), Topic::Item(id));
        for part in ["tool", "material"] {
            let Some(name) = written(game, &key(part)) else { continue };
            for field in ["damage", "efficiency", "uses", "level"] {
                self.number(&format!("{part}.{name}.{field}"), Bearing::Play);
            }
        }
    }

    fn of_creature(&mut self, key: Key, id: CreatureId) {
        let (game, skills) = (self.game, &self.game[id].skills);
        Stat::ALL.into_iter().for_each(|stat| self.number(&key(stat.name()), bearing_of(stat)));
        if game.settings().clock == Clock::Cooldown {
            self.number(&key("interval"), Bearing::Play);
        }
        self.number(&key("speed"), Bearing::Order);
        self.number(&key("traits"), Bearing::Play);
        self.types_of_creature(&key("type"), id);
        let known: String = skills.iter().map(|&skill| game[skill].name.clone() + " | ").collect();
        let more = game.skills().filter(|skill| !skills.contains(skill)).take(30);
        let values = more.map(|skill| known.clone() + &game[skill].name).collect();
        self.others(Bearing::Energy, 0.0, &key("skills"), values);
        self.knobs.iter_mut().for_each(|knob| knob.price = OF_CREATURE);
    }

    fn of_entry(&mut self, key: &str, own: TypeId, other: TypeId) {
        let now = self.game[own].against(other);
        let others = self.game.usual_factors().into_iter().filter(|&factor| factor != now);
        self.others(Bearing::Play, NUMBER, key, others.map(|factor| factor.percent()).collect());
        // An entry that is not written is no parameter of the game.
        let entry = Parameter::new(key, Number::Share(now), 0..=1_000);
        self.add(Bearing::Play, NUMBER, Range::Number(Unknown(entry)));
    }

    fn of_terrain(&mut self, key: Key, id: TerrainId) {
        self.one_type(&key("favours"), &self.game[id].favours);
        self.one_type(&key("hinders"), &self.game[id].hinders);
    }

    /// Any one type in the place of some, or none.
    fn one_type(&mut self, key: &str, now: &[TypeId]) {
        let others = self.game.types().map(Some).chain([None]).filter(|it| it.as_slice() != now);
        let values = others.map(|it| it.map_or_else(String::new, |it| self.game[it].name.clone()));
        self.others(Bearing::Play, STEP, key, values.collect());
    }

    /// Another type for each of its own, and where skills have types, one more or one fewer.
    fn types_of_creature(&mut self, key: &str, id: CreatureId) {
        let (game, own) = (self.game, &self.game[id].types);
        let others = || game.types().filter(|other| !own.contains(other));
        let with = |at: usize, other: Option<TypeId>| {
            let types = own[..at].iter().chain(&other).chain(own.iter().skip(at + 1));
            types.map(|&it| &*game[it].name).collect::<Vec<_>>().join(" | ")
        };
        let places = own.len() + usize::from(game.has_typed_skills());
        let swapped = (0..places).flat_map(|at| others().map(move |other| with(at, Some(other))));
        let fewer = (0..own.len()).filter(|_| own.len() > 1).map(|at| with(at, None));
        self.others(Bearing::Play, 0.0, key, swapped.chain(fewer).collect());
    }

    /// Only the speed clock has an order to get wrong.
    pub fn add(&mut self, bearing: Bearing, price: f64, range: Range) {
        if bearing != Bearing::Order || self.game.settings().clock == Clock::Speed {
            self.knobs.push(Knob { subject: self.subject, bearing, price, range });
        }
    }

    pub fn others(&mut self, bearing: Bearing, price: f64, key: &str, values: Vec<String>) {
        let edits = values.into_iter().map(|value| Edit::of(key, value)).collect();
        self.add(bearing, price, Range::Far(edits));
    }

    /// A knob for each number of a key, written or left to its default.
    pub fn number(&mut self, key: &str, bearing: Bearing) {
        let (stored, subject, field) = (normalise_key(key), self.subject, key.rsplit('.').next());
        let is_of_key = |it: &&Parameter| match subject {
            // The key may go by the creature's name, and the game's goes by its number.
            Subject::Creature(id) => it.creature == Some(id) && field == Some(it.field()),
            _ => it.key == stored,
        };
        for parameter in self.game.parameters().iter().filter(is_of_key) {
            let unknown = Unknown(Parameter { key: key.to_owned(), ..parameter.clone() });
            let bearing = if unknown.follows("chance") { Bearing::Luck } else { bearing };
            let is_fine = unknown.value().abs() > 20 && !unknown.is_percent();
            self.add(bearing, NUMBER + if is_fine { 3.0 } else { 0.0 }, Range::Number(unknown));
        }
    }

    fn choice(&mut self, key: &str, bearing: Bearing) {
        let (game, words) = (self.game, choices(key.rsplit('.').next().unwrap_or_default()));
        let now = fold(written(game, key).unwrap_or(words[0]));
        let is_of_speed = |key: &String| key.ends_with(".speed") || key.ends_with(".priority");
        let is_other = |&word: &&str| match (word, &*now) {
            ("true", "yes") | ("false", "no") => false,
            // Under turns, a countdown in milliseconds is only a roundabout way to say one turn.
            ("time", _) if game.settings().clock != Clock::Cooldown => false,
            // Where no speed differs, the speed clock would only excuse any order.
            ("speed", _) if !game.data().keys().any(is_of_speed) => false,
            _ => word != now,
        };
        let edits = words.into_iter().filter(is_other).map(|word| Edit::of(key, word.to_owned()));
        self.add(bearing, CHOICE, Range::Near(edits.collect()));
    }

    fn removal(&mut self, key: &str) {
        if written(self.game, key).is_some() {
            self.others(Bearing::Play, NUMBER + 1.0, key, vec![String::new()]);
        }
    }

    /// A message may be left out, and a figure in it may be another of the same steps.
    pub fn words(&mut self, topic: Topic) {
        let key = topic.key(self.game);
        let Some(text) = written(self.game, &key) else { return };
        let all = ["{amount}", "{roll}", "{damage}", "{turns}", "{inflicted}", "{recoil}"];
        let tells_apart = all[4..].iter().any(|figure| text.contains(figure));
        let (figures, mut swaps) = (if tells_apart { &all } else { &all[..4] }, Vec::new());
        let shown =
            figures.iter().filter(|&it| text.contains(it) && topic.deed(self.game).is_some());
        for old in shown.clone() {
            swaps.extend(figures.iter().filter(|&it| it != old).map(|it| text.replace(old, it)));
        }
        // Leaving a figure out would make any figure lawful.
        let silence = { shown }.all(|&figure| figure == "{turns}").then(String::new);
        self.others(Bearing::Shown, CHOICE, &key, swaps);
        self.others(Bearing::Words, CHOICE, &key, Vec::from_iter(silence));
    }
}

fn bearing_of(stat: Stat) -> Bearing {
    match stat {
        Stat::Hp | Stat::Strength | Stat::Defence => Bearing::Play,
        Stat::Energy => Bearing::Energy,
        Stat::Accuracy | Stat::Dodge => Bearing::Aim,
    }
}
