"""Whose a list is, and which one counts."""

import random

import pytest
from events import (
    OTHER,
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

ANN, WORK = "Ann <ann@example.org>", "Ann <work@example.org>"
BOTH_OPEN = {"Ann": "unverified", "Ben": "unverified"}


@pytest.mark.parametrize(
    ("second", "later", "found", "fates"),
    [
        (ANN, ARMY, {"Ann": "legal"}, ["replaced", "counts"]),
        (ANN, UNLIKE, {"Ann": "unverified"}, ["open", "open"]),
        (WORK, ARMY, {"Ann": "unverified"}, ["open", "open"]),
        (WORK, SHORT, {"Ann": "unverified"}, ["open", "open"]),
        (WORK, UNLIKE, {"Ann": "unverified"}, ["open", "open"]),
        ("Ben <ann@example.org>", ARMY, BOTH_OPEN, ["open", "open"]),
        ("Ben <ann@example.org>", UNLIKE, {"Ann": "illegal", "Ben": "legal"}, ["counts", "counts"]),
        ("Ben <ben@example.org>", ARMY, {"Ann": "illegal", "Ben": "legal"}, ["counts", "counts"]),
        ("Ann Lee <lee@example.org>", ARMY, {"Ann": "unverified", "Ann Lee": "unverified"}, ["open", "open"]),
        ("ANN@example.org", ARMY, {"Ann": "legal"}, ["replaced", "counts"]),
        (ANN, "King\n4 Soldier\n4 Archer\n4 Priest", {"Ann": "unverified"}, ["open", "open"]),
    ],
)
def test_the_table(second, later, found, fates):
    mail("1", ANN, 19, SHORT)
    mail("2", second, 20, later)
    assert (verdicts("in"), statuses("in")) == (found, fates)


def test_between_rows_of_one_form_the_later_counts_with_a_warning():
    [player] = event(form(["Ann", SHORT], ["Ann", UNLIKE]))["players"]
    assert (player["verdict"], findings(player)) == ("legal", [("entries", "warning", None, None)])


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
        (["01/02/2026 09:00", "02/01/2026 09:00"], "legal"),
        (["soon", "later"], "legal"),
    ],
)
def test_time_stamps_decide_and_else_the_rows(stamps, verdict):
    rows = [[stamps[0], "Ann", SHORT], [stamps[1], "Ann", ARMY]]
    assert verdicts(form(*rows, header=("Timestamp", "Name", "List"))) == {"Ann": verdict}


@pytest.mark.parametrize(("day", "verdict"), [(18, "illegal"), (20, "unverified"), (22, "legal")])
def test_a_form_has_no_zone_so_a_mail_of_the_same_day_may_be_earlier_or_later(day, verdict):
    timed_form([20, "ann@example.org", "Ann", SHORT])
    assert verdicts(mail("1", ANN, day, ARMY)) == {"Ann": verdict}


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


def random_event(chance):
    """Returns each list's source, and for each message that names a card its sender and day."""
    rows, chat, lists, messages = [], [], set(), []
    for number, day in enumerate(chance.sample(range(1, 30, 2), chance.randint(2, 9))):
        name = chance.choice(["Ann", "ann", "Ben", "Ann Lee", "Cy", "n/a"])
        address = chance.choice(["a@example.org", "b@example.org", f"{number}@example.org"])
        text = chance.choice([ARMY, SHORT, OTHER, UNLIKE, "Thanks!", "One Priest less", "swap an archer for a wizard"])
        channel = chance.choice(["form", "mail", "chat"] if name != "n/a" else ["form"])
        if channel == "form":
            rows.append([day, address, name, text])
        elif channel == "mail":
            mail(str(number), f"{name} <{address}>", day, text)
        else:
            chat.append((day, f"[2026-12-{day:02} 10:00] {name}: {text}\n"))
        if "King" in text:
            lists.add(f"2026-12-{day:02}")
        elif text != "Thanks!":
            messages.append((name.lower(), f"2026-12-{day:02}"))
    timed_form(*rows, [30, "", "Zed", "King\n20 Wizard"])
    write("in/chat.txt", "[2026-11-01 10:00] Judge: Welcome\n" + "".join(text for _, text in sorted(chat)))
    return {*lists, "2026-12-30"}, messages


@pytest.mark.parametrize("seed", range(150))
def test_any_mix_of_entries(seed):
    """Every entry has a day of its own, by which it is found again."""
    lists, messages = random_event(random.Random(seed))
    result = event("in")
    day_of = {entry["source"]: (entry["time"] or "")[:10] for entry in result["entries"]}
    under = [day_of[deck["path"]] for player in result["players"] for deck in (*player["decks"], *player["replaced"])]
    assert sorted(day for day in under if day in lists) == sorted(lists)
    assert len(under) == len(set(under))
    assert len({entry["id"] for entry in result["entries"]}) == len(result["entries"])
    assert {day for _, day in messages} <= set(day_of.values())
    for player in result["players"]:
        if player["verdict"] == "legal":
            [deck] = player["decks"]
            assert not [day for name, day in messages if name == player["name"].lower() and day > day_of[deck["path"]]]


def test_a_roster():
    timed_form([20, "", "Ann", ARMY], [20, "", "Cy", UNLIKE])
    roster = write("in/names.txt", "# Signed up\nann <ann@example.org>\n\nBen\n".encode("utf-16"))
    result = event("in", "--roster", roster)
    assert result["missing"] == ["Ben"]
    assert list(map(findings, result["players"])) == [[], [("roster", "warning", None, None)]]
    assert "Nothing has come from: Ben" in run("event", "in", "--roster", roster).stdout


@pytest.mark.parametrize(
    ("deadline", "late"),
    [("2026-12-20", [0, 1]), ("2026-12-20 09:59", [1, 1]), ("21.12.2026 10:00", [0, 0]), ("20 Dec 2026 6pm", [0, 1])],
)
def test_a_deadline(deadline, late):
    timed_form([20, "", "Ann", ARMY], [21, "", "Ben", UNLIKE])
    result = event(folder(Cy="King\n20 Wizard"), "--deadline", deadline)
    assert [findings(player).count(("deadline", "warning", None, None)) for player in result["players"]] == [*late, 0]
    assert result["warnings"] == ["the deadline cannot be checked for 1 player: no date came with the entry"]


@pytest.mark.parametrize("deadline", ["01/02/2027", "Saturday", "18:00"])
def test_a_deadline_that_cannot_be_told(deadline):
    result = run("event", folder(Ann=ARMY), "--deadline", deadline)
    assert (result.exit_code, f'cannot tell what time "{deadline}" is' in result.stderr) == (2, True)
