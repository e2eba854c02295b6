-- Loaded after the map's own scripts. The session defines US and ENEMIES, which are players' names.
-- It prints a short line in every tick, and the rest once a second and at the end.

local SURVEY_TICKS, REMINDER_TICKS = 25, 250
local BLOCK_CELLS = 4
local PROPS = {
	barb = true, barl = true, brik = true, brl3 = true, cycl = true, fenc = true, sbag = true,
	wood = true, minv = true, minp = true,
}

local us, result, surveyedResult
local enemies, objectives, kinds = {}, {}, {}
local ourHealth, bystanders, blocks = {}, nil, {}
local wounds, collateral, blockCount, ore, oreEarned = 0, 0, 0, 0, 0
local kills = {Units = {count = 0, claimed = 0, lost = 0}, Buildings = {count = 0, claimed = 0, lost = 0}}

local function kindOf(actor)
	local name = actor.Type
	if not kinds[name] then
		local kind = "building"
		if PROPS[name] or name:match("^tc?%d") or name:match("husk") then
			kind = "prop"
		elseif not actor.HasProperty("Health") or not actor.HasProperty("Location") then
			kind = "prop"
		elseif actor.HasProperty("Move") then
			kind = "unit"
		end
		kinds[name] = kind
	end
	return kinds[name], name
end

-- Calls `visit` for each unit and building, and lists them.
local function roster(player, lists, visit)
	for _, actor in ipairs(player.GetActors()) do
		local kind, name = kindOf(actor)
		if kind ~= "prop" then
			local place, health = actor.CenterPosition, actor.Health / actor.MaxHealth
			local list = lists[kind]
			list[#list + 1] = string.format(
				'{"type":"%s","x":%.2f,"y":%.2f,"health":%.3f}',
				name, place.X / 1024, place.Y / 1024, health
			)
			if visit then visit(actor, kind, place, health) end
		end
	end
end

local function visitOurs(actor, kind, place, health)
	local id = tostring(actor)
	wounds = wounds + math.max(0, (ourHealth[id] or health) - health)
	ourHealth[id] = health
	local side = 1024 * BLOCK_CELLS
	local block = math.floor(place.X / side) * 1000 + math.floor(place.Y / side)
	if kind == "unit" and not blocks[block] then
		blocks[block], blockCount = true, blockCount + 1
	end
end

local function isBystander(player)
	for _, enemy in ipairs(enemies) do
		if enemy == player then return false end
	end
	return player ~= us
end

