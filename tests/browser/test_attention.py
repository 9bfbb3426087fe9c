"""What a table asks of the device: a screen that stays awake, notifications and the share sheet."""

from playwright.sync_api import expect

from tests.games import BEFORE_A_CLAIM, SURE_HANDS

DEVICE = """
    window.device = {locks: 0, notes: [], shared: [], permission: "granted"};
    Object.defineProperty(navigator, "wakeLock", {value: {request: async () => {
      device.locks += 1;
      return {release: () => device.locks -= 1};
    }}});
    Object.defineProperty(Notification, "permission", {get: () => device.permission});
    Notification.requestPermission = async () => device.permission;
    ServiceWorkerRegistration.prototype.showNotification = async (...n) => device.notes.push(n);
    navigator.share = async ({url}) => device.shared.push(url);
    window.hide = hidden => {
      Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
      document.dispatchEvent(new Event("visibilitychange"));
    };
"""


def on_a_device(page):
    page.add_init_script(DEVICE)


def until(person, condition):
    """`wait_for_function` would need a looser content security policy."""
    for _ in range(2000):
        if person.page.evaluate(condition):
            return
        person.page.wait_for_timeout(10)
    raise TimeoutError(condition)


def test_the_screen_is_kept_awake_while_the_table_is_in_sight_and_in_use(stage):
    last = stage(BEFORE_A_CLAIM, SURE_HANDS, variant="separate", target=8).seat(0, on_a_device)
    last.page.clock.install()
    for step, locks in [("null", 1), ("hide(true)", 0), ("hide(false)", 1)]:
        last.page.evaluate(step)
        until(last, f"device.locks === {locks}")
    last.page.clock.fast_forward("05:01")
    until(last, "device.locks === 0")
    last.page.click("#contract")
    until(last, "device.locks === 1")
    last.page.click("#claim button")
    until(last, "device.locks === 0")


def test_a_hidden_tab_notifies_of_a_turn_only_once_asked_and_says_if_it_may_not(stage):
    table = stage(people=2)
    bo = table.seat(1, on_a_device, service_workers="allow")
    bo.button("Menu").click()
    switch = bo.page.get_by_label("Notify me of my turn")
    bo.page.evaluate("device.permission = 'denied'")
    switch.click()
    bo.reads("#menu", "does not let Lead notify you")
    expect(switch).not_to_be_checked()

    bo.page.evaluate("device.permission = 'granted'")
    switch.check()
    bo.page.evaluate("hide(true)")
    ann = table.seat(0)
    expect(ann.page.locator("#menu-notify")).to_have_attribute("hidden", "")
    ann.move("3")
    until(bo, "device.notes.length")
    options = {"body": "Lead", "tag": table.path, "data": bo.page.url}
    assert bo.page.evaluate("device.notes") == [["Your turn", options]]


def test_a_link_can_be_sent_by_the_share_sheet(serve, arrive):
    ann = arrive(serve("--public-url", "https://lead.test").url.replace("127.0.0.1", "localhost"))
    on_a_device(ann.page)
    code = ann.open_table("friends")[-6:]
    ann.button("Share").click()
    assert ann.page.evaluate("device.shared") == [f"https://lead.test/t/{code}"]
