-- Blocks and tools, with Minetest Game's textures, and the open world's track of tools.
local track = task.plan.track
task.dug, task.stage = {tree = 0, stone = 0, iron = 0, diamond = 0}, 0

local function block(name, tiles, extra)
    local definition = extra or {}
    definition.tiles = type(tiles) == "table" and tiles or {tiles}
    definition.drop = track[1] and definition.drop or ""
    definition.description = name
    core.register_node("task:" .. name, definition)
end

local function light(drawtype, level)
    return {
        drawtype = drawtype, light_source = level, paramtype = "light",
        walkable = false, pointable = false, sunlight_propagates = true,
    }
end

-- With no group, a block can't be dug.
block("rock", "default_desert_stone.png^[colorize:#554:150")
block("gravel", "default_gravel.png")
block("floor", "default_stone_block.png")
block("brick", "default_mossycobble.png")
block("sandstone", "default_sandstone_brick.png")
block("steel", "default_steel_block.png")
block("red", "default_steel_block.png^[multiply:#f01010", {light_source = 12})
block("gem", "default_diamond.png", light("plantlike", 14))
block("torch", "default_torch_on_floor.png", light("plantlike", 13))
block("glow", "blank.png", light("airlike", 13))

local grass = {"default_grass.png", "default_dirt.png", "default_dirt.png^default_grass_side.png"}
local trunk = {"default_tree_top.png", "default_tree_top.png", "default_tree.png"}
-- The forest's ground stays whole, as there is nothing to climb out of a pit with.
local soil = {soft = track[1] and 1}
block("grass", grass, {groups = soil, drop = "task:dirt"})
block("dirt", "default_dirt.png", {groups = soil, drop = "task:dirt"})
block("leaves", "default_leaves_simple.png",
    {groups = {soft = 1}, paramtype = "light", sunlight_propagates = true})
-- What counts for a task drops another block, so placing it and digging again earns nothing.
block("tree", trunk, {groups = {wood = 1}, drop = "task:planks"})
block("planks", "default_wood.png", {groups = {wood = 1}, drop = "task:planks"})
block("stone", "default_stone.png", {groups = {rock = 1}, drop = "task:cobble"})
block("cobble", "default_cobble.png", {groups = {rock = 1}, drop = "task:cobble"})
block("iron", "default_stone.png^default_mineral_iron.png", {groups = {rock = 2}})
block("diamond", "default_stone.png^default_mineral_diamond.png", {groups = {rock = 3}})

local function abilities(damage, wood_seconds, rock_seconds)
    return {
        damage_groups = {fleshy = damage},
        groupcaps = {
            soft = {times = {0.5}, uses = 0},
            wood = {times = {wood_seconds}, uses = 0},
            rock = {times = rock_seconds or {}, uses = 0},
        },
    }
end

core.override_item("", {
    wield_image = "wieldhand.png", wield_scale = vector.new(1, 1, 2.5),
    tool_capabilities = abilities(1, 2.5),
})
local MATERIALS = {"wood", "stone", "steel", "diamond"}
for grade, material in ipairs(MATERIALS) do
    local rock_seconds = {}
    for hardness = 1, math.min(grade, 3) do rock_seconds[hardness] = 1.5 * hardness / grade end
    for kind, capabilities in pairs({
        sword = abilities(2 * grade, 2.5),
        pick = abilities(2, 2.5, rock_seconds),
        axe = abilities(3, 2.4 / grade),
    }) do
        core.register_tool("task:" .. kind .. "_" .. material, {
            inventory_image = "default_tool_" .. material .. kind .. ".png",
            tool_capabilities = capabilities,
        })
    end
end

-- Slots 1 to 3 are kept for tools, and blocks go into 4 and 5.
function core.handle_node_drops(_, drops, player)
    local inventory = player:get_inventory()
    for _, drop in ipairs(drops) do
        for slot = 4, 5 do
            local stack = inventory:get_stack("main", slot)
            drop = stack:add_item(drop)
            inventory:set_stack("main", slot, stack)
        end
    end
end

core.register_on_dignode(function(_, node, player)
    local kind = node.name:sub(#"task:" + 1)
    if not task.dug[kind] then return end
    task.dug[kind] = task.dug[kind] + 1
    local goal = track[task.stage + 1]
    if not (goal and task.dug[goal[1]] >= goal[2]) then return end
    task.stage = task.stage + 1
    for slot, tool in ipairs({"sword", "pick", task.stage >= 3 and "axe" or nil}) do
        local name = "task:" .. tool .. "_" .. MATERIALS[task.stage]
        player:get_inventory():set_stack("main", slot, name)
    end
end)
