"""The files for a server that stays on, and the options that they give in the environment."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from harness.needs import do_without
from harness.serving import LEAD, free_port, wait_for

DEPLOY = Path(__file__).parents[2] / "deploy"
UNIT = (DEPLOY / "lead.service").read_text(encoding="utf-8")


def program(name):
    return shutil.which(name) or do_without(f"{name} is not installed")


def test_help_names_a_variable_for_every_option():
    wide = os.environ | {"COLUMNS": "200", "NO_COLOR": "1"}
    shown = subprocess.check_output([*LEAD, "serve", "--help"], env=wide, encoding="utf-8")
    options = set(re.findall(r" --([a-z-]+)", shown)) - {"help"}
    assert len(options) > 10
    variables = {f"LEAD_{option.upper().replace('-', '_')}" for option in options}
    assert variables == set(re.findall(r"LEAD_\w+", shown))


def test_the_variables_do_not_disturb_other_commands():
    env = os.environ | {"LEAD_PORT": "9000", "LEAD_HOST": "0.0.0.0"}
    assert subprocess.run([*LEAD, "rules"], env=env, capture_output=True).returncode == 0


def test_systemd_accepts_the_unit(tmp_path):
    (unit := tmp_path / "lead.service").write_text(UNIT.replace("/opt/lead", sys.prefix))
    verify = [program("systemd-analyze"), "verify", unit]
    result = subprocess.run(verify, capture_output=True, text=True)
    assert (result.returncode, "lead.service" in result.stderr) == (0, False), result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_the_units_settings_serve_https_behind_the_caddyfile(own_server, tmp_path):
    """Under the name `localhost`, for which Caddy makes a certificate itself."""
    name = f"localhost:{free_port()}"
    settings = re.findall(r"^Environment=(\w+)=([^%\n]*)$", UNIT, re.MULTILINE)
    env = {key: value.replace("lead.example.org", name) for key, value in settings}
    server = own_server(env=os.environ | env)
    site = (DEPLOY / "Caddyfile").read_text(encoding="utf-8").replace("8282", str(server.port))
    local = "admin off\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1"
    (tmp_path / "Caddyfile").write_text(
        f"{{\n{local}\n}}\n{site.replace('lead.example.org', name)}"
    )

    def home():
        assert caddy.poll() is None
        try:
            return client.get("/")
        except httpx.ConnectError:
            return None

    options = {"cwd": tmp_path, "env": {"HOME": str(tmp_path)}, "stderr": subprocess.DEVNULL}
    with (
        httpx.Client(base_url=f"https://{name}", verify=False, trust_env=False) as client,
        subprocess.Popen([program("caddy"), "run"], **options) as caddy,
    ):
        try:
            assert "Secure" in wait_for(home).headers["set-cookie"]
            opened = client.post(
                "/new", data={"name": "Ann"}, headers={"origin": f"https://{name}"}
            )
            assert client.get(opened.headers["location"]).status_code == 200
        finally:
            caddy.kill()
