"""Two scripted phones. This runs inside the virtual machine, behind the radio that has joined the hotspot.

It takes its orders on a Unix socket, so that the phones stay connected between the checks. An emulated
processor holds the CAN reader up now and then, which rightly locks the game, so they wait and try again.
"""

import asyncio

from aiohttp import web

from parkplay_host.rig.phone import ScriptedPhone
from parkplay_host.rig.viewers import ScriptedWatcher
from tests.support.phones import NAMES, in_step

TIMEOUT = 120  # seconds

phones = []


async def join(url):
    for name in NAMES[:2]:
        phones.append(phone := ScriptedPhone(url))
        await phone.connect()
        while not await try_to(phone, "join", name=name):
            await look()
    await look()


async def come_back(url, tokens):
    phones[:] = [ScriptedPhone(url, token) for token in tokens]
    for phone in phones:
        await phone.connect()
    await look()


async def play(moves):
    await look()
    while moves or phones[0].view["paused"]:
        if mover := next((phone for phone in phones if phone.next_move()), None):
            moves -= await try_to(mover, "move", move=mover.next_move())
        else:
            await try_to(phones[0], "resume")
        await look()


async def look():
    await in_step(phones)
    while locked := [phone for phone in phones if phone.view["lock"]]:
        await locked[0].until(lambda view: not view["lock"], TIMEOUT)


async def recall():
    """What they last saw, whether or not the game is still there."""


async def see_drive():
    for phone in phones:
        await phone.until(lambda view: view["lock"] == "gear", TIMEOUT)


async def watch(url):
    """As a tablet, until the table names the first player."""
    tablet, named = ScriptedWatcher(url), asyncio.Event()
    tablet.on_message = lambda _: NAMES[0] in tablet.look.get("words", []) and named.set()
    await tablet.connect()
    await asyncio.wait_for(named.wait(), TIMEOUT)
    await tablet.close()


async def try_to(phone, type, **fields):
    reply = await phone.send(type, **fields)
    assert reply["ok"] or reply["reason"] in ("locked", "paused", "not_paused", "stale"), reply
    return reply["ok"] and (type != "move" or reply["saved"])


async def obey(request):
    orders = {order.__name__: order for order in (join, come_back, play, look, recall, see_drive, watch)}
    await orders[request.match_info["order"]](**await request.json())
    return web.json_response([phone.view | {"url": phone.url, "token": phone.token} for phone in phones])


app = web.Application()
app.router.add_post("/{order}", obey)
web.run_app(app, path="/run/phones.sock")
