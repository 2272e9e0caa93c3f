// Colours a whole tile layer. To restyle the picture, edit shade.glsl instead.
// `v_uv` counts cells. Integer lookups leave no room for a seam between tiles.
#include "fragment.glsl"
#include "shade.glsl"

// A window on the layer that wraps round as the view moves, and its size less one.
uniform ivec2 u_window_mask;

#ifdef OVERVIEW
// Tiles are about a pixel or less: the window holds their average colours.
vec4 cell() {
    return texelFetch(u_texture, ivec2(v_uv) & u_window_mask, 0);
}

vec4 sample_local(vec2 uv) {
    return cell();
}
#else
// The window says which slot of the sheet (u_texture) holds each cell's picture.
uniform highp usampler2D u_cells;
uniform ivec2 u_slot_size;

ivec2 cell() {
    return ivec2(texelFetch(u_cells, ivec2(v_uv) & u_window_mask, 0).xy);
}

vec4 sample_slot(vec2 uv) {
    return texelFetch(u_texture, cell() * u_slot_size + ivec2(uv * vec2(u_slot_size)), 0);
}

vec4 sample_local(vec2 uv) {
    return sample_slot(clamp(uv, 0.0, 0.9999));
}
#endif

vec2 local_uv() {
    return v_uv - vec2(ivec2(v_uv));
}

void main() {
#ifdef OVERVIEW
    vec4 color = cell();
    bool is_empty = color.a == 0.0;
#else
    vec4 color = sample_slot(local_uv());
    bool is_empty = cell() == ivec2(0);
#endif
#ifdef TINTED
    color *= v_tint;
#endif
    vec2 world = world_position();
    o_color = shade(material(color, world), world);
#ifdef CUSTOM
    // A hook may turn any colour into any other, but an empty cell is no tile.
    o_color = is_empty ? vec4(0.0) : o_color;
#endif
}
