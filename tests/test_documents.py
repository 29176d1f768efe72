"""`learn_files` takes the prose of a document, and nothing else."""

import random
import zipfile
from email.message import EmailMessage
from io import BytesIO

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from mutations import with_bytes_changed
from shunshou.engine import Engine
from shunshou.profiles.exchange.documents import read_prose

THANKS, VISIT = "感謝您昨天的來信。", "我們下週會到宜蘭的農場拜訪，順便看看今年新種的那一片果樹。"
OTHERS = "這句話是別人寫的。"
HTML = f"""<!DOCTYPE html><html><head><title>網頁的標題</title><style>p {{ color: red }}</style></head><body>
<nav><a href="/">回到網站首頁</a></nav><script>alert("程式裡的句子。")</script><!-- 註解裡的句子。 -->
<p>感謝您<b>昨天的</b><ruby>來<rt>ㄌㄞˊ</rt></ruby>&#20449;。<div>{VISIT[:9]}
   {VISIT[9:]}</div><pre>print("程式裡的句子。")</pre>"""
MARKDOWN = f"""---
title: 文章的標題在這裡
---
- 感謝您[昨天](https://example.com/a)的**來信。**

{VISIT[:20]}
{VISIT[20:]}

```python
print("程式裡的句子。")
```
![圖片的說明文字](a.png)
"""
PHONE_CHAT = f"""[LINE] 與芷昀的聊天記錄
儲存日期： 2026/03/02 09:00

2026/03/01（日）
上午10:01\t芷昀\t{OTHERS}
上午10:02\tLin 霖軒\t"{THANKS}
{VISIT}"
上午10:03\tLin 霖軒\t[語音訊息]
下午01:04\t芷昀\t"第一行是別人的。
第二行也是別人的。"
下午01:05\t\tLin 霖軒已收回訊息
"""
DESKTOP_CHAT = f"""2026.03.01 星期日
10:01 芷昀 {OTHERS}
第二行也是別人的。
10:02 Lin 霖軒 {THANKS}(smile)
10:03 Lin 霖軒 語音訊息
2026.03.02 星期一
08:00 Lin 霖軒 {VISIT}
"""


