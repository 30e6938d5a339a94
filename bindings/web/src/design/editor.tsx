import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { properties } from "@codemirror/legacy-modes/mode/properties";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import type { Text as Document } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Ref } from "preact";
import { useImperativeHandle, useLayoutEffect, useRef } from "preact/hooks";
import type { Notice, Place, Text } from "../../generated/engine";

export interface EditorHandle {
  reveal: (place: Place) => void;
}

interface Props {
  file: Text;
  /** Those of this very text. Until they come, the old marks move with the edits. */
  notices?: Notice[];
  onChange: (text: string) => void;
  handle: Ref<EditorHandle>;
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

export function Editor({ file, notices, onChange, handle }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);

  useLayoutEffect(() => {
    view.current = new EditorView({
      parent: parent.current ?? undefined,
      doc: file.text,
      extensions: [
        lineNumbers(),
        lintGutter(),
        history(),
        highlightActiveLine(),
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
        StreamLanguage.define(properties),
        syntaxHighlighting(classHighlighter),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "The game’s data", tabindex: "0" }),
        EditorView.updateListener.of(
          ({ docChanged, state }) => docChanged && onChange(state.doc.toString()),
        ),
      ],
    });
    return () => view.current?.destroy();
  }, []);

  // A revert, a patch or another tab may have changed the text.
  useLayoutEffect(() => {
    const state = view.current?.state;
    if (!state || state.toText(file.text).eq(state.doc)) return;
    view.current?.dispatch({ changes: { from: 0, to: state.doc.length, insert: file.text } });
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
