"""The life of a head unit, from a blank Debian to the uninstall. Each check goes on from the one before.

scripts/test-vm runs this file. It isn't named like the tests, since it takes most of an hour.
The emulator is too slow for a real car's timeouts, so most checks use longer ones, and none times the lock.
"""

import os
import re
import shlex
import shutil
import subprocess
import time
import tomllib
from urllib.parse import urljoin

import pytest
from PIL import Image, ImageChops

from parkplay_host.setup.machine import set_up
from tests.display.scenes import WIFI, Bench, SetupBench, as_image, lobby, locked
from tests.support.obd import Clone
from tests.vm import disks, owner
from tests.vm.machine import SCREEN, Machine
from tests.vm.surroundings import (
    BENCH,
    CLASSIC,
    CLONE,
    DONGLE_PROFILE,
    DONGLES,
    OBDLINK,
    PAIR_CLASSIC,
    PROFILE,
    VEEPEAK,
    WATCH_CAN_FD,
    fetch,
    join_wifi,
    phones,
    shift,
    switch_phones_on,
    take_car_away,
    tell_dongles,
    write_profile,
)

INSTALL = f"{CLONE}/install/install.sh"
ANDROID = "http://connectivitycheck.gstatic.com/generate_204"
IPHONE = "http://captive.apple.com/hotspot-detect.html"
WINDOWS = "http://www.msftconnecttest.com/connecttest.txt"
WELCOME = "http://198.51.100.1/welcome"
SETTINGS = "/etc/parkplay/settings.toml"
GATE_LOG = "/var/lib/parkplay/gate.log"
SYSTEM_FILES = "find /etc /opt /usr/local /var/lib/parkplay 2>/dev/null | sort"

pytestmark = pytest.mark.timeout(3600)


@pytest.fixture(scope="module")
def machine():
    release = os.environ["PARKPLAY_DEBIAN"]
    system, folder = disks.blank_system(release), disks.CACHE / f"run-{release}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    subprocess.run(["cp", "--sparse=always", system / "disk", folder], check=True)
    disks.project_disk(folder / "project.tar")
    machine = Machine(system, folder)
    machine.power_on()
    try:
        machine.run(f"mkdir {CLONE} && tar --extract --file /dev/vdb --directory {CLONE}")
        yield machine
    finally:
        machine.cut_power()


def twin(view):
    """The same screen, drawn out here."""
    bench = Bench("{}x{}".format(*SCREEN), wifi=WIFI)
    bench.status = bench.status._replace(can_shift=False)
    bench.settle(view | {"signal": "can", "simulated": False})
    return bench


def shows_lock(machine, lock):
    return shows(machine, as_image(twin(locked(lobby(), lock)).panel), f"lock-{lock}")


def first_card(*, may_simulate: bool) -> Image.Image:
    with SetupBench(lambda: set_up(None, {}), may_close=False, may_simulate=may_simulate) as bench:
        bench.sees("parked?")
        return as_image(bench.panel)


def shows(machine: Machine, wanted: Image.Image, name: str) -> bool:
    """To the pixel, wherever the screen saver has moved the picture."""
    wanted, seen = (bright_part(picture) for picture in (wanted, machine.picture(name)))
    return seen.size == wanted.size and not ImageChops.difference(seen, wanted).getbbox()


def shows_table(machine, name="table"):
    """By the line of the road around it, which has the color in play."""
    road = machine.picture(name).crop((240, 100, 260, 125))
    return any(max(color) - min(color) > 90 for _, color in road.getcolors(500))


def bright_part(picture):
    bright = picture.convert("L").point(lambda shade: 255 * (shade > 128))
    return bright.crop(bright.getbbox())


def game_url(machine):
    return machine.until(lambda: [code for code in machine.codes("code") if code.startswith("http")])[0]


def wifi_on_screen(machine):
    code = machine.until(lambda: [code for code in machine.codes("code") if code.startswith("WIFI")])[0]
    return re.fullmatch("WIFI:T:WPA;S:(.*);P:(.*);;", code).groups()


def wifi_of(machine):
    names = "802-11-wireless.ssid,802-11-wireless-security.psk"
    return machine.run(f"nmcli --show-secrets --get-values {names} connection show parkplay").splitlines()


def answer(machine, url, *flags):
    """Asks again after a passing lock, during which nothing answers."""
    return machine.until(lambda: (got := fetch(machine, url, *flags))[0] != "000" and got)


