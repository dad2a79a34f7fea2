"""Bluetooth dongles by their address: LE through bleak, and on Linux also Classic."""

import asyncio
import atexit
import logging
import re
import socket
import sys
import threading
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from typing import NamedTuple

from bleak import BleakAdapter, BleakClient, BleakScanner
from bleak.backends.characteristic import BleakGATTCharacteristic
from bleak.backends.device import BLEDevice
from bleak.exc import BleakBluetoothNotAvailableError, BleakError
from bleak.uuids import normalize_uuid_str

HAS_BLUEZ = sys.platform == "linux"

SERVICES = [
    normalize_uuid_str(each) for each in ("fff0", "ffe0", "18f0", "e7810a71-73ae-499d-8c15-faa9aef0c3f2")
]
DONGLE_NAMES = re.compile(r"obd|elm ?327|v-?link|veepeak|vgate|\bicar|lelink", re.IGNORECASE)
PIECE = 20  # bytes in one write, which every dongle takes
MOST_HANG_UPS = 3  # not fewer, as radio noise causes them too, and a new bond may need the owner

# Seconds
SCAN_FOR = 4.0
FIND_WITHIN = 6.0
CONNECT_WITHIN = 10.0
GREET_WITHIN = 1.5
OPEN_WITHIN = 45.0  # all told, as a desktop may ask its user about pairing
CLOSE_WITHIN = 4.0  # BlueZ takes two to disconnect

LINK_LOST = "the Bluetooth link is lost"
OUT_OF_REACH = "it is out of range, has no power, is asleep, or is connected to a phone"
TAKEN_FOR_CLASSIC = "Linux takes it for a Classic dongle; pair it with bluetoothctl, and write bt: for ble:"
PAIR_ANEW = (
    "Unplug it, plug it in and try again within five minutes, as an OBDLink pairs only then. If it was "
    "paired before, first remove it from this machine's Bluetooth devices"
)

# Its warnings would come again with every retry, and a failure's cause is reported anyway.
logging.getLogger("bleak").setLevel(logging.ERROR)

Send = Callable[[bytes], Awaitable[None]]


class Nearby(NamedTuple):
    port: str  # as it follows obd:
    name: str
    likely: bool  # to be a dongle


class _Inbox:
    """What the dongle has sent, until the link ends. Safe on any thread."""

    def __init__(self) -> None:
        self._data = bytearray()
        self._ended_by = ""
        self._changed = threading.Condition()

    def put(self, data: bytes | bytearray) -> None:
        with self._changed:
            self._data += data
            self._changed.notify_all()

    def end(self, cause: str) -> None:
        with self._changed:
            self._ended_by = self._ended_by or cause
            self._changed.notify_all()

    def has_news(self) -> bool:
        with self._changed:
            return bool(self._data or self._ended_by)

    def take(self, most: int | None = None, patience: float = 0) -> bytes:
        with self._changed:
            self._changed.wait_for(self.has_news, patience)
            if self._ended_by and not self._data:
                raise OSError(self._ended_by)
            taken = bytes(self._data[:most])
            del self._data[:most]
            return taken


