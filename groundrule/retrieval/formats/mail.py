"""E-mail messages. Attachments are named, and not read."""

import email
import email.policy
import re
from pathlib import Path

from groundrule.retrieval.formats import html
from groundrule.retrieval.formats.document import Block, Document, Heading, Paragraph, UnreadableError

_HEADERS = ("From", "To", "Cc", "Date")
_BLANK_LINE = re.compile(r"\n[ \t>]*\n")


def read(file: Path) -> Document:
    message = email.message_from_bytes(file.read_bytes().removeprefix(b"\xef\xbb\xbf"), policy=email.policy.default)
    if message.get_content_subtype() in ("encrypted", "pkcs7-mime", "x-pkcs7-mime"):
        raise UnreadableError("is encrypted: save a decrypted copy")
    blocks: list[Block] = [Heading(str(message.get("Subject", "")), 1)]
    blocks += [Paragraph(f"{name}: {message[name]}") for name in _HEADERS if message[name]]

    body = message.get_body(("html", "plain"))
    if body is not None:
        text = body.get_payload(decode=True).decode(body.get_content_charset("utf-8"), "replace")  # type: ignore[union-attr]
        if body.get_content_subtype() == "html":
            blocks += html.parse(text)
        else:
            blocks += map(Paragraph, _BLANK_LINE.split(text.replace("\r\n", "\n")))

    names = [part.get_filename("a message") for part in message.iter_attachments()]
    if names:
        blocks.append(Paragraph(f"Attached: {', '.join(names)}"))
    return Document(blocks)
