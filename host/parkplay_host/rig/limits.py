"""What a head unit is held to, in seconds. Promises are repeated here, so that a laxer gate fails."""

from ..sources.profile import Profile

HOLD = 1.0
LOCK_WITHIN = 0.5  # well over the usual, so that a busy machine doesn't fail a sound gate
DEADLINE = 5.5  # for any lock, whatever the profile's timeouts, unless --deadline gives another
BETWEEN_POLLS = 0.4  # the longest that a dongle may leave a parked car unasked
OPEN_WITHIN = 8.0
WATCH_A_LOCK = 0.15


def lock_within(profile: Profile) -> float:
    """From a contrary value. Silence takes the signal's timeout more."""
    return LOCK_WITHIN + BETWEEN_POLLS * profile.polled
