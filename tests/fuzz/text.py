"""Damage to a log, by line and by word, so that most of the results still reach the referee."""

import re

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
NUMBERS = ["0", "1", "2", "3", "4", "5", "7", "11", "12", "13", "14", "25", "50", "-1", "-25", "999999999"]
ODD_TEXT = [
    *"#:,;[]()=?.!&'\"\\%{}|\t\r\0\x0b\x0c\x1b\x1c\x85\xa0\u2028\u202e\u0301\ufe0f\ufeff\ue000\ufffd",
    *"ßİıſK²٣７½ǅﬁ🃏小−", "", "  ", "\n", "9" * 5000, "x" * 400, "{0}", "%s", "</script>", "=1+1",
]  # fmt: skip
NAMES = [
    "Ann", "ann", "Ann asks", "Mary Ann", "Drew", "JK", "5h", "7", "on", "and", "Ann's meld 1", "round 1",
    "note", "game", "İ", "ß", "ſam", "José", "Jose\u0301", "小明", "O’Neil", "A.", "?", "-", "a=b", "Total",
]  # fmt: skip
GAMES = ["five-crowns", "shanghai", "three-thirteen", "contract-rummy", "shanghai-7"]
OPTIONS = {
    "player-range": "1-2|2-14|0-99|8-2",
    "decks": "0|1|3|16",
    "jokers": "0|1|30|999",
    "deal": "3|13|1|0|3 3|13 3|30",
    "first-turn": "left|dealer",
    "wild-ranks": "2|none|A K|3 4 5|A 2 3 4 5 6 7 8 9 10 J Q K",
    "wild-limit": "none|half|minority|0|1",
    "ace": "low|high|either",
    "points": "wild=face|JK=0|2-10=face|A-K=0|3=9999|JK=face|wild=0",
    "contracts": "S3|R4|R3 R3|S3 S3, R13|R14|S9|S3 S3 S3 S3|S2",
    "meld-size": "exact|at-least",
    "lay-down": "contract|one-meld",
    "lay-off": "never|next-turn|same-turn|last-turn",
    "wild-swap": "never|runs|any",
    "swap-when": "always|down|not-down",
    "going-out": "no-discard|discard|either|keep-last|all-at-once",
    "buys": "0|1|unlimited",
    "buy-penalty": "0|2|99",
    "buy-when-down": "yes|no",
    "buy-own-discard": "yes|no",
    "take-when-down": "yes|no",
    "under-card": "dead|live",
    "out-bonus": "0|10|5 25",
    "blind-bonus": "25",
    "round-order": "fixed|any",
    "run-gap": "none|0|1|20",
    "same-rank-sets": "yes|no",
    "buy-priority": "nearest|first-call",
}
ACTIONS = [
    "is dealt @cards", "draws", "draws @card", "draws @cards", "takes", "takes @card", "discards",
    "discards @card", "discards @cards", "melds [@meld]", "melds [@meld] [@meld]", "melds []",
    "melds [@cards]",
    "lays off @cards", "lays off @card on @name", "lays off JK=@card on @name's meld @number",
    "lays off @card on @name's meld 1", "swaps @card for JK", "swaps @card for @card on @name", "asks",
    "passes", "buys", "buys @card, draws @card", "goes out", "shows @cards", "shows nothing", "shows K 4 ?",
    "holds @cards", "holds nothing", "holds 7 A", "takes it back", "gets @number", "joins",
    "joins with @number", "sits out", "leaves", "draws @cards as a penalty", "draws as a penalty",
]  # fmt: skip
STATEMENTS = [
    "round @number", "round 2", "round 7s", "round aces", "round tiebreak", "dealer @name", "upcard @card",
    "reshuffle", "stalemate", "misdeal", "scores: @name @number", "scores: @name 0, @name @number",
    "totals: @name @number, @name @number", "winner: @name", "winner: @name, @name", "note: tea", "# so", "",
]  # fmt: skip
HEADERS = ["cut: @name @card, @name @card", "date: 2026-07-12", "place:", "# above"]

CARD = re.compile(r"\b(?:(?:10|[2-9AJQK])[shdct]|JK)\b|\?")
NUMBER = re.compile(r"-?\b\d+\b")


def card(text, chance):
    """Mostly one that the game has already, since faults lie between cards that meet."""
    fresh = chance.choice(RANKS) + chance.choice("shdcshdct")
    return chance.choice([fresh, "JK", "?", *chance.choices(CARD.findall(text) or [fresh], k=4)])


def meld(chance):
    size, start, suit = chance.choice([3, 3, 4, 4, 5, 14]), chance.randrange(13), chance.choice("shdc")
    run = [RANKS[(start + step) % 13] + suit for step in range(size)]
    cards = chance.choice([run, [RANKS[start] + chance.choice("shdc") for _ in range(size)]])
    return " ".join(chance.choice([each] * 9 + ["JK", "JK", "?", f"JK={each}"]) for each in cards)


def players(text):
    found = re.search(r"(?im)^players:(.*)", text)
    return [name.strip() for name in re.split("[,;]", found[1] if found else "") if name.strip()] or ["Ann"]


