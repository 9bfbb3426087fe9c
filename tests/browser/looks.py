"""Ways to judge a page as a whole: its layout, accessibility, and pictures to look at."""

import base64
from collections import defaultdict
from pathlib import Path

from harness.needs import do_without

SMALL_PHONE, PHONE, SIDEWAYS, DESKTOP = SCREENS = (320, 568), (390, 844), (844, 390), (1440, 900)

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text(encoding="utf-8")


def resize(page, screen):
    page.set_viewport_size({"width": screen[0], "height": screen[1]})


def layout_faults(page, screens):
    """What is covered, cut or off screen, each with the screens on which it is."""
    emulation = page.context.new_cdp_session(page)
    faults = defaultdict(list)
    for width, height in screens:
        # Laid out in full but painted small, which takes half the time of a real change of size.
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        small = {"scale": 0.1, "dontSetVisibleSize": True}
        emulation.send("Emulation.setDeviceMetricsOverride", size | small)
        for fault in page.evaluate(LAYOUT_FAULTS):
            faults[fault].append(f"{width}×{height}")
    emulation.send("Emulation.setDeviceMetricsOverride", size | page.viewport_size)
    return [f"{fault} at {', '.join(screens)}" for fault, screens in faults.items()]


def serious_faults(page):
    """What axe-core finds serious or critical on the page as it stands."""
    if not AXE.exists():
        do_without("axe-core is not installed: run `npm ci`")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then(run => run.violations)")
    return [
        f"{fault['id']} at {node['target']}: {node['failureSummary']}"
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]


def pictures(page, screens=SCREENS, full_page=False):
    """A screenshot of the page on each screen."""
    before = page.viewport_size
    shots = []
    for screen in screens:
        resize(page, screen)
        shots.append(page.screenshot(animations="disabled", full_page=full_page))
    page.set_viewport_size(before)
    return shots


def montage(browser, shots, path, width=1640):
    """Lays screenshots side by side in one picture."""
    page = browser.new_page(viewport={"width": width, "height": 100})
    images = "".join(
        f'<img src="data:image/png;base64,{base64.b64encode(shot).decode()}">' for shot in shots
    )
    page.set_content(f"<style>img {{ margin: 3px; vertical-align: top }}</style>{images}")
    page.screenshot(path=path, full_page=True)
    page.close()
