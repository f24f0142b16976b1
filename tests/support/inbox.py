"""A real SMTP server on loopback, for Apprise to send to."""

from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from tests.support.ports import free_port


class Inbox:
    def __init__(self):
        self.port, self.mails, self.is_full = free_port(), [], False
        self.address = f"mailto://127.0.0.1:{self.port}?from=crawler@example.com&to=me@example.com&mode=insecure"

    async def handle_DATA(self, server, session, envelope):
        if self.is_full:
            return "452 No room"
        self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    @property
    def texts(self):
        return [mail.get_body().get_content() for mail in self.mails]


@contextmanager
def smtp_server():
    inbox = Inbox()
    controller = Controller(inbox, hostname="127.0.0.1", port=inbox.port, server_hostname="localhost")
    controller.start()
    try:
        yield inbox
    finally:
        controller.stop()
