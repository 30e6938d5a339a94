import { useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Notice } from "../../generated/engine";
import { download } from "../lib/files";
import {
  bundle,
  edit,
  forget,
  isBundled,
  isEdited,
  originals,
  revert,
  revertedText,
} from "../lib/library";
import { focusScreen } from "../lib/screen";
import { DropZone } from "../ui/drop-zone";
import { FileButton, Select } from "../ui/fields";
import { LaneStatus } from "../ui/lane-status";
import { Notices } from "../ui/notices";
import { DropReport } from "./drop-report";
import { Editor, type EditorHandle, forgetPlace } from "./editor";
import { Headline, MapChoices, Results } from "./results";
import { balance, battles, draft, gameName, inspection, original, policy, take } from "./state";

export function DesignScreen() {
  useSignalEffect(inspection.follow);
  useSignalEffect(balance.follow);
  return (
    <>
      <div class="design">
        <div class="stack">
          <h1>Change a number, and see who wins</h1>
          <Data />
        </div>
        <Balance />
      </div>
      <DropZone onFiles={take} words="Drop a data file, or a table of creatures" />
    </>
  );
}

const errorsFirst = (all: Notice[]) =>
  all.toSorted((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));

function Data() {
  const editor = useRef<EditorHandle>(null);
  const [game, info, found] = [
    original.value,
    inspection.latest.value?.result,
    balance.current.value,
  ];
  return (
    <section class="card stack" aria-label="The data">
      <Toolbar />
      <div role="status" class="stack">
        <DropReport />
      </div>
      <Editor
        key={game.name}
        handle={editor}
        game={game.name}
        file={draft.value}
        notices={inspection.current.value?.notices}
        onChange={(text) => edit(game, text)}
      />
      <p role="status" class="soft outcome">
        {info && (info.loads ? "The data loads." : "The data has errors, so it was not played.")}{" "}
        {found && isEdited(game) ? <Headline balance={found} /> : "Edits are kept in this browser."}
      </p>
      <LaneStatus lane={inspection.lane} doing="Checking" />
      <Notices
        notices={errorsFirst(info?.notices ?? [])}
        onPlace={(place) => editor.current?.reveal(place)}
      />
    </section>
  );
}

function Toolbar() {
  const [game, data] = [original.value, draft.value];
  const undone = isEdited(game) ? undefined : revertedText(game);
  const fileName = data.name.includes(".") ? data.name : `${data.name}.game`;
  const names = originals.value.map(
    (it) => [it.name, isEdited(it) ? `${it.name} (edited)` : it.name] as const,
  );
  const close = () => {
    focusScreen();
    forgetPlace(game.name);
    forget(game);
  };
  return (
    <div class="row toolbar">
      <Select
        label="Game"
        hideLabel
        value={game.name}
        options={names}
        onChange={(name) => (gameName.value = name)}
      />
      <FileButton multiple onFiles={take}>
        Open
      </FileButton>
      <button type="button" onClick={() => download({ name: fileName, text: data.text })}>
        Download
      </button>
      <button
        type="button"
        aria-disabled={!isEdited(game) && undone === undefined}
        onClick={() => (undone === undefined ? revert(game) : edit(game, undone))}
      >
        {undone === undefined ? "Revert" : "Undo revert"}
      </button>
      {!isBundled(game) && !isEdited(game) && (
        <button type="button" onClick={close}>
          Close
        </button>
      )}
    </div>
  );
}

function Balance() {
  const latest = balance.latest.value;
  const isOfGame = latest?.request.before.data.text === original.value.text;
  const shown = isOfGame ? latest.result : undefined;
  return (
    <section class="card stack" aria-label="The balance">
      <div class="row ends">
        <Select
          label="Both sides play"
          value={policy.value}
          options={bundle.value.policies}
          onChange={(it) => (policy.value = it)}
        />
        <Select
          label="Battles a matchup"
          value={battles.value}
          options={["20", "100", "1000", "10000"]}
          onChange={(it) => (battles.value = it)}
        />
        {shown && <MapChoices balance={shown} />}
        <div class="grow">
          {shown && !balance.current.value && (
            <span class="badge">from before your latest change</span>
          )}
          {balance.current.value?.isEarly && <span class="badge">early figures</span>}
          <LaneStatus lane={balance.lane} doing="Playing" />
        </div>
      </div>
      {shown && <Results balance={shown} />}
    </section>
  );
}
