"""What an owner is told about a car, before buying anything."""

import re

import pytest

from parkplay_host.common.errors import BadInput
from parkplay_host.sources.profiles.cars import ALL_YEARS, POWERS, Cars
from parkplay_host.sources.profiles.coverage import Coverage
from parkplay_host.sources.profiles.profile import built_in_vehicles, load_profile

OUTCOMES = ON, OFF, WIRE, NEVER = "with the ignition on", "switched off only", "only by wire", "not at all"


@pytest.fixture(scope="module")
def profiles():
    return {vehicle: load_profile(vehicle) for vehicle in built_in_vehicles()}


@pytest.fixture(scope="module")
def ask(profiles):
    return Coverage(profiles).answer


@pytest.mark.parametrize(
    ("query", "car", "vehicles"),
    [
        ("2019 ram 1500", "2019 Ram 1500", "stellantis-obd"),
        ("1500 RAM 2019", "2019 Ram 1500", "stellantis-obd"),
        ("Dodge Ram-1500, '19", "2019 Ram 1500", "stellantis-obd"),
        ("2024 chevy silverado 1500", "2024 Chevrolet Silverado 1500", "gm-truck-obd"),
        ("f150 2015", "2015 Ford F-150", "ford-obd"),
        ("2019 Ford F 150 automatic", "2019 Ford F-150", "ford-obd ford-2018-obd"),
        ("2023 ford f-150", "2023 Ford F-150", "ford-2018-obd"),
        ("Lightning F150 2023", "2023 Ford F-150 Lightning", "ford-hybrid-obd"),
        ("2022 ford mach e", "2022 Ford Mustang Mach-E", "ford-mach-e-obd"),
        ("2024 Ford Maverick hybrid", "2024 Ford Maverick Hybrid", "ford-hybrid-obd"),
        ("2021 Hyundai Kona EV", "2021 Hyundai Kona Electric", "hyundai-kona-obd"),
        ("2023 hyundai ioniq5", "2023 Hyundai Ioniq 5", "hyundai-ioniq5-obd"),
        ("2018 kia niro", "2018 Kia Niro Hybrid", "hyundai-kia-01a4-obd"),
        ("2020 Kia e-Niro", "2020 Kia Niro Electric", "hyundai-kona-obd"),
        ("2021 330i", "2021 BMW 3 Series", "bmw-mini-obd"),
        ("series 3 bmw 2021", "2021 BMW 3 Series", "bmw-mini-obd"),
        ("2020 BMW Mini Cooper", "2020 MINI Cooper", "bmw-mini-obd"),
        ("2012 Lexus RX350", "2012 Lexus RX", "toyota-obd"),
        ("vw id4 2021", "2021 Volkswagen ID.4", "vw-id-obd"),
    ],
)
def test_a_car_with_a_dongle_profile_plays_with_the_ignition_on(ask, query, car, vehicles):
    answer = ask(query)
    assert answer.line.startswith(f"{car}: {ON}, ") and answer.vehicles == vehicles.split()
    assert all(vehicle in answer.line for vehicle in answer.vehicles) and not answer.car.ignored


@pytest.mark.parametrize(
    ("query", "car"),
    [
        ("2012 ram 1500", "2012 Ram 1500"),
        ("2025 ram 1500", "2025 Ram 1500"),
        ("2019 Ram ProMaster 1500", "2019 Ram ProMaster"),
        ("2019 Chevrolet Silverado 1500", "2019 Chevrolet Silverado 1500"),
        ("2019 chevy 1500", "2019 Chevrolet 1500"),
        ("2014 BMW 328i", "2014 BMW 3 Series"),
        ("2017 bmw x3", "2017 BMW X3"),
        ("2021 bmw 330e", "2021 BMW 3 Series Plug-in"),
        ("2016 mini cooper", "2016 MINI Cooper"),
        ("2020 mini cooper countryman", "2020 MINI Countryman"),
        ("2022 Jeep Wrangler 4xe", "2022 Jeep Wrangler Plug-in"),
        ("2020 jeep wrangler 6-speed manual", "2020 Jeep Wrangler"),
        ("2024 kia niro", "2024 Kia Niro Hybrid"),
        ("2013 toyota camry hybrid", "2013 Toyota Camry Hybrid"),
        ("2012 lexus rx 450h", "2012 Lexus RX Hybrid"),
        ("2022 toyota yaris cross", "2022 Toyota Yaris Cross"),
        ("2022 ford mustang", "2022 Ford Mustang"),
        ("2016 ford transit connect", "2016 Ford Transit Connect"),
        ("2015 ford fusion", "2015 Ford Fusion"),
        ("2021 hyundai kona", "2021 Hyundai Kona"),
        ("2019 hyundai ioniq hybrid electric", "2019 Hyundai Ioniq Hybrid"),
        ("mazda3 2021", "2021 Mazda 3"),
        ("2018 mazda cx 3", "2018 Mazda CX-3"),
        ("2022 dodge charger daytona", "2022 Dodge Charger"),
        ("2016 hyundai genesis", "2016 Hyundai Genesis"),
        ("Peugeot 2008", "Peugeot 2008"),
        ("peugeot 2008 2019", "2019 Peugeot 2008"),
        ("2008 peugeot 308", "2008 Peugeot 308"),
        ("2018 skoda octavia diesel", "2018 Škoda Octavia"),
        ("2015 Mercedes-Benz c300", "2015 Mercedes-Benz C300"),
    ],
)
def test_any_other_car_with_an_engine_plays_switched_off_only(ask, query, car):
    answer = ask(query)
    assert answer.line.startswith(f"{car}: {OFF}, ") and answer.vehicles == ["any-car-obd"]


