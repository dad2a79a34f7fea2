"""The store's format number, and telling a newer one from a flipped bit."""

from pathlib import Path

from ..common.errors import BadInput

# A later number must differ from every earlier one in at least two bits: 2, 4, 7, 8, 11 and so on.
FORMAT = 1


def refuse_newer(stated: dict[Path, int | None], *, readable: bool) -> None:
    """`stated` has each file's format number. `readable` says that one of them holds a good snapshot.

    A higher number is taken for damage only where one flipped bit explains all that was found.
    """
    for path, number in stated.items():
        if number is None or number <= FORMAT:
            continue
        in_every_file = set(stated.values()) == {number}
        if (number ^ FORMAT).bit_count() > 1 or in_every_file or not readable:
            raise BadInput(
                f"{path} was saved by a newer Parkplay (format {number}; this one reads up to {FORMAT}) "
                "and is left untouched; update Parkplay, or use another --state-dir"
            )
