"""A walk through every screen of the page. It yields a name and the page that shows it."""

from random import Random

from playwright.async_api import expect

from parkplay_engine.decks import DECKS
from tests.support.browser import add_player, button, enter_name, expect_text, from_menu, hand, insecure
from tests.support.phones import accepted, joined, moves

SEVEN = "R2 R7 Y5 GS B9 BD W"
THIRTY = "R0 R1 R3 R4 R6 R7 RS RR Y1 Y2 Y2 Y5 Y9 YD G0 G3 G4 G6 G8 GR B1 B2 B5 B6 B7 BS BD W W W4"
NINE_OTHERS = ["G1 G2 G9", "Y3", "Y4 Y6", "B3 B4", "R8 R9", "Y7 Y8", "G5 G7", "B8 B9 B0 Y0", "YS GD"]
TWENTY_FOUR = "R0 R1 R3 R4 R7 RS R+4 RA Y1 Y2 Y5 YE YD G0 G3 G6 GR B1 B6 B+4 WR4 W6 W10 WC"
BOTH_SIDES = "RF/G2 R2/WX Y+1/B+5 G7/YE B9/R1 BS/Y4 W2/GF"
DAY_AND_NIGHT = {"preset": "day_and_night", "top": "R5/B3"}


def two_sided_hands(seats):
    """BOTH_SIDES, and seven cards from the rest of the deck for each other seat."""
    day, night = list(DECKS["two_sided"].cards), list(DECKS["two_sided"].night)
    for card in (*BOTH_SIDES.split(), DAY_AND_NIGHT["top"]):
        for faces, face in zip((day, night), card.split("/"), strict=True):
            faces.remove(face)
    random = Random(1)
    random.shuffle(day)
    random.shuffle(night)
    return [BOTH_SIDES, *(" ".join(f"{day.pop()}/{night.pop()}" for _ in range(7)) for _ in range(seats - 1))]


async def _the_other_decks(car, page, others):
    car.lay_out(*two_sided_hands(10), **DAY_AND_NIGHT)
    await expect(button(page, "Red Flip")).to_be_visible()
    yield "day"
    await button(page, "Hidden faces").click()
    yield "hidden-faces"
    await button(page, "Close").click()
    await button(page, "Red Flip").click()
    await expect(hand(page)).to_have_count(6)
    yield "night"

    car.lay_out(TWENTY_FOUR, *NINE_OTHERS[:-1], "W10 WC G8", turn="J", preset="ruthless")
    await moves(others[8], "play W10 red")
    await expect_text(page, "stack or take 10")
    yield "stack"
    car.lay_out(TWENTY_FOUR, *NINE_OTHERS[:-1], "W10 WC G8", turn="J", preset="ruthless")
    await moves(others[8], "play WC")
    await expect(button(page, "Red")).to_be_visible()
    yield "roulette"
    await button(page, "Red").click()
    await expect(button(page, "Oh no!")).to_be_visible()
    yield "knocked-out"
    await button(page, "OK").click()


