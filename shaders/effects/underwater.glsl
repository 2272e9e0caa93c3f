// Rippling blue water, with shafts of light from above.
vec4 effect(vec2 uv) {
    vec2 ripple = vec2(sin(uv.y * 31.0 + u_time * 1.9), cos(uv.x * 23.0 + u_time * 1.4));
    vec3 color = scene(uv + ripple * 0.003).rgb;

    vec3 water = mix(vec3(0.10, 0.52, 0.62), vec3(0.02, 0.13, 0.32), uv.y);
    color = mix(color * vec3(0.6, 0.9, 1.0), water, 0.38);
    float slant = uv.x + uv.y * 0.25;
    float shafts = max(sin(slant * 19.0 + u_time * 0.5) * sin(slant * 7.0 - u_time * 0.3), 0.0);
    return vec4(color + shafts * (1.0 - uv.y) * vec3(0.10, 0.18, 0.17), 1.0);
}
