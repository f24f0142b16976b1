// Writes the phrases for relative times, from the Unicode CLDR data that Node's Intl holds:
//     node tools/relative_times.mjs > crawler/parse/relative_times.json
const LANGUAGES = `af ar az be bg bn bs ca cs cy da de el en es et eu fa fi fil fr ga gl gu he hi hr hu hy id is it ja ka kk
  km kn ko lt lv mk ml mn mr ms my nb ne nl nn no pa pl pt pt-PT ro ru si sk sl sq sr sr-Latn sv sw ta te th tr uk ur uz vi
  zh zh-Hant`.split(/\s+/);
const UNITS = ["second", "minute", "hour", "day", "week", "month", "year"];
const PLURALS = [0, 1, 2, 3, 5, 7, 11, 21, 100];

function phrases(sign) {
  const byLanguage = {};
  for (const language of LANGUAGES) {
    const found = (byLanguage[language.split("-")[0]] ??= new Set());
    const add = (style, numeric, amount, unit) => {
      const parts = new Intl.RelativeTimeFormat(language, { style, numeric }).formatToParts(sign * amount, unit);
      const phrase = parts.map((part) => (part.type === "integer" ? "{0}" : part.value)).join("");
      if (!/^\W*[-+\u2212]/.test(phrase)) found.add(phrase.replace(/\s/g, " ").replace(/\.$/, ""));
    };
    for (const unit of UNITS) {
      for (const style of sign < 0 ? ["long", "short", "narrow"] : ["long"]) {
        PLURALS.forEach((amount) => add(style, "always", amount, unit));
      }
    }
    for (const unit of UNITS.slice(3)) add("long", "auto", 1, unit);
    for (const days of sign < 0 ? [2, 0] : [2]) add("long", "auto", days, "day");
  }
  return Object.fromEntries(Object.entries(byLanguage).map(([code, found]) => [code, [...found].join("|")]));
}

const credit = `From the Unicode CLDR ${process.versions.cldr}, © Unicode, Inc., under the Unicode License v3.`;
console.log(JSON.stringify({ credit, past: phrases(-1), future: phrases(1) }, null, 1));
