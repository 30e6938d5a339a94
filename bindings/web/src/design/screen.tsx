import { useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import { download } from "../lib/files";
import { bundle, edit, forget, isBundled, isEdited, originals } from "../lib/library";
import { focusScreen } from "../lib/screen";
import { DropZone } from "../ui/drop-zone";
import { FileButton, Select } from "../ui/fields";
import { LaneStatus } from "../ui/lane-status";
import { Notices } from "../ui/notices";
import { Editor, type EditorHandle } from "./editor";
import { Results } from "./results";
import {
  balanceLane,
  battles,
  checked,
  checkLane,
  draft,
  fileLane,
  gameName,
  merged,
  original,
  outcome,
  policy,
  refresh,
  revert,
  reverted,
  take,
} from "./state";

const onFiles = (files: File[]) => void take(files);

export function DesignScreen() {
  const editor = useRef<EditorHandle>(null);
  useSignalEffect(refresh);
  const [game, data, info] = [original.value, draft.value, checked.value?.info];
  if (!game || !data) return null;
  const notices = checked.value?.text === data.text ? info?.notices : undefined;
  const undone = !isEdited(game) && reverted.value?.name === game.name && reverted.value;
  const fileName = data.name.includes(".") ? data.name : `${data.name}.game`;
  const names = originals.value.map(
    (it) => [it.name, isEdited(it) ? `${it.name} (edited)` : it.name] as const,
  );
  return (
    <>
      <div class="heading">
        <h1>Change a number, and see who wins</h1>
      </div>
      <div class="design">
        <section class="card stack" aria-label="The data">
          <div class="row ends">
            <Select
              label="Game"
              value={game.name}
              options={names}
              onChange={(name) => (gameName.value = name)}
            />
            <FileButton onFiles={onFiles}>Open</FileButton>
            <button type="button" onClick={() => download({ name: fileName, text: data.text })}>
              Download
            </button>
            <button
              type="button"
              aria-disabled={!isEdited(game) && !undone}
              onClick={() => (undone ? edit(game, undone.text) : isEdited(game) && revert(game))}
            >
              {undone ? "Undo revert" : "Revert"}
            </button>
            {!isBundled(game) && !isEdited(game) && (
              <button
                type="button"
                onClick={() => {
                  focusScreen();
                  forget(game);
                }}
              >
                Close
              </button>
            )}
          </div>
          <LaneStatus lane={fileLane} doing="Reading" />
          <div role="status">
            {merged.value?.data.text === draft.value?.text && (
              <Notices notices={merged.value?.notices ?? []} />
            )}
          </div>
          <Editor
            key={game.name}
            handle={editor}
            file={data}
            notices={notices}
            onChange={(text) => edit(game, text)}
          />
          <p role="status" class="soft">
            {info &&
              (info.loads ? "The data loads." : "The data has errors, so it was not played.")}{" "}
            Edits are kept in this browser.
          </p>
          <LaneStatus lane={checkLane} doing="Checking" />
          <Notices
            notices={info?.notices ?? []}
            onPlace={(place) => editor.current?.reveal(place)}
          />
        </section>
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
            <div class="grow">
              <LaneStatus lane={balanceLane} doing="Playing" />
            </div>
          </div>
          {outcome.value?.request.before.data.name === game.name && <Results {...outcome.value} />}
        </section>
      </div>
      <DropZone onFiles={onFiles} words="Drop a data file, or a table of creatures" />
    </>
  );
}
