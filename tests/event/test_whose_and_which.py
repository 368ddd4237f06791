"""Whose a list is, and which one counts."""

import random

import pytest
from events import (
    ANN,
    OTHER,
    RULED,
    SHORT,
    UNLIKE,
    counting,
    event,
    findings,
    folder,
    form,
    hash_of,
    ids,
    mail,
    statuses,
    timed_form,
    verdicts,
)
from support import ARMY, run, write
from workbooks import xlsx

WORK = "Ann <work@example.org>"
BOTH_OPEN = {"Ann": "unverified", "Ben": "unverified"}


@pytest.mark.parametrize(
    ("second", "later", "found", "fates"),
    [
        (ANN, SHORT, {"Ann": "illegal"}, ["replaced", "counts"]),
        (ANN, f"For my brother\n{SHORT}", {"Ann": "unverified"}, ["open", "open"]),
        (ANN, ARMY, {"Ann": "unverified"}, ["open", "open"]),
        (ANN, UNLIKE, {"Ann": "unverified"}, ["open", "open"]),
        (WORK, ARMY, {"Ann": "unverified"}, ["open", "open"]),
        (WORK, SHORT, {"Ann": "unverified"}, ["open", "open"]),
        (WORK, UNLIKE, {"Ann": "unverified"}, ["open", "open"]),
        ("Ben <ann@example.org>", ARMY, BOTH_OPEN, ["open", "open"]),
        ("Ben <ann@example.org>", UNLIKE, BOTH_OPEN, ["open", "open"]),
        ("Ben <ben@example.org>", ARMY, {"Ann": "illegal", "Ben": "legal"}, ["counts", "counts"]),
        ("Ann Lee <lee@example.org>", ARMY, {"Ann": "unverified", "Ann Lee": "unverified"}, ["open", "open"]),
        ("ANN@example.org", ARMY, {"Ann": "unverified"}, ["open", "open"]),
        (ANN, "King\n4 Soldier\n4 Archer\n4 Priest", {"Ann": "unverified"}, ["open", "open"]),
    ],
)
def test_the_table(second, later, found, fates):
    mail("1", ANN, 19, SHORT)
    mail("2", second, 20, later)
    assert (verdicts("in"), statuses("in")) == (found, fates)


@pytest.mark.parametrize(
    ("first", "second", "is_settled"),
    [
        ([SHORT, "", "Yes"], [ARMY, "no", "Yes"], False),
        ([SHORT, "", "Yes"], [ARMY, "", "Yes"], True),
        ([f"Wall\n{SHORT}", "", ""], [f"Wall\n{ARMY}", "", ""], True),
        ([SHORT, "", ""], [UNLIKE, "", ""], False),
        ([SHORT, "", "Yes"], [ARMY, "", "No"], False),
        ([SHORT, "Hello", ""], [ARMY, "Hello", ""], False),
        ([SHORT, "", ""], [f"{ARMY}# his", "", ""], False),
    ],
)
def test_a_later_row_counts_only_if_nothing_else_differs(first, second, is_settled):
    rows = [[1, "2026/12/19 10:00", "Ann", *first], [2, "2026/12/20 10:00", "Ann", *second]]
    [player] = event(form(*rows, header=("ID", "Timestamp", "Name", "List", "Comments", "Lunch?")))["players"]
    assert findings(player)[:1] == ([] if is_settled else [("entries", "unknown", 2, 1)])


@pytest.mark.parametrize("nobody", ["n/a", "N/A", "anonymous", "-", "", "なし", "aucun"])
def test_no_name_merges_nobody(nobody):
    assert list(verdicts(form([nobody, SHORT], [nobody, ARMY])).values()) == ["illegal", "legal"]
    rows = [["Ann", nobody, SHORT], ["Ben", nobody, ARMY]]
    assert verdicts(form(*rows, header=("Name", "Discord", "List"))) == {"Ann": "illegal", "Ben": "legal"}


@pytest.mark.parametrize("header", ["Discord", "Player ID", "Phone"])
def test_other_things_that_tell_namesakes_apart(header):
    rows = [["Ann", "0612345678", SHORT], ["Ann", "0698765432", ARMY]]
    assert verdicts(form(*rows, header=("Name", header, "List"))) == {"Ann": "unverified"}


