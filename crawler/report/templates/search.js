// Finding rows by words, or by a URL pasted from anywhere.

/** A URL without what a paste often gets different: the scheme, "www.", a last slash, the fragment and letter case. */
function looseUrl(url) {
  const [, page, query = ""] = url.match(/^(?:https?:\/\/)?(?:www\.)?([^?#]*)\??([^#]*)/i);
  const plain = (text) => readable(text).toLowerCase();
  return { page: plain(page).replace(/\/$/, ""), parameters: query ? plain(query).split("&") : [] };
}

/** The rows for the page at `url`. Parameters that no row has there, such as a campaign's, are ignored. */
function rowsAt(url, rows) {
  const pasted = looseUrl(url);
  const candidates = rows
    .filter(({ words }) => /^\/?[ ?#]/.test(words.split(pasted.page, 2)[1] ?? "")) // a quick first sieve
    .map((row) => ({ row, ...looseUrl(row.record.url) }))
    .filter(
      ({ page, parameters }) => page === pasted.page && parameters.every((one) => pasted.parameters.includes(one)),
    );
  const most = candidates.reduce((count, { parameters }) => Math.max(count, parameters.length), 0);
  return candidates.filter(({ parameters }) => parameters.length === most).map(({ row }) => row);
}

/** The rows that a search finds: the page itself for a URL, or else those that hold every word. */
function searchRows(search, rows, site) {
  const text = search.trim();
  if (!text) return rows;
  for (const row of rows) {
    const { url, title, detail, target, reason, status } = row.record;
    row.words ??= readable([url, title, detail, target, reason, status, row.group.labels].join(" ")).toLowerCase();
  }
  const isUrl = /^https?:\/\/\S+$|^\S+[?#]\S*$/i.test(text);
  const exact = isUrl ? rowsAt(text.startsWith("/") ? site.origin + text : text, rows) : [];
  if (exact.length) return exact;
  const words = readable(text.replace(/^https?:(?=\/\/)/i, ""))
    .toLowerCase()
    .split(/\s+/);
  return rows.filter((row) => words.every((word) => row.words.includes(word)));
}
