"""Just enough of a User-Agent header for somebody to recognise their own devices."""

# The first that is found counts, since each browser also names those that it grew from.
_BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser/": "Samsung Internet",
    "YaBrowser/": "Yandex",
    "Firefox/": "Firefox",
    "FxiOS/": "Firefox",
    "Chrome/": "Chrome",
    "CriOS/": "Chrome",
    "Safari/": "Safari",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "Windows": "Windows",
    "CrOS": "Chromebook",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


def browser_and_system(user_agent: str) -> tuple[str, str]:
    """Either is empty if it is unknown."""

    def first(names: dict[str, str]) -> str:
        return next((name for sign, name in names.items() if sign in user_agent), "")

    return first(_BROWSERS), first(_SYSTEMS)
