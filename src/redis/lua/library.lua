-- The part of the driver that is compiled only for a script that needs it.

local core = ...
local host = redis.pcall
local RANDOM_LIMIT = 2147483647
local library = {}

-- Errors

local lastFailure

local function reword(problem)
  if type(problem) ~= 'string' then return problem end
  return (problem:gsub('__RLUA_E__:global%-read:(.*)', "Script attempted to access nonexistent global variable '%1'"))
end

-- The script's line at a level of the stack. With no debug library, `error` is the only way to ask.
local function lineAt(level)
  return tonumber(select(2, pcall(error, '', level + 2)):match('^user_script:(%d+):'))
end

-- Raises an error at the line that called the function that calls this.
local function raise(problem)
  local line = lineAt(3) or core.tailLine
  if type(problem) == 'string' then problem = 'user_script:' .. line .. ': ' .. problem end
  lastFailure = { problem = problem, line = line }
  error(problem, 0)
end
library.raise = raise

local function failure(text)
  return { err = 'ERR ' .. text }
end

function library.describe(problem)
  local message = 'ERR unknown error'
  if type(problem) ~= 'table' then
    message = 'ERR ' .. tostring(reword(problem))
  elseif type(problem.err) == 'string' or type(problem.err) == 'number' then
    message = tostring(problem.err)
  end
  if lastFailure and lastFailure.problem == problem then return { false, message, lastFailure.line } end
  for level = 2, 12 do
    local line = lineAt(level)
    if line then return { false, message, line } end
  end
  return { false, message, 1 }
end

local function errorAsString(succeeded, ...)
  if succeeded then return true, ... end
  local problem = ...
  if type(problem) == 'table' and type(problem.err) == 'string' then problem = problem.err end
  return false, reword(problem)
end

function library.pcall(...)
  return errorAsString(pcall(...))
end

function library.xpcall(body, handler)
  return xpcall(body, function(problem) return handler(reword(problem)) end)
end

-- Loading code

function library.loadstring(text, name)
  local checked, problem = loadstring(text, name)
  if not checked then return nil, problem end
  return core.compile(text, name or text)
end

function library.load(read, name)
  local pieces = {}
  for piece in read do
    if piece == '' then break end
    pieces[#pieces + 1] = piece
  end
  return library.loadstring(table.concat(pieces), name or '=(load)')
end

-- Random numbers. The generator is the node's, so that its sequence goes on from one script to the next.

local function whole(number)
  return (math.modf(tonumber(number) or 0))
end

local function notANumber(name, position, ...)
  local given = select(position, ...)
  if tonumber(given) then return nil end
  local kind = select('#', ...) < position and 'no value' or type(given)
  return ("bad argument #%d to '%s' (number expected, got %s)"):format(position, name, kind)
end

function library.random(...)
  local fraction = host('random') % RANDOM_LIMIT / RANDOM_LIMIT
  local count, least, most = select('#', ...), ...
  if count == 0 then return fraction end
  if count > 2 then raise('wrong number of arguments') end
  local problem = notANumber('random', 1, ...) or notANumber('random', count, ...)
  if problem then raise(problem) end
  if count == 1 then least, most = 1, least end
  least, most = bit.tobit(whole(least)), bit.tobit(whole(most))
  if least > most then raise('bad argument #' .. count .. " to 'random' (interval is empty)") end
  return math.floor(fraction * bit.tobit(most - least + 1)) + least
end

function library.randomseed(...)
  local problem = notANumber('randomseed', 1, ...)
  if problem then raise(problem) end
  host('seed', string.format('%d', bit.tobit(whole((...)))))
end

-- The `redis` table, but for `call` and `pcall`

local api = {
  REDIS_VERSION = '7.0.15',
  REDIS_VERSION_NUM = 0x0007000f,
  LOG_DEBUG = 0,
  LOG_VERBOSE = 1,
  LOG_NOTICE = 2,
  LOG_WARNING = 3,
  REPL_NONE = 0,
  REPL_AOF = 1,
  REPL_SLAVE = 2,
  REPL_REPLICA = 2,
  REPL_ALL = 3,
  replicate_commands = function() return true end,
  breakpoint = function() return false end,
  debug = function() end,
}
library.redis = api

local function isOneString(...)
  return select('#', ...) == 1 and type((...)) == 'string'
end

function api.status_reply(...)
  return isOneString(...) and { ok = ... } or failure('wrong number or type of arguments')
end

function api.error_reply(...)
  if not isOneString(...) then return failure('wrong number or type of arguments') end
  local text = (...):match('^%-?(%Z*)')
  local code, message = text:match('^([^ ]*) (.*)')
  return { err = (code or 'ERR') .. ' ' .. (message or text):match('^[\r\n]*(.-)[\r\n]*$') }
end

function api.sha1hex(...)
  if select('#', ...) ~= 1 then raise(failure('wrong number of arguments')) end
  local text = (type((...)) == 'string' or type((...)) == 'number') and tostring((...)) or ''
  host('charge', #text)
  return redis.sha1hex(text)
end

function api.log(...)
  if select('#', ...) < 2 then raise(failure('redis.log() requires two arguments or more.')) end
  if not tonumber((...)) then raise(failure('First argument must be a number (log level).')) end
  if whole((...)) < api.LOG_DEBUG or whole((...)) > api.LOG_WARNING then raise(failure('Invalid debug level.')) end
end

function api.set_repl(...)
  if select('#', ...) ~= 1 then raise(failure('redis.set_repl() requires two arguments.')) end
  local targets = whole((...))
  if targets < api.REPL_NONE or targets > api.REPL_ALL then
    raise(failure('Invalid replication flags. Use REPL_AOF, REPL_REPLICA, REPL_ALL or REPL_NONE.'))
  end
  host('replicate', tostring(targets >= api.REPL_REPLICA))
end

-- A RESP3 reply as a script sees it, from what `marked` in replies.ts makes of it.
local function unmark(reply)
  local kind = type(reply) == 'table' and reply[1]
  if not kind then return reply end
  if kind == 'null' then return nil end
  if kind == 'boolean' then return reply[2] == 1 end
  if kind == 'double' then return { double = tonumber(reply[2]) } end
  if kind == 'big-number' then return { big_number = reply[2] } end
  local items = {}
  if kind == 'verbatim' then
    items.string = reply[2]
    items.format = reply[3]
    return { verbatim_string = items }
  end
  for at = 2, #reply, kind == 'map' and 2 or 1 do
    local item = unmark(reply[at])
    if kind == 'map' then
      items[item] = unmark(reply[at + 1])
    elseif kind == 'set' then
      items[item] = true
    else
      items[at - 1] = item
    end
  end
  return kind == 'array' and items or { [kind] = items }
end

function api.setresp(...)
  if select('#', ...) ~= 1 then raise(failure('redis.setresp() requires one argument.')) end
  local protocol = whole((...))
  if protocol ~= 2 and protocol ~= 3 then raise(failure('RESP version must be 2 or 3.')) end
  core.unmark = protocol == 3 and unmark
  host('protocol', tostring(protocol))
end

-- The default user may run whatever exists.
function api.acl_check_cmd(...)
  if select('#', ...) == 0 then raise(failure('Please specify at least one argument for this redis lib call')) end
  if not host('knows', ...) then raise(failure('Invalid command passed to redis.acl_check_cmd()')) end
  return true
end

return library
