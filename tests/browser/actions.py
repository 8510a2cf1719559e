"""What a learner does on the problem page, with JavaScript or without."""

from playwright.sync_api import expect


def editor(page):
    return page.get_by_role("textbox", name="Your code")


def press(within, label):
    within.get_by_role("button", name=label, exact=True).click()


def expect_code(page, code):
    expect(page.locator("#code")).to_have_value(code)


def write(page, code):
    page.wait_for_load_state()  # Until then the editor may still replace the plain field.
    editor(page).press("Control+a")
    page.keyboard.insert_text(code)
    expect_code(page, code)


def submit(page, code, verdict):
    write(page, code)
    press(page, "Submit")
    expect(page.locator(".verdict h3")).to_have_text(verdict)


def answer(page, step_id, maths):
    step = page.locator(f"#step-{step_id}")
    step.get_by_role("textbox").fill(maths)
    press(step, "Check")
    return step


def back(page):
    """Playwright's own way waits for a load, which a page from the cache never has."""
    with page.expect_event("framenavigated"):
        page.evaluate("history.back()")


def leave(page):
    page.goto("/progress")
    page.get_by_label("I am sure: leave").check()
    press(page, "Leave")
    expect(page.get_by_text("You have left this computer")).to_be_visible()
