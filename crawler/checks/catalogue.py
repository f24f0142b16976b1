"""Every check: its name, how grave it is, why it matters and what to do about it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from crawler.findings import Finding, Severity

MAX_FINDINGS_PER_CHECK = 100_000
_MAX_TEXT_CHARS = 4_096  # URLs and messages quote a site that we do not trust


class Check(NamedTuple):
    """A kind of fault, in words for a site's owner."""

    severity: Severity
    title: str
    why: str
    fix: str  # for one finding
    step: str  # the same for all of them, to follow "First," in a verdict


# fmt: off
OF_SITEMAPS = {
    # Finding the sitemaps
    "no-sitemap": Check("error", "No sitemap",
        "Search engines must find every page by links, and are not told when one changes.",
        "Build one, and name it in robots.txt.",
        "build one"),
    "not-in-robots": Check("warning", "Sitemap not named in robots.txt",
        "A search engine that was not given its address may never find it.",
        "Add a Sitemap: line with its full URL.",
        "name the sitemap in robots.txt"),
    "sitemap-unreadable": Check("error", "Sitemap cannot be read",
        "Search engines learn nothing from it.",
        "Serve the whole sitemap there, or stop naming it.",
        "repair the sitemap files that cannot be read"),
    "sitemap-blocked": Check("warning", "robots.txt forbids the sitemap",
        "Search engines obey robots.txt, and may not fetch it.",
        "Allow the sitemap's path in robots.txt.",
        "allow the sitemap in robots.txt"),
    # Files
    "malformed-xml": Check("error", "Malformed XML",
        "A search engine may stop reading at the fault, or refuse the whole file.",
        "Write the file with an XML library, or mend that line.",
        "mend the sitemap's XML"),
    "wrong-encoding": Check("error", "Not UTF-8",
        "Addresses with accents or other scripts may be misread.",
        "Save the file as UTF-8, and declare it so.",
        "save the sitemap as UTF-8"),
    "wrong-namespace": Check("error", "Wrong namespace",
        "Search engines may not recognise the file, or that part of it.",
        "Set xmlns to exactly the namespace that is named.",
        "correct the sitemap's namespace"),
    "invalid-element": Check("error", "Unknown or repeated element",
        "Search engines skip what they do not know, so what it says is lost.",
        "Use the protocol's elements, in lower case.",
        "correct the sitemap's elements"),
    "element-order": Check("warning", "Elements out of order",
        "Search engines read it all the same, but strict validators refuse the file.",
        "Write loc, lastmod, changefreq, priority, then extensions.",
        "put the sitemap's elements in order"),
    "empty-sitemap": Check("error", "Empty sitemap",
        "Search engines report an empty sitemap as an error.",
        "List at least one URL, or remove the file.",
        "fill or remove the empty sitemap files"),
    "empty-news-sitemap": Check("warning", "Empty news sitemap",
        "Google News finds no articles in it.",
        "Nothing, if there has been no article for two days.",
        "see why the news sitemap is empty"),
    "too-many-urls": Check("error", "Too many URLs in one file",
        "Search engines may refuse a file that is over the limit.",
        "Split the file, and list the parts in an index.",
        "split the sitemap"),
    "too-large": Check("error", "File too large",
        "Search engines may refuse a file that is over the limit.",
        "Split it into parts under 50 MB, and list them in an index.",
        "split the sitemap"),
    "nested-index": Check("error", "Index inside an index",
        "Google does not follow an index inside an index.",
        "List the sitemaps themselves, in one index.",
        "list all the sitemap files in one index"),
    "index-too-deep": Check("error", "Indexes nested too deep to follow",
        "No search engine will reach the pages at the bottom.",
        "List the sitemaps themselves, in one index.",
        "list all the sitemap files in one index"),
    "too-many-sitemaps": Check("warning", "Too many files to read",
        "The rest of the files were not checked.",
        "Use fewer, fuller files, or check them in groups.",
        "use fewer sitemap files"),
    # Entries
    "invalid-loc": Check("error", "Invalid URL",
        "Search engines skip the entry, or ask for another address than was meant.",
        "Give a full, percent-encoded URL of under 2,048 characters.",
        "correct the invalid URLs"),
    "unescaped-loc": Check("warning", "URL is not in ASCII",
        "The protocol asks for ASCII, and some readers garble anything else.",
        "Percent-encode the path, and write the host in Punycode.",
        "percent-encode the URLs"),
    "fragment-loc": Check("warning", "URL has a #fragment",
        "Search engines drop the fragment, so it is no page of its own.",
        "List the page once, without the # and what follows it.",
        "take the #fragments off the URLs"),
    "double-slash-loc": Check("warning", "URL has a doubled slash",
        "To search engines it is another URL than the one with a single slash.",
        "Join the site's address and the path with one slash.",
        "take the doubled slashes out of the URLs"),
    "out-of-scope": Check("error", "URL outside the sitemap's scope",
        "Search engines ignore URLs that the sitemap has no authority over.",
        "Remove it, move the sitemap, or name the sitemap in that site's robots.txt.",
        "remove the URLs that are outside the sitemap's scope"),
    "duplicate-loc": Check("error", "URL listed twice",
        "The entries may disagree, and they inflate the count of submitted pages.",
        "List each URL once.",
        "list each URL only once"),
    "invalid-lastmod": Check("error", "Invalid lastmod",
        "Search engines ignore the date, so changes are noticed later.",
        "Write 2024-01-31 or 2024-01-31T09:30:00+00:00.",
        "correct the invalid dates"),
    "future-lastmod": Check("error", "lastmod in the future",
        "Search engines stop trusting a site's dates when they cannot be true.",
        "Give the time of the last change, in the right zone.",
        "correct the dates that are in the future"),
    "ancient-lastmod": Check("warning", "lastmod from before the web",
        "Search engines stop trusting a site's dates when they cannot be true.",
        "Give the time of the last change, or leave lastmod out.",
        "correct the dates from before the web"),
    "same-lastmod": Check("warning", "Same lastmod on every page",
        "A date that every page has tells search engines nothing of what changed.",
        "Give each page's own date, or leave lastmod out.",
        "give each page its own date"),
    "stale-index": Check("warning", "Index dates a file before its pages",
        "Search engines take the file for unchanged, and do not read its new dates.",
        "Give each file in the index the time when it last changed, or leave lastmod out.",
        "correct the dates in the index"),
    "invalid-changefreq": Check("error", "Invalid changefreq",
        "Search Console and validators report it as an error.",
        "Use always, hourly, daily, weekly, monthly, yearly or never.",
        "correct the changefreq values"),
    "invalid-priority": Check("error", "Invalid priority",
        "Search Console and validators report it as an error.",
        "Use a number from 0.0 to 1.0, with a decimal point.",
        "correct the priority values"),
    # Extensions
    "invalid-image": Check("error", "Invalid image entry",
        "Search engines skip the image.",
        "Give each image a full URL, and a page at most 1,000.",
        "correct the image entries"),
    "invalid-video": Check("error", "Invalid video entry",
        "Search engines skip the video.",
        "Correct the field that is named, or leave the video out.",
        "correct the video entries"),
    "invalid-news": Check("error", "Invalid news entry",
        "Google News skips the article.",
        "Correct the field that is named, or leave the article out.",
        "correct the news entries"),
    "stale-news": Check("warning", "Old article in a news sitemap",
        "Google News takes only the articles of the last two days.",
        "Keep only the articles of the last two days.",
        "take the old articles out of the news sitemap"),
    "invalid-hreflang": Check("error", "Invalid hreflang",
        "Search engines ignore it, and may show visitors the wrong language.",
        "Use a code like en, en-GB, zh-Hant or x-default, once, with a full URL.",
        "correct the hreflang links"),
    "hreflang-no-self": Check("warning", "hreflang omits the page itself",
        "Search engines may ignore the page's language versions.",
        "Make each version list itself too.",
        "make each language version name itself"),
    "hreflang-no-return": Check("warning", "hreflang without a return link",
        "Search engines ignore a language version that is not confirmed from both sides.",
        "Make the versions list each other.",
        "make the language versions name each other"),
}
_OF_SITES = {
    "listed-redirect": Check("error", "Listed URL redirects",
        "Search engines index the target, and trust the sitemap less.",
        "List the URL that it leads to.",
        "replace the URLs that redirect"),
    "listed-broken": Check("error", "Listed URL is broken",
        "Search engines are sent to a page that is not there, and trust the sitemap less.",
        "Restore the page, or take it out of the sitemap and correct any links to it.",
        "remove or restore the broken URLs"),
    "listed-noindex": Check("error", "Listed URL is noindex",
        "The sitemap asks for a page to be indexed that itself refuses.",
        "Remove the noindex, or take it out of the sitemap.",
        "take the noindex pages out of the sitemap"),
    "listed-non-canonical": Check("error", "Listed URL is not canonical",
        "The sitemap and the site disagree on the page's address, so search engines must guess.",
        "List the canonical URL instead.",
        "list each page by its canonical URL"),
    "listed-blocked": Check("error", "Listed URL is blocked",
        "Search engines are sent to a page that they may not read.",
        "Allow it in robots.txt, or take it out of the sitemap.",
        "allow or remove the URLs that robots.txt forbids"),
    "listed-not-a-page": Check("warning", "Listed URL is not a page",
        "Data, scripts and media files do not show as pages in search results.",
        "Take it out of the sitemap.",
        "take out the URLs that are not pages"),
    "listed-form": Check("warning", "Listed URL is a sign-in form or the like",
        "A sign-in form, a basket or a search box is nothing to find in a search.",
        "Take it out of the sitemap.",
        "take the sign-in forms and baskets out of the sitemap"),
    "blocked-for-google": Check("warning", "Listed URL is blocked for Google",
        "Google is sent to a page that it may not read.",
        "Check the rules for Googlebot in robots.txt.",
        "see why robots.txt forbids pages to Google"),
    "missing-page": Check("warning", "Page missing from the sitemap",
        "Search engines find these pages, and their changes, later than the others.",
        "Add it, or mark it noindex.",
        "add the missing pages"),
    "orphan-page": Check("warning", "Nothing links to a listed page",
        "Visitors cannot get there, and search engines rank a page low that nothing links to.",
        "Link to it, or take it out of the sitemap.",
        "link to the pages that nothing links to"),
    "broken-link": Check("warning", "Broken link",
        "Visitors and search engines who follow the link reach an error.",
        "Correct or remove the link, or restore its target.",
        "mend the broken links"),
    "redirect-chain": Check("warning", "Chain of redirects",
        "Each redirect slows visitors down, and search engines follow only so many.",
        "Link to the final URL, and redirect straight to it.",
        "shorten the chains of redirects"),
    "soft-404": Check("warning", "Error page that answers 200",
        "Search engines spend their visits on it, and may show the error page in results.",
        "Answer 404 or 410, or restore the page.",
        "make the error pages answer 404"),
    "empty-page": Check("warning", "Page without content",
        "Search engines treat an empty page as an error, and do not index it.",
        "Give it content, or mark it noindex and take it out of the sitemap.",
        "fill or remove the empty pages"),
    "crawler-trap": Check("warning", "Endless run of pages",
        "Search engines spend their visits there, and reach the real pages later.",
        "Stop linking past the last real page, or forbid these URLs in robots.txt.",
        "end the endless runs of pages"),
    "duplicate-content": Check("warning", "Same content at two URLs",
        "Search engines show only one of the two, and may choose the wrong one.",
        "Redirect one, or name the other as its canonical.",
        "give the copies of each page one canonical URL"),
    "lastmod-mismatch": Check("warning", "lastmod at odds with the page",
        "Search engines stop trusting a site's dates when they disagree.",
        "Take both dates from the same source.",
        "make the sitemap's dates agree with the pages"),
    "broken-canonical": Check("warning", "Broken canonical",
        "Search engines must guess the page's address, and may drop it.",
        "Point it at the page itself, or at a page that works.",
        "correct the broken canonicals"),
    "canonical-in-body": Check("warning", "Canonical outside the head",
        "Search engines take a canonical only from the head, so they may index every variant of the page.",
        "Send <link rel=canonical> inside <head>. If the framework streams metadata, turn that off.",
        "move the canonicals into the head"),
    "noindex-canonical": Check("warning", "Canonical is a noindex page",
        "Neither the page nor its canonical will be indexed.",
        "Point the canonical at the page itself, or remove the noindex.",
        "correct the canonicals that name noindex pages"),
    "broken-hreflang": Check("warning", "hreflang names a page that cannot be indexed",
        "Search engines ignore that language version.",
        "Name the address under which the version is indexed, or remove the link.",
        "correct the hreflang links"),
    "broken-media": Check("warning", "Dead image or video",
        "Search engines cannot show it, and Search Console reports it.",
        "Restore the file, or take it out of the sitemap.",
        "restore or remove the dead images and videos"),
    "page-cut": Check("warning", "Page read only in part",
        "Search engines too stop reading a page that is this large.",
        "Split the page, or close its elements.",
        "make the largest pages smaller"),
    "many-addresses": Check("warning", "One page under many addresses",
        "Search engines spend their visits on copies of one page, such as a sign-in form.",
        "Mark the links to it nofollow, or forbid its path in robots.txt.",
        "keep search engines off the copies of one page"),
    "redirect-to-port": Check("warning", "Redirect to another port",
        "To search engines another port is another site, and visitors often cannot reach it.",
        "Have the server name the public address in redirects. In nginx, that is absolute_redirect off.",
        "take the port out of the redirects"),
    "needs-cookie": Check("warning", "Page needs a cookie",
        "Search engines send no cookies, so they meet a redirect without end and never see the page.",
        "Serve the page to a visitor who has no cookie.",
        "serve the pages without a cookie"),
    "unverified": Check("warning", "Could not be verified",
        "If search engines get the same answer, they cannot index it.",
        "Open it in a browser. If it fails there too, ask the host why.",
        "try the URLs that could not be verified"),
}
CHECKS = OF_SITEMAPS | _OF_SITES

