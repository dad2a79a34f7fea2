"""Runs in the virtual machine: a Bluetooth radio for its kernel, and three dongles in a Ford within range.

It takes orders as lines in a pipe, and prints what happens to the dongles.
"""

import asyncio
import os
import struct

from bumble import hci, rfcomm
from bumble.controller import Controller
from bumble.core import BT_SERIAL_PORT_SERVICE, PhysicalTransport
from bumble.device import Device, DeviceConfiguration
from bumble.gatt import Characteristic, CharacteristicValue, Service
from bumble.host import Host
from bumble.link import LocalLink
from bumble.pairing import PairingConfig
from bumble.transport import open_transport

from tests.vm.surroundings import CLASSIC, OBDLINK, ORDERS, VEEPEAK

GEARS = {"P": "46", "D": "2E"}
CHANNEL = 2  # not the 1 that `rfcomm bind` would assume
PIN, LINK_KEY = b"1234", bytes(range(16))


class Car:
    gear = "P"

    def reply(self, command):
        lines = {"ATZ": "ELM327 v1.5", "ATI": "ELM327 v1.5", "ATRV": "12.6V", "AT": "OK"}
        lines |= {
            "221E23": f"7E804621E23{GEARS[self.gear]}",
            "22F40D": "7E80462F40D00",
            "010D": "7E803410D00",
        }
        text = command.decode().strip()
        line = next((line for start, line in lines.items() if text.startswith(start)), "NO DATA")
        return f"{text}\r{line}\r\r>".encode()


class Air(LocalLink):
    def send_acl_data(self, sender, destination, transport, data):
        """bumble's own takes every LE sender to use its random address."""
        if transport != PhysicalTransport.LE:
            super().send_acl_data(sender, destination, transport, data)
        elif connection := sender.le_connections.get(destination):
            deliver = self.find_le_controller(destination).on_link_acl_data
            asyncio.get_running_loop().call_soon(deliver, connection.self_address, transport, data)


class Radio(Controller):
    """With what Linux needs of Classic and bumble lacks: searching, and pairing by PIN."""

    lmp_features = Controller.lmp_features & ~hci.LmpFeatureMask.BR_EDR_NOT_SUPPORTED
    # With either of these, Linux waits for an event that bumble doesn't send.
    le_features = Controller.le_features & ~(
        hci.LeFeatureMask.LL_PRIVACY | hci.LeFeatureMask.LE_EXTENDED_ADVERTISING
    )

    def on_packet(self, packet):
        code = int.from_bytes(packet[1:3], "little") if packet[0] == hci.HCI_COMMAND_PACKET else None
        given, dongle = packet[4:], bytes(hci.Address(CLASSIC))
        begun, done = struct.pack("<BBH", 0, 1, code or 0), struct.pack("<BHB", 1, code or 0, 0)
        match code:
            case hci.HCI_INQUIRY_COMMAND:
                self._event(hci.HCI_COMMAND_STATUS_EVENT, begun)
                self._event(hci.HCI_INQUIRY_RESULT_EVENT, b"\1" + dongle + bytes(8))
                asyncio.get_running_loop().call_later(1, self._event, hci.HCI_INQUIRY_COMPLETE_EVENT, b"\0")
            case hci.HCI_AUTHENTICATION_REQUESTED_COMMAND:
                self._handle = given
                self._event(hci.HCI_COMMAND_STATUS_EVENT, begun)
                self._event(hci.HCI_LINK_KEY_REQUEST_EVENT, dongle)
            case hci.HCI_LINK_KEY_REQUEST_NEGATIVE_REPLY_COMMAND:
                self._event(hci.HCI_COMMAND_COMPLETE_EVENT, done + dongle)
                self._event(hci.HCI_PIN_CODE_REQUEST_EVENT, dongle)
            case hci.HCI_PIN_CODE_REQUEST_REPLY_COMMAND | hci.HCI_LINK_KEY_REQUEST_REPLY_COMMAND:
                self._event(hci.HCI_COMMAND_COMPLETE_EVENT, done + dongle)
                if has_pin := given[7:].rstrip(b"\0") == PIN:
                    self._event(hci.HCI_LINK_KEY_NOTIFICATION_EVENT, dongle + LINK_KEY + b"\0")
                status = 0 if has_pin or given[6:] == LINK_KEY else hci.HCI_AUTHENTICATION_FAILURE_ERROR
                self._event(hci.HCI_AUTHENTICATION_COMPLETE_EVENT, bytes([status]) + self._handle)
            case hci.HCI_SET_CONNECTION_ENCRYPTION_COMMAND:
                self._event(hci.HCI_COMMAND_STATUS_EVENT, begun)
                self._event(hci.HCI_ENCRYPTION_CHANGE_EVENT, b"\0" + given)
            case hci.HCI_LE_CREATE_CONNECTION_CANCEL_COMMAND:  # bumble would connect all the same
                pending, self.pending_le_connection = self.pending_le_connection, None
                too_late = done[:-1] + bytes([hci.HCI_COMMAND_DISALLOWED_ERROR])
                self._event(hci.HCI_COMMAND_COMPLETE_EVENT, done if pending else too_late)
                if pending:
                    ended = [
                        hci.HCI_LE_CONNECTION_COMPLETE_EVENT,
                        hci.HCI_UNKNOWN_CONNECTION_IDENTIFIER_ERROR,
                    ]
                    self._event(hci.HCI_LE_META_EVENT, bytes(ended) + bytes(17))
            case _ if code and not hasattr(self, f"on_{hci.HCI_Command.command_name(code).lower()}"):
                self._event(hci.HCI_COMMAND_COMPLETE_EVENT, done + bytes(8))  # a setting of no account here
            case _:
                super().on_packet(packet)

    def _event(self, code, data):
        self.host.on_packet(bytes([hci.HCI_EVENT_PACKET, code, len(data)]) + data)


