"""A fake of Linux's Bluetooth service on a private D-Bus, with devices that lead to a Clone."""

import asyncio
import os
import shutil
import socket
import subprocess
import termios
import threading
from contextlib import contextmanager, suppress
from itertools import count

import pytest
from dbus_fast import DBusError, Message, MessageType, Variant
from dbus_fast.aio import MessageBus

ADAPTER = "/org/bluez/hci0"
DEVICE, SERVICE, CHARACTERISTIC = (
    f"org.bluez.{name}1" for name in ("Device", "GattService", "GattCharacteristic")
)
OBJECTS, PROPERTIES = "org.freedesktop.DBus.ObjectManager", "org.freedesktop.DBus.Properties"
SIGNATURES = {bool: "b", str: "s", int: "n", list: "as", bytes: "ay"}
PIECE = 20  # bytes

NOTIFY, WRITE = ["notify"], ["write", "write-without-response"]
# By service, the properties of each characteristic.
VEEPEAK = {"fff0": {"fff1": NOTIFY, "fff2": WRITE}}
LELINK = {"ffe0": {"ffe1": NOTIFY + WRITE}}
VGATE = {
    "18f0": {"2af0": ["indicate", "notify"], "2af1": WRITE},
    "e7810a71-73ae-499d-8c15-faa9aef0c3f2": {"bef8d6c9-9c21-4c9e-b632-bd58c1009f9f": NOTIFY + WRITE},
}

_numbers = count(1)


def full(uuid):
    return uuid if "-" in uuid else f"0000{uuid}-0000-1000-8000-00805f9b34fb"


def _variants(properties):
    return {name: Variant(SIGNATURES[type(value)], value) for name, value in properties.items()}


def _refuse(name, text):
    raise DBusError(f"org.bluez.Error.{name}", text)


class Device:
    """With whatever quirks a test gives it. With no clone, it never answers."""

    in_range, rssi, classic, paired, connected = True, -60, False, False, False
    advertised = ()  # services
    unpaired = "answers"  # or "refuses", "is silent", or "asks" to pair
    pairs, forgot_bond = True, False
    links_after = 0  # seconds
    connect_errors = ()  # one for each attempt
    hangs_up_on_write = fails_writes = False
    wired = None  # if only two characteristics carry the text: the one that notifies, and the one to write

    def __init__(self, name, layout=VEEPEAK, clone=None, **quirks):
        self.name, self.layout, self.clone = name, layout, clone
        vars(self).update(quirks)
        self.address = f"C0:FF:EE:00:{next(_numbers).to_bytes(2).hex(':').upper()}"
        self.path = f"{ADAPTER}/dev_{self.address.replace(':', '_')}"
        self.signal = f"obd:{'bt' if self.classic else 'ble'}:{self.address}"
        self.connections, self.pair_requests, self.written = 0, 0, []
        self.is_linking, self.cut_short = False, 0
        self.line = self.socket = None


