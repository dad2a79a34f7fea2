"""parkplay gate vehicles"""

import json

import click

from ..options import json_option


@click.command()
@json_option
def vehicles(as_json: bool) -> None:
    """List the built-in vehicles, with their models and evidence."""
    from ...sources.profile import built_in_vehicles, load_profile

    profiles = {key: load_profile(key) for key in built_in_vehicles()}
    if as_json:
        listed = [
            {"vehicle": key, "name": p.name, "evidence": p.evidence, "signal": "obd" if p.polled else "can"}
            for key, p in profiles.items()
        ]
        click.echo(json.dumps(listed))
        return
    rows = [("VEHICLE", "CARS", "EVIDENCE"), *((key, p.name, p.evidence) for key, p in profiles.items())]
    first, second = (max(len(row[column]) for row in rows) for column in (0, 1))
    for key, name, evidence in rows:
        click.echo(f"{key:{first}}  {name:{second}}  {evidence}")
    click.echo(
        "\nThose that end in -obd need only an OBD dongle. The others need a CAN adapter on the car's bus."
    )
    click.echo("Models and years differ, so let `parkplay setup` check yours before you trust it.")
