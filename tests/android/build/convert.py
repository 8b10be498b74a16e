"""Usage: convert.py APK FOLDER. Writes the server's classes, and their resources, as a JVM can load them."""
import sys
import zipfile
from pathlib import Path

from enjarify import mutf8, parsedex
from enjarify.jvm import writeclass
from enjarify.jvm.optimization import options

# The rest of the APK is unused here, or comes from pom.xml.
KEPT = ("io/appium/", "androidx/test/uiautomator/", "org/eclipse/", "java_cup/runtime/", "net/gcardone/")


def write(name, data):
    path = Path(sys.argv[2], name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


with zipfile.ZipFile(sys.argv[1]) as apk:
    for entry in apk.namelist():
        if entry.startswith(KEPT):
            write(entry, apk.read(entry))
        elif entry.endswith(".dex"):
            for dex_class in parsedex.DexFile(apk.read(entry)).classes:
                name = mutf8.decode(dex_class.name)
                if name.startswith(KEPT):
                    write(name + ".class", writeclass.toClassFile(dex_class, options.NONE))
