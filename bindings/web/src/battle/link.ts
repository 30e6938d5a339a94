// A link holds a battle's set-up and its seed, and its game if that is not a bundled one.
import type { Flags, GameFiles, Text } from "../../generated/engine";
import { deflate, fromBase64, inflate, toBase64 } from "../lib/bytes";
import { alone, bundle, isBundled, isNamedText, named } from "../lib/library";
import { problem } from "../lib/problem";
import { form, lane, NO_FLAGS, show, showing } from "./state";

const NAMES = Object.keys(NO_FLAGS) as (keyof Flags)[];
const FIRST_BATTLE =
  "data=league&player=Foundry&enemy=Hedgerow&seed=7&policy=greedy&enemyPolicy=greedy";

export async function linkTo(game: GameFiles, flags: Flags): Promise<string> {
  const query = new URLSearchParams();
  if (isBundled(game.data) && game.patches.length === 0) query.set("data", game.data.name);
  else {
    const json = JSON.stringify([game.data, ...game.patches]);
    query.set("files", toBase64(await deflate(new TextEncoder().encode(json))));
  }
  for (const name of NAMES) if (flags[name] !== NO_FLAGS[name]) query.set(name, flags[name]);
  return `#battle?${query.toString()}`;
}

async function gameOf(query: URLSearchParams): Promise<GameFiles> {
  const [files, name] = [query.get("files"), query.get("data") ?? "classic"];
  if (files === null) {
    const pack = named(bundle.value.packs, name);
    if (pack) return alone(pack);
    throw new Error(`there is no pack \`${name}\``);
  }
  const json = new TextDecoder().decode(await inflate(fromBase64(files)));
  const [data, ...patches] = JSON.parse(json) as Text[];
  if (data && [data, ...patches].every(isNamedText)) {
    return { data, patches };
  }
  throw new Error("it holds no game");
}

/** Shows the battle of a link. One with no set-up keeps the battle on show, if there is one. */
export async function followLink(hash: string): Promise<void> {
  const at = hash.indexOf("?");
  if (at < 0 && (showing.value || lane.isBusy)) return;
  if (form.value && hash === (await linkTo(form.value.game, form.value.flags))) {
    if (showing.value?.subject.kind === "seed") return;
  }
  const query = new URLSearchParams(at < 0 ? FIRST_BATTLE : hash.slice(at + 1));
  const flags = { ...NO_FLAGS };
  for (const name of NAMES) flags[name] = query.get(name) ?? flags[name];
  try {
    const unknown = [...query.keys()].find((key) => !["data", "files", ...NAMES].includes(key));
    if (unknown !== undefined) throw new Error(`a battle has no \`${unknown}\``);
    show({ kind: "seed", game: await gameOf(query), flags });
  } catch (error) {
    const why = query.has("files") ? "it may have been cut short" : (error as Error).message;
    lane.status.value = { kind: "refused", notices: [problem(`this link cannot be read: ${why}`)] };
  }
}
