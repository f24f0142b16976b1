"""Gives HyperKitty its mail as Mailman would. See Managed in base.py."""

import json
import sys
from datetime import UTC, datetime
from email.message import EmailMessage

import django
from django.apps import apps
from django.core.management import call_command

django.setup()
Email, Thread = (apps.get_model("hyperkitty", name) for name in ("Email", "Thread"))
LIST = "notes@example.org"
LISTS = ["/hyperkitty/", f"/hyperkitty/list/{LIST}/"]


def setup():
    call_command("migrate", verbosity=0)
    apps.get_model("sites.Site").objects.update(domain="127.0.0.1", name="The old mill")


def send(name, author, text, time, headers):
    from hyperkitty.lib.incoming import add_to_list  # only once Django is set up

    message = EmailMessage()
    sender = {"From": f"{author.title()} <{author}@example.org>", "Date": datetime.fromtimestamp(time, UTC)}
    for header, value in {"Message-ID": f"<{name}>", **sender, **headers}.items():
        message[header] = value
    message.set_content(text)
    add_to_list(LIST, message)


def save(article):
    """Mail is edited as an administrator does it, in the database."""
    name, text = f"{article['slug']}@example.org", "\n\n".join(article["paragraphs"])
    if not Email.objects.filter(message_id=name).update(content=f"{text}\n"):
        send(name, article["author"], text, article["time"], {"Subject": article["title"]})
        for number, comment in enumerate(article["comments"], 1):
            headers = {"Subject": f"Re: {article['title']}", "In-Reply-To": f"<{name}>"}
            send(f"{number}.{name}", f"reader{len(comment) % 9}", comment, article["time"] + 300 * number, headers)
    thread = Email.objects.get(message_id=name).thread
    before = (
        Thread.objects.filter(date_active__lt=thread.date_active).latest("date_active") if article["number"] else None
    )
    return [url(thread), *LISTS, *([url(before)] if before else [])]  # each thread links to the next


def url(thread):
    return f"/hyperkitty/list/{LIST}/thread/{thread.thread_id}/"


def pages():
    return [*LISTS, *map(url, Thread.objects.all())]


verbs = {"setup": setup, "save": lambda: [save(article) for article in json.load(sys.stdin)], "pages": pages}
print(json.dumps(verbs[sys.argv[1]]()))