_TWO_URLS = "To search engines these are two URLs, so they must guess which one to index."
_EVERYWHERE = ", and use it in the sitemap, links, canonicals and redirects alike."
# A finding's cause is its check, unless one of these says better what is to be done.
CAUSES = CHECKS | {
    "scheme": Check("warning", "The same pages go by both http and https", _TWO_URLS,
        f"Choose one scheme, https if the site has it{_EVERYWHERE}",
        "choose between http and https"),
    "www": Check("warning", "The same pages go with and without www.", _TWO_URLS,
        f"Choose the host with www. or the one without{_EVERYWHERE}",
        "choose between the host with www. and the one without"),
    "doubled slash": CHECKS["double-slash-loc"],
    "trailing slash": Check("warning", "The same pages go with and without a trailing slash", _TWO_URLS,
        f"Choose the form with the trailing slash or the one without{_EVERYWHERE}",
        "write each URL with its trailing slash or without, but not both"),
    "file ending": Check("warning", "The same pages go with and without .html or index.html", _TWO_URLS,
        f"Choose the form with the ending or the one without{_EVERYWHERE}",
        "write each URL with its ending or without, but not both"),
    "letter case": Check("warning", "The same pages go by different letter case", _TWO_URLS,
        f"Choose one spelling, best in lower case{_EVERYWHERE}",
        "write each URL in one letter case"),
    "parameter": Check("warning", "The same pages go with and without a parameter", _TWO_URLS,
        f"Choose the form with the parameter or the one without{_EVERYWHERE}",
        "write each URL with its parameter or without, but not both"),
    "feed date": CHECKS["invalid-lastmod"]._replace(title="Invalid date in a feed",
        fix="Write it as Wed, 31 Jan 2024 09:30:00 GMT."),
}
# fmt: on


