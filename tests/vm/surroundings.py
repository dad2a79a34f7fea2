"""What surrounds the head unit, inside the virtual machine: a car, its dongles, and phones."""

import json
import shlex

CLONE = "/home/owner/parkplay"
LEVER = {"P": "01", "R": "02", "N": "04", "D": "08"}
PROFILE = "/etc/parkplay/bmw-e.toml"
DONGLE_PROFILE = "/etc/parkplay/ford.toml"
VEEPEAK, OBDLINK, CLASSIC = "C0:FF:EE:00:00:01", "C0:FF:EE:00:00:02", "00:1D:A5:00:00:03"
ORDERS = "/run/dongles/orders"

# A BMW E series at rest. These are services, so that the car is there at once after a power cut.
CAR = """
cat >/etc/systemd/system/car-motion.service <<END
[Service]
ExecStartPre=-ip link add vcan0 up type vcan
ExecStart=cangen vcan0 -I 1A0 -L 8 -D 0000000000000000 -g 200
[Install]
WantedBy=multi-user.target
END
cat >/etc/systemd/system/car-lever.service <<END
[Unit]
After=car-motion.service
[Service]
ExecStart=cangen vcan0 -I 1D2 -L 6 -D {lever}0000000000 -g 200
[Install]
WantedBy=multi-user.target
END
systemctl --quiet enable --now car-motion
systemctl --quiet enable car-lever
systemctl restart car-lever
sync
"""

# A car with CAN FD, in Park on a bus of its own, for as long as `gate watch` takes to say so.
WATCH_CAN_FD = f"""
ip link add vcan1 type vcan
ip link set vcan1 mtu 72 up
cp {CLONE}/assets/vehicles/hyundai-canfd-ev.dbc /run
sed 's/^timeout_ms.*/timeout_ms = 5000/' {CLONE}/assets/vehicles/hyundai-canfd-ev.toml >/run/fd.toml
while cansend vcan1 '035##1{"00" * 32}' && cansend vcan1 '0A0##1{"00" * 24}'; do
  sleep 0.2
done >/dev/null 2>&1 &
/opt/parkplay/bin/parkplay gate watch --signal can:socketcan:vcan1 --vehicle /run/fd.toml >/run/fd.log 2>&1 &
watch=$!
until grep -q PARKED /run/fd.log || ! kill -0 $watch; do sleep 1; done
kill $watch || true
ip link delete vcan1
cat /run/fd.log
"""

# `gate test` on a bench, with candump as a witness. An emulated processor needs far longer limits.
BENCH = f"""
ip link add bench up type vcan
cat >/run/bench.toml <<END
[[scenario]]
name = "Drive, and back to Park"
steps = [
  {{ gear = "D" }}, {{ expect = "locked", reason = "gear", within_ms = 20000 }},
  {{ gear = "P" }}, {{ expect = "parked", not_before_ms = 1000, within_ms = 20000 }},
]
END
trap 'ip link delete bench' EXIT
run() {{ parkplay gate test --vehicle {PROFILE} --scenarios /run/bench.toml --deadline 20000 \\
  --bench socketcan:bench; }}
witness() {{ candump -L bench >/run/$1.log 2>/dev/null & }}

witness alone
run || echo "status $?"
echo "sent: $(grep -o '1D2#..' /run/alone.log | sort -u | xargs)"

witness talking
cangen bench -I 7FF -g 500 &
talker=$!
run || echo "status $?"
kill $talker
echo "beside a talker: $(grep -vc ' 7FF#' /run/talking.log)"

witness interrupted
(until grep -q 1D2 /run/interrupted.log; do sleep 1; done; cansend bench 1D2#01) &
run || echo "status $?"
echo "after a foreign frame: $(sed '1,/1D2#01$/d' /run/interrupted.log | wc -l)"
"""

