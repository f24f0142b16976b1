"""Changes the database that Datasette shows. See Managed in base.py."""

import json
import sqlite3
import sys

TABLES = {
    "sections": "name TEXT UNIQUE",
    "makers": "name TEXT UNIQUE",
    "goods": "name TEXT, section INTEGER REFERENCES sections(id), maker INTEGER REFERENCES makers(id),"
    " tag TEXT, price INTEGER, about TEXT",
}
ROWS_ON_A_PAGE = 100
database = sqlite3.connect("shop.db", isolation_level=None)


def setup():
    for name, columns in TABLES.items():
        database.execute(f"CREATE TABLE {name} (id INTEGER PRIMARY KEY, {columns})")


def key(table, name):
    database.execute(f"INSERT OR IGNORE INTO {table} (name) VALUES (?)", [name])
    return database.execute(f"SELECT id FROM {table} WHERE name = ?", [name]).fetchone()[0]


def save(article):
    number, section, maker = (
        article["number"] + 1,
        key("sections", article["section"]),
        key("makers", article["author"]),
    )
    row = [number, article["title"], section, maker, article["tags"][0], article["price"], article["paragraphs"][0]]
    database.execute("REPLACE INTO goods VALUES (?, ?, ?, ?, ?, ?, ?)", row)
    return [
        f"/shop/goods/{number}",
        "/",
        "/shop",
        f"/shop/sections/{section}",
        f"/shop/makers/{maker}",
        *lists("goods"),
    ]


def keys(table):
    return [number for (number,) in database.execute(f"SELECT id FROM {table} ORDER BY id")]


def lists(table):
    ends = keys(table)[ROWS_ON_A_PAGE - 1 : -1 : ROWS_ON_A_PAGE]
    return [f"/shop/{table}", *(f"/shop/{table}?_next={number}" for number in ends)]


def pages():
    rows = (f"/shop/{table}/{number}" for table in TABLES for number in keys(table))
    return ["/", "/shop", *(url for table in TABLES for url in lists(table)), *rows]


verbs = {"setup": setup, "save": lambda: [save(article) for article in json.load(sys.stdin)], "pages": pages}
print(json.dumps(verbs[sys.argv[1]]()))
