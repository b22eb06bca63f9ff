-- The part of the driver that is compiled only for a result that is no plain value.

local DEEPEST_REPLY = 1000

local function field(value, name, kind)
  local found = rawget(value, name)
  return type(found) == kind and found
end

-- A double, a big number or a verbatim string, after its mark.
local function asScalar(value)
  local double, big = field(value, 'double', 'number'), field(value, 'big_number', 'string')
  if double then return { ',', string.format('%.17g', double) } end
  if big then return { '(', big } end
  local verbatim = field(value, 'verbatim_string', 'table')
  local text = verbatim and field(verbatim, 'format', 'string') and field(verbatim, 'string', 'string')
  return text and { '=', text, verbatim.format }
end

-- A reply as a list, in the order of the wire. What is no string, small number or nil is a list that begins with its RESP mark.
return function(result)
  local flat, size = {}, 0
  local function put(item)
    size = size + 1
    flat[size] = item
  end
  local function add(value, depth)
    local kind = type(value)
    if depth > DEEPEST_REPLY then return put({ '-', 'ERR reached lua stack limit' }) end
    if kind == 'number' then return put(math.abs(value) < 2 ^ 53 and value or { ':', string.format('%.17g', value) }) end
    if kind == 'boolean' then return put({ '#', tostring(value) }) end
    if kind ~= 'table' then return put(kind == 'string' and value) end
    if field(value, 'err', 'string') then return put({ '-', value.err }) end
    if field(value, 'ok', 'string') then return put({ '+', value.ok }) end
    local scalar = asScalar(value)
    if scalar then return put(scalar) end

    local header = { '*', 0 }
    put(header)
    local function addItem(item)
      header[2] = header[2] + 1
      add(item, depth + 1)
    end
    local map = field(value, 'map', 'table')
    local keyed = map or field(value, 'set', 'table')
    if not keyed then
      for _, item in ipairs(value) do addItem(item) end
      return
    end
    header[1] = map and '%' or '~'
    for key, item in next, keyed do
      addItem(key)
      if map then addItem(item) end
    end
  end
  add(result, 1)
  return flat
end