def service(machine, name, unit="parkplay"):
    return machine.run(f"systemctl show --value --property {name} {unit}")


def hands(views):
    return [(view["turn"], view["me"]["seat"], view["me"]["hand"]) for view in views]


def come_back(machine, views):
    machine.until(lambda: ":8080" in machine.run("ss --listening --tcp --numeric"))
    return phones(machine, "come_back", url=views[0]["url"], tokens=[view["token"] for view in views])


def join_and_deal(machine: Machine) -> list[dict]:
    switch_phones_on(machine)
    assert phones(machine, "join", url=game_url(machine))[0]["phase"] == "lobby"
    start = twin(lobby(2)).place_of("Start")
    machine.until(lambda: machine.press(start) or phones(machine, "look")[0]["table"])
    return phones(machine, "look")


def boots_into_setup(machine: Machine, name: str) -> None:
    machine.restart()
    machine.until(lambda: service(machine, "ActiveState") == "active" and "ask" in owner.said(machine))
    machine.until(lambda: shows(machine, first_card(may_simulate=False), name))
    assert ":8080" not in machine.run("ss --listening --tcp --numeric")


def as_the_service(machine: Machine, command: str) -> str:
    """Its user, with its view of the files."""
    enter = f"nsenter --mount --target {service(machine, 'MainPID')}"
    return machine.attempt(
        f"{enter} setpriv --reuid parkplay --regid parkplay --init-groups {command} 2>/dev/null"
    )[1]


def save_as_the_game(machine: Machine, keys: dict, sections: dict) -> None:
    code = (
        "from pathlib import Path; from parkplay_host.setup.settings_file import update_settings; "
        f"update_settings(Path({SETTINGS!r}), {keys}, {sections}); print('saved')"
    )
    assert as_the_service(machine, f"/opt/parkplay/bin/python -c {shlex.quote(code)}") == "saved\n"


def gate_says(machine, *words):
    """Waits for a line of the gate's log for each in turn, and starts the log anew."""
    pattern = re.compile(".*".join(words), re.DOTALL)
    machine.until(lambda: pattern.search(machine.attempt(f"cat {GATE_LOG}")[1]))
    machine.run(f": >{GATE_LOG}")


def switch_to(machine, signal):
    machine.run(f"""
        systemctl stop parkplay
        sed -i 's/^signal = .*/signal = "{signal}"/' /etc/parkplay/settings.toml
        : >{GATE_LOG}
        systemctl start parkplay
    """)
    gate_says(machine, "parked:")


def restart_with_bluetooth_blocked(machine):
    machine.run(f"systemctl stop parkplay && : >{GATE_LOG} && rfkill block bluetooth")
    machine.until(lambda: machine.attempt("cat /var/lib/systemd/rfkill/*bluetooth")[1] == "1\n")
    machine.restart()


def bluetooth_info(machine, address):
    return machine.run(f"bluetoothctl info {address}")


def test_the_installer_says_what_it_will_change_and_waits_for_a_yes(machine):
    before = machine.run(SYSTEM_FILES)
    status, said = machine.attempt(f"echo n | {INSTALL}")
    assert status == 1 and all(
        word in said for word in ("fontconfig", "hotspot", "Bluetooth", "listen-only", "at boot")
    )
    assert machine.run(SYSTEM_FILES) == before


def test_at_a_desk_it_installs_with_no_question_and_no_car(machine):
    said = machine.run(f"chmod 700 /home/owner && cd {CLONE} && {INSTALL} --yes", timeout=3000)
    assert "boots into setup" in said and "parkplay setup" not in said, said
    assert re.search(r"called Parkplay, and its password is [\w-]{14}$", said, re.MULTILINE), said
    assert "Noto Color Emoji" in machine.run("fc-list")
    machine.run("echo update_initramfs=no >>/etc/initramfs-tools/update-initramfs.conf")  # QEMU has its own
    machine.run(f"apt-get install -qq --yes --no-install-recommends {disks.TOOLS}", timeout=900)


def test_it_boots_into_setup_which_offers_no_simulation(machine):
    boots_into_setup(machine, "first-boot")
    assert not shows(machine, first_card(may_simulate=True), "first-boot")


def test_the_service_is_unprivileged_and_writes_only_its_own_folders(machine):
    status = machine.run(f"cat /proc/{service(machine, 'MainPID')}/status")
    assert re.search(r"CapEff:\s0+\n", status) and not re.search(r"Uid:\s0\s", status)
    machine.run("install -d -o parkplay /srv/open")
    writable = as_the_service(
        machine, "find /etc /opt /srv /usr/local /var/lib -maxdepth 2 -type d -writable -prune"
    )
    assert sorted(writable.split()) == ["/etc/parkplay", "/var/lib/parkplay"]


