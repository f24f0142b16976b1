// Text and URLs on the page. A site's text only ever enters it as text nodes.

const number = new Intl.NumberFormat("en").format;
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

const small = (...children) => element("small", {}, ...children);

/** The records of a part of the page: JSON arrays, the first of which names the columns. */
function readRecords(part) {
  const [columns, ...lines] = JSON.parse(part.querySelector(":scope > script").textContent);
  const blank = Object.fromEntries(columns.map((column) => [column, null]));
  return lines.map((line) => {
    const record = { ...blank };
    for (let index = 0; index < line.length; index++) record[columns[index]] = line[index];
    return record;
  });
}

/** Spells out escaped letters, so that /th%C3%A9 reads, and is found, as /thé. */
function readable(text) {
  const spell = (escapes) => {
    try {
      const letters = decodeURIComponent(escapes);
      return /^[\p{L}\p{M}\p{N}]+$/u.test(letters) ? letters : escapes;
    } catch {
      return escapes; // not UTF-8
    }
  };
  return text.includes("%") ? text.replace(/(?:%[89a-f][\da-f])+/gi, spell) : text;
}

/** How one site's URLs read, everywhere: its own as paths, and only web addresses as links. */
class Site {
  constructor(url) {
    this.origin = url.match(/^https?:\/\/[^/]+/)?.[0];
    this.root = `${this.origin}/`;
    this.host = this.origin?.split("//")[1] ?? "sitemap";
  }

  path(url) {
    return readable(url.startsWith(this.root) ? url.slice(this.origin.length) : url);
  }

  link(url) {
    const isWeb = /^https?:\/\//i.test(url);
    return element(isWeb ? "a" : "span", isWeb ? { href: url, target: "_blank" } : {}, this.path(url));
  }

  /** A sentence about `url`. If that is on another origin, the site's own is the point, and stays. */
  sentence(text, url) {
    return readable(url.startsWith(this.root) ? text.replaceAll(` ${this.root}`, " /") : text);
  }
}
