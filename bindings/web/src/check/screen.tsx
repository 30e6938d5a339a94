import type { Signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { games } from "../lib/library";
import { focusScreen } from "../lib/screen";
import { DropZone } from "../ui/drop-zone";
import { FileButton, Select } from "../ui/fields";
import { LaneStatus } from "../ui/lane-status";
import { Report } from "./report";
import { data, diagnose, files, gameName, lane, outcome, pasted, patches, take } from "./state";

const onFiles = (given: File[]) => void take(given, false);
const MOST_LISTED = 8;

export function CheckScreen() {
  useEffect(() => void (!outcome.value && lane.status.value.kind === "idle" && diagnose()), []);
  const turnTo = (name: string) => {
    gameName.value = name;
    diagnose();
  };
  return (
    <>
      <div class="heading">
        <h1>Does your program play by the rules?</h1>
      </div>
      <div class="check">
        <section class="card stack" aria-label="Your logs">
          <label class="field">
            <span>Paste what it printed, or drop its logs anywhere on this page</span>
            <textarea
              rows={9}
              wrap="off"
              spellcheck={false}
              placeholder="Player chose Impike. Began a fight against enemy Owlet!"
              value={pasted.value}
              onInput={(event) => {
                pasted.value = event.currentTarget.value;
                if (event.inputType === "insertFromPaste") diagnose();
              }}
            />
          </label>
          <div class="row">
            <button type="button" class="primary" onClick={diagnose}>
              Diagnose
            </button>
            <FileButton multiple onFiles={onFiles}>
              Choose logs
            </FileButton>
          </div>
          <FileList label="Logs" list={files} />
          <div class="row ends">
            <Select
              label="Its game"
              value={data.value?.name ?? ""}
              options={games.value.map((it) => it.name)}
              onChange={turnTo}
            />
            <FileButton onFiles={(given) => void take(given, true)}>Choose a data file</FileButton>
          </div>
          <FileList label="Patches" list={patches} />
          <p class="soft">
            A few hundred battles tell the most. A line <code># terrain: NAME</code> before a battle
            says where it was fought. Any encoding will do.
          </p>
        </section>
        <div class="stack">
          <LaneStatus lane={lane} doing="Diagnosing" />
          {outcome.value && <Report diagnosis={outcome.value.diagnosis} />}
        </div>
      </div>
      <DropZone onFiles={onFiles} words="Drop logs, and the game’s data file" />
    </>
  );
}

function FileList<T extends { name: string }>({
  label,
  list,
}: {
  label: string;
  list: Signal<T[]>;
}) {
  const keep = (kept: T[]) => {
    list.value = kept;
    focusScreen();
    diagnose();
  };
  if (list.value.length === 0) return null;
  return (
    <ul class="chips" aria-label={label}>
      {list.value.slice(0, MOST_LISTED).map((file, index) => (
        <li key={index}>
          <button
            type="button"
            aria-label={`Remove ${file.name}`}
            onClick={() => keep(list.value.toSpliced(index, 1))}
          >
            {file.name} ×
          </button>
        </li>
      ))}
      {list.value.length > 1 && (
        <li>
          <button type="button" class="link" onClick={() => keep([])}>
            Remove all {list.value.length}
          </button>
        </li>
      )}
    </ul>
  );
}
