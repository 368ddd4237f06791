"""An event from end to end: forms, files, lineups and chats."""

import os

import pytest
from events import (
    LINEUP,
    MARTH,
    OTHER,
    SHORT,
    cards_of,
    event,
    findings,
    folder,
    form,
    mail,
    read,
    timed_form,
    verdicts,
)
from support import ARMY, SHARED, refusal, run, run_json, sample_text, write
from workbooks import ods, xlsx, zipped

ARMY_ROWS = [["Qty", "Card"], [1, "King"], *([4, line[2:]] for line in ARMY.splitlines()[1:])]


@pytest.mark.usefixtures("full")
def test_the_event_of_the_cases():
    cases = SHARED / "cases/event"
    wanted = ["legal", "legal", "legal", "unverified", "illegal", "legal", "unverified"]
    for name in ("form.csv", "form.xlsx"):
        assert verdicts(cases / name) == {f"Player {n}": verdict for n, verdict in enumerate(wanted, 1)}
    files = {str(path.relative_to(cases)): path.read_bytes() for path in cases.glob("lineups/*/*")}
    for entries in (cases / "lineups", write("all.zip", zipped(files))):
        players = event(entries, "--format", cases / "lineups.toml")["players"]
        assert [player["name"] for player in players] == [f"player-{n}" for n in range(1, 7)]
        lineups = [[("lineup", "error", 2, 1)], [("lineup", "error", 2, 3)]]
        assert list(map(findings, players)) == [[], [], [], *lineups, []]


@pytest.mark.parametrize(
    "header",
    [
        ("Timestamp", "Email Address", "Your name", "Deck name", "Paste your deck list (one card a line)"),
        ("Horodateur", "Adresse e-mail", "Nom et prénom", "Nom du deck", "Liste du deck"),
        ("Zeitstempel", "E-Mail-Adresse", "Spielername", "Deckname", "Deckliste"),
        ("タイムスタンプ", "メールアドレス", "プレイヤー名（ハンドルネーム可）", "デッキ名", "デッキレシピ"),
        ("Completion time", "Email", "Name", "Club name", "What are you playing?"),
        ("Date", "Mail", "お名前", "Team", "Deck list (include your Main Character)"),
    ],
    ids=lambda header: header[2],
)
@pytest.mark.parametrize("kind", [",", ";", "xlsx", "ods"])
def test_a_form(header, kind):
    rows = [["1", "a@example.org", "Léa", "Wall", SHORT], ["2", "b@example.org", "ロイ", "", SHORT]]
    rows.append(["3", "a@example.org", " LÉA ", "Wall", ARMY])
    rows = [[f"2026/12/1{row[0]} 10:00", *row[1:]] for row in rows]
    books = {"xlsx": xlsx(Answers=[header, *rows]), "ods": ods([header, *rows])}
    path = write(f"form.{kind}", books[kind]) if kind in books else form(*rows, header=header, delimiter=kind)
    players = event(path)["players"]
    assert [(player["name"], findings(player), len(player["replaced"])) for player in players] == [
        ("Léa", [], 1),
        ("ロイ", [("deck-size", "error", 19, 20)], 0),
    ]


def test_columns_that_must_be_named():
    path = form(["Roy", "x", ARMY], header=("Q1", "Q2", "Q3"))
    assert verdicts(path, "--name-column", "Q1", "--list-column", "C") == {"Roy": "legal"}
    assert "name it with --name-column" in refusal("event", path)
    assert 'the form has no column "Q9"' in refusal("event", path, "--name-column", "Q9", "--list-column", "Q3")
    bare = form(["Lyn", SHORT], header=("Roy", ARMY))
    assert verdicts(bare, "--name-column", "A") == {"Roy": "legal", "Lyn": "illegal"}


