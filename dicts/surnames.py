"""Which words are surnames in Taiwan, and how they are read as such."""

_SINGLE = (
    "陳林黃張李王吳劉蔡楊許鄭謝洪郭邱曾廖賴徐周葉蘇莊呂江何蕭羅高潘簡朱鍾游彭詹胡施沈余盧梁趙顏柯翁魏孫戴范方宋鄧杜傅"
    "侯曹薛丁卓阮馬董温溫唐藍石蔣古紀姚連馮歐程湯黄田康姜白汪鄒尤巫鐘黎涂龔嚴韓袁金童陸夏柳凃邵錢伍倪于譚駱熊任甘秦顧"
    "毛章史官萬俞雷粘饒闕凌崔尹孔辛武辜陶段龍韋葛池孟褚殷麥賀賈莫文管關向包丘梅華利裴樊房全佘左花魯安鮑郝穆塗邢蒲成谷"
    "常閻練盛鄔耿聶符申祝繆陽解曲岳齊籃應單舒畢喬龐翟牛鄞留季覃卜項喻商滕焦車買虞苗戚牟雲巴力艾樂臧司樓費屈宗幸衛尚靳"
    "祁諶桂沙欒宮路刁時瞿柴柏鄺談查霍隋閔竇松吉甯遲儲風釋仲冉鄂湛卞仇叢匡郁甄岑景席晏寧區朴蓋召种秘哈那曠鞠荊冷婁蒙茅"
    "敖慕楚蔚鄢禹錡桑欉秋"
)
_COMPOUND = "歐陽 張簡 范姜 司馬 司徒 諸葛 上官 端木 皇甫 夏侯 令狐 慕容 公孫 尉遲"
SURNAMES = frozenset([*_SINGLE, *_COMPOUND.split()])

# Those whose characters have other readings too. The dictionary's comes first, and then any that people use.
_READINGS = (
    "曾ㄗㄥ 沈ㄕㄣˇ 葉ㄧㄝˋ 紀ㄐㄧˇ,ㄐㄧˋ 任ㄖㄣˊ,ㄖㄣˋ 華ㄏㄨㄚˋ,ㄏㄨㄚˊ 葛ㄍㄜˇ,ㄍㄜˊ 解ㄒㄧㄝˋ 單ㄕㄢˋ 仇ㄑㄧㄡˊ "
    "查ㄓㄚ 區ㄡ 樂ㄩㄝˋ,ㄌㄜˋ 朴ㄆㄨˊ,ㄆㄧㄠˊ,ㄆㄨˇ 繆ㄇㄧㄠˋ 翟ㄓㄞˊ,ㄉㄧˊ 覃ㄑㄧㄣˊ,ㄊㄢˊ 蓋ㄍㄜˇ,ㄍㄞˋ 召ㄕㄠˋ "
    "种ㄔㄨㄥˊ 秘ㄅㄧˋ 哈ㄏㄚˇ,ㄏㄚ 那ㄋㄚ,ㄋㄨㄛˊ 粘ㄋㄧㄢˊ 闕ㄑㄩㄝˋ,ㄑㄩㄝ 應ㄧㄥ,ㄧㄥˋ 曲ㄑㄩ,ㄑㄩˇ 盛ㄕㄥˋ "
    "卜ㄅㄨˇ 車ㄔㄜ 石ㄕˊ 賈ㄐㄧㄚˇ 柏ㄅㄛˊ 費ㄈㄟˋ 甯ㄋㄧㄥˋ,ㄋㄧㄥˊ 寧ㄋㄧㄥˊ,ㄋㄧㄥˋ 蔚ㄩˋ,ㄨㄟˋ 諶ㄔㄣˊ,ㄕㄣˋ "
    "瞿ㄑㄩˊ,ㄑㄩ 佘ㄕㄜˊ 褚ㄔㄨˇ 韋ㄨㄟˊ,ㄨㄟˇ 于ㄩˊ 俞ㄩˊ 鍾ㄓㄨㄥ 馮ㄈㄥˊ 湯ㄊㄤ 陸ㄌㄨˋ 殷ㄧㄣ 牟ㄇㄡˊ 艾ㄞˋ "
    "隋ㄙㄨㄟˊ 蒙ㄇㄥˊ 凃ㄊㄨˊ 欉ㄘㄨㄥˊ 錡ㄑㄧˊ 尉遲ㄩˋ-ㄔˊ 令狐ㄌㄧㄥˊ-ㄏㄨˊ,ㄌㄧㄥˋ-ㄏㄨˊ"
)


def surname_readings(text: str) -> list[tuple[str, ...]]:
    """The readings of a surname, or none if it is read as the word usually is."""
    for row in _READINGS.split():
        if row.startswith(text) and "ㄅ" <= row[len(text)] <= "ㄩ":
            return [tuple(reading.split("-")) for reading in row[len(text) :].split(",")]
    return []