async def tour(car, handsets):
    page = await handsets.open(car.url.rpartition("/")[0] + "/AAAAA")
    await expect(page.get_by_role("alert")).to_be_visible()
    yield "code", page
    await page.goto(insecure(car.url))
    await expect(button(page, "Join")).to_be_visible()
    yield "join", page
    await enter_name(page, "Zoe")
    yield "lobby-alone", page
    for sheet in ("Rules", "Invite", "React", "Menu"):
        await button(page, sheet).click()
        await expect(page.get_by_role("dialog").locator("input, select, img, .qr path").first).to_be_visible()
        yield sheet.lower(), page
        await button(page, "Close").click()
    await page.get_by_role("radio", name="Party").click()
    await button(page, "Rules").click()
    await page.get_by_text("Single rules").click()
    await page.get_by_role("switch", name="Runs").scroll_into_view_if_needed()
    yield "single-rules", page
    await button(page, "Close").click()
    await page.get_by_role("radio", name="Classic").click()
    await button(page, "How to play").click()
    for step in range(4):
        yield f"tutorial-{step}", page
        await button(page, "Next").click()
    await page.get_by_role("switch", name="Hints").click()
    yield "tutorial-end", page
    await button(page, "Close").click()
    await from_menu(page, "Name and animal")
    yield "name", page
    await button(page, "Close").click()

    await button(page, "Add a player on this phone").click()
    await expect(button(page, "Join")).to_be_visible()
    yield "add-player", page
    await button(page, "Close").click()
    await add_player(page, "Kid")
    yield "lobby-shared", page
    car.lay_out(SEVEN, "G1 G2 R9 Y1")
    await expect(button(page, "Show Zoe's cards")).to_be_visible()
    yield "cover", page
    await button(page, "Show Zoe's cards").click()
    await expect(hand(page)).to_have_count(7)
    yield "turn-shared", page
    car.lay_out(*two_sided_hands(2), **DAY_AND_NIGHT)
    await expect(button(page, "Show Zoe's cards")).to_be_visible()
    yield "cover-by-day", page
    await from_menu(page, "End match")
    await button(page, "End it for everyone").click()
    await from_menu(page, "Leave")
    await page.get_by_role("radio", name="Kid").check()
    yield "leave-shared", page
    await page.locator("button.danger").click()
    await expect(page.get_by_text("Kid")).to_have_count(0)

    async with joined(car.url, 1) as [ana]:
        car.lay_out(SEVEN, "G1 G2 R9 Y1", turn="B")
        await expect(hand(page)).to_have_count(7)
        yield "waiting", page
        await ana.until(lambda view: view["table"])
        await accepted(ana, "move", move="play R9")
        await expect_text(page, "Your turn")
        yield "turn", page
        await button(page, "Wild").click()
        yield "color", page
        car.lay_out(SEVEN, "W4 R1 G2 B3 B4", turn="B", wild_draw_four="challenge")
        await ana.until(lambda view: "W4" in view["me"]["hand"])
        await accepted(ana, "move", move="play W4 green")
        await expect(button(page, "Challenge")).to_be_visible()
        yield "challenge", page
        await button(page, "Challenge").click()
        await expect(page.get_by_role("dialog")).to_be_visible()
        yield "reveal", page
        await button(page, "Close").click()
        car.lay_out(SEVEN, "RD R1 G2", turn="B")
        await moves(ana, "play RD")
        await expect(button(page, "OK")).to_be_visible()
        yield "penalty", page
        car.lever.shift(False)
        await expect(page.get_by_role("alert")).to_be_visible()
        yield "locked", page
        car.lever.shift(True)
        await expect(button(page, "Resume")).to_be_visible()
        yield "paused", page
        await button(page, "Resume").click()
        car.lay_out("R1", "W4 G9")
        await button(page, "Red 1").click()
        await expect(button(page, "Next round")).to_be_enabled()
        yield "round-won", page
        await from_menu(page, "End match")
        yield "standings", page
        await button(page, "Close").click()
        car.lay_out("G7/YE B9/R1", "R1/WX R2/B1 R3/B2", turn="B", side="night", **DAY_AND_NIGHT)
        await moves(ana, "play WX green")
        await expect(button(page, "Challenge")).to_be_visible()
        yield "draw-color-by-night", page
        car.lay_out("R2 G2 B2 Y9", "G1 G3", runs=True)
        await button(page, "Red 2").click()
        await from_menu(page, "End match")
        await button(page, "After this round").click()
        await expect_text(page, "This is the last round.")
        yield "run-in-last-round", page
        await from_menu(page, "End match")
        await button(page, "End it for everyone").click()
        await accepted(ana, "leave")

    async with joined(car.url, 9) as others:
        await expect(button(page, "Remove Ivo")).to_be_visible()
        yield "lobby-full", page
        await button(page, "Remove Ana").click()
        yield "removing", page
        await button(page, "Cancel").click()
        car.in_room(lambda room: setattr(room.state.table, "timer", 90))
        car.lay_out(THIRTY, *NINE_OTHERS, seven_zero=True, partners=True)
        await expect(hand(page)).to_have_count(30)
        yield "thirty", page
        await button(page, "Red 7").click()
        yield "swap", page
        car.lay_out(THIRTY.rsplit(" ", 16)[0], *NINE_OTHERS, turn="F", stacking=True)
        await others[4].until(lambda view: view["table"]["turn"] == 5)
        await accepted(others[4], "move", move="play R8")
        await expect(page.get_by_role("button", name="Catch")).to_be_visible()
        yield "catch", page
        await from_menu(page, "Rules")
        yield "rules-in-force", page
        await button(page, "Close").click()

        async for name in _the_other_decks(car, page, others):
            yield name, page

        await others[0].close()
        await accepted(others[8], "leave")
        late = await handsets.open(car.url)
        await expect(button(late, "I am Ana")).to_be_visible()
        yield "join-or-claim", late
        await button(late, "I am Ana").click()
        await expect(button(page, "Allow")).to_be_visible()
        yield "claiming", late
        yield "claimed", page
        await button(page, "Deny").click()
        await expect_text(late, "The seat wasn’t handed over.")
        yield "denied", late
        await enter_name(late, "Maximiliane Theodora")
        yield "watching", late

        car.lay_out(SEVEN, *NINE_OTHERS, top="Y1", turn="C", target=100)
        await others[1].until(lambda view: view["table"]["top"] == "Y1")
        await accepted(others[1], "move", move="play Y3")
        await expect(button(page, "Rematch")).to_be_enabled()
        yield "match-over", page
        await from_menu(page, "Trip cup")
        yield "tally", page
        await button(page, "Close").click()
        await button(page, "Lobby").click()
        await button(page, "Ben is a little one").click()
        await expect_text(page, "Little one")
        await page.get_by_text("Stop 1").scroll_into_view_if_needed()
        yield "lobby-on-a-trip", page
        await button(page, "React").click()
        await page.get_by_role("radio", name="Ben").click()
        yield "throwing", page
        await button(page, "Close").click()

        newer = await page.context.new_page()
        await newer.goto(page.url)
        await expect(button(page, "Play here instead")).to_be_visible()
        yield "replaced", page
