"""A member's life in a club, on a phone."""

from playwright.sync_api import expect

from tests.site import PASSWORD, PHONE, go, overflows


def menu(page, entry):
    page.locator(".top .menu summary").click()
    page.locator(".top .menu").get_by_role("link", name=entry).click()


def test_a_member_is_invited_renamed_suspended_and_leaves(site):
    owner = site.owner(size=PHONE)
    expect(owner.locator(".top .menu a")).to_have_count(4)
    menu(owner, "The club")
    owner.get_by_role("link", name="Invite and manage members").click()
    go(owner, "Invite one person")
    ana = site.join(owner.get_by_label("Invitation link").input_value(), "Anna", PHONE)

    menu(ana, "Account")
    ana.get_by_label("Your name").fill("Ana")
    ana.keyboard.press("Enter")
    expect(ana.get_by_role("heading", level=1)).to_have_text("Ana")

    owner.reload()
    expect(owner.get_by_label("Invitation link")).to_have_count(0)
    assert not overflows(owner)
    owner.get_by_role("link", name="Manage").click()
    go(owner, "Suspend")
    ana.reload()
    ana.fill("[name=name]", "ana")
    ana.fill("[name=password]", PASSWORD)
    go(ana, "Sign in")
    expect(ana.get_by_role("alert")).to_contain_text("suspended")

    go(owner, "Lift the suspension")
    ana.fill("[name=password]", PASSWORD)
    go(ana, "Sign in")
    ana.get_by_role("link", name="Delete my account").click()
    with ana.expect_download() as download:
        ana.get_by_role("link", name="Download my data").click()
    assert download.value.suggested_filename == "vexil-account.zip"
    ana.get_by_label("Your password, to confirm").fill(PASSWORD)
    go(ana, "Delete my account")
    expect(ana.get_by_text("Your account is deleted.")).to_be_visible()
