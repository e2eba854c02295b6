
-- Added to the end of the mission's script, after `playfield_success`. It acts only in the one copy
-- that Playfield starts, so another offer of the same mission wins nothing.
if playfield and playfield.starting then
   local run, game_misn, game_tk = playfield, misn, tk
   local own_create, own_abort, said = create, abort, nil
   misn = setmetatable({}, {__index = game_misn})
   tk = setmetatable({}, {__index = game_tk})

   -- The offer is accepted for the player, who reads it afterwards.
   for name, answer in pairs({msg = false, yesno = true, choice = 1}) do
      tk[name] = function(title, text, ...)
         said = text
         if not run.starting then return game_tk[name](title, text, ...) end
         assert(#run.briefing < 50, "the conversation goes round in circles")
         table.insert(run.briefing, {title, text})
         return answer, ...
      end
   end

   function create()
      own_create()
      if not run.accepted then accept() end
      game_misn.finish() -- leaves it running, and keeps the game from offering it in the bar
   end

   function abort()
      if not run.starting then run.failed = 1 end
      if own_abort then own_abort() end
   end

   function misn.accept()
      run.accepted = game_misn.accept()
      return run.accepted
   end

   function misn.finish(done)
      if run.starting then
         run.accepted = run.accepted and done == nil
      elseif done == true and playfield_success(debug.getinfo(2, "f").func, said) then
         run.completed = 1 - run.failed
      elseif type(done) == "boolean" then
         run.failed = 1
      end
      game_misn.finish(done)
   end

   function misn.osdCreate(title, items)
      run.objective, run.objectives = 1, #items
      game_misn.osdCreate(title, items)
   end

   function misn.osdActive(number)
      run.objective = math.min(number, run.objectives)
      game_misn.osdActive(number)
   end

   function misn.markerAdd(star, kind)
      local marker = game_misn.markerAdd(star, kind)
      run.markers[marker] = star
      return marker
   end
elseif playfield and playfield.phase == "loading" then
   function create() misn.finish(false) end -- the game's own offer would come first
end