def test_with_a_pointer_alone_it_goes_from_setup_to_a_dealt_hand(machine, tmp_path):
    with Clone(tmp_path, "ford-obd") as car:
        machine.plug_in(car.device)
        steps = owner.go_through_setup(machine, car)
        assert [step for step in steps if step in owner.LEVER] == [*owner.LEVER, "park"]
        assert steps.count("ask") == 3, steps
        stored = tomllib.loads(machine.run(f"cat {SETTINGS}"))
        assert stored["vehicle"] == "ford-obd" and stored["signal"].startswith("obd:/dev/serial/by-id/")

        join_wifi(machine, *wifi_on_screen(machine))
        assert [len(view["me"]["hand"]) >= 7 for view in join_and_deal(machine)] == [True, True]
        machine.until(lambda: phones(machine, "play", moves=0) and shows_table(machine, "first-deal"))
        assert car.forbidden_command() is None
        machine.run("systemctl stop phones")


def test_the_hotspot_takes_a_new_name_and_password_from_the_settings(machine):
    save_as_the_game(machine, {}, {"wifi": {"name": "Zoë's car", "password": "a new password"}})
    machine.until(lambda: "ssid Zo\\xc3\\xab's car" in machine.run("iw dev wlan0 info"))
    assert wifi_of(machine) == ["Zoë's car", "a new password"]
    assert "channel 6 (2437 MHz)" in machine.run("iw dev wlan0 info")
    status, said = machine.attempt(f"runuser --user owner cat {SETTINGS}")
    assert status and "Permission denied" in said, said


def test_other_changes_leave_the_hotspot_running_as_it_is(machine):
    def hotspot():
        machine.until(lambda: service(machine, "ActiveState", "parkplay-hotspot") != "activating")
        return wifi_of(machine), machine.run("nmcli --get-values GENERAL.DBUS-PATH connection show parkplay")

    def has_logged(words):
        return machine.until(lambda: words in machine.run("journalctl --unit parkplay-hotspot"))

    before = hotspot()
    machine.run(f"""
        printf '[wifi]\\nname = "Only for root"\\npassword = "12345678"\\n' >/root/private.toml
        mv {SETTINGS} /root/kept.toml
        ln -s /root/private.toml {SETTINGS}
    """)
    has_logged("Permission denied")
    machine.run(f"mv /root/kept.toml {SETTINGS}")
    save_as_the_game(machine, {}, {"wifi": {"password": "short"}})
    has_logged("8 to 63")
    save_as_the_game(machine, {"volume": 40}, {"wifi": {"password": before[0][1]}})
    machine.until(lambda: service(machine, "ActiveState", "parkplay-hotspot") == "inactive")
    assert hotspot() == before


def test_an_older_unit_that_is_upgraded_for_another_car_boots_into_setup(machine):
    write_profile(machine)
    machine.run(f"""
        systemctl stop parkplay
        rm -r /var/lib/parkplay/*
        chown root:parkplay {SETTINGS} && chmod 640 {SETTINGS} && install -d -o root -g root /etc/parkplay
        nmcli connection modify parkplay wifi.channel ''
    """)
    said = machine.run(f"{INSTALL} --yes --signal can:socketcan:vcan0 --vehicle {PROFILE}", timeout=1800)
    assert "boots into setup" in said and "called Zoë's car" in said, said
    shift(machine, "P")
    boots_into_setup(machine, "another-car")
    assert machine.run("nmcli --get-values 802-11-wireless.channel connection show parkplay") == "6"


def test_setup_in_a_terminal_proves_the_lock_too(machine):
    machine.run(f"""
        mkfifo /run/keys
        parkplay setup --signal can:socketcan:vcan0 --vehicle {PROFILE} <>/run/keys >/run/setup 2>&1 &
        echo y >/run/keys
    """)
    for step, gear in enumerate("PRNDP", 1):
        machine.until(lambda step=step: machine.run("cat /run/setup").count("press Enter") == step)
        shift(machine, gear)
        machine.run("echo >/run/keys")
    machine.run("echo n >/run/keys")
    machine.until(lambda: "The settings are in" in machine.run("cat /run/setup"))
    machine.until(lambda: owner.said(machine) == ["Join:"])


