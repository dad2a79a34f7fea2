"""Reaching a player who has looked away: the chime, and a screen that stays on."""

import pytest
from playwright.async_api import expect

from tests.support.browser import SET_HIDDEN, add_player, button, expect_text, hand
from tests.support.phones import moves

pytestmark = pytest.mark.asyncio(loop_scope="session")

# Each tune has its own way to the speaker, where a meter listens in.
LISTEN = """window.tunes = [];
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (to) {
        if (to instanceof AudioDestinationNode) {
            tunes.push(connect.call(this, new AnalyserNode(this.context, {fftSize: 32768})));
        }
        return connect.call(this, to);
    };
    window.loudness = () => {
        const wave = new Float32Array(32768);
        tunes.at(-1)?.getFloatTimeDomainData(wave);
        return Math.max(...wave);
    }"""
NOTE_LOCKS = """window.locks = [];
    navigator.wakeLock = {async request() {
        locks.push({released: false, async release() { this.released = true; }});
        return locks.at(-1);
    }}"""
PLAYING = "document.querySelector('video')?.currentTime > 0"


async def test_the_chime_rings_for_a_turn_and_nothing_else_and_stays_muted(car, handsets, company):
    zoe = await handsets.join(car.url, "Zoe", script=LISTEN)
    _, ben = await company(2)

    async def tunes_once_the_turn_comes():
        car.lay_out("R5 R2 G3", "Y1 Y2", "R8 B8 B9", turn="C", jump_in=True)
        await expect_text(zoe, "You can jump in!")
        before = await zoe.evaluate("tunes.length")
        await moves(ben, "play R8")
        await expect_text(zoe, "Your turn")
        return before, await zoe.evaluate("tunes.length")

    assert await tunes_once_the_turn_comes() == (0, 1)
    await zoe.wait_for_function("() => loudness() > 0.05 && loudness() < 0.5")
    car.lever.shift(False)
    await expect(hand(zoe)).to_have_count(0)
    car.lever.shift(True)
    await expect(button(zoe, "Resume")).to_be_visible()
    assert await zoe.evaluate("tunes.length") == 1
    await button(zoe, "Resume").click()

    await button(zoe, "Menu").click()
    await zoe.get_by_role("switch", name="Chime").click()
    await zoe.reload()
    await button(zoe, "Menu").click()
    await expect(zoe.get_by_role("switch", name="Chime")).not_to_be_checked()
    await button(zoe, "Close").click()
    assert await tunes_once_the_turn_comes() == (0, 0)


async def test_a_covered_phone_is_silent(car, handsets):
    phone = await handsets.join(car.url, "Zoe", script=LISTEN)
    await add_player(phone, "Kid")
    car.lay_out("R1 R2", "Y1 Y2")
    await expect(button(phone, "Show Zoe's cards")).to_be_visible()
    assert await phone.evaluate("tunes.length") == 0


async def test_a_silent_video_plays_only_while_a_match_is_in_sight(car, zoe, company):
    await company(1)
    video = zoe.locator("video")
    await expect(video).to_have_count(0)
    car.lay_out("R1 R2", "Y1 Y2")
    await zoe.wait_for_function(f"() => {PLAYING}")
    await expect(video).to_be_in_viewport(ratio=1)
    assert await video.evaluate("(video) => video.muted && video.srcObject.getAudioTracks().length === 0")
    await zoe.evaluate(SET_HIDDEN, True)
    await expect(video).to_have_count(0)
    await zoe.evaluate(SET_HIDDEN, False)
    await zoe.wait_for_function(f"() => {PLAYING}")
    car.lever.shift(False)
    await expect(video).to_have_count(0)


async def test_safari_gets_a_sound_track_that_mixes_with_music(car, handsets, company):
    zoe = await handsets.join(car.url, "Zoe", script="navigator.audioSession = {}")
    await company(1)
    car.lay_out("R1 R2", "Y1 Y2")
    await zoe.wait_for_function(f"() => {PLAYING}")
    sound = "(video) => [video.muted, video.srcObject.getAudioTracks().length, navigator.audioSession.type]"
    assert await zoe.locator("video").evaluate(sound) == [False, 1, "ambient"]


async def test_a_wake_lock_is_used_where_there_is_one(car, handsets, company):
    zoe = await handsets.join(car.url, "Zoe", script=NOTE_LOCKS)
    await company(1)
    car.lay_out("R1", "Y1 Y2", target=0)
    await expect(hand(zoe)).to_have_count(1)
    assert await zoe.evaluate("locks.map((lock) => lock.released)") == [False]
    await expect(zoe.locator("video")).to_have_count(0)
    await button(zoe, "Red 1").click()
    await expect_text(zoe, "You win the match!")
    assert await zoe.evaluate("locks.map((lock) => lock.released)") == [True]
