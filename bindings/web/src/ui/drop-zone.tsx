import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";

/** Takes files that are dropped anywhere on the page, before the editor or the browser can. */
export function DropZone({ onFiles, words }: { onFiles: (files: File[]) => void; words: string }) {
  const isOver = useSignal(false);
  useLayoutEffect(() => {
    const handle = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      isOver.value =
        event.type === "dragover" || (event.type === "dragleave" && !!event.relatedTarget);
      if (event.type === "drop") onFiles([...event.dataTransfer.files]);
    };
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, handle, { capture: true, signal: listening.signal });
    }
    return () => listening.abort();
  }, [onFiles]);
  return isOver.value ? <div class="drop-zone">{words}</div> : null;
}
