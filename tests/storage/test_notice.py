"""What the screen says about a damaged store."""

import pygame
import pytest

from parkplay_host.app.publisher import NOTICE_FOR
from parkplay_host.display.paint import YELLOW
from parkplay_host.storage.store import Store
from tests.display.scenes import Bench
from tests.storage.stores import LOG, SPARE, flip, lagging_spare
from tests.support.car import parked_car
from tests.support.waiting import FakeClock, wait_for


@pytest.fixture
def lossy(killed):
    (killed / SPARE).write_bytes(lagging_spare(9))
    flip(killed / LOG, -1, bit=0)
    return killed


def after_a_whole_tick(car):
    ticks = car.unit.pulse.ticks
    wait_for(lambda: car.unit.pulse.ticks > ticks + 1)
    return car.room_link.status.notices


def test_the_notice_has_its_time_on_an_unlocked_screen(lossy):
    clock = FakeClock()
    with parked_car(lossy, clock=clock) as car:
        assert car.url
        car.lever.shift(parked=False)
        after_a_whole_tick(car)
        clock.advance(10 * NOTICE_FOR)
        after_a_whole_tick(car)
        car.lever.shift(parked=True)
        wait_for(lambda: not car.room_link.look()["lock"])
        clock.advance(NOTICE_FOR - 1)
        assert after_a_whole_tick(car) == ("moves_lost",)
        clock.advance(1)
        assert after_a_whole_tick(car) == ()
    assert Store(lossy).open().damage is None


@pytest.mark.parametrize("shape", ["1920x720", "round:1080"])
def test_it_is_on_the_panel_even_if_the_start_that_found_the_loss_showed_nothing(lossy, shape):
    Store(lossy).open()
    bench = Bench(shape)
    with parked_car(lossy) as car:
        assert car.url
        bench.status = car.room_link.status
        bench.settle(car.room_link.look())
    box = bench.panel.subsurface(
        next(one.rect for one in bench.dashboard.scene.sprites if "moves lost" in (one.text or ""))
    )
    assert pygame.mask.from_threshold(box, YELLOW, (8, 8, 8)).count() > 300
