"""Other programs' files, and share codes."""

import json
import re
from pathlib import Path
from string import ascii_letters, digits

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ARMY, SAMPLES, deck_of, fired, held, refusal, run, run_json, sample_text, write

import deckcheck
from deckcheck.building.convert import converted
from deckcheck.cards.store.loading import store
from deckcheck.deck.share import SharedDeck, decode_share, encode_share
from deckcheck.decklists.filetypes import FILE_TYPES

WRITTEN = [name for name, file_type in FILE_TYPES.items() if file_type.write]
# The id under which each type keeps a printing, where that is not its code.
IDS = {"dek": "lackey", "dragncards": "lackey", "lackey-text": "lackey-name", "fe0d": "ciphervit"}


def written(deck, file_type):
    done = run("convert", deck, "-", "--to", file_type)
    assert done.exit_code == 0, done.output
    return done.stdout


def verdict(path):
    return deckcheck.check_deck(deckcheck.load_deck(path))


@pytest.mark.sweep
@pytest.mark.usefixtures("full")
@pytest.mark.parametrize("file_type", WRITTEN)
def test_every_printing_survives_every_type_of_file(file_type):
    def printings(document):
        """As well as that type can tell them apart."""
        for card, copies, _, code, *_ in document.deck.entries:
            own = next((p for p in card.printings if p.code == code), None)
            own = own or next(p for p in card.printings if p.code.startswith(code) and "+" not in p.code)
            yield from [(card.id, own.ids[IDS[file_type]] if file_type in IDS else own.code)] * copies

    deck = deck_of("\n".join(code for card in store().catalog("cipher").cards for code in card.codes))
    copy = converted(deck, file_type, "copy").document
    assert copy.hash == deck.hash is not None
    if file_type != "code":
        assert len(set(printings(deck)) - set(printings(copy))) <= (3 if file_type == "fe0d" else 0)


@pytest.mark.parametrize("file_type", ["dek", "fe0d", "decksteria", "dragncards", "lackey-text"])
def test_a_plain_card_stays_plain(file_type):
    text = written(write("a.txt", sample_text("starter-s01")), file_type)
    assert not re.search(r"\+|plus|\(P\d?\)|\bP\d\d", text)
    copy = deckcheck.load_deck(write("copy", text))
    assert (copy.hash, [entry.code for entry in copy.deck.entries if "+" in entry.code]) == (
        verdict("starter-s01").hash,
        [],
    )


def test_a_printing_gets_its_own_id_and_the_set_of_that_id():
    path = write("a.txt", "1 B01-003ST\n1 B01-003ST+")
    cards = re.findall(r'id="(.*?)".*<set>(.*?)<', written(path, "dek"))
    assert cards == [("B01-003HN_SAMPLE.png", "B01"), ("B01-003STplus_SAMPLE.png", "B01")]
    assert "cannot tell the printings B01-003ST from" in run("convert", path, "a.dek").stderr
    assert written(path, "fe0d") == "6\n6+\n"


def test_what_is_written_for_each_program():
    path = write("a.txt", "Format: standard\nMC: B01-003ST+\n2 B01-008N")
    assert written(path, "lackey-text") == "2\tCain, Red Knight\nMC:\n1\tMarth, Altean Prince+\n"
    cain = {"CardId": 7, "ArtId": 0}
    decks = {"mainchardeck": [{"CardId": 2, "ArtId": 1}], "main": [cain, cain]}
    assert json.loads(written(path, "decksteria")) == {
        "Game": "FECipher",
        "Format": "Standard",
        "IsValid": True,
        "Decks": decks,
    }
    assert [tuple(load.values()) for load in json.loads(written(path, "dragncards"))] == [
        ("B01_B01-003STplus_SAMPLE", 1, "playerNStarting", "Marth, Altean Prince+"),
        ("B01_B01-008N_SAMPLE", 2, "playerNDeck", "Cain, Red Knight"),
    ]
    assert "can be read, but not written" in refusal("convert", path, "a.mtdk")
    assert "holds only a Fire Emblem Cipher deck" in refusal("convert", "first-army", "a.json")


def dragn(*cards):
    keys = ("databaseId", "quantity", "loadGroupId", "_name")
    return json.dumps([dict(zip(keys, card, strict=False)) for card in cards], indent=1)


CAIN = "B01_B01-008N_SAMPLE"


