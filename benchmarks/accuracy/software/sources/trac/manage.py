"""Changes Trac through its own models. See Managed in base.py."""

import json
import sys
from datetime import UTC, datetime, timedelta

from trac.env import Environment
from trac.ticket.model import Ticket
from trac.wiki.model import WikiPage

project = Environment("project")
HOUR = timedelta(hours=1)


def save(article):
    time, text = datetime.fromtimestamp(article["time"], UTC), "\n\n".join(article["paragraphs"])
    return (save_ticket if article["number"] % 3 else save_wiki_page)(article, text, time)


def save_wiki_page(article, text, time):
    name = article["title"].title().replace(" ", "")
    page, start = WikiPage(project, name), WikiPage(project, "WikiStart")
    if not page.exists:
        page.text = "To be written."
        page.save(article["author"], "Begin", time - HOUR)
        start.text += f" * [wiki:{name} {article['title']}]\n"
        start.save(article["author"], "Link to a new page", time - HOUR)
    page.text = f"= {article['title']} =\n{text}\n"
    page.save(article["author"], "Write the text", time)
    return [f"/wiki/{name}", "/"]


def save_ticket(article, text, time):
    ticket, milestone = Ticket(project), f"milestone{article['price'] % 4 + 1}"
    fields = {"summary": article["title"], "description": text, "reporter": article["author"], "status": "new"}
    ticket.populate(fields | {"milestone": milestone, "component": f"component{article['price'] % 2 + 1}"})
    ticket.insert(time - HOUR)
    for number, comment in enumerate(article["comments"], 1):
        ticket.save_changes("bruno", comment, time - HOUR / (number + 1))
    if article["number"] % 4 == 2:
        ticket.populate({"status": "closed", "resolution": "fixed"})
        ticket.save_changes("ada", "", time)
    return [f"/ticket/{ticket.id}", "/roadmap", f"/milestone/{milestone}"]


def pages():
    names = {
        "wiki": "SELECT DISTINCT name FROM wiki WHERE author != 'trac' AND name != 'WikiStart'",
        "ticket": "SELECT id FROM ticket",
        "milestone": "SELECT name FROM milestone",
    }
    return ["/", "/roadmap", *(f"/{kind}/{name}" for kind, sql in names.items() for (name,) in project.db_query(sql))]


verbs = {"save": lambda: [save(article) for article in json.load(sys.stdin)], "pages": pages}
print(json.dumps(verbs[sys.argv[1]]()))
