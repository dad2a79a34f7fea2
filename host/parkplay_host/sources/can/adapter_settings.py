"""How an adapter is opened: the owner's settings, and always listen-only."""

import ctypes
import inspect
import json
import logging
import subprocess
from collections.abc import Mapping
from importlib import import_module
from typing import Any

import can
from can.interfaces import BACKENDS

from parkplay_engine.for_host import did_you_mean, suggest

from ...common.errors import BadInput
from .bitrates import with_bitrates

LISTEN_ONLY: dict[str, dict[str, Any]] = {
    "cantact": {"monitor": True},
    "kvaser": {"driver_mode": False},  # some models ignore it, so their capabilities are checked
    "nixnet": {"listen_only": True},
    "pcan": {"state": can.BusState.PASSIVE},
    "seeedstudio": {"operation_mode": "silent"},
    "slcan": {"listen_only": True},
    "socketcan": {},  # set on the link, and checked once that is open
    "systec": {"state": can.BusState.PASSIVE},
    "vector": {"listen_only": True},
    # There is no real bus to disturb.
    "udp_multicast": {},
    "virtual": {},
}
MAY_ACKNOWLEDGE = "may_acknowledge"  # the owner's setting that accepts an adapter which isn't listen-only
_MODES = {key: value for settings in LISTEN_ONLY.values() for key, value in settings.items()}
# Owners may not set these: they would pick another bus, load python-can's own settings, or filter frames.
_RESERVED = {"interface", "bustype", "channel", "context", "config_context", "ignore_config", "can_filters"}

_IF_FD = "A bus with CAN FD also has a data bitrate, as in --adapter data_bitrate=2000000."

# canCHANNELDATA_CHANNEL_CAP, and its bit for the silent mode, in Kvaser's canlib.h
_KVASER_CAPABILITIES, _KVASER_SILENT_MODE = 1, 0x00200000

log = logging.getLogger(__name__)


class NotListenOnly(BadInput):
    def __init__(self, finding: str, remedy: str) -> None:
        super().__init__(
            f"{finding}, so it would acknowledge frames on the car's bus, and disturb that if its bitrate is "
            f"wrong. {remedy}. Or accept that, with --adapter {MAY_ACKNOWLEDGE}=true, or "
            f"{MAY_ACKNOWLEDGE} = true under [adapter] in the settings"
        )


def bus_settings(
    interface: str, channel: str, adapter: Mapping[str, Any], *, needs_fd: bool = False
) -> dict[str, Any]:
    """For an Adapter. `needs_fd` is the vehicle's need. Raises BadInput for what no retry could mend."""
    signature = _signature(interface)
    for key, value in adapter.items():
        _check_setting(key, value, signature)
    settings = {key: value for key, value in adapter.items() if key not in _MODES}
    if interface == "socketcan":
        settings.setdefault("fd", True)  # or the kernel withholds CAN FD frames. Classic ones come either way
    settings = with_bitrates(interface, settings, needs_fd) | LISTEN_ONLY.get(interface, {})
    try:
        signature.bind(channel, **for_python_can(settings))
    except TypeError as mismatch:
        raise BadInput(f"can:{interface}: {mismatch}; give settings as --adapter KEY=VALUE") from None
    number_or_name = int(channel) if channel.isdecimal() else channel
    settings |= {"interface": interface, "channel": number_or_name, "ignore_config": True}
    require_listen_only(settings, is_open=False)
    return settings


def for_python_can(settings: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if key != MAY_ACKNOWLEDGE}


def require_listen_only(settings: Mapping[str, Any], *, is_open: bool) -> None:
    """Raises NotListenOnly, unless the bus is virtual or the owner accepts acknowledgements.

    Before it is open, an adapter may be unplugged or not yet set up, as at boot, so an unknown mode passes.
    """
    interface, channel = settings["interface"], settings["channel"]
    if settings.get(MAY_ACKNOWLEDGE):
        return
    if interface not in LISTEN_ONLY:
        raise NotListenOnly(f"can:{interface} can't be opened listen-only", "Use an adapter that can")
    if interface == "kvaser":
        has_mode = _kvaser_has_silent_mode(channel)
        if has_mode is False or (is_open and not has_mode):
            raise NotListenOnly(f"Kvaser channel {channel} confirms no listen-only mode", "Use another model")
    if interface == "socketcan":
        link = socketcan_link(channel)
        if is_open or (link and link.get("operstate") != "DOWN"):
            _require_listening_link(channel, link)


