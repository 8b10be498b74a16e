"""The module that pytest loads. An import error here would stop pytest, so the plugin itself is in another module."""


def hide_from_header(manager):
    """Keeps this module out of the `plugins:` line, so that pytest prints what it would without the recorder."""
    listed = getattr(manager, "_plugin_distinfo", [])
    listed[:] = [entry for entry in listed if getattr(entry[0], "__name__", None) != __name__]


def pytest_configure(config):
    try:
        hide_from_header(config.pluginmanager)
        from mcp_appium_pytest_plugin import register

        register(config)
    except Exception:
        pass  # The suite runs without a reporter.