def test_bad_entries_stop_no_other():
    form(["Roy", ARMY], ["Lyn", ""], ["Ike", "https://example.org/deck"], ["", ARMY], name="in/form.csv")
    form(["1", "Roy"], header=("Timestamp", "Name"), name="in/no-lists.csv")
    write("in/cut.zip", zipped({"a.txt": ARMY})[:40])
    write("in/cut.xlsx", xlsx(Deck=ARMY_ROWS)[:-30])
    write("in/large.zip", zipped({"a.txt": " " * 50_000_001}))
    write("in/far.xlsx", xlsx('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>', Deck=ARMY_ROWS))
    write("in/far.ods", ods(ARMY_ROWS, '<table:table-cell office:value-type="float" office:value="1"/>'))
    write("in/photo.jpg", b"\xff")
    result = run_json("event", "in", exit_code=2)
    assert {player["name"]: player["verdict"] for player in result["players"]} == {
        "(no name, row 5)": "legal",
        "Ike": "unreadable",
        "Lyn": "unreadable",
        "Roy": "legal",
    } | dict.fromkeys(("cut", "far", "large", "photo"), "unreadable")
    decks = [deck for player in result["players"] for deck in player["decks"] if "form.csv" not in deck["path"]]
    causes = ["damaged", "damaged", "2000000 cells", "2000000 cells", "50 MB", "is not read"]
    assert [cause in deck["findings"][0]["message"] for cause, deck in zip(causes, decks, strict=True)] == [True] * 6
    assert ["--list-column" in each["reason"] for each in result["skipped"]] == [True]


@pytest.mark.parametrize(
    ("copies", "leader", "found", "total"),
    [
        (2, MARTH, [], 50),
        (2, "Marth", [], 50),
        (2, "-", [], 50),
        (1, MARTH, [("two-readings", "unknown", 49, 50)], 49),
        (1, "Chrom, Prince of Ylisse", [], 50),
        (1, "Chrom, Prince of Ylise", [("leader", "unknown", None, None)], 49),
        (2, "Marth, Star and Savior", [("leader", "error", None, None)], 50),
    ],
)
def test_the_forms_leader(copies, leader, found, total):
    cards = cards_of("starter-s01").replace(f"1 {MARTH}", f"{copies} {MARTH}")
    [player] = event(form(["Roy", leader, cards], header=("Name", "Lord", "List")))["players"]
    assert (findings(player), player["decks"][0]["total"]) == (found, total)


def test_a_form_and_a_list_with_different_leaders():
    path = form(["Roy", "Cain, Red Knight", sample_text("starter-s01")], header=("Name", "MC", "List"))
    assert findings(event(path)["players"][0]) == [("leader", "unknown", None, None)]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("roy", "Roy_v2"),
        ("roy v9", "roy v10"),
        ("roy", "roy (1)"),
        ("roy deck", "roy deck (1)"),
        ("roy/deck", "roy/deck (1)"),
        ("roy deck", "roy - corrigé"),
        ("roy", "roy修正版"),
        ("roy-old", "roy"),
        ("roy/v1/deck", "roy/v2/deck"),
        ("roy/a", "roy/b"),
        ("roy deck 1", "roy deck 2"),
        ("roy", "roy-2"),
        ("Wall1", "Wall2"),
        ("deck", "deck (1)"),
        ("roy/deck", "roy 2/deck"),
        ("roy", "roy for brother"),
    ],
)
def test_a_files_name_never_says_which_list_counts(first, second):
    players = event(folder(**{first: OTHER, second: ARMY}))["players"]
    assert {(player["verdict"], *(rule for rule, *_ in findings(player))) for player in players} == {
        ("unverified", "entries")
    }


@pytest.mark.parametrize("names", [("Player 1", "Player 2"), ("p1", "p2"), ("01", "02"), ("Ann/Wall", "Ben/Wall")])
def test_numbered_players_are_not_one(names):
    assert list(verdicts(folder(**dict.fromkeys(names, ARMY))).values()) == ["legal", "legal"]


def test_entries_that_cannot_be_set_in_order():
    assert verdicts(form(["Roy", ARMY]), folder(roy=ARMY)) == {"Roy": "legal"}
    assert findings(event(form(["Roy", OTHER]), "in")["players"][0]) == [("entries", "unknown", 2, 1)]
    assert findings(event(form(["Roy", OTHER], ["Roy", ARMY]))["players"][0]) == [("entries", "unknown", 2, 1)]
    rows = [["2026/12/20 10:00:00", "Roy", ARMY], ["2026/12/19 10:00:00", "Roy", SHORT]]
    assert verdicts(form(*rows, header=("Timestamp", "Name", "List"))) == {"Roy": "legal"}


