"""Drives the HTML plot in Chromium. Usage: drive.py REGRADE"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

REGRADE = sys.argv[1]
DITCH = Path(__file__).parents[2] / "examples" / "ditch.csv"
BIG = 2**63 - 1
CASES = [
    ["build", "--heights", "2 3 4 1 2"],
    ["drain", "--heights", "4 6 1 7 4 1 10 9 4 7"],
    ["level", "--heights", f"{BIG} {-BIG} {BIG} 1"],
    ["level", "--heights", " ".join(str(i * i % 1009 - 500) for i in range(5000))],
    ["drain", str(DITCH), "--distance", "1", "--min-slope", "0.1%", "--outlet", "left"],
]
# Quiet start-up, for machines without a network.
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-component-update"]


def has_shape(page: Page, name: str) -> bool:
    return bool(page.locator(f"#{name}").get_attribute("d"))


def check_fits(page: Page) -> None:
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    box = page.evaluate("(({y, height}) => [y, y + height])(element('ground').getBBox())")
    assert 0 <= box[0] <= box[1] <= 1000, box


def check(page: Page, problem: str, answer: str) -> None:
    total = page.locator("#total")
    expect(total).to_have_text("0")
    assert has_shape(page, "water") == (problem == "drain")
    page.click("#next")
    first = total.inner_text()
    assert first != "0"
    page.keyboard.press("ArrowRight")
    assert float(total.inner_text()) > float(first)
    check_fits(page)
    page.keyboard.press("ArrowLeft")
    expect(total).to_have_text(first)
    page.click("#back")
    expect(total).to_have_text("0")

    page.locator("#slider").fill(page.locator("#slider").get_attribute("max") or "")
    expect(total).to_have_text(answer)
    page.click("#play")
    expect(total).not_to_have_text(answer)
    expect(page.locator("#caption")).to_contain_text("Done", timeout=60_000)
    expect(total).to_have_text(answer)
    expect(page.locator("#play")).to_have_text("Play")
    assert not has_shape(page, "water")
    assert has_shape(page, "ground") == (problem != "level")
    check_fits(page)


def main() -> None:
    chromium = shutil.which("chromium") or sys.exit("chromium is not on the PATH")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        plot = Path(folder, "plot.html")
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        page = browser.new_page(viewport={"width": 360, "height": 740})
        events: list[str] = []
        page.on("pageerror", lambda error: events.append(str(error)))
        page.on("request", lambda request: events.append(request.url))
        for arguments in CASES:
            answer = subprocess.check_output([REGRADE, *arguments, "--plot", plot], text=True)
            page.goto(plot.as_uri())
            check(page, arguments[0], answer.strip())
        assert set(events) == {plot.as_uri()}, events
    print(f"{len(CASES)} passed, 0 failed")


main()
