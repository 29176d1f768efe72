"""Types as a person does, through a session's public names."""

KEYS = dict(
    zip(
        "ㄅㄆㄇㄈㄉㄊㄋㄌㄍㄎㄏㄐㄑㄒㄓㄔㄕㄖㄗㄘㄙㄧㄨㄩㄚㄛㄜㄝㄞㄟㄠㄡㄢㄣㄤㄥㄦˊˇˋ˙，。",
        "1qaz2wsxedcrfv5tgbyhnujm8ik,9ol.0p;/-6347<>",
        strict=True,
    )
)


def keys_of(reading):
    """The Daqian keys of syllables between spaces."""
    return "".join(
        "".join(KEYS[symbol] for symbol in syllable) + " " * (syllable[-1] not in "ˊˇˋ˙，。")
        for syllable in reading.split()
    )


def type_reading(session, reading):
    for key in keys_of(reading):
        view = session.press(key)
    return view


def correct(engine, reading, wanted, **options):
    """Type, fix each wrong character with the longest right candidate, and commit. Returns the first guess."""
    session = engine.session(**options)
    guess = text = type_reading(session, reading).preedit
    while text != wanted:
        at = next(at for at, char in enumerate(wanted) if text[at] != char)
        right = [c for c in session.candidates(at) if wanted[c.start : c.end] == c.text]
        text = session.choose(max(right, key=lambda c: len(c.text))).preedit
    assert session.commit() == wanted
    return guess
