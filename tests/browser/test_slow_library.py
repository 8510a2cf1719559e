from playwright.sync_api import expect

from tests.servers import serve

SLOW = """\
title: Slow to start
statement: Double it.
packages: [scipy]
function: double
solution: |
  import time

  def double(x):
      time.sleep(0.5)
      return 2 * x
examples: [{call: double(21)}]
"""


def test_the_statement_comes_before_a_librarys_examples_which_then_follow(open_page, tmp_path):
    (tmp_path / "slow.yaml").write_text(SLOW)
    with serve(tmp_path / "data", "--problems", tmp_path / "slow.yaml") as server:
        page = open_page(server)
        first_sight = page.goto("/problems/slow").text()
        assert "Double it." in first_sight
        assert "will be ready in a few seconds" in first_sight
        expect(page.locator("#examples dd")).to_have_text("42", timeout=60_000)
        expect(page.locator("#examples")).not_to_contain_text("will be ready")
