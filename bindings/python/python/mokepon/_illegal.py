"""What an environment says of an illegal action."""

import warnings


class IllegalActionWarning(UserWarning):
    """An environment was given an illegal action, and that side has lost the battle."""


def warn_of_forfeit() -> None:
    # The same words each time, so that Python shows them once for each place in the caller's code.
    warnings.warn(
        'an illegal action forfeited a battle: choose by info["action_mask"];'
        ' info["illegal_action"] gives the reason, and on_illegal="raise" makes it an error',
        IllegalActionWarning,
        stacklevel=3,
    )
