"""Scripted phones, by the tableful."""

import asyncio
from contextlib import asynccontextmanager

from parkplay_host.rig.phone import ScriptedPhone

NAMES = ["Ana", "Ben", "Cleo", "Dev", "Elif", "Femi", "Gus", "Hana", "Ivo", "Jules", "Kim", "Lev"]


@asynccontextmanager
async def joined(url, count):
    phones = [ScriptedPhone(url) for _ in range(count)]
    try:
        for phone, name in zip(phones, NAMES, strict=False):
            await phone.join(name)
        yield phones
    finally:
        await asyncio.gather(*(phone.close() for phone in phones if hasattr(phone, "client")))


async def in_step(phones):
    """Wait until every phone has seen the newest turn that any of them has."""
    turn = max(phone.view["turn"] for phone in phones)
    for phone in phones:
        await phone.until(lambda view: view["turn"] >= turn)


async def accepted(phone, type, **fields):
    reply = await phone.send(type, **fields)
    assert reply["ok"], (type, fields, reply)
    return reply


async def moves(phone, move):
    await phone.until(lambda view: move in view["me"].get("moves", []))
    await accepted(phone, "move", move=move)


async def play_one(phones):
    """One accepted command at a table without bots: the next move, or else the next round."""
    await in_step(phones)
    if phones[0].view["phase"] == "round_over":
        return await accepted(phones[0], "next_round")
    mover = next(phone for phone in phones if phone.next_move())
    return await accepted(mover, "move", move=mover.next_move())


async def play_until(phones, phase, most=20_000):
    for _ in range(most):
        await in_step(phones)
        if phones[0].view["phase"] == phase:
            return
        await play_one(phones)
    raise AssertionError(f"no {phase} after {most} moves")
