// Colours sprites, shapes and text. To restyle the picture, edit shade.glsl instead.
#include "fragment.glsl"
#include "shade.glsl"

uniform vec2 u_texel;
#ifdef EVENLY_TINTED
uniform vec4 u_even_tint;
#endif

// Never reads a neighbour in the sheet or the atlas, at any scale or filter.
vec4 sample_source(vec2 uv) {
    return texture(u_texture, clamp(uv, v_source.xy + 0.5 * u_texel, v_source.zw - 0.5 * u_texel));
}

vec2 local_uv() {
    return (v_uv - v_source.xy) / (v_source.zw - v_source.xy);
}

vec4 sample_local(vec2 uv) {
    return sample_source(mix(v_source.xy, v_source.zw, uv));
}

void main() {
    // A whole texture has a copy of its edge around it in the atlas, and needs no clamping.
#ifdef CLAMPED
    vec4 color = sample_source(v_uv);
#else
    vec4 color = texture(u_texture, v_uv);
#endif
#ifdef TINTED
    color *= v_tint;
#endif
#ifdef EVENLY_TINTED
    // This is never used with a hook. The software renderer is quick only with no other uniform.
    o_color = color * u_even_tint;
#else
    vec2 world = world_position();
    o_color = shade(material(color, world), world);
#endif
#ifdef TINTED
    // This changes no colour. It keeps Mesa 22's software renderer off its quick rasteriser, which
    // loses the tints of vertices and garbles the simplest of hooks.
    o_color = min(o_color, 1.0);
#endif
}