def mail(body, subtype="plain", **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "霖軒 <lin@example.com>", "這是信件的主旨"
    message.set_content(body, subtype, **options)
    message.add_attachment("附件裡的句子。", filename="a.txt")
    return bytes(message)


def word():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "每一頁的頁首文字"
    paragraph = document.add_paragraph("感謝您")
    for change, tag, text in (("del", "delText", "刪掉的字"), ("ins", "t", "昨天的")):
        paragraph._p.append(parse_xml(f"<w:{change} {nsdecls('w')}><w:r><w:{tag}>{text}</w:{tag}></w:r></w:{change}>"))
    paragraph.add_run("來信。").bold = True
    document.add_table(1, 1).cell(0, 0).text = VISIT
    document.save(file := BytesIO())
    return file.getvalue()


def pdf(*pages):
    """In one of the Chinese fonts that every PDF reader has to know. Readers rebuild the missing index."""
    font = (
        "/Type/Font/Subtype/Type0/BaseFont/MSung-Light/Encoding/UniCNS-UCS2-H/DescendantFonts[<</Type/Font"
        "/Subtype/CIDFontType0/BaseFont/MSung-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(CNS1)/Supplement 0>>>>]"
    )
    kids = " ".join(f"{3 + 2 * at} 0 R" for at in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for lines in pages:
        text = "BT /F 12 Tf 18 TL 50 750 Td " + "".join(f"<{line.encode('utf-16-be').hex()}> Tj T* " for line in lines)
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F<<{font}>>>>>>"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(text) + 2}>>stream\n{text}ET\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


def archive():
    with zipfile.ZipFile(file := BytesIO(), "w") as zipped:
        zipped.writestr("content.xml", THANKS)
    return file.getvalue()


REPLY = f"{THANKS}\n{VISIT[:20]}\n{VISIT[20:]}\n\n"
SIGNED = mail(f"{REPLY}> {OTHERS}\n-- \n簽名檔的句子。", cte="8bit")
DOCUMENTS = {
    "page.html": HTML.encode(),
    "big5.htm": HTML.encode("cp950"),
    "page.txt": HTML.encode(),
    "note.md": MARKDOWN.encode(),
    "note.txt": MARKDOWN.replace("\n", "\r\n").encode("utf-16"),
    "base64.eml": mail(
        f"{REPLY}芷昀 <a@example.com> 於 2026年3月1日 寫道：\n> {OTHERS}\n-- \n簽名檔的句子。", cte="base64"
    ),
    "big5.eml": mail(f"{REPLY}寄件者: 芷昀\n寄件日期: 昨天\n\n{OTHERS}", charset="big5", cte="quoted-printable"),
    "html.eml": mail(f"<div>{THANKS}<br>{VISIT}</div><div class='gmail_quote'>{OTHERS}</div>", "html", cte="base64"),
    "outlook.eml": mail(f"<p>{THANKS}<p>{VISIT}<hr><div><b>From:</b> 芷昀<br><b>Sent:</b> 昨天</div>{OTHERS}", "html"),
    "mail.txt": mail(REPLY, cte="base64").replace(b"\n", b"\r\n"),
    "inbox": b"".join(b"From a@example.com Sun Mar  1 10:00:00 2026\n" + mail(text) for text in (THANKS, VISIT)),
    "letter.docx": word(),
    "letter.pdf": pdf(["農場的通訊", THANKS, VISIT[:20], "第 1 頁"], ["農場的通訊", VISIT[20:], "第 2 頁"]),
    "phone.txt": PHONE_CHAT.replace("\n", "\r\n").encode("utf-8-sig"),
    "desktop.txt": DESKTOP_CHAT.encode(),
    "spaces.txt": DESKTOP_CHAT.replace("\n", " \n").encode(),
    "spaces.md": MARKDOWN.replace("\n", " \n").encode(),
    "spaces.eml": SIGNED.replace(b"\n", b" \n"),
    "mac.eml": SIGNED.replace(b"\n", b"\r"),
    "mac-mail.txt": SIGNED.replace(b"\n", b"\r"),
    "notepad.eml": SIGNED.decode().encode("utf-16"),
    "notepad-mail.txt": ("\n" + SIGNED.decode()).encode("utf-8-sig"),
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_only_the_prose_is_learned(engine, tmp_path, name):
    (path := tmp_path / name).write_bytes(DOCUMENTS[name])
    assert read_prose(path, ["Lin 霖軒"]).split() == [THANKS, VISIT]
    assert engine.learn_files(tmp_path, authors=["Lin 霖軒"]) == (1, 2, 0, [])
    assert engine.sentences().keys() == {THANKS, VISIT}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("chat.txt", PHONE_CHAT.encode(), "--author; in it write: 芷昀, Lin 霖軒"),
        ("scan.pdf", pdf([]), "OCR"),
        ("cut.pdf", b"%PDF-1.7\n1 0 obj", "cannot be read"),
        ("letter.odt", archive(), "no Word document"),
        ("export.txt", f'[{{"text": "{THANKS}"}}]'.encode(), "JSON"),
        ("odd.eml", b"Content-Type: text/plain; charset=x-none\n\nhi", "unknown encoding"),
    ],
    ids=lambda value: value if isinstance(value, str) and "." in value else "",
)
def test_what_cannot_be_read_is_named(engine, tmp_path, name, content, cause):
    (path := tmp_path / name).write_bytes(content)
    (remark,) = engine.learn_files(path).skipped
    assert remark.startswith(str(path)) and cause in remark
    assert not engine.sentences()


def test_code_in_a_folder_is_passed_over_unless_it_is_named(engine, tmp_path):
    (path := tmp_path / "script.py").write_text(THANKS, "utf-8")
    assert "script.py" in engine.learn_files(tmp_path).skipped[0]
    assert engine.learn_files(path).sentences == 1


def test_a_damaged_document_is_read_or_named(tmp_path):
    chance, taken = random.Random(1), 0
    with Engine() as engine:
        for name, data in [*DOCUMENTS.items()] * 8:
            (path := tmp_path / name).write_bytes(with_bytes_changed(data, chance))
            result = engine.learn_files(path, authors=["Lin 霖軒"])
            assert result.files or result.skipped[0].startswith(str(path))
            taken += result.files
    assert taken > len(DOCUMENTS)