# A service too, so that the radio and the dongles are there after a restart.
DONGLES = f"""
sed 's/^timeout_ms.*/timeout_ms = 5000/' {CLONE}/assets/vehicles/ford-obd.toml >{DONGLE_PROFILE}
cat >/etc/systemd/system/dongles.service <<END
[Service]
Environment=PYTHONPATH=/srv/bumble
WorkingDirectory={CLONE}
RuntimeDirectory=dongles
ExecStartPre=modprobe hci_vhci
ExecStart=/usr/bin/python3 -B -u -m tests.vm.dongles
[Install]
WantedBy=multi-user.target
END
systemctl --quiet enable --now dongles
"""

# As an owner would type it.
PAIR_CLASSIC = f"""
said() {{ until grep -q "$1" /run/pairing; do sleep 1; done; }}
: >/run/pairing
{{
  said 'Agent registered'; echo scan on
  said {CLASSIC}; echo scan off
  said 'Discovery stopped'; echo pair {CLASSIC}
  said 'PIN code'; echo 1234
  said 'Pairing successful'; echo quit
}} | bluetoothctl >/run/pairing
"""

JOIN_WIFI = """
ip netns add phone
iw phy "$(cat /sys/class/net/wlan1/phy80211/name)" set netns name phone
mkdir -p /etc/netns/phone
: >/etc/netns/phone/resolv.conf
wpa_passphrase {name} {password} >/run/phone-wifi.conf
cat >/root/phone-lease <<'END'
#!/bin/sh
[ "$1" = bound ] || exit 0
ip address add "$ip/$mask" dev wlan1
ip route add default via "$router"
echo "nameserver $dns" >/etc/resolv.conf
END
chmod +x /root/phone-lease
ip netns exec phone wpa_supplicant -B -i wlan1 -c /run/phone-wifi.conf
ip netns exec phone busybox udhcpc --quit --now --retries 40 --interface wlan1 --script /root/phone-lease
"""


def write_profile(machine):
    """The built-in one with timeouts that an emulator can meet, and no counters: cangen has none."""
    machine.run(f"""
        cp {CLONE}/assets/vehicles/bmw-e.dbc /etc/parkplay
        sed '/^counter/d; s/^timeout_ms.*/timeout_ms = 5000/' {CLONE}/assets/vehicles/bmw-e.toml >{PROFILE}
    """)


def take_car_away(machine):
    machine.run("systemctl --quiet disable --now car-lever car-motion && ip link delete vcan0")


def shift(machine, gear):
    machine.run(CAR.format(lever=LEVER[gear]))


def tell_dongles(machine, order):
    """Gives an order of dongles.py."""
    machine.run(f"test -p {ORDERS} && echo {order} >{ORDERS}")


def join_wifi(machine, name, password):
    """Returns what the DHCP client said."""
    return machine.run(JOIN_WIFI.format(name=shlex.quote(name), password=shlex.quote(password)))


def fetch(machine, url, *flags):
    """The status and the place that it redirects to, then the body. The status is 000 if nothing answers."""
    curl = ["curl", "--silent", "--max-time", "30", "--write-out", r"\n%{http_code} %{redirect_url}"]
    printed = machine.attempt("ip netns exec phone " + shlex.join([*curl, *flags, url]))[1]
    body, _, status = printed.rpartition("\n")
    return status.strip(), body


def switch_phones_on(machine):
    machine.run(f"""
        systemd-run --unit phones --working-directory {CLONE} \\
          ip netns exec phone /opt/parkplay/bin/python -B -m tests.vm.phones
        until [ -S /run/phones.sock ]; do systemctl --quiet is-active phones; sleep 1; done
    """)


def phones(machine, order, **details):
    """Gives an order of phones.py, and returns what each phone then sees."""
    curl = ["curl", "--silent", "--fail", "--unix-socket", "/run/phones.sock", "--json", json.dumps(details)]
    return json.loads(machine.run(f"{shlex.join(curl)} phones/{order} || journalctl -u phones -n 30"))
