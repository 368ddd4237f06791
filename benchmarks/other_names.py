"""Queries in Japanese, and Japanese names in Latin letters, each with the cards that may come first."""

import random

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import kana_key

# Model-labelled. The rules for sounds were tuned on these, so other names will do somewhat worse.
_SOUNDS = """
Reflet=Robin Rufure=Robin Sheeda=Caeda Shiida=Caeda Eltshan=Eldigan Flannel=Keaton Marx=Xander Chiki=Tiki Krom=Chrom
Liz=Lissa Sallya=Tharja Sariya=Tharja Soiree=Sully Sort=Stahl Viole=Virion Tiamo=Cordelia Gaia=Gaius Velvet=Panne
Wyck=Vaike Callum=Kellam Nono=Nowi Eudes=Owain Azur=Inigo Degel=Kjelle Chambray=Yarne Serena=Severa Loran=Laurent
Aqua=Azura Joker=Jakob Suzukaze=Kaze Kazahana=Hana Tsubaki=Subaki Elfie=Effie Harold=Arthur Zero=Niles Belka=Beruka
Pieri=Peri Lazward=Laslow Benoit=Benny Nishiki=Kaden Foleo=Forrest Celice=Seliph Yuria=Julia Cuan=Quan Ethlin=Ethlyn
Levin=Lewyn Fury=Erinys Ira=Ayra Holyn=Chulainn Briggid=Brigid Tiltyu=Tailtiu Alvis=Arvis Diadora=Deirdre Aless=Ares
Senerio=Soren Tiamat=Titania Wayu=Mia Kilroy=Rhys Chinon=Shinon Nepenee=Nephenee Oguma=Ogma Doga=Draug Jeigan=Jagen
Rena=Lena Paola=Palla Katua=Catria Misheil=Michalis Thany=Shanna Tate=Thea Lleu=Raigh Eirik=Eirika Heanius=Innes
Beleth=Byleth Belet=Byleth Mars=Marth Marusu=Marth Aiku=Ike Rukina=Lucina Serge=Cherche Jerome=Gerome Matoi=Caeldori
Syalla=Rhajat Kinu=Selkie Velour=Velouria Eponine=Nina Shinonome=Shiro Deere=Dwyer Lutz=Percy Crimson=Scarlet
Yuugiri=Reina Asama=Azama Tsukuyomi=Hayato Ashura=Shura Ryouma=Ryoma Efi=Faye Cellica=Celica Savor=Saber Teeny=Tine
Sety=Ced Lakche=Larcei Shanan=Shannan Oifaye=Oifey Leaf=Leif Fin=Finn Othin=Osian Lay=Ranulf Mariabell=Maribelle
Richt=Ricken Grego=Gregor Riviera=Libra Sairi=Say'ri Emerina=Emmeryn Gimle=Grima Inverse=Aversa Valhart=Walhart
Chainy=Xane Maji=Cord Saji=Bord Barts=Barst Riff=Wrys Marich=Merric Kashim=Castor
"""
_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}


def by_sound(catalog: Catalog) -> list[tuple[str, list[Card]]]:
    pairs = (pair.split("=") for pair in _SOUNDS.split())
    return [
        (query, [card for card in catalog.cards if card.name.startswith((f"{unit},", f"{unit} ("))])
        for query, unit in pairs
    ]


def in_japanese(catalog: Catalog, count: int) -> list[tuple[str, list[Card]]]:
    """Three characters of the title and the unit, in either order, with or without a space, in either kana."""
    rng, spellings, asked = random.Random(1), catalog.japanese_spellings(), []
    for _, unit, title in rng.sample([spelling for spelling in spellings if len(spelling.title) > 3], count):
        start = rng.randrange(len(title) - 2)
        piece = title[start : start + 3]
        fitting = [
            spelling.card
            for spelling in spellings
            if spelling.unit == unit and kana_key(piece) in kana_key(spelling.title)
        ]
        parts = rng.sample([piece, rng.choice([unit, unit.translate(_TO_HIRAGANA)])], 2)
        asked.append((rng.choice(["", " "]).join(parts), fitting))
    return asked