def _kvaser_has_silent_mode(channel: int) -> bool | None:
    """Asks Kvaser's own library, since python-can doesn't tell. None if that doesn't either."""
    capabilities = ctypes.c_uint32()
    try:
        windll = getattr(ctypes, "windll", None)  # only on Windows
        canlib = windll.LoadLibrary("canlib32") if windll else ctypes.CDLL("libcanlib.so")
        canlib.canInitializeLibrary()
        status = canlib.canGetChannelData(
            ctypes.c_int(channel), _KVASER_CAPABILITIES, ctypes.pointer(capabilities), ctypes.c_size_t(4)
        )
    except (OSError, AttributeError, TypeError):  # no library, no such function, or a channel that is a name
        return None
    return bool(capabilities.value & _KVASER_SILENT_MODE) if status == 0 else None


def socketcan_link(name: str) -> dict[str, Any]:
    """What `ip` says of it. Empty if that can't be found out."""
    try:
        command = ["ip", "-details", "-json", "link", "show", "dev", name]
        return dict(json.loads(subprocess.run(command, capture_output=True, timeout=2).stdout)[0])
    except (OSError, subprocess.TimeoutExpired, ValueError, LookupError):
        return {}


def is_virtual_link(link: Mapping[str, Any]) -> bool:
    return link.get("linkinfo", {}).get("info_kind") in ("vcan", "vxcan")


def _require_listening_link(name: str, link: Mapping[str, Any]) -> None:
    """Only root can make a link listen-only, so all that can be done here is to look."""
    modes = link.get("linkinfo", {}).get("info_data", {}).get("ctrlmode", ())
    if is_virtual_link(link) or "LISTEN-ONLY" in modes:
        return
    if not link:
        raise NotListenOnly(f"{name} may not be listen-only", "Install iproute2, whose ip command can tell")
    mend = f"As root: ip link set {name} down; ip link set {name} up type can listen-only on"
    raise NotListenOnly(f"{name} is not listen-only", mend)


def silence_advice(interface: str) -> str:
    """What to check when an open adapter hears no frame at all."""
    if interface == "pcan":
        return f"Check the ignition, the wiring and the bitrate. {_IF_FD}"
    if interface != "slcan":
        return "Check the ignition, the wiring and the bitrate."
    # That firmware doesn't answer commands, so silence is the only sign of it.
    return (
        "If the adapter is a CANable with its stock firmware, that is the likely cause: it has no "
        "listen-only mode, and stays silent when asked for one. Flash it with candleLight, and then use it "
        "through SocketCAN, as can:socketcan:can0. Otherwise, check the ignition, the wiring and the "
        f"bitrate. {_IF_FD}"
    )


def can_fd_advice(interface: str, channel: object) -> str:
    """What to check when a signal that comes in CAN FD frames isn't heard."""
    needs = "This vehicle sends CAN FD, which only an adapter made for it can hear"
    if interface in ("slcan", "pcan"):
        return f"{needs}, at the car's data_bitrate, and without fd=false."
    if interface != "socketcan":
        return f"{needs}; most also need --adapter fd=true --adapter data_bitrate=2000000."
    return (
        f"{needs}, on a link in FD mode. On an installed head unit, install again with "
        f"--data-bitrate 2000000. Elsewhere, as root: ip link set {channel} down; "
        f"ip link set {channel} up type can bitrate 500000 dbitrate 2000000 fd on listen-only on"
    )


def _signature(interface: str) -> inspect.Signature:
    if interface not in BACKENDS:
        raise BadInput(f"python-can has no interface {interface!r}; {suggest(interface, BACKENDS)}")
    module, name = BACKENDS[interface]
    try:
        return inspect.signature(getattr(import_module(module), name))
    except Exception as missing:  # drivers fail to load in many ways
        raise BadInput(f"can:{interface} needs a driver that can't be loaded: {missing}") from None


def _check_setting(key: str, value: object, signature: inspect.Signature) -> None:
    if key in _RESERVED:
        raise BadInput(f"adapter setting {key}: this can't be set; --signal names the bus")
    if key in _MODES and str(value).lower() != str(getattr(_MODES[key], "name", _MODES[key])).lower():
        raise BadInput(f"adapter setting {key}: can't be {value!r}; adapters are always opened listen-only")
    if key == MAY_ACKNOWLEDGE and not isinstance(value, bool):
        raise BadInput(f"adapter setting {key}: can't be {value!r}; write true or false")
    if key.endswith("bitrate") and not (type(value) is int and value >= 1000):
        raise BadInput(f"adapter setting {key}: can't be {value!r}; write bits a second, such as 500000")
    # python-can ignores what it doesn't know, and some interfaces take more than they declare.
    known = {"bitrate", "data_bitrate", MAY_ACKNOWLEDGE, *signature.parameters}
    if key not in known and (question := did_you_mean(key, known, likeness=0.8)):
        log.warning("The adapter may ignore the setting %s; %s", key, question)
