"""From a file's bytes to its lines of text."""

import re
from dataclasses import dataclass

from logreg.messages import InputError, Note, Remedy

# In order of trust: bytes that are valid UTF-8 are hardly ever anything else.
_GUESSED = {
    "utf_8": "utf-8",
    "utf_16": "utf-16",
    "cp1252": "windows-1252",
    "utf_16_le": "utf-16-le",
    "utf_16_be": "utf-16-be",
}
CODE_PAGES = {
    "windows-1250": "Central European",
    "windows-1251": "Cyrillic",
    "windows-1253": "Greek",
    "windows-1254": "Turkish",
    "mac-roman": "old Macintosh",
    "cp932": "Japanese",
    "gb18030": "Chinese",
    "cp949": "Korean",
}
_OTHER_CODE_PAGES = [Remedy(f"Read as {label}", {"encoding": name}) for name, label in CODE_PAGES.items()]
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19]")
_HEAD = 100_000  # characters that are looked at to tell text from anything else


@dataclass(frozen=True)
class Text:
    lines: list[str]
    encoding: str
    notes: list[Note]


def decode(data: bytes, encoding: str | None) -> Text:
    text, used = _decode_as(data, encoding) if encoding else _decode_unknown(data)
    notes = []
    if not encoding and used == "windows-1252":
        example = re.search(r"\w{0,20}[^\x00-\x7f]\w{0,20}", text[:_HEAD])
        check = f'"{example[0]}" looks' if example else "its letters look"
        message = f"The file is not Unicode, and was read as Windows-1252. If {check} wrong, choose another encoding."
        notes.append(Note("encoding", message, _OTHER_CODE_PAGES))
    text = text.lstrip("\ufeff").rstrip("\x1a")  # DOS ended a file with Ctrl-Z.
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = text.split("\n")
    if not lines[-1]:
        lines.pop()
    return Text(lines, used, notes)


def _decode_unknown(data: bytes) -> tuple[str, str]:
    from charset_normalizer import from_bytes

    # Tables look like noise to a detector of prose, so no encoding is ruled out for the look of its text.
    matches = from_bytes(data, cp_isolation=list(_GUESSED), threshold=100, preemptive_behaviour=False)
    for match in sorted(matches, key=lambda match: list(_GUESSED).index(match.encoding)):
        if _is_text(text := str(match)) and ("\n" in text or "\r" in text or "16_" not in match.encoding):
            return text, _GUESSED[match.encoding]
    if not _is_text(data[:_HEAD].decode("latin-1")) or b"\0" in data:
        raise InputError("This is a binary file, not a table. Save the data as CSV or as an .xlsx workbook.")
    raise InputError(
        "The file is neither Unicode nor Windows-1252. Choose its encoding.",
        *_OTHER_CODE_PAGES,
        option="encoding",
    )


def _decode_as(data: bytes, encoding: str) -> tuple[str, str]:
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"Line {line} is not valid {encoding}. Choose another encoding.", option="encoding"
        ) from None
    except (LookupError, ValueError):
        raise InputError(
            f'There is no encoding "{encoding}". Try utf-8 or windows-1252.', option="encoding"
        ) from None
    if not _is_text(text):
        raise InputError(
            f"Read as {encoding}, this is a binary file. Choose another encoding.", option="encoding"
        )
    return text, encoding


def _is_text(text: str) -> bool:
    head = text[:_HEAD]
    return "\0" not in text and len(_CONTROL.findall(head[:2000])) <= 2 + len(head[:2000]) / 20
