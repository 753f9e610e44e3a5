"""The Turkish catalogues keep to docs/glossary.md."""

import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from django import forms
from django.core.exceptions import ValidationError
from django.utils import translation

ROOT = Path(__file__).resolve().parents[2]
NOT_WORDS = re.compile(r"<code>.*?</code>|<[^>]+>|%\(\w+\)[sd]|\{\w+\}")
# Such as "{name}'ye" or "%(cost)s'dir", which is right for only some names and numbers.
FIXED_SUFFIX = re.compile(r"(?:%\(\w+\)[sd]|\{\w+\})(?:</\w+>)?['’]?[^\W\d]")


def any_of(words):
    patterns = (re.escape(word.strip()).replace(r"\*", r"\w*") for word in words.split(","))
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")


def read_bans():
    """Each English word, with any ending, and the Turkish that it must not become."""
    tables = (ROOT / "docs/glossary.md").read_text().partition("\n## Words\n")[2]
    rows = re.findall(r"^\| (?!English)(.+) \| .+ \| (.+) \|$", tables, re.MULTILINE)
    return [(any_of(english.replace(",", "*,") + "*"), any_of(banned)) for english, banned in rows]


BANS = read_bans()


def banned_words(english, turkish):
    english = NOT_WORDS.sub(" ", english).lower()
    turkish = NOT_WORDS.sub(" ", turkish).replace("İ", "i").replace("I", "ı").lower()
    return [word for term, ban in BANS if term.search(english) for word in ban.findall(turkish)]


def messages_in(path):
    with path.open("rb") as file:
        return [message for message in read_po(file) if message.id]


@pytest.fixture(scope="module")
def translations():
    found = []
    for path in ROOT.glob("*/locale/tr/LC_MESSAGES/*.po"):
        for message in messages_in(path):
            if message.pluralizable:
                found += zip(message.id, message.string, strict=True)
            else:
                found.append((message.id, message.string))
    assert len(found) > 1000
    return found


def test_the_glossary_is_read_as_it_says():
    assert banned_words("Fouls: 101 each", "Hatalar: her biri 101") == ["hatalar"]
    assert banned_words("Free seat", "Boş yer") == ["yer"]
    assert banned_words("Take a bot's seat", "Botun yerine otur") == []
    assert banned_words("An error", "Bir hata") == []


def test_no_message_has_a_word_that_the_glossary_bans(translations):
    assert {text: words for en, text in translations if (words := banned_words(en, text))} == {}


def test_no_suffix_is_fixed_to_a_placeholder(translations):
    assert FIXED_SUFFIX.search("{name}'ye yazıldı")
    assert [text for _, text in translations if FIXED_SUFFIX.search(text)] == []


def test_the_site_says_sen(translations):
    polite = re.compile(r"\b(?:[Ss]iz(?:in|e|i|de|den)?|\w+y[ıiuü]n[ıiuü]z|\w+bilirsiniz)\b")
    assert [text for _, text in translations if polite.search(NOT_WORDS.sub("", text))] == []


def test_one_english_text_has_one_turkish():
    """Django merges the apps' catalogues, so the first app's would show on another's pages."""
    for domain in ("django", "djangojs"):
        seen = {}
        for path in ROOT.glob(f"*/locale/tr/LC_MESSAGES/{domain}.po"):
            for message in messages_in(path):
                assert (
                    seen.setdefault((message.context, message.id), message.string) == message.string
                )


def test_djangos_own_texts_say_sen_too():
    with pytest.raises(ValidationError) as refused:
        forms.EmailField(max_length=3).clean("ayse")
    with translation.override("tr"):
        messages = refused.value.messages  # They are translated as they are read.
    assert messages == [
        "Geçerli bir e-posta adresi yaz.",
        "En fazla 3 karakter olabilir; sen 4 karakter yazdın.",
    ]
