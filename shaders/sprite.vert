// Places the corners of every quad. To restyle the picture, edit shade.glsl instead.

uniform mat4 u_projection;
// One texel of the texture.
uniform vec2 u_texel;

#ifdef INSTANCED
// A whole quad comes at once. An edited copy of this file gets its corners one by one instead.
layout(location = 0) in vec4 a_top_corners;
layout(location = 1) in vec4 a_bottom_corners;
layout(location = 2) in vec4 a_texels;
layout(location = 3) in vec4 a_top_tint;
layout(location = 4) in vec4 a_bottom_tint;
layout(location = 5) in vec4 a_source;
#else
layout(location = 0) in vec2 a_position;
layout(location = 1) in vec2 a_texel;
layout(location = 2) in vec4 a_tint;
layout(location = 3) in vec4 a_source;
#endif

out vec2 v_uv;
out vec4 v_tint;
flat out vec4 v_source;

void main() {
#ifdef INSTANCED
    // The strip runs top right, top left, bottom right, bottom left.
    bool is_top = gl_VertexID < 2;
    bool is_right = gl_VertexID % 2 == 0;
    vec4 left_and_right = is_top ? a_top_corners : a_bottom_corners.zwxy;
    vec2 a_position = is_right ? left_and_right.zw : left_and_right.xy;
    vec2 a_texel = vec2(is_right ? a_texels.z : a_texels.x, is_top ? a_texels.y : a_texels.w);
    vec4 a_tint = is_top ? a_top_tint : a_bottom_tint;
#endif
    gl_Position = vec4((u_projection * vec4(a_position, 0.0, 1.0)).xy, 0.0, 1.0);
    v_uv = a_texel * u_texel;
    v_tint = a_tint;
    v_source = a_source * u_texel.xyxy;
}
