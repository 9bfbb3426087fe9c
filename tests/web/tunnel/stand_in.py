"""Stands in for `cloudflared` or `tailscale`: their flags, output and headers, around a real Caddy.

It listens only on loopback. Files in its folder steer it: `approve` must exist before it opens, if
`needs-approval` does, and while `offline` exists it says that it is not connected.
"""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

folder, name, *arguments = Path(sys.argv[1]), *sys.argv[2:]
settings = json.loads((folder / "settings.json").read_text())
host = settings["hosts"][name]


def is_online():
    return not (folder / "offline").exists()


def say(text):
    if name == "cloudflared":
        print(f"2027-01-01T00:00:00Z INF {text}", file=sys.stderr, flush=True)
    else:
        print(text, flush=True)


class Metrics(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(404 if self.path != "/ready" else 200 if is_online() else 503)
        self.end_headers()

    def log_message(self, *_):
        pass


def carry(target, header):
    (folder / "target").write_text(target)
    # Caddy would ask Tailscale for the certificate of a name of theirs.
    named, port = settings["hosts"]["cloudflared"], settings["port"]
    (folder / "Caddyfile").write_text(
        "{\nadmin off\nskip_install_trust\nauto_https disable_redirects\n"
        f"default_sni {named}\n}}\nhttps://{named}:{port}, https://:{port} {{\n"
        f"bind 127.0.0.1\ntls internal\nreverse_proxy {target} {{\n"
        f"header_up {header} {{remote_host}}\n}}\n}}\n"
    )
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    command = [settings["caddy"], "run", "--config", folder / "Caddyfile"]
    caddy = subprocess.Popen(command, env=homes, stderr=subprocess.PIPE, text=True)
    (folder / "pids").write_text(f"{os.getpid()} {caddy.pid}")
    signal.signal(signal.SIGTERM, lambda *_: caddy.kill())
    next(line for line in caddy.stderr if "serving initial configuration" in line)
    return caddy


def cloudflared():
    assert (arguments[0], "--no-autoupdate" in arguments) == ("tunnel", True)
    say("Terms of Use (https://www.cloudflare.com/website-terms/)")
    say("Requesting new quick Tunnel on trycloudflare.com...")
    if (folder / "no-internet").exists():
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel"')
    caddy = carry(arguments[arguments.index("--url") + 1], "Cf-Connecting-Ip")
    say(f"|  https://{host}      |")
    metrics = HTTPServer(("127.0.0.1", 0), Metrics)
    threading.Thread(target=metrics.serve_forever, daemon=True).start()
    say(f"Starting metrics server on 127.0.0.1:{metrics.server_port}/metrics")
    caddy.communicate()


def tailscale():
    if arguments[:2] == ["status", "--json"]:
        return say(json.dumps({"BackendState": "Running", "Self": {"Online": is_online()}}))
    command, target = arguments
    assert command == "funnel"
    if (folder / "needs-approval").exists():
        say("\nFunnel is not enabled on your tailnet.\nTo enable, visit:\n")
        say("         https://login.tailscale.com/f/funnel?node=stand-in\n")
        while not (folder / "approve").exists():
            time.sleep(0.05)
    caddy = carry(target, "X-Forwarded-For")
    say(f"Available on the internet:\n\nhttps://{host}/\n|-- proxy {target}\n")
    return caddy.communicate()


{"cloudflared": cloudflared, "tailscale": tailscale}[name]()
