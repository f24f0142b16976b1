// Fills in the long lists. The site's text only ever enters the page as text nodes.

const URLS_PER_PAGE = 25;
const FINDINGS_PER_PAGE = 10;
const SECTIONS_SHOWN = 10;
const SOURCES_SHOWN = 10;

const number = new Intl.NumberFormat("en").format;

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

function readRecords(container) {
  const lines = container.querySelector("script").textContent.trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

/** Spells out escaped letters, so that /th%C3%A9 reads, and is found, as /thé. */
function readable(url) {
  return url.replace(/(%[89a-f][\da-f])+/gi, (escapes) => {
    const text = new URLSearchParams(`_=${escapes}`).get("_");
    return /^[\p{L}\p{M}\p{N}]+$/u.test(text) ? text : escapes;
  });
}

/** How the URLs of one site are shown: its own as paths, and only web addresses as links. */
function addresses(site) {
  const origin = site.match(/^https?:\/\/[^/]+/)?.[0];
  const short = (url) => (origin && url.startsWith(`${origin}/`) ? url.slice(origin.length) : url);
  const link = (url, text = readable(short(url))) =>
    /^https?:\/\//i.test(url) ? element("a", { href: url, target: "_blank" }, text) : element("span", {}, text);
  return { short, link };
}

/** Returns a function that shows a list in `body` a page at a time, so that its length costs nothing. */
function paged(pager, body, pageSize, render) {
  const [status, previous, next] = pager.children;
  return function show(items, start = 0) {
    const end = Math.min(start + pageSize, items.length);
    body.replaceChildren(...items.slice(start, end).map(render));
    status.textContent = end ? `${number(start + 1)}–${number(end)} of ${number(items.length)}` : "Nothing matches.";
    pager.classList.toggle("single", items.length <= pageSize);
    previous.disabled = start === 0;
    next.disabled = end === items.length;
    previous.onclick = () => show(items, start - pageSize);
    next.onclick = () => show(items, end);
  };
}

function fillFindings(group, { short, link }) {
  const sources = (pages) => [
    "Linked from ",
    ...pages.slice(0, SOURCES_SHOWN).flatMap((page, index) => [index && ", ", link(page)]),
    pages.length > SOURCES_SHOWN && ` and ${number(pages.length - SOURCES_SHOWN)} more`,
  ];
  const render = ([url, message, file, line, foundOn]) =>
    element(
      "li",
      {},
      link(url, short(url)),
      element("p", {}, message),
      file && element("small", {}, `In ${short(file)}`, line && `, line ${number(line)}`),
      foundOn.length && element("small", {}, ...sources(foundOn)),
    );
  paged(group.querySelector(".pager"), group.querySelector("ul"), FINDINGS_PER_PAGE, render)(readRecords(group));
}

function readRows(table, { short }) {
  return readRecords(table).map(
    ([url, code, clicks, foundOn, detail, lastmod, coverage, depth, status, reason, change]) => {
      const path = readable(short(url));
      return { url, path, code, clicks, foundOn, detail, lastmod, coverage, depth, status, reason, change };
    },
  );
}

/** The label and colour of a chart's slice are those of its option in the filters. */
function legend(form, chart) {
  const options = [...(form.elements[chart]?.options ?? [])].slice(1);
  return new Map(options.map((option) => [option.value, { label: option.text, colour: option.dataset.colour }]));
}

function rowRenderer(form, { link }) {
  const [coverages, reasons, changes] = ["coverage", "reason", "change"].map((chart) => legend(form, chart));
  const figure = (label, value) => {
    const cell = element("td", { className: "number" }, String(value ?? ""));
    cell.dataset.label = label;
    return cell;
  };
  return (row) => {
    const { label, colour } = coverages.get(row.coverage);
    const remarks = [reasons.get(row.reason)?.label, changes.get(row.change)?.label].filter(Boolean).join(" · ");
    return element(
      "tr",
      {},
      element(
        "th",
        { scope: "row" },
        link(row.url),
        row.detail && element("small", {}, row.detail),
        row.reason && row.foundOn && element("small", {}, "Found on ", link(row.foundOn)),
      ),
      element("td", {}, element("span", { className: `dot ${colour}` }), label, remarks && element("small", {}, remarks)),
      figure("Status", row.code),
      figure("Depth", row.clicks),
      figure("Modified", row.lastmod?.slice(0, 10)),
    );
  };
}

function matcher({ search, section, ...slices }) {
  const words = readable(search).toLowerCase().split(/\s+/).filter(Boolean);
  const chosen = Object.entries(slices).filter(([, key]) => key);
  return (row) =>
    row.path.startsWith(section) &&
    chosen.every(([chart, key]) => row[chart] === key) &&
    words.every((word) => (row.text ??= `${readable(row.url)} ${row.detail ?? ""}`.toLowerCase()).includes(word));
}

function sortBy(rows, header) {
  const field = header.firstElementChild.value;
  const descending = header.getAttribute("aria-sort") === "ascending";
  for (const other of header.parentElement.children) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", descending ? "descending" : "ascending");
  const compare = (a, b) => ((a > b) - (a < b)) * (descending ? -1 : 1);
  // Empty cells come last, either way.
  rows.sort((a, b) => (a[field] === null) - (b[field] === null) || compare(a[field], b[field]));
}

/** Returns a function that sets one filter and takes the reader to the table. */
function fillTable(table, rows, site) {
  const form = table.querySelector("form");
  const show = paged(table.querySelector(".pager"), table.querySelector("tbody"), URLS_PER_PAGE, rowRenderer(form, site));
  const refresh = () => {
    const filters = Object.fromEntries(new FormData(form));
    form.clear.hidden = !Object.values(filters).some(Boolean);
    form.clear.textContent = filters.section ? `In ${filters.section} · Clear` : "Clear";
    show(rows.filter(matcher(filters)));
  };
  const only = (name, value) => {
    for (const field of form.elements) field.value = field.name === name ? value : "";
    refresh();
    table.scrollIntoView();
    table.firstElementChild.focus({ preventScroll: true });
  };
  form.oninput = refresh;
  form.onsubmit = (event) => event.preventDefault();
  form.clear.onclick = () => only();
  for (const button of table.querySelectorAll("thead button")) {
    button.onclick = () => {
      sortBy(rows, button.parentElement);
      refresh();
    };
  }
  refresh();
  return only;
}

function groupBy(rows, keyOf) {
  const groups = new Map();
  for (const row of rows) {
    const key = keyOf(row);
    (groups.get(key) ?? groups.set(key, []).get(key)).push(row);
  }
  return groups;
}

/** The folders just below `prefix` that hold more than their own page, largest first. Another origin is one. */
function subsections(prefix, rows) {
  const folders = groupBy(rows, (row) => row.path.slice(prefix.length).match(/^(\w+:\/\/|\/)?[^/?]+\//)?.[0]);
  return [...folders]
    .filter(([name, inside]) => name && inside.some((row) => row.path !== prefix + name))
    .sort((a, b) => b[1].length - a[1].length);
}

function fillTree(tree, allRows, coverages, only) {
  function bar(rows) {
    const groups = groupBy(rows, (row) => row.coverage);
    const parts = [...coverages].filter(([key]) => groups.has(key));
    const title = parts.map(([key, { label }]) => `${label}: ${number(groups.get(key).length)}`).join(", ");
    const pieces = parts.map(([key, { colour }]) => {
      const piece = element("i", { className: colour });
      piece.style.width = `${(100 * groups.get(key).length) / allRows.length}%`;
      return piece;
    });
    return element("span", { className: "stack", role: "img", title }, ...pieces);
  }

  function branch(name, prefix, rows) {
    const below = subsections(prefix, rows);
    const toggle = element("button", { className: "toggle", ariaLabel: `Sections in ${name}`, ariaExpanded: "false" });
    const label = element("span", { className: "label" }, name);
    const count = element("b", {}, number(rows.length));
    const choose = element("button", { onclick: () => only("section", prefix) }, label, bar(rows), count);
    const item = element("li", {}, element("div", {}, below.length && toggle, choose));
    toggle.onclick = () => {
      const open = toggle.ariaExpanded === "true";
      toggle.ariaExpanded = String(!open);
      if (open) item.lastChild.remove();
      else item.append(element("ul", {}, ...branches(prefix, below)));
    };
    return item;
  }

  function branches(prefix, sections) {
    const rest = sections.slice(SECTIONS_SHOWN);
    const more = element("li", {}, element("button", { className: "more" }, `Show smaller sections (${number(rest.length)})`));
    more.firstChild.onclick = () => {
      const items = branches(prefix, rest);
      more.replaceWith(...items);
      items[0].querySelector("button").focus();
    };
    const shown = sections.slice(0, SECTIONS_SHOWN).map(([name, rows]) => branch(name, prefix + name, rows));
    return rest.length ? [...shown, more] : shown;
  }

  tree.append(element("ul", {}, branch("Whole site", "", allRows)));
  tree.querySelector(".toggle")?.click();
}

function fillSite(article) {
  const site = addresses(article.dataset.site);
  for (const group of article.querySelectorAll(".group")) fillFindings(group, site);
  const table = article.querySelector(".urls");
  if (!table) return;
  const rows = readRows(table, site);
  const only = fillTable(table, rows, site);
  fillTree(article.querySelector(".tree"), rows, legend(table.querySelector("form"), "coverage"), only);
  for (const button of article.querySelectorAll("[data-chart]")) {
    button.onclick = () => only(button.dataset.chart, button.value);
  }
}

// Of several sites, each is filled only once it is opened.
const unfilled = new Set(document.querySelectorAll(".site"));
function fillOpenSites() {
  for (const article of unfilled) {
    if (!article.closest("details:not([open])") && unfilled.delete(article)) fillSite(article);
  }
}
fillOpenSites();
document.addEventListener("toggle", fillOpenSites, true);

for (const link of document.querySelectorAll(".ranking a")) {
  link.onclick = () => {
    document.querySelector(link.hash).open = true;
  };
}

// On paper nothing can be unfolded.
window.onbeforeprint = () => {
  const folded = document.querySelectorAll("details:not([open])");
  folded.forEach((details) => (details.open = true));
  fillOpenSites();
  window.onafterprint = () => folded.forEach((details) => (details.open = false));
};
