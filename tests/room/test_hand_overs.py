"""Nobody gets a seat's cards on their own say-so."""

import pytest

from parkplay_host.storage.snapshot import restore
from tests.support.room import HEAD_UNIT, Scene

ANA, BEN, CLEO, BOT = 1, 2, 3, 4
BENS_HAND = ["Y2", "Y3"]


@pytest.fixture
def scene():
    """Ana is the host, and on turn. The game is paused, so that no bot plays for anyone."""
    scene = Scene("Ana", "Ben", "Cleo", bots=1).lay_out("R1", "Y2 Y3", "B1 B2", "G4 G5")
    scene.do("Ana", "pause")
    return scene


def go_away(scene, *names, seconds=10):
    for who in names:
        scene.room.disconnect(who)
    scene.wait(seconds, step=1)


def ask(scene, who, player=BEN):
    scene.room.connect(who)
    scene.do(who, "claim", player=player, share=True)


def refused_to(scene, who, player=BEN):
    assert "claims" not in scene.me(who) if who else not scene.public["room"]["claims"]
    return scene.refusal(who, "answer_claim", player=player, approve=True)


def hand_over(scene, to, player=BEN):
    ask(scene, to, player)
    scene.do(HEAD_UNIT, "answer_claim", player=player, approve=True)


def last_event(scene):
    return [scene.public["events"][-1][key] for key in ("kind", "player")]


@pytest.mark.parametrize("approver", ["Ana", "Cleo", HEAD_UNIT])
def test_a_lost_seat_comes_back_with_approval_and_everyone_is_told(scene, approver):
    assert scene.refusal("new", "claim", player=BEN) == "seat_in_use"
    go_away(scene, "Ben")
    ask(scene, "new")
    assert scene.me("new") == {"claim": BEN, "approvers": [ANA, CLEO]} and scene.me("Cleo")["claims"] == [BEN]
    assert scene.refusal("other", "claim", player=BEN) == "already_claimed"
    assert refused_to(scene, "new") == "not_joined"
    scene.do(approver, "answer_claim", player=BEN, approve=True)
    assert scene.me("new")["hand"] == BENS_HAND and last_event(scene) == ["hand_over", BEN]


@pytest.mark.parametrize("ending", ["denied", "the owner returns", "the claimant goes"])
def test_a_claim_can_come_to_nothing(scene, ending):
    go_away(scene, "Ben")
    ask(scene, "new")
    if ending == "denied":
        scene.do("Ana", "answer_claim", player=BEN, approve=False)
    elif ending == "the owner returns":
        scene.room.connect("Ben")
    else:
        scene.room.disconnect("new")
    assert refused_to(scene, "Ana") == "no_claim" and scene.me("new") == {}


@pytest.mark.parametrize("restart", [False, True])
def test_in_a_match_nobody_is_asked_until_the_seat_has_been_away_for_ten_seconds(scene, restart):
    if restart:
        scene = Scene(table=restore(scene.state))
        scene.room.connect("Ana")
    go_away(scene, "Ben", seconds=0)
    ask(scene, "new")
    scene.wait(9)
    assert [refused_to(scene, who) for who in ("Ana", HEAD_UNIT)] == ["no_claim"] * 2
    scene.wait(1)
    assert scene.public["room"]["claims"] == scene.me("Ana")["claims"] == [BEN]


def test_coming_back_during_a_lock_starts_the_ten_seconds_again(scene):
    go_away(scene, "Ben")
    scene.shift(parked=False)
    scene.room.connect("Ben")
    scene.room.disconnect("Ben")
    scene.shift(parked=True)
    ask(scene, "new")
    assert refused_to(scene, "Ana") == "no_claim"


def test_the_host_cannot_allow_their_own_request_but_another_player_can(scene):
    go_away(scene, "Ben")
    ask(scene, "Ana")
    assert refused_to(scene, "Ana") == "cannot_approve"
    scene.do("Cleo", "answer_claim", player=BEN, approve=True)
    assert [player["id"] for player in scene.me("Ana")["shared"]["players"]] == [ANA, BEN]


