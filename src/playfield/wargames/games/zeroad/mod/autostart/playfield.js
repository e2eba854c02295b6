// Autostart would turn cheats on, and leave the other players without a mind.
{
	const parseStockArguments = parseCmdLineArgs;
	parseCmdLineArgs = function(settings, args)
	{
		// It would also cut every map down to two players.
		settings.playerCount.setNb = () => {};
		parseStockArguments(settings, args);
		const start = Engine.ReadJSONFile("simulation/data/playfield.json");
		settings.cheats.setEnabled(false);
		// Or an offer of alliance could win the game.
		settings.lockedTeams.setEnabled(true);
		if (!settings.victoryConditions.active.has("conquest_units"))
			settings.victoryConditions.fromList(["conquest"]);
		settings.playerAI.set(0, undefined);
		for (let i = 1; i < settings.playerCount.nbPlayers; ++i)
			settings.playerAI.set(i, start.opponent == "none" ? undefined : {
				"bot": start.opponent,
				"difficulty": start.level,
				"behavior": "balanced"
			});
	};
}
