"""A crowded Wi-Fi on loopback: a relay to a port, with a round trip in seconds and bits a second for all.

It has no losses and no slow start.
"""

import asyncio
import sys
from contextlib import suppress

PORT, ROUND_TRIP, BITS_A_SECOND = int(sys.argv[1]), float(sys.argv[2]), float(sys.argv[3])
PACKET, HEADERS = 1448, 52  # bytes

air_free_at = 0.0  # both directions of every connection take turns


async def carry(reader, writer, not_before):
    global air_free_at
    loop = asyncio.get_running_loop()
    with suppress(ConnectionError):
        while packet := await reader.read(PACKET):
            await asyncio.sleep(not_before - loop.time())
            air_free_at = max(air_free_at, loop.time()) + 8 * (len(packet) + HEADERS) / BITS_A_SECOND
            loop.call_at(air_free_at + ROUND_TRIP / 2, writer.write, packet)
    loop.call_at(max(air_free_at, loop.time()) + ROUND_TRIP, writer.close)


async def accept(phone_reader, phone_writer):
    connected_at = asyncio.get_running_loop().time() + ROUND_TRIP  # TCP's own handshake
    car_reader, car_writer = await asyncio.open_connection("127.0.0.1", PORT)
    await asyncio.gather(carry(phone_reader, car_writer, connected_at), carry(car_reader, phone_writer, 0))


async def main():
    server = await asyncio.start_server(accept, "127.0.0.1", 0)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


asyncio.run(main())