class BluetoothStream:
    """A Stream. Each has a thread and an event loop of its own, so nothing stale outlasts a lost link."""

    def __init__(self, address: str, read_timeout: float, *, classic: bool) -> None:
        self._address, self._read_timeout = address, read_timeout
        self._link = _classic_link if classic else _low_energy_link
        self._inbox = _Inbox()
        self._outbox: asyncio.Queue[bytes] = asyncio.Queue()
        self._closing = asyncio.Event()
        self._settled = threading.Event()
        self._failure = ""
        self._thread = threading.Thread(target=self._run, name="bluetooth", daemon=True)

        # One that was just closed may still be disconnecting, and would take the new link with it.
        if (earlier := _latest.get(address)) and not earlier.ends_soon():
            raise OSError(f"{address}: it is still open in this program")
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._loop = self._runner.get_loop()
        self._thread.start()
        _latest[address] = self
        self._settled.wait()
        if self._failure:
            self.ends_soon()
            raise OSError(f"{address}: {self._failure}")

    def read(self, *, wait: bool) -> bytes:
        return self._inbox.take(1, self._read_timeout) if wait else self._inbox.take()

    def has_waiting(self) -> bool:
        return self._inbox.has_news()

    def write(self, data: bytes) -> None:
        """If sending it fails, the link ends, and the next read raises."""
        try:
            self._loop.call_soon_threadsafe(self._outbox.put_nowait, data)
        except RuntimeError:  # the loop has ended
            raise OSError(LINK_LOST) from None

    def close(self) -> None:
        """It doesn't wait for the link to end, since the caller may have a gate to lock."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._closing.set)

    def ends_soon(self) -> bool:
        self._thread.join(CLOSE_WITHIN)
        return not self._thread.is_alive()

    def _run(self) -> None:
        with self._runner:
            self._runner.run(self._carry_until_closed())

    async def _carry_until_closed(self) -> None:
        carrying = asyncio.create_task(self._carry())
        carrying.add_done_callback(lambda _: self._closing.set())
        await self._closing.wait()
        carrying.cancel()
        await asyncio.wait([carrying], timeout=CLOSE_WITHIN)

    async def _carry(self) -> None:
        cause = LINK_LOST
        try:
            async with AsyncExitStack() as stack:
                async with asyncio.timeout(OPEN_WITHIN):
                    send = await stack.enter_async_context(self._link(self._address, self._inbox))
                self._settled.set()
                while True:
                    await send(await self._outbox.get())
        except Exception as error:  # bleak lets each system's own errors through
            cause = _cause(error)
        finally:
            self._inbox.end(cause)
            self._failure = "" if self._settled.is_set() else cause
            self._settled.set()


_latest: dict[str, BluetoothStream] = {}  # by address


@atexit.register
def close_all() -> None:
    """BlueZ keeps a link after its program has gone, and no phone could reach the dongle then."""
    for stream in list(_latest.values()):
        stream.close()
        stream.ends_soon()


def _cause(error: Exception) -> str:
    if isinstance(error, BleakBluetoothNotAvailableError):
        if error.reason.name.startswith("DENIED"):
            return "this program may not use Bluetooth; allow it in the system's settings"
        is_off = error.reason.name == "POWERED_OFF"
        return "Bluetooth is switched off" if is_off else "this machine has no Bluetooth LE"
    if isinstance(error, TimeoutError):
        return OUT_OF_REACH
    if isinstance(error, OSError):
        return error.strerror or str(error)
    return f"Bluetooth failed: {str(error) or type(error).__name__}"


# Classic


@asynccontextmanager
async def _classic_link(address: str, inbox: _Inbox) -> AsyncIterator[Send]:
    if not HAS_BLUEZ:
        raise OSError("only Linux opens a Classic dongle by its address; name its serial port instead")
    from . import bluez

    async def receive(line: socket.socket) -> None:
        with suppress(OSError):
            while data := await loop.sock_recv(line, 4096):
                inbox.put(data)
        inbox.end(LINK_LOST)

    loop = asyncio.get_running_loop()
    async with bluez.connect() as system:
        with await system.open_serial_port(address) as line:
            line.setblocking(False)
            receiving = asyncio.create_task(receive(line))
            try:
                yield partial(loop.sock_sendall, line)
            finally:
                with suppress(OSError):
                    line.shutdown(socket.SHUT_RDWR)  # closing isn't enough, as BlueZ holds the socket too
                receiving.cancel()
                await asyncio.wait([receiving])


# LE

_hang_ups: Counter[str] = Counter()  # by address, while opening, since it last opened


@asynccontextmanager
async def _low_energy_link(address: str, inbox: _Inbox) -> AsyncIterator[Send]:
    def on_disconnected(_: BleakClient) -> None:
        hung_up.set()
        if line:
            inbox.end(LINK_LOST)
        elif time.monotonic() > last_try_at:
            # bleak would try again until its timeout. If that strikes just as the radio links, Linux loses
            # track of the link, and the dongle is out of reach until a restart. Now, no try is under way.
            with suppress(RuntimeError):  # it has stopped connecting
                connecting.reschedule(0)

    hung_up, connecting = asyncio.Event(), asyncio.timeout(None)
    line: _Line | None = None
    async with AsyncExitStack() as link:
        async with _pairing_allowed(address):
            device = await _find(address)
            client = BleakClient(device, on_disconnected, timeout=CONNECT_WITHIN)
            last_try_at = time.monotonic() + CONNECT_WITHIN / 2
            try:
                async with connecting:
                    await link.enter_async_context(client)
                line = _Line(client, inbox)
                # An OBDLink is bonded even if it answers, since it may later refuse whoever isn't.
                if (device.name or "").startswith("OBDLink") or not await line.answers():
                    await _pair(client)
                    if not await line.answers():
                        raise OSError(f"it connects, but stays silent. Is it a dongle? {PAIR_ANEW}")
            except (BleakError, TimeoutError) as error:
                # BlueZ prefers Classic where one address offers both. Its other br- errors come with LE too.
                if re.search("br-connection-(profile-unavailable|page-timeout)", str(error)):
                    raise OSError(TAKEN_FOR_CLASSIC) from error
                if not hung_up.is_set():
                    raise
                await _doubt_bond(address, client)
                raise OSError(f"it connects, but hangs up. {PAIR_ANEW}") from error
        _hang_ups.pop(address, None)
        yield line.send


async def _doubt_bond(address: str, client: BleakClient) -> None:
    """A dongle that has forgotten its bond hangs up for as long as this machine remembers it."""
    _hang_ups[address] += 1
    if _hang_ups[address] >= MOST_HANG_UPS:
        with suppress(BleakError, NotImplementedError):  # on macOS, only the owner can
            await client.unpair()


@asynccontextmanager
async def _pairing_allowed(address: str) -> AsyncIterator[None]:
    """Only while connecting, since anyone nearby may ask to pair meanwhile."""
    if not HAS_BLUEZ:
        yield
        return
    from . import bluez

    async with bluez.connect() as system:
        if system.is_in_use(address):
            raise OSError(bluez.IN_USE)
        await system.allow_pairing(address)
        yield


async def _connected() -> list[BLEDevice]:
    """These don't advertise. After a crash, the dongle is among them."""
    return await (await BleakAdapter.get()).get_connected_devices(SERVICES)