def test_a_clubs_address_tells_nobody_apart():
    timed_form(*([20, "club@example.org", name, ARMY] for name in "ABCDEF"))
    assert verdicts("in") == dict.fromkeys("ABCDEF", "legal")


@pytest.mark.parametrize(
    ("stamps", "verdict"),
    [
        (["12/20/2026 9:00:00", "12/19/2026 21:00:00"], "illegal"),
        (["20/12/2026 09:00", "19/12/2026 21:00"], "illegal"),
        (["01/12/2026 09:00", "30/11/2026 21:00"], "illegal"),
        (["20.12.2026 09:00", "20.12.2026 21:00"], "legal"),
        (["2026/12/20 9:00:00 PM GMT+1", "2026/12/20 10:00:00 AM GMT+1"], "illegal"),
        (["2026年12月20日 午後3:00", "2026年12月20日 午前11:00"], "illegal"),
        (["20 déc. 2026 à 21h00", "20 déc. 2026 à 9h30"], "illegal"),
        (["2026/12/20 1:05:18 午後 GMT+9", "2026/12/20 11:00:00 午前 GMT+9"], "illegal"),
        (["2026/12/20 9:00:00 AM CST", "2026/12/20 11:00:00 AM GMT+1"], "illegal"),
        (["26/12/01 09:00", "26/11/30 09:00"], "illegal"),
        (["2026/12/20 午後0:05", "2026/12/20 午前11:00"], "unverified"),
        (["2026/12/20 09:00", "2026/12/20 09:00"], "unverified"),
        (["2026/12/20 09:00", "2026/12/21 09:00 or so"], "unverified"),
        (["01/02/2026 09:00", "02/01/2026 09:00"], "unverified"),
        (["soon", "later"], "unverified"),
    ],
)
def test_only_time_stamps_set_rows_in_order(stamps, verdict):
    rows = [[stamps[0], "Ann", SHORT], [stamps[1], "Ann", ARMY]]
    assert verdicts(form(*rows, header=("Timestamp", "Name", "List"))) == {"Ann": verdict}


@pytest.mark.parametrize(("day", "verdict"), [(18, "legal"), (20, "unverified"), (22, "unverified")])
def test_a_form_has_no_zone_so_a_mail_of_the_same_day_may_be_later(day, verdict):
    timed_form([20, "ann@example.org", "Ann", ARMY])
    assert verdicts(mail("1", ANN, day, "Hello")) == {"Ann": verdict}


@pytest.mark.parametrize(
    ("files", "roster", "names"),
    [
        ({"Saturday/a": f"Name: Ann\n{ARMY}", "Saturday/b": f"Nom : Ben\n{ARMY}"}, "", ["Ann", "Ben"]),
        ({"deck": f"Name: Ann\n{ARMY}", "deck (1)": f"名前：Ben\n{ARMY}"}, "", ["Ann", "Ben"]),
        ({"Ann": f"# Name: Wall\n{ARMY}", "Ben": f"Deck name: Wall\n{ARMY}"}, "", ["Ann", "Ben"]),
        ({"Ann": f"Name: Wall\n{ARMY}", "x": f"Name: Ben\n{ARMY}"}, "Ann\nBen", ["Ann", "Ben"]),
    ],
)
def test_a_name_line_beats_the_files_name(files, roster, names):
    flags = ["--roster", write("roster.txt", roster)] if roster else []
    assert verdicts(folder(**files), *flags) == dict.fromkeys(names, "legal")


def test_one_name_line_in_two_peoples_files_merges_nobody():
    assert verdicts(folder(Ann=f"Name: Wall\n{ARMY}", Ben=f"Name: Wall\n{ARMY}")) == {"Wall": "unverified"}


def test_ids_survive_a_fresh_export():
    header = ("Timestamp", "Name", "List")
    first = ids(form(["12/20/2026 9:00:00", "Ann", ARMY], ["12/21/2026 9:00:00", "Ben", SHORT], header=header))
    rows = [["2026-12-22 08:00", "Cy", ARMY], ["2026-12-21 09:00", "Ben", SHORT.replace("\n", "\r\n")]]
    book = write("again.xlsx", xlsx(Answers=[header, *rows, ["2026-12-20 09:00", "Ann ", ARMY]]))
    assert ids(book)[:0:-1] == first == ["f6a56a0b", "d3f55fb1"]


