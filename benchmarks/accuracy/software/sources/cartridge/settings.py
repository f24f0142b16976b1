"""The project that Cartridge makes, as it would be run in public."""

from mill.settings import *  # noqa: F403

DEBUG = False
SHOP_CURRENCY_LOCALE = "en_US.UTF-8"
