"""Debian's WordPress, DokuWiki and MediaWiki, behind Apache."""

from collections.abc import Callable, Mapping
from functools import partial

from benchmarks.accuracy.software.articles import Article
from benchmarks.accuracy.software.base import APACHE, ORIGIN, Managed

_APACHE = ("apache2", "libapache2-mod-php", "php-cli")
# Another user cannot open the memory that libfaketime shares between root's processes.
_AS_APACHE = "env -u FAKETIME_SHARED setpriv --reuid www-data --regid www-data --clear-groups"
_SMALL_DATABASE = "--no-defaults --user=root --datadir=/srv/database --innodb-log-file-size=4M"
_MARIADB = (f"mariadbd {_SMALL_DATABASE} --socket=/srv/socket --bind-address=127.0.0.1 --skip-grant-tables", 3306)


class WordPress(Managed):
    """A blog with pretty permalinks, comments, and widgets for the latest of both."""

    name = "wordpress"
    packages = (*_APACHE, "php-xml", "mariadb-server", "wordpress")
    packages += ("wordpress-theme-twentytwentyone", "wordpress-theme-twentytwentytwo")
    servers = (_MARIADB, APACHE)
    private = ("/etc/wordpress",)
    script = "php manage.php"
    tolerated = r"/(author/\w+|\d{4}(/\d\d){0,2})/(page/\d+/)?"  # archives by author and by date

    def seed(self) -> None:
        self.box.run("mv config-default.php /etc/wordpress")
        self.box.run(f"mariadb-install-db {_SMALL_DATABASE}")
        with self.box.serving(*_MARIADB):
            self.box.run("mariadb --socket=/srv/socket -e 'create database wordpress'")
            self.manage("setup")
            self.fill()

    def restylings(self) -> Mapping[str, Callable[[], object]]:
        return {"other widgets": partial(self.manage, "widget"), "another theme": partial(self.manage, "theme")}


class DokuWiki(Managed):
    """A wiki that answers 200 for every name, and has a dozen actions on each page."""

    name = "dokuwiki"
    packages = (*_APACHE, "dokuwiki")
    servers = (APACHE,)
    private = ("/etc/dokuwiki", "/var/lib/dokuwiki")
    script = f"{_AS_APACHE} php manage.php"
    # The start page's other addresses, a part of the frame, and a picture's page.
    tolerated = r"/doku\.php(\?id=(start|sidebar))?|/lib/exe/detail\.php\?.*"

    def seed(self) -> None:
        # By default a page is noindex for five days after each edit, which would leave the nights nothing to judge.
        self.box.write("/etc/dokuwiki/local.protected.php", "<?php $conf['sitemap'] = 1; $conf['indexdelay'] = 0;")
        # The first request would make up this secret, and so each night of a replay would have another.
        self.box.write("/var/lib/dokuwiki/data/meta/_htcookiesalt", "only on loopback")
        self.fill()

    def restylings(self) -> Mapping[str, Callable[[], object]]:
        text = "===== Meetings =====\nWe meet on Fridays, in the old mill. Please read [[:wiki:syntax]] first."
        return {"a sidebar": partial(self.box.write, "/var/lib/dokuwiki/data/pages/sidebar.txt", text)}


class MediaWiki(Managed):
    """A wiki with categories, talk pages, redirects and red links."""

    name = "mediawiki"
    packages = (*_APACHE, "php-apcu", "php-sqlite3", "mediawiki")
    servers = (APACHE,)
    private = ("/etc/mediawiki", "/var/lib/mediawiki")
    script = f"{_AS_APACHE} php manage.php"
    tolerated = r"/index\.php/Talk:[^?]+"
    _maintenance = "php /usr/share/mediawiki/maintenance"

    def seed(self) -> None:
        self.box.run(
            f"{self._maintenance}/install.php --dbtype sqlite --dbname wiki --dbpath /srv/database --server {ORIGIN}"
            " --scriptpath '' --confpath /etc/mediawiki --pass only-on-loopback 'Field notes' Admin"
        )
        self.box.run("chown -R www-data database /var/lib/mediawiki")
        self.manage("setup")
        self.fill()
        self._catch_up()

    def save(self, article: Article) -> list[str]:
        shown = super().save(article)
        self._catch_up()
        return shown

    def _catch_up(self) -> None:
        """What an owner has cron do."""
        self.box.run(f"{_AS_APACHE} {self._maintenance}/runJobs.php")
        sitemap = "generateSitemap.php --fspath /var/lib/mediawiki/sitemap --urlpath /sitemap --skip-redirects"
        self.box.run(f"{_AS_APACHE} {self._maintenance}/{sitemap}")

    def restylings(self) -> Mapping[str, Callable[[], object]]:
        skins = '$wgDefaultSkin = "vector"', '$wgDefaultSkin = "timeless"'
        return {"another skin": partial(self.box.replace, "/etc/mediawiki/LocalSettings.php", *skins)}


CASES = [WordPress(), DokuWiki(), MediaWiki(), WordPress().enlarged(), MediaWiki().enlarged()]
