// The page: it draws what the address asks for. Of several sites, each is read only once it is opened.

const ranking = document.querySelector(".ranking");
const articles = [...document.querySelectorAll(".site")];
const views = new Map();

function viewsOf(article) {
  const site = new Site(article.dataset.site);
  const items = [...article.querySelectorAll(".files li")];
  const files = items.map((item) => ({ url: item.textContent }));
  items.forEach((item) => item.replaceChildren(site.link(item.textContent)));
  if (files.length) offerExport(article.querySelector(".about"), `${site.host}-files`, () => files);
  return [...article.querySelectorAll(".causes, .explorer")].map((section) =>
    (section.matches(".causes") ? causesView : explorerView)(section, site),
  );
}

const chosenArticle = () => articles[ranking ? readAddress().site - 1 : 0];

/** The ranking of several sites is printed with all of them. */
function draw(printing = false) {
  const chosen = chosenArticle();
  if (ranking) ranking.hidden = Boolean(chosen);
  for (const article of articles) {
    article.hidden = chosen ? article !== chosen : !printing;
    if (article.hidden) continue;
    if (!views.has(article)) views.set(article, viewsOf(article));
    for (const view of views.get(article)) view(readAddress(), printing);
  }
}

/** A new address takes the reader to its part. On Back or a reload, the browser knows where they were. */
function arrive() {
  draw();
  if (history.state) return;
  history.replaceState("seen", "");
  const parts = [...(chosenArticle()?.querySelectorAll("[data-at]") ?? [])];
  const part = parts.find(({ dataset }) => dataset.at === readAddress().at);
  if (part) reveal(part);
  else scrollTo(0, 0);
}

if (ranking) offerExport(ranking, "sites", () => readRecords(ranking));
for (const link of document.querySelectorAll('a[href^="#"]')) {
  link.onclick = (event) => {
    event.preventDefault();
    history.pushState(null, "", addressOf(link.getAttribute("href")));
    arrive();
  };
}
window.onpopstate = arrive;
window.onbeforeprint = () => draw(true);
window.onafterprint = () => draw();
arrive();
