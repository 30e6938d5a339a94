import { render } from "preact";
import { App } from "./app";
import { followLink } from "./battle/link";
import { bundle } from "./lib/library";
import { problem } from "./lib/problem";
import { screen, screenOf } from "./lib/screen";
import "./styles/index.css";
import { Notices } from "./ui/notices";
import { compiled, Lane } from "./worker/lane";

async function start(page: HTMLElement): Promise<void> {
  const lane = new Lane("eager");
  await compiled;
  const bundled = await lane.call("bundled", undefined);
  const status = lane.status.value;
  lane.stop();
  if (!bundled)
    return render(<Notices notices={"notices" in status ? status.notices : []} />, page);
  bundle.value = bundled;
  const arrive = (address: URL) => {
    screen.value = screenOf(address.hash);
    if (screen.value === "battle") void followLink(address);
  };
  addEventListener("hashchange", ({ newURL }) => arrive(new URL(newURL)));
  arrive(new URL(location.href));
  render(<App />, page);
}

const page = document.getElementById("page") ?? document.body;
start(page).catch((error: unknown) => {
  const help = "The page needs a browser from 2024 or later, with WebAssembly.";
  render(<Notices notices={[problem(`the engine did not start: ${String(error)}`, help)]} />, page);
});
