"""Key bindings, as tables. An action is the name of an `Editor` method."""

TYPING = {
    "Enter": "commit_or_save",
    "Escape": "cancel",
    "Backspace": "delete_before",
    "Shift+Backspace": "delete_before",
    "Delete": "delete_after",
    "Left": "move_left",
    "Right": "move_right",
    "Home": "move_home",
    "End": "move_end",
    "Shift+Left": "mark_left",
    "Shift+Right": "mark_right",
    "Down": "open_candidates",
    "Tab": "next_candidate",
}
ALWAYS = {
    "Shift": "toggle_english",
    "CapsLock": "toggle_english",
    "Shift+ ": "toggle_width",
    "Shift+Space": "toggle_width",
}
IN_WINDOW = {
    "Enter": "pick_highlighted",
    "Escape": "close_window",
    "Backspace": "close_window",
    "Up": "highlight_previous",
    "Down": "highlight_next",
    "Tab": "highlight_next",
    "Shift+Tab": "highlight_previous",
    " ": "page_next",
    "PageDown": "page_next",
    "Right": "page_next",
    "PageUp": "page_previous",
    "Left": "page_previous",
    "Ctrl+Delete": "forget_highlighted",
}
PICK_KEYS = "1234567890"
ASSOCIATION_KEYS = {
    key: at
    for at, pair in enumerate(zip("123456789", "!@#$%^&*(", strict=True))
    for key in (f"Shift+{pair[0]}", pair[1])
}
SYMBOL_MENU_KEY = "`"
PINYIN_SEPARATOR = "'"  # xi'an

# A key that the layout uses for Zhuyin is never punctuation, so the marks on , . ; - serve the letter layouts.
PUNCTUATION = dict(zip("[]{}'\\,.;", "「」『』、＼，。；", strict=True))
SHIFT_PUNCTUATION = dict(zip('<>?!:"', "，。？！：；", strict=True))
CTRL_PUNCTUATION = {f"Ctrl+{key}": mark for key, mark in zip(",.;'/?!:[]", "，。；、？？！：【】", strict=True)}

# What Shift makes of a key, for front ends that report the two apart.
SHIFTED = {
    f"Shift+{key}": shifted
    for key, shifted in zip(
        "abcdefghijklmnopqrstuvwxyz`1234567890-=[]\\;',./",
        'ABCDEFGHIJKLMNOPQRSTUVWXYZ~!@#$%^&*()_+{}|:"<>?',
        strict=True,
    )
    for key in (key, shifted)
}
