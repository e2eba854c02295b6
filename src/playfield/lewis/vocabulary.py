"""The words, the attributes of objects and the signals. They are the same in every episode."""

from itertools import product

from playfield.shuffling import shuffled

# The default 32 share their first letter, last letter and length, so none of these tells a
# receiver anything.
_ALIKE = """
snake stone spade spice stove scale shore slate slope smoke space spine spire spore stage skate
sauce sieve slice slide slime smile scone store suite swine scene shade spike suede siege snipe
"""
_OTHERS = """
acorn anchor ankle ant apple apron arch arrow attic axle bacon badge badger bag bagel balloon
bamboo banana banjo barley barn barrel basil basket bat beach bead beak bean bear beard beaver bed
bee beetle bell belt bench berry bicycle biscuit bison blanket boat bolt bone bonnet book boot
bottle boulder bowl bracelet branch bread brick bridge brook broom brush bubble bucket buckle bugle
bull bus bush butter button cabbage cabin cable cactus cage cake camel camera canal candle cannon
canoe canyon cape carpet carrot cart castle cat cave cedar celery cellar cello chain chair chalk
chapel cheese cherry chest chicken chimney chin chisel cider clam clay cliff cloak clock cloud
clover coal coat cobra cocoa coconut coffee coin collar comb comet compass cookie copper coral cork
corn cottage cotton couch cow crab cradle crane crater crayon cream cricket crow crown crumb
crystal cup curtain cushion dagger daisy deer desert desk diamond dish ditch dock dog doll dolphin
dome donkey door dough dove dragon drawer dress drill drum duck dune dust eagle ear easel eel egg
elbow elephant elk elm ember engine envelope eraser falcon fan farm feather fence fern ferret ferry
fiddle field fig finch finger fire fish flag flame flask flour flower flute foam fog forest fork
fossil fountain frog frost funnel furnace garage garden garlic gate gecko geyser ginger giraffe
glacier glass globe glove glue goat gold goose gorilla grape grass gravel guitar gull hammer
hammock hamster harbor harp hat hawk hay hazel heart hedge heel helmet hen heron hill hinge hive
honey hood hoof hook horn horse hose hut ice igloo ink iron island ivory ivy jacket jaguar jam jar
jelly jewel jug juice jungle kayak kettle key kitchen kite kitten knee knife knot koala lace ladder
ladle lagoon lake lamb lamp lantern lark lava lawn leaf leather leek lemon lens lentil leopard
lettuce lever library lid lily lime lion lizard llama lobster lock log loom lotus magnet mango map
maple marble market marsh mask mast meadow medal melon milk mill mint mirror mitten mole monkey
moon moose mop moss moth mountain mouse mud muffin mug mule museum mushroom mustard nail napkin
necklace needle nest net newt noodle nose nut oak oar oasis oat ocean octopus olive onion orchard
orchid organ ostrich otter oven owl oyster paddle palace palm pan panda paper parcel parrot pasta
peach peanut pear pearl pebble pedal pelican pen pencil penguin pepper piano pickle pie pier pig
pigeon pillow pine pipe planet plank plate plum pocket pond pony poppy porch potato pretzel prism
pudding puddle pulley pump pumpkin puppet purse rabbit raccoon radio radish raft rain raisin rake
raven razor reed reef ribbon rice ring river road robe robin rocket roof root rope rose ruby rudder
rug ruler saddle sail salad salmon salt sand sandal scarf school seal seed shark sheep shelf shell
shield ship shirt shoe shovel shrimp silk silver sink skirt sled sleeve snail snow soap sock sofa
soup sparrow spear spider spinach sponge spoon squid squirrel stamp star statue steam stool storm
straw stream sugar sun swamp swan sword syrup table tail tea teapot temple tent thimble thistle
thorn thread throne thumb ticket tiger tile toad toast tomato tooth torch towel tower tractor train
tray tree trophy trout truck trumpet trunk tulip tuna tunnel turkey turnip turtle twig umbrella
uniform urn wagon wall wallet walnut walrus wand wasp watch water weasel web whale wheat wheel
whistle willow window wing wire wolf wool worm wren wrench yacht yak yarn yeast yogurt yolk
"""
WORDS = (*_ALIKE.split(), *shuffled(_OTHERS.split(), "lewis words"))[:512]

# An object takes one value from each of the last `num_attributes` rows, as in "red cube".
ATTRIBUTES = tuple(
    tuple(row.split())
    for row in (
        "tiny huge tall short wide narrow thick thin long flat heavy light deep hollow bent curved",
        "new old wet dry hot cold clean dirty shiny dull smooth rough soft hard cracked sticky",
        "wooden glass steel paper clay rubber woolen plastic copper marble wax leather silk tin "
        "cork bronze",
        "red blue green yellow black white purple orange pink brown gray teal gold silver beige "
        "maroon",
        "cube ball cone ring star disk rod arch wedge prism spiral cross bowl tube dome pyramid",
    )
)
MAX_VALUES = 16

# All of one length. None starts as any word starts, or ends as any word ends.
SIGNAL_LENGTH = 5
_SPELLINGS = product("qvz", "aeiou", "bdfklmnprt", "aeiou", "jv")
SIGNALS = tuple(shuffled(list(map("".join, _SPELLINGS)), "lewis signals")[:512])
