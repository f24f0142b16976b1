// The site's folders, each with its own coverage.

const SECTIONS_SHOWN = 10;

function groupBy(rows, keyOf) {
  const groups = new Map();
  for (const row of rows) {
    const key = keyOf(row);
    (groups.get(key) ?? groups.set(key, []).get(key)).push(row);
  }
  return groups;
}

const folderOf = (row, prefix) => row.path.slice(prefix.length).match(/^(\w+:\/\/|\/)?[^/?]+\//)?.[0];
const isInside = (row, prefix, name) => name && row.path !== prefix + name;

/** The folders just below `prefix` that hold more than their own page, largest first. Another origin is one. */
function subsections(prefix, rows) {
  return [...groupBy(rows, (row) => folderOf(row, prefix))]
    .filter(([name, members]) => members.some((row) => isInside(row, prefix, name)))
    .sort((a, b) => b[1].length - a[1].length || (a[0] < b[0] ? -1 : 1));
}

/** Returns a function that draws the tree of some rows. What the reader has unfolded stays so. */
function treeView(tree, standings) {
  const unfolded = new Set([""]);
  const shownWhole = new Set();
  tree.classList.toggle("with-missing", standings.has("missing"));

  function figures(rows) {
    const groups = groupBy(rows, (row) => row.record.standing);
    const parts = [...standings]
      .filter(([key]) => groups.has(key))
      .map(([key, look]) => [groups.get(key).length, look]);
    const title = parts.map(([count, { label }]) => `${label}: ${number(count)}`).join(", ");
    const pieces = parts.map(([count, { colour }]) => {
      const piece = element("i", { className: colour });
      piece.style.flexGrow = count;
      return piece;
    });
    const missing = groups.get("missing")?.length;
    return [
      element("span", { className: "stack", role: "img", title }, ...pieces),
      element("b", { className: "missing warning", title: "Missing from the sitemap" }, missing && number(missing)),
      element("b", {}, number(rows.length)),
    ];
  }

  function branch(name, prefix, rows) {
    const unfolds = rows.some((row) => isInside(row, prefix, folderOf(row, prefix)));
    const toggle = element("button", { className: "toggle", ariaLabel: `Sections in ${name}` });
    const label = element("span", { className: "label" }, name);
    const onclick = () => chooseFilter("section", prefix);
    const button = element("button", { name: "section", value: prefix, onclick }, label, ...figures(rows));
    const list = element("ul", {});
    const drawBelow = () => {
      toggle.ariaExpanded = unfolded.has(prefix);
      list.replaceChildren(...(unfolded.has(prefix) ? branches(prefix, subsections(prefix, rows), drawBelow) : []));
      markChosen(list, readAddress());
      return list;
    };
    toggle.onclick = () => {
      if (!unfolded.delete(prefix)) unfolded.add(prefix);
      drawBelow();
    };
    return element("li", {}, element("div", {}, unfolds && toggle, button), drawBelow());
  }

  function branches(prefix, sections, redraw) {
    const { section = "" } = readAddress();
    const most = shownWhole.has(prefix) ? MAX_ROWS_SHOWN : SECTIONS_SHOWN;
    const shown = sections.filter(([name], index) => index < most || section.startsWith(prefix + name));
    const items = shown.map(([name, rows]) => branch(name, prefix + name, rows));
    const onclick = () => {
      shownWhole.add(prefix);
      redraw().children[SECTIONS_SHOWN].querySelector("button").focus();
    };
    const rest = `and ${counted(sections.length - shown.length, "smaller section")}`;
    const more = element("button", { className: "more", disabled: shownWhole.has(prefix), onclick }, rest);
    return shown.length < sections.length ? [...items, element("li", {}, more)] : items;
  }

  return (rows, section = "") => {
    for (const slash of section.slice(0, -1).matchAll("/")) unfolded.add(section.slice(0, slash.index + 1));
    tree.querySelector("ul").replaceChildren(branch("Whole site", "", rows));
  };
}
