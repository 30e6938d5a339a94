import { signal } from "@preact/signals";
import type { Balance, BalanceRequest, Standing } from "../../generated/engine";
import { Creature } from "../ui/creature";
import { Select } from "../ui/fields";
import { HeatmapView } from "./heatmap";
import { battles, draft, policy } from "./state";

const measure = signal("change");
const terrain = signal("");

export function Results({ balance, request }: { balance: Balance; request: BalanceRequest }) {
  const maps = (measure.value === "change" && balance.change) || balance.wins;
  const map = maps.terrains.find((it) => it.terrain === terrain.value) ?? maps.terrains[0];
  const isCurrent =
    request.after.data.text === draft.value?.text &&
    request.policy === policy.value &&
    request.battles === battles.value;
  return (
    <>
      <p class="soft">
        {!isCurrent && <span class="badge">from before your latest change</span>} {balance.summary}
      </p>
      <div class="row ends">
        <h2 class="grow">Matchups</h2>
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
      </div>
      {map && <HeatmapView map={map} maps={maps} />}
      <h2>Ranking</h2>
      <Ranking ranking={balance.ranking} isEdited={!!balance.change} />
      {balance.notes.map((note, index) => (
        <p key={index} class="soft">
          {note}
        </p>
      ))}
    </>
  );
}

function Ranking({ ranking, isEdited }: { ranking: Standing[]; isEdited: boolean }) {
  return (
    <table class="ranking">
      <thead>
        <tr>
          <th scope="col">Creature</th>
          <th scope="col">Wins</th>
          {isEdited && <th scope="col">Change, in points</th>}
        </tr>
      </thead>
      <tbody>
        {ranking.map(({ name, types, share, wins, change }) => (
          <tr key={name}>
            <th scope="row">
              <span class="row">
                <Creature name={name} types={types} />
                <span class="name" title={name}>
                  {name}
                </span>
              </span>
            </th>
            <td>
              <span class="row">
                {wins}
                <span class="track" style={{ "--value": share, "--most": 1 }} />
              </span>
            </td>
            {change && (
              <td>
                {change.points && (
                  <span class="swatch" style={{ "--lean": change.lean }}>
                    {change.points}
                  </span>
                )}{" "}
                <span class="soft">{change.verdict}</span>
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
