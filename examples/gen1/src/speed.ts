/** How many times as fast as Showdown the same matchups are played here. */
import type { Matchup } from "./matchups.js";
import { playInMokepon } from "./mokepon.js";
import { playInShowdown } from "./showdown.js";

/** With this many battles for each of Showdown's, loading the game takes little of the time. */
const MORE = 1000;

function milliseconds(work: () => void): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

export function timeBoth(matchups: Matchup[], data: string, seed: number, battles: number): void {
  const ratios = matchups.map((matchup, number) => {
    const showdown = () => {
      for (let n = 0; n < battles; n++) playInShowdown(matchup, seed, n);
    };
    // The first round warms up its compiler.
    showdown();
    const ours = milliseconds(() => playInMokepon(data, number, seed, battles * MORE));
    return (MORE * milliseconds(showdown)) / ours;
  });
  ratios.sort((a, b) => a - b);
  const at = (share: number) => ratios[Math.round(share * (ratios.length - 1))]?.toFixed(0) ?? "";
  console.log(`${at(0.5)} × Showdown's speed in the median matchup, and from ${at(0)} to ${at(1)}`);
}