def test_a_zone_that_is_not_the_decks():
    text = dragn((CAIN, 2, "player1Deck"), (CAIN, "1", "playerNSideboard"), (CAIN, 4, "playerNDiscard"))
    report = verdict(write("a.txt", text))
    assert (report.total, [finding.lines for finding in report.findings if finding.rule == "two-readings"]) == (
        2,
        [(13,)],
    )


def test_an_id_that_is_unknown_is_an_unknown_card_on_its_line():
    decksteria = (
        '{"Game": "FECipher", "Decks": {"main": [\n{"CardId": 7, "ArtId": 0},\n{"CardId": 99999, "ArtId": 0}]}}'
    )
    cards = '[\n{"ArtID": "B01-008N"},\n{"ArtID": "B77-001N"}]'
    multi = '{"Game": "FECipher", "Decks": [{"DeckName": "main", "Cards": ' + cards + "}]}"
    for name, text in (("a.json", decksteria), ("a.mtdk", multi)):
        report = verdict(write(name, text))
        assert (report.total, [finding.lines for finding in report.findings if finding.rule == "unknown-card"]) == (
            2,
            [(3,)],
        )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"cards": {"Archer": 4}}', "this is JSON, but no deck of"),
        ('["4 Cain, Red Knight"]', "this is JSON, but no deck of"),
        (dragn((CAIN, 2, "playerNDeck"))[:-4], "not valid JSON, or cut off"),
        (
            dragn((CAIN, 1, "playerNDeck"), (CAIN, -2, "playerNDeck")),
            "line 7: not a sound DragnCards deck: entry 2 quantity",
        ),
        (dragn((CAIN, True, "playerNDeck")), "entry 1 quantity"),
        (dragn((CAIN, 10**9, "playerNStarting")), "over the limit of 10,000 cards"),
        ('{"Game": "FECipher", "Decks": {"main": [], "main": []}}', 'the key "main" stands twice'),
        ('{"Game": "Digimon", "Decks": {}}', 'unknown game "Digimon"'),
        ('[{"a":' * 5000, "nested too deeply"),
    ],
    ids=lambda text: text[:30],
)
@pytest.mark.parametrize("name", ["a.json", "a.txt"])
def test_bad_json(name, text, message):
    assert message in refusal("check", write(name, text))


def test_other_json_in_a_folder_is_skipped_and_a_bracket_is_no_json():
    write("in/settings.json", '{"theme": ')
    write("in/a.txt", f"[Deck]\n{ARMY}")
    assert [each["path"] for each in run_json("check", "in")["skipped"]] == ["in/settings.json"]


def code_of(deck):
    return written(deck, "code").strip()


PINNED = {
    "first-army": "DC1CpPsdbahkLngoBzP8eJ58WMMqlA6pmL8i32GbXzeEMAth5Kwfuv0QNgo8MJ6WBhWauRQYcGFHhTB3Pdn6OaVkzMLQbbO2Ro",
    "starter-s01": "DC15OQK9tHvAnoGLoGRjoxyWjBD7rFTuUOGVrc6L5Wcf8R9TKJiQOCUXLrsoN5TZ6oVFVckRPmaioacwC1JLXA",
}


@pytest.mark.parametrize("sample", PINNED)
def test_the_recipe_is_fixed(sample):
    assert code_of(sample) == PINNED[sample]


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_code_is_the_deck_and_its_leader(sample):
    code = code_of(sample)
    before, after = verdict(sample), verdict(code)
    assert (after.hash, after.leader, code.isalnum(), code_of(code)) == (before.hash, before.leader, True, code)


def test_a_code_does_not_depend_on_the_lists_installed(full, home, monkeypatch):
    late, starter = code_of(write("a.txt", "MC: B20-006\n49 B19-003")), code_of("starter-s01")
    monkeypatch.setenv("DECKCHECK_HOME", str(home))
    assert (code_of("starter-s01"), held(deckcheck.load_deck(late))) == (starter, {"?B20-006": 1, "?B19-003": 49})


