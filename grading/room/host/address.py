"""Where students find the room, and the code that lets them in."""

import hashlib
import socket
from datetime import date
from pathlib import Path

import psutil

_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that look alike on a projector
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vbox", "vmnet", "utun", "tun", "wg")


def network_addresses() -> list[str]:
    """This computer's addresses on a network, with those of VPNs and virtual machines last."""
    is_up = {name: status.isup for name, status in psutil.net_if_stats().items()}
    found = [
        (name.lower().startswith(_VIRTUAL), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if is_up.get(name) and entry.family == socket.AF_INET
    ]
    return [ip for _, ip in sorted(found) if not ip.startswith(("127.", "169.254."))]


def code_for(port: int) -> str:
    """The same all day, so that notebooks can come back to a room that has restarted.

    A room stores nothing, so the secret in it is where and when, to the nanosecond, this file was
    installed. Nobody on the network can see that.
    """
    installed = Path(__file__).stat()
    secret = f"{installed.st_ino} {installed.st_mtime_ns} {date.today()} {port}"
    digest = hashlib.sha256(secret.encode()).digest()
    letters = "".join(_LETTERS[byte % len(_LETTERS)] for byte in digest[:6])
    return f"{letters[:3]}-{letters[3:]}"
