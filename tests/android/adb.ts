// A fake of the appium-adb methods that the driver's commands use, backed by the shop app. A call of any other method
// throws a TypeError.
import { APP_ID } from "../driver/app/shop.ts";
import { LAUNCHER } from "../driver/platforms/android_source.ts";
import { logcat } from "../driver/platforms/device_logs.ts";

/** The shop's manifest. Only Settings can grant the last permission. */
const REQUESTED = ["CAMERA", "ACCESS_FINE_LOCATION", "READ_MEDIA_IMAGES", "READ_MEDIA_VIDEO", "SYSTEM_ALERT_WINDOW"]
  .map((name) => `android.permission.${name}`);
const GRANTABLE = REQUESTED.slice(0, -1);

export function createFakeAdb(app, udid) {
  const granted = new Set();
  return {
    curDeviceId: udid,
    getApiLevel: () => 34,
    keyevent: (keycode) => app.pressKey(Number(keycode)),
    isSoftKeyboardPresent: () => ({ isKeyboardShown: app.state.keyboard }),
    hideKeyboard() {
      const wasShown = app.state.keyboard;
      app.hideKeyboard();
      return wasShown;
    },
    getFocusedPackageAndActivity: () =>
      app.state.screen === "home"
        ? { appPackage: LAUNCHER, appActivity: ".Launcher" }
        : { appPackage: APP_ID, appActivity: ".MainActivity" },
    startUri: (url, appPackage) => app.openLink(url, appPackage),
    activateApp(appId) {
      if (appId !== APP_ID) throw new Error(`Cannot activate '${appId}'. Is it installed?`);
      app.activate();
    },
    isAppInstalled: (appId) => appId === APP_ID,
    listAppProcessIds: (appId) => appId === APP_ID && app.state.running ? [1] : [],
    processExists: (appId) => appId === APP_ID && app.state.running,
    isAppRunning: (appId) => appId === APP_ID && app.state.running,
    forceStop: (appId) => appId === APP_ID && app.terminate(),
    dumpWindows: () => `mCurrentFocus=Window{1 u0 ${app.state.screen === "home" ? LAUNCHER : APP_ID}/.Main}`,
    goToHome: () => app.goHome(),
    /** Like appium-adb, this reports no error for a permission that is unknown or cannot be granted. */
    grantPermissions(appId, permissions) {
      for (const name of permissions) if (GRANTABLE.includes(name)) granted.add(name);
      app.state.granted = [appId, ...granted];
    },
    getReqPermissions: () => REQUESTED,
    getGrantedPermissions: () => [...granted],
    getLogcatLogs: () => logcat(app),
    /** The driver lists web views from the device's sockets, and there are none. */
    shell(command) {
      if (command.join(" ") === "cat /proc/net/unix") return "";
      if (command[0] === "dumpsys") return "";
      if (command[0] === "date") return `${new Date().toISOString().slice(0, 19)}+0000`;
      throw new Error(`There is no shell to run ${command.join(" ")}`);
    },
  };
}
