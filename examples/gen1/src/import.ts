import { run } from "./command.js";
import { game } from "./game.js";
import { readMatchups, Refusal } from "./matchups.js";

run(() => {
  const [path, ...more] = process.argv.slice(2);
  if (path === undefined || path.startsWith("-") || more.length > 0) {
    throw new Refusal("usage: import MATCHUPS.json > gen1.game");
  }
  process.stdout.write(game(readMatchups(path)));
});
