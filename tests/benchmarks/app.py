"""The phone app in Chromium: its size, how soon the engine is ready, and how soon it answers."""

import shutil
from statistics import median

from playwright.sync_api import sync_playwright

from replay.web.server import compressed
from replay.web.site import built_site
from replay.web.workshop import workshop
from tests.app import SUB_PATH, new_phone, serving

RUNS = 7
PLAYERS = ["Ann", "Ben", "Cat", "Dev", "Eve", "Fay", "Gus", "Hal"]
STOCK = {
    "stock/index.html": b"""<script>
        new Worker("worker.mjs", { type: "module" }).onmessage = () => performance.mark("engine-ready");
    </script>""",
    "stock/worker.mjs": b"""
        import { loadPyodide } from "./engine/pyodide.mjs";
        await loadPyodide();
        postMessage(0);
    """,
}
READY = "performance.getEntriesByName('engine-ready')[0]?.startTime"
TAP_TO_STANDINGS = """() => {
    const shown = () => [...document.querySelectorAll(".sum b, .standings b")];
    const totals = () => shown().map(each => each.textContent).join();
    const before = totals();
    window.took = new Promise(done => addEventListener("click", ({ timeStamp }) => {
        const look = () => {
            if (totals() === before) requestAnimationFrame(look);
            else done(performance.now() - timeStamp);
        };
        look();
    }, { once: true, capture: true }));
}"""


def _stock_pyodide():
    with workshop(print) as shop:
        files = (shop.folder / "node_modules/pyodide").iterdir()
        return STOCK | {f"stock/engine/{file.name}": file.read_bytes() for file in files}


def _ready(page, address):
    page.goto("about:blank")
    page.goto(address)
    while not (taken := page.evaluate(READY)):
        page.wait_for_timeout(250)
    return taken


def _all_but_the_last_round(game, rounds):
    """Half the hands are scores, and half are cards."""
    lines = [f"game: {game}", f"players: {', '.join(PLAYERS)}"]
    for number in range(1, rounds):
        lines += [f"round {number}", f"{PLAYERS[number % 8]} shows nothing"]
        others = [name for name in PLAYERS if name != PLAYERS[number % 8]]
        lines += [
            f"scores: {name} 30" if seat % 2 or number < 4 else f"{name} shows K 4 9"
            for seat, name in enumerate(others)
        ]
    return "\n".join(lines).encode()


def _taps(app, game, rounds):
    app.open("book").choose_file("game.rummy", _all_but_the_last_round(game, rounds))
    app.page.get_by_text(f"In round {rounds}").tap()
    app.tap("Go on with it", "Ann's score")
    app.enter("out")
    for seat in range(7):
        app.tap(*(("Points", "3", "0") if seat % 2 else ("Cards left", "king", "4", "9")))
        app.page.wait_for_timeout(300)
        app.page.evaluate(TAP_TO_STANDINGS)
        app.tap("Save")
        yield app.page.evaluate("took")


def measure():
    site = built_site(print)
    sizes = {name: len(compressed(data)) for name, data in site.items()}
    with serving(site | _stock_pyodide()) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        app, stock = (new_phone(browser, server.address + SUB_PATH, []) for _ in range(2))
        app.open().page.wait_for_function("() => navigator.serviceWorker.controller")
        _ready(stock.page, f"{stock.address}stock/")
        runs = [
            (_ready(app.page, app.address), _ready(stock.page, f"{stock.address}stock/")) for _ in range(RUNS)
        ]
        ours, empty = map(median, zip(*runs, strict=True))
        stock.context.close()
        taps = median([*_taps(app, "five-crowns", 11), *_taps(app, "shanghai", 10)])
    return [
        ("a first visit, in MB compressed", sum(sizes.values()) / 1e6, "at most 12"),
        (
            "the first screen, in kB compressed",
            sum(sizes[name] for name in sizes if "index" in name) / 1e3,
            "at most 150",
        ),
        (
            f"the engine from the cache against stock Pyodide, empty ({ours:.0f} and {empty:.0f} ms)",
            ours / empty,
            "at most 0.8",
        ),
        ("from a tap to new standings, in the last round of eight players, median ms", taps, "under 100"),
    ]
