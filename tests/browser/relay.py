"""The car's Wi-Fi: a loopback relay whose connections can stall, or die, without either end being told."""

import asyncio
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit


class Relay:
    def __init__(self, port):
        self.url = None
        self.swallowed = 0
        self._port = port
        self._alive = set()
        self._writers = []
        self._flowing = {"up": asyncio.Event(), "down": asyncio.Event()}  # up is towards the car
        self.release()

    def stall(self, *directions):
        """Bytes wait, and are delivered on `release`."""
        for direction in directions or self._flowing:
            self._flowing[direction].clear()

    def release(self):
        for flowing in self._flowing.values():
            flowing.set()

    def drop(self):
        """Present connections stay open and carry nothing. New ones work."""
        self._alive.clear()

    async def _accept(self, phone_reader, phone_writer):
        car_reader, car_writer = await asyncio.open_connection("127.0.0.1", self._port)
        self._writers += [phone_writer, car_writer]
        self._alive.add(phone_writer)
        await asyncio.gather(
            self._carry(phone_writer, phone_reader, car_writer, self._flowing["up"]),
            self._carry(phone_writer, car_reader, phone_writer, self._flowing["down"]),
        )

    async def _carry(self, connection, reader, writer, flowing):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                await flowing.wait()
                if connection in self._alive:
                    writer.write(data)
                else:
                    self.swallowed += 1
        if connection in self._alive:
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
        for writer in relay._writers:
            writer.close()
