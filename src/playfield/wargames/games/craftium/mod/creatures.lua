-- Monsters and animals. They move by ticks and by the seed, and Luanti's entities only show them.
local plan = task.plan
local random = PcgRandom(plan.seed)
local SIGHT, BITE_REACH = 9, 1.3
local TICKS_A_SECOND, BITE_TICKS, HURT_TICKS = 20, 30, 7

local function legs(body, top, spread, rows)
    for _, z in ipairs(rows) do
        for _, x in ipairs({-spread, spread}) do
            table.insert(body, {x - 0.05, -0.5, z - 0.05, x + 0.05, top, z + 0.05})
        end
    end
    return body
end

-- Boxes in a unit cube, the height in blocks, and the row of the eyes in a face of 16 pixels.
local BLOB = {{{-0.45, -0.5, -0.45, 0.45, 0.1, 0.45}, {-0.3, 0.1, -0.3, 0.3, 0.3, 0.3}}, 1, 7}
local CRAWLER = {legs({
    {-0.25, -0.25, -0.45, 0.25, 0.25, 0.15}, {-0.2, -0.2, 0.15, 0.2, 0.2, 0.5},
    {-0.5, -0.1, -0.35, 0.5, -0.03, -0.25}, {-0.5, -0.1, -0.15, 0.5, -0.03, -0.05},
    {-0.5, -0.1, 0.05, 0.5, -0.03, 0.15},
}, -0.1, 0.45, {-0.3, -0.1, 0.1}), 1.1, 6}
local BEAST = {legs({
    {-0.25, -0.2, -0.5, 0.25, 0.25, 0.25}, {-0.2, 0.1, 0.2, 0.2, 0.5, 0.5},
}, -0.2, 0.18, {-0.4, 0.15}), 1, 2}
local BIPED = {legs({
    {-0.25, -0.15, -0.08, 0.25, 0.22, 0.08}, {-0.14, 0.22, -0.12, 0.14, 0.5, 0.12},
}, -0.15, 0.08, {0}), 1.8, 1}

-- Shape, colour, health, blocks a second, and the damage of a bite. The player walks at 4.
local KINDS = {
    slime = {BLOB, "#5c4", 6, 1.2, 1},
    spider = {CRAWLER, "#322", 12, 2, 1},
    golem = {BIPED, "#a63", 18, 1.4, 2},
    wraith = {BIPED, "#a3e", 24, 2.2, 3},
    zombie = {BIPED, "#374", 10, 1.4, 1},
    skeleton = {BIPED, "#ddc", 12, 1.8, 2},
    cave_spider = {CRAWLER, "#146", 16, 2.4, 2},
    chicken = {BEAST, "#fd5", 2, 0.8},
    sheep = {BEAST, "#eee", 4, 0.8},
    pig = {BEAST, "#f9a", 6, 0.8},
    cow = {BEAST, "#642", 8, 0.8},
}
local alive, round = {}, 0
task.kills, task.killed = 0, {}

for name, kind in pairs(KINDS) do
    local shape, colour, _, _, bite = unpack(kind)
    local skin = "[fill:16x16:" .. colour
    local face = skin
    for _, x in ipairs({6, 9}) do
        face = ("%s^[fill:1x2:%d,%d:%s"):format(face, x, shape[3], bite and "#f00" or "#000")
    end
    core.register_node("task:" .. name, {
        drawtype = "nodebox", node_box = {type = "fixed", fixed = shape[1]},
        tiles = {skin, skin, skin, skin, face, face},
    })
    task.killed[name] = 0
end

local function die(creature)
    task.kills, task.killed[creature.kind] = task.kills + 1, task.killed[creature.kind] + 1
    table.remove(alive, table.indexof(alive, creature))
    creature.object:remove()
end

core.register_entity("task:creature", {
    initial_properties = {visual = "wielditem", static_save = false, glow = 6},
    on_punch = function(self, _, _, tool)
        if self.hurt > 0 or self.health <= 0 then return true end
        self.health, self.hurt = self.health - (tool.damage_groups.fleshy or 1), HURT_TICKS
        if self.health <= 0 then die(self) end
        return true
    end,
})

