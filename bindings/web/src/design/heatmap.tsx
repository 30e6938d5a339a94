import { signal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Balance, Heatmap, Square } from "../../generated/engine";
import { watch } from "./state";

const MOVES: Record<string, [number, number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
/** The most creatures whose squares have their full size. */
const ROOMY = 16;
const ENDINGS = { win: "Watch a win", loss: "Watch a loss", draw: "Watch a draw" };

/** It goes by names, so that it can stay chosen when the data changes. */
const chosen = signal<{ player: string; enemy: string; balance: Balance } | undefined>(undefined);

interface Props {
  map: Heatmap;
  balance: Balance;
  isChange: boolean;
}

/** After an edit, a square that it left alone gives way to the one that it changed most. */
function placeIn({ map: { rows, columns }, balance, isChange }: Props): [number, number] {
  const { player, enemy = "", balance: chosenIn } = chosen.value ?? {};
  const [row, column] = [rows.findIndex(([name]) => name === player), columns.indexOf(enemy)];
  const size = (square?: Square) => (isChange && square ? Math.abs(square.lean) : 0);
  const isChosen = row >= 0 && column >= 0;
  if (isChosen && (chosenIn === balance || size(rows[row]?.[1][column]) > 0)) return [row, column];
  let most = 0;
  let place: [number, number] = isChosen ? [row, column] : [0, Math.min(1, columns.length - 1)];
  rows.forEach(([, squares], row) =>
    squares.forEach((square, column) => {
      if (size(square) > most) [most, place] = [size(square), [row, column]];
    }),
  );
  return place;
}

const Name = ({ name, label = name }: { name: string; label?: string }) => (
  <span class="name" title={name}>
    {label}
  </span>
);

export function HeatmapView(props: Props) {
  const { map, balance } = props;
  const [row, column] = placeIn(props);
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => centreChosen(box.current), [map]);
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
      <figcaption class="soft">{map.caption}</figcaption>
      <div class="scrolled" ref={box}>
        <table
          class={map.columns.length > ROOMY ? "heatmap dense" : "heatmap"}
          role="grid"
          aria-label={map.caption}
          onKeyDown={onKeyDown}
        >
          <thead>
            <tr>
              <td />
              {map.columns.map((name, index) => (
                <th key={name} scope="col">
                  <Name name={name} label={map.labels[index]} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {map.rows.map((cells, index) => (
              <Row
                key={cells[0]}
                row={cells}
                label={map.labels[index]}
                onChoose={(column) =>
                  (chosen.value = { player: cells[0], enemy: map.columns[column] ?? "", balance })
                }
                chosenColumn={index === row ? column : -1}
              />
            ))}
          </tbody>
        </table>
      </div>
      <div class="notice square">
        <p role="status" class="grow">
          <strong>
            {square?.tip[0] ?? `${player} and ${enemy} are not both in the unedited game.`}
          </strong>
          {square?.tip.slice(1).join(" · ")}
        </p>
        <div class="row">
          {!balance.isEarly &&
            square?.battles.map((sample) => (
              <button
                key={sample.ending}
                type="button"
                onClick={() => watch(player, enemy, sample)}
              >
                {ENDINGS[sample.ending]}
              </button>
            ))}
        </div>
      </div>
    </figure>
  );
}

/** Only the map scrolls, since the page must stay where the user is typing. */
function centreChosen(box: HTMLElement | null): void {
  const square = box?.querySelector<HTMLElement>("[aria-selected=true]");
  if (!box || !square) return;
  box.scrollTo(
    square.offsetLeft - (box.clientWidth * 2) / 3,
    square.offsetTop - (box.clientHeight * 2) / 3,
  );
}

interface RowProps {
  row: Heatmap["rows"][number];
  label?: string;
  chosenColumn: number;
  onChoose: (column: number) => void;
}

function Row({ row, label, chosenColumn, onChoose }: RowProps) {
  const [player, squares] = row;
  // A large map would otherwise be drawn anew at each key.
  return useMemo(
    () => (
      <tr>
        <th scope="row">
          <Name name={player} label={label} />
        </th>
        {squares.map((square, column) => (
          <td
            key={column}
            tabIndex={column === chosenColumn ? 0 : -1}
            aria-selected={column === chosenColumn}
            style={square ? { "--lean": square.lean, "--drawn": square.drawn } : undefined}
            onFocus={() => onChoose(column)}
          >
            {square?.label}
          </td>
        ))}
      </tr>
    ),
    [row, chosenColumn],
  );
}
