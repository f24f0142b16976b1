"""Sites that answer 200 for what is missing, and real pages that read like errors."""

from benchmarks.accuracy.kit import Page, items, link, site, table
from benchmarks.accuracy.server import Reply


@site("endless", "th", semantic=False)
def soft_404s(s):
    """Withdrawn articles answer 200, name the URL, and suggest other articles at random."""
    articles = s.articles("/khao/{slug}", 200)
    s.section("/khao", "ข่าว", articles)
    for n, article in enumerate(articles[:150]):
        article.body += link(f"/khao/{s.slug(('gone', n))}", s.title(("gone", n)))

    def missing(request):
        return Page(
            s.labels["missing"], f"<p>{request.path} ถูกลบแล้ว</p>{items(s.random(s.requests).sample(articles, 5))}"
        )

    s.missing = missing


@site("endless", "es")
def soft_404s_by_section(s):
    """The site has a true 404, but each of three sections has a false one of its own."""
    messages = {"piso": "El anuncio {} ya no está disponible.", "agente": "Perfil no encontrado.", "zona": ""}
    for name in messages:
        pages = s.articles(f"/{name}/{{n}}", 60, 2)
        s.section(f"/{name}s", f"{name.title()}s", pages)
        for n, page in enumerate(pages[:40]):
            page.body += link(f"/{name}/{n * 3 + 100}", "Ver también")

    @s.route(f"/({'|'.join(messages)})/([^/]+)")
    def missing(request, name, key):
        return s.page(request.path) or Page(name.title(), f"<p>{messages[name].format(key)}</p>")


@site("real")
def about_errors(s):
    """Help pages whose subjects are errors, logging in and searching."""
    subjects = ["404 Not Found", "Page not found", "No results", "Log in", "Access denied", "Print view", "Empty cart"]
    pages = [
        s.add(f"/help/{subject.lower().replace(' ', '-')}/{n}", f"{subject}: {s.title(n, 2)}", s.prose((subject, n), 1))
        for subject in subjects
        for n in range(15)
    ]
    pages += [s.add(f"/{name}", name.title(), s.prose(name)) for name in ("404", "search", "calendar", "cart", "sort")]
    s.section("/help", "Help", pages)


@site("endless", "th", semantic=False)
def php_warnings_for_lost_rows(s):
    """Products link to the next number and the last, and a missing row gives warnings and a blank product."""
    kept = [n for n in range(1, 330) if s.random(n).random() < 0.5]
    products = {n: link(f"/product_detail.php?pid={n}", s.title(n)) for n in kept}
    s.real.update(f"/product_detail.php?pid={n}" for n in kept)
    s.section("/product.php", "สินค้า", list(products.values()), 24)

    @s.route("/product_detail.php")
    def product(request):
        n = request.number("pid", 0)
        steps = link(f"?pid={n - 1}", s.labels["previous"]) + " " + link(f"?pid={n + 1}", s.labels["next"])
        name, price, picture = (s.title(n), 90 + 7 * n, f"{n}.jpg") if n in products else ("", 0, "")
        facts = table([("รหัสสินค้า", f"P{n:05}"), ("ชื่อสินค้า", name), ("ราคา", f"{price}.00 บาท")])
        page = Page("รายละเอียดสินค้า", f'<img src="/upload/{picture}">{facts}{steps}')
        if n in products:
            return page
        warning = "<br><b>Warning</b>: Trying to access array offset on null in <b>product_detail.php</b> on line "
        return Reply("".join(f"{warning}<b>{line}</b><br>" for line in (14, 15, 16)) + s.frame(request, page))


@site("real", "ar")
def withdrawn_ads_with_suggestions(s):
    """A classifieds site where a deleted ad answers 200 with one line of apology and eight other ads."""
    ads = {n: s.add(f"/ad/{n}", s.title(n, 4)) for n in range(7000, 7240) if n % 4}

    def suggestions(key):
        chosen = s.random(key).sample(sorted(ads), 8)
        return "<h2>إعلانات مشابهة</h2>" + items(f"{ads[n]} <p>{s.sentence(n)}</p> {n % 97 * 50} ريال" for n in chosen)

    for n, ad in ads.items():
        older = link(f"/ad/{n - 1}", "الإعلان السابق")
        ad.body = f"<p>{s.sentence(n)}</p><p>{n % 97 * 50} ريال</p><p>جوال 055{n * 731}</p>{older}{suggestions(n)}"
    s.section("/haraj", "كل الإعلانات", list(ads.values()))

    @s.route(r"/ad/(\d+)")
    def withdrawn(_, n):
        if int(n) in ads:
            return None
        return Page("الإعلان غير موجود", f"<p>عذراً، تم حذف الإعلان رقم {n} أو انتهت صلاحيته.</p>{suggestions(n)}")


@site("real", semantic=False)
def javadoc_exceptions_that_say_not_found(s):
    """A Javadoc of stock exception classes named for missing things, whose Use pages mostly have nothing to show."""
    nouns = ("Page", "Resource", "User", "File", "Record", "Session", "Document", "Result")
    faults = ("NotFound", "AccessDenied", "Expired", "Unavailable", "Gone")
    packages = []
    for area in ("core", "web", "store"):
        base, classes = f"/apidocs/org/acme/{area}", []
        for n, (noun, fault) in enumerate((noun, fault) for noun in nouns for fault in faults):
            name = f"{noun}{fault}Exception"
            use = f"{base}/class-use/{name}.html"
            said = f"The requested {noun.lower()} was not found." if fault == "NotFound" else ""
            body = items([link(f"{base}/package-summary.html", "Package"), link(use, "Use")])
            body += f"<p>org.acme.{area}</p><pre>public class {name} extends RuntimeException</pre><div>{said}</div>"
            body += "<h3>Constructor Summary</h3>" + table([[f"{name}()"], [f"{name}(String message)"]])
            body += "<h3>Methods inherited from class java.lang.Throwable</h3><code>addSuppressed, fillInStackTrace, "
            body += "getCause, getLocalizedMessage, getMessage, getStackTrace, initCause, printStackTrace</code>"
            classes.append(s.add(f"{base}/{name}.html", f"Class {name}", body))
            if n % 7 == 0:
                thrower = table([("void", f"{s.word(n).capitalize()}Service.{s.word(n + 50)}()", s.sentence(use, 6))])
                s.add(use, f"Uses of Class org.acme.{area}.{name}", f"<p>Methods that throw {classes[-1]}</p>{thrower}")
        packages.append(s.add(f"{base}/package-summary.html", f"Package org.acme.{area}", items(classes)))
    s.section("/apidocs/overview-summary.html", "API", packages)

    @s.route(r"/apidocs/org/acme/(\w+)/class-use/(\w+)\.html")
    def unused(r, area, name):
        if s.page(r.path) or not s.page(r.path.replace("class-use/", "")):
            return None
        return Page(f"Uses of Class org.acme.{area}.{name}", f"<div>No usage of org.acme.{area}.{name}</div>")


@site("real", "ar")
def ignored_slugs(s):
    """Only the number in a URL counts, so made-up words give a real article; any other URL gives the home page."""
    articles = s.articles("/news/{n}/{slug}", 300)
    s.section("/news", "الأخبار", articles)
    s.route(r"/news/([1-9]\d*)/.*")(lambda _, n: articles[int(n) - 1] if int(n) <= len(articles) else None)
    s.missing = lambda _: s.home
