-- The drawing scenes in LÖVE. The timing repeats benches/common/timer.rs.
local scenes = require("scenes")
local sprites = require("sprites")
local tiles = require("tiles")

local graphics = love.graphics
local scene, scale, folder, technique = arg[2], tonumber(arg[3]), arg[4], arg[5]

---@param name string
---@return love.FileData
local function read(name)
  local file = assert(io.open(folder .. "/" .. name, "rb"))
  local data = love.filesystem.newFileData(file:read("*a"), name)
  file:close()
  return data
end

---@return fun(frame: integer)
local function mapScene()
  local map = scenes.map(scene, scale)
  local sheet = graphics.newImage(read("tiles-" .. map.tileSide .. ".png"))
  return (technique == "lookup" and tiles.lookedUp or tiles.batched)(map, sheet)
end

---@return fun(frame: integer)
local function gameScene()
  local drawMap = mapScene()
  local drawWalkers = sprites.walkers(graphics.newImage(read("walker.png")), 2000 * scale)
  local drawParticles = sprites.particles(1000 * scale)
  graphics.setFont(graphics.newFont(read("font.ttf"), 16))
  return function(frame)
    drawMap(frame)
    drawWalkers(frame)
    drawParticles(frame)
    for line = 0, 9 do
      graphics.print(string.format("Player %d has %d gold coins", line, frame * 37 + line * 1001), 8, 8 + 20 * line)
    end
  end
end

---@return fun(frame: integer)
local function chosenScene()
  if scene == "game" then
    return gameScene()
  elseif scene:find("^tiles") then
    return mapScene()
  end
  local picture = graphics.newImage(read(scene == "sprites-mixed" and "balls.png" or "ball-0.png"))
  return (scene == "sprites-turned" and sprites.turned or sprites.plain)(picture, 20000 * scale)
end

---@param picture love.ImageData
local function keep(picture)
  local file = assert(io.open(folder .. "/frame.rgba", "wb"))
  file:write(picture:getString())
  file:close()
end

---@param count integer
---@param seconds number
---@return boolean
local function hasEnough(count, seconds)
  return count >= 400 or (count >= 40 and seconds >= 1) or (count >= 3 and seconds >= 5)
end

-- The usual loop, without its sleep of a millisecond.
---@return fun(): integer?
function love.run()
  graphics.setDefaultFilter("nearest")
  io.stdout:setvbuf("line")
  local draw, frame, samples, total = chosenScene(), 0, {}, 0
  return function()
    local start = love.timer.getTime()
    love.event.pump()
    graphics.clear(0, 0, 0, 1)
    draw(frame)
    if frame == scenes.CHECKED_FRAME and not os.getenv("GALLIUM_NOOP") then
      graphics.captureScreenshot(keep)
    end
    graphics.present()
    if frame == 0 then
      print("first frame")
    elseif frame > scenes.CHECKED_FRAME then
      local seconds = love.timer.getTime() - start
      samples[#samples + 1] = seconds * 1000
      total = total + seconds
    end
    frame = frame + 1
    if hasEnough(#samples, total) then
      print('{"ms": [' .. table.concat(samples, ", ") .. '], "check": 0}')
      return 0
    end
  end
end
