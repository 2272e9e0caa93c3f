// What the engine's three fragment shaders share. It may change between releases.
#include "inputs.glsl"

uniform sampler2D u_texture;
// Offset (xy) and scale (zw) from gl_FragCoord to the picture, and from the picture to the world.
uniform vec4 u_to_screen;
uniform vec4 u_to_world;

in vec2 v_uv;
in vec4 v_tint;
// The sprite's part of the texture: left, top, right, bottom.
flat in vec4 v_source;

out vec4 o_color;

vec2 screen_position() {
    return u_to_screen.xy + gl_FragCoord.xy * u_to_screen.zw;
}

vec2 world_position() {
    return u_to_world.xy + screen_position() * u_to_world.zw;
}

#ifdef MATERIAL
vec4 material(vec4 color, vec2 world);
#else
#define material(color, world) (color)
#endif