def test_a_change_that_the_hotspot_missed_reaches_it_at_the_next_start(machine):
    machine.run("systemctl stop parkplay-hotspot.path")
    save_as_the_game(machine, {}, {"wifi": {"password": "another password"}})
    take_car_away(machine)
    machine.restart()
    machine.until(
        lambda: machine.attempt("nmcli general")[0] == 0 and wifi_of(machine)[1] == "another password"
    )


def test_with_no_car_it_boots_into_the_lock_screen_and_keeps_quiet(machine):
    machine.until(lambda: shows_lock(machine, "adapter"))
    assert ":8080" not in machine.run("ss --listening --tcp --numeric")
    assert machine.run("systemctl is-system-running --wait") == "running"
    assert machine.attempt("systemctl is-enabled systemd-networkd-wait-online")[1] == "disabled\n"
    said = machine.run("journalctl --boot --unit parkplay --identifier parkplay --output cat --quiet")
    assert len(said.splitlines()) <= 1, said  # that there is no sound card


def test_a_can_adapter_comes_up_listen_only(machine):
    link = machine.run("ip -details link show can0")
    assert all(words in link for words in (",UP", "LISTEN-ONLY", "bitrate 500000", "restart-ms 0")), link


def test_can_fd_frames_are_heard_with_no_setting(machine):
    said = machine.run(WATCH_CAN_FD)
    assert "PARKED" in said, said


def test_a_bench_sends_on_vcan_only_while_nothing_else_does(machine):
    machine.run("systemctl stop parkplay")  # to leave it the processor
    said = machine.run(BENCH, timeout=900)
    machine.run("systemctl start parkplay")
    assert "1 of 1 scenarios passed" in said and "sent: 1D2#01 1D2#08" in said, said
    assert re.search(r"something else is talking .*\nstatus 2\nbeside a talker: 0\n", said), said
    assert re.search(r"stopped sending, as there was a foreign frame with id 0x1D2(.|\n)*status 1", said), (
        said
    )
    assert int(said.rpartition(" ")[2]) <= 4, said  # a round of frames may have been on its way


def test_a_bench_on_a_real_link_needs_a_confirmation(machine):
    status, said = machine.attempt(f"parkplay gate test --vehicle {PROFILE} --bench socketcan:can0")
    assert status == 2 and "--no-vehicle-attached" in said, said


def test_the_code_appears_only_in_park(machine):
    shift(machine, "D")
    machine.until(lambda: shows_lock(machine, "gear"))
    shift(machine, "P")
    assert re.fullmatch(r"http://10\.42\.0\.1:8080/[A-Z]{5}", game_url(machine))


def test_in_a_parked_car_it_boots_into_the_code(machine, capsys):
    machine.restart()
    game_url(machine)
    code_at = time.monotonic()
    machine.until(lambda: machine.login_at)
    with capsys.disabled():
        login, code = (round(moment - machine.powered_at) for moment in (machine.login_at, code_at))
        print(f"\nFrom power-on: {login} s to the login prompt, {code} s to the QR code.")


def test_a_phone_joins_the_wifi_from_the_code_on_the_screen(machine):
    assert re.search(r"lease of 10\.42\.0\.\d+ obtained", join_wifi(machine, *wifi_on_screen(machine)))


def test_androids_check_for_internet_passes_and_others_do_after_the_welcome_page(machine):
    url = game_url(machine)
    assert answer(machine, ANDROID) == ("204", "")
    assert [answer(machine, check)[0] for check in (IPHONE, WINDOWS)] == [f"302 {WELCOME}"] * 2
    status, page = answer(machine, WELCOME)
    assert status == "200" and "10.42.0.1:8080" in page and url[-5:] not in page
    answer(machine, WELCOME, "--data", "")
    assert answer(machine, WINDOWS) == ("200", "Microsoft Connect Test")
    assert "<BODY>Success</BODY>" in answer(machine, IPHONE)[1]
    leads_to = answer(machine, urljoin(WELCOME, "play"), "--user-agent", "Safari/604.1")[0]
    assert leads_to == f"302 {urljoin(url, '/')}"


def test_another_shared_connection_is_left_alone(machine):
    machine.run("""
        nmcli connection add type dummy ifname other0 con-name other ipv4.method shared ip4 10.99.0.1/24
        nmcli connection up other
    """)
    machine.until(lambda: "10.99.0.1:53" in machine.run("ss --listening --udp --numeric"))
    ours, other = (machine.attempt(f"busybox nslookup any.test {at}")[1] for at in ("10.42.0.1", "10.99.0.1"))
    machine.run("nmcli connection delete other")
    assert "198.51.100.1" in ours and "REFUSED" in other, (ours, other)


