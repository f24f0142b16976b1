"""Changes Gitea through its API. See Managed in base.py."""

import json
import sqlite3
import sys
from base64 import b64encode
from datetime import UTC, datetime
from pathlib import Path
from urllib.request import Request, urlopen

REPOSITORIES = ("ada/home", "ada/away")
database = sqlite3.connect("gitea.db", timeout=60, isolation_level=None)


def api(method, path, user="ada", **body):
    token = Path("token").read_text().strip()
    headers = {"Authorization": f"token {token}", "Sudo": user, "Content-Type": "application/json"}
    data = json.dumps(body).encode() if body else None
    with urlopen(Request(f"http://127.0.0.1:3000/api/v1{path}", data, headers, method=method)) as response:
        return json.load(response)


def setup():
    for name in ("bruno", "chiara"):
        login = {"password": "only-on-loopback", "must_change_password": False}
        api("POST", "/admin/users", username=name, email=f"{name}@example.org", **login)
    for repository in REPOSITORIES:
        name = repository.removeprefix("ada/")
        start = {"auto_init": True, "readme": "Default", "issue_labels": "Default"}
        api("POST", "/user/repos", name=name, description=f"What we have to do, {name}.", **start)


def save(article):
    repository = REPOSITORIES[article["section"] in ("workshop", "travel")]
    text = "\n\n".join(article["paragraphs"])
    return (save_file if article["number"] % 4 == 1 else save_issue)(repository, article, text)


def save_file(repository, article, text):
    path, time = f"docs/{article['slug']}.md", datetime.fromtimestamp(article["time"], UTC).isoformat()
    commit = {"message": f"Describe the {article['title'].lower()}", "dates": {"author": time, "committer": time}}
    content = b64encode(f"# {article['title']}\n\n{text}\n".encode()).decode()
    api("POST", f"/repos/{repository}/contents/{path}", content=content, **commit)
    return [f"/{repository}/src/branch/main/{path}", f"/{repository}/src/branch/main/docs", f"/{repository}", "/ada"]


def save_issue(repository, article, text):
    issues, time = f"/repos/{repository}/issues", article["time"]
    if old := database.execute("SELECT `index` FROM issue WHERE name = ?", [article["title"]]).fetchone():
        issue = api("PATCH", f"{issues}/{old[0]}", body=text)
    else:
        issue = api("POST", issues, article["author"], title=article["title"], body=text)
        label = api("GET", f"/repos/{repository}/labels")[article["price"] % 3]
        api("POST", f"{issues}/{issue['number']}/labels", labels=[label["id"]])
        for comment in article["comments"]:
            api("POST", f"{issues}/{issue['number']}/comments", body=comment)
        if article["number"] % 5 == 2:
            api("PATCH", f"{issues}/{issue['number']}", state="closed")
        # The API gives no way to date an issue.
        dated = {"time": time, "id": issue["id"]}
        database.execute("UPDATE issue SET created_unix = :time, closed_unix = :time * is_closed WHERE id = :id", dated)
        database.execute("UPDATE comment SET created_unix = :time, updated_unix = :time WHERE issue_id = :id", dated)
    database.execute("UPDATE issue SET updated_unix = ? WHERE id = ?", [time, issue["id"]])
    return [f"/{repository}/issues/{issue['number']}", f"/{repository}/issues", "/ada"]


def pages():
    found = ["/", "/ada"]
    for repository in REPOSITORIES:
        about = api("GET", f"/repos/{repository}")
        numbers = database.execute("SELECT `index` FROM issue WHERE repo_id = ?", [about["id"]])
        files = api("GET", f"/repos/{repository}/git/trees/main?recursive=true")["tree"]
        found += [f"/{repository}", f"/{repository}/issues", *(f"/{repository}/issues/{n}" for (n,) in numbers)]
        found += [f"/{repository}/src/branch/main/{file['path']}" for file in files]
    return found


verbs = {"setup": setup, "save": lambda: [save(article) for article in json.load(sys.stdin)], "pages": pages}
print(json.dumps(verbs[sys.argv[1]]()))
