"""What players send besides their lists, and the mails and chats that it comes in."""

import pytest
from events import (
    OTHER,
    SHORT,
    UNLIKE,
    counting,
    event,
    findings,
    form,
    hash_of,
    mail,
    mail_bytes,
    statuses,
    timed_form,
    verdicts,
)
from support import ARMY, run, sample_text, write
from workbooks import xlsx, zipped

ANN = "Ann <ann@example.org>"
QUESTION, WARNING = ([("later-message", severity, None, None)] for severity in ("unknown", "warning"))


def after(sample, text):
    mail("1", ANN, 19, sample_text(sample))
    [player] = event(mail("2", ANN, 20, text))["players"]
    return findings(player)


@pytest.mark.usefixtures("full")
@pytest.mark.parametrize(
    ("sample", "text"),
    [
        ("starter-s01", "Please replace B01-008 with B01-010."),
        ("starter-s01", "cain->caeda"),
        ("starter-s01", "-1 Cain, Red Knight\n+1 Abel, Green Knight"),
        ("starter-s01", "plz cut 1 navare"),
        ("starter-s01", "Please add one Tikki"),
        ("starter-s01", "I no longer own the Red Knight"),
        ("starter-s01", "1 more est"),
        ("starter-s01", "+1 zork"),
        ("starter-s01", "# without ~~Jagen~~"),
        ("starter-s01", "MC: Cain, Red Knight"),
        ("starter-s01", "Je mets une Linde à la place d'un Merric"),
        ("starter-s01", "カインをシーダに変更してください"),
        ("starter-s01", "かいんを抜いてください"),
        ("box-vulca", "no Flamebreath after all"),
        ("box-vulca", "please add the Trebuchet"),
        ("box-vulca", "I'd rather lead with the Hoax"),
        ("first-army", "two more priests please"),
    ],
)
def test_a_message_that_names_a_card_is_a_question(sample, text):
    assert after(sample, text) == QUESTION


@pytest.mark.usefixtures("full")
@pytest.mark.parametrize("sample", ["starter-s01", "starter-s07", "box-vulca", "first-army"])
@pytest.mark.parametrize(
    "text",
    [
        "Thanks a lot, see you there!",
        "Can I still change my deck before Saturday?",
        "Merci ! Est-ce qu'il y a un parking ?",
        "Danke, bis Samstag!",
        "ありがとうございます。当日よろしくお願いいたします。",
    ],
)
def test_other_messages_are_quoted_in_a_warning(sample, text):
    assert after(sample, text) == WARNING


def test_a_message_before_the_list_is_past():
    mail("1", ANN, 18, SHORT)
    mail("2", ANN, 19, "One more Wizard")
    assert (verdicts("in"), statuses("in")) == ({"Ann": "unverified"}, ["counts", "open"])
    mail("3", ANN, 20, ARMY)
    assert (verdicts("in"), statuses("in")) == ({"Ann": "legal"}, ["replaced", "message", "counts"])


@pytest.mark.parametrize(
    "sender", ["ann@example.org", "A. <ANN@example.org>", "Ann Lee <w@example.org>", "Ann <w@example.org>"]
)
def test_a_message_finds_its_player(sender):
    timed_form([19, "ann@example.org", "Ann Lee", ARMY])
    assert verdicts(mail("1", sender, 21, "One Wizard less")) == {"Ann Lee": "unverified"}


def test_a_stranger_who_names_a_card_is_not_dropped():
    timed_form([19, "", "Ann", ARMY])
    mail("1", "xX_a_Xx <x@example.org>", 21, "One Wizard less")
    for number in range(2, 6):
        mail(str(number), f"Guest {number} <{number}@example.org>", 21, "Where can I park?")
    assert verdicts("in") == {"Ann": "legal", "xX_a_Xx": "unverified"}
    printed = run("event", "in").stdout
    assert "Skipped 4 messages of people who sent no list." in printed and "Guest" not in printed


def test_the_players_small_talk_is_one_line_too():
    timed_form(*([19, "", name, ARMY, "Thanks!"] for name in "ABCDEFG"))
    [line] = [line for line in run("event", "in").stdout.splitlines() if "Thanks" in line]
    assert line.endswith('E: "Thanks!" and 2 more.')


