---@param config table
function love.conf(config)
  config.window.width, config.window.height, config.window.vsync = 1280, 720, 0
  config.window.stencil = false
  config.modules.audio, config.modules.sound, config.modules.joystick, config.modules.physics = false, false, false, false
end
