// All that the reader has chosen lives after the # of the address, so that Back, a reload and a sent link restore it.
//
//   site=2  at=urls  standing=missing  section=/shop/  search=tea  sort=-depth  urls=26-50  severity=error  fix3=open
//   pattern=/blog/*  drop=1.4

const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const addressOf = (fragment) => new URL(fragment, location.href); // in a previewer's frame, the base is another page

/** Sets some parts of the address, drops those set to nothing, and redraws. Back skips a step that is `minor`. */
function choose(changes, { minor = false } = {}) {
  const parts = Object.entries({ ...readAddress(), at: null, ...changes }).filter(([, value]) => value);
  const fragment = `#${new URLSearchParams(parts)}`.replaceAll("%2F", "/");
  history[minor ? "replaceState" : "pushState"]("seen", "", addressOf(fragment));
  draw();
}

/** Takes the reader to a part of the page. */
function reveal(part) {
  part.scrollIntoView();
  part.querySelector("[tabindex], summary")?.focus({ preventScroll: true });
}

/** Drops some parts of the address. The button that asked for it goes too, so the reader is taken to the list. */
function lift(names, list) {
  choose(Object.fromEntries(names.map((name) => [name, null])));
  reveal(list);
}

/** Names the filters in force, given as [name, label]: as chips, which a click lifts, and in printed headings. */
function nameFilters(section, filters, list = section) {
  const chip = ([name, label]) =>
    element("button", { className: "chip", title: "Remove this filter", onclick: () => lift([name], list) }, label);
  section.querySelector(".chips").replaceChildren(...filters.map(chip));
  const names = filters.map(([, label]) => label).join(" · ");
  for (const note of section.querySelectorAll(".filter")) note.textContent = names && `, filtered: ${names}`;
}
