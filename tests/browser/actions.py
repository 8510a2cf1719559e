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
