/** The file of matchups, and seeded random ones. */
import { readFileSync } from "node:fs";

import { Dex, PRNG } from "@pkmn/sim";

export const dex = Dex.forGen(1);

export interface Member {
  species: string;
  level: number;
  moves: string[];
}

export interface Matchup {
  p1: Member[];
  p2: Member[];
}

/** A fault in what the user gave. */
export class Refusal extends Error {}

/** These pick or copy moves and types, which data cannot say. */
const UNSAYABLE = ["Conversion", "Disable", "Metronome", "Mimic", "Mirror Move", "Transform"];
const LARGEST_TEAM = 6;

const isOfFirstGeneration = (entry: { exists: boolean; gen: number; isNonstandard: unknown }) =>
  entry.exists && entry.gen === 1 && !entry.isNonstandard;

export const species = dex.species.all().filter(isOfFirstGeneration);
export const moves = dex.moves
  .all()
  .filter((move) => isOfFirstGeneration(move) && !UNSAYABLE.includes(move.name));

export function readMatchups(path: string): Matchup[] {
  let all: unknown;
  try {
    // The decoder drops a byte-order mark.
    all = JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    throw new Refusal(`${path}: ${error instanceof Error ? error.message : String(error)}`);
  }
  return list(all, path, "matchups").map((matchup, number) => {
    const side = (name: string) => team(field(matchup, name), `matchup ${number}, ${name}`);
    return { p1: side("p1"), p2: side("p2") };
  });
}

function field(value: unknown, name: string): unknown {
  return typeof value === "object" && value !== null ? Reflect.get(value, name) : undefined;
}

function list(value: unknown, where: string, what: string): unknown[] {
  if (Array.isArray(value) && value.length > 0) return value;
  throw new Refusal(`${where}: there must be a list of ${what}, with at least one`);
}

function team(value: unknown, where: string): Member[] {
  const members = list(value, where, "members");
  if (members.length > LARGEST_TEAM) {
    throw new Refusal(`${where}: a team has at most ${LARGEST_TEAM} members`);
  }
  return members.map((member) => {
    const [name, level] = [String(field(member, "species")), field(member, "level") ?? 100];
    const kind = dex.species.get(name);
    if (!isOfFirstGeneration(kind)) {
      throw new Refusal(`${where}: ${name} is not a species of the first generation`);
    }
    if (typeof level !== "number" || !Number.isInteger(level) || level < 1 || level > 100) {
      throw new Refusal(`${where}: the level of ${name} must be a whole number from 1 to 100`);
    }
    const known = list(field(member, "moves"), where, "moves").map((it) => move(String(it), where));
    if (new Set(known).size < known.length) {
      throw new Refusal(`${where}: ${name} has a move twice`);
    }
    return { species: kind.name, level, moves: known };
  });
}

function move(name: string, where: string): string {
  const found = dex.moves.get(name);
  if (!isOfFirstGeneration(found)) {
    throw new Refusal(`${where}: ${name} is not a move of the first generation`);
  }
  if (UNSAYABLE.includes(found.name)) {
    throw new Refusal(`${where}: ${found.name} cannot be said in data`);
  }
  return found.name;
}

/** Every fourth is of teams. Moves are dealt from a shuffled pack, so each comes up in its turn. */
export function randomMatchups(count: number, seed: number): Matchup[] {
  const dice = new PRNG(`${seed % 65536},1,2,3`);
  let pack: string[] = [];
  const member = (): Member => {
    const [hand, size] = [new Set<string>(), dice.random(2, 5)];
    while (hand.size < size) {
      if (pack.length === 0) dice.shuffle((pack = moves.map((it) => it.name)));
      hand.add(pack.pop() ?? "");
    }
    const level = dice.sample([100, 100, dice.random(70, 100)]);
    return { species: dice.sample(species).name, level, moves: [...hand] };
  };
  return Array.from({ length: count }, (_, number) => {
    const size = number % 4 === 3 ? dice.random(2, LARGEST_TEAM + 1) : 1;
    const side = () => Array.from({ length: size }, member);
    return { p1: side(), p2: side() };
  });
}
