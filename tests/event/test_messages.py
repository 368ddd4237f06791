"""What players send besides their lists, and the mails and chats that it comes in."""

import os

import pytest
from events import (
    ANN,
    LINEUP,
    OTHER,
    RULED,
    SHORT,
    UNLIKE,
    counting,
    event,
    findings,
    fix,
    form,
    hash_of,
    mail,
    mail_bytes,
    quoted,
    read,
    statuses,
    timed_form,
    verdicts,
)
from support import ARMY, run, sample_text, write
from workbooks import xlsx, zipped

QUESTION, WARNING = ([("later-message", severity, None, None)] for severity in ("unknown", "warning"))


def after(sample, text):
    mail("1", ANN, 19, sample_text(sample))
    [player] = event(mail("2", ANN, 20, text))["players"]
    return findings(player)


def beside(sample, text):
    [player] = event(timed_form([19, "", "Ann", sample_text(sample), text]))["players"]
    return findings(player)


@pytest.mark.usefixtures("full")
@pytest.mark.parametrize(
    ("sample", "text"),
    [
        ("starter-s01", "Please replace B01-008 with B01-010."),
        ("starter-s01", "cain->caeda"),
        ("starter-s01", "-1 Cain, Red Knight\n+1 Abel, Green Knight"),
        ("starter-s01", "plz cut 1 navare"),
        ("starter-s01", "Please add one Tiki"),
        ("starter-s01", "I no longer own the Red Knight"),
        ("starter-s01", "1 more Est"),
        ("starter-s01", "# without ~~Jagen~~"),
        ("starter-s01", "MC: Cain, Red Knight"),
        ("starter-s01", "Je mets une Linde à la place d'un Merric"),
        ("starter-s01", "カインをシーダに変更してください"),
        ("starter-s01", "かいんを抜いてください"),
        ("box-vulca", "no Flamebreath after all"),
        ("box-vulca", "please add the Trebuchet of Fear"),
        ("first-army", "two more priests please"),
    ],
)
def test_words_beside_a_list_are_a_question_if_they_name_a_card(sample, text):
    assert beside(sample, text) == QUESTION


@pytest.mark.usefixtures("full")
@pytest.mark.parametrize("sample", ["starter-s01", "starter-s02", "box-vulca", "first-army"])
@pytest.mark.parametrize(
    "text",
    [
        "Thanks a lot, see you there!",
        "Can I still change my deck before Saturday?",
        "Merci ! C'est loin de la gare ?",
        "Danke, bis Samstag!",
        "ありがとうございます。当日よろしくお願いいたします。",
    ],
)
def test_other_words_are_shown_beside_a_list_and_are_a_question_after_it(sample, text):
    assert beside(sample, text) == WARNING
    os.remove("in/form.csv")
    assert after(sample, text) == QUESTION


@pytest.mark.parametrize(("text", "found"), [("May I still enter?", WARNING), ("My leader is the King", QUESTION)])
def test_a_message_before_the_list_is_like_words_beside_it(text, found):
    mail("1", ANN, 18, text)
    assert findings(event(mail("2", ANN, 19, ARMY))["players"][0]) == found
    run("event", *RULED)
    assert text in read("desk.html")


@pytest.mark.parametrize(
    ("name", "found"), [("Archer wall", []), ("Wall", []), ("Archer out, Wizard in", QUESTION)], ids=str
)
def test_a_deck_may_be_named_after_one_card(name, found):
    assert findings(event(form(["Ann", name, ARMY], header=("Name", "Deck name", "List")))["players"][0]) == found


@pytest.mark.parametrize(
    "sender", ["ann@example.org", "A. <ANN@example.org>", "Ann Lee <w@example.org>", "Ann <w@example.org>"]
)
def test_a_message_finds_its_player(sender):
    timed_form([19, "ann@example.org", "Ann Lee", ARMY])
    assert verdicts(mail("1", sender, 21, "One Wizard less")) == {"Ann Lee": "unverified"}


def test_people_without_a_list_are_one_question_unless_there_is_a_roster():
    timed_form([19, "", "Ann", ARMY])
    for number in range(3):
        mail(str(number), f"Guest {number} <{number}@example.org>", 21, f"Where can I park {number} cars?")
    result = run("event", "in")
    assert (result.exit_code, statuses("in")) == (3, ["open", "open", "open", "counts"])
    assert "Wrote, but sent no list: Guest 0, Guest 1 and Guest 2" in result.stdout
    assert run("event", "in", "--roster", write("roster.txt", "Ann")).exit_code == 0
    assert run("event", "in", "--roster", write("roster.txt", "Ann\nGuest 1")).exit_code == 3
    asked = fix("n")
    assert (asked.count("Choose"), "> Where can I park 2 cars?" in asked, run("event", *RULED).exit_code) == (
        1,
        True,
        0,
    )


