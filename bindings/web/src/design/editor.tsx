import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { properties } from "@codemirror/legacy-modes/mode/properties";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import {
  Annotation,
  EditorState,
  type StateEffect,
  type Text as Document,
} from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Ref } from "preact";
import { useImperativeHandle, useLayoutEffect, useRef } from "preact/hooks";
import type { Notice, Place, Text } from "../../generated/engine";

export interface EditorHandle {
  reveal: (place: Place) => void;
}

interface Props {
  /** The name under which the place and the undo history are kept. */
  game: string;
  file: Text;
  /** Those of this very text. Until they come, the old marks move with the edits. */
  notices?: Notice[];
  onChange: (text: string) => void;
  handle: Ref<EditorHandle>;
}

/** Each game's place and undo history, which outlast its editor. Its text belongs to the library. */
const places = new Map<string, { state: EditorState; scroll?: StateEffect<unknown> }>();

export const forgetPlace = (game: string) => places.delete(game);

/** Marks a change that came from the library, and so must not be written back to it. */
const fromOutside = Annotation.define<true>();

/** The one stretch in which two texts differ, so that the cursor and the marks elsewhere stay. */
function difference(old: string, next: string) {
  const most = Math.min(old.length, next.length);
  let [from, same] = [0, 0];
  while (from < most && old[from] === next[from]) from++;
  while (same < most - from && old.at(-1 - same) === next.at(-1 - same)) same++;
  return { from, to: old.length - same, insert: next.slice(from, next.length - same) };
}

function rangeOf(document: Document, { line, before, marked }: Place) {
  const { from, to, text } = document.line(Math.min(line, document.lines));
  // The engine quotes only a part of a long line.
  const at = text.indexOf(before + marked);
  return at < 0
    ? { from, to }
    : { from: from + at + before.length, to: from + at + before.length + marked.length };
}

function marks(document: Document, file: string, notices: Notice[]): Diagnostic[] {
  return notices.flatMap(({ severity, message, help, places }) =>
    places
      .filter((place) => place.file === file)
      .map((place) => ({
        ...rangeOf(document, place),
        severity: severity === "note" ? "info" : severity,
        message: [message, ...help].join("\n"),
      })),
  );
}

const EXTENSIONS = [
  lineNumbers(),
  lintGutter(),
  history(),
  highlightActiveLine(),
  keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
  StreamLanguage.define(properties),
  syntaxHighlighting(classHighlighter),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ "aria-label": "The game’s data", tabindex: "0" }),
];

export function Editor({ game, file, notices, onChange, handle }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);

  useLayoutEffect(() => {
    const place = places.get(game) ?? {
      state: EditorState.create({ doc: file.text, extensions: EXTENSIONS }),
    };
    places.set(game, place);
    const editor = (view.current = new EditorView({
      parent: parent.current ?? undefined,
      state: place.state,
      scrollTo: place.scroll,
      dispatchTransactions(all) {
        editor.update(all);
        const isTyped = all.some((it) => it.docChanged && !it.annotation(fromOutside));
        if (isTyped) onChange(editor.state.doc.toString());
      },
    }));
    return () => {
      [place.state, place.scroll] = [editor.state, editor.scrollSnapshot()];
      editor.destroy();
    };
  }, []);

  // A revert, a patch or another tab may have changed the text.
  useLayoutEffect(() => {
    const state = view.current?.state;
    if (!state || state.toText(file.text).eq(state.doc)) return;
    view.current?.dispatch({
      changes: difference(state.doc.toString(), state.toText(file.text).toString()),
      annotations: [fromOutside.of(true), isolateHistory.of("full")],
    });
  }, [file.text]);

  useLayoutEffect(() => {
    const state = view.current?.state;
    if (state && notices)
      view.current?.dispatch(setDiagnostics(state, marks(state.doc, file.name, notices)));
  }, [notices]);

  useImperativeHandle(handle, () => ({
    reveal(place) {
      if (!view.current || place.file !== file.name) return;
      const { from, to } = rangeOf(view.current.state.doc, place);
      view.current.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
      view.current.focus();
    },
  }));
  return <div class="editor" ref={parent} />;
}
