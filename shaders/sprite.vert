// Places the corners of every quad. To restyle the picture, edit shade.glsl instead.

uniform mat4 u_projection;
// One texel of the texture.
uniform vec2 u_texel;

layout(location = 0) in vec2 a_position;
layout(location = 1) in vec2 a_texel;
layout(location = 2) in vec4 a_tint;
layout(location = 3) in vec4 a_source;

out vec2 v_uv;
out vec4 v_tint;
flat out vec4 v_source;

void main() {
    gl_Position = vec4((u_projection * vec4(a_position, 0.0, 1.0)).xy, 0.0, 1.0);
    v_uv = a_texel * u_texel;
    v_tint = a_tint;
    v_source = a_source * u_texel.xyxy;
}
