// Every sprite's and every tile's colour passes through here.
// `color` is premultiplied by its alpha, and `world` is the position in world pixels.
// See inputs.glsl for what else you can use.
vec4 shade(vec4 color, vec2 world) {
    return color;
}
