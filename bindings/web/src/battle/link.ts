// A link holds a battle's set-up and its seed, its game if that is not a bundled one, and any moves.
import { effect } from "@preact/signals";
import type { Flags, GameFiles, Takeover, Text } from "../../generated/engine";
import { deflate, fromBase64, inflate, toBase64 } from "../lib/bytes";
import { alone, bundle, isBundled, isNamedText, named } from "../lib/library";
import { problem } from "../lib/problem";
import { screen, screenOf } from "../lib/screen";
import { lane, NO_FLAGS, show, viewing } from "./state";
import { lastViewed, type Viewing } from "./viewing";

const FLAGS = Object.keys(NO_FLAGS) as (keyof Flags)[];
const KEYS = ["data", "files", "as", "against", "from", "action", ...FLAGS];
const FIRST_BATTLE =
  "data=league&player=Foundry&enemy=Hedgerow&seed=7&policy=greedy&enemyPolicy=greedy";

/** A file's battle has no link of its own. */
export async function linkTo({ subject, takeover }: Viewing): Promise<URL> {
  if (subject.kind === "file") return new URL("#battle", location.href);
  const [{ game, flags }, query] = [subject, new URLSearchParams()];
  if (isBundled(game.data) && game.patches.length === 0) query.set("data", game.data.name);
  else {
    const json = JSON.stringify([game.data, ...game.patches]);
    query.set("files", toBase64(await deflate(new TextEncoder().encode(json))));
  }
  for (const name of FLAGS) if (flags[name] !== NO_FLAGS[name]) query.set(name, flags[name]);
  if (takeover) {
    query.set("as", takeover.side);
    query.set("against", takeover.opponent);
    query.set("from", String(takeover.from));
    for (const action of takeover.actions) query.append("action", action);
  }
  return new URL(`#battle?${query.toString()}`, location.href);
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

function takeoverOf(query: URLSearchParams): Takeover | undefined {
  const [side, opponent, from] = [query.get("as"), query.get("against"), query.get("from")];
  if (side === null) return undefined;
  if ((side === "player" || side === "enemy") && opponent && /^\d{1,6}$/.test(from ?? "")) {
    return { side, opponent, from: Number(from), actions: query.getAll("action") };
  }
  throw new Error("it does not say who took over, against whom and from where");
}

async function showLinked(query: URLSearchParams): Promise<void> {
  const flags = { ...NO_FLAGS };
  for (const name of FLAGS) flags[name] = query.get(name) ?? flags[name];
  try {
    const unknown = [...query.keys()].find((key) => !KEYS.includes(key));
    if (unknown !== undefined) throw new Error(`a battle has no \`${unknown}\``);
    show({
      subject: { kind: "seed", game: await gameOf(query), flags },
      takeover: takeoverOf(query),
    });
  } catch (error) {
    const why = query.has("files") ? "it may have been cut short" : (error as Error).message;
    lane.clear();
    lane.status.value = { kind: "refused", notices: [problem(`this link cannot be read: ${why}`)] };
  }
}

/** Shows the battle of a link. One with no set-up keeps to the battle that was last on show. */
export async function followLink({ hash }: URL): Promise<void> {
  const at = hash.indexOf("?");
  const isOnShow = viewing.value && (await linkTo(viewing.value)).hash === hash;
  if (at >= 0 && (!isOnShow || lane.isBusy))
    return showLinked(new URLSearchParams(hash.slice(at + 1)));
  if (viewing.value || lane.isBusy) return writeAddress();
  return lastViewed.value ? show(lastViewed.value) : showLinked(new URLSearchParams(FIRST_BATTLE));
}

/** The address follows the battle on show, and is read only when the user changes it. */
async function writeAddress(): Promise<void> {
  const [shown, before] = [viewing.value, location.href];
  if (screen.value !== "battle" || lane.isBusy || !shown) return;
  const link = await linkTo(shown);
  const isStill = shown === viewing.value && location.href === before && !lane.isBusy;
  if (isStill && screenOf(location.hash) === "battle") history.replaceState(null, "", link);
}

effect(() => void writeAddress());