def test_a_press_on_the_display_deals_and_the_phones_play(machine):
    dealt = join_and_deal(machine)
    assert phones(machine, "play", moves=4)[0]["turn"] >= dealt[0]["turn"] + 4


def test_drive_hides_the_table_and_the_hands(machine):
    machine.until(lambda: phones(machine, "play", moves=0) and shows_table(machine))
    before = phones(machine, "look")
    shift(machine, "D")
    machine.until(lambda: shows_lock(machine, "gear"))
    assert not any("hand" in view["me"] for view in phones(machine, "see_drive"))
    assert fetch(machine, ANDROID)[0] == "000"
    shift(machine, "P")
    assert hands(phones(machine, "look")) == hands(before)


def test_the_watchdog_replaces_a_stopped_process(machine):
    before, stopped = phones(machine, "play", moves=2), service(machine, "MainPID")
    machine.run(f"kill -STOP {stopped}")
    machine.until(lambda: service(machine, "MainPID") not in (stopped, "0"))
    machine.until(lambda: service(machine, "ActiveState") == "active")
    assert "Watchdog timeout" in machine.run("journalctl --boot --unit parkplay")
    assert hands(come_back(machine, before)) == hands(before)
    assert answer(machine, IPHONE)[0] == f"302 {WELCOME}"


def test_acknowledged_moves_outlast_a_power_cut(machine):
    wifi, before = wifi_of(machine), phones(machine, "play", moves=3)
    machine.cut_power()
    machine.power_on()
    join_wifi(machine, *wifi)
    switch_phones_on(machine)
    assert hands(come_back(machine, before)) == hands(before)
    assert phones(machine, "play", moves=2)[0]["turn"] > before[0]["turn"]


def test_after_a_crash_the_console_still_takes_keys(machine):
    crashed = service(machine, "MainPID")
    machine.run(f"kill -KILL {crashed}")
    machine.until(lambda: service(machine, "MainPID") not in (crashed, "0"))
    machine.until(lambda: service(machine, "ActiveState") == "active")
    machine.hold_keys("ctrl", "q")
    machine.until(lambda: "login:" in machine.run("cat /dev/vcs1"))
    machine.hold_keys("z")
    machine.until(lambda: "login: z" in machine.run("cat /dev/vcs1"))
    assert fetch(machine, ANDROID)[0] == "000" and service(machine, "ActiveState") == "inactive"


def test_doctor_tells_a_black_screen_from_a_good_one(machine):
    assert "KMSDRM driver draws" in machine.attempt("parkplay doctor")[1]
    # The installed packages don't include desktop OpenGL, and SDL doesn't notice.
    said = machine.attempt("SDL_RENDER_DRIVER=opengl parkplay doctor")[1]
    assert re.search("FAIL display .* black", said), said


def test_an_unattended_upgrade_keeps_everything(machine):
    machine.run("""
        sed -i 's/^# welcome_page = true/welcome_page = false/' /etc/parkplay/settings.toml
        nmcli connection modify parkplay wifi.channel 11
        systemctl start parkplay
    """)
    before, wifi = come_back(machine, phones(machine, "recall")), wifi_of(machine)
    settings = machine.run("cat /etc/parkplay/settings.toml")
    said = machine.run(f"{INSTALL} --yes --stay-parked 30", timeout=1800)
    assert "called {}, and its password is {}".format(*wifi) in said, said
    assert "boots into the game" in said, said
    machine.restart()
    changed = settings.replace("stay_parked = 0", "stay_parked = 30.0", 1)
    assert machine.run("cat /etc/parkplay/settings.toml") == changed != settings
    join_wifi(machine, *wifi)
    switch_phones_on(machine)
    assert hands(come_back(machine, before)) == hands(before)
    assert "channel 11 " in machine.run("iw dev wlan0 info")
    assert "restart-ms 0" in machine.run("ip -details link show can0")
    assert machine.run("systemctl is-system-running --wait") == "running"


def test_a_setting_turns_the_welcome_page_off(machine):
    assert "REFUSED" in machine.attempt("busybox nslookup any.test 10.42.0.1")[1]
    assert [fetch(machine, url)[0] for url in (ANDROID, WELCOME)] == ["000", "000"]


