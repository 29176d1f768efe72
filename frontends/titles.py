"""What menus and the setup page call each setting and each of its values."""

from __future__ import annotations

from .i18n import _, translatable

_SETTINGS = {
    "layout": translatable("Layout"),
    "keys": translatable("Key habits"),
    "toneless": translatable("Tones optional"),
    "fuzzy": translatable("Forgive slips"),
    "mixed": translatable("Mix in English and numbers"),
    "learn": translatable("Learn from my typing"),
    "complete": translatable("Complete sentences"),
    "simplified": translatable("Simplified characters"),
    "associations": translatable("Associated words"),
    "space_opens": translatable("Space opens the candidates"),
    "shift_punctuation": translatable("Chinese punctuation with Shift"),
    "page_size": translatable("Candidates on a page"),
    "escape_clears": translatable("Esc clears everything"),
    "finish_syllable": translatable("Finish the syllable first"),
    "shift_switches": translatable("Shift switches the language"),
    "caps_lock": translatable("Caps Lock"),
    "capitals_commit": translatable("Capitals commit the text"),
    "wide_signs": translatable("Full-width signs"),
    "candidates_at": translatable("Words to choose from"),
    "window_keys": translatable("Up and Down among the candidates"),
    "selection_keys": translatable("Selection keys"),
    "keyboard": translatable("Latin layout"),
    "single_character": translatable("A character at a time"),
    "symbols": translatable("My symbols"),
    "neural": translatable("Neural model"),
    "profile": translatable("Profile"),
    "model": translatable("Language model"),
}
_VALUES: dict[str, dict[object, str]] = {
    "layout": {
        "daqian": translatable("Standard (Daqian)"),
        "eten": translatable("ETen"),
        "ibm": translatable("IBM"),
        "ginyieh": translatable("Gin-Yieh"),
        "hsu": translatable("Hsu"),
        "eten26": translatable("ETen 26 keys"),
        "daqian26": translatable("Daqian 26 keys"),
        "pinyin": translatable("Hanyu Pinyin"),
    },
    "keys": {
        "shunshou": translatable("Shunshou"),
        "microsoft": translatable("Microsoft Bopomofo"),
        "chewing": translatable("Chewing"),
        "mcbopomofo": translatable("McBopomofo"),
    },
    "caps_lock": {
        "switch": translatable("Switches the language"),
        "lowercase": translatable("English in lowercase"),
        "capitals": translatable("English in capitals"),
    },
    "candidates_at": {
        "around": translatable("Around the cursor"),
        "after": translatable("After the cursor"),
        "before": translatable("Before the cursor"),
    },
    "window_keys": {"highlight": translatable("Move the highlight"), "paging": translatable("Page and close")},
    "keyboard": {"qwerty": "QWERTY", "dvorak": "Dvorak", "colemak": "Colemak"},
}


def title(name: str, value: object = None) -> str:
    """The title of a setting, or of one of its values. A value such as 9 or asdfghjkl is its own title."""
    if value is None:
        return _(_SETTINGS.get(name, name))
    return _(_VALUES.get(name, {}).get(value, str(value)))
