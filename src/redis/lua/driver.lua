-- Runs one script, and makes up for where the engine differs from Redis 7.0.
-- Returns {true, result}, or {false, message, line}.

local source, preamble = ...
local host = redis.pcall
local OUT_OF_FUEL = 'Script killed by fuel limit'
local RANDOM_LIMIT = 2147483647

-- A library with some members replaced. Like the original, it cannot be written to.
local function overlay(library, members)
  return setmetatable({}, {
    __index = setmetatable(members, { __index = library }),
    __newindex = function() error('Attempt to modify a readonly table', 2) end,
  })
end

local function reword(problem)
  if type(problem) ~= 'string' then return problem end
  return (problem:gsub('__RLUA_E__:global%-read:(.*)', "Script attempted to access nonexistent global variable '%1'"))
end

-- A script must not be able to catch the error that stops an endless loop.
local function isOutOfFuel(problem)
  return type(problem) == 'string' and problem:find(OUT_OF_FUEL, 1, true)
end

local function unlessOutOfFuel(succeeded, ...)
  if not succeeded and isOutOfFuel((...)) then error(OUT_OF_FUEL, 0) end
  return succeeded, ...
end

local function errorAsString(succeeded, ...)
  if succeeded then return true, ... end
  local problem = ...
  if type(problem) == 'table' and type(problem.err) == 'string' then problem = problem.err end
  return unlessOutOfFuel(false, reword(problem))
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
  return host('call', unpack(words))
end

-- `return redis.call(...)` is a tail call, which leaves no frame to read a line from. So it notes its line first.
local tailLine, lastFailure = 1, nil

local function noteLine(line, library)
  tailLine = line
  return library
end

-- The script's line at a level of the stack. With no debug library, `error` is the only way to ask.
local function lineAt(level)
  return tonumber(select(2, pcall(error, '', level + 2)):match('^user_script:(%d+):'))
end

-- Raises an error at the line that called the function that calls this.
local function raise(problem)
  local line = lineAt(3) or tailLine
  if type(problem) == 'string' then problem = 'user_script:' .. line .. ': ' .. problem end
  lastFailure = { problem = problem, line = line }
  error(problem, 0)
end

local function call(...)
  local reply = send(...)
  if type(reply) == 'table' and reply.err then raise(reply) end
  return reply
end

local function whole(number)
  return (math.modf(number))
end

-- The generator is the node's, so that its sequence goes on from one script to the next.
local function random(...)
  local fraction = host('random') % RANDOM_LIMIT / RANDOM_LIMIT
  local count, least, most = select('#', ...), ...
  if count == 0 then return fraction end
  if count > 2 then raise('wrong number of arguments') end
  if count == 1 then least, most = 1, least end
  least, most = whole(least), whole(most)
  if least > most then raise('bad argument #' .. count .. " to 'random' (interval is empty)") end
  return math.floor(fraction * (most - least + 1)) + least
end

local shadows = {
  redis = overlay(redis, {
    call = call,
    pcall = send,
    REDIS_VERSION = '7.0.15',
    REDIS_VERSION_NUM = 0x0007000f,
    replicate_commands = function() return true end,
    set_repl = function() error(host('refuse', 'redis.set_repl')) end,
    setresp = function(version)
      if version ~= 2 then error(host('refuse', 'RESP3')) end
    end,
  }),
  math = overlay(math, {
    random = random,
    randomseed = function(seed) host('seed', string.format('%d', bit.tobit(whole(seed)))) end,
  }),
  coroutine = overlay(coroutine, {
    resume = function(...) return unlessOutOfFuel(coroutine.resume(...)) end,
  }),
  pcall = function(...) return errorAsString(pcall(...)) end,
  xpcall = function(body, handler)
    return unlessOutOfFuel(xpcall(body, function(problem)
      if isOutOfFuel(problem) then return problem end
      return handler(reword(problem))
    end))
  end,
}

-- Globals are read-only, so the shadows become locals. They share the first line, which keeps line numbers right.
function shadows.loadstring(text, name)
  local checked, problem = loadstring(text, name)
  if not checked then return nil, problem end
  return assert(loadstring(preamble .. text .. '\nend', name or text))(shadows, noteLine)
end

function shadows.load(read, name)
  local pieces = {}
  for piece in read do
    if piece == '' then break end
    pieces[#pieces + 1] = piece
  end
  return shadows.loadstring(table.concat(pieces), name or '=(load)')
end

shadows._G = overlay(_G, shadows)

local function describe(problem)
  local message = 'ERR unknown error'
  if type(problem) ~= 'table' then
    message = 'ERR ' .. tostring(reword(problem))
  elseif type(problem.err) == 'string' then
    message = problem.err
  end
  if lastFailure and lastFailure.problem == problem then return { false, message, lastFailure.line } end
  for level = 2, 10 do
    local line = lineAt(level)
    if line then return { false, message, line } end
  end
  return { false, message, 1 }
end

local succeeded, result = xpcall(assert(shadows.loadstring(source, '@user_script')), describe)
return succeeded and { true, result } or result
