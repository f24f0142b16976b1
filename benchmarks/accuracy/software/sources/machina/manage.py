"""Changes the forum through its own models. See Managed in base.py."""

import json
import sys
from datetime import UTC, datetime, timedelta

import django
from django.apps import apps
from django.core.management import call_command
from django.urls import reverse
from machina.conf import settings

django.setup()
User, Forum = apps.get_model("auth.User"), apps.get_model("forum.Forum")
Topic, Post = (apps.get_model("forum_conversation", name) for name in ("Topic", "Post"))


def setup():
    call_command("migrate", verbosity=0)
    permissions = apps.get_model("forum_permission.ForumPermission").objects
    for permission in permissions.filter(codename__in=["can_see_forum", "can_read_forum"]):
        permission.userforumpermission_set.create(anonymous_user=True, has_perm=True)
    Forum.objects.create(name="The old mill", type=Forum.FORUM_CAT)


def save(article):
    time, text = datetime.fromtimestamp(article["time"], UTC), "\n\n".join(article["paragraphs"])
    topic = Topic.objects.filter(subject=article["title"]).first()
    if topic:
        post = topic.first_post
        post.content, post.updates_count, post.updated_by = text, 1, post.poster
        post.save()
    else:
        topic = begin(article, text, time)
    return [url(topic), *forum_pages()]


def begin(article, text, time):
    about = {"type": Forum.FORUM_POST, "description": f"Ask about the {article['section']}."}
    top = Forum.objects.get(type=Forum.FORUM_CAT)
    forum, _ = Forum.objects.get_or_create(name=article["section"].title(), parent=top, defaults=about)
    names = [article["author"], *(f"reader{len(comment) % 9}" for comment in article["comments"])]
    posters = [User.objects.get_or_create(username=name)[0] for name in names]
    topic = Topic.objects.create(forum=forum, poster=posters[0], subject=article["title"], type=0, status=0)
    for number, (poster, content) in enumerate(zip(posters, [text, *article["comments"]], strict=True)):
        subject, written = "Re: " * bool(number) + topic.subject, time + timedelta(minutes=5 * number)
        post = Post.objects.create(topic=topic, poster=poster, subject=subject, content=content)
        Post.objects.filter(pk=post.pk).update(created=written, updated=written)
    topic.created = time
    topic.update_trackers()
    return topic


def url(topic):
    return reverse("forum_conversation:topic", args=[topic.forum.slug, topic.forum.pk, topic.slug, topic.pk])


def paged(first, count, size):
    return [first, *(f"{first}?page={number}" for number, _ in enumerate(range(size, count, size), 2))]


def forum_pages():
    found = ["/"]
    for forum in Forum.objects.all():
        first = reverse("forum:forum", args=[forum.slug, forum.pk])
        found += paged(first, forum.topics.count(), settings.FORUM_TOPICS_NUMBER_PER_PAGE)
    return found


def pages():
    size = settings.TOPIC_POSTS_NUMBER_PER_PAGE
    return forum_pages() + [
        page for topic in Topic.objects.all() for page in paged(url(topic), topic.posts_count, size)
    ]


verbs = {"setup": setup, "save": lambda: [save(article) for article in json.load(sys.stdin)], "pages": pages}
print(json.dumps(verbs[sys.argv[1]]()))
