"""Finding the vehicles that fit what is on a port."""

import pytest

from parkplay_host.common.errors import Failure
from parkplay_host.rig.car import SETTINGS
from parkplay_host.rig.encoding import encode
from parkplay_host.sources.profiles.profile import load_profile
from parkplay_host.sources.survey import NothingThere, survey
from tests.support.can_logs import PARK, STILL, candump, changes
from tests.support.obd import ASKED_CARS, Clone


@pytest.mark.parametrize("vehicle", ASKED_CARS)
def test_a_dongle_suggests_the_vehicle_that_answers(tmp_path, vehicle):
    with Clone(tmp_path, vehicle) as dongle:
        assert survey(dongle.signal, {})[:3] == ("a dongle that calls itself ELM327 v1.5", [vehicle], {})


def test_a_clone_is_no_use_only_for_the_vehicles_that_need_what_it_lacks(tmp_path):
    with Clone(tmp_path, "ford-obd", lacks=("ATCRA",)) as dongle:
        found = survey(dongle.signal, {})
    assert found.vehicles == ["ford-obd"]
    assert list(found.obstacles) == ["bmw-mini-obd", "nissan-leaf-obd", "toyota-obd"]


@pytest.mark.slow
def test_an_adapter_is_no_dongle_and_suggests_the_vehicles_that_it_hears(car, monkeypatch):
    monkeypatch.setattr("parkplay_host.sources.obd.dongle.GIVE_UP", 0.05)
    car.send(encode(load_profile("toyota"), {}) + encode(load_profile("gm"), {})[:1])
    with pytest.raises(NothingThere, match="no dongle answers"):
        survey(f"obd:{car.device}", {})
    assert survey(car.signal, SETTINGS)[:3] == ("a CAN adapter (slcan)", ["toyota"], {})


def test_a_silent_bus_and_a_missing_device_are_told_apart(car, monkeypatch):
    monkeypatch.setattr("parkplay_host.sources.survey.LISTEN_FOR", 0.1)
    with pytest.raises(Failure, match="no CAN frames arrive"):
        survey(car.signal, SETTINGS)
    car.unplug()
    for signal in (car.signal, f"obd:{car.device}"):
        with pytest.raises(Failure, match="is lost or can't be opened") as failure:
            survey(signal, SETTINGS)
        assert failure.type is Failure


def test_a_recording_fits_only_with_frames_that_cover_every_signal(tmp_path, monkeypatch):
    def look(*frames):
        (tmp_path / "car.log").write_text(candump((1, *frames)))
        return survey(f"log:{tmp_path}/car.log", {})

    assert look("372#00", PARK, "372#00", STILL).vehicles == ["hyundai-ev"]
    found = look("372#00", "00000372#00000000", STILL)
    assert (found.vehicles, found.lacking["hyundai-ev"]) == ([], ["gear (0x372)"])
    assert found.ids == ["0x372", "0x00000372", "0x386"] and "toyota" not in found.lacking
    monkeypatch.setattr("parkplay_host.sources.survey.MOST_SAMPLES", 2)
    assert len(look("001#", "002#", "003#").ids) == 2


@pytest.mark.parametrize(
    ("frames", "advice"),
    [
        ((PARK, STILL), "probably wrong. These frames fit --vehicle hyundai-ev."),
        ((PARK,), "probably wrong. No built-in vehicle fits these frames; parkplay gate learn can"),
    ],
)
def test_the_advice_for_a_wrong_vehicle_names_the_right_one(tmp_path, caplog, frames, advice):
    (tmp_path / "car.log").write_text(candump((2, *frames)))
    changes(tmp_path / "car.log", "ford")
    assert advice in caplog.text
