// A long list: shown a page at a time so that its length costs nothing, or whole, and copied or saved.

const ROWS_PER_PAGE = 25;
const MAX_ROWS_SHOWN = 5000; // more would stall the browser
const ROWS_PRINTED = 200; // of a list that the reader has neither filtered nor lengthened
const MAX_CELL_CHARACTERS = 32000; // as in csv_view.py

const control = (part, name) => part.querySelector(`[name=${name}]`);

/** A value as a spreadsheet should read it. An apostrophe keeps it from running as a formula. */
function cellText(value) {
  let text = Array.isArray(value) ? value.join(" ") : String(value ?? "");
  if (text.length > MAX_CELL_CHARACTERS) text = `${text.slice(0, MAX_CELL_CHARACTERS)}…`;
  return /^\s*[=+\-@]/.test(text) ? `'${text}` : text;
}

/** As in csv_view.py, each further page that links to a finding's URL has a row of its own. */
function rowsOf(record) {
  if (!Array.isArray(record.found_on)) return [record];
  const [first, ...others] = record.found_on;
  const further = others.map((page) => ({ kind: "link", ...record, found_on: page }));
  return [{ kind: "finding", ...record, found_on: first }, ...further];
}

function saveCsv(records, fileName) {
  const columns = Object.keys(records[0] ?? { url: null });
  const line = (values) => `${values.map((value) => `"${cellText(value).replaceAll('"', '""')}"`).join(",")}\r\n`;
  const lines = records.map((record) => line(columns.map((column) => record[column])));
  // Without a byte order mark, Excel does not read the file as UTF-8.
  const file = new Blob(["\ufeff", line(columns), lines.join("")], { type: "text/csv" });
  element("a", { href: URL.createObjectURL(file), download: fileName }).click();
}

/** The button says `done` for a moment. */
async function copyText(text, button, done) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A report served over plain HTTP has no navigator.clipboard.
    const area = document.body.appendChild(element("textarea", { className: "unseen", value: text }));
    area.select();
    document.execCommand("copy");
    area.remove();
    button.focus();
  }
  button.dataset.label ??= button.textContent;
  button.textContent = done;
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
}

function copyUrls(records, button) {
  const urls = new Set(records.flatMap((record) => record.examples ?? record.url ?? record.site).map(cellText));
  copyText([...urls].join("\n"), button, `Copied ${number(urls.size)}`);
}

function offerExport(toolbar, fileName, getRecords) {
  control(toolbar, "copy").onclick = ({ target }) => copyUrls(getRecords(), target);
  control(toolbar, "save").onclick = () => saveCsv(getRecords().flatMap(rowsOf), `${fileName}.csv`);
}

/** A table with its toolbar and pager. The address holds the rows on show, such as "26-50", under the list's name. */
class List {
  items = [];
  pageSize = ROWS_PER_PAGE;

  constructor(part, fileName, drawRow, recordOf = (item) => item) {
    Object.assign(this, { part, drawRow, name: part.dataset.at });
    offerExport(part, fileName, () => this.items.map(recordOf));
  }

  /** Paper gets at least the rows that are on the screen, and a filtered list whole. */
  draw(items, address, { printing, filtered, remark = "" }) {
    const { part } = this;
    let [start, size] = this.rangeOf(address[this.name], items.length);
    if (printing) {
      size = filtered ? MAX_ROWS_SHOWN : Math.max(size, ROWS_PRINTED);
      start -= start % size;
    }
    const end = Math.min(start + size, items.length);
    const whole = end - start === items.length;
    this.items = items;
    part.querySelector("tbody").replaceChildren(...items.slice(start, end).map((item) => this.drawRow(item, printing)));

    const range = whole ? "All" : `${number(start + 1)}–${number(end)} of`;
    const extent = items.length ? `${range} ${number(items.length)}` : "";
    part.querySelector(".extent").textContent = extent;
    part.querySelector("[role=status]").textContent = [extent, remark].filter(Boolean).join(". ") || "Nothing matches.";
    part.querySelector(".pager").hidden = whole;
    this.offer("previous", start > 0, Math.max(0, start - size), size);
    this.offer("next", end < items.length, end, size);

    const more = items.length > MAX_ROWS_SHOWN ? `Show ${number(MAX_ROWS_SHOWN)} at a time` : "Show all";
    const all = this.offer("all", true, 0, size > this.pageSize ? this.pageSize : MAX_ROWS_SHOWN);
    all.textContent = size > this.pageSize ? "Show fewer" : more;
    all.hidden = items.length <= this.pageSize;
  }

  rangeOf(text, total) {
    const [, first = 1, last = this.pageSize] = text?.match(/^([1-9]\d*)-(\d+)$/) ?? [];
    return [first <= total ? first - 1 : 0, Math.min(Math.max(last - first + 1, this.pageSize), MAX_ROWS_SHOWN)];
  }

  /** Makes a button turn to other rows, and take the reader back to the top of the list. */
  offer(name, enabled, start, size) {
    const onclick = () => {
      choose({ [this.name]: `${start + 1}-${start + size}`, at: this.name });
      reveal(this.part);
    };
    return Object.assign(control(this.part, name), { disabled: !enabled, onclick });
  }
}