def test_what_is_beside_a_list():
    mail("1", ANN, 19, "-1 Wizard\n+1 Archer", army_txt=ARMY.encode())
    mail("2", "Ben <b@example.org>", 19, UNLIKE, logo_png=b"\xff")
    mail("3", "Cy <c@example.org>", 19, "King\n20 Priest")
    mail("4", "Cy <c@example.org>", 20, "", new_png=b"\xff")
    mail("5", "Di <d@example.org>", 19, "King\n20 Wizard")
    mail("6", "Di <d@example.org>", 20, "", subject="swap a Wizard for a Priest")
    form(["Ed", "King\n20 Soldier", "1 Soldier = Priest"], header=("Name", "List", "Hmm"), name="in/form.csv")
    assert [findings(player)[:1] for player in event("in")["players"]] == [
        QUESTION,
        WARNING,
        QUESTION,
        QUESTION,
        QUESTION,
    ]


def test_a_later_row_without_a_list_is_a_message():
    timed_form([19, "", "Ann", ARMY], [20, "", "Ann", "same, but 5 Archer and 3 Wizard"])
    assert counting("in") == {"Ann": ("unverified", hash_of(ARMY))}


def quoted(text):
    return "".join(f"> {line}\n" for line in text.splitlines())


@pytest.mark.parametrize(
    "quotation",
    [
        f"On Sat, Dec 19, 2026 at 10:00 AM Ann <\nann@example.org> wrote:\n{quoted(SHORT)}",
        f"Am 19.12.2026 um 10:00 schrieb Ann:\n{quoted(SHORT)}",
        f"2026年12月19日(土) 10:00 Ann <ann@example.org>:\n{quoted(SHORT)}",
        f"-----Original Message-----\nFrom: {ANN}\nSent: 19 December 2026 10:00\nSubject: deck\n\nLeader: {SHORT}",
        f"{'_' * 32}\nDe : {ANN}\nEnvoyé : samedi 19 décembre 2026 10:00\nÀ : Club\nObjet : deck\n\n{SHORT}",
        f"差出人: {ANN}\n送信日時: 2026年12月19日 10:00\n宛先: Club\n件名: deck\n\n{SHORT}",
    ],
)
def test_a_quoted_list_does_not_come_back(quotation):
    mail("1", ANN, 19, SHORT)
    mail("2", ANN, 20, f"{ARMY}\n{quotation}", subject="Re: deck")
    mail("3", ANN, 21, f"Thanks!\n\n{quotation}", subject="Re: deck")
    assert counting("in") == {"Ann": ("legal", hash_of(ARMY))}


def test_a_list_that_is_changed_within_the_quotation_is_a_question():
    mail("1", ANN, 19, ARMY)
    mail("2", ANN, 20, f"See below\n\nOn 19 Dec 2026, Ann wrote:\n{quoted(OTHER)}", subject="Re: deck")
    assert (verdicts("in"), statuses("in")) == ({"Ann": "unverified"}, ["counts", "message", "open"])


@pytest.mark.parametrize("sample", ["first-army", "starter-s01", "box-vulca"])
def test_a_reply_that_quotes_our_own_message(sample):
    run("event", mail("1", ANN, 19, sample_text(sample)), "-o", "out")
    with open("out/messages/Ann.txt", encoding="utf-8") as ours:
        mail("2", ANN, 21, f"Thanks!\n\nOn 20 Dec 2026, Judge wrote:\n{quoted(ours.read())}", subject="Re: deck")
    assert verdicts("in") == {"Ann": "legal"}


@pytest.mark.parametrize(
    "head",
    [
        f"---------- Forwarded message ---------\nFrom: {ANN}\nDate: Sat, Dec 19, 2026 at 9:31 AM\nSubject: deck\n\n",
        f"-------- Message transféré --------\nSujet : deck\nDate : 19 déc. 2026 09:31\nDe : {ANN}\nPour : Club\n\n",
        f"Anfang der weitergeleiteten Nachricht:\n\nVon: {ANN}\nBetreff: deck\nDatum: 19. Dezember 2026 um 09:31\n\n",
        f"---------- 転送メッセージ ---------\n差出人: {ANN}\n日付: 2026年12月19日 9:31\n件名: deck\n",
    ],
)
def test_a_forward_is_its_first_senders(head):
    mail("1", "Club <club@example.org>", 22, f"FYI\n\n{head}Leader: {ARMY}", subject="Fwd: deck")
    assert counting("in") == {"Ann": ("legal", hash_of(ARMY))}
    assert event("in")["entries"][-1]["time"] == "2026-12-19T09:31:00"


def cells(line):
    return "".join(f"<td>\n<p class=MsoNormal>{cell}<o:p></o:p></p>\n</td>" for cell in line.split())


