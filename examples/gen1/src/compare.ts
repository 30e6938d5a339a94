/** Plays the same matchups here and in Showdown, and fails if they differ by more than chance. */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";

import { run } from "./command.js";
import { game } from "./game.js";
import { type Matchup, moves, randomMatchups, readMatchups, Refusal } from "./matchups.js";
import { playInMokepon, type Tally } from "./mokepon.js";
import { playInShowdown, type Result } from "./showdown.js";
import { timeBoth } from "./speed.js";

/** Mokepon plays this many battles for each of Showdown's, since it is so much quicker. */
const MORE = 10;
/** By chance, one figure in 150,000 is this many standard errors off. */
const FARTHEST = 4.5;

/** A mean here and in Showdown, and its variance from one battle to the next. */
interface Figure {
  ours: number;
  theirs: number;
  variance: number;
}

const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);

function figures(ours: Tally, theirs: Result[]): Record<string, Figure> {
  const share = (count: number, ending: Result["ending"]) => {
    const other = theirs.filter((it) => it.ending === ending).length;
    const pooled = (count + other) / (ours.battles + theirs.length);
    // A share that is nearly 0 or 1 is not normal, and this allows for its skew.
    const skew = pooled % 1 === 0 ? 0 : 1 / theirs.length;
    const variance = pooled * (1 - pooled) + skew;
    return { ours: count / ours.battles, theirs: other / theirs.length, variance };
  };
  const turns = theirs.map((it) => it.turns);
  const [our, their] = [ours.turns / ours.battles, sum(turns) / turns.length];
  const variance = sum(turns.map((it) => (it - our) ** 2)) / turns.length;
  return {
    wins: share(ours.wins, "win"),
    ties: share(ours.draws, "draw"),
    turns: { ours: our, theirs: their, variance },
  };
}

function compare(matchups: Matchup[], data: string, seed: number, battles: number): boolean {
  const distances = new Map<string, number[]>();
  matchups.forEach((matchup, number) => {
    const tally = playInMokepon(data, number, seed, battles * MORE);
    const results = Array.from({ length: battles }, (_, n) => playInShowdown(matchup, seed, n));
    const cells = Object.entries(figures(tally, results)).map(([name, it]) => {
      const error = Math.sqrt((it.variance * (1 + 1 / MORE)) / battles);
      const off = error > 0 ? (it.ours - it.theirs) / error : 0;
      if (error > 0) distances.set(name, [...(distances.get(name) ?? []), off]);
      const mark = Math.abs(off) > FARTHEST ? " DIFFERS" : "";
      return `${name} ${it.ours.toFixed(3)} / ${it.theirs.toFixed(3)} (${off.toFixed(1)})${mark}`;
    });
    console.log([`${number}`.padStart(3), ...cells].join("  "));
  });

  const used = new Set(matchups.flatMap(({ p1, p2 }) => [...p1, ...p2].flatMap((it) => it.moves)));
  console.log(`${matchups.length} matchups with ${used.size} of ${moves.length} moves`);
  const verdicts = [...distances].map(([name, all]) => {
    const [worst, squares] = [Math.max(0, ...all.map(Math.abs)), sum(all.map((it) => it * it))];
    const spread = Math.sqrt(squares / Math.max(1, all.length));
    console.log(
      `${name}: at most ${worst.toFixed(1)} standard errors off, and ${spread.toFixed(2)} in the root mean square`,
    );
    // Small faults in many matchups show in the sum of the squares, whose mean is their count.
    return (
      worst <= FARTHEST && squares <= all.length + FARTHEST * Math.sqrt(2 * all.length) + FARTHEST
    );
  });
  return verdicts.every(Boolean);
}

run(() => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      matchups: { type: "string", default: "200" },
      battles: { type: "string", default: "200" },
      seed: { type: "string", default: "1" },
      speed: { type: "boolean" },
    },
  });
  const number = (flag: "matchups" | "battles" | "seed") => {
    if (/^[1-9]\d{0,8}$/.test(values[flag])) return Number(values[flag]);
    throw new Refusal(`--${flag} takes a whole number from 1`);
  };
  const [[path], seed] = [positionals, number("seed")];
  const matchups =
    path === undefined ? randomMatchups(number("matchups"), seed) : readMatchups(path);
  const folder = mkdtempSync(join(tmpdir(), "gen1-"));
  try {
    writeFileSync(join(folder, "gen1.game"), game(matchups));
    if (values.speed) {
      timeBoth(matchups, join(folder, "gen1.game"), seed, number("battles"));
      return;
    }
    console.log("Each figure is Mokepon's / Showdown's (the standard errors between them).");
    const agrees = compare(matchups, join(folder, "gen1.game"), seed, number("battles"));
    console.log(agrees ? "They agree within sampling error." : "They differ.");
    process.exitCode = agrees ? 0 : 1;
  } finally {
    rmSync(folder, { recursive: true });
  }
});
