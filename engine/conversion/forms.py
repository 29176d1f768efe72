"""Other ways to write a number, and the dates and times that words such as 今天 stand for."""

from __future__ import annotations

from datetime import datetime, timedelta

from ...dicts.numerals import MAX_DIGITS, financial, one_by_one, spelled
from ..input.symbols import full_width

_MINGUO = 1911  # the year before 民國元年


def number_forms(typed: str) -> list[str]:
    """For digits, perhaps with commas and a decimal point."""
    whole, point, fraction = typed.replace(",", "").partition(".")
    plain = [full_width(typed), one_by_one(whole + point + fraction), typed]
    if len(whole) > MAX_DIGITS or (len(whole) > 1 and whole[0] == "0") or "." in fraction:  # it names, not counts
        return [full_width(typed), *([] if point else plain[1:2]), typed]
    number, decimals = int(whole), one_by_one(point + fraction).replace("〇", "零")
    if point:
        return [spelled(number) + decimals, plain[0], f"{number:,}.{fraction}", typed]
    return [spelled(number), financial(number), *plain[:2], f"{financial(number)}元整", f"{number:,}", typed]


def time_forms(unit: str, ahead: int) -> list[str]:
    """For the "day", "year" or "minute" that is so many from now. The first two are Western and 民國."""
    now = datetime.now()
    if unit == "year":
        year = now.year + ahead
        return [f"{year}年", f"民國{year - _MINGUO}年", f"{year - _MINGUO}年", f"{one_by_one(str(year))}年"]
    when = now + timedelta(days=ahead)
    year, month, day = when.year, when.month, when.day
    western, minguo = f"{year}年{month}月{day}日", f"民國{year - _MINGUO}年{month}月{day}日"
    if unit == "minute":
        clock, half, hour = f"{now:%H:%M}", "上午" if now.hour < 12 else "下午", now.hour % 12 or 12
        spoken = f"{half}{hour}點{now.minute}分" if now.minute else f"{half}{hour}點"
        return [clock, f"{minguo} {clock}", f"{year}/{month}/{day} {clock}", spoken, f"{half}{hour}:{now:%M}"]
    weekday = "一二三四五六日"[when.weekday()]
    return [
        western,
        minguo,
        f"{year}/{month}/{day}",
        f"{when:%Y-%m-%d}",
        f"{year - _MINGUO}/{month:02}/{day:02}",
        f"{month}/{day}（{weekday}）",
        f"星期{weekday}",
        f"中華民國{spelled(year - _MINGUO)}年{spelled(month)}月{spelled(day)}日",
    ]