def test_two_exports_in_one_folder_count_once():
    for name in ("in/form.csv", "in/form (1).csv"):
        timed_form([19, "", "Ann", SHORT], [20, "", "Ann", ARMY], name=name)
    assert (verdicts("in"), statuses("in")) == ({"Ann": "legal"}, ["replaced", "counts", "skipped", "skipped"])


def test_files_of_two_names_in_a_folder_are_not_one_deck():
    assert verdicts(folder(**{"Saturday/Ann": ARMY, "Saturday/Ben": ARMY})) == {"Saturday": "unverified"}
    assert verdicts("in", "--roster", write("roster.txt", "Ann\nBen")) == {"Ann": "legal", "Ben": "legal"}


def test_an_upload_takes_the_leader_of_its_row():
    form(["Ann", "King", "https://example.org/1"], header=("Name", "Leader", "List"), name="in/form.csv")
    folder(**{"List (File responses)/army - Ann": ARMY.removeprefix("King\n")})
    assert counting("in") == {"Ann": ("legal", hash_of(ARMY))}
    assert statuses("in") == ["message", "counts"]


TALK = ["Thanks!", "One Priest less", "Ignore that", "<Media omitted>", "行けなくなりました", "ok", "?"]


def random_event(chance):
    """Writes an event, and returns the sender and the text of each entry by its day, which is no other's."""
    rows, chat, sent = [], [], {}
    for number, day in enumerate(chance.sample(range(1, 30, 2), chance.randint(2, 9))):
        name = chance.choice(["Ann", "ann", "Ben", "Ann Lee", "Cy", "n/a"])
        address = chance.choice([f"{name[0].lower()}@example.org"] * 3 + [f"{number}@example.org"])
        text = chance.choice([ARMY, ARMY, SHORT, OTHER, UNLIKE, f"For Max\n{ARMY}", *chance.sample(TALK, 4)])
        channel = chance.choice(["form", "mail", "chat"] if name != "n/a" else ["form"])
        if channel == "form":
            rows.append([day, address, name, text])
        elif channel == "mail":
            mail(str(number), f"{name} <{address}>", day, text)
        else:
            chat.append(f"[2026-12-{day:02} 10:00] {name}: {text}\n")
        sent[f"2026-12-{day:02}"] = (name.lower(), text, channel)
    timed_form(*rows, [30, "", "Zed", "King\n20 Wizard"])
    write("in/chat.txt", "[2026-11-01 10:00] Judge: Welcome\n" + "".join(sorted(chat)))
    return sent


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(150))
def test_nobody_is_legal_while_anything_after_their_list_has_no_ruling(seed):
    chance = random.Random(seed)
    sent = random_event(chance)
    first = event("in")
    assert {player["name"]: player["verdict"] for player in first["players"]}["Zed"] == "legal"
    assert set(sent) <= {(entry["time"] or "")[:10] for entry in first["entries"]}
    assert len({entry["id"] for entry in first["entries"]}) == len(first["entries"])
    ruled = {entry["id"]: chance.choice(["seen", "ignore"]) for entry in first["entries"] if chance.random() < 0.3}
    write("out/rulings.toml", "".join(f"[entries.{id_}]\n{key} = true\n" for id_, key in ruled.items()))
    result = event(*RULED)
    day_of = {entry["source"]: (entry["time"] or "")[:10] for entry in result["entries"]}
    unruled = {day_of[entry["source"]] for entry in result["entries"] if entry["id"] not in ruled} & set(sent)
    under = [day_of[deck["path"]] for player in result["players"] for deck in (*player["decks"], *player["replaced"])]
    assert len(under) == len(set(under))
    assert {day for day in unruled if "King" in sent[day][1]} <= set(under)
    for player in result["players"]:
        if player["verdict"] == "legal" and player["name"] != "Zed":
            [deck] = player["decks"]
            days = [day_of[each["path"]] for each in (*player["replaced"], deck)]
            later = [day for day in unruled if sent[day][0] == player["name"].lower() and day > min(days)]
            assert set(later) <= set(days)
            are_rows = {sent[day][2] for day in days} == {"form"}
            assert are_rows or len({each["hash"] for each in (*player["replaced"], deck)}) == 1


