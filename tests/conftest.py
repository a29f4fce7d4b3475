pytest_plugins = [
    "tests.support.command_line",
    "tests.support.desktop_fixtures",
    "tests.support.browser",
    "tests.support.app",
]
