"""What a mission needs, or counts as success, beyond what the header of its file says."""

UNPLAYABLE = {
    "neutral/dts_02": "Its script stops with an error: it names a star system that 0.8.2 lacks.",
    "pirate/fake_id": "It is a disguise that lasts until it is found out: nothing wins it.",
}

# The game starts these in space, from a chance meeting.
IN_FLIGHT = {
    "baron/baron_baron",
    "dvaered/dv_antiflf01",
    "flf/flf_pre01",
    "neutral/kidnapped/traffic_00",
    "neutral/spacefamily",
    "shadow/darkshadow",
    "shadow/shadowvigil",
    "sirius/achack/achack04",
    "tutorial/tutorial",
}

SHIPS = {
    "neutral/drunkard": "Pacifier",
    "dvaered/championship": "Lancelot",
    "neutral/race1": "Llama",
    "neutral/race2": "Llama",
    "shark/sh00_ancestorkill": "Shark",
    "sirius/achack/achack02": "Lancelot",
}
OUTFITS = {"neutral/crimelord": ["Medium Fuel Pod"]}

PLANETS = {
    "dvaered/assault_on_unicorn": "Rhaana",
    "dvaered/dv_antiflf01": "Anecu",
    "dvaered/dv_rehab": "Semper",
    "empire/emp_rehab": "Anecu",
    "neutral/commodity_run": "Rhaana",
    "neutral/crimelord": "Buritt",
    "neutral/dts_00": "Halir",
    "neutral/dts_01": "Halir",
    "neutral/kidnapped/traffic_00": "Antica",
    "neutral/oldwoman": "Buritt",
    "neutral/runaway/runaway_cynthia": "Halir",
    "neutral/runaway/runaway_search": "Zhiru",
    "pirate/empbounty_dead": "Darkshed",
    "pirate/hitman": "Darkshed",
    "pirate/hitman2": "Darkshed",
    "pirate/pir_ship_stealing": "Vorca",
    "pirate/pirate_commodity_run": "Efferey",
    "shadow/shadowrun": "Donnar",
    "sirius/achack/achack02": "Adrian",
    "sirius/achack/achack04": "Arashu",
    "soromid/comingout/srm_comingout3": "Crow",
    "soromid/comingout/srm_comingout5": "Mendez",
    "trader/trader_escort": "Darkshed",
    "tutorial/tutorial": "Em 1",
    "zalek/neburesearch/neburesearch_02": "Halir",
}

# By the start of a script's path: what earlier missions would have left.
VARIABLES: dict[str, dict[str, bool | int | str]] = {
    "dvaered/dv_antiflf": {"flfbase_sysname": "Sigur"},
    "empire/collective/ec04": {"emp_commando": 0},
    "flf/": {"flfbase_sysname": "Sigur"},
    "sirius/heretic/": {"heretic_misn_tracker": 1},
}
STANDINGS = {
    "trader/trader_rehab": {"Traders Guild": -5},
    "empire/collective/": {"Empire": 10},
    "empire/shipping/": {"Empire": 10},
    "flf/flf_pre01": {"FLF": 5},
    "shark/sh05": {"FLF": 5},
    "shark/sh06": {"FLF": 5},
}

# Some scripts tell the game that they are done when they have failed, so as not to be offered
# again. For each, Lua over the script's own variables that holds only on success, where `caller`
# is the function that ends the mission, and `said` the last text that it showed.
SUCCESS = {
    "dvaered/championship": "level == 5",
    "dvaered/dv_antiflf01": 'planet.cur():faction() == faction.get("Dvaered")',
    "empire/collective/ec00": "caller == land",
    "empire/collective/ec05": 'var.peek("trinity") == false',
    "empire/collective/ec06": "caller == land",
    "neutral/diy-nerds": "caller == nerds_land3",
    "neutral/dts_00": "victory == true",
    "neutral/dts_01": "victory == true",
    "neutral/reynir": "not misn_bleeding",
    "neutral/teenager": "caller == land",
    "shadow/shadowrun": "shadowrun == 3",
    "trader/anxiousmerchant": "intime",
    "zalek/neburesearch/neburesearch_03": "said ~= run_text",
}
