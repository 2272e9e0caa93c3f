-- The work in the drawing scenes. It repeats benches/common/drawing.rs.
local ffi = require("ffi")

local floor = math.floor
local scenes = { WIDTH = 1280, HEIGHT = 720, CHECKED_FRAME = 3, SHEET_COLUMNS = 20 }
local ZOOM_PERIOD = 40

ffi.cdef("typedef struct { int x, y, dx, dy; double red, green, blue, alpha; } Mover;")

---@param state integer
---@return fun(limit: integer): integer
function scenes.generator(state)
  return function(limit)
    state = state * 16807 % 2147483647
    return state % limit
  end
end

---@param count integer
---@param seed integer
---@return ffi.cdata* movers counted from 0
function scenes.movers(count, seed)
  local below = scenes.generator(seed)
  local movers = ffi.new("Mover[?]", count)
  for index = 0, count - 1 do
    local mover = movers[index]
    mover.x = below(scenes.WIDTH)
    mover.y = below(scenes.HEIGHT)
    mover.dx = below(5) + 1
    mover.dy = below(5) + 1
    for _, channel in ipairs({ "red", "green", "blue", "alpha" }) do
      mover[channel] = (128 + below(128)) / 255
    end
  end
  return movers
end

---@param mover ffi.cdata*
---@param frame integer
---@return integer x, integer y
function scenes.position(mover, frame)
  return (mover.x + mover.dx * frame) % (scenes.WIDTH - 16), (mover.y + mover.dy * frame) % (scenes.HEIGHT - 16)
end

---@param frame integer
---@return number
local function wave(frame)
  local phase = frame % ZOOM_PERIOD
  return math.min(phase, ZOOM_PERIOD - phase) / (ZOOM_PERIOD / 2)
end

---@param width integer
---@param height integer
---@return ffi.cdata*
local function plainKinds(width, height)
  local kinds = ffi.new("uint8_t[?]", width * height)
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      kinds[y * width + x] = 1 + (x * 7 + y * 13 + (x % 97) * (y % 89) % 11) % 8
    end
  end
  return kinds
end

---@param layer integer
---@param side integer
---@return ffi.cdata*
local function layeredKinds(layer, side)
  local kinds = ffi.new("uint16_t[?]", side * side)
  for y = 0, side - 1 do
    for x = 0, side - 1 do
      local mixed = x * 7919 + y * 3571 + layer * 1009 + (x % 97) * (y % 89)
      if layer == 0 then
        kinds[y * side + x] = 1 + mixed % 200
      elseif mixed % 7 + floor(mixed / 7) % 2 >= 4 then
        kinds[y * side + x] = 1 + mixed % 400
      end
    end
  end
  return kinds
end

---@class Map
---@field tileSide integer
---@field tilePixels integer
---@field kindCount integer
---@field width integer
---@field layers ffi.cdata*[]
---@field edits integer
---@field zooms boolean

---@param name string
---@param scale integer
---@return Map
function scenes.map(name, scale)
  local map = { zooms = name == "tiles-zoom", edits = name == "tiles-edit" and 1000 * scale or 0 }
  if map.zooms or name == "game" then
    map.tileSide = map.zooms and 48 or 32
    map.tilePixels = map.tileSide
    map.kindCount = 400
    map.width = 256
    map.layers = {}
    for layer = 0, 3 do
      map.layers[layer + 1] = layeredKinds(layer, map.width)
    end
  else
    map.tileSide = 16
    map.tilePixels = ({ ["tiles-1px"] = 1, ["tiles-edit"] = 4 })[name] or 16
    map.kindCount = 8
    map.width = floor(8400 * math.sqrt(scale))
    map.layers = { plainKinds(map.width, floor(2400 * math.sqrt(scale))) }
  end
  return map
end

---@param map Map
---@param frame integer
---@return integer left, integer top, number tilePixels
function scenes.view(map, frame)
  local zoom = map.zooms and 0.5 + wave(frame + ZOOM_PERIOD / 4 - scenes.CHECKED_FRAME) or 1
  return 1000 + 3 * frame, 500 + frame, map.tilePixels * zoom
end

---@param map Map
---@param layer integer counted from 1
---@param frame integer
---@return number
function scenes.opacity(map, layer, frame)
  if layer < #map.layers or not map.zooms then
    return 1
  end
  return (50 + floor(200 * wave(frame + 21) + 0.001)) / 255
end

return scenes