@pytest.mark.parametrize("asker", ["Sam", "second tab"])
@pytest.mark.parametrize("takes_a_seat", [False, True])
@pytest.mark.parametrize("restart", ["no", "before Sam", "after Sam"])
def test_a_stranger_who_finds_everyone_away_gets_no_hand(scene, asker, takes_a_seat, restart):
    go_away(scene, "Ana", "Ben", "Cleo")
    scene = Scene(table=restore(scene.state)) if restart == "before Sam" else scene
    scene.join("Sam")
    if takes_a_seat:
        scene.do("Sam", "take_seat", player=BOT)
    scene = Scene(table=restore(scene.state)) if restart == "after Sam" else scene
    scene.room.connect("Sam")
    scene.wait(10)
    ask(scene, asker)
    assert scene.public["room"]["host"] == scene.player("Sam")["id"] and not scene.me(asker)["approvers"]
    assert refused_to(scene, "Sam") == "cannot_approve"


@pytest.mark.parametrize(
    ("order", "may"),
    [("sits goes comes", True), ("goes sits comes", False), ("comes sits goes", False)],
)
def test_a_latecomer_may_approve_only_if_seated_before_the_owner_went_and_the_asker_came(scene, order, may):
    scene.join("Dev")
    steps = {
        "sits": lambda: scene.do("Dev", "take_seat", player=BOT),
        "goes": lambda: go_away(scene, "Ben"),
        "comes": lambda: scene.room.connect("new"),
    }
    for step in order.split():
        steps[step]()
    scene.do("new", "claim", player=BEN)
    assert scene.submit("Dev", "answer_claim", player=BEN, approve=True).result(0)["ok"] == may


@pytest.mark.parametrize("restart", [False, True])
def test_the_owner_takes_the_seat_back_unasked_through_however_many_phones(scene, restart):
    for owner, thief in (("Ben", "first"), ("first", "second")):
        go_away(scene, owner)
        hand_over(scene, thief)
    scene = Scene(table=restore(scene.state)) if restart else scene
    scene.room.connect("Ben")
    assert scene.me("Ben") == {"taken": [BEN]}
    scene.do("Ben", "claim", player=BEN)
    assert scene.me("Ben")["hand"] == BENS_HAND and last_event(scene) == ["take_back", BEN]
    for thief in ("first", "second"):
        assert scene.me(thief) == {} and scene.refusal(thief, "claim", player=BEN) == "seat_in_use"


@pytest.mark.parametrize("ending", ["end_match", "rematch", "leave"])
def test_the_right_to_take_it_back_ends_with_the_match_or_the_seat(scene, ending):
    go_away(scene, "Ben")
    hand_over(scene, "new")
    if ending == "rematch":
        for type, fields in (("resume", {}), ("finish", {}), ("move", {"move": "play R1"})):
            scene.do("Ana", type, **fields)
    scene.do("new" if ending == "leave" else "Ana", ending)
    assert scene.me("Ben") == {} and scene.refusal("Ben", "claim", player=BEN) == "seat_in_use"


def test_no_phone_sees_a_second_hand_by_leaving_and_joining_again(scene):
    scene.do("Ben", "leave")
    scene.do("Ben", "join", name="Ben again")
    assert scene.refusal("Ben", "take_seat", player=BOT) == "holds_cards"
    assert scene.me("Ben")["free_seats"] == [BEN]
    scene.do("Ben", "take_seat", player=BEN)
    assert scene.me("Ben")["hand"] == BENS_HAND


@pytest.mark.parametrize("restart", [False, True])
def test_a_newcomer_is_host_only_until_someone_returns_and_removes_nobody(scene, restart):
    go_away(scene, "Ana", "Ben", "Cleo")
    scene.join("Sam")
    scene = Scene(table=restore(scene.state)) if restart else scene
    scene.room.connect("Sam")
    assert scene.public["room"]["newcomer_host"]
    assert scene.refusal("Sam", "remove", player=BEN) == "newcomer_host"
    scene.do("Sam", "remove", player=BOT)
    scene.room.connect("Cleo")
    assert (scene.public["room"]["host"], scene.public["room"]["newcomer_host"]) == (CLEO, False)


def test_newcomers_who_deal_a_match_of_their_own_are_its_hosts(scene):
    scene = Scene(table=restore(scene.state))
    for who in ("Sam", "Tom"):
        scene.join(who)
    scene.wait(10)
    scene.do("Sam", "rematch")
    scene.do("Sam", "remove", player=scene.player("Tom")["id"])
    assert "Ana" not in scene.names and scene.player("Tom")["leaving"]
