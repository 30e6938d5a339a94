import type { Overwrite } from "../../generated/engine";
import { edit } from "../lib/library";
import { focusScreen } from "../lib/screen";
import { Notices } from "../ui/notices";
import { Words } from "../ui/words";
import { draft, lastDrop, original } from "./state";

const MOST_LISTED = 200;

function told({ key, from, to }: Overwrite): string {
  if (from === undefined) return `${key} is new: ${to}`;
  return to === undefined ? `${key} is gone` : `${key}: ${from} → ${to}`;
}

/** What a patch or a table did to the text, and a way to take that back. */
export function DropReport() {
  const drop = lastDrop.value;
  if (drop?.original.name !== original.value.name || drop.text !== draft.value.text) return null;
  const { files, changes, notices, before } = drop;
  const close = () => {
    focusScreen();
    lastDrop.value = undefined;
  };
  const count = changes?.length === 1 ? "1 value" : `${changes?.length ?? "some"} values`;
  return (
    <>
      <div class="notice drop-report">
        <div class="row">
          <strong class="grow">
            {files.join(", ")} changed {changes?.length === 0 ? "nothing" : count}
          </strong>
          <button
            type="button"
            class="link"
            onClick={() => {
              edit(original.value, before);
              close();
            }}
          >
            Undo
          </button>
          <button type="button" class="link" onClick={close}>
            Dismiss
          </button>
        </div>
        <ul tabIndex={0} aria-label="Changes">
          {changes?.slice(0, MOST_LISTED).map((change) => (
            <li key={change.key}>
              <code>
                <Words text={told(change)} />
              </code>{" "}
              {change.wasEdited && <span class="badge">overwrites your edit</span>}
            </li>
          ))}
          {changes && changes.length > MOST_LISTED && (
            <li>and {changes.length - MOST_LISTED} more</li>
          )}
        </ul>
      </div>
      <Notices notices={notices} />
    </>
  );
}
