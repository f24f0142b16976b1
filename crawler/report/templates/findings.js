// The findings of each cause. They are read only once they are wanted.

const SOURCES_SHOWN = 3;
const SOURCES_PRINTED = 50;
const FINDING_FILTERS = [
  ["severity", "error", "Errors only"],
  ["severity", "warning", "Warnings only"],
  ["since", "new", "New only"],
];

const unfoldedSources = new WeakSet(); // the findings whose linking pages the reader has asked for

/** The pages that link to a URL: the first few, and the rest at a click. */
function linkedFrom(finding, site, printing) {
  const pages = finding.found_on;
  const shown = unfoldedSources.has(finding) ? Infinity : printing ? SOURCES_PRINTED : SOURCES_SHOWN;
  const links = pages.slice(0, shown).flatMap((page, index) => [index && ", ", site.link(page)]);
  const rest = Math.max(finding.links_in, pages.length) - Math.min(shown, pages.length);
  const line = small("Linked from ", ...links, rest && " ");
  const onclick = () => {
    unfoldedSources.add(finding);
    const whole = linkedFrom(finding, site);
    line.replaceWith(whole);
    whole.children[shown].focus();
  };
  if (shown < pages.length) line.append(element("button", { className: "more", onclick }, `and ${number(rest)} more`));
  else if (rest) line.append(`and ${counted(rest, "other page")}`);
  return line;
}

function findingRow(finding, site, printing) {
  const { url, message, file, line, since } = finding;
  return element(
    "tr",
    {},
    element(
      "th",
      { scope: "row" },
      site.link(url),
      since === "new" && element("span", { className: "tag accent" }, "new"),
    ),
    element(
      "td",
      {},
      site.sentence(message, url),
      file && small("In ", site.link(file), line && `, line ${number(line)}`),
      finding.found_on.length && linkedFrom(finding, site, printing),
    ),
  );
}

/** Returns a function that draws a section of causes. Only those that are still to fix take filters. */
function causesView(section, site) {
  const kind = section.dataset.at;
  let filters = [];
  const causes = [...section.querySelectorAll(".cause")].map((fold) => {
    const name = fold.dataset.at;
    let findings;
    fold.querySelector("summary").onclick = (event) => {
      event.preventDefault();
      choose(fold.open ? { [name]: null } : { [name]: "open", at: name }, { minor: true });
    };
    return {
      fold,
      list: new List(fold, `${site.host}-${name}`, (finding, printing) => findingRow(finding, site, printing)),
      matching: () =>
        (findings ??= readRecords(fold)).filter((one) => filters.every(([key, value]) => one[key] === value)),
    };
  });
  offerExport(section.querySelector("header"), `${site.host}-${kind}`, () =>
    causes.flatMap((cause) => cause.matching()),
  );

  return (address, printing) => {
    filters = FINDING_FILTERS.filter(([key, value]) => kind === "fix" && address[key] === value);
    nameFilters(
      section,
      filters.map(([key, , label]) => [key, label]),
    );
    for (const cause of causes) {
      const { fold, list, matching } = cause;
      const view = JSON.stringify([filters, address[list.name], printing]);
      if (view === cause.drawn) continue;
      cause.drawn = view;
      fold.hidden = filters.length > 0 && matching().length === 0;
      fold.open = printing || list.name in address;
      if (fold.open) list.draw(matching(), address, { printing, filtered: filters.length > 0 });
    }
    // On paper, all the causes come first, and their lists after them.
    const summaries = printing ? [...section.querySelectorAll(".cause:not([hidden]) > summary")] : [];
    const copy = (summary) => element("div", { className: "summary" }, ...summary.cloneNode(true).childNodes);
    section.querySelector(".overview").replaceChildren(...summaries.map(copy));
  };
}
