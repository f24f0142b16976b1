// The charts, the tree and the table of URLs. A choice in any of them narrows the others.

const FACETS = ["standing", "depth", "status", "reason", "change", "indexable", "sitemap"]; // as in charts.py
const FILTERS = [...FACETS, "section", "pattern", "search"];
const BAR_MARGIN = 32; // pixels: the gap below the bar of filters, and as much above it

/** Sets a filter, or lifts it if it is set so already. */
function chooseFilter(name, value) {
  choose({ [name]: readAddress()[name] === value ? null : value, urls: null, at: "urls" });
}

function markChosen(part, address) {
  for (const button of part.querySelectorAll(".chart button, [name=section]")) {
    button.ariaPressed = address[button.name] === button.value;
  }
}

/** Rows with the same facets share a group, so that a filter is tested once for each group and not for each row. */
function readRows(explorer, site, legends) {
  const groups = new Map();
  const groupOf = (text) => {
    const keys = Object.fromEntries(text.split(" ").map((key, index) => [FACETS[index], key]));
    const labels = ["standing", "reason", "change"].map((facet) => legends[facet].get(keys[facet])?.label).join(" ");
    return groups.set(text, { keys, labels }).get(text);
  };
  return readRecords(explorer).map((record) => ({
    record,
    path: site.path(record.url),
    group: groups.get(record.facets) ?? groupOf(record.facets),
    words: null,
  }));
}

function urlRow({ record, group }, site, legends, columns) {
  const { url, title, detail, target, found_on: foundOn } = record;
  const [standing, reason, change] = ["standing", "reason", "change"].map((facet) =>
    legends[facet].get(group.keys[facet]),
  );
  const remarks = [reason?.label, change?.label].filter((label) => label && label !== standing.label).join(" · ");
  const figure = (column) => {
    const value = record[column.value] ?? "";
    const cell = element("td", { className: "number", title: value }, String(value).replace(/(?<=^[\d-]{10})T.*/, ""));
    cell.dataset.label = column.textContent;
    return cell;
  };
  // A detail often ends with the target, which is shown once, as a link.
  const words = !target ? detail : detail?.endsWith(target) ? detail.slice(0, -target.length) : `${detail ?? ""} → `;
  return element(
    "tr",
    {},
    element(
      "th",
      { scope: "row" },
      site.link(url),
      title && element("small", { className: "title", dir: "auto" }, title),
      words && small(site.sentence(words, url), target && site.link(target)),
      !record.listed && foundOn && small("Found on ", site.link(foundOn)),
    ),
    element(
      "td",
      {},
      element("span", { className: `dot ${standing.colour}` }),
      standing.label,
      remarks && small(remarks),
    ),
    ...columns.slice(2).map(figure),
  );
}

/** `sort` is a column's name, after a minus for the largest first. Empty cells come last, either way. */
function sortedRows(rows, sort) {
  const [column, sign] = sort.startsWith("-") ? [sort.slice(1), -1] : [sort, 1];
  if (!column) return rows;
  const compare = ({ key: a }, { key: b }) => (a === null) - (b === null) || (a === b ? 0 : a > b ? sign : -sign);
  return rows
    .map((row) => ({ key: row.record[column], row }))
    .sort(compare)
    .map(({ row }) => row);
}

function drawChart(chart, counts) {
  const set = (shape, attributes) => Object.entries(attributes).forEach((pair) => shape.setAttribute(...pair));
  const total = [...counts.values()].reduce((sum, count) => sum + count, 0);
  const arcs = chart.querySelectorAll("circle");
  let before = 0;
  chart.querySelectorAll("button").forEach((button, index) => {
    const count = counts.get(button.value) ?? 0;
    button.querySelector("b").textContent = number(count);
    button.classList.toggle("empty", count === 0);
    if (arcs.length) {
      set(arcs[index], {
        pathLength: total,
        "stroke-dasharray": `${count} ${total || 1}`,
        "stroke-dashoffset": -before,
      });
    } else {
      set(button.querySelector("svg"), { viewBox: `0 0 ${Math.max(1, ...counts.values())} 1` });
      set(button.querySelector("rect"), { width: count });
    }
    before += count;
  });
  chart.querySelector(".total")?.replaceChildren(number(total));
}

