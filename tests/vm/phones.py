"""Two scripted phones. This runs inside the virtual machine, behind the radio that has joined the hotspot.

It takes its orders on a Unix socket, so that the phones stay connected between the checks.
"""

import asyncio

from aiohttp import web

from parkplay_host.rig.phone import ScriptedPhone
from tests.support.phones import NAMES, in_step

PATIENCE = 120  # seconds

phones = []


async def join(url):
    for name in NAMES[:2]:
        phones.append(ScriptedPhone(url))
        await phones[-1].join(name)


async def come_back(url, tokens):
    phones[:] = [ScriptedPhone(url, token) for token in tokens]
    for phone in phones:
        await phone.connect()
    await unlocked()


async def play(moves):
    """A slow emulator can hold the CAN reader up, which rightly locks the game. Then play resumes."""
    while moves:
        await unlocked()
        if phones[0].view["paused"]:
            await phones[0].send("resume")
        elif mover := next((phone for phone in phones if phone.next_move()), None):
            reply = await mover.send("move", move=mover.next_move())
            assert reply.get("saved") or reply["reason"] in ("locked", "paused", "stale"), reply
            moves -= reply["ok"]
        await asyncio.sleep(0)
    await unlocked()


async def unlocked():
    for phone in phones:
        await phone.until(lambda view: not view["lock"], PATIENCE)
    await in_step(phones)


async def look():
    pass


async def obey(request):
    orders = {order.__name__: order for order in (join, come_back, play, look)}
    await orders[request.match_info["order"]](**await request.json())
    return web.json_response([phone.view | {"url": phone.url, "token": phone.token} for phone in phones])


app = web.Application()
app.router.add_post("/{order}", obey)
web.run_app(app, path="/run/phones.sock")
