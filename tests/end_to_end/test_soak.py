import os
import pty
from random import Random

import psutil
import pytest

from tests.support.command import head_unit
from tests.support.phones import accepted, in_step, joined, play_one

ROUNDS = int(os.environ.get("PARKPLAY_ROUNDS", 50))
WARM = 20  # the round by which memory has settled


@pytest.mark.timeout(4 * ROUNDS + 60)
async def test_ten_phones_with_dropouts_and_locks_neither_stick_nor_grow(tmp_path):
    random, memory, drops, locks = Random(6), {}, 0, 0
    keyboard, terminal = pty.openpty()
    with head_unit(tmp_path, "--seed", 6, stdin=terminal) as unit:
        async with joined(unit.url, 10) as phones:
            await accepted(phones[0], "set_rules", options={"target": 100_000, "stacking": True})
            await accepted(phones[0], "start")
            for _ in range(ROUNDS * 300):
                await in_step(phones)
                view, phone, chance = phones[0].view, random.choice(phones), random.random()
                if view["phase"] == "round_over":
                    memory[view["table"]["round"]] = psutil.Process(unit.process.pid).memory_info().rss
                    if len(memory) == ROUNDS:
                        break
                if chance < 0.02:
                    drops += 1
                    hand = phone.view["me"]["hand"]
                    await phone.close()
                    await phone.connect()
                    assert phone.view["me"]["hand"] == hand
                elif chance < 0.025:
                    locks += 1
                    os.write(keyboard, b"d\n")
                    await phone.until(lambda view: view["lock"])
                    assert (await phone.send("move", move="draw"))["reason"] == "locked"
                    os.write(keyboard, b"p\n")
                    for each in phones:
                        await each.until(lambda view: view["paused"])
                    await accepted(phone, "resume")
                    for each in phones:
                        await each.until(lambda view: not view["paused"])
                await play_one(phones)
        assert unit.stop() == 0
    os.close(keyboard)
    os.close(terminal)
    print(
        f"{drops} dropouts, {locks} locks; memory went from {memory[WARM] >> 10} to {memory[ROUNDS] >> 10} KB"
    )
    assert drops > ROUNDS / 2 and locks > ROUNDS / 10 and "Traceback" not in unit.stderr
    assert memory[ROUNDS] <= memory[WARM] * (1 + 0.1 * ROUNDS / 200)
    assert len(list((tmp_path / "records").iterdir())) == min(ROUNDS, 100)
