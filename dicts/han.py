"""Which characters are Chinese."""

HAN = "〇㐀-䶿一-鿿\U00020000-\U000323af"  # for use in a character class
PRONOUNS = "他她它牠祂"  # all ㄊㄚ


def is_han(char: str) -> bool:
    return "一" <= char <= "鿿" or "㐀" <= char <= "䶿" or "\U00020000" <= char <= "\U000323af" or char == "〇"


def in_big5(text: str) -> bool:
    """Big5 holds the forms that Taiwan uses, so this is a good test for a foreign form."""
    return b"?" not in text.encode("cp950", "replace")
