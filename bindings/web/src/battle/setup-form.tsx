import { signal, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Flags, GameFiles, GameInfo } from "../../generated/engine";
import { alone, bundle, games, named, usualGame } from "../lib/library";
import { Input, Select } from "../ui/fields";
import { Lane } from "../worker/lane";
import { form, NO_FLAGS, show, showing } from "./state";

const lane = new Lane("patient");
const info = signal<GameInfo | undefined>(undefined);

const DRAWN = "drawn from the seed";
const freshSeed = () => String(Math.floor(Math.random() * 1_000_000));

/** Its name in the list of games, unless it is one that only a link or a file has brought. */
function listedName({ data, patches }: GameFiles): string {
  const isListed = named(games.value, data.name)?.text === data.text && patches.length === 0;
  return isListed
    ? data.name
    : `${[data, ...patches].map((it) => it.name).join(" + ")} (as opened)`;
}

export function SetupForm() {
  const usual = usualGame.value;
  const { game, flags } = form.value ?? { game: usual && alone(usual), flags: NO_FLAGS };
  useEffect(() => game && lane.run("inspect", game, (it) => (info.value = it)), [game?.data]);
  if (!game) return null;

  const field = (label: string, name: keyof Flags) => ({
    label,
    value: flags[name],
    onChange: (value: string) => (form.value = { game, flags: { ...flags, [name]: value } }),
  });
  const watch = (game: GameFiles, flags: Flags) => {
    show({ kind: "seed", game, flags });
    scrollTo(0, 0);
  };
  const turnTo = (name: string) => {
    const [data, { seed, policy, enemyPolicy }] = [named(games.value, name), flags];
    if (data) form.value = { game: alone(data), flags: { ...NO_FLAGS, seed, policy, enemyPolicy } };
  };
  const onSubmit = (event: Event) => {
    event.preventDefault();
    watch(game, { ...flags, seed: flags.seed.trim() || freshSeed() });
  };
  return (
    <form class="card stack" aria-labelledby="setup-title" onSubmit={onSubmit}>
      <h2 id="setup-title">Set up another</h2>
      <div class="fields">
        <Select
          label="Game"
          value={listedName(game)}
          options={games.value.map((it) => it.name)}
          onChange={turnTo}
        />
        <Input {...field("Player, or a team", "player")} placeholder={DRAWN} list="lineups" />
        <Input {...field("Enemy, or a team", "enemy")} placeholder={DRAWN} list="lineups" />
        <Select
          {...field("Terrain", "terrain")}
          options={[["", DRAWN], ...(info.value?.terrains ?? [])]}
        />
        <Select
          {...field("Team size", "teamSize")}
          options={[["", "the game’s own"], ..."123456"]}
        />
        <Input {...field("Seed", "seed")} placeholder="a fresh one" />
        <Select {...field("Player’s policy", "policy")} options={bundle.value.policies} />
        <Select {...field("Enemy’s policy", "enemyPolicy")} options={bundle.value.policies} />
        <Input {...field("Player’s items", "items")} placeholder="such as coffee=2" />
        <Input {...field("Enemy’s items", "enemyItems")} placeholder="none" />
        <Input {...field("Turn limit", "maxTurns")} placeholder="the game’s own" />
        <Input {...field("Battle of the seed", "battle")} placeholder="0" />
      </div>
      <datalist id="lineups">
        {info.value?.lineups.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <div class="row">
        <button class="primary">Watch</button>
        <button
          type="button"
          onClick={() => watch(game, { ...flags, seed: freshSeed(), battle: "" })}
        >
          Roll a new seed
        </button>
        <Sharing />
      </div>
    </form>
  );
}

function Sharing() {
  const said = useSignal("");
  const command = showing.value?.timeline.command;
  useEffect(() => void (said.value = ""), [command]);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(location.href);
      said.value = "Copied.";
    } catch {
      said.value = "Copy it from the address bar.";
    }
  };
  if (!command) return null;
  return (
    <>
      <button type="button" onClick={() => void copy()}>
        Copy a link to this battle
      </button>
      <span role="status">{said}</span>
      <code class="command">{command}</code>
    </>
  );
}
