"""Sites that say how long ago something was, or how soon it will be."""

import re
from datetime import timedelta

from babel.dates import format_timedelta

from benchmarks.accuracy.kit import Night, link, site
from benchmarks.accuracy.sites.dates.editing import dress_up, folder_of_articles, rewrite


@site("dates", semantic=False)
def relative_times(s):
    """Comments dated "3 days ago", in many languages and lengths, some with a link or a no-break space."""
    posts = folder_of_articles(s, "blog", 72)
    locales = "en de fr es pl tr ru el ar hi th ko ja zh fi vi he uk".split()

    def dress(n, body):
        age = -timedelta(s.days, minutes=7 * 4 ** s.random(n).randrange(9))
        ago = format_timedelta(
            age, add_direction=True, format="narrow" if n % 5 == 0 else "long", locale=locales[n % 18]
        )
        if n % 18 == 0 and -age.days == 2:
            ago = "yesterday"
        ago = [ago, ago.replace(" ", "&nbsp;"), re.sub(r"\d+ \w+", link("/blog", r"\g<0>"), ago)][n // 18 % 3]
        return f"{body}<p>{s.word(n)}, {ago}</p><p>{s.sentence(('comment', n))}</p>"

    dress_up(s, posts, dress)
    yield
    yield Night("a day", 1)
    yield Night("a week, and an edit", 8, edited=rewrite(s, posts[30]))
    yield Night("two months", 60)


@site("dates", "fr", semantic=False)
def countdowns_to_concerts(s):
    """Concerts count down in words that change their form, and one is postponed and one called off."""
    concerts = folder_of_articles(s, "agenda", 48, 2)
    start, away = s.now().date(), [8 + n for n in range(48)]

    def dress(n, body):
        left = away[n] - int(s.days)
        words = {1: "demain", 2: "après-demain"}.get(left) or f"dans {left} jours"
        words = f"dans {left // 7} semaines" if left >= 14 else words
        return f"{body}<p>Le {start + timedelta(away[n]):%d/%m/%Y} à 20 h 30 (<em>{words}</em>)</p>"

    dress_up(s, concerts, dress)
    yield
    yield Night("a day nearer", 1)
    away[20] += 14
    yield Night("a postponement", 3, {concerts[20].target})
    concerts[30].body = f"<p><strong>Annulé</strong></p>{concerts[30].body}"
    yield Night("a cancellation, and the first is tomorrow", 7, {concerts[30].target})
