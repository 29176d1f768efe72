"""Other ways to write a number, and the dates and times that words such as 今天 stand for."""

from __future__ import annotations

import time  # `datetime` would take as long to import as fifty candidate lists do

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
    now = time.localtime()
    if unit == "year":
        year = now.tm_year + ahead
        return [f"{year}年", f"民國{year - _MINGUO}年", f"{year - _MINGUO}年", f"{one_by_one(str(year))}年"]
    when = time.localtime(time.mktime((now.tm_year, now.tm_mon, now.tm_mday + ahead, 12, 0, 0, 0, 0, -1)))
    year, month, day = when[:3]
    western, minguo = f"{year}年{month}月{day}日", f"民國{year - _MINGUO}年{month}月{day}日"
    if unit == "minute":
        half, hour, minute = "上午" if now.tm_hour < 12 else "下午", now.tm_hour % 12 or 12, now.tm_min
        clock, spoken = f"{now.tm_hour:02}:{minute:02}", f"{half}{hour}點" + (f"{minute}分" if minute else "")
        return [clock, f"{minguo} {clock}", f"{year}/{month}/{day} {clock}", spoken, f"{half}{hour}:{minute:02}"]
    weekday = "一二三四五六日"[when.tm_wday]
    return [
        western,
        minguo,
        f"{year}/{month}/{day}",
        f"{year}-{month:02}-{day:02}",
        f"{year - _MINGUO}/{month:02}/{day:02}",
        f"{month}/{day}（{weekday}）",
        f"星期{weekday}",
        f"中華民國{spelled(year - _MINGUO)}年{spelled(month)}月{spelled(day)}日",
    ]
