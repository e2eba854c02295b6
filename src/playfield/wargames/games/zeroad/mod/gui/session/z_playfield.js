// Named to load after session.js. Closes all that isn't play, and writes the state each turn.
{
	const nothing = () => {};

	const closeMenus = () => {
		for (const name of Object.keys(MenuButtons.prototype))
			delete MenuButtons.prototype[name];
		Chat.prototype.openPage = nothing;
		CivIcon.prototype.openPage = nothing;
		DeveloperOverlay.prototype.toggle = nothing;
		GameSpeedControl.prototype.rebuild = nothing;
		GameSpeedControl.prototype.toggle = nothing;
		PauseControl.prototype.setPaused = nothing;
		SessionMessageBox.prototype.display = nothing;
		DeleteSelectionConfirmation.prototype.display = function() { this.deleteSelection(); };
		showTemplateDetails = nothing;
	};

	const tampering = () => [
		["the game is paused", Engine.IsPaused()],
		["the speed has changed", Math.abs(Engine.GetSimRate() - simRate) > 1e-4],
		["the player has changed seats", Engine.GetPlayerID() != 1 || g_ViewedPlayer != 1],
		["the chat is open", !Engine.GetGUIObjectByName("chatDialogPanel").hidden],
		["the developer overlay is open", !Engine.GetGUIObjectByName("devCommandsOverlay").hidden],
		["cheats are on", g_InitAttributes.settings.CheatsEnabled]
	].find(([, seen]) => seen)?.[0] ?? null;

	const moveCamera = ({ turn, x, z }) => {
		const pivot = Engine.GetCameraPivot();
		const position = Engine.GetCameraPosition();
		const rotation = Engine.GetCameraRotation();
		Engine.SetCameraData(position.x, position.y, position.z, rotation.x, rotation.y + turn, Engine.GetCameraZoom());
		Engine.CameraMoveTo(pivot.x + x, pivot.z + z);
	};

	const report = () => Engine.WriteJSONFile("moddata/playfield.json", {
		...Engine.GuiInterfaceCall("GetPlayfieldState"),
		"us.selected": g_Selection.toList().length,
		"camera.x": Math.round(Engine.GetCameraPivot().x),
		"camera.z": Math.round(Engine.GetCameraPivot().z),
		"tampering": tampering()
	});

	// A frame lasts 501 ms (see session.py), and at this rate plays exactly one turn of 200.
	const simRate = 0.45;
	// The game smooths the length of its frames, and needs these to settle on it.
	let warmUpFrames = 30;
	const { view } = Engine.ReadJSONFile("simulation/data/playfield.json");
	const stockInit = init;
	init = function(...args)
	{
		closeMenus();
		stockInit(...args);
		for (const name of ["menuButton", "gameSpeedButton"])
			Engine.GetGUIObjectByName(name).hidden = true;
		Engine.SetSimRate(simRate);
		Engine.SetPaused(true, false);
		registerSimulationUpdateHandler(report);
	};

	const stockTick = onTick;
	onTick = function()
	{
		stockTick();
		if (--warmUpFrames == 20 && view)
			moveCamera(view);
		if (warmUpFrames == 0)
			Engine.SetPaused(false, false);
	};
}
