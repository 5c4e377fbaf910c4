"""A phone gets to the table whichever browser the link ends up in."""

import pytest
from playwright.sync_api import expect

from tests.web.table import SIZES, Server


@pytest.fixture(scope="module")
def lan(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lan"), "--lan") as running:
        yield running


def test_the_address_opens_in_another_browser_but_a_shared_link_has_no_key(lan, visit):
    scanner = visit(lan.link, "phone")
    scanner.evaluate("location.hash = '#/killteam/rules'")
    expect(scanner.get_by_role("searchbox")).to_be_visible()
    expect(visit(scanner.url, "phone").get_by_role("searchbox")).to_be_visible()
    assert lan.key not in scanner.evaluate("import('/static/shell/base/address.js').then(({ link }) => link())")


@pytest.mark.parametrize("written", [" {key} ", "{link}#/exo"], ids=["typed", "pasted"])
def test_a_locked_page_takes_the_key(lan, browser, written):
    with browser.new_context(**SIZES["phone"], locale="es") as context:
        page = context.new_page()
        assert page.goto(f"{lan.url}/#/killteam/rules").status == 401
        page.get_by_role("textbox").fill("otra")
        page.get_by_role("button", name="Abrir la mesa").tap()
        expect(page.get_by_role("alert")).to_contain_text("Esa no es la clave")
        page.get_by_role("textbox").fill(written.format(key=lan.key, link=lan.link))
        page.get_by_role("button", name="Abrir la mesa").tap()
        expect(page.get_by_role("searchbox")).to_be_visible()


def test_an_open_page_that_loses_its_key_leads_to_the_form(lan, visit):
    page = visit(lan.link, "phone", tolerated=["401"])
    page.goto(lan.url)
    page.locator("main").wait_for()
    page.context.clear_cookies()
    page.get_by_role("button", name="Enter the key").tap()
    page.get_by_role("textbox").fill(lan.key)
    page.keyboard.press("Enter")
    expect(page.locator(".masthead")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
