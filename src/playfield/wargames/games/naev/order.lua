-- The game picks which ships appear from tables whose keys are functions. Lua orders those by
-- address, which differs from run to run, so here they go by their place in the source.
local unordered_pairs = pairs

local function line_of(f) return debug.getinfo(f, "S").linedefined end

function pairs(t)
   if type((next(t))) ~= "function" then return unordered_pairs(t) end
   local keys, at = {}, 0
   for key in unordered_pairs(t) do
      if type(key) ~= "function" then return unordered_pairs(t) end
      table.insert(keys, key)
   end
   table.sort(keys, function(a, b) return line_of(a) < line_of(b) end)
   return function()
      at = at + 1
      return keys[at], t[keys[at]]
   end
end

return ""
