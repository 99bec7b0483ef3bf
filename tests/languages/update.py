"""Brings the catalogues into step with the source: python -m tests.languages.update

A new text gets an empty entry, and one that is no longer said is taken out.
"""

from io import StringIO

from babel.messages import pofile

from core.language import ENGLISH, LANGUAGES
from tests.languages.messages import ROOT, texts

CODES = [code for code in LANGUAGES if code != ENGLISH.code]


def path_of(code):
    return ROOT / "core" / "language" / f"{code}.po"


def read(code):
    """The translated forms, by each text's key."""
    with path_of(code).open("rb") as source:
        messages = [it for it in pofile.read_po(source, abort_invalid=True) if it.id and not it.fuzzy]
    return {
        (it.id[0] if it.pluralizable else it.id, it.context or ""): it.string
        if it.pluralizable
        else (it.string,)
        for it in messages
    }


def write(code, translated):
    """The header is kept, as it has the language's rule for plurals."""
    header = path_of(code).read_text(encoding="utf-8").split("\n\n")[0].strip()
    catalogue = pofile.read_po(StringIO(header))
    for key, text in texts().items():
        forms = translated.get(key, ("",) * len(text.english))
        english, own = (text.english, forms) if text.english[1:] else (text.english[0], forms[0])
        notes = [f"At most {text.limit} characters"] if text.limit else []
        entry = catalogue.add(
            english, own, [(text.places[0], None)], auto_comments=notes, context=text.sense or None
        )
        entry.flags.clear()
    body = "".join(pofile.generate_po(catalogue, omit_header=True, width=0))
    path_of(code).write_text(f"{header}\n\n{body.rstrip()}\n", encoding="utf-8")


if __name__ == "__main__":
    for code in CODES:
        write(code, read(code))
