// Does nothing by itself: session.py calls these functions between ticks.
using SurgeEngine.Level;
using SurgeEngine.Player;

@Plugin
object "PlayfieldProbe"
{
    state "main" { }

    fun ended()
    {
        return Level.cleared || Player.active.dying;
    }

    fun ready()
    {
        player = Player.active;
        return player.input.enabled && !player.frozen && !player.midair
            && Level.findObject("Default Opening Animation") === null
            && Level.findObject("Default Title Card") === null;
    }

    fun debugging()
    {
        return Level.debugMode;
    }

    fun report()
    {
        player = Player.active;
        position = player.transform.position;
        return "{"
            + "\"level.name\":\"" + Level.name + "\""
            + ",\"level.file\":\"" + Level.file + "\""
            + ",\"level.act\":" + Level.act
            + ",\"level.elapsed_seconds\":" + Level.time
            + ",\"mission.finished\":" + Level.cleared
            + ",\"player.x\":" + position.x
            + ",\"player.y\":" + position.y
            + ",\"player.xsp\":" + player.xsp
            + ",\"player.ysp\":" + player.ysp
            + ",\"player.gsp\":" + player.gsp
            + ",\"player.speed\":" + player.speed
            + ",\"player.rings\":" + player.collectibles
            + ",\"player.score\":" + player.score
            + ",\"player.lives\":" + player.lives
            + ",\"player.dying\":" + player.dying
            + ",\"player.winning\":" + player.winning
            + ",\"player.rolling\":" + player.rolling
            + ",\"player.jumping\":" + player.jumping
            + "}";
    }
}