def test_the_players_small_talk_is_one_line():
    timed_form(*([19, "", name, ARMY, "Thanks!"] for name in "ABC"))
    result = run("event", "in")
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (
        0,
        "Wrote beside their list, as the desk shows: A, B and C",
    )


def test_what_is_beside_a_list():
    mail("1", ANN, 19, "-1 Wizard\n+1 Archer", army_txt=ARMY.encode())
    mail("2", "Ben <b@example.org>", 19, UNLIKE, logo_png=b"\xff")
    mail("3", "Cy <c@example.org>", 19, "King\n20 Priest")
    mail("4", "Cy <c@example.org>", 20, "", new_png=b"\xff")
    mail("5", "Di <d@example.org>", 19, "King\n20 Wizard")
    mail("6", "Di <d@example.org>", 20, "", subject="swap a Wizard for a Priest")
    form(["Ed", "King\n20 Soldier", "1 Soldier = Priest"], header=("Name", "List", "Hmm"), name="in/form.csv")
    assert [findings(player)[:1] for player in event("in")["players"]] == [QUESTION] * 5


def test_a_later_row_without_a_list_is_a_message():
    timed_form([19, "", "Ann", ARMY], [20, "", "Ann", "same, but 5 Archer and 3 Wizard"])
    assert counting("in") == {"Ann": ("unverified", hash_of(ARMY))}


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
    mail("2", ANN, 20, f"{ARMY}\n{quotation}", subject="Re: deck")
    assert counting("in") == {"Ann": ("legal", hash_of(ARMY))}
    mail("3", ANN, 21, f"Thanks!\n\n{quotation}", subject="Re: deck")
    assert counting("in") == {"Ann": ("unverified", hash_of(ARMY))}


def test_a_list_that_is_changed_within_the_quotation_is_a_question():
    mail("1", ANN, 19, ARMY)
    mail("2", ANN, 20, f"See below\n\nOn 19 Dec 2026, Ann wrote:\n{quoted(OTHER)}", subject="Re: deck")
    assert (verdicts("in"), statuses("in")) == ({"Ann": "unverified"}, ["counts", "open", "open"])
    assert "1  the quoted list counts" in fix(1)
    assert counting(*RULED) == {"Ann": ("legal", hash_of(OTHER))}


@pytest.mark.parametrize("sample", ["first-army", "starter-s01", "box-vulca"])
def test_a_reply_that_quotes_our_own_message(sample):
    run("event", mail("1", ANN, 19, sample_text(sample)), "-o", "out")
    with open("out/messages/Ann.txt", encoding="utf-8") as ours:
        mail("2", ANN, 21, f"Thanks!\n\nOn 20 Dec 2026, Judge wrote:\n{quoted(ours.read())}", subject="Re: deck")
    fix("n")
    assert counting(*RULED) == {"Ann": ("legal", hash_of(sample_text(sample)))}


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
    mail("1", "Club <club@example.org>", 22, f"{head}Leader: {ARMY}", subject="Fwd: deck")
    assert counting("in") == {"Ann": ("legal", hash_of(ARMY))}
    assert event("in")["entries"][-1]["time"] == "2026-12-19T09:31:00"
    mail("1", "Club <club@example.org>", 22, f"She cannot come\n\n{head}Leader: {ARMY}", subject="Fwd: deck")
    assert findings(event("in")["players"][0]) == QUESTION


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
    ("charset", "codec"),
    [("Windows-31J", "cp932"), ("x-sjis", "cp932"), ("Shift_JIS", "cp932"), ("us-ascii", "utf-8"), ("x-what", "utf-8")],
)
def test_a_mails_charset(charset, codec):
    head = f"From: {ANN}\nContent-Type: text/plain; charset={charset}\n\n"
    [player] = event(write("a.eml", (head + f"# Name: ㈱の壁\n{ARMY}").encode(codec)))["players"]
    assert (player["verdict"], player["decks"][0]["name"]) == ("legal", "㈱の壁")


