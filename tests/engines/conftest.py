"""Firefox and WebKit, Safari's engine, as the system has them, which Playwright cannot drive."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from harness.needs import do_without, needed
from harness.serving import Server
from tests.engines.visitor import Visitor

# geckodriver itself turns off updates, telemetry and safe browsing's downloads.
FIREFOX_PREFERENCES = {
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
}


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or do_without(f"{names[0]} is not on PATH: .ci/run shows how to install it")


@contextmanager
def firefox(webdriver, environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(program("geckodriver"), env=environment)
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(webdriver, environment):
    """It has no headless mode, and makes no connections of its own."""
    path = program("WebKitWebDriver")
    screen = ["-screen", "0", "1600x1200x24", "-nolisten", "tcp"]
    command = [program("Xvfb"), "-displayfd", "1", *screen]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            display = {"DISPLAY": f":{xvfb.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
            service = webdriver.WebKitGTKService(path, env=environment | display)
            with webdriver.WebKitGTK(service=service) as driver:
                yield driver
        finally:
            xvfb.terminate()


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request, tmp_path_factory):
    """Given a driver's path, Selenium has no cause to download one or to report that it did."""
    webdriver = needed("selenium.webdriver")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        patch.setenv("no_proxy", "*")
        home = {"HOME": str(tmp_path_factory.mktemp("home"))}
        with request.param(webdriver, os.environ | home) as driver:
            yield driver


@pytest.fixture(scope="module")
def server(driver, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), "--pace", 0, "--rollouts", 50) as server:
        yield server.wait_for_bots()


@pytest.fixture
def ann(driver, server):
    """A newcomer. The test fails if one of her pages had an error."""
    visitor = Visitor(driver, server.url)
    visitor.visit("/")
    driver.delete_all_cookies()
    yield visitor
    assert visitor.errors() == []