/** Returns a function that draws the charts, the tree and the table. */
function explorerView(explorer, site) {
  const find = (selector) => explorer.querySelector(selector);
  const slices = JSON.parse(explorer.dataset.legends);
  const legendOf = (facet) => new Map(slices[facet].map(([key, label, colour]) => [key, { label, colour }]));
  const legends = Object.fromEntries(FACETS.map((facet) => [facet, legendOf(facet)]));
  const rows = readRows(explorer, site, legends);
  const [form, table, columns] = [find("form"), find(".urls"), [...explorer.querySelectorAll(".columns button")]];
  const drawRow = (row) => urlRow(row, site, legends, columns);
  const list = new List(table, `${site.host}-urls`, drawRow, ({ record: { facets, ...fields } }) => fields);
  const drawTree = treeView(find(".tree"), legends.standing);
  const patterns = readRecords(find(".patterns"));
  const drawPatterns = patternsView(find(".patterns"), patterns, site, legends.reason);

  form.onsubmit = (event) => event.preventDefault();
  form.oninput = ({ target: { name, value } }) =>
    choose({ [name]: value, urls: null, at: "urls" }, { minor: name === "search" && "search" in readAddress() });
  for (const button of explorer.querySelectorAll(".chart button"))
    button.onclick = () => chooseFilter(button.name, button.value);
  for (const button of columns) {
    const sort = () => (readAddress().sort === button.value ? `-${button.value}` : button.value);
    button.onclick = () => choose({ sort: sort(), urls: null, at: "urls" });
  }
  control(explorer, "see").onclick = () => reveal(table);
  control(explorer, "clear").onclick = () => lift([...FILTERS, "urls"], table);
  control(explorer, "widen").onclick = () => lift([...FILTERS.filter((name) => name !== "search"), "urls"], table);
  // The bar of filters floats over the page, so whatever takes the focus must scroll clear of it.
  new ResizeObserver(([{ target: bar }]) => {
    document.documentElement.style.scrollPaddingBottom = `${bar.offsetHeight && bar.offsetHeight + BAR_MARGIN}px`;
  }).observe(find(".chosen"));

  function labelOf(name, value) {
    const label = legends[name]?.get(value)?.label ?? value;
    if (name === "pattern") return `Like ${readable(patterns.find((row) => row.pattern === value)?.shape ?? value)}`;
    return { search: `“${value}”`, section: `In ${value}`, depth: `Depth ${label}` }[name] ?? label;
  }

  function drawControls(address, matches) {
    const filters = FILTERS.filter((name) => address[name]).map((name) => [name, labelOf(name, address[name])]);
    nameFilters(explorer, filters, table);
    find(".chosen").hidden = filters.length === 0;
    control(explorer, "see").textContent = `See ${counted(matches.length, "URL")}`;
    for (const field of form.elements) {
      const value = address[field.name] ?? "";
      if (field.value !== value) field.value = value; // setting it would end a half-typed character
    }
    for (const { value, parentElement: header } of columns) {
      header.ariaSort = { [value]: "ascending", [`-${value}`]: "descending" }[address.sort] ?? null;
    }
    markChosen(explorer, address);
  }

  let drawn, treeDrawn, sortedBy, sorted;
  return (address, printing) => {
    drawPatterns(address);
    const { search = "", section = "", pattern, sort = "" } = address;
    const chosen = FACETS.filter((facet) => address[facet]);
    const treeFilters = JSON.stringify([search, pattern, chosen.map((facet) => [facet, address[facet]])]);
    const view = JSON.stringify([treeFilters, section, sort, address.urls, printing]);
    if (view === drawn) return;
    if (sort !== sortedBy) sorted = sortedRows(rows, sort);
    [drawn, sortedBy] = [view, sort];

    // A chart or the tree obeys every filter but its own, so that its other choices stay on offer.
    const fits = ({ keys }, own) => chosen.every((facet) => facet === own || keys[facet] === address[facet]);
    const searched = searchRows(search, sorted, site);
    const found = pattern ? searched.filter((row) => row.record.pattern === pattern) : searched;
    const inSection = found.filter((row) => row.path.startsWith(section));
    const groups = [...groupBy(inSection, (row) => row.group)];
    for (const chart of explorer.querySelectorAll(".chart")) {
      const { facet } = chart.dataset;
      const counts = new Map();
      for (const [{ keys }, members] of groups.filter(([group]) => group.keys[facet] && fits(group, facet))) {
        counts.set(keys[facet], (counts.get(keys[facet]) ?? 0) + members.length);
      }
      drawChart(chart, counts);
    }
    if (treeFilters !== treeDrawn)
      drawTree(
        found.filter((row) => fits(row.group)),
        section,
      );
    treeDrawn = treeFilters;
    const matches = inSection.filter((row) => fits(row.group));
    const hidden = search ? searched.length - matches.length : 0;
    const remark = hidden ? `A filter hides ${counted(hidden, "URL")} that the search found.` : "";
    list.draw(matches, address, { printing, filtered: FILTERS.some((name) => address[name]), remark });
    control(explorer, "widen").hidden = !hidden;
    drawControls(address, matches);
  };
}
