/** Battles in Pokémon Showdown's simulator, in which both sides choose as `random` does. */
import { createHash } from "node:crypto";

import { Battle, type ID, PRNG, type PRNGSeed, type Side } from "@pkmn/sim";

import type { Matchup, Member } from "./matchups.js";

export interface Result {
  ending: "win" | "loss" | "draw";
  turns: number;
}

export function playInShowdown(matchup: Matchup, seed: number, number: number): Result {
  const dice = new PRNG(seedOf("choices", matchup, seed, number));
  const battle = new Battle({
    formatid: "gen1customgame" as ID,
    seed: seedOf("battle", matchup, seed, number),
    p1: { name: "win", team: matchup.p1.map(set) },
    p2: { name: "loss", team: matchup.p2.map(set) },
  });
  while (!battle.ended) {
    const side = battle.sides.find((it) => !it.activeRequest?.wait && !it.isChoiceDone());
    if (!side || !battle.choose(side.id, choice(side, dice))) {
      throw new Error(`Showdown took no choice: ${side?.choice.error}`);
    }
    // It takes a thousand unsent lines for an endless loop.
    battle.sendUpdates();
  }
  const { winner, turn } = battle;
  return { ending: winner === "win" || winner === "loss" ? winner : "draw", turns: turn };
}

function set({ species, level, moves }: Member) {
  const all = (n: number) => ({ hp: n, atk: n, def: n, spa: n, spd: n, spe: n });
  const unused = { name: "", item: "", ability: "No Ability", nature: "", gender: "" };
  return { ...unused, species, level, moves, ivs: all(30), evs: all(252) };
}

/** Four 16-bit numbers pick the quicker of its generators. */
function seedOf(...parts: unknown[]): PRNGSeed {
  const hash = createHash("sha256").update(JSON.stringify(parts)).digest();
  return [0, 2, 4, 6].map((at) => hash.readUInt16LE(at)).join(",") as PRNGSeed;
}

function choice(side: Side, dice: PRNG): string {
  const request = side.activeRequest;
  if (!request || !("active" in request)) {
    return `switch ${dice.sample(side.pokemon.filter((it) => !it.fainted)).position + 1}`;
  }
  const moves = request.active[0]?.moves ?? [];
  return `move ${dice.sample(moves.flatMap((move, at) => (move.disabled ? [] : [at + 1])))}`;
}
