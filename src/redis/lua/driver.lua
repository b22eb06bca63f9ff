-- Runs one script, and makes up for where the engine differs from Redis 7.0.
-- Returns {true, the flattened result}, or {false, message, line}.
-- It is compiled anew for every script, so whatever most scripts do without is in library.lua and flatten.lua.

local source, preamble = ...
local host = redis.pcall
local shadows, core = {}, { tailLine = 1 }
local loaded

local function library()
  loaded = loaded or loadstring(host('library'), '=library')(core)
  return loaded
end

-- Stands in for a table, and like the original cannot be written to. `find` gives what `members` lacks.
local function overlay(members, find)
  return setmetatable({}, {
    __index = setmetatable(members, { __index = find }),
    __metatable = getmetatable(_G),
    __newindex = function() error('Attempt to modify a readonly table', 2) end,
  })
end

local function send(...)
  local words = { ... }
  for index = 1, select('#', ...) do
    local kind = type(words[index])
    if kind == 'number' then
      words[index] = string.format('%.17g', words[index])
    elseif kind ~= 'string' then
      return { err = 'ERR Lua redis lib command arguments must be strings or integers' }
    end
  end
  local reply = host('call', unpack(words))
  if type(reply) == 'table' and reply.err and #words > 0 then reply.ignore_error_stats_update = true end
  if core.unmark then return core.unmark(reply) end
  return reply
end

local function call(...)
  local reply = send(...)
  if type(reply) == 'table' and reply.err then library().raise(reply) end
  return reply
end

-- `return redis.call(...)` is a tail call, which leaves no frame to read a line from. So it notes its line first.
local function noteLine(line, table)
  core.tailLine = line
  return table
end

function core.compile(text, name)
  return assert(loadstring(preamble .. text .. '\nend', name))(shadows, noteLine)
end

shadows.redis = overlay({ call = call, pcall = send }, function(_, name) return library().redis[name] end)
shadows.math = overlay({}, function(_, name)
  return (name == 'random' or name == 'randomseed') and library()[name] or math[name]
end)
for _, name in ipairs({ 'pcall', 'xpcall', 'loadstring', 'load' }) do
  shadows[name] = function(...) return library()[name](...) end
end
shadows._G = overlay(shadows, _G)

local raised
local succeeded, result = xpcall(core.compile(source, '@user_script'), function(problem)
  raised = raised or problem
  return (library().describe(raised))
end)
-- When the C stack is full, the handler itself has no room to run.
if not succeeded then return type(result) == 'table' and result or library().describe(raised or result) end
local kind = type(result)
local isPlain = kind == 'string' or not (result or core.unmark) or (kind == 'number' and math.abs(result) < 2 ^ 53)
return { true, isPlain and { result or false } or loadstring(host('flatten'))()(result) }
