"""The levels that mission ids name. The ids follow a later release, which renamed many."""

from typing import NamedTuple


class Level(NamedTuple):
    file: str
    title: str
    # On hard: twice the level's own target time, and at least two minutes.
    seconds: int


LEVELS = {
    "bonus1.all-that-glistens": Level("bonus2/level23", "All That Glistens Is Not Gold", 120),
    "bonus1.another-cold-day": Level("bonus3/another_cold_day", "Another cold day", 120),
    "bonus1.area-42": Level("bonus1/bonus-level5", "Area 42", 300),
    "bonus1.bonus-dias": Level("bonus1/bonus-level1", "Bonus Dias!", 120),
    "bonus1.castle-in-sky": Level("bonus2/level8", "Castle in the Sky", 190),
    "bonus1.cave-of-mirrors": Level("bonus1/wansti-level2", "Cave Of Mirrors", 180),
    "bonus1.end-of-ice-age": Level("bonus2/level19", "End Of The Ice Age", 150),
    "bonus1.fire-in-the-sky": Level("bonus1/matr1x-level3", "Fire In The Sky", 130),
    "bonus1.fjerd": Level("bonus2/level10", "fjerd", 120),
    "bonus1.flanders-ice-field": Level("bonus2/level7", "In Flanders Ice Field", 180),
    "bonus1.high-gravity": Level("bonus2/level25", "High Gravity", 120),
    "bonus1.lies": Level("bonus1/abednego-level3", "Lies!", 220),
    "bonus1.luft-airship": Level("bonus2/level16", "Luft Airship", 130),
    "bonus1.mario": Level("bonus2/level1", "Mario's Supposed to Deal With This...", 600),
    "bonus1.maze-in-sky": Level("bonus1/wansti-level3", "A Maze In The Sky", 360),
    "bonus1.noloks-party-pit": Level("bonus2/level21", "Nolok's Party Pit", 120),
    "bonus1.pipe-down-over-there": Level("bonus1/matr1x-level1", "Pipe Down Over There", 150),
    "bonus1.semi-frozen": Level("bonus1/wansti-level1", "Semi-Frozen", 300),
    "bonus1.snowmans-land": Level("bonus4/SnowMansLand", "SnowMan's Land", 160),
    "bonus1.snowy-sunset": Level("bonus4/Snowy_Sunset", "Snowy Sunset", 120),
    "bonus1.tip-of-iceberg": Level("bonus1/wansti-level5", "Tip Of The Iceberg", 300),
    "bonus1.train-leaves-in-one-minute": Level(
        "bonus1/abednego-level4", "Train Leaves in One Minute", 120
    ),
    "bonus1.where-everything-possible": Level(
        "bonus2/level17", "...Where Everything Is Possible", 120
    ),
    "revenge_in_redmond.antarctica": Level("revenge_in_redmond/antarctica", "Antarctica 1", 120),
    "revenge_in_redmond.get-to-choppa": Level(
        "revenge_in_redmond/get_to_choppa", "Get to da Choppa!", 120
    ),
    "revenge_in_redmond.long-office-nights": Level(
        "revenge_in_redmond/long_office_nights", "Long Office Nights", 166
    ),
    "revenge_in_redmond.redmond-headquarters": Level(
        "revenge_in_redmond/redmond_headquarters", "Redmond Headquarters", 132
    ),
    "revenge_in_redmond.where-my-super-cape": Level(
        "revenge_in_redmond/where_my_super_cape", "Where Is My Super Cape?", 120
    ),
    "revenge_in_redmond.who-is-gown": Level(
        "revenge_in_redmond/who_is_dawn", "Who Is This Dawn?", 120
    ),
    "world1.23rd-airborne": Level("world1/23rd_airborne", "23rd Airborne", 120),
    "world1.above-arctic-skies": Level("world1/above_arctic_skies", "Above the Arctic Skies", 120),
    "world1.between-glaciers": Level("world1/between_glaciers", "Between Two Glaciers", 160),
    "world1.castle-of-nolok": Level("world1/castle_of_nolok", "The Castle of Nolok", 170),
    "world1.crystal-mine": Level("world1/crystal_mine", "The Crystal Mine", 450),
    "world1.end-of-tunnel": Level("world1/end_of_tunnel", "End of the Tunnel", 176),
    "world1.entrance-cave": Level("world1/entrance_cave", "Entrance to the Cave", 164),
    "world1.fork-in-the-road": Level("world1/fork_in_the_road", "A Fork in the Road", 120),
    "world1.frosted-fields": Level("world1/frosted_fields", "The Frosted Fields", 120),
    "world1.ice-in-the-hole": Level("world1/ice_in_the_hole", "Ice in the Hole", 254),
    "world1.into-stars": Level("world1/into_stars", "Into the Stars", 130),
    "world1.journey-begins": Level("world1/journey_begins", "The Journey Begins", 120),
    "world1.living-inside-fridge": Level("world1/living_inside_fridge", "Living in a Fridge", 186),
    "world1.more-snowballs": Level("world1/more_snowballs", "Oh No! More Snowballs!", 120),
    "world1.night-chill": Level("world1/night_chill", "Night Chill", 120),
    "world1.or-just-me": Level("world1/or_just_me", "...Or Is It Just Me?", 150),
    "world1.path-in-clouds": Level("world1/path_in_the_clouds", "A Path in the Clouds", 180),
    "world1.shattered-bridge": Level("world1/shattered_bridge", "The Shattered Bridge", 130),
    "world1.somewhat-smaller-bath": Level(
        "world1/somewhat_smaller_bath", "The Somewhat Smaller Bath", 120
    ),
    "world1.stone-cold": Level("world1/stone_cold", "Stone Cold", 120),
    "world1.under-the-ice": Level("world1/under_the_ice", "Under the Ice", 160),
    "world1.welcome-antarctica": Level("world1/welcome_antarctica", "Welcome to Antarctica", 120),
    "world1.yeti-boss": Level("world1/yeti_boss", "No More Mr. Ice Guy", 300),
    "world2.ancient-ruin": Level("world2/ancient_ruins", "Ancient Ruins", 426),
    "world2.bouncy-coils": Level("world2/bouncy_coils", "Bouncy Coils", 300),
    "world2.collapse-imminent": Level("bonus1/wansti-level4", "Collapse Imminent!", 150),
    "world2.crumbling-path": Level("world2/crumbling_path", "Crumbling Path", 256),
    "world2.find-bigger-fish": Level("world2/find_big_fish", "Find the Bigger Fish!", 124),
    "world2.ghosttree-boss": Level("world2/ghosttrees_challenges", "Ghosttree's Challenges", 300),
    "world2.going-underground": Level("world2/going_underground", "Going Underground", 120),
    "world2.mouldy-grotto": Level("world2/mouldy_grotto", "A Mouldy Grotto", 186),
    "world2.owls-skydive-commando": Level(
        "world2/owls_skydive_commando", "Owls' Skydive Commando", 220
    ),
    "world2.penguin-on-tree": Level(
        "world2/penguin_grow_trees", "Penguins don't grow on Trees", 190
    ),
    "world2.shocking": Level("world2/shocking", "Shocking", 180),
    "world2.through-dark": Level("world2/through_dark", "Through the Dark", 270),
    "world2.tux-builder": Level("world2/tux_builder", "Tux the Builder", 336),
    "world2.welcome-forest": Level("world2/welcome_forest", "Welcome to the Forest", 120),
    "world2.wooden-roots": Level("world2/wooden_roots", "Wooden Roots", 144),
}