@pytest.mark.parametrize(
    "text",
    [
        ARMY + OTHER,
        f"Wall\n{ARMY}Total: 21\n\nArrows\n{OTHER}Total: 21",
        f"Deck 1\n{ARMY[5:]}King\n\nDeck 2\n{OTHER[5:]}King",
        f"## Deck 1\n4 Soldier\nKing\n{ARMY[15:]}## Deck 2\n4 Soldier\nKing\n{OTHER[15:]}",
    ],
)
def test_several_decks_are_split(text):
    [player] = event(form(["Roy", text]), "--format", write("two.toml", LINEUP))["players"]
    assert ([deck["total"] for deck in player["decks"]], findings(player)) == ([21, 21], [])
    assert findings(event("form.csv")["players"][0]) == [("entries", "unknown", 2, 1)]


def test_decks_that_cannot_be_split_are_not_summed():
    both = f"{cards_of('starter-s01')}\n{cards_of('starter-s02')}"
    assert findings(event(folder(roy=both))["players"][0]) == [("several-decks", "unknown", 98, None)]
    assert verdicts(folder(roy=f"{both}\nTotal: 98")) == {"roy": "legal"}


def test_lineups():
    house = write("two.toml", LINEUP)
    files = {
        "roy/a": ARMY,
        "roy/b": OTHER,
        "eve/a": OTHER,
        "eve/a v2": ARMY,
        "lyn/a": ARMY,
        "ike/x": ARMY,
        "ike/y": ARMY,
    }
    files |= {"ike/z": OTHER, "mia/d1": ARMY, "mia/d2": ARMY, "mia/d3": ARMY}
    assert {player["name"]: findings(player) for player in event(folder(**files), "--format", house)["players"]} == {
        "eve": [("entries", "unknown", 2, 2)],
        "ike": [("entries", "unknown", 3, 2)],
        "lyn": [("lineup", "error", 1, 2)],
        "mia": [("entries", "unknown", 3, 2)],
        "roy": [],
    }
    columns = form(["Roy", ARMY, OTHER], ["Lyn", ARMY, ""], header=("Name", "Deck 1", "Deck 2"))
    assert verdicts(columns, "--format", house) == {"Roy": "legal", "Lyn": "illegal"}
    assert verdicts(form(["Roy", ARMY], ["Roy", OTHER]), "--format", house) == {"Roy": "unverified"}
    rows = [["2026/12/19 10:00", "Roy", SHORT, OTHER], ["2026/12/20 10:00", "Roy", ARMY, OTHER]]
    assert verdicts(form(*rows, header=("Time", "Name", "Deck 1", "Deck 2")), "--format", house) == {"Roy": "legal"}
    for path in ("in/roy/b.txt", "in/roy"):
        assert run("check", path, "--format", house).stdout.count("which was not applied") == 1
    assert (
        "not applied"
        not in run("check", "in/mia", "--format", house, "--lineup").stdout + run("check", "ten-moons").stdout
    )


def test_players_in_one_file():
    both = {"Roy": "legal", "Lyn": "illegal"}
    assert verdicts(folder(x=f"Player: Roy\n{ARMY}\n**Joueuse :** Lyn\n{SHORT}")) == both
    assert verdicts(folder(x=f"{ARMY}Player: Roy\n\n{SHORT}プレイヤー名：Lyn")) == both
    assert "whose list is whose" in run("event", folder(x=f"Player: Roy\nPlayer: Lyn\n{ARMY}")).stdout
    rows = [["Roy" * (not n), *row] for n, row in enumerate(ARMY_ROWS[1:])] + [["Lyn", 4, "Archer"]]
    assert verdicts(form(*rows, header=("Player", "Qty", "Card"))) == both


