"""The files that make the stock client a player's seat and nothing more."""

from pathlib import Path
from xml.etree import ElementTree

_MENUS = "usr/share/games/freeciv/gtk3.22_menus.xml"
# Options, saving, leaving and quitting are all in the Game menu.
_CLOSED = {
    "MENU_GAME",
    "EDIT_MODE",
    "RECALC_BORDERS",
    "TOGGLE_FOG",
    "SCENARIO_PROPERTIES",
    "SAVE_SCENARIO",
    "CLIENT_LUA_SCRIPT",
    "FULL_SCREEN",
    "HELP_ABOUT",
}

OPTIONS = """[client]
version="3.1.4"
migration_gtk3_22_from_gtk3=TRUE
save_options_on_exit=FALSE
heartbeat_enabled=FALSE
smooth_move_unit_msec=0
smooth_center_slide_msec=0
smooth_combat_step_msec=0
ask_city_name=FALSE
popup_new_cities=FALSE
autoaccept_tileset_suggestion=TRUE
autoaccept_soundset_suggestion=TRUE
autoaccept_musicset_suggestion=TRUE
gui_gtk3_22_show_chat_message_time=FALSE
gui_gtk3_22_small_display_layout=TRUE
gui_gtk3_22_message_chat_location="MERGED"
gui_gtk3_22_citydlg_xsize=1000
gui_gtk3_22_citydlg_ysize=600

; A scenario's messages go to the message list, and not to dialogs.
[messages]
count=1
event0.name="E_SCRIPT"
event0.where=3
"""

# X stamps clicks with real time, so a double click must not depend on it.
GTK_SETTINGS = """[Settings]
gtk-double-click-time=2000000000
gtk-enable-animations=false
gtk-cursor-blink=false
"""


def menus(root: Path) -> str:
    """The game's menus without the closed items, whose shortcuts go with them."""
    # GTK lets an id hold a bare "<", which XML doesn't.
    interface = ElementTree.fromstring((root / _MENUS).read_text().replace('"<', '"&lt;'))
    for parent in list(interface.iter("object")):
        for child in parent.findall("child"):
            if any(item.get("id") in _CLOSED for item in child):
                parent.remove(child)
    return ElementTree.tostring(interface, "unicode")
