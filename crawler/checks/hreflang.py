"""The rules for a page's versions in other languages, whether a sitemap or the pages declare them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from crawler.checks.findings import finding
from crawler.checks.spelling import difference, respelt
from crawler.findings import Finding
from crawler.sitemap.entry import Alternate
from crawler.urls.loc import is_full_url

# ISO 639-1
_LANGUAGES = """
aa ab ae af ak am an ar as av ay az ba be bg bh bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de dv dz ee
el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia id ie ig ii ik io is
it iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu lv mg mh mi mk ml mn mr ms
mt my na nb nd ne ng nl nn no nr nv ny oc oj om or os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk
sl sm sn so sq sr ss st su sv sw ta te tg th ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi
yo za zh zu
"""
# ISO 15924
_SCRIPTS = """
adlm afak aghb ahom arab aran armi armn avst bali bamu bass batk beng bhks blis bopo brah brai bugi buhd
cakm cans cari cham cher cirt copt cprt cyrl cyrs deva dsrt dupl egyd egyh egyp elba ethi geok geor glag
goth gran grek gujr guru hanb hang hani hano hans hant hatr hebr hira hluw hmng hrkt hung inds ital jamo
java jpan jurc kali kana khar khmr khoj kitl kits knda kore kpel kthi lana laoo latf latg latn leke lepc
limb lina linb lisu loma lyci lydi mahj mand mani marc maya mend merc mero mlym modi mong moon mroo mtei
mult mymr narb nbat newa nkgb nkoo nshu ogam olck orkh orya osge osma palm pauc perm phag phli phlp phlv
phnx piqd plrd prti rjng roro runr samr sara sarb saur sgnw shaw shrd sidd sind sinh sora sund sylo syrc
syre syrj syrn tagb takr tale talu taml tang tavt telu teng tfng tglg thaa thai tibt tirh ugar vaii visp
wara wole xpeo xsux yiii
"""
# ISO 3166-1
_REGIONS = """
ad ae af ag ai al am ao aq ar as at au aw ax az ba bb bd be bf bg bh bi bj bl bm bn bo bq br bs bt bv bw by
bz ca cc cd cf cg ch ci ck cl cm cn co cr cu cv cw cx cy cz de dj dk dm do dz ec ee eg eh er es et fi fj fk
fm fo fr ga gb gd ge gf gg gh gi gl gm gn gp gq gr gs gt gu gw gy hk hm hn hr ht hu id ie il im in io iq ir
is it je jm jo jp ke kg kh ki km kn kp kr kw ky kz la lb lc li lk lr ls lt lu lv ly ma mc md me mf mg mh mk
ml mm mn mo mp mq mr ms mt mu mv mw mx my mz na nc ne nf ng ni nl no np nr nu nz om pa pe pf pg ph pk pl pm
pn pr ps pt pw py qa re ro rs ru rw sa sb sc sd se sg sh si sj sk sl sm sn so sr ss st sv sx sy sz tc td tf
tg th tj tk tl tm tn to tr tt tv tw tz ua ug um us uy uz va vc ve vg vi vn vu wf ws ye yt za zm zw
"""
_CODE = re.compile(
    "x-default|(?:{})(?:-(?:{}))?(?:-(?:{}))?".format(
        *("|".join(codes.split()) for codes in (_LANGUAGES, _SCRIPTS, _REGIONS))
    )
)


def is_valid_code(hreflang: str) -> bool:
    """A language, then perhaps a script, then perhaps a region; or x-default."""
    return _CODE.fullmatch(hreflang.lower()) is not None


class Hreflangs:
    """The hreflang links of a site's pages.

    It takes pages one by one, and in the end knows which links are not returned.

    URLs are compared as text, so give them all in one spelling.
    """

    def __init__(self) -> None:
        self._pages: dict[str, tuple[frozenset[str], str | None, int | None]] = {}
        self._groups: dict[frozenset[str], frozenset[str]] = {}  # the versions of a page share one set

    def add(
        self, url: str, alternates: Sequence[Alternate], *, file: str | None = None, line: int | None = None
    ) -> list[Finding]:
        """Notes a page's alternates, and returns the faults that show in them alone."""
        if not alternates:
            return []
        found = [finding("invalid-hreflang", url, fault, file=file, line=line) for fault in _faults(alternates)]
        hrefs = frozenset(alternate.href for alternate in alternates)
        if url not in hrefs:
            fault = finding("hreflang-no-self", url, "The page is not among its own alternates.", file=file, line=line)
            found.append(_by_spelling(fault, hrefs))
        self._pages[url] = self._groups.setdefault(hrefs, hrefs), file, line
        return found

    def unreturned(self, was_seen: Callable[[str], bool]) -> Iterator[Finding]:
        """`was_seen` tells a page that has no alternates from one of which nothing is known."""
        for url, (hrefs, file, line) in self._pages.items():
            for href in sorted(hrefs - {url}):
                other = self._pages.get(href)
                if url not in other[0] if other else was_seen(href):
                    message = f"Its alternate {href} does not name it in return."
                    fault = finding("hreflang-no-return", url, message, file=file, line=line, refers_to=href)
                    yield _by_spelling(fault, other[0] if other else ())


def _by_spelling(found: Finding, hrefs: Iterable[str]) -> Finding:
    """The page may be among `hrefs` after all, in another spelling. A parameter may well choose the language."""
    written = min((href for href in hrefs if difference(href, found.url) not in (None, "parameter")), default=None)
    return respelt(found, written, found.url) if written else found


def _faults(alternates: Sequence[Alternate]) -> Iterator[str]:
    hrefs: dict[str, str] = {}
    for alternate in alternates:
        code, href = alternate.hreflang, alternate.href
        if not is_valid_code(code):
            yield f"{code!r} is not an ISO 639-1 language, with an optional script and ISO 3166-1 region."
        if not is_full_url(href):
            yield f"The alternate for {code!r} must be a full URL, not {href!r}."
        if hrefs.setdefault(code.lower(), href) != href:
            yield f"{code!r} is given for more than one URL."
