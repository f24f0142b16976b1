// The site's URL patterns. Ticking some gives the options that leave their pages out.

const PATTERNS_PER_PAGE = 10; // so few that the options below them are in sight

const inShellQuotes = (text) => `'${text.replaceAll("'", `'\\''`)}'`;

/** The options that drop some patterns, in both their forms. A JSON string is a TOML string too. */
function optionsFor(patterns) {
  const key = ([option, rows]) => `${option} = [${rows.map(({ pattern }) => JSON.stringify(pattern)).join(", ")}]`;
  return {
    flags: patterns.map(({ option, pattern }) => `--${option} ${inShellQuotes(pattern)}`).join(" "),
    toml: [...groupBy(patterns, (row) => row.option)].map(key).join("\n"),
  };
}

/** Returns a function that draws the table. The address holds the numbers of the ticked rows, as in drop=1.4 */
function patternsView(part, patterns, site, reasons) {
  const columns = [...part.querySelectorAll("thead [scope=col]:not(:first-child)")];
  const dropping = part.querySelector(".dropping");
  const ticked = new Set();
  // An option replaces the values that it had from elsewhere, so the run's own are given again.
  const earlier = Object.entries(JSON.parse(part.dataset.dropped)).flatMap(([option, texts]) =>
    texts.map((pattern) => ({ option, pattern })),
  );

  function drawRow(row) {
    const onchange = () => {
      if (!ticked.delete(row)) ticked.add(row);
      choose({ drop: [...ticked].map((one) => patterns.indexOf(one) + 1).join(".") }, { minor: true });
    };
    const onclick = () => {
      choose({ pattern: row.pattern, urls: null, at: "urls" });
      reveal(part.parentElement.querySelector(".urls"));
    };
    const shape = readable(row.shape);
    const box = element("input", { type: "checkbox", checked: ticked.has(row), onchange });
    const counts = [row.listed, row.left_out, row.skipped].map((count) => count && number(count));
    const cells = [...counts, reasons.get(row.reason)?.label ?? row.reason].map((text, index) => {
      const cell = element("td", { className: columns[index].className }, text);
      cell.dataset.label = columns[index].textContent;
      return cell;
    });
    const all = element("button", { className: "more", ariaLabel: `See the URLs of ${shape}`, onclick }, "See all");
    return element(
      "tr",
      {},
      element("th", { scope: "row" }, element("label", {}, box, shape), small(site.link(row.examples[0]), " ", all)),
      ...cells,
    );
  }

  function drawOptions() {
    const chosen = patterns.filter((row) => ticked.has(row));
    const [listed, dropped] = [Number(part.dataset.listed), chosen.reduce((sum, row) => sum + row.listed, 0)];
    dropping.hidden = chosen.length === 0;
    if (dropping.hidden) return;
    dropping.querySelector("p").textContent =
      dropped < listed
        ? `A new sitemap would have ${counted(listed - dropped, "page")} in place of ${number(listed)}.`
        : "This takes out every page, and leaves nothing to list.";
    for (const [form, text] of Object.entries(optionsFor([...earlier, ...chosen]))) {
      dropping.querySelector(`.${form}`).textContent = text;
      control(dropping, form).onclick = ({ target }) => copyText(text, target, "Copied");
    }
  }

  const list = new List(part, `${site.host}-patterns`, drawRow);
  list.pageSize = PATTERNS_PER_PAGE;
  let drawn;
  return (address) => {
    const wanted = (address.drop ?? "").split(".").flatMap((place) => patterns[place - 1] ?? []);
    const isAsTicked = wanted.length === ticked.size && wanted.every((row) => ticked.has(row));
    const view = address.patterns ?? "";
    ticked.clear();
    wanted.forEach((row) => ticked.add(row));
    // A tick itself redraws no row, which would take the focus from its box.
    if (view !== drawn || !isAsTicked) list.draw(patterns, address, {});
    drawn = view;
    drawOptions();
  };
}
