import { computed, useSignalEffect } from "@preact/signals";
import type { Flags, GameFiles } from "../../generated/engine";
import { alone, bundle, games, named } from "../lib/library";
import { Input, Select } from "../ui/fields";
import { Lane } from "../worker/lane";
import { Query } from "../worker/query";
import { form, NO_FLAGS, show, typedForm } from "./state";

const inspection = new Query(
  "inspect",
  new Lane("patient"),
  computed(() => form.value.game),
);

const DRAWN = "from the seed";
const freshSeed = () => String(Math.floor(Math.random() * 1_000_000));

/** Its name in the list of games, unless it is one that only a link or a file has brought. */
function listedName({ data, patches }: GameFiles): string {
  const isListed = named(games.value, data.name)?.text === data.text && patches.length === 0;
  return isListed
    ? data.name
    : `${[data, ...patches].map((it) => it.name).join(" + ")} (as opened)`;
}

export function SetupForm() {
  useSignalEffect(inspection.follow);
  const { game, flags } = form.value;
  const { teams = [], creatures = [], terrains = [] } = inspection.current.value ?? {};

  const field = (label: string, name: keyof Flags) => ({
    label,
    value: flags[name],
    onChange: (value: string) => (typedForm.value = { game, flags: { ...flags, [name]: value } }),
  });
  const team = (label: string, side: "player" | "enemy") => (
    <Select
      {...field(label, side)}
      value={
        teams.find(([name]) => name.toLowerCase() === flags[side].trim().toLowerCase())?.[0] ?? ""
      }
      options={[
        ["", "no named team"],
        ...teams.map(([name, members]) => [name, `${name}: ${members.join(", ")}`] as const),
      ]}
    />
  );
  const watch = (game: GameFiles, flags: Flags) => {
    show({ subject: { kind: "seed", game, flags } });
    scrollTo(0, 0);
  };
  const turnTo = (name: string) => {
    const [data, { seed, policy, enemyPolicy }] = [named(games.value, name), flags];
    if (data)
      typedForm.value = { game: alone(data), flags: { ...NO_FLAGS, seed, policy, enemyPolicy } };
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
        <Select {...field("Terrain", "terrain")} options={[["", DRAWN], ...terrains]} />
        {teams.length > 0 && team("Player’s team", "player")}
        {teams.length > 0 && team("Enemy’s team", "enemy")}
        <Input {...field("Player, or a team", "player")} placeholder={DRAWN} list="lineups" />
        <Input {...field("Enemy, or a team", "enemy")} placeholder={DRAWN} list="lineups" />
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
        {[...teams.map(([name]) => name), ...creatures].map((name) => (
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
      </div>
    </form>
  );
}
