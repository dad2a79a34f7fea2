"""Two scripted phones. This runs inside the virtual machine, behind the radio that has joined the hotspot.

It takes its orders on a Unix socket, so that the phones stay connected between the checks.
"""

from aiohttp import web

from parkplay_host.rig.phone import ScriptedPhone
from tests.support.phones import NAMES, accepted, in_step, play_one

phones = []


async def join(url):
    for name in NAMES[:2]:
        phones.append(ScriptedPhone(url))
        await phones[-1].join(name)


async def come_back(url, tokens):
    phones[:] = [ScriptedPhone(url, token) for token in tokens]
    for phone in phones:
        await phone.connect()


async def play(moves):
    if phones[0].view["paused"]:
        await accepted(phones[0], "resume")
        for phone in phones:
            await phone.until(lambda view: not view["paused"])
    for _ in range(moves):
        assert (await play_one(phones))["saved"]
    await in_step(phones)


async def look():
    pass


async def obey(request):
    orders = {order.__name__: order for order in (join, come_back, play, look)}
    await orders[request.match_info["order"]](**await request.json())
    return web.json_response([phone.view | {"token": phone.token} for phone in phones])


app = web.Application()
app.router.add_post("/{order}", obey)
web.run_app(app, path="/run/phones.sock")
