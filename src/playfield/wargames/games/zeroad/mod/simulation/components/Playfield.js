// The trusted state, and what a mission adds to its map. The player is number 1.
Engine.RegisterInterface("Playfield");

function Playfield() {}

Playfield.prototype.Schema = "<a:component type='system'/><empty/>";

const system = iid => Engine.QueryInterface(SYSTEM_ENTITY, iid);
const entitiesOf = player => system(IID_RangeManager).GetEntitiesByPlayer(player);
const hasClass = (entity, name) => Engine.QueryInterface(entity, IID_Identity)?.HasClass(name);
const isEnemy = player => player > 1 && QueryPlayerIDInterface(1, IID_Diplomacy).IsEnemy(player);

Playfield.prototype.Init = function()
{
	// Units defend themselves unasked. Only the blows of those under orders are the player's doing.
	this.ordered = new Set();
	this.damage = 0;
	this.struck = false;
	this.raiders = new Set();
};

Playfield.prototype.OnInitGame = function()
{
	Trigger.prototype.PlayfieldCommand = function({ player, cmd })
	{
		if (player == 1)
			system(IID_Playfield).NoteOrdered(cmd.entities ?? []);
	};
	system(IID_Trigger).RegisterTrigger("OnPlayerCommand", "PlayfieldCommand", { "enabled": true });
	system(IID_Timer).SetTimeout(SYSTEM_ENTITY, IID_Playfield, "SetUp", 0, null);
};

Playfield.prototype.SetUp = function()
{
	// Conquest waits for a player's last loss, which never comes for an empty seat.
	for (const player of system(IID_PlayerManager).GetActivePlayers())
		if (!entitiesOf(player).some(entity => hasClass(entity, "ConquestCritical")))
			QueryPlayerIDInterface(player).Defeat(undefined);

	const start = Engine.ReadJSONFile("simulation/data/playfield.json");
	if (start.resources !== null)
		QueryPlayerIDInterface(1).SetResourceCounts(
			Object.fromEntries(Resources.GetCodes().map(code => [code, start.resources])));
	if (start.camp)
		this.PitchCamp(start.camp);
};

// Enemy soldiers who hold their ground, a short march from the player towards the map's middle.
Playfield.prototype.PitchCamp = function(size)
{
	const ours = entitiesOf(1);
	const anchor = ours.find(entity => hasClass(entity, "CivCentre")) ?? ours.find(entity => hasClass(entity, "Unit"));
	const home = Engine.QueryInterface(anchor, IID_Position).GetPosition2D();
	const middle = system(IID_Terrain).GetMapSize() / 2;
	const place = new Vector2D(middle, middle).sub(home).normalize().mult(130).add(home);
	const enemy = system(IID_PlayerManager).GetActivePlayers().find(isEnemy);
	for (let i = 0; i < size; ++i)
	{
		const entity = Engine.AddEntity("units/athen/infantry_spearman_b");
		Engine.QueryInterface(entity, IID_Position).JumpTo(place.x + 2 * (i % 6), place.y + 2 * Math.floor(i / 6));
		Engine.QueryInterface(entity, IID_Ownership).SetOwner(enemy);
		Engine.QueryInterface(entity, IID_UnitAI).SwitchToStance("defensive");
		this.raiders.add(entity);
	}
	system(IID_RangeManager).ExploreMap(1);
};

Playfield.prototype.NoteOrdered = function(entities)
{
	for (const entity of entities)
		this.ordered.add(entity);
};

Playfield.prototype.OnGlobalTrainingFinished = function(msg)
{
	if (msg.owner == 1)
		this.NoteOrdered(msg.entities);
};

Playfield.prototype.OnGlobalEntityRenamed = function(msg)
{
	for (const group of [this.ordered, this.raiders])
		if (group.delete(msg.entity))
			group.add(msg.newentity);
};

Playfield.prototype.OnGlobalAttacked = function(msg)
{
	if (msg.attackerOwner != 1 || !this.ordered.has(msg.attacker) ||
	    !isEnemy(Engine.QueryInterface(msg.target, IID_Ownership)?.GetOwner()))
		return;
	this.struck = true;
	this.damage += msg.damage;
};

Playfield.prototype.GetState = function()
{
	const us = QueryPlayerIDInterface(1);
	const totals = QueryPlayerIDInterface(1, IID_StatisticsTracker);
	const technologies = QueryPlayerIDInterface(1, IID_TechnologyManager);
	const gathered = Object.fromEntries(Resources.GetCodes().map(code => [code, totals.resourcesGathered[code]]));
	const family = (prefix, counts) => Object.fromEntries(
		Object.entries(counts).map(([name, count]) => [`${prefix}.${name.toLowerCase()}`, count]));
	const enemies = system(IID_PlayerManager).GetActivePlayers().filter(isEnemy);
	const entities = {};
	for (const entity of entitiesOf(1))
	{
		const template = system(IID_TemplateManager).GetCurrentTemplateName(entity);
		entities[template] = (entities[template] ?? 0) + 1;
	}
	return {
		"outcome": us.GetState(),
		"struck": this.struck,
		"ms": system(IID_Timer).GetTime(),
		"us.civ": QueryPlayerIDInterface(1, IID_Identity).GetCiv(),
		"us.population": us.GetPopulationCount(),
		"us.population_limit": us.GetPopulationLimit(),
		"us.resources": us.GetResourceCounts(),
		"us.phase": 1 + ["phase_town", "phase_city"].filter(name => technologies.IsTechnologyResearched(name)).length,
		"us.gathered": Object.values(gathered).reduce((sum, amount) => sum + amount),
		"us.units_trained": totals.unitsTrained.total,
		"us.buildings_built": totals.buildingsConstructed.total,
		"us.damage_dealt": this.damage,
		"us.enemy_units_killed": totals.enemyUnitsKilled.total,
		"us.enemy_buildings_destroyed": totals.enemyBuildingsDestroyed.total,
		...family("gathered", gathered),
		...family("built", totals.buildingsConstructed),
		...family("trained", totals.unitsTrained),
		"camp.left": [...this.raiders].filter(entity => Engine.QueryInterface(entity, IID_Health)?.GetHitpoints()).length,
		"enemies": enemies.map(player => ({
			"player": player,
			"level": InitAttributes.settings.PlayerData[player].AIDiff ?? null,
			"population": QueryPlayerIDInterface(player).GetPopulationCount(),
			"resources": QueryPlayerIDInterface(player).GetResourceCounts()
		})),
		"entities": entities,
		"map_size": system(IID_Terrain).GetMapSize(),
		"victory_conditions": system(IID_EndGameManager).GetVictoryConditions()
	};
};

GuiInterface.prototype.GetPlayfieldState = () => system(IID_Playfield).GetState();
GuiInterface.prototype.exposedFunctions.GetPlayfieldState = 1;

Engine.RegisterSystemComponentType(IID_Playfield, "Playfield", Playfield);
