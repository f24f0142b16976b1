"""Sites with a box in every page that changes by itself."""

from benchmarks.accuracy.kit import Night, site
from benchmarks.accuracy.sites.dates.editing import dress_up, folder_of_articles, rewrite


@site("dates", "es")
def adverts(s):
    """An advert in every article, drawn for each request from a stock that changes daily."""
    posts = folder_of_articles(s, "blog")

    def dress(_, body):
        key = f"{s.days:g}-{s.random(s.requests).randrange(40)}"
        return f'{body}<div><img src="/media/{s.slug(key)}.jpg"><p>{s.sentence(key)}</p></div>'

    dress_up(s, posts, dress)
    yield
    yield Night("other adverts", 1)
    yield Night("an edit", 2, edited=rewrite(s, posts[3]))


@site("dates", "el", semantic=False)
def weather_at_each_beach(s):
    """Each beach's guide has a box with its own weather in words and a picture, which changes daily."""
    beaches = folder_of_articles(s, "paralies", 50)
    skies = {"sun": "Ηλιοφάνεια", "cloud": "Συννεφιά", "rain": "Βροχή", "storm": "Καταιγίδα", "fog": "Ομίχλη"}

    def dress(n, body):
        chance = s.random((n, s.days))
        sky, wind = chance.choice(list(skies)), chance.choice(["βόρειος", "νότιος", "δυτικός", "ανατολικός"])
        now = f"{beaches[n].title} τώρα: {skies[sky]}, {chance.randint(14, 33)}°C, άνεμος {wind}"
        return f'{body}<div class="box"><img src="/icons/{sky}.png"><p>{now}</p></div>'

    dress_up(s, beaches, dress)
    yield
    yield Night("other weather", 1)
    yield Night("two guides are reworded", 2, rewrite(s, beaches[1]) | rewrite(s, beaches[40]))
    yield Night("other weather again", 5)
