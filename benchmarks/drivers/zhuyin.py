"""libzhuyin with the bigram model and the default options of ibus-libzhuyin."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from ctypes import byref, c_bool, c_char_p, c_int, c_size_t, c_uint, c_void_p
from pathlib import Path

from .driver import Driver
from .native import find, load, missing

_NAME = "libzhuyin"
_USE_TONE, _FORCE_TONE, _CORRECT_ALL = 1 << 5, 1 << 6, 7 << 29
_USER_DICTIONARY, _WORD_AFTER_CURSOR, _PAGE = 7, 2, 10


class Zhuyin(Driver):
    def open(self) -> None:
        self.lib = lib = load(
            _NAME, "libzhuyin.so.15", zhuyin_init=c_void_p, zhuyin_alloc_instance=c_void_p, zhuyin_get_sentence=c_bool
        )
        data = find(_NAME, "usr/lib/*/ibus-libzhuyin/data", Path("/"))
        (self.folder / "user.conf").touch()  # or it complains on standard error
        self.context = c_void_p(lib.zhuyin_init(bytes(data), bytes(self.folder)))
        if not self.context:
            raise missing(_NAME)
        lib.zhuyin_load_phrase_library(self.context, _USER_DICTIONARY)
        # Without tones, correcting the order of keys would join neighbouring syllables.
        lib.zhuyin_set_options(self.context, c_uint(_USE_TONE | (0 if self.toneless else _FORCE_TONE | _CORRECT_ALL)))
        self.instance = c_void_p(lib.zhuyin_alloc_instance(self.context))
        self.typed = self.sentence = b""
        self.syllables: Sequence[str] = ()
        self.cursor = 0

    def close(self) -> None:
        self.lib.zhuyin_free_instance(self.instance)
        self.lib.zhuyin_fini(self.context)

    def press(self, key: str) -> None:
        """The library has no key handler: front ends parse and convert all the keys so far."""
        self.typed += key.encode()
        self.lib.zhuyin_parse_more_chewings(self.instance, self.typed)
        self.lib.zhuyin_guess_sentence(self.instance)
        sentence = c_char_p()
        self.lib.zhuyin_get_sentence(self.instance, byref(sentence))
        self.sentence = sentence.value or b""
        self.lib.g_free(sentence)

    def type(self, syllables: Sequence[str]) -> str:
        self.syllables, self.cursor = syllables, len(syllables)
        self.press(self.keys(syllables))  # each key converts afresh, so only the last one matters
        return self.text()

    def text(self) -> str:
        return self.sentence.decode()

    def words(self, position: int) -> list[str]:
        return [word for _, _, word in self._menu(position)]

    def choose(self, position: int, index: int) -> int:
        offset, candidate, word = next(item for at, item in enumerate(self._menu(position)) if at == index)
        self.lib.zhuyin_choose_candidate(self.instance, offset, candidate)
        self.press("")
        steps, self.cursor = abs(position - self.cursor), position + len(word)
        return steps + 1 + index // _PAGE + 1

    def commit(self) -> None:
        self.lib.zhuyin_train(self.instance)
        self.reset()

    def reset(self) -> None:
        self.lib.zhuyin_reset(self.instance)
        self.typed = self.sentence = b""

    def _menu(self, position: int) -> Iterator[tuple[c_size_t, c_void_p, str]]:
        lib, instance = self.lib, self.instance
        offset = c_size_t(len(self.keys(self.syllables[:position])))
        if offset.value >= lib.zhuyin_get_parsed_input_length(instance):
            return
        count, candidate, kind, word = c_uint(), c_void_p(), c_int(), c_char_p()
        lib.zhuyin_get_zhuyin_offset(instance, offset, byref(offset))
        lib.zhuyin_guess_candidates_after_cursor(instance, offset)
        lib.zhuyin_get_n_candidate(instance, byref(count))
        for index in range(count.value):
            lib.zhuyin_get_candidate(instance, index, byref(candidate))
            lib.zhuyin_get_candidate_type(instance, candidate, byref(kind))
            lib.zhuyin_get_candidate_string(instance, candidate, byref(word))
            if kind.value == _WORD_AFTER_CURSOR and word.value:
                yield offset, candidate, word.value.decode()
