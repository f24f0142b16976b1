"""Changes the forum through its own models. See Managed in base.py."""

import json
import sys
from datetime import UTC, datetime, timedelta

import django
from django.apps import apps
from django.core.management import call_command

django.setup()
User = apps.get_model("auth.User")
Category, Topic, Comment = (apps.get_model(f"spirit_{name}", name) for name in ("category", "topic", "comment"))
ON_A_PAGE = 20  # topics, or comments


def setup():
    call_command("migrate", verbosity=0)
    call_command("createcachetable")


def save(article):
    time, text = datetime.fromtimestamp(article["time"], UTC), "\n\n".join(article["paragraphs"])
    if topic := Topic.objects.filter(title=article["title"]).first():
        Comment.objects.filter(pk=topic.comment_set.earliest("date").pk).update(**marked_up(text), modified_count=1)
    else:
        topic = begin(article, text, time)
    return [topic.get_absolute_url(), *lists()]


def begin(article, text, time):
    about = {"description": f"Ask about the {article['section']}."}
    category, _ = Category.objects.get_or_create(title=article["section"].title(), defaults=about)
    names = [article["author"], *(f"reader{len(comment) % 9}" for comment in article["comments"])]
    users = [User.objects.get_or_create(username=name)[0] for name in names]
    times = [time + timedelta(minutes=5 * number) for number in range(len(users))]
    facts = {"date": time, "last_active": times[-1], "comment_count": len(users)}
    topic = Topic.objects.create(user=users[0], category=category, title=article["title"], **facts)
    for user, content, date in zip(users, [text, *article["comments"]], times, strict=True):
        Comment.objects.create(user=user, topic=topic, date=date, **marked_up(content))
    return topic


def marked_up(text):
    return {"comment": text, "comment_html": "".join(f"<p>{paragraph}</p>" for paragraph in text.split("\n\n"))}


def paged(first, count):
    return [first, *(f"{first}?page={number}" for number in range(2, (count - 1) // ON_A_PAGE + 2))]


def lists():
    found = paged("/", Topic.objects.count())
    for category in Category.objects.filter(topic__isnull=False).distinct():
        found += paged(category.get_absolute_url(), category.topic_set.count())
    return found


def pages():
    topics = (paged(topic.get_absolute_url(), topic.comment_count) for topic in Topic.objects.all())
    return lists() + [page for own in topics for page in own]


verbs = {"setup": setup, "save": lambda: [save(article) for article in json.load(sys.stdin)], "pages": pages}
print(json.dumps(verbs[sys.argv[1]]()))