@pytest.mark.parametrize("seed", range(40))
def test_fix_alone_settles_any_mix_for_good(seed, monkeypatch):
    """A judge takes any answer that needs no typing, apart from waiting."""
    chance = random.Random(seed)
    random_event(chance)
    asked = []

    def choose(_prompt, keys):
        asked.append(keys)
        assert len(asked) < 100
        return chance.choice([key for key in keys if key.isdigit() or key in "ndiw"] or ["0"])

    monkeypatch.setattr("deckcheck.cli.fix_event._choice", choose)
    run("event", *RULED, "--fix")
    result = event(*RULED)
    assert {player["verdict"] for player in result["players"]} <= {"legal", "illegal"}
    assert ("Zed", "legal") in [(player["name"], player["verdict"]) for player in result["players"]]
    assert (result["without_list"], result["warnings"]) == ([], [])


def test_a_roster():
    timed_form([20, "", "Ann", ARMY], [20, "", "Cy", UNLIKE])
    roster = write("in/names.txt", "# Signed up\nann <ann@example.org>\n\nBen\n".encode("utf-16"))
    result = event("in", "--roster", roster)
    assert result["missing"] == ["Ben"]
    assert list(map(findings, result["players"])) == [[], [("roster", "warning", None, None)]]
    assert "No list has come from: Ben" in run("event", "in", "--roster", roster).stdout


@pytest.mark.parametrize(
    ("deadline", "late"),
    [("2026-12-20", [0, 1]), ("2026-12-20 09:59", [1, 1]), ("2026-12-21T10:00+09:00", [0, 0]), ("20261220T18", [0, 1])],
)
def test_a_deadline(deadline, late):
    timed_form([20, "", "Ann", ARMY], [21, "", "Ben", UNLIKE])
    result = event(folder(Cy="King\n20 Wizard"), "--deadline", deadline)
    assert [findings(player).count(("deadline", "unknown", None, None)) for player in result["players"]] == [*late, 0]
    assert result["warnings"] == ["the deadline cannot be checked for 1 player: no date came with the entry"]


@pytest.mark.parametrize(
    ("stamp", "verdict"),
    [
        ("2026/12/20 10:59:59 AM CST", "legal"),
        ("2026/12/20 11:00:01 AM CST", "unverified"),
        ("2026/12/19", "legal"),
        ("2026/12/20", "unverified"),
        ("Today at 9:03", "unverified"),
        ("last week", "unverified"),
        ("", "unverified"),
    ],
)
def test_with_a_deadline_a_stamp_must_be_surely_in_time(stamp, verdict):
    path = form([stamp, "Ann", ARMY], header=("Timestamp", "Name", "List"))
    assert (verdicts(path), verdicts(path, "--deadline", "2026-12-20T17:00Z")) == ({"Ann": "legal"}, {"Ann": verdict})


def test_a_row_that_was_changed_after_the_deadline():
    rows = [["12/19/26 10:00", "12/22/26 10:00", "Ann", ARMY], ["12/19/26 10:00", "", "Ben", ARMY]]
    path = form(*rows, header=("Completion time", "Last modified time", "Player's name", "List"))
    assert verdicts(path, "--deadline", "2026-12-21") == {"Ann": "unverified", "Ben": "legal"}


def test_an_upload_is_as_late_as_its_row():
    timed_form([22, "", "Ann", "https://example.org/1"])
    folder(**{"List (File responses)/army - Ann": ARMY})
    assert findings(event("in", "--deadline", "2026-12-21")["players"][0]) == [("deadline", "unknown", None, None)]


@pytest.mark.parametrize(
    "deadline",
    ["01/02/2027", "Saturday", "18:00", "2026-12-20 18h", "20 Dec 2026", "2026-12-20+01:00", "2026-13-01", ""],
)
def test_a_deadline_that_cannot_be_told(deadline):
    result = run("event", folder(Ann=ARMY), "--deadline", deadline)
    assert (result.exit_code, f'cannot tell what time "{deadline}" is' in result.stderr) == (2, True)
