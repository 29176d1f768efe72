"""Every syllable in every layout, against the keyboards' charts and against libchewing."""

import ctypes

import pytest
from shunshou.benchmarks.drivers.chewing import Chewing
from shunshou.dicts.codes import syllable_code
from shunshou.dicts.syllables import SOUNDS, TONES, join_tone
from shunshou.engine.input.decoder import decoder_for
from shunshou.engine.input.layouts import TABLES, layout_named

# The four rows of each keyboard, as its caps are printed; "." is a key without Zhuyin.
ROWS = "1234567890-= qwertyuiop[ asdfghjkl;' zxcvbnm,./"
CHARTS = {
    "daqian": "ㄅㄉˇˋㄓˊ˙ㄚㄞㄢㄦ. ㄆㄊㄍㄐㄔㄗㄧㄛㄟㄣ. ㄇㄋㄎㄑㄕㄘㄨㄜㄠㄤ. ㄈㄌㄏㄒㄖㄙㄩㄝㄡㄥ",
    "eten": "˙ˊˇˋ..ㄑㄢㄣㄤㄥㄦ ㄟㄝㄧㄜㄊㄡㄩㄞㄛㄆ. ㄚㄙㄉㄈㄐㄏㄖㄎㄌㄗㄘ ㄠㄨㄒㄍㄅㄋㄇㄓㄔㄕ",
    "ibm": "ㄅㄆㄇㄈㄉㄊㄋㄌㄍㄎㄏ. ㄐㄑㄒㄓㄔㄕㄖㄗㄘㄙ. ㄧㄨㄩㄚㄛㄜㄝㄞㄟㄠ. ㄡㄢㄣㄤㄥㄦˊˇˋ˙",
    "ginyieh": "˙ㄅㄉ..ㄓ.ㄚㄞㄢㄧㄦ ˊㄆㄊㄍㄐㄔㄗㄛㄟㄣㄨ ˇㄇㄋㄎㄑㄕㄘㄜㄠㄤㄩ ˋㄈㄌㄏㄒㄖㄙㄝㄡㄥ",
}
SAMPLES = {
    "daqian": "5j/ jp6gj bj4z83",
    "eten": ",x- x92/x jx4fa3",
    "ibm": "rsb scmys us.4f,",
    "ginyieh": "6[/ [pqh[ n[zx8a",
    "hsu": "jxl xndcx rxjfyf",
    "eten26": "gxl xnfcx jxkfaj",
    "daqian26": "tjn jpegj bjdzuur",
    "pinyin": "zhong1wen2shu1ru4fa3",
}
CHEWING_NAMES = "DEFAULT ET IBM GIN_YIEH HSU ET26 DACHEN_CP26 HANYU_PINYIN"
# Where libchewing 0.9.1 differs. It gets these symbols' keys wrong in any syllable,
CHEWING_SLIPS = {"ibm": "ㄓ", "ginyieh": "ㄠㄨ"}
# and it cannot type these sounds: it gives a shared key one meaning, where we let the model choose.
CHEWING_LACKS = {"hsu": {"ㄝ", "ㄟ", "ㄥ"}, "eten26": {"ㄝ", "ㄟ"}, "daqian26": {"ㄝ", "ㄥ"}, "pinyin": {"ㄧㄞ"}}


@pytest.mark.parametrize("name", CHARTS)
def test_keys_are_as_printed(name):
    layout = layout_named(name)
    printed = {key: cap for key, cap in zip(ROWS, CHARTS[name], strict=True) if cap not in ". "}
    assert layout.symbol_of | layout.tones == printed | {" ": "ˉ"}


@pytest.mark.parametrize("name", TABLES)
def test_a_phrase(engine, name):
    assert engine.convert_keys(SAMPLES[name], layout=name) == "中文輸入法"


@pytest.mark.parametrize("name", TABLES)
def test_every_syllable_stays_open_until_its_tone(engine, name):
    layout, session = layout_named(name), engine.session(layout=name)
    for sound in sorted(SOUNDS):
        for keys in layout.spellings(sound):
            session.reset()
            view = [session.press(key) for key in keys][-1]
            assert (view.preedit, view.notice) == (view.syllable, ""), sound
            for tone, key in layout.tone_keys.items():
                assert syllable_code(sound, tone) in [
                    edge.code for edge in decoder_for(name).syllable(keys + key).edges
                ]


@pytest.fixture
def chewing(tmp_path):
    """Types keys into libchewing, and gives the syllable that it took."""
    peer, names = Chewing(tmp_path), CHEWING_NAMES.split()
    lib, context = peer.lib, peer.context
    lib.chewing_get_phoneSeq.restype = ctypes.POINTER(ctypes.c_ushort)

    def syllable(name, keys):
        lib.chewing_Reset(context)
        lib.chewing_clean_preedit_buf(context)
        lib.chewing_set_KBType(context, lib.chewing_KBStr2Num(f"KB_{names[list(SAMPLES).index(name)]}".encode()))
        for key in keys:
            lib.chewing_handle_Space(context) if key == " " else lib.chewing_handle_Default(context, ord(key))
        text = ctypes.create_string_buffer(32)
        if lib.chewing_get_phoneSeqLen(context) == 1:
            lib.chewing_phone_to_bopomofo(lib.chewing_get_phoneSeq(context)[0], text, len(text))
        return text.value.decode()

    yield syllable
    peer.close()


@pytest.mark.linux_program
@pytest.mark.parametrize("name", TABLES)
def test_libchewing_agrees(chewing, name):
    layout, daqian, checked = layout_named(name), layout_named("daqian"), 0
    for sound in SOUNDS - CHEWING_LACKS.get(name, set()):
        for tone in TONES:
            syllable = join_tone(sound, tone)
            known = chewing("daqian", daqian.spellings(sound)[0] + daqian.tone_keys[tone]) == syllable
            if known and not set(sound) & set(CHEWING_SLIPS.get(name, "")):
                checked += 1
                assert {chewing(name, keys + layout.tone_keys[tone]) for keys in layout.spellings(sound)} == {syllable}
    assert checked > 800
