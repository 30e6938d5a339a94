import type { Notice, Place } from "../../generated/engine";
import { focusScreen } from "../lib/screen";
import { Words } from "./words";

/** Those after the first few are folded away, so that they push nothing out of view. */
const UNFOLDED = 3;
const MOST_SHOWN = 100;

interface Props {
  notices: Notice[];
  /** Makes each place a button. */
  onPlace?: (place: Place) => void;
  onDismiss?: () => void;
}

export function Notices({ notices, onPlace, onDismiss }: Props) {
  if (notices.length === 0) return null;
  const boxes = notices.slice(0, MOST_SHOWN).map(({ severity, message, help, places }, index) => (
    <div key={index} class={`notice ${severity}`}>
      <p>
        <strong>{severity}:</strong> <Words text={message} />
      </p>
      {places.map((place, index) => (
        <Quote key={index} place={place} onPlace={onPlace} />
      ))}
      <Reasons reasons={help} />
    </div>
  ));
  const dismiss = () => {
    focusScreen();
    onDismiss?.();
  };
  return (
    <div class="notices">
      {onDismiss && (
        <button type="button" class="link dismiss" onClick={dismiss}>
          Dismiss
        </button>
      )}
      {boxes.slice(0, UNFOLDED)}
      {notices.length > UNFOLDED && (
        <details>
          <summary>and {notices.length - UNFOLDED} more</summary>
          {boxes.slice(UNFOLDED)}
          {notices.length > MOST_SHOWN && <p>and {notices.length - MOST_SHOWN} after those</p>}
        </details>
      )}
    </div>
  );
}

export function Quote({ place, onPlace }: { place: Place } & Pick<Props, "onPlace">) {
  const where = `${place.file}:${place.line}`;
  return (
    <p class="quote">
      {onPlace ? (
        <button type="button" class="link" onClick={() => onPlace(place)}>
          {where}
        </button>
      ) : (
        <span class="soft">{where}</span>
      )}
      <code>
        {place.before}
        <mark>{place.marked}</mark>
        {place.after}
      </code>
    </p>
  );
}

export function Reasons({ reasons }: { reasons: string[] }) {
  return reasons.map((reason, index) => (
    <p key={index} class="reason">
      <Words text={reason} />
    </p>
  ));
}
