import re

from playwright.sync_api import expect

from tests.browser.looks import PHONE, serious_faults


def test_the_browser_finds_lead_installable(arrive):
    ann = arrive(service_workers="allow")
    page = ann.visit()
    manifest = ann.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["display"]) == ([], "kStandalone")
    for icon in page.request.get(manifest["url"]).json()["icons"]:
        width = "src => fetch(src).then(r => r.blob()).then(createImageBitmap).then(i => i.width)"
        assert icon["sizes"].startswith(f"{page.evaluate(width, icon['src'])}x")


def test_without_its_server_a_page_says_so_and_comes_back(serve, arrive):
    server = serve()
    ann = arrive(server.url, screen=PHONE, service_workers="allow")
    address = ann.open_table()
    ann.page.evaluate("navigator.serviceWorker.ready.then(() => null)")
    server.kill()
    ann.context.new_cdp_session(ann.page).send("Network.clearBrowserCache")
    ann.page.goto(address)
    expect(ann.page.get_by_role("heading", name="Out of reach")).to_be_visible()
    expect(ann.page.locator(".button")).not_to_have_css("border-radius", "0px")
    assert serious_faults(ann.page) == []
    server.start()
    ann.page.get_by_role("link", name="Try again").click()
    ann.wait_for("connection", "online")


def test_a_links_preview_tells_nothing_of_the_table(serve, arrive):
    server = serve("--public-url", "https://lead.test")
    ann = arrive(server.url)
    address = ann.page.request.post(f"{server.url}/new", form={"name": "Ann"}).url
    pages = (ann.page.request.get(each).text() for each in (address, server.url))
    previews = [dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', each)) for each in pages]
    assert previews[0] == previews[1]
    picture = previews[0]["image"].replace("https://lead.test", server.url)
    assert ann.page.request.get(picture).headers["content-type"] == "image/png"
