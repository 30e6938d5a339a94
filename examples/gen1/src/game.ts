/** A whole game: the mechanics, and the figures of the types, moves and species. */
import { readFileSync } from "node:fs";

import { dex, type Matchup, type Member } from "./matchups.js";
import { BINDING, idOf, skillLines } from "./moves.js";

export function game(matchups: Matchup[]): string {
  const mechanics = readFileSync(new URL("../mechanics.game", import.meta.url), "utf8");
  const parts = [chart(), skillLines(mechanics), roster(matchups)];
  return `${[mechanics, ...parts.map((lines) => lines.join("\n"))].join("\n\n")}\n`;
}

function chart(): string[] {
  const types = dex.types.names().filter((type) => !dex.types.get(type).isNonstandard);
  const entries = [...types, BINDING].flatMap((row) =>
    types.flatMap((column) => {
      const type = row === BINDING ? "Normal" : row;
      const isImmune = row !== BINDING && !dex.getImmunity(type, column);
      const percent = isImmune ? 0 : 100 * 2 ** dex.getEffectiveness(type, column);
      return percent === 100 ? [] : [`type.${idOf(row)}.against.${idOf(column)} = ${percent}%`];
    }),
  );
  return [`battle.types = ${[...types, BINDING].join(" | ")}`, ...entries];
}

/** Members that are alike are one creature, and others of the same species are numbered. */
function roster(matchups: Matchup[]): string[] {
  const [names, counts] = [new Map<string, string>(), new Map<string, number>()];
  const lines: string[] = [];
  const nameOf = (member: Member): string => {
    const known = names.get(JSON.stringify(member));
    if (known !== undefined) return known;
    const count = (counts.get(member.species) ?? 0) + 1;
    const name = count === 1 ? member.species : `${member.species} ${count}`;
    lines.push(...creature(member, name).map((line) => `mokepon.${names.size}.${line}`));
    counts.set(member.species, count);
    names.set(JSON.stringify(member), name);
    return name;
  };
  const teams = matchups.flatMap(({ p1, p2 }, number) =>
    Object.entries({ left: p1, right: p2 }).flatMap(([side, members]) => [
      `team.${side}-${number}.name = ${side}-${number}`,
      `team.${side}-${number}.members = ${members.map(nameOf).join(" | ")}`,
    ]),
  );
  return [...lines, ...teams];
}

function creature({ species, level, moves }: Member, name: string): string[] {
  const { types, baseStats } = dex.species.get(species);
  return [
    `name = ${name}`,
    `type = ${types.join(" | ")}`,
    `level = ${level}`,
    `base-hp = ${baseStats.hp}`,
    `base-attack = ${baseStats.atk}`,
    `base-defence = ${baseStats.def}`,
    `base-special = ${baseStats.spa}`,
    `base-speed = ${baseStats.spe}`,
    `skills = ${moves.join(" | ")}`,
  ];
}
