-- Two ways to draw a map: a SpriteBatch for each chunk, and a lookup shader.
local ffi = require("ffi")
local scenes = require("scenes")

local graphics, floor = love.graphics, math.floor
local WIDTH, HEIGHT, COLUMNS = scenes.WIDTH, scenes.HEIGHT, scenes.SHEET_COLUMNS
local CHUNK = 16
-- A texture of cells reaches this many screen pixels past the view, so it is seldom sent again.
local LOOKUP_MARGIN = 128
local tiles = {}

local LOOKUP = [[
uniform sampler2D sheet;
uniform vec2 cell_count;
uniform float side;
vec4 effect(vec4 tint, Image cells, vec2 uv, vec2 pixel) {
  vec2 cell = uv * cell_count;
  vec4 slot = texelFetch(cells, ivec2(cell), 0);
  vec4 color = texelFetch(sheet, ivec2((slot.xy * 255.0 + 0.0001 + fract(cell)) * side), 0);
#ifdef BLENDED
  color.a *= slot.a * tint.a;
#endif
  return color;
}]]

-- Each batch is built when it is first seen. The map is never edited.
---@param map Map
---@param sheet love.Image
---@return fun(frame: integer)
function tiles.batched(map, sheet)
  local side, quads, batches = map.tileSide, {}, {}
  for kind = 1, map.kindCount do
    quads[kind] = graphics.newQuad((kind - 1) % COLUMNS * side, floor((kind - 1) / COLUMNS) * side, side, side, sheet)
  end

  ---@param layer integer
  ---@param column integer
  ---@param row integer
  ---@return love.SpriteBatch
  local function chunk(layer, column, row)
    local key = (row * map.width + column) * #map.layers + layer
    if not batches[key] then
      local batch = graphics.newSpriteBatch(sheet, CHUNK * CHUNK, "static")
      for y = 0, CHUNK - 1 do
        for x = 0, CHUNK - 1 do
          local kind = map.layers[layer][(row * CHUNK + y) * map.width + column * CHUNK + x]
          if kind > 0 then
            batch:add(quads[kind], x * side, y * side)
          end
        end
      end
      batches[key] = batch
    end
    return batches[key]
  end

  return function(frame)
    local left, top, pixels = scenes.view(map, frame)
    local span = CHUNK * pixels
    for layer = 1, #map.layers do
      graphics.setBlendMode(layer == 1 and "none" or "alpha")
      graphics.setColor(1, 1, 1, scenes.opacity(map, layer, frame))
      for row = floor(top / span), floor((top + HEIGHT - 1) / span) do
        for column = floor(left / span), floor((left + WIDTH - 1) / span) do
          graphics.draw(chunk(layer, column, row), column * span - left, row * span - top, 0, pixels / side)
        end
      end
    end
  end
end

---@param map Map
---@param sheet love.Image
---@return fun(frame: integer)
function tiles.lookedUp(map, sheet)
  local leastPixels = map.zooms and map.tilePixels / 2 or map.tilePixels
  local columns = floor((WIDTH + LOOKUP_MARGIN) / leastPixels) + 2
  local rows = floor((HEIGHT + LOOKUP_MARGIN) / leastPixels) + 2
  local data = love.image.newImageData(columns, rows)
  local upload = ffi.cast("uint32_t*", data:getFFIPointer())
  local texels = ffi.new("uint32_t[?]", map.kindCount + 1)
  for kind = 1, map.kindCount do
    texels[kind] = 0xff000000 + floor((kind - 1) / COLUMNS) * 256 + (kind - 1) % COLUMNS
  end
  local textures, shaders = {}, {}
  for layer = 1, #map.layers do
    textures[layer] = graphics.newImage(data)
    local shader = graphics.newShader("#pragma language glsl3\n" .. (layer > 1 and "#define BLENDED\n" or "") .. LOOKUP)
    shader:send("sheet", sheet)
    shader:send("cell_count", { columns, rows })
    shader:send("side", map.tileSide)
    shaders[layer] = shader
  end
  local below, fromX, fromY = scenes.generator(5), nil, nil

  local function uploadCells()
    for layer, kinds in ipairs(map.layers) do
      for y = 0, rows - 1 do
        local from, to = (fromY + y) * map.width + fromX, y * columns
        for x = 0, columns - 1 do
          upload[to + x] = texels[kinds[from + x]]
        end
      end
      textures[layer]:replacePixels(data)
    end
  end

  return function(frame)
    local left, top, pixels = scenes.view(map, frame)
    for _ = 1, map.edits do
      local x = floor((left + below(WIDTH)) / pixels)
      local y = floor((top + below(HEIGHT)) / pixels)
      map.layers[1][y * map.width + x] = 1 + below(8)
      fromX = nil
    end
    local firstX, firstY = floor(left / pixels), floor(top / pixels)
    local holdsView = fromX and fromX <= firstX and fromY <= firstY
      and (left + WIDTH) / pixels <= fromX + columns and (top + HEIGHT) / pixels <= fromY + rows
    if not holdsView then
      fromX, fromY = firstX, firstY
      uploadCells()
    end
    for layer = 1, #map.layers do
      graphics.setBlendMode(layer == 1 and "none" or "alpha")
      graphics.setColor(1, 1, 1, scenes.opacity(map, layer, frame))
      graphics.setShader(shaders[layer])
      graphics.draw(textures[layer], fromX * pixels - left, fromY * pixels - top, 0, pixels)
    end
    graphics.setShader()
  end
end

return tiles
