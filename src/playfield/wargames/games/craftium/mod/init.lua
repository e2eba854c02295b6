-- Builds the world of plan.json, and then runs one server step for each order from Python.
local folder = core.get_worldpath()
task = {plan = core.parse_json(assert(io.open(folder .. "/plan.json")):read("*a"))}
local plan = task.plan
for _, part in ipairs({"blocks", "creatures"}) do
    dofile(core.get_modpath("task") .. "/" .. part .. ".lua")
end

local LOW, HIGH = vector.new(-32, -32, -32), vector.new(47, 15, 47)
local MORNING, DAY_SECONDS = 0.4, 1200
local NEARBY = vector.new(3, 3, 3)
local spawn = vector.new(plan.spawn[1], plan.spawn[2] - 0.5, plan.spawn[3])
local orders, reports, built
local populated, seconds, messages = false, 0, 0

local function build()
    local map = VoxelManip(LOW, HIGH)
    local area, nodes = VoxelArea(map:get_emerged_area()), map:get_data()
    for _, box in ipairs(plan.boxes) do
        local low, high, kind = unpack(box)
        local id = core.get_content_id(kind == "air" and kind or "task:" .. kind)
        for index in area:iter(low[1], low[2], low[3], high[1], high[2], high[3]) do
            nodes[index] = id
        end
    end
    map:set_data(nodes)
    map:write_to_map(true)
    built = true
end

core.after(0, core.emerge_area, LOW, HIGH, function(_, _, left)
    if left == 0 then core.after(0, build) end
end)

local function place(player)
    player:set_pos(spawn)
    player:set_look_horizontal(plan.yaw)
    player:set_look_vertical(0)
end

core.register_on_joinplayer(function(player)
    core.set_player_privs(player:get_player_name(), {interact = true})
    player:hud_set_flags({chat = false, minimap = false, basic_debug = false})
    player:hud_set_hotbar_itemcount(5)
    player:set_inventory_formspec("")
    player:set_physics_override({gravity = 0})
    player:get_inventory():set_stack("main", 1, plan.tool ~= "" and "task:" .. plan.tool or "")
    core.set_timeofday(MORNING)
    place(player)
end)

local function count_message()
    messages = messages + 1
    return true
end
core.register_on_chat_message(count_message)
core.register_on_chatcommand(count_message)
core.register_on_player_receive_fields(count_message)

local function open(player)
    for x = -2, 2 do for y = -2, 1 do for z = -2, 2 do
        core.forceload_block(vector.new(x, y, z) * 16, true, -1)
        player:send_mapblock(vector.new(x, y, z))
    end end end
    place(player)
    orders = assert(io.open(folder .. "/orders"))
    reports = assert(io.open(folder .. "/reports", "w"))
    assert(io.open(folder .. "/ready", "w")):close()
end

local function list(v) return {v.x, v.y, v.z} end

local function report(player, dtime)
    local here = player:get_pos()
    local middle = vector.round(here)
    local air = core.find_nodes_in_area(middle - NEARBY, middle + NEARBY, {"air", "task:glow"})
    local state = {
        ["player.position"] = list(here),
        ["player.velocity"] = list(player:get_velocity()),
        ["player.yaw"] = math.deg(player:get_look_horizontal()),
        ["player.pitch"] = math.deg(player:get_look_vertical()),
        ["player.distance"] = math.hypot(here.x - spawn.x, here.z - spawn.z),
        ["player.health"] = player:get_hp(),
        ["player.stage"] = task.stage,
        ["player.kills"] = task.kills,
        ["player.messages"] = messages,
        ["player.privileges"] = core.privs_to_string(core.get_player_privs("singleplayer")),
        ["voxel.nonzero_nodes"] = 7 ^ 3 - #air,
        mt_dtime = dtime,
        mt_time = seconds,
    }
    for kind, count in pairs(task.dug) do state["dug." .. kind] = count end
    for kind, count in pairs(task.killed) do state["killed." .. kind] = count end
    local count, nearest = task.monsters(here)
    state["monsters.count"], state["monsters.nearest"] = count, nearest and list(nearest) or false
    -- Luanti writes every number as a float.
    return (core.write_json(state):gsub("%.0([,}%]])", "%1"))
end

local order
core.register_globalstep(function(dtime)
    local player = core.get_player_by_name("singleplayer")
    if not (player and built) then return end
    if not orders then open(player) end
    if order == "begin" then
        player:set_physics_override({gravity = 1})
    elseif order == "play" then
        seconds = seconds + dtime
        task.move_creatures(player)
        if plan.track[1] then core.set_timeofday((MORNING + seconds / DAY_SECONDS) % 1) end
    elseif order == "wait" and not populated then
        populated = true
        task.next_round()
    end
    reports:write(report(player, dtime), "\n")
    reports:flush()
    order = assert(orders:read("*l"))
end)
