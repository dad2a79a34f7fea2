"""What a phone is told, so that it needs no rules and no lists of its own."""

from tests.support.phones import accepted, joined
from tests.support.room import Scene


async def test_the_choices_come_once_and_each_can_be_chosen(car):
    async with joined(car.url, 1) as (ana,):
        later, choices = [], ana.view["choices"]
        ana.on_view = later.append
        for preset in choices["presets"]:
            await accepted(ana, "set_rules", preset=preset)
            assert ana.view["room"]["preset"] == preset
        assert {"target", *choices["options"]} == set(ana.view["room"]["rules"])
        for option, values in [*choices["options"].items(), ("target", choices["targets"])]:
            for value in values:
                Scene("Ben").do("Ben", "set_rules", options={option: value})  # too many for one phone's limit
        for timer in choices["timers"]:
            await accepted(ana, "set_rules", timer=timer)
        for level in choices["levels"]:
            await accepted(ana, "add_bot", level=level)
        await accepted(ana, "set_avatar", avatar=choices["avatars"] - 1)
        assert not (await ana.send("set_avatar", avatar=choices["avatars"]))["ok"]
    assert later and not any("choices" in news for news in later)


def test_each_card_that_cannot_be_played_comes_with_the_reason():
    scene = Scene("Ana", "Ben").lay_out("R1 G2 G2 B3 W4", "R2 Y1")
    assert scene.me("Ana")["unplayable"] == {"no_match": ["G2", "B3"], "last_resort": ["W4"]}
    assert scene.me("Ben")["unplayable"] == {"not_your_turn": ["R2", "Y1"]}
    scene.do("Ana", "pause")
    assert scene.me("Ana")["unplayable"] == {"paused": ["R1", "G2", "B3", "W4"]}
    scene.do("Ana", "resume")
    assert "unplayable" not in scene.lay_out("R1 W", "Y1").me("Ana")


def test_behind_a_held_move_the_cards_that_fit_must_wait():
    scene = Scene("Ana", "Ben").lay_out("R1 G2", "R2 R3 Y4")
    scene.move("Ana", "play R1")
    scene.submit("Ben", "move", move="play R2")
    assert scene.me("Ben")["unplayable"] == {"move_on_its_way": ["R2", "R3"], "no_match": ["Y4"]}
    assert scene.refusal("Ben", "move", move="play R3") == "move_on_its_way"