def new_device(air, name, address, **configuration):
    controller = Controller(name, link=air, public_address=address)
    controller.le_features = Radio.le_features
    # Its keys are in a file, as they outlast a power cut in a real one.
    keys = f"JsonKeyStore:/root/{address}.json"
    configuration = DeviceConfiguration(name, hci.Address(address), keystore=keys, **configuration)
    device = Device(config=configuration, host=Host(controller, controller))

    @device.on("connection")
    def on_connection(connection):
        print(name, "connected")
        connection.on("disconnection", lambda reason: print(name, "disconnected"))
        connection.on("pairing", lambda keys: print(name, "paired"))

    return device


async def low_energy(air, car, name, address, *, needs_bond):
    async def on_write(connection, command):
        if connection.is_encrypted or not needs_bond:
            reply = car.reply(command)
            for at in range(0, len(reply), 20):
                await device.notify_subscribers(replies, reply[at : at + 20])

    advert = bytes([2, 1, 6, len(name) + 1, 9]) + name.encode()  # LE only, and its name
    device = new_device(air, name, address, advertising_data=advert)
    can, identity = Characteristic.Properties, PairingConfig.AddressType.RANDOM
    replies = Characteristic("FFF1", can.NOTIFY, Characteristic.READABLE, b"")
    writes = can.WRITE | can.WRITE_WITHOUT_RESPONSE
    commands = Characteristic("FFF2", writes, Characteristic.WRITEABLE, CharacteristicValue(write=on_write))
    device.add_service(Service("FFF0", [replies, commands]))
    device.pairing_config_factory = lambda _: PairingConfig(mitm=False, identity_address_type=identity)
    await device.power_on()
    return device


async def classic(air, car):
    def on_channel(channel):
        channel.sink = lambda command: channel.write(car.reply(command))

    device = new_device(air, "OBDII", CLASSIC, classic_enabled=True, le_enabled=False)
    rfcomm.Server(device).listen(on_channel, CHANNEL)
    device.sdp_service_records = {
        0x10001: rfcomm.make_service_sdp_records(0x10001, CHANNEL, BT_SERIAL_PORT_SERVICE)
    }
    await device.power_on()
    return device


async def main():
    air, car = Air(), Car()
    advertisers = [
        await low_energy(air, car, "VEEPEAK", VEEPEAK, needs_bond=False),
        await low_energy(air, car, "OBDLink CX", OBDLINK, needs_bond=True),
    ]
    dongles = [*advertisers, await classic(air, car)]
    kernel = await open_transport("vhci")
    Radio("head unit", kernel.source, kernel.sink, air, "00:11:22:33:44:55")

    os.mkfifo(ORDERS)
    orders = asyncio.StreamReader()
    pipe = os.fdopen(os.open(ORDERS, os.O_RDWR), "rb")
    await asyncio.get_running_loop().connect_read_pipe(lambda: asyncio.StreamReaderProtocol(orders), pipe)
    while True:
        for device in advertisers:
            if not device.connections:
                await device.start_advertising(advertising_interval_min=300, advertising_interval_max=300)
        try:
            order = (await asyncio.wait_for(orders.readline(), 0.5)).decode().strip()
        except TimeoutError:
            continue
        if order in GEARS:
            car.gear = order
        for device in dongles:
            if order == "forget":
                await device.keystore.delete_all()
            if order in ("forget", "hang up"):
                for connection in list(device.connections.values()):
                    await connection.disconnect()


if __name__ == "__main__":
    asyncio.run(main())
