"""The file that Robot Framework loads. Robot uses the class that has the file's name, or else the module itself."""

# Only version 2 of the listener interface reports keywords before Robot 7.
ROBOT_LISTENER_API_VERSION = 2

try:
    # Robot puts this file's folder on sys.path while it imports the file.
    from mcp_appium_robot_listener import Listener as mcp_appium_robot
except Exception:
    pass  # The suite runs without a reporter.