def filled(pattern, text, chance):
    fillers = {
        "cards": lambda: " ".join(card(text, chance) for _ in range(chance.choice([1, 2, 3, 4, 11]))),
        "card": lambda: card(text, chance),
        "meld": lambda: meld(chance),
        "name": lambda: chance.choice(players(text)),
        "number": lambda: chance.choice(NUMBERS),
    }
    return re.sub("@(cards|card|meld|name|number)", lambda blank: fillers[blank[1]](), pattern)


def rule(chance):
    name = chance.choice(list(OPTIONS))
    return name, chance.choice(OPTIONS[name].split("|"))


def replace_one(pattern, new, text, chance):
    if not (found := list(re.finditer(pattern, text))):
        return text
    old = chance.choice(found)
    return (
        text[: old.start()]
        + old.expand(new.replace("\\", r"\\").replace("@old", r"\g<0>"))
        + text[old.end() :]
    )


def shuffle_items(items, chance):
    """Drops, repeats, moves or cuts off some neighbours in a list."""
    start = chance.randint(0, len(items))
    end = start + chance.choice([1, 1, 1, 2, 3, 8])
    some, rest = items[start:end], items[:start] + items[end:]
    place = chance.randint(0, len(rest))
    moved, copied = rest[:place] + some + rest[place:], items[:place] + some + items[place:]
    return chance.choice([rest, rest, moved, copied, items[:end] + items[start:], items[:end]])


def shuffle_lines(text, chance):
    header, mark, body = text.partition("\nround")
    heading, *lines = body.split("\n")
    return header + mark + "\n".join([heading, *shuffle_items(lines, chance)])


def shuffle_actions(text, chance):
    lines = text.split("\n")
    index = chance.randrange(len(lines))
    name, _, actions = lines[index].partition(" ")
    if name in players(text):
        lines[index] = f"{name} " + ", ".join(shuffle_items(actions.split(", "), chance) or ["passes"])
    return "\n".join(lines)


def add_line(text, chance):
    actions = "@name " + ", ".join(chance.choices(ACTIONS, k=chance.choice([1, 1, 2, 3])))
    line = filled(chance.choice([actions, actions, chance.choice(STATEMENTS)]), text, chance)
    after = chance.choice([r"(?m)^round.*", r"(?m)^(?:round|upcard|scores|totals|\w+ \w+[ ,][^:\n]*$).*"])
    return replace_one(after, f"@old\n{line}", text, chance)


def add_action(text, chance):
    action = filled(chance.choice(ACTIONS), text, chance)
    return replace_one(", (?=discards|melds|lays|goes)", f", {action}, ", text, chance)


def add_header(text, chance):
    lines = ["rule {}: {}".format(*rule(chance))] * 3 + [filled(chance.choice(HEADERS), text, chance)]
    return replace_one("(?m)^players:.*", f"@old\n{chance.choice(lines)}", text, chance)


def change_card(text, chance):
    return replace_one(CARD, card(text, chance), text, chance)


def hide_cards(text, chance):
    return re.sub(
        r"(?<=draws )\w+(?=,)|(?m:^.* is dealt .*\n)", lambda old: chance.choice([old[0], ""]), text
    )


def change_number(text, chance):
    return replace_one(NUMBER, chance.choice(NUMBERS), text, chance)


def change_actor(text, chance):
    old, new = chance.choices(players(text), k=2)
    return replace_one(rf"(?m)(?:^|(?<=on )|(?<=dealer )){re.escape(old)}", new, text, chance)


def change_table(text, chance):
    return chance.choice([
        text.replace(chance.choice(players(text)), chance.choice(NAMES)),
        replace_one("(?m)^players:.*", f"@old, {chance.choice(NAMES)}", text, chance),
        replace_one("(?m)^game:.*", f"game: {chance.choice(GAMES)}", text, chance),
    ])  # fmt: skip


def garble(text, chance):
    odd = chance.choice(ODD_TEXT)
    old = chance.choice([r"\w+", r"(?s).", r"\S+", "(?m)^.*$"])
    return replace_one(old, chance.choice([odd, f"@old{odd}", f"{odd}@old", "@old @old"]), text, chance)


def corrupt(data, chance):
    """Damage that knows nothing of the format."""
    start = chance.randint(0, len(data))
    end = chance.choice([start, start + 1, start + 1, start + 4, start + 40, len(data)])
    return data[:start] + chance.randbytes(chance.choice([0, 1, 1, 4])) + data[end:]


def encoded(text, chance):
    ends = chance.choice(["\n"] * 30 + ["\r\n", "\r"])
    encoding = chance.choice(["utf-8"] * 60 + ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
    data = text.replace("\n", ends).encode(encoding, "replace")
    return corrupt(data, chance) if chance.random() < 0.02 else data


EDITS = {
    shuffle_lines: 4, shuffle_actions: 3, add_line: 8, add_action: 4, add_header: 3, change_card: 5,
    hide_cards: 1, change_number: 2, change_actor: 2, change_table: 2, garble: 2,
}  # fmt: skip


def edited(text, chance):
    for edit in chance.choices(list(EDITS), list(EDITS.values()), k=chance.choice([1, 1, 2, 3, 6])):
        text = edit(text, chance)
    return text


def mutate_log(data, chance):
    return encoded(edited(data.decode(errors="replace"), chance), chance)
