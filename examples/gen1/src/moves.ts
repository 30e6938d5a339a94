/** A move's figures, as the numbers and tags that `mechanics.game` asks for. */
import { dex, moves } from "./matchups.js";

type Move = (typeof moves)[number];
type Keys = Record<string, string | number | undefined>;

/** Wrap and Bind are of this type, which is Normal but for catching ghosts. */
export const BINDING = "Binding";

const AILMENTS: Record<string, string> = {
  slp: "lulls",
  frz: "freezes",
  par: "paralyses",
  brn: "burns",
  psn: "poisons",
  tox: "poisons",
  confusion: "confuses",
  flinch: "flinches",
  leechseed: "seeds",
};
const HABITS: Record<string, string> = {
  partialtrappinglock: "binds",
  lockedmove: "thrashes",
  mustrecharge: "tires",
};
const STAGES: Record<string, string> = {
  atk: "attack",
  def: "defence",
  spa: "special",
  spe: "speed",
  accuracy: "accuracy",
  evasion: "evasion",
};
/** These leave the last blow's damage for a later Counter or Bide. */
const KEEPS_DAMAGE = [
  ...["Confuse Ray", "Counter", "Glare", "Leech Seed", "Poison Gas", "Poison Powder"],
  ...["Stun Spore", "Supersonic", "Thunder Wave", "Toxic"],
];

export const idOf = (name: string) => name.toLowerCase().replaceAll(" ", "-");

/** Every move's keys, but for those that `mechanics` has itself. */
export function skillLines(mechanics: string): string[] {
  return moves.flatMap((move) =>
    Object.entries(keys(move))
      .map(([field, value]) => [`skill.${idOf(move.name)}.${field} =`, value] as const)
      .filter(([key, value]) => value !== undefined && !mechanics.includes(`\n${key}`))
      .map(([key, value]) => `${key} ${value}`),
  );
}

const isFixed = (move: Move) => Boolean(move.damage ?? move.ohko ?? move.damageCallback);

function keys(move: Move): Keys {
  const [isAttack, side] = [move.category !== "Status", move.secondary];
  const sparesOwnType = ["par", "brn", "frz"].includes(side?.status ?? "");
  const fixed = move.damage === "level" ? "self.level" : move.ohko ? 65535 : move.damage;
  const uses = (move.pp * 8) / 5 - (move.pp === 40 ? 3 : 0);
  return {
    name: move.name,
    cost: 0,
    type: typeOf(move),
    uses: move.noPPBoosts ? undefined : uses,
    priority: move.priority || undefined,
    tags: tags(move).join(" | ") || undefined,
    aim: move.accuracy === true ? undefined : move.accuracy,
    power: isFixed(move) ? undefined : move.basePower || undefined,
    fixed: fixed || undefined,
    recoil: move.recoil?.join("/"),
    stages: Object.values(move.boosts ?? side?.boosts ?? {})[0],
    odds: side?.chance,
    spared: sparesOwnType ? `foe is ${move.type}` : undefined,
    does: isAttack ? "always do attack" : move.target === "self" ? "do boost" : "do status",
  };
}

/** A move has a type only where the chart bears on it. */
function typeOf(move: Move): string | undefined {
  if (move.self?.volatileStatus === "partialtrappinglock" && move.ignoreImmunity) return BINDING;
  const hasImmunity = dex.types.names().some((type) => !dex.getImmunity(move.type, type));
  const isSummed = move.basePower > 0 && !isFixed(move);
  return isSummed || (hasImmunity && !move.ignoreImmunity) ? move.type : undefined;
}

function tags(move: Move): string[] {
  const effect = move.secondary ?? move;
  const isAnswerable =
    move.basePower > 0 && ["Normal", "Fighting"].includes(move.type) && move.name !== "Counter";
  const flags = {
    mental: move.category === "Special" && !isFixed(move),
    keen: move.critRatio === 2,
    fixed: isFixed(move),
    fells: move.ohko,
    doubles: move.multihit === 2,
    flurries: Array.isArray(move.multihit),
    drains: move.drain,
    crashes: move.hasCrashDamage,
    explodes: move.selfdestruct,
    charges: move.flags.charge,
    hides: ["Dig", "Fly"].includes(move.name),
    answerable: isAnswerable,
    "keeps-damage": KEEPS_DAMAGE.includes(move.name),
  };
  return [
    ...Object.entries(flags).map(([tag, isSo]) => (isSo ? tag : undefined)),
    AILMENTS[effect.status ?? effect.volatileStatus ?? ""],
    HABITS[move.self?.volatileStatus ?? ""],
    ...Object.keys(effect.boosts ?? {}).map((stat) => STAGES[stat]),
  ].filter((tag) => tag !== undefined);
}
