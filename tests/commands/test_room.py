"""Finding the room's address, in a network namespace that is connected to nothing."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

# Each step changes the network, and then says what `--room` should make of it.
STEPS = [
    ("link set lo up", "no network"),
    ("link add docker0 type veth peer name veth0; addr add 172.17.0.1/16 dev docker0", "no network"),
    ("link set docker0 up; link set veth0 up", "no network"),
    ("link add eth0 type veth peer name veth1; addr add 169.254.3.4/16 dev eth0", "no network"),
    ("link set eth0 up; link set veth1 up", "169.254.3.4"),
    ("link add wlan0 type veth peer name veth2; link set wlan0 up; link set veth2 up", "169.254.3.4"),
    ("addr add 192.168.4.20/24 dev wlan0", "192.168.4.20"),
    ("addr add 10.0.0.5/24 dev eth0", "--room 10.0.0.5 (eth0) or --room 192.168.4.20 (wlan0)"),
    ("route add default dev eth0 src 10.0.0.5", "10.0.0.5"),
]
GIVEN = {"192.168.4.20": "192.168.4.20", "192.168.4.21": "no address", "localhost": "cannot open", "::": "--room"}

PROGRAM = """
import json, subprocess, sys, time
from commands import room

def outcome(function, *arguments):
    try:
        return function(*arguments)
    except room.InputError as error:
        return str(error)

steps, given = json.load(sys.stdin)
found = []
for commands, wanted in steps:
    subprocess.run(["ip", "-batch", "-"], input=commands.replace("; ", "\\n"), text=True, check=True)
    for _ in range(100):  # An interface takes a moment to come up.
        if wanted not in outcome(room.find_address):
            time.sleep(0.02)
    found.append(outcome(room.find_address))
print(json.dumps(found + [outcome(room.checked, address) for address in given]))
"""


def test_the_address_is_found_without_a_route_out():
    alone = ["unshare", "--map-root-user", "--net"]
    trial = [*alone, "ip", "link", "add", "type", "veth"]
    if not (shutil.which("unshare") and shutil.which("ip")) or subprocess.call(trial):
        pytest.skip("this machine gives no network namespaces")
    answer = subprocess.check_output(
        [*alone, sys.executable, "-c", PROGRAM],
        input=json.dumps([STEPS, GIVEN]),
        text=True,
        cwd=Path(__file__).parents[2],
    )
    wanted = [outcome for _, outcome in STEPS] + list(GIVEN.values())
    for expected, outcome in zip(wanted, json.loads(answer), strict=True):
        assert outcome == expected if expected[0].isdigit() else expected in outcome
