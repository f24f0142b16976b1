// All that the reader has chosen lives after the # of the address, so that Back, a reload and a sent link restore it.
//
//   site=2  at=urls  standing=missing  section=/shop/  search=tea  sort=-depth  urls=26-50  severity=error  fix3=open

const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** Sets some parts of the address, drops those set to nothing, and redraws. Back skips a step that is `minor`. */
function choose(changes, { minor = false } = {}) {
  const parts = Object.entries({ ...readAddress(), at: null, ...changes }).filter(([, value]) => value);
  history[minor ? "replaceState" : "pushState"]("seen", "", `#${new URLSearchParams(parts)}`.replaceAll("%2F", "/"));
  draw();
}

/** Takes the reader to a part of the page. */
function reveal(part) {
  part.scrollIntoView();
  part.querySelector("[tabindex], summary")?.focus({ preventScroll: true });
}

/** Names the filters in force, given as [name, label]. A click lifts one. */
function drawChips(container, filters) {
  const chip = ([name, label]) =>
    element("button", { className: "chip", title: "Remove this filter", onclick: () => choose({ [name]: null }) }, label);
  container.replaceChildren(...filters.map(chip));
}