def test_mail():
    quoted = "".join(f"> {line}\n" for line in SHORT.splitlines())
    mail("a", "Léa <lea@example.org>", 20, f"Bonjour,\n{ARMY}\nMerci\n\nLe 19 déc., Léa a écrit :\n{quoted}")
    mail("c", "roy@example.org", 19, "Hi, my deck is attached.\nThanks", deck_xlsx=xlsx(Deck=ARMY_ROWS))
    page = "".join(f"<div>{line}</div>" for line in ARMY.splitlines())
    mail("d", "Lyn <lyn@example.org>", 19, f'{page}<blockquote type="cite">{SHORT.replace(chr(10), "<br>")}', "html")
    mail("e", "Ike <ike@example.org>", 19, "When do we start?")
    result = event("in")
    nameless, *named = result["players"]
    assert [(each["name"], each["verdict"]) for each in named] == [("Léa", "legal"), ("Lyn", "legal")]
    assert (nameless["name"][:8], nameless["verdict"]) == ("(no name", "legal")
    assert ([each["path"] for each in result["skipped"]], result["without_list"]) == (["in/e.eml"], ["Ike"])


@pytest.mark.parametrize(
    "head",
    [
        "{} — Today at 9:03 PM\n",
        "{} — 20/12/2026 21:03\n",
        "[21:03] {}: ",
        "20/12/2026, 21:03 - {}: ",
        "[20.12.26, 21:03:11] {}: ",
        "{}, [20.12.2026 21:03]\n",
        "21:03\t{}\t",
        "{}  9:03 PM\n",
        "[21:03] <{}> ",
    ],
)
def test_a_chat(head):
    posts = [("Judge", "Lists here please\n"), ("Roy", SHORT), ("Lyn", ARMY), ("Ike", ARMY)]
    posts += [("Eve", ""), ("Ike", "1 Archer\n"), ("Mia", "2 Priest\n")]
    result = event(write("chat.txt", "".join(head.format(name) + (text or "\n") for name, text in posts)))
    found = {player["name"]: player["verdict"] for player in result["players"]}
    assert found == {"Roy": "illegal", "Lyn": "legal", "Ike": "unverified"}
    assert result["without_list"] == ["Judge", "Eve", "Mia"]


def test_a_zip_stays_in_memory():
    files = {"in/../../roy.txt": ARMY, "in/ロイ/deck.txt": ARMY, "__MACOSX/in/._roy.txt": b"\0"}
    result = event(write("all.zip", zipped(files | {"in/lyn.zip": zipped({"deck.txt": SHORT})})))
    assert {player["name"]: player["verdict"] for player in result["players"]} == {
        "roy": "legal",
        "ロイ": "legal",
        "lyn": "illegal",
    }
    assert (len(result["skipped"]), os.listdir(), os.listdir("..")) == (1, ["all.zip"], ["work"])


def test_check_points_the_way():
    assert "use `deckcheck event`" in refusal("check", form(["Roy", ""], header=("Timestamp", "Answer")))
    assert "`deckcheck diff`" in run("check", "first-army", "--hash", "0" * 20).stdout


def test_japanese_mail_and_names_in_a_zip():
    head = "From: =?ISO-2022-JP?B?GyRCJW0lJBsoQg==?= <r@example.org>\nContent-Type: text/plain; charset=ISO-2022-JP\n\n"
    mail = (head + "こんにちは\n" + ARMY).encode("iso2022_jp")
    archive = zipped({"XXXX.txt": ARMY, "L#a.txt": ARMY, "a.eml": mail})
    archive = archive.replace(b"XXXX", "リン".encode("cp932")).replace(b"L#a", "Léa".encode("cp850"))
    assert verdicts(write("all.zip", archive)) == dict.fromkeys(("ロイ", "リン", "Léa"), "legal")


def test_other_commands_read_a_workbook():
    for path in (write("a.xlsx", xlsx(Notes=[["See you there"]], Deck=ARMY_ROWS)), write("a.ods", ods(ARMY_ROWS))):
        assert run("diff", path, "first-army").exit_code == 0
        assert run("add", path, "Archer", "--force").exit_code == 2
    assert 'the sheets "A" and "B" each hold cards' in refusal("check", write("b.xlsx", xlsx(A=ARMY_ROWS, B=ARMY_ROWS)))


