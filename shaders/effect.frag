// Runs a full-screen effect. The effects themselves are in effects/.
#include "fragment.glsl"

vec4 effect(vec2 uv);

vec2 local_uv() {
    return screen_position() / u_resolution;
}

// The picture so far, with (0, 0) at its top left and (1, 1) at its bottom right.
vec4 scene(vec2 uv) {
    return texture(u_texture, (uv * u_resolution - u_to_screen.xy) * u_to_screen.zw / u_resolution);
}

vec4 sample_local(vec2 uv) {
    return scene(uv);
}

void main() {
    // The `min` changes no colour. See sprite.frag.
    o_color = min(effect(local_uv()), 1.0);
}