@pytest.mark.usefixtures("woodland")
@given(st.data(), st.sampled_from(["cipher", "blue-moon", "art-of-war", "god-of-war", "woodland"]))
def test_any_deck_of_any_game_survives_its_code(data, game):
    cards = st.sampled_from(store().catalog(game).cards)
    counts = data.draw(st.dictionaries(cards, st.integers(1, 6) | st.integers(100, 200), min_size=1, max_size=30))
    leader = f"Leader: {data.draw(cards).name}\n" if game == "cipher" and data.draw(st.booleans()) else ""
    deck = deck_of(leader + "\n".join(f"{copies}x {card.name}" for card, copies in counts.items()), game)
    copy = deckcheck.load_deck(converted(deck, "code", "-").document.source.text.strip())
    assert (copy.game, copy.hash, deckcheck.check_deck(copy).leader) == (
        deck.game,
        deck.hash,
        deckcheck.check_deck(deck).leader,
    )


@given(
    st.text(min_size=1), st.dictionaries(st.text(min_size=1) | st.text("ab-0189", min_size=1), st.integers(1, 10**5))
)
def test_any_ids_survive(game, copies):
    shared = SharedDeck(game, copies, next(iter(copies), ""))
    assert decode_share(encode_share(shared)) == shared


def test_every_single_slip_is_refused():
    code = PINNED["starter-s01"]
    slips = {
        code[:at] + new + code[at + gone :] for at in range(len(code)) for new in ("", "0", "x", "Q") for gone in (0, 1)
    }
    slips |= {code[:at] + code[at + 1] + code[at] + code[at + 2 :] for at in range(len(code) - 1)}
    slips |= {code[:at] for at in range(1, len(code))} | {code.lower(), code + "0"}
    slips |= {code[:-1] + letter for letter in ascii_letters + digits}
    for slip in slips - {code}:
        with pytest.raises(deckcheck.DeckcheckError):
            deckcheck.load_deck(slip)
    assert "has a typo in it" in refusal("check", code[:-3])
    assert "needs a newer deckcheck" in refusal("check", "DC2" + code[3:])


@pytest.mark.parametrize(
    "message",
    [
        "Hi! My deck for Saturday: `{}`. I cut 2 Cain, Red Knight. See you!",
        "[21:03] Roy: デッキコードは「{}」です",
        "> {0:.40}\n> {1}\n> thanks",
        "https://example.org/decks?code={}&x=1 and again {}",
    ],
)
def test_a_code_is_found_in_a_message(message):
    code = PINNED["starter-s01"]
    text = message.format(code, code[40:] if "{1}" in message else code)
    for deck in (write("a.txt", text), text):
        assert (verdict(deck).verdict, verdict(deck).hash) == ("legal", verdict("starter-s01").hash)


def test_a_code_beside_another_deck():
    army, starter = PINNED.values()
    assert "line 2: this is a second share code" in refusal("check", write("a.txt", f"{army}\n{starter}"))
    changed = ARMY.replace("4 Wizard", "4 Archer")
    assert "both a share code and a list, and they differ" in refusal("check", write("a.txt", changed + army))
    assert verdict(write("a.txt", ARMY + army)).verdict == "legal"
    assert held(deckcheck.load_deck(write("a.txt", f"{changed}# was {army}")))["Archer"] == 8


def test_every_command_takes_a_code():
    code = PINNED["starter-s01"]
    for command in (
        ["show", code],
        ["stats", code],
        ["hand", code],
        ["diff", code, "starter-s01"],
        ["odds", "starter-s02", code, "cost=1"],
        ["goldfish", code, "--games", 10],
        ["tune", code, "--goal", "cost=2", "-o", "t.txt"],
        ["battle", code, "B01-003", "--against", code, "B01-008"],
        ["sheet", code, "-o", "s.html"],
        ["proxies", code, "-o", "p.html"],
        ["missing", code, "--owned", code],
        ["new", "n.toml", "--from", code],
    ):
        assert run(*command).exit_code == 0, command
    assert "new FILE --from CODE" in refusal("add", code, "B01-008")
    assert (fired(verdict("n.toml")), Path("t.txt").read_text().count("\n") > 20) == ([], True)
    assert "cannot hold unknown cards" in refusal("convert", write("a.txt", ARMY + "2 Dragon"), "-", "--to", "code")


@pytest.mark.parametrize(
    "xml",
    [
        '<cockatrice_deck><zone name="main"><card number="4" name="Soldier"/></zone></cockatrice_deck>',
        '<deck game="x"><section name="Main"><card qty="4" id="1">Soldier</card></section></deck>',
    ],
)
def test_another_programs_xml_is_not_taken_for_lackeys(xml):
    assert "not a LackeyCCG deck" in refusal("check", write("a.dek", xml))