CUTSCENES = (
    "revenge_in_redmond.intro",
    "revenge_in_redmond.outro",
    "world1.castle-cutscene",
    "world1.intro",
    "world1.yeti-cutscene",
    "world1.yetiwin-cutscene",
    "world2.corrupted-cutscene",
    "world2.forest-intro",
    "world2.ghosttree-cutscene",
    "world2.ghosttreewin-cutscene",
)

NOT_IN_RELEASE = (
    "bonus1.crumbel-cavern",
    "bonus1.ice-test",
    "bonus1.let-us-snow",
    "bonus1.mysterious-house-of-ice",
    "bonus1.penguins-cant-fly",
    "bonus1.refisherator",
    "bonus1.snow-bowling",
    "world1.antarctic-outpost",
    "world1.bouncy-mountainside",
    "world1.deep-dive-chill",
    "world1.slippery-slide",
    "world2.cave-patrol",
    "world2.drop-ball",
    "world2.entangled-roots",
    "world2.flooded-chambers",
    "world2.floral-blossom",
    "world2.granito-village",
    "world2.hollow-earth",
    "world2.home-dead-home",
    "world2.lost-sanctuary",
    "world2.mount-crushmore",
    "world2.rock-roll",
    "world2.root-for-you",
    "world2.rooted-tower",
    "world2.shallow-green",
    "world2.square-root-agony",
    "world2.sticks-stones",
    "world2.striking-wood",
    "world2.three-sheets-wind",
    "world2.worse-salmonella",
)
