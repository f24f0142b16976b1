"""Every check: its name, how grave it is, and what to do about it."""

from collections.abc import Iterable
from typing import NamedTuple

from crawler.findings import Finding, Severity

_MAX_TEXT_CHARS = 4_096  # URLs and messages quote a site that we do not trust


class Check(NamedTuple):
    severity: Severity
    title: str
    fix: str


def _error(title: str, fix: str) -> Check:
    return Check("error", title, fix)


def _warning(title: str, fix: str) -> Check:
    return Check("warning", title, fix)


CHECKS = {
    # Finding the sitemaps
    "no-sitemap": _error("No sitemap", "Build one, and name it in robots.txt."),
    "not-in-robots": _warning("Sitemap not named in robots.txt", "Add a Sitemap: line with its full URL."),
    "sitemap-unreadable": _error("Sitemap cannot be read", "Serve the whole sitemap there, or stop naming it."),
    "sitemap-blocked": _warning("robots.txt forbids the sitemap", "Allow the sitemap's path in robots.txt."),
    # Files
    "malformed-xml": _error("Malformed XML", "Write the file with an XML library, or mend that line."),
    "wrong-encoding": _error("Not UTF-8", "Save the file as UTF-8, and declare it so."),
    "wrong-namespace": _error("Wrong namespace", "Set xmlns to exactly the namespace that is named."),
    "invalid-element": _error("Unknown or repeated element", "Use the protocol's elements, in lower case."),
    "element-order": _error("Elements out of order", "Write loc, lastmod, changefreq, priority, then extensions."),
    "empty-sitemap": _error("Empty sitemap", "List at least one URL, or remove the file."),
    "empty-news-sitemap": _warning("Empty news sitemap", "Nothing, if there has been no article for two days."),
    "too-many-urls": _error("Too many URLs in one file", "Split the file, and list the parts in an index."),
    "too-large": _error("File too large", "Split it into parts under 50 MB, and list them in an index."),
    "nested-index": _error("Index inside an index", "List the sitemaps themselves, in one index."),
    "index-too-deep": _error("Indexes nested too deep to follow", "List the sitemaps themselves, in one index."),
    "too-many-sitemaps": _warning("Too many files to read", "Use fewer, fuller files, or check them in groups."),
    # Entries
    "invalid-loc": _error("Invalid URL", "Give a full, percent-encoded URL of under 2,048 characters."),
    "unescaped-loc": _warning("URL is not in ASCII", "Percent-encode the path, and write the host in Punycode."),
    "out-of-scope": _error(
        "URL outside the sitemap's scope",
        "Remove it, move the sitemap, or name the sitemap in that site's robots.txt.",
    ),
    "duplicate-loc": _error("URL listed twice", "List each URL once."),
    "invalid-lastmod": _error("Invalid lastmod", "Write 2024-01-31 or 2024-01-31T09:30:00+00:00."),
    "future-lastmod": _error("lastmod in the future", "Give the time of the last change, in the right zone."),
    "same-lastmod": _warning("Same lastmod on every page", "Give each page's own date, or leave lastmod out."),
    "invalid-changefreq": _error("Invalid changefreq", "Use always, hourly, daily, weekly, monthly, yearly or never."),
    "invalid-priority": _error("Invalid priority", "Use a number from 0.0 to 1.0, with a decimal point."),
    # Extensions
    "invalid-image": _error("Invalid image entry", "Give each image a full URL, and a page at most 1,000."),
    "invalid-video": _error("Invalid video entry", "Correct the field that is named, or leave the video out."),
    "invalid-news": _error("Invalid news entry", "Correct the field that is named, or leave the article out."),
    "stale-news": _warning("Old article in a news sitemap", "Keep only the articles of the last two days."),
    "invalid-hreflang": _error(
        "Invalid hreflang", "Use a code like en, en-GB, zh-Hant or x-default, once, with a full URL."
    ),
    "hreflang-no-self": _warning("hreflang omits the page itself", "Make each version list itself too."),
    "hreflang-no-return": _warning("hreflang without a return link", "Make the versions list each other."),
    # Against the crawl
    "listed-redirect": _error("Listed URL redirects", "List the URL that it leads to."),
    "listed-broken": _error("Listed URL is broken", "Restore the page, or take it out of the sitemap."),
    "listed-noindex": _error("Listed URL is noindex", "Remove the noindex, or take it out of the sitemap."),
    "listed-non-canonical": _error("Listed URL is not canonical", "List the canonical URL instead."),
    "listed-blocked": _error("Listed URL is blocked", "Allow it in robots.txt, or take it out of the sitemap."),
    "blocked-for-google": _warning("Listed URL is blocked for Google", "Check the rules for Googlebot in robots.txt."),
    "missing-page": _warning("Page missing from the sitemap", "Add it, or mark it noindex."),
    "orphan-page": _warning("Nothing links to a listed page", "Link to it, or take it out of the sitemap."),
    "broken-link": _warning("Broken link", "Correct or remove the link, or restore its target."),
    "redirect-chain": _warning("Chain of redirects", "Link to the final URL, and redirect straight to it."),
    "soft-404": _warning("Error page that answers 200", "Answer 404 or 410, or restore the page."),
    "duplicate-content": _warning("Same content at two URLs", "Redirect one, or name the other as its canonical."),
    "lastmod-mismatch": _warning("lastmod at odds with the page", "Take both dates from the same source."),
    "broken-canonical": _warning("Broken canonical", "Point it at the page itself, or at a page that works."),
    "page-cut": _warning("Page read only in part", "Split the page, or close its elements."),
    "unverified": _warning("Could not be verified", "Try again later, or with a lower --rate."),
}


def finding(
    check: str,
    url: str,
    message: str,
    *,
    file: str | None = None,
    line: int | None = None,
    found_on: Iterable[str] = (),
) -> Finding:
    severity, _, fix = CHECKS[check]
    url, message = url[:_MAX_TEXT_CHARS], message[:_MAX_TEXT_CHARS]
    return Finding(check, severity, url, message, fix, file, line, tuple(found_on))
