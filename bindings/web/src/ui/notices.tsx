import type { Notice, Place } from "../../generated/engine";

const MOST_SHOWN = 30;

interface Props {
  notices: Notice[];
  /** Makes each place a button. */
  onPlace?: (place: Place) => void;
}

export function Notices({ notices, onPlace }: Props) {
  if (notices.length === 0) return null;
  return (
    <ul class="notices">
      {notices.slice(0, MOST_SHOWN).map(({ severity, message, help, places }, index) => (
        <li key={index} class={`notice ${severity}`}>
          <p>
            <strong>{severity}:</strong> {message}
          </p>
          {places.map((place, index) => (
            <Quote key={index} place={place} onPlace={onPlace} />
          ))}
          <Reasons reasons={help} />
        </li>
      ))}
      {notices.length > MOST_SHOWN && <li>and {notices.length - MOST_SHOWN} more</li>}
    </ul>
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
      {reason}
    </p>
  ));
}
