-- The drawing scenes in LÖVE. The work and the timing repeat benches/common/scenes.rs.
local ffi = require("ffi")

local WIDTH, HEIGHT, CHECKED_FRAME, LEAST_SAMPLES, BUDGET = 1280, 720, 3, 3, 0.9
local scene, scale, folder = arg[2], tonumber(arg[3]), arg[4]
local floor = math.floor

---@param state integer
---@return fun(limit: integer): integer
local function generator(state)
  return function(limit)
    state = state * 16807 % 2147483647
    return state % limit
  end
end

---@param name string
---@return love.Image
local function load(name)
  local file = assert(io.open(folder .. "/" .. name .. ".png", "rb"))
  local image = love.graphics.newImage(love.filesystem.newFileData(file:read("*a"), name .. ".png"))
  file:close()
  image:setFilter("nearest")
  return image
end

-- One texture goes through a streamed SpriteBatch. Interleaved ones cannot, and are drawn in turn.
---@return fun(frame: integer)
local function spriteScene()
  local below, sprites, textures = generator(1), {}, {}
  for index = 1, 20000 * scale do sprites[index] = { below(WIDTH), below(HEIGHT), below(5) + 1, below(5) + 1 } end
  for index = 1, scene == "sprites" and 1 or 64 do textures[index] = load("sprite-" .. index - 1) end
  local batch = #textures == 1 and love.graphics.newSpriteBatch(textures[1], #sprites, "stream")
  return function(frame)
    if batch then batch:clear() end
    for index, sprite in ipairs(sprites) do
      local x, y = (sprite[1] + sprite[3] * frame) % (WIDTH - 16), (sprite[2] + sprite[4] * frame) % (HEIGHT - 16)
      if batch then batch:add(x, y) else love.graphics.draw(textures[(index - 1) % #textures + 1], x, y) end
    end
    if batch then love.graphics.draw(batch) end
  end
end

-- A SpriteBatch for each chunk, built when it is first seen.
---@return fun(frame: integer)
local function tileScene()
  local pixels, edits = ({ ["tiles-1px"] = 1, ["tiles-edit"] = 4 })[scene] or 16, scene == "tiles-edit" and 1000 * scale or 0
  local width, height, side = floor(8400 * math.sqrt(scale)), floor(2400 * math.sqrt(scale)), 32
  local sheet, below, quads, batches, kinds = load("tiles"), generator(5), {}, {}, ffi.new("uint8_t[?]", width * height)
  for kind = 0, 7 do quads[kind] = love.graphics.newQuad(kind * 16, 0, 16, 16, sheet) end
  for y = 0, height - 1 do
    for x = 0, width - 1 do kinds[y * width + x] = (x * 7 + y * 13 + (x % 97) * (y % 89) % 11) % 8 end
  end

  ---@param column integer
  ---@param row integer
  ---@return love.SpriteBatch
  local function chunk(column, row)
    local batch = batches[row * width + column]
    if not batch then
      batch = love.graphics.newSpriteBatch(sheet, side * side, edits > 0 and "dynamic" or "static")
      for y = 0, side - 1 do
        for x = 0, side - 1 do batch:add(quads[kinds[(row * side + y) * width + column * side + x]], x * 16, y * 16) end
      end
      batches[row * width + column] = batch
    end
    return batch
  end

  return function(frame)
    local left, top, span = 1000 + 3 * frame, 500 + frame, side * pixels
    for _ = 1, edits do
      local x, y, kind = floor((left + below(WIDTH)) / pixels), floor((top + below(HEIGHT)) / pixels), below(8)
      kinds[y * width + x] = kind
      chunk(floor(x / side), floor(y / side)):set(y % side * side + x % side + 1, quads[kind], x % side * 16, y % side * 16)
    end
    for row = floor(top / span), floor((top + HEIGHT - 1) / span) do
      for column = floor(left / span), floor((left + WIDTH - 1) / span) do
        love.graphics.draw(chunk(column, row), column * span - left, row * span - top, 0, pixels / 16)
      end
    end
  end
end

---@param picture love.ImageData
local function keep(picture)
  local file = assert(io.open(folder .. "/frame.rgba", "wb"))
  file:write(picture:getString())
  file:close()
end

-- The usual loop, without its sleep of a millisecond.
---@return fun(): integer?
function love.run()
  local draw, frame, samples, total = scene:find("^sprites") and spriteScene() or tileScene(), 0, {}, 0
  io.stdout:setvbuf("line")
  return function()
    local start = love.timer.getTime()
    love.event.pump()
    love.graphics.clear(0, 0, 0, 1)
    draw(frame)
    if frame == CHECKED_FRAME then love.graphics.captureScreenshot(keep) end
    love.graphics.present()
    if frame == 0 then print("first frame") end
    if frame > CHECKED_FRAME then
      samples[#samples + 1] = love.timer.getTime() - start
      total = total + samples[#samples]
    end
    frame = frame + 1
    if #samples >= LEAST_SAMPLES and (#samples >= 400 or total >= BUDGET) then
      table.sort(samples)
      print(string.format('{"ms": %f, "check": 0}', samples[floor(#samples / 2) + 1] * 1000))
      return 0
    end
  end
end