@pytest.mark.parametrize(
    "page",
    [
        "<table>" + "".join(f"<tr>{cells(line)}</tr>" for line in f"1 {ARMY}".splitlines()) + "</table>",
        '<p>My list:</p><blockquote style="margin:0 0 0 40px">' + ARMY.replace("\n", "<br>") + "</blockquote>",
        ARMY.replace("\n", "<br>") + "<s>2 Archer</s><br>-- <br>Ann<br>4 Station Road",
    ],
)
def test_html_mail(page):
    assert counting(mail("1", ANN, 19, page, "html")) == {"Ann": ("legal", hash_of(ARMY))}


def test_an_attachments_declared_charset_counts():
    head = (
        f"From: {ANN}\nContent-Type: text/plain; charset=utf-16-le\nContent-Disposition: attachment; filename=a.txt\n\n"
    )
    assert verdicts(write("a.eml", head.encode() + ARMY.strip().encode("utf-16-le"))) == {"Ann": "legal"}


@pytest.mark.parametrize(
    ("charset", "real"), [("iso-8859-1", "cp932"), ("us-ascii", "iso2022_jp"), ("x-what", "utf-7")]
)
def test_a_mail_that_cannot_be_decoded_is_unreadable(charset, real):
    head = f"From: {ANN}\nContent-Type: text/plain; charset={charset}\n\n"
    body = "こんにちは".encode(real) + b"\0" * (real == "utf-7")
    assert verdicts(write("a.eml", head.encode() + body)) == {"Ann": "unreadable"}


def test_an_mbox_and_a_word_file():
    mails = [mail_bytes(ANN, 20, ARMY), mail_bytes("Ben <b@example.org>", 19, SHORT), mail_bytes(ANN, 19, SHORT)]
    write("in/all.mbox", b"".join(b"From x@example.org Sat Dec 19 10:00:00 2026\n" + each + b"\n" for each in mails))
    paragraphs = "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in ARMY.splitlines())
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    document = f'<w:document xmlns:w="{space}"><w:body>{paragraphs}</w:body></w:document>'
    write("in/Cy.docx", zipped({"word/document.xml": document}))
    write("in/Di.docx", b"PK\3\4")
    assert verdicts("in") == {"Ann": "legal", "Ben": "illegal", "Cy": "legal", "Di": "unreadable"}


@pytest.mark.parametrize(
    ("time", "rest", "verdict"),
    [
        ("21:04", "4 Priest\n4 Wizard", "legal"),
        ("21:30", "4 Priest\n4 Wizard", "unverified"),
        ("21:04", "4 Priest\n4 Archer", "unverified"),
        ("21:04", "Not these:\n4 Priest\n4 Wizard", "unverified"),
    ],
)
def test_only_the_plain_rest_of_a_list_joins_it(time, rest, verdict):
    chat = f"[21:03] Ann: King\n4 Soldier\n4 Guardian\n4 Archer\n[{time}] Ann: {rest}"
    assert verdicts(write("chat.txt", chat)) == {"Ann": verdict}


@pytest.mark.parametrize(
    "send",
    [
        lambda text: write("in/Ann", text),
        lambda text: write("in/Ann change.txt", text),
        lambda text: timed_form([21, "ann@example.org", "Annie", text]),
        lambda text: timed_form([21, "", "Ann", ARMY, "", text]),
        lambda text: form(["Ann", text, ARMY], header=("Name", "Deck name", "List"), name="in/form.csv"),
        lambda text: write("in/form.xlsx", xlsx(Form=[["Name", "List"], ["Ben", UNLIKE]], Ann=[[text]])),
        lambda text: mail("2", ANN, 21, f"Thanks\n-- \nAnn\nPS: {text}"),
    ],
)
def test_a_change_is_found_wherever_it_is_written(send):
    mail("1", ANN, 19, ARMY)
    send("swap a Wizard for an Archer")
    assert verdicts("in")["Ann"] == "unverified"


def test_a_list_that_is_only_pointed_to():
    mail("1", ANN, 19, ARMY)
    mail("2", ANN, 20, "My new list: https://example.org/1")
    posts = ["Judge: Send lists to https://example.org/form", "Ben: IMG-1.jpg (file attached)\nvoici mon deck"]
    write("in/chat.txt", "".join(f"20/12/2026, 18:01 - {post}\n" for post in posts))
    assert verdicts("in") == {"Ann": "unverified", "Ben": "unreadable"}


@pytest.mark.parametrize("messages", [("Leader: King", ARMY[5:]), (ARMY[5:], "King")])
def test_a_leader_in_a_message_of_its_own(messages):
    chat = write("chat.txt", "".join(f"[21:03] Ann: {text}\n" for text in messages))
    assert counting(chat) == {"Ann": ("legal", hash_of(ARMY))}