def finding(
    check: str,
    url: str,
    message: str,
    *,
    file: str | None = None,
    line: int | None = None,
    found_on: Iterable[str] = (),
    links_in: int = 0,
    cause: str | None = None,
    refers_to: str | None = None,
) -> Finding:
    url, message, found_on, cause = url[:_MAX_TEXT_CHARS], message[:_MAX_TEXT_CHARS], tuple(found_on), cause or check
    severity, fix = CHECKS[check].severity, CAUSES[cause].fix
    links_in = links_in or len(found_on)
    return Finding(check, severity, url, message, fix, file, line, found_on, links_in, cause, refers_to=refers_to)


class Findings:
    """A collection of findings in bounded memory. Past a limit for each check, one finding counts the rest."""

    def __init__(self, findings: Iterable[Finding] = ()) -> None:
        self._kept: list[Finding] = []
        self._counts: Counter[str] = Counter()
        self._first_omitted: dict[str, Finding] = {}
        self.extend(findings)

    def extend(self, findings: Iterable[Finding]) -> None:
        for found in findings:
            self._counts[found.check] += 1
            if self._counts[found.check] <= MAX_FINDINGS_PER_CHECK:
                self._kept.append(found)
            else:
                self._first_omitted.setdefault(found.check, found)

    def __iter__(self) -> Iterator[Finding]:
        yield from self._kept
        for check, found in self._first_omitted.items():
            count = self._counts[check] - MAX_FINDINGS_PER_CHECK
            yield replace(found, message=f"{count:,} more findings of this kind, from this one on.", count=count)
