"""Files that are not Unicode: read rightly, or left open with the way to name their encoding."""

import pytest
from support import held, refusal, run, run_json, write

import deckcheck
from deckcheck.cli.main import COMMANDS, cli

S01_HASH = "0d5f8a7c261742107f20"
JAPANESE_COMMENT = "# 週末の大会に持っていくデッキです。前回から少しだけ枚数を変えました。\n"
# With so little beyond ASCII, no detector can tell. Each would change the deck if it were read as Western text.
SPARSE = [
    "10 Archer\n# 予備\n2 Archer",
    "10 Archer\n予備\n2 Archer",
    "Archer １０",
    "１０ Archer",
    "Archer ４\nPriest ６",
    "４ Archer\n6 Priest",
    "10\u3000Archer",
    "Archer×10",
    "Archer　ｘ１０",
    "Archer 10枚",
    "Archer 十枚",
    "10 Archer\n2 Archer（予備）",
    "8 Archer\n2 Archer（予備）",
    "10 Archer\nPriest ２",
]


def starter(extension):
    return run("convert", "starter-s01", "-", "--to", extension).stdout


@pytest.mark.parametrize("encoding", ["cp932", "euc-jp", "iso-2022-jp"])
def test_japanese_prose_tells_its_encoding_and_an_edit_keeps_it(encoding):
    path = write("a.txt", f"{JAPANESE_COMMENT}King\n2 Archer\n".encode(encoding))
    assert run("add", path, "Archer").exit_code == 0
    assert path.read_bytes() == f"{JAPANESE_COMMENT}King\n3 Archer\n".encode(encoding)


@pytest.mark.parametrize("encoding", ["shift-jis", "euc-jp"])
@pytest.mark.parametrize("lines", SPARSE)
def test_a_garbled_sign_or_two_never_turn_a_verdict_round(lines, encoding):
    text = f"King\n10 Soldier\n{lines}\n"
    clean = run("check", write("a.txt", text), "--json")
    path = write("a.txt", text.encode(encoding))
    guessed = run("check", path)
    assert clean.exit_code != 2
    assert guessed.exit_code == clean.exit_code or (guessed.exit_code == 3 and "--encoding" in guessed.stdout)
    assert run("check", path, "--json", "--encoding", encoding).stdout == clean.stdout


def test_the_doubt_names_the_line_and_the_encoding_taken():
    done = run("check", write("a.txt", "King\n16 Archer\nSoldier×4\n".encode("cp932")))
    assert done.exit_code == 3 and "line 3" in done.stdout
    assert "was read as mac-roman; if it is garbled, name its encoding with --encoding" in done.stdout


@pytest.mark.parametrize("name", ["Éloïse", "Åsa", "Zoë Ñúñez"])
def test_one_name_with_an_accent_does_not_stop_a_windows_file(name):
    assert (
        run("check", write("a.txt", f"Player: {name}\nKing\n10 Archer\n10 Soldier\n".encode("cp1252"))).exit_code == 0
    )


def test_an_edit_that_must_change_the_encoding_says_so(terminal):
    path = write("a.txt", "# Mon deck préféré, à tester\nKing\n10 Soldier\n9 Archer\net 2 ou 3\n".encode("cp1252"))
    assert "UTF-8" not in run("add", path, "Archer").stderr
    done = run("check", path, "--fix", stdin="t\n# 予備なし\n")
    assert "a.txt is now UTF-8, since cp1252 cannot hold the new text" in " ".join(done.stderr.split())
    assert "préféré" in path.read_text("utf-8-sig") and "予備なし" in path.read_text("utf-8-sig")


@pytest.mark.parametrize("line", ["Mon deck préféré", "# Deck n°2 « à tester »…", "# ÉQUIPE d’Élise", "# Größe – 21"])
def test_western_writing_needs_no_flag(line):
    deck = deckcheck.load_deck(write("a.txt", f"{line}\nKing\n2\xa0×\xa0Archer\n".encode("cp1252")))
    assert held(deck) == {"King": 1, "Archer": 2}


@pytest.mark.parametrize("extension", ["txt", "toml", "csv", "tsv", "dek"])
def test_every_type_of_file_takes_a_named_encoding(extension):
    path = write(f"a.{extension}", starter(extension).replace(" ", "\u3000").encode("cp932"))
    assert deckcheck.load_deck(path, encoding="shift-jis").hash == S01_HASH


def test_a_named_encoding_covers_the_format_and_leaves_unicode_files_alone():
    write("decks/old.txt", starter("txt").replace(" ", "\u3000").encode("cp932"))
    write("decks/new.txt", JAPANESE_COMMENT + starter("txt"))
    house = write("house.toml", 'game\u3000= "cipher"\nextends = "unlimited"\n'.encode("cp932"))
    decks = run_json("check", "decks", "--format", house, "--encoding", "sjis")["decks"]
    assert [deck["hash"] for deck in decks] == [S01_HASH, S01_HASH]


def test_an_edit_saves_in_the_named_encoding():
    path = write("a.txt", "King\nArcher×2\n".encode("cp932"))
    assert run("add", path, "Archer", "--encoding", "shift-jis").exit_code == 0
    assert path.read_bytes() == "King\nArcher×3\n".encode("cp932")


@pytest.mark.parametrize("name", ["shift-jiss", "base64", "\0"])
def test_an_unknown_encoding_is_refused(name):
    assert "unknown encoding" in refusal("check", "starter-s01", "--encoding", name)


def test_every_command_that_reads_a_users_file_takes_the_flag():
    commands = {name: cli.get_command(None, name) for name in COMMANDS}
    commands |= {f"catalog {name}": command for name, command in commands.pop("catalog").commands.items()}
    without = [name for name, command in commands.items() if "encoding" not in {flag.name for flag in command.params}]
    assert without == ["games", "completion", "catalog list", "catalog update"]
