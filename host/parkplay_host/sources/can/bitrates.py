"""Bitrates and CAN FD on slcan and PCAN adapters, where python-can ignores `data_bitrate`."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

import can

from ...common.errors import BadInput
from ..frames import USUAL_BITRATE
from . import slcan

USUAL_DATA_BITRATE = 2_000_000

_PCAN_CLOCKS = (80_000_000, 60_000_000, 40_000_000, 30_000_000, 24_000_000, 20_000_000)  # Hz
_FASTEST_BITRATE, _FASTEST_PCAN_DATA_BITRATE = 1_000_000, 12_000_000


def with_bitrates(interface: str, settings: Mapping[str, Any], needs_fd: bool) -> dict[str, Any]:
    """Adds what really sets the adapter to CAN FD. Raises BadInput for a rate that it can't do."""
    if interface not in ("slcan", "pcan"):
        return dict(settings)
    classic = {key: value for key, value in settings.items() if key != "data_bitrate"}
    bitrate, data_bitrate = settings.get("bitrate"), settings.get("data_bitrate", USUAL_DATA_BITRATE)
    is_fd = settings.get("fd", needs_fd or "data_bitrate" in settings)
    if interface == "slcan":
        _check_rate(interface, "bitrate", bitrate, slcan.BITRATES)
        return classic | _slcan_fd(bitrate, data_bitrate) if is_fd else classic
    # Only here, since importing it logs a warning that is no concern of other adapters.
    from can.interfaces.pcan.basic import PCAN_BITRATES, PCAN_FD_PARAMETER_LIST

    if not is_fd:
        _check_rate(interface, "bitrate", bitrate, PCAN_BITRATES)  # python-can would quietly use 500000
        return classic
    if any(key in settings for key in PCAN_FD_PARAMETER_LIST):  # the owner's own timing
        return classic | {"fd": True}
    return classic | {"fd": True, "timing": _pcan_timing(bitrate or USUAL_BITRATE, data_bitrate)}


def _check_rate(interface: str, key: str, rate: int | None, possible: Collection[int]) -> None:
    if rate is not None and rate not in possible:
        choices = ", ".join(map(str, sorted(possible)))
        raise BadInput(f"adapter setting {key}: can:{interface} can't do {rate}; choose from {choices}")


def _slcan_fd(bitrate: int | None, data_bitrate: int) -> dict[str, Any]:
    _check_rate("slcan", "data_bitrate", data_bitrate, slcan.DATA_BITRATES)
    if bitrate is None:  # the adapter keeps its own, or has `btr`
        return {"data_bitrate": data_bitrate}
    # A bench sends through python-can, which takes only the two rates from a timing. So the clock is made up,
    # to give both exactly, with four quanta to a bit.
    timing = can.BitTimingFd(
        f_clock=4 * bitrate * data_bitrate,
        nom_brp=data_bitrate, nom_tseg1=2, nom_tseg2=1, nom_sjw=1,
        data_brp=bitrate, data_tseg1=2, data_tseg2=1, data_sjw=1,
    )  # fmt: skip
    return {"data_bitrate": data_bitrate, "timing": timing}


def _pcan_timing(bitrate: int, data_bitrate: int) -> can.BitTimingFd:
    data_sample_point = 80 if data_bitrate < 5_000_000 else 75  # percent, as cars have them (SAE J2284)
    if bitrate <= _FASTEST_BITRATE and data_bitrate <= _FASTEST_PCAN_DATA_BITRATE:
        for clock in _PCAN_CLOCKS:
            with suppress(ValueError):
                return can.BitTimingFd.from_sample_point(clock, bitrate, 80, data_bitrate, data_sample_point)
    raise BadInput(
        f"can:pcan can't do CAN FD with bitrate={bitrate} and data_bitrate={data_bitrate}; "
        f"most cars have {USUAL_BITRATE} and {USUAL_DATA_BITRATE}"
    )
