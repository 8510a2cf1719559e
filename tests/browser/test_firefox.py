"""A learner's whole way through a problem, in Firefox."""

from tests.browser.firefox import CONTROL, ENTER, SHIFT, open_firefox
from tests.web.pages import samples

SUMS = """\
import numpy as np
def log_loss(y, p):
y, p = np.array(y), np.clip(p, 1e-12, 1 - 1e-12)
return -(y * np.log(p) + (1 - y) * np.log(1 - p)).sum"""
BACKSPACE = "\ue003"


def test_derive_fail_take_a_hint_pass_go_back_and_leave(server, tmp_path):
    with open_firefox(tmp_path) as firefox:
        firefox.goto(server.url)
        firefox.click(f'.track a[href="{samples.PROBLEM}"]')
        firefox.expect("h1", "Deriving the log loss")

        firefox.click("#answer-likelihood")
        firefox.type(samples.DERIVATION["likelihood"] + "\n")
        firefox.expect("#step-likelihood", "That is right.")

        firefox.click(".editor")
        firefox.press(CONTROL, "a")
        firefox.type(SUMS + "()")  # The editor indents it.
        firefox.click("#submit-code")
        firefox.expect(".verdict", "Not right yet")
        firefox.click('[value^="next-hint"]')
        firefox.expect("#result .hint", "Hint 2 of")

        firefox.goto(server.url + samples.PROBLEM)
        firefox.expect("#code", ".sum()")
        firefox.click(".editor")
        firefox.press(CONTROL, "\ue010")  # End
        firefox.type(BACKSPACE * len("sum()") + "mean()")
        firefox.press(CONTROL, SHIFT, ENTER)
        firefox.expect(".verdict", "Passed")
        firefox.expect("#solution", "maximum likelihood")
        firefox.expect("#plot", "Yours matches")

        firefox.evaluate("history.back()")
        firefox.expect(".featured .passed", "1 of")

        firefox.goto(server.url + samples.PROBLEM)
        firefox.goto(server.url + "/progress")
        firefox.click('[action="/progress/leave"] [type=checkbox]')
        firefox.click('[action="/progress/leave"] button')
        firefox.expect("main", "You have left this computer")
        firefox.evaluate("history.go(-2)")
        firefox.expect("#submissions", "Everything that you submit is kept here")
        assert "mean()" not in firefox.evaluate("document.getElementById('code').value")
        assert firefox.evaluate("document.getElementById('answer-likelihood').value") == ""
        assert firefox.errors == []
