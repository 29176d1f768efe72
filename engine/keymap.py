"""Key bindings, as tables. An action names a method of the `Keyboard`, or of its editor or picker."""

TYPING = {
    "Enter": "commit_or_save",
    "Escape": "editor.cancel",
    "Backspace": "editor.delete_before",
    "Shift+Backspace": "editor.delete_before",
    "Delete": "editor.delete_after",
    "Left": "editor.move_left",
    "Right": "editor.move_right",
    "Home": "editor.move_home",
    "End": "editor.move_end",
    "Shift+Left": "editor.mark_left",
    "Shift+Right": "editor.mark_right",
    "Down": "picker.open_candidates",
    "Tab": "picker.next_candidate",
}
ALWAYS = {
    "Shift": "toggle_english",
    "CapsLock": "toggle_english",
    "Shift+ ": "toggle_width",
    "Shift+Space": "toggle_width",
}
IN_WINDOW = {
    "Enter": "picker.pick_highlighted",
    "Escape": "picker.close",
    "Backspace": "picker.close",
    "Up": "picker.highlight_previous",
    "Down": "picker.highlight_next",
    "Tab": "picker.highlight_next",
    "Shift+Tab": "picker.highlight_previous",
    " ": "picker.page_next",
    "PageDown": "picker.page_next",
    "Right": "picker.page_next",
    "PageUp": "picker.page_previous",
    "Left": "picker.page_previous",
    "Ctrl+Delete": "picker.forget_highlighted",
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
