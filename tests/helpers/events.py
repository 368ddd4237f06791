"""Entries for an event, and what is said of them."""

import csv
import io
import json
from email.message import EmailMessage
from pathlib import Path

from support import ARMY, run, sample_text, write

SHORT = ARMY.replace("4 Wizard", "3 Wizard")
OTHER = ARMY.replace("4 Wizard", "3 Wizard").replace("4 Archer", "5 Archer")
UNLIKE = "King\n10 Soldier\n10 Priest\n"
MARTH = "Marth, Altean Prince"
LINEUP = 'game = "art-of-war"\nextends = "standard"\n[lineup]\ndecks = 2'
ANN = "Ann <ann@example.org>"
RULED = ("in", "-o", "out")
TIMED = ("Timestamp", "Email", "Name", "Deck list", "Comments")


def event(*arguments):
    return json.loads(run("event", *arguments, "--json").stdout)


def verdicts(*arguments):
    return {player["name"]: player["verdict"] for player in event(*arguments)["players"]}


def statuses(*arguments):
    return [entry["status"] for entry in event(*arguments)["entries"]]


def ids(*arguments):
    return [entry["id"] for entry in event(*arguments)["entries"]]


def findings(player):
    own = [*player["findings"], *(finding for deck in player["decks"] for finding in deck["findings"])]
    return [(f["rule"], f["severity"], f["actual"], f["allowed"]) for f in own if f["severity"] != "note"]


def hash_of(text):
    return json.loads(run("check", "-", "--json", stdin=text).stdout)["decks"][0]["hash"]


def counting(*arguments):
    """Each player's verdict and the hashes of their decks."""
    players = event(*arguments)["players"]
    return {player["name"]: (player["verdict"], *(deck["hash"] for deck in player["decks"])) for player in players}


def form(*rows, header=("Name", "Deck list"), name="form.csv", delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows([header, *rows])
    return write(name, out.getvalue())


def timed_form(*rows, name="in/form.csv"):
    """Each row is a day of December, an address, a name, a list and perhaps a comment."""
    return form(*([f"2026/12/{day} 10:00:00", *cells] for day, *cells in rows), header=TIMED, name=name)


def cards_of(sample):
    return "\n".join(line for line in sample_text(sample).splitlines() if line[:1].isdigit())


def folder(**files):
    for name, text in files.items():
        write(f"in/{name}.txt", text)
    return "in"


def mail_bytes(sender, day, body, subtype="plain", subject="", **attachments):
    message = EmailMessage()
    message["From"], message["Date"], message["Subject"] = sender, f"{day} Dec 2026 10:00:00 +0100", subject
    message.set_content(body, subtype=subtype)
    for file_name, data in attachments.items():
        message.add_attachment(data, "application", "octet-stream", filename=file_name.replace("_", "."))
    return message.as_bytes()


def mail(name, *arguments, **options):
    write(f"in/{name}.eml", mail_bytes(*arguments, **options))
    return "in"


def fix(*answers, flags=()):
    """What `--fix` prints, given these answers. The entries are in `in`, and the folder is `out`."""
    return run("event", "in", "-o", "out", *flags, "--fix", stdin="".join(f"{answer}\n" for answer in answers)).stdout


def quoted(text):
    return "".join(f"> {line}\n" for line in text.splitlines())


def read(name):
    return Path("out", name).read_text(encoding="utf-8")
