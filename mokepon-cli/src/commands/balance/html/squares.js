// Each map is one stop for Tab, and the arrow keys go from square to square.

/** @type {Record<string, [number, number] | undefined>} */
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

for (const map of document.querySelectorAll("div")) {
  let stop = map.matches(".scrolled") && map.querySelector("td[data-tip]");
  if (!stop) continue;
  map.removeAttribute("tabindex");
  stop.setAttribute("tabindex", "0");
  map.addEventListener("focusin", ({ target }) => {
    if (!stop || !(target instanceof HTMLTableCellElement)) return;
    stop.setAttribute("tabindex", "-1");
    (stop = target).tabIndex = 0;
  });
  map.addEventListener("keydown", (event) => {
    const [move, square] = [MOVES[event.key], event.target];
    if (!move || event.altKey || !(square instanceof HTMLTableCellElement)) return;
    event.preventDefault();
    // A row of a wide map goes on in the next block.
    const squaresOf = (/** @type {number} */ row) =>
      [...map.querySelectorAll("tbody")].flatMap((it) => [...(it.rows[row]?.cells ?? [])].slice(1));
    let row = square.closest("tr")?.sectionRowIndex ?? 0;
    let [column, next] = [squaresOf(row).indexOf(square), /** @type {HTMLElement=} */ (undefined)];
    do next = squaresOf((row += move[0]))[(column += move[1])];
    while (next && !next.dataset.tip);
    next?.focus();
  });
}