local function surveyBystanders()
	if not bystanders then
		bystanders = {}
		for _, player in ipairs(Player.GetPlayers(isBystander)) do
			for _, actor in ipairs(player.IsNonCombatant and player.GetActors() or {}) do
				if kindOf(actor) == "building" then
					bystanders[#bystanders + 1] = {actor = actor, full = actor.MaxHealth}
				end
			end
		end
	end
	for _, each in ipairs(bystanders) do
		if each.health ~= 0 then
			local health = each.actor.IsDead and 0 or each.actor.Health / each.full
			collateral = collateral + math.max(0, (each.health or health) - health)
			each.health = health
		end
	end
end

local function total(players, read)
	local sum = 0
	for _, player in ipairs(players) do sum = sum + read(player) end
	return sum
end

-- The game's own count takes in friends, so a kill needs an enemy's loss in the same tick.
local function countKills()
	for kind, tally in pairs(kills) do
		local claimed = us[kind .. "Killed"]
		local lost = total(enemies, function(enemy) return enemy[kind .. "Lost"] end)
		tally.count = tally.count + math.min(claimed - tally.claimed, lost - tally.lost)
		tally.claimed, tally.lost = claimed, lost
	end
end

local function quoted(text)
	return '"' .. text:gsub('[%c"\\]', " ") .. '"'
end

local function objectiveState(id)
	return us.IsObjectiveCompleted(id) and "completed" or us.IsObjectiveFailed(id) and "failed" or "open"
end

local function techLevel()
	for _, level in ipairs({"unrestricted", "high", "medium", "low", "infonly"}) do
		if us.HasPrerequisites({"techlevel." .. level}) then return level end
	end
	return "none"
end

local function survey()
	local ours, theirs, aims = {unit = {}, building = {}}, {unit = {}, building = {}}, {}
	roster(us, ours, visitOurs)
	for _, enemy in ipairs(enemies) do roster(enemy, theirs) end
	surveyBystanders()
	for _, id in ipairs(objectives) do
		aims[#aims + 1] = string.format(
			'{"id":%d,"text":%s,"primary":%s,"state":"%s"}',
			id, quoted(us.GetObjectiveDescription(id)),
			tostring(us.GetObjectiveType(id) == "Primary"), objectiveState(id)
		)
	end
	local fields = {
		["us.cash"] = us.Cash + us.Resources,
		["us.ore_earned"] = oreEarned,
		["us.power_generated"] = us.PowerProvided,
		["us.power_consumed"] = us.PowerDrained,
		["us.tech_level"] = quoted(techLevel()),
		["us.units_killed"] = kills.Units.count,
		["us.buildings_killed"] = kills.Buildings.count,
		["us.units_lost"] = us.UnitsLost,
		["us.buildings_lost"] = us.BuildingsLost,
		["us.harm_taken"] = wounds + us.UnitsLost + us.BuildingsLost,
		["us.blocks_visited"] = blockCount,
		["neutral.harm_taken"] = collateral,
		["enemy.cash"] = total(enemies, function(enemy) return enemy.Cash + enemy.Resources end),
		["enemy.units_killed"] = total(enemies, function(enemy) return enemy.UnitsKilled end),
		["enemy.buildings_lost"] = kills.Buildings.lost,
		["units"] = "[" .. table.concat(ours.unit, ",") .. "]",
		["buildings"] = "[" .. table.concat(ours.building, ",") .. "]",
		["enemy.units"] = "[" .. table.concat(theirs.unit, ",") .. "]",
		["enemy.buildings"] = "[" .. table.concat(theirs.building, ",") .. "]",
		["mission.objectives"] = "[" .. table.concat(aims, ",") .. "]",
		["difficulty"] = quoted(Map.LobbyOptionOrDefault("difficulty", "normal")),
	}
	local parts = {}
	for name, value in pairs(fields) do parts[#parts + 1] = '"' .. name .. '":' .. value end
	print("survey {" .. table.concat(parts, ",") .. "}")
end

-- The menu that lists them has been taken out, and a message lasts for as long as this waits.
local function remindOfObjectives()
	for _, id in ipairs(objectives) do
		if objectiveState(id) == "open" then
			Media.DisplayMessage(us.GetObjectiveDescription(id), us.GetObjectiveType(id) .. " objective")
		end
	end
end

local function endsAs(outcome)
	return function() result = result or outcome end
end

local mapWorldLoaded, mapTick = WorldLoaded, Tick

WorldLoaded = function()
	us = Player.GetPlayer(US)
	ore = us.Resources
	Trigger.OnObjectiveAdded(us, function(_, id) objectives[#objectives + 1] = id end)
	Trigger.OnPlayerWon(us, endsAs("won"))
	Trigger.OnPlayerLost(us, endsAs("lost"))
	for _, name in ipairs(ENEMIES) do
		local enemy = Player.GetPlayer(name)
		enemies[#enemies + 1] = enemy
		-- The game ends then too, and tells only the enemy.
		if enemy and not enemy.IsNonCombatant then
			Trigger.OnPlayerWon(enemy, endsAs("lost"))
			Trigger.OnPlayerLost(enemy, endsAs("won"))
		end
	end
	if mapWorldLoaded then mapWorldLoaded() end
end

Tick = function()
	if mapTick then mapTick() end
	local tick, held, camera = DateTime.GameTime, us.Resources, Camera.Position
	ore, oreEarned = held, oreEarned + math.max(0, held - ore)
	countKills()
	if tick % SURVEY_TICKS == 1 or result ~= surveyedResult then
		surveyedResult = result
		survey()
	end
	if tick % REMINDER_TICKS == 0 then remindOfObjectives() end
	print(string.format("tick %d %s %d %d", tick, result or "playing", camera.X, camera.Y))
end