def test_without_a_screen_a_tablet_shows_the_table_at_the_address_in_the_journal(machine):
    before = phones(machine, "recall")
    said = machine.run(f"{INSTALL} --yes --headless", timeout=1800)
    come_back(machine, before)
    assert "--fullscreen" not in machine.run(f"tr '\\0' ' ' </proc/{service(machine, 'MainPID')}/cmdline")
    find_address = re.search("sudo (journalctl .*)", said)[1]
    assert f"Table: {before[0]['url']}/table" in machine.run(find_address)
    assert answer(machine, f"{before[0]['url']}/table")[0] == "200"
    phones(machine, "play", moves=0)
    assert hands(phones(machine, "watch", url=before[0]["url"])) == hands(before)


def test_setup_lists_the_bluetooth_dongles_without_connecting(machine):
    take_car_away(machine)
    machine.run(DONGLES)
    machine.until(lambda: "Powered: yes" in machine.attempt("timeout 20 bluetoothctl show")[1])
    machine.run(PAIR_CLASSIC)
    said = machine.attempt("echo y | parkplay setup")[1]
    for listed in (f"ble:{VEEPEAK} (VEEPEAK", f"ble:{OBDLINK} (OBDLink CX", f"bt:{CLASSIC} (OBDII"):
        assert listed in said, said
    assert not re.search("(VEEPEAK|CX) connected", machine.run("journalctl --unit dongles"))


def test_through_bluetooth_le_drive_and_a_lost_link_lock(machine):
    machine.run(f": >{GATE_LOG}")
    flags = f"--signal obd:ble:{VEEPEAK} --vehicle {DONGLE_PROFILE}"
    said = machine.run(f"printf 'y\\nn\\n' | {INSTALL} {flags}", timeout=1800)
    assert "Is the car parked" in said and "sudo parkplay setup" in said, said  # as it has no screen
    gate_says(machine, "parked:")
    tell_dongles(machine, "D")
    gate_says(machine, "locked: [^\n]*gear")
    tell_dongles(machine, "P")
    gate_says(machine, "parked:")
    tell_dongles(machine, "hang up")
    gate_says(machine, "locked: [^\n]*link is lost", "parked:")
    assert "Paired: no" in bluetooth_info(machine, VEEPEAK)


def test_the_link_that_a_crash_leaves_is_taken_over_and_a_stop_ends_it(machine):
    machine.run(f"kill -KILL {service(machine, 'MainPID')}")
    gate_says(machine, "parked:")
    machine.run("systemctl stop parkplay")
    assert service(machine, "Result") == "success" and "Connected: no" in bluetooth_info(machine, VEEPEAK)


def test_a_dongle_that_needs_a_bond_gets_one_and_is_back_after_a_restart(machine):
    switch_to(machine, f"obd:ble:{OBDLINK}")
    assert "Bonded: yes" in bluetooth_info(machine, OBDLINK)
    restart_with_bluetooth_blocked(machine)
    gate_says(machine, "parked:")
    assert "paired" not in machine.run("journalctl --boot --unit dongles")


def test_a_bond_that_the_dongle_forgot_is_made_anew(machine):
    tell_dongles(machine, "forget")
    gate_says(machine, "locked:", "parked:")
    assert "OBDLink CX paired" in machine.run("journalctl --boot --unit dongles")


def test_a_paired_classic_dongle_reconnects_and_is_back_after_a_restart(machine):
    switch_to(machine, f"obd:bt:{CLASSIC}")
    tell_dongles(machine, "hang up")
    gate_says(machine, "locked: [^\n]*link is lost", "parked:")
    restart_with_bluetooth_blocked(machine)
    gate_says(machine, "parked:")
    tell_dongles(machine, "D")
    gate_says(machine, "locked: [^\n]*gear")


def test_the_uninstall_keeps_games_and_settings_unless_told_not_to(machine):
    ours = r"find /etc /opt /usr/local /var/lib \( -name 'parkplay*' -o -name 80-can.network \) -prune"
    machine.run(f"{INSTALL} --uninstall --yes")
    assert sorted(machine.run(ours).split()) == ["/etc/parkplay", "/var/lib/parkplay"]
    machine.run("test -s /var/lib/parkplay/game.sqlite -a -s /etc/parkplay/settings.toml")
    machine.run(f"{INSTALL} --uninstall --purge --yes")
    assert (machine.run(ours), machine.attempt("id parkplay")[0]) == ("", 1)
