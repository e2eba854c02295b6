// Starts the map of plan.json, and reports the state after each run of ticks that Python orders.
const plan = JSON.parse(new Fi("/tmp/plan.json").readString());
const orders = new Fi("/tmp/orders").reader(256);
const reports = new Fi("/tmp/reports").writer(true);

for (let name of [
    "backgroundpause", "bloom", "animatedwater", "animatedshields", "crashreport", "hints",
    "savecreate", "smoothcamera", "vsync",
]) Core.settings.put(name, false);
Core.settings.put("skipcoreanimation", true);
Core.settings.put("screenshake", new java.lang.Integer(0));
// Over 240 is no cap.
Core.settings.put("fpscap", new java.lang.Integer(245));
// The menu's pictures of the maps would have each of them loaded.
Core.app.post(() => { Reflect.get(Vars.maps, "previewList").clear(); });

let started = false, order = {ticks: 0}, drawing = true, ticks = 0;
// The enemies of each wave that has come.
const waves = [];
let arrivals = [];

function startMap() {
    Mathf.rand.setSeed(plan.seed);
    const map = Vars.maps.loadInternalMap(plan.map);
    const rules = map.applyRules(Gamemode.survival);
    Object.assign(rules, {
        winWave: plan.wave, initialWaveSpacing: 60 * plan.first_s, waveSpacing: 60 * plan.between_s,
        polygonCoreProtection: false, disableWorldProcessors: true,
    });
    rules.teams.get(rules.waveTeam).buildAi = false;
    // As Control.playMap does, but not after a delay in real time.
    Vars.logic.reset();
    Vars.world.loadMap(map, rules);
    Vars.state.rules = rules;
    if (Vars.spawner.countSpawns() == 0) spawnAtRivals();
    clearBase();
    Vars.logic.play();
    Events.fire(Trigger.newGame);
    // The game would make up for the time that loading took.
    Time.setDeltaProvider(() => 1);
    Reflect.invoke(Vars.pathfinder, "stop");
    skipUnseenFrames();
    new Fi("/tmp/ready").writeString("");
    started = true;
}

// A PvP map has no place for waves to come from, so the rival's core makes way for one.
function spawnAtRivals() {
    for (let core of Vars.state.rules.waveTeam.cores().toArray()) {
        let tile = core.tile;
        tile.remove();
        tile.setOverlay(Blocks.spawn);
    }
    Vars.spawner.reset();
    if (Vars.spawner.countSpawns() == 0) throw new Error("No wave can come on this map.");
}

// A base that comes with the map would earn for a player who does nothing.
function clearBase() {
    for (let building of Vars.state.rules.defaultTeam.data().buildings.toArray()) {
        if (!(building.block instanceof CoreBlock)) building.tile.remove();
    }
}

// The renderer leaves the whole world to its pixelator, where that is on. Shadows and the like
// are then kept for the next frame that is drawn.
function skipUnseenFrames() {
    Reflect.set(Vars.renderer, "pixelator", extend(Pixelator, {
        enabled() { return !drawing; },
        drawPixelate() { Core.camera.update(); },
    }));
}

// The pathfinder's thread would run in real time. Interrupted, its loop makes one pass.
function findPaths() {
    java.lang.Thread.currentThread().interrupt();
    Vars.pathfinder.run();
}

function place(thing) {
    return thing ? [thing.x / Vars.tilesize, thing.y / Vars.tilesize] : false;
}

function tampering() {
    if (!Vars.state.isPlaying()) return "the game is paused or has been left";
    if (Vars.ui.consolefrag.shown() || Vars.ui.chatfrag.shown()) return "a console is open";
    return Vars.state.rules.infiniteResources ? "resources are free" : null;
}

function report() {
    const state = Vars.state, us = state.rules.defaultTeam.data(), core = us.core();
    const enemies = state.rules.waveTeam.data().units.toArray().filter(unit => unit.isValid());
    const nearest = core && enemies.sort((a, b) => a.dst(core) - b.dst(core))[0];
    const finished = us.buildings.count(each => !(each.block instanceof ConstructBlock));
    reports.write(JSON.stringify({
        "game.map": String(state.map.name()),
        "game.tick": Math.round(state.tick),
        "game.wave": state.wave,
        "game.target_wave": state.rules.winWave,
        "game.waves_cleared": waves.filter(wave => !wave.some(unit => unit.isValid())).length,
        "game.enemies": state.enemies,
        "game.nearest_enemy": place(nearest),
        "game.won": state.won,
        "game.game_over": state.gameOver,
        "us.cores": us.cores.size,
        "us.core_health": us.cores.toArray().reduce((sum, each) => sum + each.health, 0),
        "us.core": place(core),
        "us.units": us.unitCount,
        "us.buildings": finished,
        "us.items": core ? core.items.total() : 0,
        "player.x": place(Vars.player)[0],
        "player.y": place(Vars.player)[1],
        "player.health": Vars.player.dead() ? 0 : Vars.player.unit().health,
        tampering: tampering(),
    }) + "\n");
    reports.flush();
}

// They pause the game, and lead to saves, settings and the editor of logic.
function closeDialogs() {
    if (!Core.scene.hasDialog()) return;
    for (let element of Core.scene.root.getChildren().toArray()) {
        if (element instanceof Dialog) element.hide(null);
    }
}

function beginTick() {
    if (order.ticks == 0) order = JSON.parse(orders.readLine());
    order.ticks--;
    drawing = order.draw && order.ticks == 0;
    closeDialogs();
    findPaths();
    Core.app.post(endTick);
}

const endTick = orExit(() => {
    // Drawing takes random numbers too, and must not change the play.
    Mathf.rand.setSeed(plan.seed + ++ticks);
    // The game's clock counts the time that loading took.
    if (ticks == 1) Vars.state.tick = 1;
    closeDialogs();
    if (order.ticks == 0) report();
});

// The game would show a box that nobody can close.
function orExit(action) {
    return () => {
        try {
            action();
        } catch (error) {
            print(error + "\n" + error.stack);
            java.lang.Runtime.getRuntime().halt(1);
        }
    };
}

Events.on(ClientLoadEvent, () => Core.app.post(orExit(startMap)));
Events.run(Trigger.update, orExit(() => started && beginTick()));
Events.on(UnitSpawnEvent, event => { arrivals.push(event.unit); });
Events.on(WaveEvent, () => {
    waves.push(arrivals);
    arrivals = [];
});
