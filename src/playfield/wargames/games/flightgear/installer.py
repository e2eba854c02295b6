"""Installs FlightGear, and indexes its airports once, which takes most of a cold start."""

from playfield.wargames.runtime.installer import DebianInstaller

DATA = "usr/share/games/flightgear"
NAVIGATION_INDEX = "/opt/navdata_2020_3.cache"
ENVIRONMENT = {"DBUS_FATAL_WARNINGS": "0", "OSG_THREADING": "SingleThreaded"}
OFFLINE = ("--disable-terrasync", "--disable-real-weather-fetch", "--disable-sound")

_INDEX_AIRPORTS = f"""
mkfifo /tmp/ready
Xvfb -displayfd 1 -screen 0 320x240x24 -nolisten tcp >/tmp/ready &
read number </tmp/ready
DISPLAY=:$number DBUS_FATAL_WARNINGS=0 fgfs {" ".join(OFFLINE)} --aircraft=ufo --airport=PHTO \
  --geometry=64x64 --disable-ai-traffic --disable-splash-screen \
  '--prop:/nasal/playfield/script=fgcommand("exit")' || true
kill $!
mv .fgfs/navdata_2020_3.cache {NAVIGATION_INDEX}
"""

INSTALLER = DebianInstaller("flightgear", ["flightgear"], download_mb=1539, setup=[_INDEX_AIRPORTS])
