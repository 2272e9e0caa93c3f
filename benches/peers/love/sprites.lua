-- Sprites, each scene's through one streamed SpriteBatch over one atlas.
local ffi = require("ffi")
local scenes = require("scenes")

local graphics, position = love.graphics, scenes.position
local WALKER_FRAMES, WALKER_WIDTH, WALKER_HEIGHT = 8, 24, 32
local sprites = {}

---@param picture love.Image
---@param width integer
---@param height integer
---@return love.Quad[] quads counted from 0
local function cutRow(picture, width, height)
  local quads = {}
  for index = 0, picture:getWidth() / width - 1 do
    quads[index] = graphics.newQuad(index * width, 0, width, height, picture)
  end
  return quads
end

---@param picture love.Image
---@param count integer
---@return fun(frame: integer)
function sprites.plain(picture, count)
  local movers, quads, kinds = scenes.movers(count, 1), cutRow(picture, 16, 16), picture:getWidth() / 16
  local batch = graphics.newSpriteBatch(picture, count, "stream")
  return function(frame)
    batch:clear()
    for index = 0, count - 1 do
      if kinds == 1 then
        batch:add(position(movers[index], frame))
      else
        batch:add(quads[index % kinds], position(movers[index], frame))
      end
    end
    graphics.draw(batch)
  end
end

---@param picture love.Image
---@param count integer
---@return fun(frame: integer)
function sprites.turned(picture, count)
  local movers = scenes.movers(count, 1)
  local batch = graphics.newSpriteBatch(picture, count, "stream")
  return function(frame)
    batch:clear()
    for index = 0, count - 1 do
      local mover = movers[index]
      local x, y = position(mover, frame)
      local scale = (10 + 2 * mover.dy) / 16
      batch:setColor(mover.red, mover.green, mover.blue, mover.alpha)
      batch:add(x, y, (mover.x + mover.dx * frame) / 64, scale, scale, 8, 8)
    end
    graphics.draw(batch)
  end
end

-- The walkers in order of y. Each goes into a list for its row, which is quicker than Lua's sort.
---@param picture love.Image
---@param count integer
---@return fun(frame: integer)
function sprites.walkers(picture, count)
  local movers, quads = scenes.movers(count, 2), cutRow(picture, WALKER_WIDTH, WALKER_HEIGHT)
  local batch = graphics.newSpriteBatch(picture, count, "stream")
  local firstInRow, nextInRow = ffi.new("int[?]", scenes.HEIGHT), ffi.new("int[?]", count)
  return function(frame)
    ffi.fill(firstInRow, ffi.sizeof(firstInRow), 0xff)
    for index = count - 1, 0, -1 do
      local _, y = position(movers[index], frame)
      nextInRow[index] = firstInRow[y]
      firstInRow[y] = index
    end
    batch:clear()
    for y = 0, scenes.HEIGHT - 1 do
      local index = firstInRow[y]
      while index >= 0 do
        local mover = movers[index]
        batch:add(quads[(mover.x + math.floor(frame / 4)) % WALKER_FRAMES], position(mover, frame))
        index = nextInRow[index]
      end
    end
    graphics.draw(batch)
  end
end

---@param count integer
---@return fun(frame: integer)
function sprites.particles(count)
  local movers = scenes.movers(count, 3)
  local white = love.image.newImageData(4, 4)
  white:mapPixel(function() return 1, 1, 1, 1 end)
  local batch = graphics.newSpriteBatch(graphics.newImage(white), count, "stream")
  return function(frame)
    batch:clear()
    for index = 0, count - 1 do
      local mover = movers[index]
      batch:setColor(mover.red, mover.green, mover.blue, mover.alpha)
      batch:add(position(mover, frame))
    end
    graphics.draw(batch)
  end
end

return sprites
