-- Runs in place of the game's main script, and then runs that. The session defines WINDINGS.

-- The game draws a frame only if it is on time by the real clock, and sleeps if it is early by
-- less than a frame. Once it is earlier than that, it does neither. A replay runs four times as
-- fast while a button is held, which gets it so far ahead. From then on each frame, being due a
-- second after the last, adds a second to that lead.
for _ = 1, 10 do
	enterReplay('seed')
	refresh()
	exitReplay()
	refresh()
end
for _ = 1, WINDINGS + 100 do
	refresh()
end

-- A replay starts with the seed, and nothing else can set it.
enterReplay('seed')
synchronize()
exitReplay()

local report = assert(io.open('/tmp/state', 'w'))
local frames, judgedRound = 0, 0
local sides = {{wins = 0, damage = 0}, {wins = 0, damage = 0}}

local function describe(number)
	local side = sides[number]
	-- Each fighter has its own units. The player's are 320 to the screen's width.
	player(1)
	local unit = localscale()
	assert(player(number))
	local now = life()
	side.damage = side.damage + math.max(0, (side.life or now) - now)
	side.life = now
	return string.format(
		'"p%d":{"life":%d,"life_max":%d,"damage_taken":%d,"power":%d,"rounds_won":%d,'
			.. '"x":%.2f,"y":%.2f,"state_no":%d,"has_control":%s}',
		number, now, lifemax(), side.damage, power(), side.wins,
		screenposX() / unit, posY() * localscale() / unit, stateno(), tostring(ctrl())
	)
end

-- The config's CommonLua calls this in every frame of the match.
function probe()
	frames = frames + 1
	player(1)
	local over, winner = matchover(), math.max(0, winnerteam())
	if (over or roundstate() == 4) and winner > 0 and judgedRound < roundno() then
		judgedRound = roundno()
		sides[winner].wins = sides[winner].wins + 1
	end
	report:seek('set', 0)
	report:write(string.format(
		'{"frames":%d,"tampered":%s,"match":{"round_state":%d,"round_no":%d,"round_judged":%s,'
			.. '"fight_time":%d,"time_left":%d,"match_over":%s,"winner_team":%d},%s,%s}\n',
		frames, tostring(paused() or gamespeed() ~= 100 or ailevel() > 0),
		roundstate(), roundno(), tostring(judgedRound == roundno()),
		fighttime(), timeremaining(), tostring(over), over and winner or 0, describe(1), describe(2)
	))
	report:flush()
end

dofile('external/script/main.lua')
