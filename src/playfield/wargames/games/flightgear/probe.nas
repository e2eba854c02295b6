# Starts the tutorial, and writes the trusted state to a file.

var folder = getprop("/sim/fg-home") ~ "/Export/";
var phase = "loading";
var frame = 0;
var wait = 0;
var began = 0;
var crashed = 0;
# The steps that ask for something which is not so at the start.
var tasks = [];

var READINGS = {
    "aircraft.latitude_deg": "/position/latitude-deg",
    "aircraft.longitude_deg": "/position/longitude-deg",
    "aircraft.altitude_ft": "/position/altitude-ft",
    "aircraft.height_ft": "/position/altitude-agl-ft",
    "aircraft.indicated_altitude_ft": "/instrumentation/altimeter/indicated-altitude-ft",
    "aircraft.airspeed_kt": "/velocities/airspeed-kt",
    "aircraft.vertical_speed_fps": "/velocities/vertical-speed-fps",
    "aircraft.pitch_deg": "/orientation/pitch-deg",
    "aircraft.roll_deg": "/orientation/roll-deg",
    "aircraft.heading_deg": "/orientation/heading-deg",
    "aircraft.indicated_heading_deg": "/instrumentation/heading-indicator/indicated-heading-deg",
    "aircraft.throttle": "/controls/engines/current-engine/throttle",
    "aircraft.elevator": "/controls/flight/elevator",
    "aircraft.aileron": "/controls/flight/aileron",
    "aircraft.rudder": "/controls/flight/rudder",
    "aircraft.rpm": "/engines/active-engine/rpm",
    "aircraft.parking_brake": "/sim/model/c172p/brake-parking",
};

var ground_is_loaded = func {
    var height = geo.elevation(getprop("/playfield/latitude"), getprop("/playfield/longitude"));
    return height != nil and height >= getprop("/playfield/lowest-ground");
};

var start_tutorial = func {
    var name = getprop("/playfield/tutorial");
    foreach (var each; props.globals.getNode("/sim/tutorials").getChildren("tutorial")) {
        if (each.getValue("name") != name) continue;
        # Given an airport, the game picks a runway of its own in place of the tutorial's spot.
        each.getNode("presets").setValues({"airport-id": "", "airport-requested": 0});
    }
    setprop("/sim/tutorials/current-tutorial", name);
    tutorial.startTutorial();
};

var begin_play = func {
    began = getprop("/sim/time/elapsed-sec");
    forindex (var number; tutorial.steps) {
        var step = tutorial.steps[number];
        var goal = step.getNode("exit/condition");
        var unmet = goal != nil and !props.condition(goal);
        foreach (var fault; step.getChildren("error"))
            unmet = unmet or props.condition(fault.getNode("condition"));
        if (unmet) append(tasks, number);
    }
};

var has_crashed = func {
    # The second also holds once the nose gear or a float has broken.
    if (getprop("/fdm/jsbsim/crash") or getprop("/engines/active-engine/crashed")) return 1;
    if (getprop("/playfield/floats") or getprop("/position/altitude-agl-ft") > 5) return 0;
    var ground = geodinfo(getprop("/position/latitude-deg"), getprop("/position/longitude-deg"));
    return ground != nil and ground[1] != nil and !ground[1].solid;
};

var tampering = func {
    if (getprop("/sim/freeze/master") or getprop("/sim/freeze/clock")) return "the game is paused";
    if (getprop("/sim/speed-up") != 1) return "the speed has changed";
    if (getprop("/sim/menubar/visibility")) return "the menu is open";
    if (getprop("/sim/replay/replay-state")) return "a replay is running";
    if (!tutorial.is_running() and tutorial.current_step < size(tutorial.steps))
        return "the tutorial was stopped";
    return "";
};

var readings = func {
    var text = "";
    foreach (var name; keys(READINGS))
        text ~= sprintf('"%s": %.6f, ', name, getprop(READINGS[name]));
    var numbers = "";
    foreach (var number; tasks) numbers ~= (size(numbers) ? ", " : "") ~ number;
    return text
        ~ sprintf('"game.seconds": %.3f, ', getprop("/sim/time/elapsed-sec") - began)
        ~ sprintf('"aircraft.id": "%s", ', getprop("/sim/aircraft"))
        ~ sprintf('"aircraft.airport": "%s", ', airportinfo().id)
        ~ sprintf('"aircraft.runway": "%s", ', runway_below())
        ~ sprintf('"aircraft.crashed": %s, ', crashed ? "true" : "false")
        ~ sprintf('"tutorial.step": %d, ', tutorial.current_step)
        ~ sprintf('"tutorial.steps": %d, ', size(tutorial.steps))
        ~ sprintf('"tutorial.errors": %d, ', tutorial.num_errors)
        ~ sprintf('"tasks": [%s], "tampering": "%s", ', numbers, tampering());
};

var runway_below = func {
    var here = geo.aircraft_position();
    var runways = airportinfo().runways;
    foreach (var name; sort(keys(runways), cmp)) {
        var runway = runways[name];
        if (math.cos((runway.heading - getprop("/orientation/heading-deg")) * D2R) < 0) continue;
        var start = geo.Coord.new().set_latlon(runway.lat, runway.lon);
        var angle = (start.course_to(here) - runway.heading) * D2R;
        var distance = start.distance_to(here);
        var along = distance * math.cos(angle);
        if (along > -30 and along < runway.length and abs(distance * math.sin(angle)) < runway.width / 2)
            return name;
    }
    return "";
};

var advance_phase = func {
    if (!getprop("/sim/sceneryloaded") or !getprop("/sim/signals/fdm-initialized")) return;
    if ((wait -= 1) > 0) return;
    if (phase == "loading" and getprop("/nasal/tutorial/loaded") and ground_is_loaded()) {
        phase = "waking";
        wait = 16;  # for the aircraft's own start-up scripts
    } elsif (phase == "waking") {
        start_tutorial();
        phase = "placing";
        wait = 44;  # until the first instruction is up
    } elsif (phase == "placing" and tutorial.is_running()) {
        begin_play();
        phase = "playing";
    }
};

var update = func {
    frame += 1;
    if (phase != "playing") advance_phase();
    # The cockpit takes most of a frame's time, so Python says from which frame to which it is not
    # needed, and in which frame the state is.
    var order = split(" ", io.readfile(folder ~ "order.txt"));
    setprop("/sim/rendering/draw-mask/aircraft", frame < num(order[0]) or frame > num(order[1]));
    if (phase == "playing") {
        # Its buttons work the controls by themselves.
        fgcommand("dialog-close", props.Node.new({"dialog-name": "checklist"}));
        setprop("/fdm/jsbsim/settings/damage", 1);  # which two lessons turn off
        crashed = crashed or has_crashed();
    }
    if (frame < num(order[2])) return;
    var text = phase == "playing" ? readings() : "";
    var file = io.open(folder ~ "state.json", "w");
    io.write(file, sprintf('{%s"frame": %d, "phase": "%s"}', text, frame, phase));
    io.close(file);
};

var timer = maketimer(0, update);
timer.start();
