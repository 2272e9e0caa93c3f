// What shade.glsl, materials and effects can use. Everything in this file is permanent.

// Seconds since the game started.
uniform float u_time;
// The size of the picture being drawn, in its own pixels.
uniform vec2 u_resolution;

// Where this pixel is in that picture, from its top-left corner.
vec2 screen_position();
// Where this pixel is in its sprite or tile, from (0, 0) at the top left to (1, 1).
vec2 local_uv();
// The premultiplied, untinted colour at another point of the same sprite or tile.
vec4 sample_local(vec2 uv);

float luminance(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

vec4 unpremultiply(vec4 color) {
    return color.a > 0.0 ? vec4(color.rgb / color.a, color.a) : color;
}

vec4 premultiply(vec4 color) {
    return vec4(color.rgb * color.a, color.a);
}
