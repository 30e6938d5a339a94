import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";

interface Field {
  label: string;
  value: string;
  onChange: (value: string) => void;
  hideLabel?: boolean;
}

/** A value, or a value and what to call it. */
type Option = string | readonly [string, string];

export function Select({ options, ...field }: Field & { options: readonly Option[] }) {
  const pairs = options.map((it) => (typeof it === "string" ? ([it, it] as const) : it));
  // A link may hold a value that is not on offer, which the engine then refuses by name.
  if (!pairs.some(([value]) => value === field.value)) pairs.push([field.value, field.value]);
  return (
    <label class="field">
      <span class={field.hideLabel ? "unseen" : ""}>{field.label}</span>
      <select
        aria-label={field.label}
        value={field.value}
        onChange={(event) => field.onChange(event.currentTarget.value)}
      >
        {pairs.map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Input(field: Field & { placeholder?: string; list?: string }) {
  return (
    <label class="field">
      <span>{field.label}</span>
      <input
        value={field.value}
        placeholder={field.placeholder}
        list={field.list}
        autocomplete="off"
        spellcheck={false}
        onInput={(event) => field.onChange(event.currentTarget.value)}
      />
    </label>
  );
}

interface Files {
  onFiles: (files: File[]) => void;
  children: ComponentChildren;
}

export function FileButton({ onFiles, children, multiple }: Files & { multiple?: boolean }) {
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    onFiles([...(currentTarget.files ?? [])]);
    currentTarget.value = "";
  };
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        {children}
      </button>
      <input ref={input} type="file" hidden multiple={multiple} onChange={take} />
    </>
  );
}
