import { signal } from "@preact/signals";
import type { Balance, Standing } from "../../generated/engine";
import { Creature } from "../ui/creature";
import { Select } from "../ui/fields";
import { Words } from "../ui/words";
import { HeatmapView } from "./heatmap";

const MOST_IN_HEADLINE = 3;

const measure = signal("change");
const terrain = signal("");

function chosenMap(balance: Balance) {
  const maps = (measure.value === "change" && balance.change) || balance.wins;
  return {
    maps,
    map: maps.terrains.find((it) => it.terrain === terrain.value) ?? maps.terrains[0],
  };
}

/** What an edit did, in a line that stays beside the editor. */
export function Headline({ balance }: { balance: Balance }) {
  if (!balance.change) return <strong>Your edits leave the game as it was.</strong>;
  const moved = balance.ranking
    .flatMap(({ name, change }) =>
      change?.lean || change?.points === "" ? [{ name, ...change }] : [],
    )
    .sort((a, b) => Number(!b.points) - Number(!a.points) || Math.abs(b.lean) - Math.abs(a.lean));
  const told = moved.map(({ name, points, verdict }) => `${name} ${points || `(${verdict})`}`);
  const most = `Most changed, in points: ${told.slice(0, MOST_IN_HEADLINE).join(", ")}.`;
  return (
    <strong>
      <Words text={moved.length > 0 ? most : "No win rate has changed by more than noise."} />
    </strong>
  );
}

export function MapChoices({ balance }: { balance: Balance }) {
  const { maps, map } = chosenMap(balance);
  return (
    <>
      {balance.change && (
        <Select
          label="Show"
          value={measure.value}
          options={[
            ["change", "the change"],
            ["wins", "the wins"],
          ]}
          onChange={(it) => (measure.value = it)}
        />
      )}
      {map && maps.terrains.length > 1 && (
        <Select
          label="Terrain"
          value={map.terrain}
          options={maps.terrains.map((it) => it.terrain)}
          onChange={(it) => (terrain.value = it)}
        />
      )}
    </>
  );
}

export function Results({ balance }: { balance: Balance }) {
  const { maps, map } = chosenMap(balance);
  return (
    <>
      <div class="results">
        <h2 class="unseen">Matchups</h2>
        {map && <HeatmapView map={map} balance={balance} isChange={maps === balance.change} />}
        <h2 class="unseen">Ranking</h2>
        <div class="standings" tabIndex={0} role="group" aria-label="Ranking">
          <Ranking ranking={balance.ranking} isEdited={!!balance.change} />
        </div>
      </div>
      <p class="soft">
        {maps.key.map(([label, lean]) => (
          <span key={label} class="swatch" style={{ "--lean": lean }}>
            {label}
          </span>
        ))}{" "}
        {maps.explanation} Pick a square by click or arrow keys.
      </p>
      {[balance.summary, ...balance.notes].map((note, index) => (
        <p key={index} class="soft">
          <Words text={note} />
        </p>
      ))}
    </>
  );
}

function Ranking({ ranking, isEdited }: { ranking: Standing[]; isEdited: boolean }) {
  const hasDraws = ranking.some((it) => it.draws);
  return (
    <table class="ranking">
      <thead>
        <tr>
          <th scope="col">Creature</th>
          <th scope="col">{hasDraws ? "Score" : "Wins"}</th>
          {hasDraws && <th scope="col">Draws</th>}
          {isEdited && <th scope="col">Change</th>}
        </tr>
      </thead>
      <tbody>
        {ranking.map(({ name, types, share, wins, draws, change }) => (
          <tr key={name}>
            <th scope="row">
              <span class="row">
                <Creature name={name} types={types} />
                <span class="name">{name}</span>
              </span>
            </th>
            <td>
              {wins}
              <span class="track" style={{ "--value": share, "--most": 1 }} />
            </td>
            {hasDraws && <td>{draws}</td>}
            {change && (
              <td>
                {change.points && (
                  <span class="swatch" style={{ "--lean": change.lean }} title={change.verdict}>
                    {change.points}
                  </span>
                )}{" "}
                <span class={change.points ? "unseen" : "soft"}>{change.verdict}</span>
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
