"""The listed pages that belong in a news sitemap."""

from collections import Counter
from datetime import datetime
from heapq import nlargest
from operator import attrgetter

from crawler.checks.findings import finding
from crawler.findings import Finding
from crawler.parse.article import without_site_name
from crawler.parse.dates import parse_stated, timestamp_of
from crawler.robots.policy import RobotsPolicy
from crawler.sitemap.dates import is_future, is_old_news
from crawler.sitemap.entry import MAX_NEWS_PER_FILE, Entry, News, news_language
from crawler.store.crawl_result import Reason
from crawler.store.view import View


def news_entries(
    view: View, robots: RobotsPolicy, publication: str, now: datetime, findings: list[Finding]
) -> list[Entry]:
    """The newest articles, in the order of their URLs. Those that cannot be listed go into `findings`."""
    articles, languages = [], Counter[str | None]()
    allows = robots.allows_google("googlebot-news")
    for url_id, record in view.records():
        if (page := record.page) and view.result.reason(url_id) is Reason.LISTED:
            languages[page.language] += 1
            is_welcome = not page.not_for_news and allows(view.store.names[url_id])
            if page.published and _is_fresh(page.published, now) and is_welcome:
                articles.append((timestamp_of(page.published), view.url(url_id, record), page.published, page))
    usual_language = next(filter(None, (news_language(tag) for tag, _ in languages.most_common())), None)
    entries = []
    for _, url, published, page in nlargest(MAX_NEWS_PER_FILE, articles, key=lambda article: article[:2]):
        language = news_language(page.language) or usual_language
        if language and (headline := without_site_name(page.headline, publication)):
            entries.append(Entry(url, news=News(publication, language, parse_stated(published), headline)))
        else:
            lack = "headline" if language else 'language, as in <html lang="en">'
            findings.append(finding("invalid-news", url, f"Left out of the news sitemap: it states no {lack}."))
    return sorted(entries, key=attrgetter("loc"))


def _is_fresh(published: str, now: datetime) -> bool:
    moment = parse_stated(published)
    return not (is_old_news(moment, now) or is_future(moment, now))