@pytest.mark.parametrize(
    ("query", "car", "vehicles"),
    [
        ("Tesla Model Y", "Tesla Model Y", ["tesla-model3"]),
        ("model 3 2021", "2021 Tesla Model 3", ["tesla-model3"]),
        ("2012 nissan leaf", "2012 Nissan Leaf", ["nissan-leaf"]),
        ("2019 kona electric", "2019 Hyundai Kona Electric", ["hyundai-ev"]),
        ("2024 kia niro ev", "2024 Kia Niro Electric", ["hyundai-canfd-ev"]),
        ("2006 bmw 330i", "2006 BMW 3 Series", ["bmw-e"]),
        ("2006 bmw 330i manual", "2006 BMW 3 Series", []),
        ("2007 honda civic", "2007 Honda Civic", []),
        ("2001 ford f150 lightning", "2001 Ford F-150 Lightning", []),
        ("2015 tesla model s", "2015 Tesla Model S", []),
        ("2018 tesla model 3", "2018 Tesla Model 3", []),
        ("2023 rivian r1t", "2023 Rivian R1T", []),
        ("2021 mini cooper se", "2021 MINI Cooper SE", []),
        ("2023 bmw i4", "2023 BMW i4", []),
        ("2024 chevy silverado 1500 ev", "2024 Chevrolet Silverado 1500 Electric", []),
        ("2017 vw e-golf", "2017 Volkswagen e-Golf", []),
        ("2022 audi q4 e-tron", "2022 Audi Q4 e-tron", []),
        ("peugeot e 2008", "Peugeot e-2008", []),
        ("2025 dodge charger daytona", "2025 Dodge Charger Daytona", []),
    ],
)
def test_an_electric_or_old_car_needs_a_wired_profile(ask, query, car, vehicles):
    answer = ask(query)
    assert answer.line.startswith(f"{car}: {WIRE if vehicles else NEVER}, ") and answer.vehicles == vehicles


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("2019 ram 1500", "stellantis-obd, if it is an automatic and not a hybrid."),
        ("2019 ram 1500 diesel", "stellantis-obd, if it is an automatic."),
        ("2019 ram 1500 big horn", '"big horn" was taken for a trim.'),
        ("ram 1500", "(for 2013-24), if it is an automatic and not a hybrid. Add the year to be sure."),
        ("2025 ram 1500", "if it is not electric. Dongle profiles list only 2013-24."),
        ("2015 ford fusion", "list only the Fusion Hybrid 2013-20."),
        ("2024 kia carnival", "list only 2016 and 2026."),
        ("2020 jeep wrangler stick shift", "needs an automatic."),
        ("2023 ford f-150", "ford-2018-obd (Park is only inferred)"),
        ("2019 chevy bolt", "(it has no recorded answer)."),
        ("2023 kia ev6", "(needs CAN FD; never tried on a real Park reading)."),
        ("2020 toyota rav4 hybrid", "any-car-obd; an adapter with toyota may also fit."),
        ("2018 honda civic manual", "an adapter with honda-manual may also fit."),
        ("volvo xc60", "if it is from 2008 or later and not electric. No profile lists this model."),
        ("2014 toyota camery", "did you mean Camry?"),
        ("2024 chevy silverado 2500", "No profile lists this model."),
        ("2023 rivian r1t", "as far as is known: no profile fits, and many electric cars don't answer"),
        ("1999 volvo v70", "cars from before 2008 don't answer a dongle's standard requests. Setup can try"),
    ],
)
def test_the_line_says_what_the_answer_rests_on(ask, query, words):
    line = ask(query).line
    assert words in line and "\n" not in line and sum(outcome in line for outcome in OUTCOMES) == 1


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("ford", "Ford is only a make"),
        ("2019 VW hybrid", "Volkswagen is only a make"),
        ("", "no known make"),
        ("2019", "no known make"),
        ("1500", "no known make"),
        ("3", "no known make"),
        ("2016 polaris ranger", "no known make is in '2016 polaris ranger'"),
        ("2020 ateca", "no known make"),
        ("卡罗拉 \x1b[2J", r"no known make is in '卡罗拉 \\x1b"),
        ("tesla ram 1500", "names Ram and Tesla"),
        ("2015 2019 ram 1500", "names 2015 and 2019"),
        ("ram 1500 " * 10_000, "^that is too long"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_not_one_car_is_bad_input(ask, query, cause):
    with pytest.raises(BadInput, match=cause):
        ask(query)


def test_every_entry_with_a_year_can_be_read(profiles):
    cars = Cars()
    for profile in (profile for profile in profiles.values() if not profile.only_when_off):
        for entry in profile.fits:
            models = cars.listed([entry])
            assert len(models) == len(re.findall(r" 20\d\d", entry)), entry
            assert all(model.years and model.years != ALL_YEARS for model in models), entry


@pytest.mark.slow
def test_every_model_and_year_that_a_profile_lists_is_answered_with_it(profiles, ask):
    cars, answered = Cars(), set()
    for vehicle, profile in profiles.items():
        gearbox = "manual" * (profile.signals[0].name == "parking brake")
        for model in cars.listed(profile.fits):
            for year in model.years:
                answer = ask(f"{year} {model.make} {model.name}{POWERS[model.power or 'petrol']} {gearbox}")
                assert vehicle in (answer.vehicles if profile.polled else answer.wired), answer.line
                assert answer.outcome == ON or not profile.polled, answer.line
                answered.add(vehicle)
    assert set(profiles) - answered == {"any-car-obd"}
