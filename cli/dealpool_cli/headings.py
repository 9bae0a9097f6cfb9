"""The headings under which a command's help lists its options."""

_ARGUMENTS, _EVERYDAY = "Arguments", "Options"

_GROUPS = {
    "Which deals": "--tag --without-tag --win-rate --skill --rating --elo --par --fair --craft",
    "Dates": "--daily --date --timezone --until",
    "Bundles and sites": "--levels --campaign --solutions --title --theme --icon",
    "Shuffles and game numbers": "--seed --shuffle --number --numbers",
    "Reading a file": "--layout --stock --as-game",
    "Effort": "--budget --engine --no-grade --max-seconds --jobs --scheduler",
    "Pool and output": "--db --json --quiet -h --help",
}
_HEADINGS = {option: title for title, options in _GROUPS.items() for option in options.split()}

IN_ORDER = (_ARGUMENTS, _EVERYDAY, *_GROUPS)


def heading_of(option: str) -> str:
    """An option that is in no group is an everyday one."""
    return _HEADINGS.get(option, _EVERYDAY) if option.startswith("-") else _ARGUMENTS
