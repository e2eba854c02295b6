--[[
<?xml version='1.0' encoding='utf8'?>
<event name="Playfield">
 <trigger>load</trigger>
 <chance>100</chance>
</event>
--]]
-- Sets the scene, starts the mission, and gives the probe. `settings` is added at the end.

local globals = getmetatable(_G).__index
local run = {phase = "loading", briefing = {}, markers = {}, objective = 0, objectives = 0,
   completed = 0, failed = 0, landings = 0, jumps = 0, kills = 0, sold = 0}
local WEAPONS = {"Heavy Ripper Cannon", "Ripper Cannon", "Laser Cannon MK2"}
local OFFERS = 300 -- a mission may withdraw a random offer, or refuse a pilot for it

local function guarded(step)
   local ok, problem = pcall(step)
   if not ok then run.phase = "error: " .. tostring(problem) end
end

local function equip()
   local ship = player.pilot()
   for _, item in ipairs(settings.outfits) do ship:addOutfit(item) end
   ship:addOutfit("Ion Cannon", settings.ship == "Llama" and 0 or 1)
   for _, weapon in ipairs(WEAPONS) do
      if settings.ship ~= "Llama" or weapon == WEAPONS[#WEAPONS] then
         for _ = 1, 8 do
            if ship:addOutfit(weapon, 1) == 0 then break end
         end
      end
   end
   ship:setFuel(true)
   ship:setHealth(100, 100)
   ship:setEnergy(100)
   assert(ship:spaceworthy(), "the ship is not fit to fly")
   player.pay(settings.credits - player.credits())
   player.addOutfit("Mercenary License")
   for name, value in pairs(settings.variables) do var.push(name, value) end
   for name, value in pairs(settings.standings) do faction.get(name):setPlayerStanding(value) end
end

local function chart()
   local outlaw = (settings.standings.FLF or settings.standings.Pirate or 0) > 0
   for _, star in ipairs(system.getAll()) do
      star:setKnown(true)
      for _, world in ipairs(star:planets()) do world:setKnown(true) end
      for _, way in ipairs(star:jumps()) do
         if outlaw or not way:hidden() then way:setKnown(true) end
      end
   end
end

local function nearest(stars)
   local best
   for _, star in pairs(stars) do
      best = math.min(best or math.huge, system.cur():jumpDist(star, true))
   end
   return best
end

local function start_mission()
   assert(offered(), "the game would not offer the mission to this pilot")
   for _ = 1, OFFERS do
      run.starting, run.briefing, run.markers = true, {}, {}
      naev.missionStart(settings.mission)
      if run.accepted then return end
   end
   error("the mission can't be taken at " .. settings.planet)
end

local function begin()
   if settings.mission ~= "" then start_mission() end
   run.starting = false
   -- Some missions list their objectives only after take-off.
   run.first_objective, run.goals = math.max(1, run.objective), {}
   for _, star in pairs(run.markers) do table.insert(run.goals, star) end
   if settings.destination ~= "" then
      run.destination = planet.get(settings.destination)
      run.goals = {run.destination:system()}
      system.mrkAdd(run.destination:name(), run.destination:pos())
      if run.goals[1] ~= system.cur() then system.mrkClear() end
   end
   run.first_jumps = nearest(run.goals)
   for number, model in ipairs(settings.enemies) do
      local place = player.pos() + vec2.newP(900, 360 * number / #settings.enemies + rnd.rnd(90))
      local enemy = pilot.add(model, "baddie_norun", place)[1]
      enemy:setHostile()
      enemy:setVisplayer()
      enemy:setHilight()
      enemy:control()
      enemy:attack(player.pilot())
      hook.pilot(enemy, "death", "count_kill")
   end
   run.began = time.get():tonumber()
   run.phase = "playing"
   for _, page in ipairs(run.briefing) do tk.msg(page[1], page[2]) end
end

function create()
   run.loads = globals.playfield and globals.playfield.loads + 1 or 1
   globals.playfield = run
   hook.load("landed_at_start")
   guarded(function() equip() chart() end)
end

function landed_at_start()
   if run.phase ~= "loading" then return end
   run.planet = planet.cur():nameRaw()
   hook.land("count_landing")
   hook.takeoff("took_off")
   hook.jumpin("count_jump")
   hook.comm_sell("count_sale")
   if settings.in_flight then player.takeoff() else guarded(begin) end
end

function took_off()
   run.planet = ""
   if run.phase == "loading" then hook.timer(2000, "in_flight") end
end

function in_flight()
   -- As at the start of a new game: near the planet, but not over it.
   player.pilot():setPos(planet.get(settings.planet):pos() + vec2.new(400, 360))
   if #settings.enemies > 0 then -- so that nobody else fights the battle
      pilot.clear()
      pilot.toggleSpawn(false)
   end
   guarded(begin)
end

function count_landing() run.landings, run.planet = run.landings + 1, planet.cur():nameRaw() end
function count_jump() run.jumps = run.jumps + 1 end
function count_sale(_, tonnes) run.sold = run.sold + tonnes end
function count_kill(_, killer) if killer == player.pilot() then run.kills = run.kills + 1 end end

-- The mean of those that apply: objectives passed, jumps towards the goal, and the way to a planet.
local function progress(ship)
   local shares = {}
   if settings.mission ~= "" then
      local left = math.max(1, run.objectives - run.first_objective + 1)
      table.insert(shares, math.max(0, run.objective - run.first_objective) / left)
   end
   local jumps = nearest(run.goals)
   if jumps and run.first_jumps > 0 then
      table.insert(shares, math.max(0, 1 - jumps / run.first_jumps))
   end
   if run.destination then
      local distance = jumps == 0 and ship:pos():dist(run.destination:pos())
      run.first_distance = run.first_distance or distance
      table.insert(shares, distance and math.max(0, 1 - distance / (run.first_distance + 1)) or 0)
      if distance == run.first_distance then shares[#shares] = 0 end
   end
   local sum = 0
   for _, share in ipairs(shares) do sum = sum + share / #shares end
   return sum
end

local function read_ship(ship, state)
   local armour, shield, _, disabled = ship:health()
   local target = ship:target()
   local wealth = player.credits() + select(1, ship:ship():price())
   for _, item in ipairs(ship:outfits()) do wealth = wealth + item:price() end
   for _, item in ipairs(player.outfits()) do wealth = wealth + item:price() * player.numOutfit(item, true) end
   local cargo = 0
   for _, item in ipairs(ship:cargoList()) do cargo = cargo + item.q end
   if target == ship or target and not target:exists() then target = nil end
   state["player.x"], state["player.y"] = ship:pos():get()
   state["player.vx"], state["player.vy"] = ship:vel():get()
   state["player.speed"] = ship:vel():mod()
   state["player.heading"] = ship:dir()
   state["player.credits"], state["player.wealth"] = player.credits(), wealth
   state["player.cargo"] = cargo
   state["player.fuel"] = player.fuel()
   state["player.armour"], state["player.shield"] = math.max(0, armour), math.max(0, shield)
   state["player.disabled"] = disabled
   state["player.target"] = target and target:name() or ""
   state["player.target_distance"] = target and ship:pos():dist(target:pos()) or 0
   state["mission.progress"] = progress(ship)
end

local state = {}

-- A line for each field: its name, its type and its value.
function run.probe()
   state.phase = run.phase
   if run.phase == "playing" then
      local ship = player.pilot()
      if ship:exists() then read_ship(ship, state) else state["player.armour"] = 0 end
      state["player.system"] = system.cur():nameRaw()
      state["player.planet"], state["player.landed"] = run.planet, run.planet ~= ""
      state["player.landings"], state["player.jumps"] = run.landings, run.jumps
      state["player.kills"], state["player.tonnes_sold"] = run.kills, run.sold
      state["mission.name"], state["mission.objective"] = settings.mission, run.objective
      state["mission.completed_count"], state["mission.failed_count"] = run.completed, run.failed
      state["game.seconds"] = (time.get():tonumber() - run.began) / 30000
      state.active = settings.mission == "" or player.misnActive(settings.mission)
   end
   local lines = {}
   for name, value in pairs(state) do
      table.insert(lines, name .. " " .. type(value) .. " " .. tostring(value):gsub("\n", " "))
   end
   return table.concat(lines, "\n")
end
