"""Made-up strings of the kinds that people type among Chinese."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random
from string import ascii_letters, digits


@cache
def english_words() -> list[str]:
    """Common and technical words, model-written."""
    return (Path(__file__).parent / "data" / "english.txt").read_text("utf-8").split()


def _filled(random: Random, *templates: str) -> str:
    """One of the templates, with a digit for each #, one from 1 to 9 for N, a word for W and any key for *."""
    fillers = {"#": digits, "N": digits[1:], "W": english_words(), "*": ascii_letters + digits}
    return "".join([random.choice(fillers.get(char, char)) for char in random.choice(templates)])


def _date(random: Random) -> str:
    year, month, day = random.randint(1950, 2035), random.randint(1, 12), random.randint(1, 28)
    return random.choice(
        [f"{year}-{month:02}-{day:02}", f"{year}/{month}/{day}", f"{year - 1911}.{month:02}.{day:02}", f"{month}/{day}"]
    )


def _time(random: Random) -> str:
    hour, minute, second = random.randrange(24), random.randrange(60), random.randrange(60)
    return random.choice([f"{hour}:{minute:02}", f"{hour:02}:{minute:02}", f"{hour:02}:{minute:02}:{second:02}"])


def _word(random: Random) -> str:
    word = random.choice(english_words())
    return word[0].upper() + word[1:] if random.random() < 1 / 4 else word


KINDS: dict[str, Callable[[Random], str]] = {
    "phone": lambda random: _filled(random, "09########", "09##-###-###", "02-2###-####", "(04)2#######", "07-N######"),
    "amount": lambda random: _filled(random, "N#", "N##", "N###", "N#00", "N####", "N,###", "N#,###", "NT$N,###,###"),
    "date": _date,
    "time": _time,
    "version": lambda random: _filled(random, "v#.#.#", "vN.#", "N.#.#", "N.N#.#", "vN.N#.N#"),
    "decimal": lambda random: _filled(random, "#.#", "#.##", "N#.#", "N#.##", "0.###", "N#.#%"),
    "url": lambda random: _filled(
        random, "W.com", "www.W.com.tw", "https://W.org/W/W", "W.com/?q=N", "https://W.io/W?id=N##", "W.cc/******"
    ),
    "email": lambda random: _filled(random, "W@W.com", "W.W@gmail.com", "WN#@W.com.tw", "W_W@W.org"),
    "word": _word,
}