class BlueZ:
    """Keeps the real one's habits: a link outlasts its program, and pairing needs an agent."""

    def __init__(self, loop):
        self._loop = loop
        self.is_stuck = False
        self._objects = {}
        self._devices = {}
        self._scanners, self._listeners = set(), {}
        self.agents, self._profiles = {}, {}  # by program, the path

    # For tests, on their own thread

    def add(self, device):
        self._do(self._add(device))
        return device

    def drop(self, device):
        self._do(self._disconnect(device))

    def set_adapter(self, *, powered):
        self._do(self._set_adapter(powered))

    def may_pair(self, device):
        return self._do(self._authorize(device))

    def _do(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(30)

    # On the loop

    async def _serve(self, address, ready, stopping):
        self._bus = await MessageBus(address, negotiate_unix_fd=True).connect()
        self._bus.add_message_handler(self._on_message)
        daemon = ("org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus")
        await self._bus.call(Message(*daemon, "AddMatch", signature="s", body=["member=NameOwnerChanged"]))
        await self._bus.request_name("org.bluez")
        ready.set()
        while not stopping.is_set():
            for device in self._devices.values():
                if self._scanners and device.in_range and not device.connected:
                    # A scan for LE also reports any change to a Classic device.
                    self._change(
                        device.path, **{"Trusted": True} if device.classic else {"RSSI": device.rssi}
                    )
            await asyncio.sleep(0.02)
        for device in self._devices.values():
            await self._disconnect(device)
        self._bus.disconnect()
        await self._bus.wait_for_disconnect()

    async def _set_adapter(self, powered):
        """None takes it out."""
        self._objects.pop(ADAPTER, None)
        if powered is not None:
            self._objects[ADAPTER] = "org.bluez.Adapter1", {"Powered": powered, "Roles": ["central"]}

    async def _add(self, device):
        self._devices[device.path] = device
        uuids = ["1101"] if device.classic else device.advertised
        known = {"Address": device.address, "Alias": device.name or device.address.replace(":", "-")}
        known |= {"Adapter": ADAPTER, "UUIDs": [full(uuid) for uuid in uuids], "Paired": device.paired}
        self._publish(device.path, DEVICE, known | {"Connected": False, "ServicesResolved": False})

    def _publish(self, path, interface, properties):
        self._objects[path] = interface, properties
        self._signal("/", OBJECTS, "InterfacesAdded", "oa{sa{sv}}", path, {interface: _variants(properties)})

    def _change(self, path, **changes):
        interface, properties = self._objects[path]
        properties.update(changes)
        self._signal(path, PROPERTIES, "PropertiesChanged", "sa{sv}as", interface, _variants(changes), [])

    def _signal(self, path, interface, member, signature, *body):
        self._bus.send(Message.new_signal(path, interface, member, signature, list(body)))

    def _on_message(self, message):
        if message.member == "NameOwnerChanged" and not message.body[2]:
            self._forget(message.body[0])
        if message.message_type != MessageType.METHOD_CALL:
            return None
        self._loop.create_task(self._reply(message))
        return True

    def _forget(self, program):
        self._scanners.discard(program)
        self.agents.pop(program, None)
        self._profiles.pop(program, None)
        for path in [path for path, listener in self._listeners.items() if listener == program]:
            self._stop_notifying(path)

    async def _reply(self, message):
        try:
            reply = Message.new_method_return(message, *await self._act(message) or ())
        except DBusError as error:
            reply = Message.new_error(message, error.type, error.text)
        self._bus.send(reply)

    async def _act(self, message):
        path, program = message.path, message.sender
        device = self._devices.get(path.partition("/service")[0])
        match message.member:
            case "GetManagedObjects":
                objects = {path: {kind: _variants(each)} for path, (kind, each) in self._objects.items()}
                return "a{oa{sa{sv}}}", [objects]
            case "StartDiscovery":
                if self.is_stuck:
                    _refuse("InProgress", "Operation already in progress")
                self._scanners.add(program)
            case "StopDiscovery":
                self._scanners.discard(program)
            case "RegisterAgent":
                self.agents[program] = message.body[0]
            case "RegisterProfile":
                if self._profiles:
                    _refuse("NotPermitted", "UUID already registered")
                self._profiles[program] = message.body[0]
            case "Connect":
                await self._connect(device)
            case "ConnectProfile":
                await self._connect_profile(device, program)
            case "Disconnect":
                device.cut_short += device.is_linking
                link = device.connections
                await asyncio.sleep(0.05)
                if device.connections == link:  # a request that its caller gave up mustn't end the next link
                    await self._disconnect(device)
            case "Pair":
                device.pair_requests += 1
                if not (self.agents and device.pairs):
                    _refuse("AuthenticationFailed", "Authentication Failed")
                self._bond(device)
            case "RemoveDevice":
                device = self._devices[message.body[0]]
                device.paired = device.forgot_bond = False
                self._change(device.path, Paired=False)
            case "StartNotify":
                await self._start_notifying(device, path, program)
            case "StopNotify":
                self._stop_notifying(path)
            case "WriteValue":
                await self._write(device, path, message.body[0], message.body[1]["type"].value)
            case other:
                assert other in ("SetDiscoveryFilter", "Set"), other
        return None

    def _link(self, device):
        device.connected = True
        device.connections += 1
        self._change(device.path, Connected=True)
        if device.clone:
            device.line = os.open(device.clone.device, os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK)
            termios.tcflush(device.line, termios.TCIFLUSH)  # a reply that the last link didn't live to carry
            self._loop.add_reader(device.line, self._from_dongle, device)

    async def _connect(self, device):
        device.is_linking = True
        await asyncio.sleep(device.links_after)
        device.is_linking = False
        if device.paired and device.forgot_bond:
            device.connect_errors = ("le-connection-abort-by-local",)
        errors, device.connect_errors = device.connect_errors[:1], device.connect_errors[1:]
        if errors == ("timeout",):
            await asyncio.Future()
        if errors == ("le-connection-abort-by-local",):
            self._change(device.path, Connected=True)
            self._change(device.path, Connected=False)
        if errors:
            _refuse("Failed", *errors)
        self._link(device)
        handles = count(1)
        for uuid, characteristics in device.layout.items():
            service = f"{device.path}/service{next(handles):04x}"
            self._publish(service, SERVICE, {"UUID": full(uuid), "Device": device.path})
            for own, flags in characteristics.items():
                properties = {"UUID": full(own), "Service": service, "Flags": flags}
                self._publish(f"{service}/char{next(handles):04x}", CHARACTERISTIC, properties)
        self._change(device.path, UUIDs=[full(uuid) for uuid in device.layout], ServicesResolved=True)

    async def _connect_profile(self, device, program):
        if not device.in_range:
            _refuse("Failed", "br-connection-page-timeout")
        self._link(device)
        device.socket, device.handed = socket.socketpair()  # the real one keeps its copy too
        self._loop.add_reader(device.socket, self._from_socket, device)
        where = (program, self._profiles[program], "org.bluez.Profile1", "NewConnection")
        body, handed = [device.path, 0, {}], [device.handed.fileno()]
        await self._bus.call(Message(*where, signature="oha{sv}", body=body, unix_fds=handed))

    async def _disconnect(self, device):
        if device.line:
            self._loop.remove_reader(device.line)
            os.close(device.line)
        if device.socket:
            self._loop.remove_reader(device.socket)
            device.socket.close()
            device.handed.close()
        device.line = device.socket = None
        if device.connected:
            device.connected = False
            self._change(device.path, ServicesResolved=False, Connected=False)

    def _bond(self, device):
        device.paired = True
        self._change(device.path, Paired=True)

    async def _authorize(self, device):
        for program, path in self.agents.items():
            where = (program, path, "org.bluez.Agent1", "RequestAuthorization")
            reply = await self._bus.call(Message(*where, signature="o", body=[device.path]))
            return reply.message_type == MessageType.METHOD_RETURN
        return False

    async def _start_notifying(self, device, path, program):
        if not {"notify", "indicate"} & {*self._objects[path][1]["Flags"]}:
            _refuse("NotSupported", "Operation is not supported")
        if not device.paired and device.unpaired == "asks" and await self._authorize(device):
            self._bond(device)
        if not device.paired and device.unpaired in ("refuses", "asks"):
            _refuse("NotPermitted", "Not paired")
        self._listeners[path] = program
        self._change(path, Notifying=True)

    def _stop_notifying(self, path):
        del self._listeners[path]
        self._change(path, Notifying=False)

    def _is_wired(self, device, path, end):
        return not device.wired or self._objects[path][1]["UUID"] == full(device.wired[end])

    async def _write(self, device, path, data, kind):
        if device.hangs_up_on_write:
            await self._disconnect(device)
        if device.fails_writes or not device.connected:
            _refuse("Failed", "Not connected")
        needed = {"request": "write", "command": "write-without-response"}[kind]
        if len(data) > PIECE or needed not in self._objects[path][1]["Flags"]:
            _refuse("NotSupported", "Operation is not supported")
        device.written.append(bytes(data))
        if (
            device.line
            and self._is_wired(device, path, 1)
            and (device.paired or device.unpaired == "answers")
        ):
            os.write(device.line, data)

    def _from_socket(self, device):
        with suppress(ConnectionError):
            if data := device.socket.recv(4096):
                os.write(device.line, data)
                return
        self._loop.create_task(self._disconnect(device))

    def _from_dongle(self, device):
        data = os.read(device.line, PIECE)
        if device.socket:
            with suppress(ConnectionError):
                device.socket.send(data)
        for path in self._listeners:
            if path.startswith(device.path) and self._is_wired(device, path, 0):
                self._change(path, Value=data)


@contextmanager
def private_bus(folder, monkeypatch):
    """The system's bus, for this process and its children. Nothing is on it."""
    if not shutil.which("dbus-daemon"):
        pytest.skip("dbus-daemon is not installed")
    (config := folder / "bus.conf").write_text(
        f"<busconfig><listen>unix:dir={folder}</listen><policy context='default'>"
        "<allow own='*'/><allow send_destination='*'/><allow receive_sender='*'/></policy></busconfig>"
    )
    command = ["dbus-daemon", f"--config-file={config}", "--print-address"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as daemon:
        try:
            monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", address := daemon.stdout.readline().strip())
            yield address
        finally:
            daemon.terminate()


@contextmanager
def fake_bluez(folder, monkeypatch):
    ready, stopping = threading.Event(), threading.Event()
    runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
    bluez = BlueZ(runner.get_loop())

    def serve():
        with runner:
            runner.run(bluez._serve(address, ready, stopping))

    with private_bus(folder, monkeypatch) as address:
        (thread := threading.Thread(target=serve, daemon=True)).start()
        try:
            assert ready.wait(30)
            bluez.set_adapter(powered=True)
            yield bluez
        finally:
            stopping.set()
            thread.join()
