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
ENCODINGS = {  # that the page and the notes offer
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "windows-1252": "Western European",
    "windows-1250": "Central European",
    "windows-1251": "Cyrillic",
    "windows-1253": "Greek",
    "windows-1254": "Turkish",
    "windows-1255": "Hebrew",
    "windows-1256": "Arabic",
    "windows-1257": "Baltic",
    "mac-roman": "Mac Roman",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp949": "Korean",
}
_OTHER_CODE_PAGES = [
    Remedy(f"Read as {label}", {"encoding": name})
    for name, label in ENCODINGS.items()
    if name not in _GUESSED.values()
]
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19]")
_OTHER_FORMATS = {
    rb"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf": "a compressed file",
    rb"%PDF-": "a PDF document",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html|\?xml|table[ >])": "a web page or XML",
    rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"[^"]*"\s*:': "JSON",
}
_SAVE_AS = "Save the data as CSV or as an .xlsx workbook."
_HEAD = 100_000  # characters that stand for the whole file


@dataclass(frozen=True)
class Text:
    lines: list[str]
    encoding: str
    notes: list[Note]


def decode(data: bytes, encoding: str | None) -> Text:
    for opening, kind in _OTHER_FORMATS.items():
        if re.match(opening, data[:200]):
            raise InputError(f"This is {kind}, which cannot be read as a table. {_SAVE_AS}")
    is_ascii = data.isascii() and b"\0" not in data and not _CONTROL.search(data[:2000].decode())
    known = encoding or (is_ascii and "utf-8")
    text, used = _decode_as(data, known) if known else _decode_unknown(data)
    notes = []
    if not encoding and used == "windows-1252":
        example = re.search(r"\w{0,20}[^\x00-\x7f]\w{0,20}", text[:_HEAD])
        check = f'"{example[0]}" looks' if example else "its letters look"
        advice = f"If {check} wrong, choose another encoding."
        message = f"The file is not Unicode, and was read as Windows-1252. {advice}"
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
    first_nul = data.find(b"\0")
    if b"\n" in data[: max(first_nul, 0)] and _is_text(data[:first_nul].decode("latin-1")):
        line = data.count(b"\n", 0, first_nul) + 1
        raise InputError(f"Line {line} holds a zero byte, so the file is binary or damaged. Save it again.")
    if first_nul >= 0 or not _is_text(data[:_HEAD].decode("latin-1")):
        raise InputError(f"This is a binary file, not a table. {_SAVE_AS}")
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
    head = text[:2000]
    return "\0" not in text and len(_CONTROL.findall(head)) <= 2 + len(head) / 20
