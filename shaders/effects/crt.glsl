// An old television: a bulging tube, scan lines and coloured fringes.
vec4 effect(vec2 uv) {
    vec2 from_middle = uv * 2.0 - 1.0;
    vec2 tube = from_middle * (1.0 + 0.045 * from_middle.yx * from_middle.yx);
    vec2 at = tube * 0.5 + 0.5;
    vec2 fringe = vec2(1.2 / u_resolution.x, 0.0);
    vec3 color = vec3(scene(at + fringe).r, scene(at).g, scene(at - fringe).b);

    float scan_line = 0.86 + 0.2 * cos(screen_position().y * 1.5708);
    float vignette = 1.0 - 0.2 * dot(tube, tube);
    vec2 inside = 1.0 - smoothstep(0.99, 1.0, abs(tube));
    return vec4(color * 1.22 * scan_line * vignette * inside.x * inside.y, 1.0);
}