async def _find(address: str) -> BLEDevice:
    for device in await _connected():
        if device.address.upper() == address:
            return device
    if found := await BleakScanner.find_device_by_address(address, FIND_WITHIN):
        return found
    raise OSError(OUT_OF_REACH)


async def _pair(client: BleakClient) -> None:
    try:
        with suppress(NotImplementedError):  # macOS pairs by itself
            await client.pair()
    except BleakError as error:
        raise OSError(f"it refused to pair. {PAIR_ANEW}") from error


class _Line:
    """The two characteristics that carry the text, told apart by their properties: clones swap them."""

    def __init__(self, client: BleakClient, inbox: _Inbox) -> None:
        self._client, self._inbox = client, inbox
        services = [service for uuid in SERVICES for service in client.services if service.uuid == uuid]
        for service in services:
            replies = _having(service.characteristics, "notify", "indicate")
            commands = _having(service.characteristics, "write-without-response", "write")
            if replies and commands:
                # One that can do both is for whatever the other can't do.
                self._replies = min(replies, key=lambda each: each in commands)
                self._commands = min(commands, key=lambda each: each is self._replies)
                break
        else:
            raise OSError("it is no OBD dongle, or one of a kind that Parkplay doesn't know")
        self._listening = False
        self._prompted = asyncio.Event()

    async def send(self, data: bytes) -> None:
        confirmed = "write-without-response" not in self._commands.properties  # which takes a round trip
        for at in range(0, len(data), PIECE):
            await self._client.write_gatt_char(self._commands, data[at : at + PIECE], confirmed)

    async def answers(self) -> bool:
        """Asks for its name: a dongle that wants pairing may show that by nothing but silence."""
        try:
            if self._listening:  # from before the pairing, when it may have been ignored
                await self._client.stop_notify(self._replies)
            await self._client.start_notify(self._replies, self._hear)
            self._listening = True
            for _ in range(2):  # the first may only wake it
                await self.send(b"ATI\r")
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._prompted.wait(), GREET_WITHIN)
                    self._inbox.take()
                    return True
        except BleakError:
            if not self._client.is_connected:
                raise
        return False

    def _hear(self, _: BleakGATTCharacteristic, data: bytearray) -> None:
        self._inbox.put(data)
        if b">" in data:
            self._prompted.set()


def _having(among: list[BleakGATTCharacteristic], *properties: str) -> list[BleakGATTCharacteristic]:
    return [
        each for each in sorted(among, key=lambda each: each.handle) if {*properties} & {*each.properties}
    ]


# Looking around


def nearby() -> list[Nearby]:
    """Paired Classic devices, then LE ones from the nearest. It connects to none, and never raises."""
    found: list[Nearby] = []
    # On a thread, since the caller's may have an event loop, or on Windows a window, which stalls a scan.
    looking = threading.Thread(target=lambda: asyncio.run(_look_around(found)), daemon=True)
    looking.start()
    looking.join(SCAN_FOR + CLOSE_WITHIN)
    return list(found)


async def _look_around(found: list[Nearby]) -> None:
    def add(kind: str, address: str, name: str | None, *, has_service: bool = False) -> None:
        name = "".join(filter(str.isprintable, name or "")).strip()[:40]  # anyone nearby can choose it
        if (name or has_service) and not any(each.port.endswith(address) for each in found):
            # Receipt printers have the same services, so those count only where there is no name.
            found.append(
                Nearby(f"{kind}:{address}", name or "no name", not name or bool(DONGLE_NAMES.search(name)))
            )

    with suppress(Exception):  # without Bluetooth, there is just nothing nearby
        if HAS_BLUEZ:
            from . import bluez

            async with bluez.connect() as system:
                for address, name in system.paired_serial_ports().items():
                    add("bt", address, name)
        for device in await _connected():
            add("ble", device.address, device.name, has_service=True)
        heard = await BleakScanner.discover(SCAN_FOR, return_adv=True)  # unfiltered: few name their service
        for device, advert in sorted(heard.values(), key=lambda each: -each[1].rssi):
            has_service = any(uuid in SERVICES for uuid in advert.service_uuids)
            add("ble", device.address, advert.local_name or device.name, has_service=has_service)
