"""the problem page in Chromium."""

import shutil
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks.harness import (
    RIGHT,
    WRONG,
    baseline,
    distinct,
    report,
    report_speed,
    running_server,
)
from mlkata.catalog.catalog import Catalog
from tests.browser.actions import write
from tests.browser.conftest import QUIET

RUNS = 15

# A message posted from an animation frame is delivered just after that frame is painted.
_CLICK_TO_PAINT = """() => new Promise((resolve) => {
  const started = performance.now();
  const observer = new MutationObserver(() => {
    observer.disconnect();
    requestAnimationFrame(() => {
      const channel = new MessageChannel();
      channel.port1.onmessage = () => resolve((performance.now() - started) / 1000);
      channel.port2.postMessage(0);
    });
  });
  observer.observe(document.getElementById("result").parentNode, { childList: true });
  document.getElementById("submit-code").click();
})"""


def visit(page: Page, url: str) -> list[int]:
    """The bytes that each request moved."""
    page.goto(url, wait_until="networkidle")
    sizes = page.evaluate("performance.getEntries().map((entry) => entry.transferSize)")
    return [size for size in sizes if size]


def click_to_verdict(page: Page, code: str, status: str) -> float:
    write(page, distinct(code))
    page.wait_for_timeout(300)
    elapsed = page.evaluate(_CLICK_TO_PAINT)
    assert page.locator(".verdict").get_attribute("data-status") == status
    return elapsed


def main() -> None:
    with running_server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        first_visits = {}
        for problem in Catalog().problems():
            with browser.new_context() as context:
                sizes = visit(context.new_page(), f"{server.url}/problems/{problem.slug}")
                first_visits[problem.slug] = sum(sizes)
        page, url = browser.new_page(), f"{server.url}/problems/log-loss"
        visit(page, url)
        later = visit(page, url)
        right = median(click_to_verdict(page, RIGHT, "passed") for _ in range(RUNS))
        wrong = median(click_to_verdict(page, WRONG, "failed") for _ in range(RUNS))
    fresh, heaviest = baseline(), max(first_visits, key=first_visits.__getitem__)
    for slug in "log-loss", heaviest:
        report(f"first visit: {slug}", f"{first_visits[slug] / 1000:.0f} KB")
    report("a later visit", f"{sum(later) / 1000:.0f} KB", f"{len(later)} request")
    report_speed("click on Submit to painted verdict, right answer", right, fresh)
    report_speed("click on Submit to painted verdict, wrong answer", wrong, fresh)
