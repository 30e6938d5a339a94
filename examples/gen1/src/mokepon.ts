/** Plays a matchup with the `mokepon` command. */
import { execFileSync } from "node:child_process";

export interface Tally {
  battles: number;
  wins: number;
  draws: number;
  turns: number;
}

export function playInMokepon(data: string, number: number, seed: number, battles: number): Tally {
  const sides = { player: `left-${number}`, enemy: `right-${number}` };
  const flags = { data, ...sides, seed, battles, threads: 1, format: "json" };
  const words = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
  const command = process.env.MOKEPON ?? "mokepon";
  return JSON.parse(execFileSync(command, ["simulate", ...words], { encoding: "utf8" })) as Tally;
}
