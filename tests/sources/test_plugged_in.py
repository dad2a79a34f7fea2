"""The list that setup offers."""

from serial.tools.list_ports_common import ListPortInfo

from parkplay_host.sources.plugged_in import find_ports


def test_ports_are_listed_usb_first_under_names_that_last(tmp_path, monkeypatch):
    usb, bluetooth = ListPortInfo(str(tmp_path / "ttyUSB0")), ListPortInfo("/dev/rfcomm0")
    usb.vid, usb.description = 0x0403, "OBDLink SX"
    (stable := tmp_path / "by-id" / "usb-OBDLink").parent.mkdir()
    stable.symlink_to("../ttyUSB0")
    for name, kind in {"can0": 280, "eth0": 1}.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "type").write_text(f"{kind}\n")
    monkeypatch.setattr("parkplay_host.sources.plugged_in.comports", lambda: [bluetooth, usb])
    monkeypatch.setattr("parkplay_host.sources.plugged_in.STABLE_NAMES", stable.parent)
    monkeypatch.setattr("parkplay_host.sources.plugged_in.NETWORK_DEVICES", tmp_path)
    assert find_ports() == [
        (str(stable), "OBDLink SX", True),
        ("can:socketcan:can0", "a CAN adapter", True),
        ("/dev/rfcomm0", "a serial port", False),
    ]
