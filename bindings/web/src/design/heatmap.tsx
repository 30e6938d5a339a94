import { signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Heatmap, Maps } from "../../generated/engine";
import { watch } from "./state";

const MOVES: Record<string, [number, number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
const ENDINGS = { win: "Watch a win", loss: "Watch a loss", draw: "Watch a draw" };

/** The chosen square goes by names, so that it stays chosen when the data changes. */
const chosen = signal<[player: string, enemy: string] | undefined>(undefined);

function placeIn({ rows, columns }: Heatmap): [number, number] {
  const [player, enemy = ""] = chosen.value ?? [];
  const [row, column] = [rows.findIndex(([name]) => name === player), columns.indexOf(enemy)];
  return row < 0 || column < 0 ? [0, Math.min(1, columns.length - 1)] : [row, column];
}

const Name = ({ name }: { name: string }) => (
  <span class="name" title={name}>
    {name}
  </span>
);

export function HeatmapView({ map, maps }: { map: Heatmap; maps: Maps }) {
  const [row, column] = placeIn(map);
  const [player = "", squares] = map.rows[row] ?? [];
  const [enemy = "", square] = [map.columns[column], squares?.[column]];
  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLTableElement }) => {
    const move = MOVES[event.key];
    if (event.key === "Enter" && square?.battles[0]) watch(player, enemy, square.battles[0]);
    if (!move) return;
    event.preventDefault();
    const next = event.currentTarget.tBodies[0]?.rows[row + move[0]]?.cells[column + move[1] + 1];
    if (next?.tagName === "TD") next.focus();
  };
  return (
    <figure>
      <figcaption class="soft">{map.caption}. Pick a square by click or arrow keys.</figcaption>
      <div class="scrolled">
        <table class="heatmap" role="grid" aria-label={map.caption} onKeyDown={onKeyDown}>
          <thead>
            <tr>
              <td />
              {map.columns.map((name) => (
                <th key={name} scope="col">
                  <Name name={name} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {map.rows.map((cells, index) => (
              <Row
                key={cells[0]}
                row={cells}
                columns={map.columns}
                chosenColumn={index === row ? column : -1}
              />
            ))}
          </tbody>
        </table>
      </div>
      <p class="soft">
        {maps.key.map(([label, lean]) => (
          <span key={label} class="swatch" style={{ "--lean": lean }}>
            {label}
          </span>
        ))}{" "}
        {maps.explanation}
      </p>
      <div class="notice square">
        <p role="status" class="grow">
          <strong>
            {square?.tip[0] ?? `${player} and ${enemy} are not both in the unedited game.`}
          </strong>
          {square?.tip.slice(1).join("\n")}
        </p>
        <div class="row">
          {square?.battles.map((sample) => (
            <button key={sample.ending} type="button" onClick={() => watch(player, enemy, sample)}>
              {ENDINGS[sample.ending]}
            </button>
          ))}
        </div>
      </div>
    </figure>
  );
}

function Row(props: { row: Heatmap["rows"][number]; columns: string[]; chosenColumn: number }) {
  const { row, columns, chosenColumn } = props;
  const [player, squares] = row;
  // A large map would otherwise be drawn anew at each key.
  return useMemo(
    () => (
      <tr>
        <th scope="row">
          <Name name={player} />
        </th>
        {squares.map((square, column) => (
          <td
            key={column}
            tabIndex={column === chosenColumn ? 0 : -1}
            aria-selected={column === chosenColumn}
            style={square ? { "--lean": square.lean, "--drawn": square.drawn } : undefined}
            onFocus={() => (chosen.value = [player, columns[column] ?? ""])}
          >
            {square?.label}
          </td>
        ))}
      </tr>
    ),
    [row, chosenColumn],
  );
}
