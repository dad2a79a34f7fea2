"""The car's Wi-Fi: a loopback relay whose connections can stall, or die, without either end being told."""

import asyncio
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit


class Relay:
    def __init__(self, port):
        self.url = None
        self.swallowed = 0
        self.websockets = (
            "pass"  # or "hang", "refuse", or "mute": the upgrade is granted, and nothing follows
        )
        self.upgrades = 0  # that were asked for
        self._port = port
        self._alive = set()
        self._writers = []
        self._stalled = set()  # "up" is towards the car
        self._queue = []  # what a stall holds: the direction, the connection, where it goes, and the bytes

    @property
    def held(self):
        """The pieces that are waiting to reach the phone."""
        return [data for direction, *_, data in self._queue if direction == "down"]

    def stall(self, *directions):
        """Bytes wait, and are delivered on `release`."""
        self._stalled |= set(directions or ("up", "down"))

    def release(self):
        self._stalled.clear()
        queue, self._queue = self._queue, []
        for _, *delivery in queue:
            self._deliver(*delivery)

    def deliver(self, count):
        """The phone gets the first few of those. The stall goes on."""
        for piece in [piece for piece in self._queue if piece[0] == "down"][:count]:
            self._queue.remove(piece)
            self._deliver(*piece[1:])

    def drop(self):
        """Present connections stay open and carry nothing. New ones work."""
        self._alive.clear()

    def cut(self):
        """Present connections close, and both ends know it."""
        for writer in self._writers:
            writer.close()

    async def _accept(self, phone_reader, phone_writer):
        car_reader, car_writer = await asyncio.open_connection("127.0.0.1", self._port)
        self._writers += [phone_writer, car_writer]
        self._alive.add(phone_writer)
        await asyncio.gather(
            self._carry(phone_writer, phone_reader, car_writer, "up"),
            self._carry(phone_writer, car_reader, phone_writer, "down"),
        )

    async def _carry(self, connection, reader, writer, direction):
        data = True
        while data:
            data = b""
            with suppress(ConnectionError):
                data = await reader.read(65536)
            if direction == "up" and b"Upgrade: websocket" in data:
                self._meet_upgrade(connection)
            if self.websockets == "mute" and data.startswith(b"HTTP/1.1 101"):
                writer.write(b"".join(data.partition(b"\r\n\r\n")[:2]))
                self._alive.discard(connection)
            if direction in self._stalled:
                self._queue.append((direction, connection, writer, data))
            else:
                self._deliver(connection, writer, data)

    def _meet_upgrade(self, connection):
        self.upgrades += 1
        if self.websockets in ("hang", "refuse"):
            self._alive.discard(connection)
        if self.websockets == "refuse":
            connection.write(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n")

    def _deliver(self, connection, writer, data):
        """No data is the end of the stream."""
        if connection not in self._alive:
            self.swallowed += bool(data)
        elif data:
            writer.write(data)
        else:
            writer.close()


@asynccontextmanager
async def relayed(url):
    address = urlsplit(url)
    relay = Relay(address.port)
    server = await asyncio.start_server(relay._accept, "127.0.0.1", 0)
    relay.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}{address.path}"
    try:
        yield relay
    finally:
        server.close()
        relay.release()
        relay.cut()
