/** Keeps the table in view, and docks dialogs and toasts over its panel. */

const page = document.documentElement;
const LEAST_DOCK_PX = 110;

/**
 * @param {HTMLElement} table
 * @param {HTMLElement} dock
 * @param {AbortSignal} signal
 */
export function claimWindow(table, dock, signal) {
  let width = innerWidth;
  /** @type {string | undefined} */
  let wanted;

  function placeDock() {
    const box = dock.getBoundingClientRect();
    // Where the page has to scroll, a dialog is better off in the middle of the window.
    const usable = box.height >= LEAST_DOCK_PX && box.top >= 0 && box.top + LEAST_DOCK_PX <= innerHeight;
    if (wanted && usable) page.dataset.dock = wanted;
    else delete page.dataset.dock;
    const place = {
      top: box.top,
      left: box.left,
      width: box.width,
      height: Math.min(box.bottom, innerHeight) - box.top,
    };
    for (const [name, pixels] of Object.entries(place))
      page.style.setProperty(`--dock-${name}`, `${pixels}px`);
  }

  // On a small screen the table is as tall as the window, so the page's header is scrolled away whenever
  // the phone turns. The height alone also changes while the reader scrolls.
  const show = () => table.scrollIntoView({ block: table.offsetHeight > innerHeight + 1 ? "start" : "end" });
  const observer = new ResizeObserver(() => {
    if (innerWidth !== width) show();
    width = innerWidth;
    placeDock();
  });
  observer.observe(table);
  observer.observe(dock);
  page.classList.add("at-table");
  for (const type of ["scroll", "resize"]) addEventListener(type, placeDock, { signal, passive: true });
  signal.addEventListener("abort", () => {
    observer.disconnect();
    page.classList.toggle("at-table", Boolean(document.querySelector(".table")));
    delete page.dataset.dock;
  });

  return {
    show,
    /** @param {import("../types.js").View} view */
    render({ status, time_control, clock }) {
      const next = status !== "playing" ? undefined : clock && !time_control?.days ? "timed" : "untimed";
      if (next === wanted) return;
      wanted = next;
      placeDock();
    },
  };
}