def test_what_is_written():
    names = ["=1+1 <script>x</script>", "../../up", "CON", "a/b", "a?b", "lyn@example.org"]
    rows = [[name, ARMY] for name in names]
    rows[4][1] = "King\n20 Soldier"
    run("event", form(*rows, ["Roy", SHORT.replace("Archer", "Archre")]), "-o", "out", "--publish")
    assert (sorted(os.listdir()), len(os.listdir("out/messages"))) == (["form.csv", "out"], 7)
    assert {"CON_.txt", "a_b.txt", "a_b-2.txt", "_up.txt"} <= set(os.listdir("out/messages"))
    for page in map(read, ("desk.html", "sheets.html", "field.html")):
        assert "<script" not in page and "&lt;script&gt;x" in page
    assert "\n'=1+1 <script>" in read("desk.csv")
    assert read("sheets.html").count('class="sheet"') == 7
    assert [each for each in ("Archre", "form.csv", "example.org", "ILLEGAL") if each in read("field.html")] == []
    message = read("messages/Roy.txt")
    assert message.startswith("Roy: ILLEGAL") and 'Did you mean "Archer"?' in message and "\n3 Wizard\n" in message


def test_running_again():
    run("event", folder(roy=SHORT, lyn=ARMY), "-o", "out")
    write("out/messages/mine.txt", "Mine")
    os.remove("in/lyn.txt")
    for _ in range(2):
        assert run("event", folder(roy=OTHER), ".", "-o", "out").exit_code == 0
        assert "+1 Archer" in read("desk.html")
    assert sorted(os.listdir("out/messages")) == ["mine.txt", "roy.txt"]
    assert "messages/mine.txt already" in refusal("event", folder(mine=ARMY), "-o", "out")
    assert read("messages/mine.txt") == "Mine"


def test_files_in_japanese_beside_english_json():
    result = event(timed_form([19, "", "Roy", ARMY], [20, "", "Roy", SHORT]), "-o", "out", "--lang", "ja")
    assert (
        result["players"][0]["decks"][0]["findings"][0]["message"]
        == "19 units besides the King; needs exactly 20. Add 1."
    )
    assert "ユニット：19（必要数：ちょうど20）" in read("messages/Roy.txt")
    assert "変更点：</b>-1 Wizard" in read("desk.html")


@pytest.mark.parametrize("delimiter", [",", ";", "\t", "|"])
def test_a_form_takes_every_delimiter_that_a_deck_does(delimiter):
    assert verdicts(form(["Ann", ARMY], ["Ben", SHORT], delimiter=delimiter)) == {"Ann": "legal", "Ben": "illegal"}


def test_each_list_of_a_row_has_its_own_leader():
    header = ("Name", "Deck 1", "Leader 1", "Deck 2", "Leader 2")
    rows = [cards_of("starter-s01"), MARTH, cards_of("starter-s07"), "Roy, Young Lord of Pherae"]
    [player] = event(form(["Ann", *rows], header=header))["players"]
    assert [deck["leader"] for deck in player["decks"]] == rows[1::2]


def test_check_does_not_take_an_events_files_for_decks():
    run("event", folder(Ann=ARMY), "-o", "in/out")
    assert [deck["path"] for deck in run_json("check", "in")["decks"]] == [os.path.join("in", "Ann.txt")]


def test_a_formatted_empty_row_far_down_is_no_cells():
    far_down = '<row r="1048576" s="1" customFormat="1"><c r="Z1048576" s="1"/></row>'
    assert verdicts(write("form.xlsx", xlsx(far_down, form=[["Name", "Deck list"], ["Ann", ARMY]]))) == {"Ann": "legal"}


def test_a_workbooks_carriage_returns_are_line_ends():
    cell = ARMY.replace("\n", "_x000D_\n")
    assert verdicts(write("form.xlsx", xlsx(form=[["Name", "Deck list"], ["Ann", cell]]))) == {"Ann": "legal"}
