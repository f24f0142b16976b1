// A long list: shown a page at a time so that its length costs nothing, or whole, and copied or saved.

const ROWS_PER_PAGE = 25;
const MAX_ROWS_SHOWN = 5000; // more would stall the browser
const MAX_ROWS_PRINTED = 200;
const MAX_CELL_CHARACTERS = 32000; // as in csv_view.py

const control = (part, name) => part.querySelector(`[name=${name}]`);

/** A value as a spreadsheet should read it. An apostrophe keeps it from running as a formula. */
function cellText(value) {
  let text = Array.isArray(value) ? value.join(" ") : String(value ?? "");
  if (text.length > MAX_CELL_CHARACTERS) text = `${text.slice(0, MAX_CELL_CHARACTERS)}…`;
  return /^\s*[=+\-@]/.test(text) ? `'${text}` : text;
}

function saveCsv(records, fileName) {
  const columns = Object.keys(records[0] ?? { url: null });
  const line = (values) => `${values.map((value) => `"${cellText(value).replaceAll('"', '""')}"`).join(",")}\r\n`;
  const lines = records.map((record) => line(columns.map((column) => record[column])));
  // Without a byte order mark, Excel does not read the file as UTF-8.
  const file = new Blob(["\ufeff", line(columns), lines.join("")], { type: "text/csv" });
  element("a", { href: URL.createObjectURL(file), download: fileName }).click();
}

async function copyUrls(records, button) {
  const urls = new Set(records.map((record) => cellText(record.url ?? record.site)));
  const text = [...urls].join("\n");
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A report served over plain HTTP has no navigator.clipboard.
    const area = document.body.appendChild(element("textarea", { className: "unseen", value: text }));
    area.select();
    document.execCommand("copy");
    area.remove();
  }
  button.textContent = `Copied ${number(urls.size)}`;
  setTimeout(() => (button.textContent = "Copy URLs"), 2000);
}

function offerExport(toolbar, fileName, getRecords) {
  control(toolbar, "copy").onclick = ({ target }) => copyUrls(getRecords(), target);
  control(toolbar, "save").onclick = () => saveCsv(getRecords(), `${fileName}.csv`);
}

/** A table with its toolbar and pager. The address holds the rows on show, such as "26-50", under the list's name. */
class List {
  items = [];

  constructor(part, fileName, drawRow, recordOf = (item) => item) {
    Object.assign(this, { part, drawRow, name: part.dataset.at });
    offerExport(part, fileName, () => this.items.map(recordOf));
  }

  draw(items, address, printing) {
    const { part } = this;
    const [start, size] = printing ? [0, MAX_ROWS_PRINTED] : this.rangeOf(address[this.name], items.length);
    const end = Math.min(start + size, items.length);
    const whole = end - start === items.length;
    this.items = items;
    part.querySelector("tbody").replaceChildren(...items.slice(start, end).map(this.drawRow));

    const range = printing ? `The first ${number(end)} of` : `${number(start + 1)}–${number(end)} of`;
    const status = items.length ? `${whole ? "All" : range} ${number(items.length)}` : "Nothing matches.";
    for (const place of part.querySelectorAll("[role=status], .extent")) place.textContent = status;
    part.querySelector(".pager").hidden = whole;
    this.offer("previous", start > 0, Math.max(0, start - size), size);
    this.offer("next", end < items.length, end, size);

    const more = items.length > MAX_ROWS_SHOWN ? `Show ${number(MAX_ROWS_SHOWN)} at a time` : "Show all";
    const all = this.offer("all", true, 0, size > ROWS_PER_PAGE ? ROWS_PER_PAGE : MAX_ROWS_SHOWN);
    all.textContent = size > ROWS_PER_PAGE ? "Show fewer" : more;
    all.hidden = items.length <= ROWS_PER_PAGE;
  }

  rangeOf(text, total) {
    const [, first = 1, last = ROWS_PER_PAGE] = text?.match(/^([1-9]\d*)-(\d+)$/) ?? [];
    return [first <= total ? first - 1 : 0, Math.min(Math.max(last - first + 1, ROWS_PER_PAGE), MAX_ROWS_SHOWN)];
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
