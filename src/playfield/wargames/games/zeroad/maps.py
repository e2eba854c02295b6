"""The maps that mission ids name, by their files."""

SCENARIOS = """
_default arcadia azure_coast_2p azure_coast_4p azure_coast_8p battle_for_the_tiber
belgian_bog_night bridge_demo campaign_test_map campaign_test_map_2_heightmap cinema_demo
combat_demo combat_demo_huge death_canyon_invasion_force demo_trading eire_and_albion fast_oasis
flight_demo gold_rush gorge laconia migration miletus multiplayer_demo necropolis
pathfinding_demo peloponnese polynesia saharan_oases sahel sandbox_athenians sandbox_britons
sandbox_carthaginians sandbox_gauls sandbox_iberians sandbox_macedonians sandbox_ptolemies
sandbox_ptolemies_02 sandbox_seleucids savanna_ravine serengeti ship_combat_demo shipattacks
siwa_oasis temperate_map territory_demo test_foundation the_massacre_of_delphi the_persian_gates
third_macedonian_war treasure_islands tropical_island unit_chasing_test unit_dancing_test
unit_motion_integration_test unit_pushing_test walls walltest we_are_legion
"""
SKIRMISHES = """
acropolis_bay_2p alpine_mountains_3p arabian_oases_2p atlas_valleys_8p bactria_2p barcania_3p
belgian_bog_2p butana_steppe_2p caspian_sea_2pv2p corinthian_isthmus_2p corinthian_isthmus_4p
corsica_and_sardinia_4p crocodilopolis_4p cycladic_archipelago_2p cycladic_archipelago_3p
death_canyon_2p deccan_plateau_2p dueling_cliffs_3pv3p egypt_3pv3p farmland_2p forest_battle_4p
gallic_fields_3p gallic_highlands_2p gambia_river_3p golden_island_2p golden_oasis_2p
greek_acropolis_2p greek_acropolis_night_2p hindu_kush_2p hydaspes_river_4p libyan_oases_4p
libyan_oasis_2p lorraine_plain_2p magadha_2p median_oasis_2p median_oasis_4p
mediterranean_cove_2p miletus_peninsula_2p neareastern_badlands_2p neareastern_badlands_4p
nile_river_4p northern_island_2p nubian_frontier_2p obedska_bog_4p obedska_bog_night_4p
oceanside_2p persian_highlands_4p punjab_2p saharan_oases_2p saharan_oases_4p sahel_4p
sahyadri_buttes_5p savanna_river_2p scythia_4p sicilia_2p sicilia_nomad_2p skirmish_demo_2p
sporades_islands_2p syria_2p tarim_basin_2p tarim_basin_4p team_oasis_2pv2p temperate_roadway_2p
thessalian_plains_4p tuscan_acropolis_4p two_seas_6p vesuvius_6p via_augusta_4p
white_cliffs_of_dover_5p yangtze_2p zagros_mountains_2p
"""

_NO_SIDES = "It is a test map on which the player owns nothing."
_NO_ENEMY = "The map has no enemy to defeat."
UNPLAYABLE = {
    "campaign_test_map": _NO_ENEMY,
    "campaign_test_map_2_heightmap": _NO_SIDES,
    "cinema_demo": "It is a cutscene, which plays itself.",
    "combat_demo_huge": _NO_SIDES,
    "_default": _NO_SIDES,
    "demo_trading": _NO_ENEMY,
    "sandbox_athenians": _NO_ENEMY,
    "sandbox_iberians": _NO_ENEMY,
    "sandbox_macedonians": _NO_ENEMY,
    "temperate_map": _NO_SIDES,
    "test_foundation": _NO_SIDES,
    "unit_chasing_test": _NO_SIDES,
    "unit_dancing_test": _NO_SIDES,
    "unit_motion_integration_test": _NO_SIDES,
    "unit_pushing_test": _NO_SIDES,
}
