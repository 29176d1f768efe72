"""Marks and symbols: the menu, each mark's alternatives, and full-width forms."""

_GROUPS = {
    "標點": "，。、；：？！…—～‧／＼｜",
    "括號": "「」『』（）《》〈〉【】〔〕｛｝“”‘’",
    "數學": "＋－×÷±＝≠≒≦≧＜＞∞√∑∫∵∴％‰",
    "單位": "℃℉°＄￥€£㎡㎝㎞㎎㎏㏄",
    "箭頭": "←↑→↓↔↕↖↗↘↙⇒⇔",
    "圖形": "○●◎□■△▲▽▼◇◆☆★※♥♪✓✗",
    "序號": "①②③④⑤⑥⑦⑧⑨⑩ⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩ",
    "希臘": "αβγδεζηθικλμνξοπρστυφχψωΔΣΩ",
    "注音": "ㄅㄆㄇㄈㄉㄊㄋㄌㄍㄎㄏㄐㄑㄒㄓㄔㄕㄖㄗㄘㄙㄧㄨㄩㄚㄛㄜㄝㄞㄟㄠㄡㄢㄣㄤㄥㄦˊˇˋ˙",
}
_SPACED_GROUPS = {
    "表情": "😂 😊 😄 🤣 😭 😅 🥰 😍 🥺 😢 😡 😱 🤔 🙄 😴 😎 🙂 😉 😘 🤗 🥳 😮 😳 🤯 👍 🙏 👏 💪 👌 🙌 👋 🙇 "
    "❤️ 💕 💔 ✨ 🔥 🎉 🎂 🎁 ✅ ❌ ⚠️ 💯 👀",
    "顏文字": "^_^ ^^ XD QQ T_T >_< =_= @_@ Orz (≧▽≦) (＾▽＾) (´・ω・`) (´;ω;`) (・∀・) (￣▽￣) (๑•̀ㅂ•́)و✧ "
    "(╥﹏╥) (⊙_⊙) (°ロ°) ╮(╯_╰)╭ ¯\\_(ツ)_/¯ (╯°□°)╯︵┻━┻ m(__)m",
}
_HIRAGANA = (
    "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわをん"
    "がぎぐげござじずぜぞだぢづでどばびぶべぼぱぴぷぺぽぁぃぅぇぉっゃゅょ"
)
MENU = {
    **{name: tuple(symbols) for name, symbols in _GROUPS.items()},
    **{name: tuple(symbols.split()) for name, symbols in _SPACED_GROUPS.items()},
    "平假名": tuple(_HIRAGANA),
    "片假名": (*(chr(ord(kana) - ord("あ") + ord("ア")) for kana in _HIRAGANA), "ー", "・"),
}
_ALIKE = (
    "， 、 , ' 〈 《 <",
    "。 … …… . ‧ 〉 》 >",
    "？ ?",
    "！ !",
    '： ； : ; "',
    "「 『 【 〔 “ [",
    "」 』 】 〕 ” ]",
    "( （",
    ") ）",
    "~ ～",
    "＼ \\ ／ /",
    "_ — ——",
    "^ ︿ … ……",
    *(f"{sign} {chr(ord(sign) + 0xFEE0)}" for sign in "@#$%&*+=|-"),
)
_ALTERNATIVES = {mark: marks.split() for marks in reversed(_ALIKE) for mark in marks.split()}
# For `mixed`: the marks whose keys also stand inside numbers, words and addresses, as in 10:30.
JOINERS = dict(zip("。，：？、＠＃％＆＝＋～—（）", ".,:?'@#%&=+~_()", strict=True))
_FULL_WIDTH = {ord(" "): 0x3000} | {code: code + 0xFEE0 for code in range(ord("!"), ord("~") + 1)}
_AS_TYPED = str.maketrans(JOINERS) | str.maketrans("０１２３４５６７８９", "0123456789")


def alternatives(mark: str) -> list[str]:
    """The marks that someone who typed this one may have wanted."""
    return _ALTERNATIVES.get(mark, [])


def as_typed(text: str) -> str:
    """With the ASCII for full-width digits and for the marks that join."""
    return text.translate(_AS_TYPED)


def full_width(text: str) -> str:
    return text.translate(_FULL_WIDTH)