@pytest.mark.parametrize("separator", [b"From \n", b"From - Sat Dec 19 10:00:00 2026\r\n", b"From x@example.org\n"])
@pytest.mark.parametrize("path", ["in/all.mbox", "in/Inbox", "in/Entries.mbox/mbox"])
def test_the_mailboxes_of_mail_programs(separator, path):
    mails = [mail_bytes(ANN, 20, ARMY), mail_bytes("Ben <b@example.org>", 19, SHORT)]
    data = write(path, b"".join(separator + each + b"\n" for each in mails)).read_bytes()
    write("in/Entries.mbox/table_of_contents", b"\0\1")
    assert verdicts("in") == verdicts(write("all.zip", zipped({path: data}))) == {"Ann": "legal", "Ben": "illegal"}


def word_file(body, styles=""):
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    lines = "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in SHORT.splitlines())
    document = f"<w:document {space}><w:body>{lines}{body}</w:body></w:document>"
    return zipped({"word/document.xml": document, "word/styles.xml": f"<w:styles {space}>{styles}</w:styles>"})


@pytest.mark.parametrize(
    ("run_", "verdict"),
    [
        ("<w:r>{}</w:r>", "legal"),
        ('<w:r><w:rPr><w:vanish w:val="0"/></w:rPr>{}</w:r>', "legal"),
        ("<w:moveTo><w:r>{}</w:r></w:moveTo>", "legal"),
        ("<w:r><w:rPr><w:vanish/></w:rPr>{}</w:r>", "illegal"),
        ("<w:r><w:rPr><w:strike/></w:rPr>{}</w:r>", "illegal"),
        ("<w:r><w:rPr><w:b/><w:dstrike/></w:rPr>{}</w:r>", "illegal"),
        ('<w:r><w:rPr><w:rStyle w:val="Gone"/></w:rPr>{}</w:r>', "illegal"),
        ('<w:pPr><w:pStyle w:val="Secret"/></w:pPr><w:r>{}</w:r>', "illegal"),
        ("<w:del><w:r>{}</w:r></w:del>", "illegal"),
    ],
)
def test_what_a_word_file_hides_or_strikes_out_is_no_card(run_, verdict):
    styles = '<w:style w:type="paragraph" w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>'
    styles += '<w:style w:type="character" w:styleId="Gone"><w:basedOn w:val="Secret"/></w:style>'
    write("in/Ann.docx", word_file(f"<w:p>{run_.format('<w:t>1 Archer</w:t>')}</w:p>", styles))
    assert verdicts("in") == {"Ann": verdict}


@pytest.mark.parametrize(
    ("more", "verdict"),
    [
        ("<div>1 Archer</div>", "legal"),
        ('<div style="font-size:0"><p style="font-size:12px">1 Archer</p></div>', "legal"),
        ("<style>@media print{.x{display:none}}</style><p class=x>1 Archer</p>", "legal"),
        ("<ul><li hidden>4 Priest<li>1 Archer</ul>", "legal"),
        ('<div style="DISPLAY: none"><b>1</b> Archer</div>', "illegal"),
        ('<div style="visibility:hidden">1 Archer</div>', "illegal"),
        ('<div style="font-size:0px">1 Archer</div>', "illegal"),
        ("<p hidden>1 Archer</p>", "illegal"),
        (
            "<style>p{margin:0}.a,span.c3{text-decoration:line-through}</style><span class='b c3'>1 Archer</span>",
            "illegal",
        ),
        ("<pre><del>1 Archer\n1 Priest</del></pre>", "illegal"),
    ],
)
def test_what_html_hides_or_strikes_out_is_no_card(more, verdict):
    assert verdicts(mail("1", ANN, 19, SHORT.replace("\n", "<br>") + more, "html")) == {"Ann": verdict}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.docx", lambda: word_file("<w:p/>" * 400_000), "unpacks to over the limit of 2 MB"),
        ("a.eml", lambda: f"From: {'A <a@example.org>, ' * 40_000}\n\n{ARMY}", "over the limit of 2,000 characters"),
        ("a.txt", lambda: "[21:03] Ben: hi\n" * 10_001, "over the limit of 10,000 entries"),
        ("a.csv", lambda: "Name,List\n" + "\r" * 1_000_001, "over the limit of 1,000,000 lines"),
        ("a.csv", lambda: "Name,List\n" + ";" * 2_000_001, "over the limit of 2,000,000 cells"),
    ],
)
def test_a_file_past_a_limit_is_refused_and_the_others_are_judged(name, content, cause):
    write(f"in/{name}", content())
    write("in/Ben.txt", ARMY)
    refused, other = event("in")["players"]
    assert (refused["verdict"], other["verdict"]) == ("unreadable", "legal")
    assert cause in refused["decks"][0]["findings"][0]["message"]