function task.next_round()
    round = round + 1
    for _, entry in ipairs(plan.rounds[round] or {}) do
        local name, feet = entry[1], vector.new(unpack(entry[2]))
        local shape, _, health, speed, bite = unpack(KINDS[name])
        local size = shape[2]
        local object = core.add_entity(feet:offset(0, size / 2 - 0.5, 0), "task:creature")
        object:set_armor_groups({immortal = 1})
        object:set_properties({
            wield_item = "task:" .. name, visual_size = vector.new(1, 1, 1) * (size / 1.5),
            selectionbox = {-0.5, -size / 2, -0.5, 0.5, size / 2, 0.5},
        })
        local creature = object:get_luaentity()
        for key, value in pairs({
            kind = name, feet = feet, size = size, health = health, bite = bite, hurt = 0,
            stride = speed * plan.ferocity / TICKS_A_SECOND, bite_in = BITE_TICKS / 2, turn_in = 0,
        }) do creature[key] = value end
        table.insert(alive, creature)
    end
end

local function solid(place)
    local node = core.get_node(place).name
    return node == "ignore" or core.registered_nodes[node].walkable
end

local function crowded(creature, place)
    for _, other in ipairs(alive) do
        local gap = other ~= creature and place:distance(other.feet)
        if gap and gap < 0.8 and gap < creature.feet:distance(other.feet) then return true end
    end
end

local function walk(creature, way)
    for _, step in ipairs({vector.new(way.x, 0, 0), vector.new(0, 0, way.z)}) do
        local place = creature.feet + step
        local nose = place + step:normalize() * 0.4
        if solid(place) then place.y = place.y + 1 end
        if not (solid(nose:offset(0, 1, 0)) or solid(place) or crowded(creature, place)) then
            creature.feet = place
        end
    end
    creature.object:set_yaw(core.dir_to_yaw(way))
end

local function sees(creature, target)
    return not Raycast(creature.feet, target:offset(0, 1, 0), false, false):next()
end

local function act(creature, player, target)
    local gap = creature.feet:distance(target)
    if creature.bite and gap < SIGHT and sees(creature, target) then
        if gap > BITE_REACH then
            local way = target - creature.feet
            return walk(creature, vector.new(way.x, 0, way.z):normalize() * creature.stride)
        end
        creature.bite_in = creature.bite_in - plan.ferocity
        if creature.bite_in <= 0 then
            creature.bite_in = BITE_TICKS
            player:set_hp(player:get_hp() - creature.bite)
        end
    elseif gap < 2 * SIGHT then
        creature.turn_in = creature.turn_in - 1
        if creature.turn_in <= 0 then
            creature.turn_in = random:next(20, 60)
            creature.way = core.yaw_to_dir(math.rad(random:next(0, 359))) * (creature.stride / 2)
        end
        walk(creature, creature.way)
    end
end

function task.move_creatures(player)
    if #alive == 0 and plan.rounds[round + 1] then task.next_round() end
    local target = player:get_pos():offset(0, 0.5, 0)
    for _, creature in ipairs(alive) do
        local before, height = creature.feet, creature.size / 2 - 0.5
        if creature.hurt > 0 then
            -- A hit stuns it, and it ducks to show that.
            creature.hurt = creature.hurt - 1
            height, before = height - 0.04 * creature.hurt, nil
        else
            act(creature, player, target)
        end
        local below = creature.feet:offset(0, -1, 0)
        if not solid(below) then creature.feet = below end
        if creature.feet ~= before then creature.object:set_pos(creature.feet:offset(0, height, 0)) end
    end
end

-- How many are alive, and the middle of the nearest.
function task.monsters(here)
    local count, nearest = 0, nil
    for _, creature in ipairs(alive) do
        if creature.bite then
            local middle = creature.feet:offset(0, creature.size / 2 - 0.5, 0)
            count = count + 1
            if not nearest or here:distance(middle) < here:distance(nearest) then nearest = middle end
        end
    end
    return count, nearest
end
