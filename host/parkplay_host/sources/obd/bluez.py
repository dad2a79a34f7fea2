"""What Linux's Bluetooth service does and bleak doesn't: confirming a pairing, and Classic's serial port."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from dbus_fast import BusType, DBusError, Message, MessageFlag, MessageType, Variant, unpack_variants
from dbus_fast.aio import MessageBus
from dbus_fast.annotations import DBusDict, DBusObjectPath, DBusUnixFd
from dbus_fast.service import ServiceInterface, dbus_method

SERIAL_PORT = "00001101-0000-1000-8000-00805f9b34fb"
OUR_PATH = "/parkplay"
ANSWER_WITHIN = 3.0  # seconds, for a list of what it knows

NO_BLUETOOTH = "this machine has no Bluetooth, or its service (bluez) isn't running"
IN_USE = "another program has it open"


class BlueZ:
    """Made by `connect`. Whatever it registers is gone with its connection, even after a crash."""

    def __init__(self, bus: MessageBus) -> None:
        self._bus = bus
        self._objects: dict[str, dict[str, dict[str, Any]]] = {}

    async def look(self) -> None:
        (objects,) = await self._call("/", "org.freedesktop.DBus.ObjectManager.GetManagedObjects")
        self._objects = unpack_variants(objects)

    def paired_serial_ports(self) -> dict[str, str]:
        """The name of each such device, by its address."""
        return {
            device["Address"]: device["Alias"]
            for device in self._all("Device1").values()
            if device["Paired"] and SERIAL_PORT in device.get("UUIDs", ())
        }

    def is_in_use(self, address: str) -> bool:
        """Programs share an LE link, and would read each other's answers. A dead one's notifications end."""
        connected = tuple(
            path
            for path, device in self._all("Device1").items()
            if device["Address"] == address and device["Connected"]
        )
        characteristics = self._all("GattCharacteristic1").items()
        return any(path.startswith(connected) and each.get("Notifying") for path, each in characteristics)

    async def allow_pairing(self, address: str) -> None:
        """With no agent, as without a desktop, BlueZ keeps no bond and refuses the newer kind of pairing.

        A desktop's own agent came first, and stays in charge.
        """
        self._bus.export(OUR_PATH, _Agent(address))
        await self._call(
            "/org/bluez", "org.bluez.AgentManager1.RegisterAgent", "os", OUR_PATH, "NoInputNoOutput"
        )

    async def open_serial_port(self, address: str) -> socket.socket:
        """BlueZ asks the dongle for its channel, which isn't always 1, and hands over the socket."""
        adapters = self._all("Adapter1")
        if not any(adapter["Powered"] for adapter in adapters.values()):
            raise OSError("Bluetooth is switched off" if adapters else NO_BLUETOOTH)
        devices = self._all("Device1").items()
        paths = [path for path, device in devices if device["Address"] == address and device["Paired"]]
        if not paths:
            raise OSError("it isn't paired with this machine; pair it with bluetoothctl")
        self._bus.export(OUR_PATH, profile := _Profile())
        role = {"Role": Variant("s", "client")}
        try:
            await self._call(
                "/org/bluez",
                "org.bluez.ProfileManager1.RegisterProfile",
                "osa{sv}",
                OUR_PATH,
                SERIAL_PORT,
                role,
            )
        except DBusError:
            raise OSError(IN_USE) from None
        try:
            await self._call(paths[0], "org.bluez.Device1.ConnectProfile", "s", SERIAL_PORT)
        except DBusError as error:
            causes = "it is out of range, has no power, is connected to a phone, or must be paired again"
            raise OSError(f"{causes} ({error})") from None
        return socket.socket(fileno=await profile.descriptor)

    def _all(self, kind: str) -> dict[str, dict[str, Any]]:
        name = f"org.bluez.{kind}"
        return {path: each[name] for path, each in self._objects.items() if name in each}

    async def _call(self, path: str, method: str, signature: str = "", *body: object) -> list[Any]:
        interface, _, member = method.rpartition(".")
        # On a machine with no radio, D-Bus would spend 25 seconds on trying to start the service.
        flags = MessageFlag.NO_AUTOSTART
        reply = await self._bus.call(
            Message("org.bluez", path, interface, member, flags=flags, signature=signature, body=list(body))
        )
        if reply.message_type == MessageType.ERROR:
            raise DBusError(str(reply.error_name), " ".join(map(str, reply.body)))
        return reply.body


@asynccontextmanager
async def connect() -> AsyncIterator[BlueZ]:
    """Raises OSError if there is no such service."""
    bus = MessageBus(bus_type=BusType.SYSTEM, negotiate_unix_fd=True)
    try:
        bluez = BlueZ(bus)
        try:
            async with asyncio.timeout(ANSWER_WITHIN):
                await bus.connect()
                await bluez.look()
        except (OSError, DBusError):
            raise OSError(NO_BLUETOOTH) from None
        yield bluez
    finally:
        bus.disconnect()


class _Agent(ServiceInterface):
    def __init__(self, address: str) -> None:
        super().__init__("org.bluez.Agent1")
        self._ending = f"/dev_{address.replace(':', '_')}"

    @dbus_method("RequestAuthorization")
    def authorize(self, device: DBusObjectPath) -> None:
        if not device.endswith(self._ending):
            raise DBusError("org.bluez.Error.Rejected", "only the dongle may pair")


class _Profile(ServiceInterface):
    def __init__(self) -> None:
        super().__init__("org.bluez.Profile1")
        self.descriptor: asyncio.Future[int] = asyncio.Future()

    @dbus_method("NewConnection")
    def take(self, device: DBusObjectPath, descriptor: DBusUnixFd, properties: DBusDict) -> None:
        self.descriptor.set_result(descriptor)