def test_an_mbox_and_a_word_file():
    mails = [mail_bytes(ANN, 20, ARMY), mail_bytes("Ben <b@example.org>", 19, SHORT), mail_bytes(ANN, 19, ARMY)]
    write("in/all.mbox", b"".join(b"From x@example.org Sat Dec 19 10:00:00 2026\n" + each + b"\n" for each in mails))
    paragraphs = "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in ARMY.splitlines())
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    document = f'<w:document xmlns:w="{space}"><w:body>{paragraphs}</w:body></w:document>'
    write("in/Cy.docx", zipped({"word/document.xml": document}))
    write("in/Di.docx", b"PK\3\4")
    assert verdicts("in") == {"Ann": "legal", "Ben": "illegal", "Cy": "legal", "Di": "unreadable"}


@pytest.mark.parametrize("cut", [26, 35])
def test_the_rest_of_a_list_joins_it_when_the_judge_says_so(cut):
    write("in/chat.txt", f"[21:03] Ann: {ARMY[:cut]}[21:04] Ann: {ARMY[cut:]}")
    assert verdicts("in") == {"Ann": "unverified"}
    assert "add the later cards to the list, which makes 21 cards" in fix("j")
    assert counting(*RULED) == {"Ann": ("legal", hash_of(ARMY))}


@pytest.mark.parametrize(
    "send",
    [
        lambda text: write("in/Ann", text),
        lambda text: write("in/chat.txt", f"[21:03] Ann: {ARMY}{'=' * 30}\n{text}"),
        lambda text: mail("1", ANN, 19, ARMY, subject=text),
        lambda text: mail("1", ANN, 19, f"{ARMY}# {text}"),
        lambda text: form(["Ann", text, ARMY], header=("Name", "Contact", "List"), name="in/form.csv"),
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
    assert (verdicts("in"), event("in")["without_list"]) == ({"Ann": "unverified"}, ["Judge", "Ben"])


@pytest.mark.parametrize("messages", [("Leader: King", ARMY[5:]), (ARMY[5:], "King")])
def test_a_leader_in_a_message_of_its_own(messages):
    write("in/chat.txt", "".join(f"[21:03] Ann: {text}\n" for text in messages))
    assert verdicts("in") == {"Ann": "unverified"}
    fix("m", "king", "y")
    assert counting(*RULED) == {"Ann": ("legal", hash_of(ARMY))}


def test_one_deck_twice_in_a_mail():
    assert verdicts(mail("1", ANN, 19, ARMY, army_txt=ARMY.encode())) == {"Ann": "legal"}
    assert findings(event("in", "--format", write("two.toml", LINEUP))["players"][0]) == [("entries", "unknown", 2, 2)]
    mail("1", ANN, 19, "Both kids", Tim_txt=ARMY.encode(), Zoe_txt=ARMY.encode())
    assert findings(event("in")["players"][0]) == [("entries", "unknown", 2, 1)]


@pytest.mark.parametrize(
    ("name", "content"), [("result.json", '{"messages": [{"from": "Ben", "text": "King"}]}'), (".Ben.txt.icloud", "x")]
)
def test_a_file_that_may_hold_entries_is_not_skipped(name, content):
    write("in/Ann.txt", ARMY)
    write(f"in/{name}", content)
    assert sorted(verdicts("in").values()) == ["legal", "unreadable"]


def test_a_word_files_comments_are_words_beside_its_list():
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    lines = "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in ARMY.splitlines())
    parts = {"word/document.xml": f"<w:document {space}><w:body>{lines}</w:body></w:document>"}
    parts["word/footer1.xml"] = f"<w:ftr {space}><w:p><w:r><w:t>One Wizard less</w:t></w:r></w:p></w:ftr>"
    write("in/Ben.docx", zipped(parts))
    mail("1", ANN, 19, "", army_docx=zipped(parts))
    assert list(map(findings, event("in")["players"])) == [QUESTION, QUESTION]


def test_slacks_status_stands_before_the_time():
    chat = write("chat.txt", f"Ann\n  9:00 AM\n{ARMY}Ben\n:palm_tree:  9:02 AM\n{SHORT}")
    assert verdicts(chat) == {"Ann": "legal", "Ben": "illegal"}
