import { type Signal, useSignalEffect } from "@preact/signals";
import { ofPatches } from "../lib/files";
import { games } from "../lib/library";
import { problem } from "../lib/problem";
import { focusScreen } from "../lib/screen";
import { DropZone } from "../ui/drop-zone";
import { FileButton, Select } from "../ui/fields";
import { LaneStatus } from "../ui/lane-status";
import { Notices } from "../ui/notices";
import { Report } from "./report";
import {
  data,
  diagnosis,
  files,
  gameName,
  inspection,
  isWhole,
  pasted,
  patches,
  records,
  showsExample,
  take,
  watchRecord,
} from "./state";

/** On a phone, the outcome is below the logs. */
function diagnose(): void {
  if (!diagnosis.current.value && !diagnosis.lane.isBusy) diagnosis.ask();
  document.getElementById("outcome")?.scrollIntoView({ block: "nearest" });
}

export function CheckScreen() {
  useSignalEffect(inspection.follow);
  useSignalEffect(diagnosis.follow);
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
              onInput={(event) => (pasted.value = event.currentTarget.value)}
            />
          </label>
          <div class="row">
            <button type="button" class="primary" onClick={diagnose}>
              Diagnose
            </button>
            <FileButton multiple onFiles={take}>
              Choose logs
            </FileButton>
          </div>
          <FileList label="Logs" list={files} />
          <div class="row ends">
            <Select
              label="Its game"
              value={data.value.name}
              options={games.value.map((it) => it.name)}
              onChange={(name) => (gameName.value = name)}
            />
            <FileButton onFiles={(given) => take(given, true)}>Choose a data file</FileButton>
          </div>
          <FileList label="Patches" list={patches} />
          <p class="soft">
            A few hundred battles tell the most. A line <code># terrain: NAME</code> before a battle
            says where it was fought. Any encoding will do.
          </p>
        </section>
        <Outcome />
      </div>
      <DropZone onFiles={take} words="Drop logs, and the game’s data file" />
    </>
  );
}

function Outcome() {
  const { loads = true, notices = [] } = inspection.current.value ?? {};
  const faults = loads
    ? ofPatches(notices, patches.value)
    : notices.filter((it) => it.severity === "error");
  const lost = files.value.filter((file) => !isWhole(file)).map(({ name }) => name);
  const loss = problem(
    `not checked: ${lost.join(", ")}, which the browser did not keep`,
    "drop each again, or remove it from the list",
  );
  return (
    <div class="stack" id="outcome">
      <LaneStatus lane={inspection.lane} doing="Reading the game" />
      <div class="lane" role="alert">
        <Notices notices={lost.length > 0 ? [loss, ...faults] : faults} />
      </div>
      {records.value.map((record) => (
        <p key={record.name} class="notice">
          {record.name} is a record, which holds its own rules, so it is not diagnosed.{" "}
          <button type="button" class="link" onClick={() => watchRecord(record)}>
            Watch {record.name}
          </button>
        </p>
      ))}
      <LaneStatus lane={diagnosis.lane} doing="Diagnosing" />
      {diagnosis.current.value && <Report diagnosis={diagnosis.current.value} />}
      {!diagnosis.request.value && files.value.length === 0 && !pasted.value.trim() && (
        <p class="card">
          There is nothing to check yet. Run your program, and paste or drop what it prints.{" "}
          <button type="button" class="link" onClick={() => (showsExample.value = true)}>
            Show an example
          </button>
        </p>
      )}
    </div>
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
  };
  if (list.value.length === 0) return null;
  return (
    <ul class="chips" aria-label={label}>
      {list.value.map((file, index) => (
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
