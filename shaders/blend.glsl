// The blend modes of a map's layers. It may change between releases.

// A copy of what was drawn before the layer.
uniform sampler2D u_backdrop;
// A LayerBlend, counted from 0.
uniform int u_mode;

const int ADD = 1, MULTIPLY = 2, SCREEN = 3, OVERLAY = 4, DARKEN = 5, LIGHTEN = 6;
const int COLOR_DODGE = 7, COLOR_BURN = 8, HARD_LIGHT = 9, SOFT_LIGHT = 10, DIFFERENCE = 11;
// Keeps a division by nothing finite.
const float TINY = 1e-5;

vec3 screened(vec3 below, vec3 above) {
    return below + above - below * above;
}

vec3 hard_light(vec3 below, vec3 above) {
    return mix(2.0 * below * above, screened(below, 2.0 * above - 1.0), step(0.5, above));
}

vec3 soft_light(vec3 below, vec3 above) {
    vec3 lightest = mix(((16.0 * below - 12.0) * below + 4.0) * below, sqrt(below), step(0.25, below));
    vec3 room = mix(below * (1.0 - below), lightest - below, step(0.5, above));
    return below + (2.0 * above - 1.0) * room;
}

// The colour where both are opaque.
vec3 blended(vec3 below, vec3 above) {
    if (u_mode == MULTIPLY) return below * above;
    if (u_mode == SCREEN) return screened(below, above);
    if (u_mode == OVERLAY) return hard_light(above, below);
    if (u_mode == DARKEN) return min(below, above);
    if (u_mode == LIGHTEN) return max(below, above);
    if (u_mode == COLOR_DODGE) return min((below + TINY * above) / max(1.0 - above, TINY), 1.0);
    if (u_mode == COLOR_BURN) return 1.0 - min((1.0 - below) / max(above, TINY), 1.0);
    if (u_mode == HARD_LIGHT) return hard_light(below, above);
    if (u_mode == SOFT_LIGHT) return soft_light(below, above);
    if (u_mode == DIFFERENCE) return abs(below - above);
    return below + above - 2.0 * below * above;
}

// What gives the sum of the two when it is laid over the backdrop.
vec4 added(vec4 backdrop, vec4 color) {
    vec4 sum = min(backdrop + color, 1.0);
    float alpha = backdrop.a < 1.0 ? (sum.a - backdrop.a) / (1.0 - backdrop.a) : color.a;
    return vec4(sum.rgb - (1.0 - alpha) * backdrop.rgb, alpha);
}

vec4 material(vec4 color, vec2 world) {
    vec4 backdrop = texelFetch(u_backdrop, ivec2(gl_FragCoord.xy), 0);
    if (u_mode == ADD) return added(backdrop, color);
    vec3 above = unpremultiply(color).rgb;
    vec3 both = blended(unpremultiply(backdrop).rgb, above);
    return premultiply(vec4(mix(above, both, backdrop.a), color.a));
}
