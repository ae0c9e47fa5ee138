"""How long the current game's page takes to prove its advice after a player's own opener.

Every row of colours is timed on a page that has just loaded, so starting the worker counts too.
Chromium's CPU throttling slows the page's thread and not a worker's, as the first line shows. So
this takes the CPU time of all the tab's threads, and multiplies it by four. It needs Linux.
"""

import argparse
import shutil
import tempfile
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from wordlekit import Limits, Rules, build_tree, load_lexicon
from wordlekit.formats import write_tree
from wordlekit.game.feedback import is_win, partition

OPENERS = "adieu", "crane", "audio", "stare"
SLOWDOWN = 4
SPIN = """async () => {
    const spin = () => {
        let [end, rounds] = [performance.now() + 500, 0];
        while (performance.now() < end) rounds++;
        return rounds;
    };
    const worker = new Worker(URL.createObjectURL(new Blob([`postMessage((${spin})())`])));
    const inWorker = await new Promise(resolve => worker.onmessage = it => resolve(it.data));
    return [spin(), inWorker];
}"""


class Timing(NamedTuple):
    seconds: float
    opener: str
    pattern: str
    weight: int


class Tab:
    def __init__(self, browser, address: str) -> None:
        self.page, self._address = browser.new_page(offline=True), address
        self.page.goto(address)
        processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
        renderers = (it for it in processes["processInfo"] if it["type"] == "renderer")
        self._process = Path(f"/proc/{max(renderers, key=lambda it: it['cpuTime'])['id']}")

    def _cpu_by_thread(self) -> dict[str, int]:
        files = self._process.glob("task/*/schedstat")
        return {it.parent.name: int(it.read_text().split()[0]) for it in files}

    def seconds_to_prove(self, opener: str, pattern: str) -> float:
        self.page.goto(self._address)
        self.page.evaluate("new Promise(requestIdleCallback)")
        before = self._cpu_by_thread()
        self.page.evaluate("row => exact.best([row])", {"guess": opener, "pattern": pattern})
        spent = (after - before.get(name, 0) for name, after in self._cpu_by_thread().items())
        return SLOWDOWN * sum(spent) / 1e9

    def peak_mb(self) -> int:
        return int((self._process / "status").read_text().split("VmHWM:")[1].split()[0]) // 1024

    def throttled_by(self) -> list[float]:
        """How many times slower a loop runs under throttling: in the page, and in a worker."""
        session, free = self.page.context.new_cdp_session(self.page), self.page.evaluate(SPIN)
        session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        slowed = self.page.evaluate(SPIN)
        session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        return [before / after for before, after in zip(free, slowed, strict=True)]


def summary(timings: list[Timing]) -> str:
    """The median is by the chance of each row of colours, so the large parts count most."""
    timings = sorted(timings)
    reached = list(accumulate(it.weight for it in timings))
    median = next(
        it for it, below in zip(timings, reached, strict=True) if 2 * below >= reached[-1]
    )
    worst = timings[-1]
    return (
        f"median {median.seconds:.2f} s, worst {worst.seconds:.2f} s "
        f"({worst.opener}:{worst.pattern}), of {len(timings)} rows"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("openers", nargs="*", default=OPENERS)
    parser.add_argument("--mode", default="normal")
    options = parser.parse_args()
    lexicon = load_lexicon("current")
    tree = build_tree("tarse", lexicon=lexicon, rules=Rules(options.mode), limits=Limits(threads=1))
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        [path] = write_tree(tree, Path(folder), "html")

        def new_tab() -> Tab:
            program = shutil.which("chromium")
            browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
            return Tab(browser, path.as_uri())

        tab, timings = new_tab(), []
        print(
            "Throttling slows the page {:.1f} times, a worker {:.1f}.".format(*tab.throttled_by())
        )
        for opener in options.openers:
            own = [
                Timing(seconds, opener, pattern, sum(lexicon.weight_of[word] for word in words))
                for pattern, words in partition(opener, lexicon.answers).items()
                if not is_win(pattern) and (seconds := tab.seconds_to_prove(opener, pattern))
            ]
            print(f"{opener}: {summary(own)}", flush=True)
            timings += own
        print(f"all: {summary(timings)}")

        tab, worst = new_tab(), max(timings)  # Earlier pages' garbage would count in the old tab.
        print(f"The tab's peak memory: {tab.peak_mb()} MB when loaded", end="")
        tab.page.evaluate("([guess, pattern]) => exact.best([{guess, pattern}])", worst[1:3])
        print(f", {tab.peak_mb()} MB after the worst row", end="")
        tab.page.evaluate("opener => exact.cost([], opener)", worst.opener)
        print(f", {tab.peak_mb()} MB after the cost of {worst.opener} itself.")


if __name__ == "__main__":
    main()
