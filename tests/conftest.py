pytest_plugins = ["tests.real_apps.fixtures"]
