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

#ifdef SHRUNK
// A tile's size on the target, which is less than a slot's.
uniform vec2 u_tile_pixels;

// Fits the slot to the whole pixels that the tile covers, and filters it. As only whole numbers
// decide where it is read, it does not shimmer while the view moves.
vec4 sample_shrunk(vec2 uv) {
    vec2 from_edge = uv * u_tile_pixels;
    vec2 pixel = floor(from_edge);
    vec2 pixel_count = pixel + ceil(u_tile_pixels - from_edge);
    vec2 slot_size = vec2(u_slot_size);
    vec2 texel = clamp((pixel + 0.5) / pixel_count * slot_size, vec2(0.5), slot_size - 0.5);
    return textureLod(u_texture, (vec2(cell()) * slot_size + texel) / vec2(textureSize(u_texture, 0)), 0.0);
}
#endif

vec2 local_uv() {
    return v_uv - vec2(ivec2(v_uv));
}

void main() {
#ifdef OVERVIEW
    vec4 color = cell();
    bool is_empty = color.a == 0.0;
#elif defined(SHRUNK)
    vec4 color = sample_shrunk(local_uv());
    bool is_empty = cell() == ivec2(0);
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
